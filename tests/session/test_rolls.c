#include "painting.h"

#include "session/room/review.h"
#include "session/room/roll_edits.h"
#include "session/room/slot_edits.h"
#include "session/session.h"

#define ROWS "---\n#######\n#.....#\n#.....#\n#.....#\n#######\n"
#define WELL "format: 2\ntags: part\n---\n~.\n"

static RsPainter *painter_with(const char *text)
{
    write_file("roomsmith.json", "{\"format\": 1}");
    write_file("a.room", text);
    return painter_on_room(rs_room_load("a.room", NULL, NULL));
}

static void assert_holds(RsPainter *painter, const char *part)
{
    g_autofree char *text = room_text(painted_room(painter));
    ck_assert_msg(strstr(text, part), "no \"%s\" in\n%s", part, text);
}

static gunichar apply(RsPainter *painter, RsRollEdit edit, const char *outcomes, GError **error)
{
    g_autoptr(GArray) odds = rs_odds_split(outcomes);
    g_autoptr(GArray) cells = rs_roll_cells_in(painted_room(painter), (RsRect){1, 1, 5, 1}, RS_PIT);
    edit.roll.outcomes = odds;
    edit.cells = cells;
    return rs_roll_edit_apply(painter->document, &edit, error);
}

START_TEST(a_roll_is_painted_like_a_marker_and_goes_with_its_last_cell)
{
    g_autoptr(RsPainter) painter = painter_with("#######\n#~~.~.#\n#.....#\n#######\n");
    ck_assert_int_eq(apply(painter, (RsRollEdit){0}, "pit|floor*3", NULL), '1');
    rs_painter_choose_roll(painter, '1');
    drag(painter, 1, 2, 3, 2);
    assert_holds(painter, "roll: 1 each pit floor*3\n---\n#######\n#11.1.#\n#111..#\n");
    use_tool(painter, "fill", RS_FLOOR);
    click(painter, 1, 1);
    assert_holds(painter, "#...1.#\n#.....#\n");
    use_tool(painter, "brush", RS_FLOOR);
    click(painter, 4, 1);
    ck_assert(!rs_room_rolls(painted_room(painter)));
    rs_document_step(painter->document, -1);
    rs_document_step(painter->document, -1);
    assert_holds(painter, "roll: 1 each pit floor*3\n---\n#######\n#11.1.#\n#111..#\n");
}
END_TEST

START_TEST(a_shuffle_deals_to_patches_and_a_bad_roll_changes_nothing)
{
    g_autoptr(RsPainter) painter = painter_with("#######\n#~~.~.#\n#######\n");
    g_autoptr(GError) error = NULL;
    RsRollEdit edit = {.roll.mode = RS_ROLL_SHUFFLE, .groups = 3};
    ck_assert(!apply(painter, edit, "pit|floor", &error));
    ck_assert_ptr_nonnull(strstr(error->message, "an outcome for each"));
    ck_assert_ptr_null(rs_document_step_label(painter->document, -1));
    edit.groups = 2;
    ck_assert(apply(painter, edit, "pit|floor", NULL));
    assert_holds(painter, "roll: 12 shuffle pit floor\n---\n#######\n#11.2.#\n");
    edit = (RsRollEdit){'2', {.mode = RS_ROLL_PICK, .least = 1, .most = 2, .picked = 1}};
    ck_assert(apply(painter, edit, "wall|floor", NULL));
    assert_holds(painter, "roll: 12 pick 1-2 wall else floor\n");
}
END_TEST

START_TEST(a_part_is_made_moved_turned_and_detached)
{
    g_autoptr(RsPainter) painter = painter_with(
        "format: 2\nroll: 1 all pit floor\n---\n#######\n#1#...#\n#.....#\n#.....#\n#######\n");
    g_autofree char *root = g_get_current_dir();
    RsRect cells = {1, 1, 2, 1};
    ck_assert(rs_slot_make_part(painter->document, root, cells, "Old Well", NULL));
    ck_assert(!rs_slot_make_part(painter->document, root, cells, "Old Well", NULL));
    assert_holds(painter, "part: 1,1 2x1 room=parts/old-well.room\n" ROWS);
    ck_assert_uint_eq(painted_room(painter)->rolls->len, 0);
    rs_painter_choose_tool(painter, &rs_tool_part);
    drag(painter, 1, 1, 3, 2);
    rs_painter_turn(painter, RS_TURN_90);
    assert_holds(painter, "part: 3,2 1x2 room=parts/old-well.room turn=90\n");
    rs_slot_detach(painter->document, 0, 0);
    assert_holds(painter, "roll: 1 all pit floor\n---\n#######\n#.....#\n#..1..#\n#..#..#\n");
    ck_assert_ptr_null(rs_painter_slot(painter));
    rs_document_step(painter->document, -1);
    click(painter, 3, 3);
    ck_assert_ptr_nonnull(rs_painter_slot(painter)->parts);
    rs_painter_erase(painter, "Delete");
    ck_assert(!rs_room_rolls(painted_room(painter)));
}
END_TEST

START_TEST(a_problem_names_the_rooms_own_object_and_its_roll_goes_with_an_edit)
{
    write_file("kinds.json", "{\"format\": 1, \"kinds\": {\"grunt\": {}}}");
    g_autoptr(RsPainter) painter =
        painter_with("format: 2\nroll: 1 all wall floor*99\nobject: grunt 1,1 when=1:floor\n"
                     "object: grunt 2,1\n---\n#####\n#.1.#\n#...#\n#####\n");
    g_autoptr(RsReview) review = rs_review_new();
    rs_review_set(review, painter->document, NULL, 0);
    RUN_UNTIL(!rs_review_is_pending(review));
    ck_assert_uint_eq(review->problems->len, 1);
    const RsProblem *problem = &g_array_index(review->problems, RsProblem, 0);
    ck_assert_uint_eq(problem->example->room->objects->len, 1);
    ck_assert_uint_eq(problem->object, 2);
    rs_review_show_example(review, problem->example);
    paint_cell(painter->document, 2, 1, RS_FLOOR);
    ck_assert_ptr_null(review->example);
    RUN_UNTIL(!rs_review_is_pending(review));
    ck_assert_uint_eq(review->problems->len, 0);
}
END_TEST

static guint8 first_of_part(RsSession *session)
{
    const RsPartSlot *slot = &g_array_index(rs_session_room(session)->slots, RsPartSlot, 0);
    return slot->parts ? ((RsPart *)slot->parts->pdata[0])->room->cells[0] : RS_OUTSIDE;
}

START_TEST(rooms_and_the_catalog_follow_a_part_saved_or_not)
{
    write_file("library/roomsmith.json", "{\"format\": 1}");
    write_file("library/well.room", WELL);
    write_file("library/a.room", "format: 2\npart: 2,2 2x1 room=well.room\n" ROWS);
    g_autoptr(RsSession) session = rs_session_new();
    g_autofree char *first = NULL;
    g_autofree char *well = g_canonicalize_filename("library/well.room", NULL);
    ck_assert(rs_session_open(session, "library", &first, NULL));
    ck_assert(rs_session_open_room(session, "library/a.room", NULL));
    RsCatalog *catalog = rs_session_catalog(session);
    RsRoomItem *item = rs_catalog_find(catalog, rs_session_room(session)->path);
    RUN_UNTIL(!rs_catalog_unread(catalog));
    g_autoptr(GPtrArray) users = rs_catalog_list_users(catalog, well);
    ck_assert(users->len == 1 && users->pdata[0] == item && !item->summary->codes);
    ck_assert_int_eq(first_of_part(session), RS_PIT);

    write_file("library/well.room", "format: 2\ntags: part\n---\n#.\n");
    RUN_UNTIL(first_of_part(session) == RS_WALL);

    ck_assert(rs_session_open_room(session, well, NULL));
    RsRoomDocument *part = session->document;
    ck_assert(rs_session_open_room(session, "library/a.room", NULL));
    paint_cell(part, 2, 0, RS_FLOOR);
    ck_assert_int_eq(first_of_part(session), RS_OUTSIDE);
    RUN_UNTIL(item->summary->codes == RS_PROBLEM_BIT(RS_PROBLEM_BAD_PART));
    rs_document_step(part, -1);
    ck_assert_int_eq(first_of_part(session), RS_WALL);
    RUN_UNTIL(!item->summary->codes && !catalog->reading);
}
END_TEST

TEST_SUITE(a_roll_is_painted_like_a_marker_and_goes_with_its_last_cell,
           a_shuffle_deals_to_patches_and_a_bad_roll_changes_nothing,
           a_part_is_made_moved_turned_and_detached,
           a_problem_names_the_rooms_own_object_and_its_roll_goes_with_an_edit,
           rooms_and_the_catalog_follow_a_part_saved_or_not)
