/* What the designer asked to play, and its way from the session's rooms, saved or not, to a game.
 */
#pragma once

#include "session/play/playtest.h"

typedef struct _RsSession RsSession;

typedef struct {
    char *path; /* of a recipe or a room; NULL for nothing, or for a room with no file yet */
    char *text; /* of a recipe that is not saved; or NULL */
    gboolean is_recipe;
    gboolean is_draft; /* as in RsCourse */
    gboolean has_start;
    RsPoint start; /* in place of the room's own; counted from its origin */
} RsPlayOrder;

/* The dungeon that the dungeon page last showed. */
typedef struct {
    RsPlayOrder order;
    guint32 seed;
    gboolean is_fresh; /* not played yet */
} RsDungeonChoice;

/* These copy their arguments. `start`, which may be NULL, is a cell of `room`. */
void rs_play_order_set_room(RsPlayOrder *order, const RsRoom *room, const RsPoint *start);
void rs_play_order_set_recipe(RsPlayOrder *order, const char *path, const char *text);
void rs_play_order_clear(RsPlayOrder *order);

/* Chooses the recipe at `path`, or `text` as if it were that file. */
void rs_dungeon_choice_set(RsDungeonChoice *choice, const char *path, const char *text,
                           guint32 seed);
/* The library's default recipe, or else its first by name; or NULL. The caller frees it. */
char *rs_play_order_find_recipe(const RsLibrary *library);

/* Reads what is to be played. For a room with no cell to start on it returns NULL without an error,
 * and gives the caller that room in `startless`. */
RsCourse *rs_play_order_open(const RsPlayOrder *order, RsSession *session, RsRoom **startless,
                             GError **error);
