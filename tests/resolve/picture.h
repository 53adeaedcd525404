/* What the resolver's suites share. */
#pragma once

#include "support/support.h"

#include "resolve/finished.h"

/* The version 1 sample theme, which uses the whole language, on a test sheet. */
RsTheme *everything_theme(void);

/* A theme with a tile for each of the space-separated `names`, and then the keys in `rest`. */
RsTheme *theme_with_tiles(const char *names, const char *rest);

/* The name of the piece on a cell of a layer, or "-". */
const char *piece_name(const RsFinished *finished, const char *layer, int x, int y);

/* Checks a layer against rows of space-separated piece names. It takes the room. */
#define assert_layer(room, theme, layer, ...) \
    assert_layer_rows((room), (theme), (layer), (const char *const[]){__VA_ARGS__, NULL})
void assert_layer_rows(RsRoom *room, const RsTheme *theme, const char *layer,
                       const char *const *rows);

void assert_same_layers(const RsFinished *got, const RsFinished *expected);
