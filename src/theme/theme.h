/* A theme, compiled (docs/themes.md is the language). It never changes once loaded, so threads may
 * share it.
 *
 * Whatever the sheets look like, a compiled theme has one atlas of cell-sized pieces and a fixed
 * list of layers. Tall, wide, offset, dual-grid and quarter-built tiles are already cut up, so what
 * draws or exports a finished room only ever sees plain grids. */
#pragma once

#include "base/image.h"
#include "model/library.h"

#include <cJSON.h>

#define RS_THEMES_FOLDER "themes"
#define RS_DEFAULT_THEME "dungeon"
#define RS_THEME_FILE "theme.json"
#define RS_THEME_MAX_PIECES 8191
#define RS_THEME_MAX_LAYERS 64
#define RS_THEME_MAX_RULES 2000
#define RS_THEME_MAX_TILE_SIDE 512

typedef enum {
    RS_SHAPE_RECT,
    RS_SHAPE_ELLIPSE,
    RS_SHAPE_POLYGON,
} RsShapeType;

#define RS_SHAPE_MAX_POINTS 16

/* A collider's shape, in pixels. */
typedef struct {
    RsShapeType type;
    const char *kind;      /* "wall", "pit" or the theme's own word; the theme owns it */
    RsRect rect;           /* for a polygon, its bounds */
    int point_count;       /* polygons only */
    const RsPoint *points; /* polygons only: counted from the top left of `rect` */
    gboolean is_inset;     /* a rectangle that reaches its cell's edge on the sides that join */
} RsShape;

/* A cell-sized picture on the atlas. */
typedef struct {
    char *name;      /* the tile's; "tree@0,-1" for a part in another cell, "torch#2" for a frame */
    int tile;        /* the place in `tiles` of the tile it was cut from */
    RsRect rect;     /* on the atlas */
    gboolean opaque; /* in every frame */
    int frame_count; /* 1 when still; else the frames are this piece and those that follow it */
    int frame_ms;    /* how long this frame shows */
    gboolean retired; /* only theme/renumber.h makes these: no room draws it, and `tile` is 0 */
} RsPiece;

/* Which of the piece's frames shows at `time_ms`, from 0. `until`, which may be NULL, gets the time
 * at which the next one does. */
int rs_piece_frame(const RsPiece *piece, gint64 time_ms, gint64 *until);
/* Whether all of its frames show equally long. */
gboolean rs_piece_is_even(const RsPiece *piece);

/* A tile that rules and pins can name. */
typedef struct {
    char *name;
    int piece;          /* the piece on its own cell, counted from 1 */
    gboolean generated; /* a slot of a layout, not an entry of "tiles" */
    gboolean used;      /* a marker, rule or stamp names it */
    gboolean pinnable;
    const char *path; /* where it is defined */
    int line, column;
} RsTile;

typedef struct {
    char *name;     /* unique in the theme */
    gboolean above; /* drawn over the player; these layers come last */
    int rise; /* for the upper parts of tall tiles: how many cells above their feet they lie; or 0
               */
} RsLayer;

typedef struct RsTheme {
    /* For pins, folders and file names: the theme folder's name, or the file's stem when that is
     * not "theme". Safe as a path component. */
    char *id;
    char *name;
    char *path; /* of the theme file */
    int tile_width, tile_height;
    guint32 background; /* 0xrrggbb: what suits the space around a room; never exported as pixels */

    RsImage *atlas; /* `atlas_columns` pieces a row, in order, with no margin or spacing */
    int atlas_columns;
    int piece_count;
    RsPiece *pieces; /* a finished room's piece N is pieces[N - 1] */
    int tile_count;
    RsTile *tiles;
    int layer_count;
    RsLayer *layers; /* bottom first */
    gboolean animated;

    GPtrArray *files; /* paths of every file it was made from, to watch and to protect */
    gint64 loaded_at; /* the g_get_real_time() before they were read; 0 for a theme from memory */
    struct RsProgram *program; /* theme/program.h, for the resolver */
    struct RsTheme *original;  /* NULL unless theme/renumber.h made this one from it */
} RsTheme;

/* Loads the theme that `spec` means: a theme file or folder (relative to `base`, or to the current
 * folder when that is NULL), a folder of that name in `base`/themes, or a bundled theme's name. */
RsTheme *rs_theme_open(const char *spec, const char *base, GError **error);
/* The theme that `spec` means on a command line: a path from the current folder, one of the
 * library's own themes, or a bundled one. NULL means the one in the settings, else
 * RS_DEFAULT_THEME. */
RsTheme *rs_theme_open_for_library(const RsLibrary *library, const char *spec, GError **error);
/* The theme file that rs_theme_open() would load. The caller frees it. */
char *rs_theme_find(const char *spec, const char *base, GError **error);
RsTheme *rs_theme_load(const char *path, GError **error);
/* Compiles `bytes` as if they were the file `path`, which need not exist. */
RsTheme *rs_theme_parse(const void *bytes, gsize size, const char *path, GError **error);
/* The same where the sheets need not exist either: `images` maps a sheet's "image" to an RsImage.
 */
RsTheme *rs_theme_parse_with(const void *bytes, gsize size, const char *path, GHashTable *images,
                             GError **error);
RsTheme *rs_theme_ref(const RsTheme *theme);
void rs_theme_unref(RsTheme *theme);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTheme, rs_theme_unref)

/* The names of the themes in `base`/themes (`base` may be NULL) and of the bundled ones, sorted. */
GStrv rs_theme_list(const char *base);

/* The tile of that name, or NULL. */
const RsTile *rs_theme_tile(const RsTheme *theme, const char *name);
/* Whether a pin's theme word means this theme: its id or its name, in any letter case. */
gboolean rs_theme_is_called(const RsTheme *theme, const char *word);
/* The piece, counted from 1, that the theme's "sprites" give for `name`; or 0. */
int rs_theme_sprite(const RsTheme *theme, const char *name);
