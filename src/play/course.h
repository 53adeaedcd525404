/* What is played: a recipe, or one room as a dungeon of one level, with its library's game data.
 * It never changes once made, so threads may share it. */
#pragma once

#include "dungeon/dungeon.h"
#include "play/game_data.h"

#define RS_COURSE_MAX_PAINTED 100000

typedef struct {
    RsGameData *data;
    RsRecipe *recipe;   /* NULL for a room */
    RsRoom *room;       /* NULL for a recipe */
    RsPoint start;      /* in the room */
    gboolean has_start; /* it was named, and is not where a roll puts the start */
    gboolean is_draft;  /* a level that fails the proof is played all the same */
} RsCourse;

/* Any .json file is taken for a recipe, and anything else for a room. */
gboolean rs_course_is_recipe(const char *path);
/* Opens either. `start` is for a room, as below. */
RsCourse *rs_course_open(const char *path, const RsPoint *start, GError **error);
RsCourse *rs_course_new_for_recipe(const RsRecipe *recipe, GError **error);
/* It copies `room`. The game data is that of `folder`. Play begins on `start`, or on the room's
 * start when that is NULL; it fails when there is none, or when that cell cannot be walked. */
RsCourse *rs_course_new_for_room(const RsRoom *room, const char *folder, const RsPoint *start,
                                 GError **error);
void rs_course_unref(RsCourse *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsCourse, rs_course_unref)

/* The dungeon for `seed`. A room has only what is painted in it, and its level's `way` is -1 when
 * no end can be reached. */
RsDungeon *rs_course_build(const RsCourse *course, guint32 seed, GCancellable *cancellable,
                           GError **error);

/* The node of the room that owns the cell, or else of the nearest; -1 in a level with no rooms. */
int rs_course_nearest_node(const RsLevel *level, RsPoint cell);
