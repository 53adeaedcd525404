/* What the learn_*.c files share. */
#pragma once

#include "authoring/learn.h"
#include "authoring/learn_pattern.h"
#include "base/sheet_grid.h"
#include "theme/layout.h"

/* A theme has 32 layers, and two may be needed besides the maps' own. */
#define RS_LEARN_MAX_LAYERS 30
#define RS_LEARN_MAX_FRAMES 64
/* The slots of a layout, and after them those of its face. */
#define RS_LEARN_SLOTS 512
#define RS_LEARN_FACE 256

/* A sheet of the maps that has their cell size. */
typedef struct {
    const RsImage *image;
    RsSheetGrid grid;
    char *stem;       /* of its file */
    const char *name; /* in the theme, once that uses it */
} RsLearnSheet;

/* What one layer shows in one cell. Equal pixels are one look, and look 0 is nothing. */
typedef struct {
    RsImage *frames; /* cell-sized, one below the other */
    int frame_count;
    int *durations;
    gboolean opaque;
    gboolean is_faded; /* an opaque tile on a see-through layer */
    int sheet;         /* the place in `sheets` that holds it as it is, or -1 */
    RsPoint *at;       /* there, for each frame */
    int base;          /* the look that gives it when turned by `turn`; itself with no turn */
    RsTurn turn;
    char *class_name; /* what the map calls its tile, or NULL */
    int id;           /* the tile's number in its tileset */
    const char *name; /* in the theme, once that uses it */
} RsLook;

/* A cell of an example. */
typedef struct {
    guint32 view;     /* a place in `views` */
    gint32 beside[4]; /* the next cell in each RsDirection, or -1 */
    RsPoint at;       /* as if the examples lay well apart, one below the other */
} RsLearnCell;

typedef struct {
    char *name;
    char *source;       /* the map layer's name, and how deep in a stack this is */
    guint16 *looks;     /* for each cell */
    gboolean has_lines; /* it holds only those, and lies above all layers that do not */
} RsLearnLayer;

typedef struct {
    int look, count;
} RsLookCount;

/* A stock layout, fitted; or a door's roles, whose slots are situations. */
typedef struct {
    RsLayoutKind kind;
    guint64 on, joins;
    guint64 walls; /* what is wall to a face, besides what it joins */
    gboolean has_face, keep_top, by_roles;
    GArray *choices[RS_LEARN_SLOTS]; /* RsLookCount; NULL for a slot that no example shows */
} RsLearnLayout;

typedef struct {
    int layer;
    RsViewPattern pattern;
    GArray *choice;        /* RsLookCount, the usual one first; NULL with a layout */
    RsLearnLayout *layout; /* or NULL */
    gboolean is_entry;     /* written as its marker's entry, which comes after all rules */
    gboolean by_chance;    /* nothing comes after it, so "none" can be written as a chance */
    gboolean is_top_row;   /* it applies only there */
    const char *name;      /* static; NULL to name it for its pattern */
} RsLearnRule;

/* A wall that is drawn as lines has these, as masks of the parts of a cell that they cover. A joint
 * is RS_SW or RS_SE alone, and tops the side below it. */
enum {
    RS_LINE_CAP = RS_SW | RS_S | RS_SE,
    RS_LINE_WEST = RS_NW | RS_W | RS_SW,
    RS_LINE_EAST = RS_NE | RS_E | RS_SE,
};

typedef struct {
    int line;
    RsViewPattern pattern; /* one way in which a cell gets it */
} RsLearnLine;

typedef struct {
    const GArray *examples;
    RsPoint cell_size;
    RsMapPictures *pictures;
    GArray *sheets;          /* RsLearnSheet */
    GArray *looks;           /* RsLook */
    GHashTable *looks_index; /* pixels and durations -> look */
    GHashTable *cuts;        /* how a placed tile meets a cell -> look */
    GHashTable *likeness;    /* two looks -> whether they are alike */

    RsMarkerList markers;
    guint64 shown;                  /* the markers that examples have */
    gboolean floors_end_at_outside; /* often, with no wall marked */
    /* That, or their walls are lines with nothing behind them. Views then have it as wall. */
    gboolean outside_is_wall;
    /* Where all their doors are pictures in a face, views have them as wall, and this has the cells
     * (guint32) of those that are one wide. Else it is NULL. */
    GArray *face_doors;
    GArray *views;  /* RsView, each once */
    GArray *cells;  /* RsLearnCell: example by example, row by row */
    GArray *layers; /* RsLearnLayer, the lowest first */
    gint64 left_out;
    GPtrArray *floor_faces; /* as in RsLearned */

    GArray *lines; /* RsLearnLine */
    GArray *rules; /* RsLearnRule, in order */
    /* For markers that no rule draws everywhere: what lies under the rules. 0 is a clear tile. */
    int backdrops[RS_VIEW_BEHAVIOURS];
    const char *backdrop_layer;

    GStringChunk *strings;
    GHashTable *looks_by_name; /* each tile of the theme -> its look, or -1 */
} RsLearner;

static inline RsLook *rs_learner_look(const RsLearner *learner, int look)
{
    return &g_array_index(learner->looks, RsLook, look);
}

static inline RsLearnLayer *rs_learner_layer(const RsLearner *learner, int layer)
{
    return &g_array_index(learner->layers, RsLearnLayer, layer);
}

static inline const RsView *rs_learner_view(const RsLearner *learner, guint view)
{
    return &g_array_index(learner->views, RsView, view);
}

static inline const RsView *rs_learner_cell_view(const RsLearner *learner, guint cell)
{
    return rs_learner_view(learner, g_array_index(learner->cells, RsLearnCell, cell).view);
}

/* Whether an example has a marker that behaves so. */
static inline gboolean rs_learner_shows(const RsLearner *learner, int behaviour)
{
    return (learner->shown & rs_marker_list_behaving(&learner->markers, 1U << behaviour)) != 0;
}

/* The set of walls and the outside. */
static inline guint64 rs_learner_solid(const RsLearner *learner)
{
    return rs_marker_list_behaving(&learner->markers, 1U << RS_WALL | 1U << RS_OUTSIDE);
}

static inline int rs_choice_first(const GArray *choice)
{
    return g_array_index(choice, RsLookCount, 0).look;
}

/* learn_art.c */

void rs_look_clear(RsLook *look);
/* The look of a still, cell-sized picture, which it takes. */
int rs_learner_add_picture(RsLearner *learner, RsImage *picture);
/* The look that a tile gives a cell when its top left is `corner` pixels from the cell's; or -1. */
int rs_learner_cut(RsLearner *learner, const RsTileMap *map, RsMapCell tile, RsPixel tint,
                   RsPoint corner, GError **error);
/* Adds to `signs` (char *) what a legend calls each tile that gives a look which is `wanted`. */
void rs_learner_list_signs(const RsLearner *learner, const gboolean *wanted, GPtrArray *signs);
/* Whether it lies only along the edges of its cell, as a rim does and a prop does not. */
gboolean rs_learner_is_trim(const RsLearner *learner, int look);
/* Whether two looks have nearly the same border, or are trim of one shape, so that either fits
 * beside the same tiles. */
gboolean rs_learner_are_alike(RsLearner *learner, int first, int second);

/* learn_views.c */

/* Fills `markers`, `views` and `cells`. With walls that are lines, `walled` says for each
 * cell whether to take it for a wall; else it is NULL. */
void rs_learner_read_rooms(RsLearner *learner, const gboolean *walled);
/* The set, with each marker that no example has treated as the one nearest to it. */
guint64 rs_learner_complete(const RsLearner *learner, guint64 set);

/* learn_cells.c */

/* Fills `layers`, and then reads the rooms. */
gboolean rs_learner_read(RsLearner *learner, GError **error);
/* The highest layer with an opaque look on the cell, or -1; and that look, or 0. */
int rs_learner_cover_layer(const RsLearner *learner, guint cell);
int rs_learner_cover(const RsLearner *learner, guint cell);
/* An empty layer, under a name that no other has. */
RsLearnLayer *rs_learner_insert_layer(RsLearner *learner, const char *name, int place);

/* learn_lines.c */

/* For each look, the line that it is, or 0. The caller frees it. */
guint8 *rs_learner_lines_by_look(const RsLearner *learner);
/* Fills `lines`, if the maps' walls are drawn so. Floor under their faces then counts as wall. */
void rs_learner_find_lines(RsLearner *learner);

/* learn_line_rules.c */

/* With `lines`, moves their tiles to layers of their own. No pixel changes. */
void rs_learner_lift_lines(RsLearner *learner);
/* The rules for those layers, of which `first` is the lowest. */
void rs_learner_add_line_rules(RsLearner *learner, int first);

/* learn_restack.c */

/* Whether it makes no difference which of two looks is drawn first. */
gboolean rs_learner_commute(const RsLearner *learner, int first, int second);
/* With `lines`, every cell's opaque tile goes to the lowest layer. */
void rs_learner_restack(RsLearner *learner);

/* learn_tree.c */

/* Cells that see the same and have the same label: a look, or RS_LABEL_LAYOUT. */
typedef struct {
    guint32 view;
    int label, count;
} RsSample;

#define RS_LABEL_LAYOUT (RS_THEME_MAX_PIECES + 1)

typedef struct {
    RsViewPattern pattern; /* the tests on the way to it */
    guint8 depth;
    gboolean is_far; /* one of them looks past the eight neighbours, or for the map's edge */
    int label;       /* its commonest */
    int count;       /* of cells */
    gboolean mixed;  /* a good share of them have another */
} RsLeaf;

/* The samples (RsSample) of `cells` (guint32), where `labels` has one for every cell. */
GArray *rs_learner_samples(const RsLearner *learner, const GArray *cells, const guint16 *labels);
const RsLookCount *rs_tally_commonest(const RsLookCount *tally, int count);
/* The bits that it takes to say which of `tally` (RsLookCount) each of its cells has. */
double rs_learner_cost(RsLearner *learner, const RsLookCount *tally, int count);
/* The leaves (RsLeaf) of a pruned decision tree, the rarer branch first. It reorders `samples`,
 * and gives variants the same label. */
GArray *rs_learner_grow(RsLearner *learner, GArray *samples, guint64 on);

/* learn_choice.c */

/* The usual look of `cells` (guint32), and those others that pass as variants of it. */
GArray *rs_learner_choice(RsLearner *learner, const GArray *cells, const guint16 *looks,
                          gboolean may_be_blank);
GArray *rs_choice_of(RsLookCount only);
gboolean rs_choice_has(const GArray *choice, int look);

/* learn_patches.c */

/* Takes from `cells` (guint32) those that lie in patches of another material than the usual one. */
void rs_learner_drop_patches(const RsLearner *learner, GArray *cells, const guint16 *looks);

/* learn_layout.c */

/* The layout that explains the looks of one marker's `cells` (guint32), with no choices yet; or
 * NULL. `on` is the set that it would draw. */
RsLearnLayout *rs_learner_fit_layout(RsLearner *learner, const GArray *cells, const guint16 *looks,
                                     guint64 on, gboolean is_entry);
void rs_learn_layout_free(RsLearnLayout *layout);
int rs_learn_layout_slot(const RsLearnLayout *layout, const RsView *view);

/* learn_block.c */

/* Where the slots of a layout, or of its face, lie. */
typedef struct {
    const RsLayout *stock;
    int sheet; /* of the maps; or -1, and then `image` is a new one for the caller to free */
    RsPoint at;
    RsImage *image;
    int looks[256]; /* what each slot shows there; -1 for what no example has */
} RsLearnBlock;

/* Whether a sheet of the maps has every slot's tile where that kind of layout would. */
gboolean rs_learner_sheet_has(const RsLearner *learner, GArray *const *choices, RsLayoutKind kind);
RsLearnBlock rs_learner_block(const RsLearner *learner, GArray *const *choices, RsLayoutKind kind);

/* learn_rules.c */

void rs_learn_rule_clear(RsLearnRule *rule);
/* What the rules draw for a view on a layer; NULL for nothing, or a slot that no example shows. */
const GArray *rs_learner_choice_for(const RsLearner *learner, int layer, const RsView *view,
                                    gboolean is_top_row);
/* A rule that draws `look` on the markers `on`, before the layer's other rules. */
RsLearnRule *rs_learner_add_first_rule(RsLearner *learner, int layer, const char *name, int look,
                                       guint64 on);
/* Fills `rules`. FALSE when it is cancelled. */
gboolean rs_learner_find_rules(RsLearner *learner, GCancellable *cancellable, GError **error);

/* learn_backdrop.c */

/* Finds what to draw on a marker that has no entry yet. */
void rs_learner_find_backdrops(RsLearner *learner);

/* learn_faces.c */

/* Gives a cap and ends to the faces that the rules leave without. It may add a layer. */
void rs_learner_finish_faces(RsLearner *learner);
/* A wall's tile may have a strip of the floor behind it painted in. Below a pit that no example
 * shows, this covers the strip with the pit's backdrop. It may add a layer. */
void rs_learner_sink_floor_behind_walls(RsLearner *learner);

/* learn_fades.c */

/* Once the rules are found: where a faded look would not give the map's very pixels, the cell
 * gets an opaque look that does, to be pinned. */
void rs_learner_flatten_fades(RsLearner *learner);

/* learn_gaps.c */

GArray *rs_learner_gaps(const RsLearner *learner);

/* learn_print.c */

/* Fills the text, sheets and counts of `learned`, and names the looks. */
void rs_learner_print(RsLearner *learner, const char *name, RsLearned *learned);
