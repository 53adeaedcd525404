/* Making and changing a document's rolls. Each edit is one undo step. */
#pragma once

#include "session/room/room_document.h"

#define RS_ROLL_MAX_COLOURS 4

/* The roll character on a cell, or 0. */
gunichar rs_roll_character_at(const RsRoom *room, RsPoint cell);
/* The cells (RsPoint) of `area` that hold `marker`; for RS_OUTSIDE, all that are in the room. */
GArray *rs_roll_cells_in(const RsRoom *room, RsRect area, guint8 marker);
/* The roll character that all of the cells have, or 0. */
gunichar rs_roll_shared_character(const RsRoom *room, const GArray *cells);

typedef struct {
    gunichar replaces;   /* a character of the roll to change; 0 for a new roll */
    RsRoll roll;         /* borrowed; its `characters` are not read */
    int groups;          /* how many characters a shuffle has */
    const GArray *cells; /* RsPoint: those that a new roll gets */
} RsRollEdit;

/* Returns the roll's first character, or 0 for a roll that a file could not hold. A new shuffle
 * gives each patch of its cells the next of its characters. */
gunichar rs_roll_edit_apply(RsRoomDocument *document, const RsRollEdit *edit, GError **error);

/* "obstacle / floor". The caller frees it. */
char *rs_roll_title(const RsRoom *room, gunichar character);
/* Fills `colours` with those of the first few markers that it can give, and returns how many. */
int rs_roll_colours(const RsRoom *room, gunichar character, guint32 *colours);
/* Each `when` that the room's rolls allow, and `own`, which may be NULL. The caller frees it. */
GStrv rs_roll_list_whens(const RsRoom *room, const char *own);
/* An object's "grunt*3|eel" from RsOdds. The caller frees it. */
char *rs_roll_join_kinds(const GArray *kinds);
