#include "session/painting.h"

#include "session/library/library_plan.h"
#include "session/session.h"

#define HALL "#####\n#S..#\n#..E#\n#####\n"
#define CELL "####\n#..#\n####\n"

/* A path in "lib", valid until the test ends. */
static const char *in_library(const char *file)
{
    g_autofree char *relative = g_build_filename("lib", file, NULL);
    g_autofree char *path = g_canonicalize_filename(relative, NULL);
    return g_intern_string(path);
}

static void open_library(RsSession *session, const char *folder)
{
    g_autofree char *first = NULL;
    ck_assert(rs_session_open(session, folder, &first, NULL));
    ck_assert_ptr_null(first);
}

/* "lib" has cell.room and halls/a.room, which is the current room. */
static RsSession *open_session(void)
{
    g_autofree char *state = g_canonicalize_filename("state", NULL);
    g_setenv("XDG_STATE_HOME", state, TRUE);
    write_file("lib/roomsmith.json", "{}");
    write_file("lib/halls/a.room", HALL);
    write_file("lib/cell.room", CELL);
    RsSession *session = rs_session_new();
    open_library(session, "lib");
    ck_assert(rs_session_open_room(session, "lib/halls/a.room", NULL));
    return session;
}

static void toggle(RsSession *session, RsLibraryChange *change)
{
    ck_assert(rs_library_history_begin(session->history, change));
    rs_library_history_end(session->history, rs_library_change_toggle(change, NULL));
}

static RsLibraryChange *new_room(const char *name)
{
    return rs_library_plan_new_room(in_library(""), in_library(""), name, 1);
}

START_TEST(a_snapshot_keeps_unsaved_rooms_as_they_were_and_reads_the_rest)
{
    g_autoptr(RsSession) session = open_session();
    paint_cell(session->document, 2, 1, RS_PIT);
    g_autoptr(RsRoomSource) rooms = rs_session_rooms(session);
    paint_cell(session->document, 2, 1, RS_WALL);
    g_autoptr(RsRoom) edited = rs_room_source_load(rooms, "lib/../lib/halls/a.room", NULL, NULL);
    ck_assert_int_eq(rs_room_get(edited, 2, 1), RS_PIT);
    g_autoptr(RsRoom) saved = rs_room_source_load(NULL, "lib/halls/a.room", NULL, NULL);
    ck_assert_int_eq(rs_room_get(saved, 2, 1), RS_FLOOR);
    g_autoptr(RsRoom) other = rs_room_source_load(rooms, "lib/cell.room", NULL, NULL);
    ck_assert_int_eq(other->width, 4);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_room_source_load(rooms, "lib/gone.room", NULL, &error));
    assert_contains(error->message, "gone.room");
}
END_TEST

START_TEST(the_catalog_is_made_on_demand_and_follows_edits_and_changes)
{
    g_autoptr(RsSession) session = open_session();
    ck_assert_ptr_null(session->catalog);
    RsCatalog *catalog = rs_session_catalog(session);
    while (rs_catalog_unread(catalog) > 0)
        g_main_context_iteration(NULL, TRUE);
    RsRoomItem *hall = rs_catalog_find(catalog, in_library("halls/a.room"));
    ck_assert_uint_eq(hall->summary->exit_count, 0);
    paint_cell(session->document, 2, 0, RS_DOOR);
    while (hall->summary->exit_count != 1)
        g_main_context_iteration(NULL, TRUE);
    toggle(session, new_room("Crypt"));
    ck_assert_uint_eq(g_list_model_get_n_items(G_LIST_MODEL(catalog->store)), 3);
    ck_assert_ptr_eq(rs_catalog_find(catalog, in_library("halls/a.room")), hall);
}
END_TEST

START_TEST(unsaved_edits_follow_a_renamed_folder_through_undo_and_redo)
{
    g_autoptr(RsSession) session = open_session();
    paint_cell(session->document, 2, 1, RS_PIT);
    toggle(session,
           rs_library_plan_rename_folder(in_library(""), in_library("halls"), "caves", NULL));
    ck_assert_str_eq(rs_session_room(session)->path, in_library("caves/a.room"));
    toggle(session, rs_library_history_to_undo(session->history));
    ck_assert_str_eq(rs_session_room(session)->path, in_library("halls/a.room"));
    ck_assert_ptr_null(rs_library_history_to_undo(session->history));
    toggle(session, rs_library_history_to_redo(session->history));
    const RsRoom *unsaved = rs_session_unsaved_room(session, "lib/caves/a.room");
    ck_assert_int_eq(rs_room_get(unsaved, 2, 1), RS_PIT);
}
END_TEST

START_TEST(the_history_keeps_only_what_was_made_one_change_at_a_time)
{
    g_autoptr(RsSession) session = open_session();
    RsLibraryChange *crypt = new_room("Crypt"), *blocked = new_room("Crypt");
    toggle(session, crypt);
    toggle(session, blocked);
    ck_assert_ptr_eq(rs_library_history_to_undo(session->history), crypt);
    ck_assert(rs_library_history_begin(session->history, crypt));
    ck_assert(!rs_library_history_begin(session->history, new_room("Vault")));
    rs_library_history_end(session->history, rs_library_change_toggle(crypt, NULL));
    ck_assert_ptr_eq(rs_library_history_to_redo(session->history), crypt);
    toggle(session, new_room("Vault"));
    ck_assert_ptr_null(rs_library_history_to_redo(session->history));
    write_file("other/b.room", CELL);
    open_library(session, "other");
    ck_assert_ptr_null(rs_library_history_to_undo(session->history));
}
END_TEST

START_TEST(a_room_is_played_with_its_edits_or_asks_for_a_start)
{
    g_autoptr(RsSession) session = open_session();
    paint_cell(session->document, 1, 1, RS_FLOOR);
    RsPlayOrder order = {0};
    rs_play_order_set_room(&order, rs_session_room(session), NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRoom) startless = NULL;
    ck_assert_ptr_null(rs_play_order_open(&order, session, &startless, &error));
    ck_assert(startless && !error);
    rs_play_order_set_room(&order, startless, &(RsPoint){2, 2});
    g_autoptr(RsCourse) course = rs_play_order_open(&order, session, &startless, &error);
    ck_assert(course->start.x == 2 && course->start.y == 2);
    ck_assert_int_eq(rs_room_get(course->room, 1, 1), RS_FLOOR);
    rs_play_order_clear(&order);
}
END_TEST

START_TEST(the_default_recipe_is_found_first_and_a_choice_is_fresh_once)
{
    g_autoptr(RsSession) session = open_session();
    ck_assert_ptr_null(rs_play_order_find_recipe(rs_session_library(session)));
    write_file("lib/a.dungeon.json", "{");
    write_file("lib/default.dungeon.json", "{");
    g_autofree char *found = rs_play_order_find_recipe(rs_session_library(session));
    ck_assert_str_eq(found, in_library("default.dungeon.json"));

    const char *text = "{\"levels\": [{\"architect\": \"cellular\"}]}";
    RsDungeonChoice *choice = &session->dungeon_choice;
    rs_dungeon_choice_set(choice, found, text, 7);
    g_autoptr(RsCourse) course = rs_play_order_open(&choice->order, session, NULL, NULL);
    ck_assert(course->recipe && choice->is_fresh);
    choice->is_fresh = FALSE;
    rs_dungeon_choice_set(choice, found, text, 7);
    ck_assert(!choice->is_fresh);
    rs_dungeon_choice_set(choice, found, text, 8);
    ck_assert(choice->is_fresh);
}
END_TEST

TEST_SUITE(a_snapshot_keeps_unsaved_rooms_as_they_were_and_reads_the_rest,
           the_catalog_is_made_on_demand_and_follows_edits_and_changes,
           unsaved_edits_follow_a_renamed_folder_through_undo_and_redo,
           the_history_keeps_only_what_was_made_one_change_at_a_time,
           a_room_is_played_with_its_edits_or_asks_for_a_start,
           the_default_recipe_is_found_first_and_a_choice_is_fresh_once)
