/* A finished room's entities, worked out when asked for. */
#pragma once

#include "model/door.h"
#include "resolve/finished.h"

typedef struct {
    const char *type; /* "start", "end", "door", or a word from the marker set or the theme */
    RsPoint cell;     /* a door's first cell */
    int x, y;         /* in pixels: the middle of the cell or door, plus the theme's offset */
    /* An object of strings, numbers and booleans, or NULL: the theme's, then the room's `at:`
     * lines over them. An end has "kind": "stairs" or "amulet". A door painted with a marker other
     * than `door` has "marker", that marker's name. */
    cJSON *properties;
    RsDoor door; /* `door.cells` is NULL unless it is a door */
} RsEntity;

/* Every entity (RsEntity): doors, then those of markers row by row, then those of rules. The array
 * frees what they own; `type` borrows from the theme or the marker set. */
GArray *rs_finished_entities(const RsFinished *finished);
