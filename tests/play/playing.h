/* Games on rooms drawn as text. */
#pragma once

#include "play/course.h"
#include "play/game.h"
#include "support/support.h"

typedef struct {
    RsCourse *course;
    RsDungeon *dungeon;
    RsGame *game;
} Playing;

void playing_clear(Playing *playing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Playing, playing_clear)

/* Writes game.json, in which ' stands for ". Games begun afterwards use it. */
void write_game_data(const char *text);

#define play_rows(options, ...) play_room((options), room_from_rows(__VA_ARGS__))
/* It takes `room`. */
Playing play_room(RsGameOptions options, RsRoom *room);
Playing play_recipe(RsGameOptions options, const char *path);

/* A room of format 2, with the bundled markers and the kinds of docs/objects.md. */
Playing play_text(RsGameOptions options, const char *text);

#define GRID ((RsGameOptions){.seed = 1})
#define CARDS ((RsGameOptions){.seed = 1, .mode = RS_MODE_CARDS})

void press(RsGame *game, const char *keys);

/* The last action's events in the order they ran, indented by depth, with "!" before a reaction.
 * The caller frees it. */
char *outline(const RsGame *game);
/* The outline holds `events`. */
void assert_happened(const RsGame *game, const char *events);
/* The names of things, with a space after each. The caller frees it. */
char *names(const GPtrArray *things);

#define assert_names(things, expected)         \
    do {                                       \
        g_autofree char *got_ = names(things); \
        ck_assert_str_eq(got_, (expected));    \
    } while (0)
#define assert_at(thing, at_x, at_y)                                                        \
    ck_assert_msg((thing)->cell.x == (at_x) && (thing)->cell.y == (at_y), "it is at %d,%d", \
                  (thing)->cell.x, (thing)->cell.y)
