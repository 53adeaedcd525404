/* What the compile_*.c files share while they turn JSON into a theme and its program. Every
 * function that returns FALSE, NULL or -1 has set `compiler->error`. */
#pragma once

#include "theme/extends.h"
#include "theme/layout.h"
#include "theme/program.h"
#include "theme/roles.h"
#include "theme/words.h"

#define RS_FRAMES_MAX 64
#define RS_LONGEST_FRAME_MS 600000
#define RS_PATTERN_MAX_SIDE (2 * RS_PATTERN_REACH + 1)
/* In pixels, of art, colliders and entities from their cell. */
#define RS_OFFSET_MAX (RS_ART_REACH * RS_THEME_MAX_TILE_SIDE)
#define RS_WEIGHT_MAX 1e9

typedef struct {
    const char *name;
    RsImage *image;
    RsPoint margin;
    int spacing;
    RsPoint tile;
    RsJson moved; /* in a copy for one tile or block: its "moved" */
} RsSheet;

/* A step whose tiles are still to be named: they may be slots of a layout further down. */
typedef struct {
    RsStep *step;
    RsMerged source;
    RsRoleFamily family;
    int layer;
    gboolean draws;
    gboolean under_plain;  /* for a dual grid: below the layer's other tiles */
    gboolean in_top_block; /* for a face: cut from the block of the wall's top */
} RsPendingStep;

typedef struct {
    RsTheme *theme;
    RsProgram *program;
    GError **error;

    GPtrArray *files; /* RsJsonFile */
    RsMerged root;
    GArray *sheets; /* RsSheet */
    gint64 sheet_pixels;
    GHashTable *images;    /* sheets that are in memory, by their "image"; or NULL */
    GArray *entries;       /* RsMerged, beside program->entries */
    GHashTable *set_index; /* a set's description -> its place plus 1 */
    GHashTable *collider_index;
    GStrv layers;
    GArray *pending_steps; /* RsPendingStep */
    GArray *tiles;         /* RsTile */
    GArray *pieces;        /* RsPiece */
    GByteArray *pixels;    /* the pieces' pixels, one after another */
} RsCompiler;

/* compile_source.c */

/* Takes `file`, which is NULL when it could not be parsed, and reads those that it extends. */
gboolean rs_compiler_read_file(RsCompiler *compiler, RsJsonFile *file);
/* rs_merged_members() and rs_merged_items() of a top-level key, checked. */
GArray *rs_compiler_members(RsCompiler *compiler, const char *key);
GArray *rs_compiler_items(RsCompiler *compiler, const char *key);
/* Notes a file that the theme is made from. */
void rs_compiler_note_file(RsCompiler *compiler, const char *path);
/* Where a value is written. */
void rs_compiler_place(RsCompiler *compiler, RsJson value, const char **path, int *line,
                       int *column);
/* [x, y]. Leaves `point` alone when the value is absent. */
gboolean rs_compiler_read_point(RsCompiler *compiler, RsJson value, int least, int most,
                                RsPoint *point);
/* The same, or one number for both. */
gboolean rs_compiler_read_pair(RsCompiler *compiler, RsJson value, int least, int most,
                               RsPoint *pair);
/* "x", "y", "xy", or true for "x". */
gboolean rs_compiler_read_flip(RsCompiler *compiler, RsJson value, RsTurn *flip);

/* compile_sets.c */

void rs_compiler_start_sets(RsCompiler *compiler);
int rs_compiler_set_behaving(RsCompiler *compiler, int behaviours, const char *label);
int rs_compiler_set_drawn_as(RsCompiler *compiler, const char *entry);
int rs_compiler_set_combine(RsCompiler *compiler, RsSetKind kind, int a, int b);
/* Leaves `set` alone when the value is absent. */
gboolean rs_compiler_read_set(RsCompiler *compiler, RsJson value, int *set);
/* The set for one word of the language; `place` is for the error. */
int rs_compiler_set_of_word(RsCompiler *compiler, const char *word, RsJson place);

/* compile_pattern.c */

typedef struct {
    int width, height; /* 0 for no pattern */
    int sets[RS_PATTERN_MAX_SIDE][RS_PATTERN_MAX_SIDE];
} RsPatternGrid;

/* Reads the "pattern" of a rule or stamp. */
gboolean rs_compiler_read_pattern(RsCompiler *compiler, RsJson rule, RsPatternGrid *grid);
gboolean rs_compiler_check_legend(RsCompiler *compiler, RsJson legend);

/* compile_sheets.c */

gboolean rs_compiler_read_sheets(RsCompiler *compiler);
/* Loads `image`, as written in the file `owner`, into `sheet`. `transparent` may be NULL. */
gboolean rs_compiler_load_sheet(RsCompiler *compiler, RsSheet *sheet, const char *owner,
                                const char *image, const guint32 *transparent, RsJson place);
/* The sheet that `name` names; when that is absent, the only one. */
const RsSheet *rs_compiler_sheet(RsCompiler *compiler, RsJson name, RsJson place);
/* How many columns and rows it has. */
RsPoint rs_sheet_size(const RsSheet *sheet);
/* Fails when `cells`, in columns and rows, are not all on the sheet. */
gboolean rs_compiler_check_on_sheet(RsCompiler *compiler, const RsSheet *sheet, RsRect cells,
                                    RsJson place);
RsRect rs_sheet_cell(const RsSheet *sheet, int column, int row);
/* A new picture of `cells`, without the spacing between them. */
RsImage *rs_sheet_cut(const RsSheet *sheet, RsRect cells);

/* compile_tiles.c */

/* Where a tile or a block lies in each of its frames, and how it is placed. */
typedef struct {
    int count;
    RsPoint at[RS_FRAMES_MAX];
    RsJson place;
    int durations[RS_FRAMES_MAX];
    RsPoint offset;
    RsJson moved;
} RsFrames;

/* Reads "at" or "frames", "moved", "duration" and "offset". */
gboolean rs_compiler_read_frames(RsCompiler *compiler, const RsMerged *source, RsFrames *frames);
/* Takes `picture`. */
RsImage *rs_compiler_turn_picture(RsImage *picture, RsTurn turn);
gboolean rs_compiler_read_tiles(RsCompiler *compiler);
/* They come after all other tiles, so that adding one moves no id. */
gboolean rs_compiler_read_overlays(RsCompiler *compiler);
gboolean rs_compiler_read_sprites(RsCompiler *compiler);
/* The art of the tile called `name`, which is then used; 0 for "none". */
int rs_compiler_use_tile(RsCompiler *compiler, const char *name, RsJson place);

/* compile_atlas.c */

/* Cuts `pictures`, an RsImage a frame, into pieces, and returns the new tile's art. */
int rs_compiler_add_tile(RsCompiler *compiler, const char *name, const GPtrArray *pictures,
                         const RsFrames *frames);
/* For a plain tile in a slot of a dual grid: a copy that lies half a cell up and to the left, as
 * the slot's own tile does. Art that is off its cell already is returned as it is. */
int rs_compiler_corner_art(RsCompiler *compiler, int art, RsJson place);
/* Hands tiles and pieces over to the theme, and draws its atlas. */
void rs_compiler_finish_atlas(RsCompiler *compiler);

/* compile_drawing.c */

typedef struct {
    int art;
    double weight;
} RsWeighted;

/* Adds a step to the program and a pending step for it. The pointer lasts until the next call. */
RsPendingStep *rs_compiler_add_step(RsCompiler *compiler, RsStepKind kind, const char *name,
                                    RsJson place);
/* Cuts the tiles of the pending step's layout or Wang set, if it has one. */
gboolean rs_compiler_begin_drawing(RsCompiler *compiler, RsPendingStep *pending);
/* Looks up the tiles that the pending step names. */
gboolean rs_compiler_finish_drawing(RsCompiler *compiler, RsPendingStep *pending);
/* A choice among `count` variants, whose weights are not all 0. */
RsChoice *rs_compiler_new_choice(RsCompiler *compiler, const char *label,
                                 const RsWeighted *variants, int count);

/* compile_layout.c, compile_wang.c */

/* The variants (RsWeighted) of each slot of a layout, or NULL. */
typedef struct {
    RsLayoutKind kind;
    GArray *variants[256];
} RsSlots;

void rs_slots_clear(RsSlots *slots);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsSlots, rs_slots_clear)
/* Adds one more variant, cut from `pictures`, to a slot. `number` counts the variants from 1. */
gboolean rs_compiler_add_slot(RsCompiler *compiler, const RsStep *step, RsSlots *slots, int slot,
                              int number, double weight, const GPtrArray *pictures,
                              const RsFrames *frames);
/* Gives the step its choices; a slot with no tile takes the nearest that has one. */
void rs_compiler_apply_slots(RsCompiler *compiler, RsStep *step, const RsSlots *slots);
/* The layout that `drawing` names. */
const RsLayout *rs_compiler_layout(RsCompiler *compiler, const RsMerged *drawing);
gboolean rs_compiler_read_layout(RsCompiler *compiler, RsPendingStep *pending);
gboolean rs_compiler_read_wang(RsCompiler *compiler, RsPendingStep *pending);

/* compile_markers.c, compile_rules.c, compile_stamps.c */

gboolean rs_compiler_list_entries(RsCompiler *compiler);
/* Whether the word is a built-in or bundled marker's name, or an entry's. */
gboolean rs_compiler_knows_marker(const RsCompiler *compiler, const char *name);
void rs_compiler_list_marker_names(const RsCompiler *compiler, GStrvBuilder *names);
gboolean rs_compiler_read_markers(RsCompiler *compiler);

#define RS_CONDITION_KEYS                                                                   \
    "name", "off", "layer", "on", "pattern", "legend", "chance", "every", "phase", "noise", \
        "tags", "entity"

/* Adds the step for a rule or stamp, with what the two have in common. */
RsPendingStep *rs_compiler_begin_rule(RsCompiler *compiler, RsStepKind kind, RsJson rule);
/* Gives the step `grid`, about its cell `centre`, in one more orientation. */
void rs_compiler_add_pattern(RsCompiler *compiler, RsStep *step, const RsPatternGrid *grid,
                             RsPoint centre, RsTurn turn);
gboolean rs_compiler_read_rules(RsCompiler *compiler);
gboolean rs_compiler_read_stamps(RsCompiler *compiler);
/* Once its tiles are known: works out its footprint and pattern, and cuts its art into parts. */
gboolean rs_compiler_finish_stamp(RsCompiler *compiler, RsPendingStep *pending);

/* compile_objects.c */

void rs_compiler_start_colliders(RsCompiler *compiler);
/* Both leave their output alone when the value is absent. */
gboolean rs_compiler_read_collider(RsCompiler *compiler, RsJson value, int *collider);
gboolean rs_compiler_read_spawn(RsCompiler *compiler, RsJson value, const RsSpawn **spawn);
/* The same for an object that may have other keys too. */
gboolean rs_compiler_read_spawn_keys(RsCompiler *compiler, RsJson value, const RsSpawn **spawn);

/* compile_kinds.c */
gboolean rs_compiler_read_kinds(RsCompiler *compiler);

/* compile_layers.c */

gboolean rs_compiler_read_layers(RsCompiler *compiler);
/* The layer called `name`; in a theme that has none, the one that comes nearest. */
int rs_compiler_usual_layer(const RsCompiler *compiler, const char *name);
/* Leaves `layer` alone when the value is absent. */
gboolean rs_compiler_read_layer(RsCompiler *compiler, RsJson value, int *layer);
/* Puts steps and pins on tracks, and gives the theme its output layers. */
gboolean rs_compiler_finish_layers(RsCompiler *compiler);
