/* A theme held against every room of a library: where it falls back to a default tile, or which
 * rooms another theme would draw differently. */
#pragma once

#include "model/room_source.h"
#include "theme/theme.h"

#include <gio/gio.h>

typedef enum {
    RS_FALLBACK_NOTHING,  /* no tile at all */
    RS_FALLBACK_MARKER,   /* a library's own marker, drawn as what it behaves as */
    RS_FALLBACK_DEFAULT,  /* the role "default", or a wall's one tile */
    RS_FALLBACK_BORROWED, /* the tile of a role that is near */
} RsFallbackKind;

/* A neighbourhood that has no tile of its own. Its strings are interned. */
typedef struct {
    RsFallbackKind kind;
    const char *marker; /* whose entry would mend it */
    gboolean face;
    const char *role;     /* the one that would, or NULL when any tile would */
    const char *drawn_as; /* the role or marker that stands in, or NULL */
    guint cells, rooms;
    guint room; /* the first that has it: a place in `entries` */
    RsPoint cell;
    RsImage *picture; /* the finished cells around that one */
} RsFallback;

typedef struct {
    guint room; /* a place in `entries` */
    guint cells;
    RsPoint first;
} RsRoomChange;

typedef struct {
    RsTheme *theme;
    RsTheme *other;     /* or NULL */
    GPtrArray *entries; /* RsLibraryEntry */
    RsRoomSource *source;

    GArray *fallbacks; /* RsFallback, commonest first; only with no `other` */
    GArray *changes;   /* RsRoomChange, in the library's order; only with one */
    guint unread;      /* rooms that did not load */
} RsThemeReview;

/* It copies or refs all that it is given, so that it can run on any thread. */
RsThemeReview *rs_theme_review_new(const RsLibrary *library, const RsRoomSource *source,
                                   const RsTheme *theme, const RsTheme *other);
void rs_theme_review_free(RsThemeReview *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsThemeReview, rs_theme_review_free)

/* Once. `cancellable` may be NULL. */
void rs_theme_review_run(RsThemeReview *review, GCancellable *cancellable);

/* "wall: tee-north", and "12 cells in 3 rooms, drawn as default". The caller frees them. */
char *rs_fallback_title(const RsFallback *fallback);
char *rs_fallback_describe(const RsFallback *fallback);
