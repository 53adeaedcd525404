/* Learns a theme from finished maps and the marker rooms made of them, all in memory.
 *
 * Each visible tile layer becomes a layer of the theme, with more where tiles lie on each other.
 * It gets a stock layout where one fits, then an ordered list of rules. Pins make up for what
 * those draw otherwise. docs/import.md has the method. */
#pragma once

#include "formats/import/tile_map.h"
#include "model/room.h"
#include "theme/theme.h"

#include <gio/gio.h>

/* Of all examples together. */
#define RS_LEARN_MAX_CELLS (2048 * 2048)

/* All borrowed. Rooms that are pieces of one map follow each other. */
typedef struct {
    const RsRoom *room;
    const RsTileMap *map;
    RsPoint corner;   /* the map's cell that is the room's 0,0 */
    const char *path; /* names the map in errors; may be NULL */
} RsLearnExample;

/* A marker, or a neighbourhood of one, that no example shows. */
typedef struct {
    const char *marker; /* static */
    int shape; /* a blob slot: the neighbours like it, with outside as wall. -1 for the marker. */
    int stand_in; /* the nearest slot that they do show and that is drawn so; -1 for the marker */
    gboolean is_in_faces; /* of the door: they show it, but only in a wall's face */
} RsLearnGap;

typedef struct {
    RsTheme *theme;     /* compiled, though none of its files need exist */
    char *text;         /* its theme.json */
    GHashTable *sheets; /* a file's name -> RsImage */
    GPtrArray *pins;    /* for each example, a GArray of the RsPin that make it look as its map */
    GArray *gaps;       /* RsLearnGap */
    /* char *: the legend's signs for faces of walls that lie on floor. The rules draw them on
     * walls. */
    GPtrArray *floor_faces;
    /* Of cells of layers on which a map or a rule has a tile. A random variant is explained. */
    gint64 tile_count, explained_count;
    gint64 pin_count;
    gint64 left_out; /* parts of tiles that lie beyond every room */
    int rule_count, layout_count;
} RsLearned;

/* `examples` holds RsLearnExample. `path` is where the theme file would lie, and its folder names
 * the theme. It may run on any thread, and `cancellable` may be NULL. It fails when the maps have
 * no tiles, differ in cell size, or lack a picture. */
RsLearned *rs_learn(const GArray *examples, const char *path, GCancellable *cancellable,
                    GError **error);
void rs_learned_free(RsLearned *learned);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsLearned, rs_learned_free)

/* From 0 to 1. */
double rs_learned_share(const RsLearned *learned);
/* Gives a room the pins of that example, in place of those it has for the theme. */
void rs_learned_pin(const RsLearned *learned, guint example, RsRoom *room);
/* The gaps for a person to read: a line for each marker. The caller frees it. */
char *rs_learned_list_gaps(const RsLearned *learned);
/* The same at length, with a drawing of each gap and of its stand-in. The caller frees it. */
char *rs_learned_draw_gaps(const RsLearned *learned);
