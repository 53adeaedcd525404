/* A slot: one place in a document that names a tile, or weighted variants of it. */
#pragma once

#include "session/theme/theme_document.h"
#include "theme/layout.h"

typedef enum {
    RS_WAY_TILE,
    RS_WAY_ROLES,
    RS_WAY_LAYOUT,
} RsWay;

/* It borrows its strings. */
typedef struct {
    const char *marker; /* the name of a marker's entry, or NULL for... */
    int rule;           /* ...the rule in this place */
    RsWay way;
    const char *role; /* for roles, the role; for a layout, the mask in decimal */
} RsThemeSlot;

typedef struct {
    char *tile;
    double weight;
} RsTileWeight;

/* The marker's or rule's entry, or NULL. It borrows from the document's view. */
const cJSON *rs_theme_slot_entry(const RsThemeDocument *document, RsThemeSlot slot);

/* Its variants (RsTileWeight): none when the entry is drawn in another way or lacks the role. The
 * array frees their names. */
GArray *rs_theme_slot_variants(const RsThemeDocument *document, RsThemeSlot slot);
/* Makes `tile` the only one, and switches the entry to the slot's way. The first role to get a tile
 * gives it to "default" too, so that no cell is left undrawn. */
void rs_theme_slot_set(RsThemeDocument *document, RsThemeSlot slot, const char *tile);
/* Adds a variant or changes its weight; a weight of 0 removes it. */
void rs_theme_slot_weigh(RsThemeDocument *document, RsThemeSlot slot, const char *tile,
                         double weight);
