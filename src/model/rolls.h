/* A room's rolls and its slots for parts, as its `roll:` and `part:` lines have them. roll/roll.h
 * makes a plain room of them. A rolled cell's own marker is a stand-in: its likeliest outcome. */
#pragma once

#include "base/grid.h"
#include "model/value.h"

/* Of a room's roll characters, of a roll's outcomes, and of an object's kinds. */
#define RS_ROLL_MAX 64
#define RS_ROOM_MAX_SLOTS 1000
#define RS_ROOM_MAX_ROLLED_CELLS 250000
/* As one of an object's kinds, this leaves the object out. */
#define RS_NOTHING "nothing"

typedef struct RsRoom RsRoom;

typedef enum {
    RS_ROLL_EACH,
    RS_ROLL_ALL,
    RS_ROLL_PICK,
    RS_ROLL_SHUFFLE,
} RsRollMode;

typedef struct {
    char *name;    /* a marker's, another roll's character, or a kind's */
    double weight; /* in a shuffle, how many of it are dealt */
} RsOdds;

typedef struct {
    char *characters; /* one, or several */
    RsRollMode mode;
    GArray *outcomes; /* RsOdds */
    int least, most;  /* how many cells a pick takes */
    guint picked;     /* how many of the outcomes are for those; the others get one of the rest */
    int line, column; /* as an RsValue's */
} RsRoll;

typedef struct {
    int x, y;
    gunichar character;
} RsRolledCell;

typedef struct RsPart RsPart; /* model/parts.h */

/* A bit for each RsTurn. */
#define RS_TURNS_NONE 1
#define RS_TURNS_ANY 255

typedef struct {
    RsRect cells;
    char *tag, *file; /* one is NULL; `file` is from the library's root, with "/" */
    guint8 turns;
    double chance;
    char *when; /* "2:floor", or NULL */
    int line, column;

    /* rs_parts_bind() sets one of these. The array (RsPart) is shared, and never changes. */
    GPtrArray *parts;
    char *fault;
} RsPartSlot;

/* "each", "all", "pick" and "shuffle", then NULL. */
extern const char *const rs_roll_mode_names[];

/* Empty arrays that free what their elements own. */
GArray *rs_odds_new(void);
GArray *rs_rolls_new(void);
GArray *rs_part_slots_new(void);
RsRoll rs_roll_copy(const RsRoll *roll);
RsPartSlot rs_part_slot_copy(const RsPartSlot *slot);

/* Appends "floor" or "floor*3" to an array of RsOdds. */
void rs_odds_add(GArray *weighted, const char *word);
void rs_odds_append(GString *text, const RsOdds *weighted);
/* An object's "grunt*3|eel|nothing", as an array of RsOdds. */
GArray *rs_odds_split(const char *kinds);

/* Whether it has rolls, slots, or objects that are weighted or tied to a roll. */
gboolean rs_room_rolls(const RsRoom *room);
/* The roll that has the character, or NULL. */
RsRoll *rs_room_find_roll(const RsRoom *room, gunichar character);
/* The character that an outcome's name is, if a roll of the room has it; else 0. */
gunichar rs_room_chained_character(const RsRoom *room, const char *outcome);
/* The marker that a cell with this roll character holds until it is rolled. */
guint8 rs_room_stand_in(const RsRoom *room, gunichar character);
/* Gives each rolled cell its stand-in again, after a roll was changed. */
void rs_room_refresh_stand_ins(RsRoom *room);
/* Makes the cells (RsPoint) rolled ones, or with 0 plain ones that keep their markers. */
void rs_room_set_rolled(RsRoom *room, const GArray *cells, gunichar character);
/* A character that no marker or roll of `room` has, nor a roll of `other`, which may be NULL. */
gunichar rs_room_spare_character(const RsRoom *room, const RsRoom *other);
/* In its roll, its cells, and the outcomes and `when`s that name it. */
void rs_room_rename_character(RsRoom *room, gunichar from, gunichar to);
/* Makes each outcome that is the marker in place N `names[N]`, unless that is NULL. Every `when`
 * holds in the same rolls as before. The stand-ins are left as they were. */
void rs_room_rename_outcomes(RsRoom *room, const char *const *names);
/* Removes the rolls that no cell, `when` or other roll needs. */
void rs_room_drop_unused_rolls(RsRoom *room);
/* Fails at the line of a roll with an unknown outcome, a character that another has, or a circle.
 */
gboolean rs_room_check_rolls(const RsRoom *room, GError **error);

/* "2:floor|pit": the character, and a bit for each of its roll's outcomes that is named. */
gboolean rs_room_read_when(const RsRoom *room, const char *when, gunichar *character,
                           guint64 *outcomes, GError **error);
/* The turns of a slot whose room is turned. */
guint8 rs_turns_then(guint8 turns, RsTurn turn);

/* "roll: 1 each obstacle floor*3", and "part: 3,2 5x3 tag=altar". The caller frees them. */
char *rs_roll_line(const RsRoll *roll);
char *rs_part_slot_line(const RsPartSlot *slot);
