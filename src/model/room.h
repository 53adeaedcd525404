/* A room: a grid of markers and the header that goes with it. A dungeon level is one too.
 * Fields may be read and set freely; strings and arrays belong to the room. */
#pragma once

#include "base/grid.h"
#include "model/markers.h"
#include "model/object.h"
#include "model/pin.h"
#include "model/rolls.h"

#define RS_ROOM_SUFFIX ".room"
#define RS_ROOM_MAX_SIDE 4096
/* Of pins, of properties, and of objects. */
#define RS_ROOM_MAX_NOTES 20000
/* Of cells that are doors or spawn an entity. */
#define RS_ROOM_MAX_ENTITY_CELLS 250000

/* One property of the entity on a cell: `at: 4,0 key=red`. */
typedef struct {
    int x, y;
    char *key;
    char *value;
    gboolean is_reserved; /* it has the meaning that format 2 gives its key: see reserved.h */
    int line, column;     /* as an RsValue's */
} RsCellProperty;

/* A room placed in a level. Its cells take their variants and tags from here and not from the
 * level. Where placements overlap, the later one counts. */
typedef struct {
    char *file; /* in the library; NULL for a generated room */
    RsRect bounds;
    GArray *parts; /* RsRect: the cells it owns, for a room that does not fill `bounds`; or NULL */
    guint32 seed;
    RsPoint origin; /* like `bounds` and `parts`, in the level's cells */
    GStrv tags;     /* may be NULL */
} RsPlacement;

gboolean rs_placement_owns(const RsPlacement *placement, RsPoint cell);

struct RsRoom {
    int width, height;
    guint8 *cells; /* row by row, places in `markers` */
    RsMarkers *markers;

    char *name; /* or NULL */
    GStrv tags; /* never NULL, in the case they were typed in */
    guint32 seed;
    RsPoint origin;
    gboolean doors_any;     /* `doors: any` */
    gboolean end_is_amulet; /* `end: amulet` */
    GStrv checks_off;       /* `checks-off: code, code`; never NULL */
    GStrv spent;            /* `spent: small, bomb`: the keys that open one lock each; never NULL */
    gboolean is_part;       /* it has the tag `part` as format 2 means it */
    gboolean keeps_format_2; /* its file says `format: 2` with no need to */
    /* Never NULL. Each array frees what its elements point to. */
    GArray *pins;       /* RsPin */
    GArray *properties; /* RsCellProperty */
    GArray *placements; /* RsPlacement */
    GArray *objects;    /* RsObject */
    GArray *rolls;      /* RsRoll */
    GArray *rolled;     /* RsRolledCell, each cell at most once */
    GArray *slots;      /* RsPartSlot */
    GArray *extra_keys; /* RsValue: header lines that the format does not know, and room fields */

    char *path;     /* where it was read from, or NULL */
    GBytes *source; /* what was read, so that a save keeps untouched lines; or NULL */
    int grid_line;  /* the line of row 0 in `source`, from 1 */
};

/* All outside. NULL `markers` means the built-in set. */
RsRoom *rs_room_new(int width, int height, const RsMarkers *markers);
RsRoom *rs_room_copy(const RsRoom *room);
void rs_room_free(RsRoom *room);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRoom, rs_room_free)

/* The format that a save writes: 2 when it uses anything that only format 2 has, else 1. */
int rs_room_format(const RsRoom *room);

/* NULL `markers` means the built-in set. `path` names the bytes in errors, and may be NULL. */
RsRoom *rs_room_parse(const void *bytes, gsize size, const char *path, const RsMarkers *markers,
                      GError **error);
/* NULL `markers` means the set that rs_markers_for_folder() finds, and then its slots are bound to
 * the parts of its library. */
RsRoom *rs_room_load(const char *path, const RsMarkers *markers, GError **error);
/* The file's bytes. Lines of `source` that still hold are kept as they were, and so are its
 * encoding and line ends. With no `source` it is UTF-8. */
GBytes *rs_room_print(const RsRoom *room);
/* The bytes to write to `path`, in the characters of the marker set that applies there. It fails
 * when they could not be read back: the room is past a limit, or that set lacks a painted marker.
 */
GBytes *rs_room_print_checked(const RsRoom *room, const char *path, GError **error);
/* The same where that set is known. */
GBytes *rs_room_print_for(const RsRoom *room, const RsMarkers *markers, const char *path,
                          GError **error);
/* Makes other bytes its `source`, and finds `grid_line` in them. */
void rs_room_set_source(RsRoom *room, GBytes *source);
/* Whether a name ends in RS_ROOM_SUFFIX, in any letter case. */
gboolean rs_room_is_file_name(const char *name);
/* `name`, with that suffix added unless it has it. The caller frees it. */
char *rs_room_file_name(const char *name);

/* Appends row `y` as characters, `width` of them. */
void rs_room_append_row(const RsRoom *room, int y, GString *text);

static inline RsRect rs_room_bounds(const RsRoom *room)
{
    return (RsRect){0, 0, room->width, room->height};
}

/* Beyond the grid is outside. */
static inline guint8 rs_room_get(const RsRoom *room, int x, int y)
{
    return rs_rect_contains(rs_room_bounds(room), x, y) ? room->cells[y * room->width + x]
                                                        : RS_OUTSIDE;
}

/* What the marker there behaves as: RS_OUTSIDE to RS_DOOR. */
static inline guint8 rs_room_behaviour(const RsRoom *room, int x, int y)
{
    return room->markers->behaves_as[rs_room_get(room, x, y)];
}

/* The same for the cell on one side of `cell`. */
static inline guint8 rs_room_behaviour_beside(const RsRoom *room, RsPoint cell, RsDirection side)
{
    RsPoint next = rs_point_step(cell, side);
    return rs_room_behaviour(room, next.x, next.y);
}

/* Moves `cell` on to the next one, row by row, that holds `marker`. Begin with -1,0. */
gboolean rs_room_find_next(const RsRoom *room, guint8 marker, RsPoint *cell);
/* The first cell, row by row, that holds the start marker. */
gboolean rs_room_find_start(const RsRoom *room, RsPoint *start);

/* The first cell on that side of `cell` that is no wall. */
RsPoint rs_room_through_walls(const RsRoom *room, RsPoint cell, RsDirection side);

/* Does nothing beyond the grid. */
static inline void rs_room_set(RsRoom *room, int x, int y, guint8 marker)
{
    if (rs_rect_contains(rs_room_bounds(room), x, y))
        room->cells[y * room->width + x] = marker;
}

/* Makes `bounds`, in today's cells, the whole grid: it crops, grows or both. The origin, pins,
 * properties, objects and placements move with the cells. Pins and properties cut off are dropped,
 * and objects stay, beyond the grid. Each side must be from 1 to RS_ROOM_MAX_SIDE. */
void rs_room_reframe(RsRoom *room, RsRect bounds);
/* The bounds that it needs to hold `cells` too, as far as the largest size allows. */
RsRect rs_room_bounds_with(const RsRoom *room, RsRect cells);
/* Moves it to another marker set, where the marker in place N is in `places[N]`. */
void rs_room_set_markers(RsRoom *room, const RsMarkers *markers, const guint8 *places);
/* Turns or mirrors the cells, and the pins, properties, objects and placements with them. */
void rs_room_turn(RsRoom *room, RsTurn turn);

/* Whether the NULL-terminated `tags` hold `tag`, in any letter case. `tags` may be NULL. */
gboolean rs_tags_contain(GStrv tags, const char *tag);
/* "a, b" as a list without blanks and repeats. The caller frees it. */
GStrv rs_tags_parse(const char *text);
/* Adds or removes a tag, and says whether that changed anything. */
gboolean rs_room_set_tag(RsRoom *room, const char *tag, gboolean present);

/* Adds a name to `spent`, unless it is there. */
void rs_room_add_spent(RsRoom *room, const char *name);

/* A pin with no layer or flip; rs_pins_put() sets any. A NULL `tile` removes the pin. */
void rs_room_set_pin(RsRoom *room, int x, int y, const char *theme, const char *tile);
/* A NULL `value` removes the property. One that is there stays reserved or the user's own, and a
 * new one is reserved if its key can be and the room is of format 2. */
void rs_room_set_property(RsRoom *room, int x, int y, const char *key, const char *value);
/* Puts in a copy of `property`, in place of the one with its cell, key and `is_reserved`. A NULL
 * `value` only removes that one. */
void rs_room_put_property(RsRoom *room, const RsCellProperty *property);
/* The field that gives a property its type, or NULL. */
const RsField *rs_room_property_field(const RsRoom *room, const RsCellProperty *property);
/* The text of a header line that is no key of ours, in any letter case; else the default of the
 * room field `key`; else NULL. */
const char *rs_room_value(const RsRoom *room, const char *key);
