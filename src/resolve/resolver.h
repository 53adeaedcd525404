/* A theme's program bound to one room: what the files of this folder share. */
#pragma once

#include "base/hash.h"
#include "model/door.h"
#include "resolve/finished.h"
#include "theme/program.h"

typedef struct RsResolver {
    const RsRoom *room;
    const RsTheme *theme;
    const RsProgram *program;
    const RsEntry *drawn_as[RS_MARKERS_MAX]; /* for each marker; may be NULL */
    guint64 *sets;                           /* for each set, a bit for each marker */
    guint8 *doors;   /* each door cell's situation; NULL when the theme has no door roles */
    RsCell **spawns; /* for each track, NULL or a grid of steps counted from 1 */
    int track_count;
    RsRect frame;      /* the room's bounds, less any margin: only these cells have art */
    RsPlacement whole; /* the room itself, for cells in no placement */
} RsResolver;

static inline gboolean rs_resolver_is_in(const RsResolver *resolver, int set, int x, int y)
{
    return resolver->sets[set] >> rs_room_get(resolver->room, x, y) & 1;
}

/* The entry named for the marker, whether or not it draws; or NULL. */
const RsEntry *rs_resolver_own_entry(const RsResolver *resolver, guint8 marker);

/* One with nothing drawn yet: rs_finished_update() draws any part of it. */
RsFinished *rs_finished_new_blank(const RsRoom *room, const RsTheme *theme);

/* doors.c */

/* The situation of one door cell, worked out afresh. */
int rs_door_situation(const RsRoom *room, RsPoint cell);
/* The same, for one of the cells of `door`. */
guint8 rs_door_situation_in(const RsRoom *room, const RsDoor *door, RsPoint cell);

/* Works out the situations of the doors that `changed` can affect, and returns the cells where one
 * differs now. */
RsRect rs_resolver_update_doors(RsResolver *resolver, RsRect changed);

/* pins.c */

typedef struct {
    int x, y;
    int track, art;
    RsTurn turn;
    gboolean is_overlay;
} RsPlacedPin;

/* The pins (RsPlacedPin) in `region` that this theme can draw, in the room's order, and then
 * its overlays there. */
GArray *rs_resolver_pins(const RsResolver *resolver, RsRect region);

/* overlays.c */

void rs_resolver_add_overlays(const RsResolver *resolver, RsRect region, GArray *placed);

/* chance.c: everything random. Released rooms depend on these staying as they are. */

/* Whose seed, origin and tags count at the cell. */
const RsPlacement *rs_resolver_placement(const RsResolver *resolver, int x, int y);

static inline guint32 rs_placement_hash(const RsPlacement *placement, int x, int y)
{
    return rs_hash_cell(placement->seed, x - placement->origin.x, y - placement->origin.y);
}

/* The choices that a step makes at a cell are unrelated. */
typedef enum {
    RS_DRAW_FOR_VARIANT,
    RS_DRAW_FOR_CHANCE,
    RS_DRAW_FOR_TURN,
    RS_DRAW_FOR_PRIORITY,
} RsStepDraw;

static inline guint32 rs_step_draw(const RsStep *step, RsStepDraw draw, guint32 cell_hash)
{
    return rs_hash_mix(cell_hash ^ (step->salt + (guint32)draw * 0x9e3779b9U));
}

static inline int rs_step_variant(const RsStep *step, const RsChoice *choice, guint32 cell_hash)
{
    const RsVariant *variant = choice->variants;
    guint32 roll = rs_step_draw(step, RS_DRAW_FOR_VARIANT, cell_hash);
    while (roll > variant->limit)
        variant++;
    return variant->art;
}

static inline gboolean rs_step_is_lucky(const RsStep *step, guint32 cell_hash)
{
    return rs_step_draw(step, RS_DRAW_FOR_CHANCE, cell_hash) < step->chance;
}

/* One of the step's patterns, of which bit N of `matching` says that the Nth matches. */
RsTurn rs_step_turn(const RsStep *step, guint matching, guint32 cell_hash);
gboolean rs_step_suits_tags(const RsStep *step, const RsPlacement *placement);
gboolean rs_step_is_due(const RsStep *step, const RsPlacement *placement, int x, int y);

/* The noise along a row between two lattice points. Start it zeroed, and again for each step. */
typedef struct {
    const RsPlacement *placement;
    int x, y; /* of its first cell */
    int left, right;
} RsNoiseSpan;

gboolean rs_step_is_in_patch(const RsStep *step, const RsPlacement *placement, int x, int y,
                             RsNoiseSpan *span);

/* A place where a stamp could stand. */
typedef struct {
    int step;
    int x, y; /* the cell its pattern is about */
    guint32 hash;
    guint32 priority;
} RsCandidate;

gboolean rs_candidate_beats(const RsCandidate *a, const RsCandidate *b);

/* pass.c */

/* Grids that cover `bounds` of a room. */
typedef struct {
    RsRect bounds;
    RsCell *const *layers;
    RsCell *const *spawns; /* may be NULL */
} RsLayerGrids;

/* Every cell that can hold art: a dual grid has corners past the last column and row. */
RsRect rs_resolver_anchors(const RsResolver *resolver);

/* Draws the art of the cells in `anchors` on `grids`, where it must not be drawn yet. */
void rs_resolver_draw(const RsResolver *resolver, RsRect anchors, const RsLayerGrids *grids);

/* colliders.c */

/* All that decides a cell's colliders, or 0 for none. Cells merge when it is equal. */
typedef guint32 RsBody;

/* The bodies of `region`, which lies in the frame, row by row. `grids` holds its tiles, and with
 * insets those around it. The caller frees them. */
RsBody *rs_resolver_bodies(const RsResolver *resolver, const RsLayerGrids *grids, RsRect region);
gboolean rs_body_has_inset(const RsProgram *program, RsBody body);
/* Their shapes (RsShape), in few rectangles. It clears `bodies`. */
GArray *rs_bodies_merge(const RsTheme *theme, RsBody *bodies, RsRect region);

/* plain.c: the theme language read one cell at a time, in the most direct way: slow, and able to
 * say why. */

typedef struct {
    gboolean applies;
    int art;
    RsTurn turn;
} RsOutcome;

/* A bit for each pattern by which a step other than a stamp takes x,y. `why` may be NULL. */
guint rs_plain_matches(const RsResolver *resolver, const RsStep *step, int x, int y, GString *why);
/* The place in the step's `choices` of the one for x,y. */
int rs_plain_situation(const RsResolver *resolver, const RsStep *step, int x, int y);
/* What the step at `index` does at x,y if no earlier one took the cell. `why` gets the reason. */
RsOutcome rs_plain_try(const RsResolver *resolver, int index, int x, int y, GString *why);
