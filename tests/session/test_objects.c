#include "painting.h"

#include "model/reserved.h"

#define KINDS                                                                         \
    "{'format': 1, 'kinds': {"                                                        \
    "'grunt': {'fields': {'wave': {'type': 'int', 'default': 1}, 'patrol': 'path'}}," \
    "'trigger': {'shape': 'area', 'size': [3, 2]},"                                   \
    "'lever': {'fields': {'opens': {'type': 'ref', 'to': 'door'}, 'aim': 'cell',"     \
    "                     'wakes': {'type': 'ref', 'list': true}}}}}"

static RsPainter *painter_with(const char *header)
{
    g_autofree char *kinds = g_strdelimit(g_strdup(KINDS), "'", '"');
    g_autofree char *text =
        g_strconcat("format: 2\n", header,
                    "---\n#########\n#.......+\n#.......+\n#.......#\n#########\n", NULL);
    write_file("kinds.json", kinds);
    write_file("a.room", text);
    RsPainter *painter = painter_on_room(rs_room_load("a.room", NULL, NULL));
    rs_painter_choose_kind(painter, NULL);
    return painter;
}

/* Their lines less "object: ", with "; " between. */
static void assert_objects(RsPainter *painter, const char *expected)
{
    g_autoptr(GString) got = g_string_new(NULL);
    RS_ARRAY_EACH (const RsObject, object, painted_room(painter)->objects) {
        g_autofree char *line = rs_object_line(object);
        g_string_append_printf(got, "%s%s", got->len ? "; " : "", line + strlen("object: "));
    }
    ck_assert_str_eq(got->str, expected);
}

static void point(RsPainter *painter, const char *kind, const char *field)
{
    rs_painter_point(
        painter, &(RsOwner){RS_OWNER_OBJECTS, painter->objects->places},
        rs_kind_field(rs_kinds_find(painted_room(painter)->markers->kinds, kind), field));
}

START_TEST(a_click_places_a_point_and_a_drag_an_area)
{
    g_autoptr(RsPainter) painter = painter_with("");
    rs_painter_choose_kind(painter, "trigger");
    drag(painter, 4, 3, 1, 1);
    click(painter, 5, 1);
    rs_painter_choose_kind(painter, "grunt");
    click(painter, 2, 2);
    click(painter, 2, 2);
    rs_painter_aim(painter, (RsPlace){0.5, 0.5}, 0.2, TRUE);
    rs_painter_press(painter, NULL);
    rs_painter_release(painter);
    assert_objects(painter, "trigger 1,1 4x3; trigger 5,1 3x2; grunt 2,2; grunt 2,2");
    click(painter, 2, 2);
    ck_assert(rs_object_selection_has(painter->objects, 2));
    for (int i = 0; i < 4; i++)
        rs_document_step(painter->document, -1);
    assert_objects(painter, "");
    ck_assert_uint_eq(painter->objects->places->len, 0);
}
END_TEST

START_TEST(objects_are_moved_resized_and_rerouted_by_dragging)
{
    g_autoptr(RsPainter) painter = painter_with(
        "object: grunt 1,1 patrol=\"3,1\"\nobject: lever 1,2 aim=7,3\nobject: trigger 5,1 2x2\n");
    drag(painter, 0, 0, 2, 2);
    drag(painter, 1, 1, 2, 1);
    click(painter, 2, 1);
    drag(painter, 4, 1, 4, 3);
    click(painter, 6, 2);
    rs_painter_aim(painter, (RsPlace){0.95, 0.95}, 0.2, FALSE);
    rs_painter_press(painter, NULL);
    rs_painter_move(painter, (RsPoint){7, 0}, FALSE);
    rs_painter_release(painter);
    assert_objects(painter, "grunt 2,1 patrol=4,3; lever 2,2 aim=7,3; trigger 5,1 3x1");
}
END_TEST

START_TEST(four_turns_change_nothing_and_copies_get_their_own_ids)
{
    const char *both = "grunt 2,1 id=boss; lever 5,2 wakes=boss";
    g_autoptr(RsPainter) painter =
        painter_with("object: grunt 2,1 id=boss\nobject: lever 5,2 wakes=boss\n");
    rs_object_selection_set(painter->objects, 0, 2);
    for (int i = 0; i < 4; i++) {
        rs_painter_turn(painter, RS_TURN_90);
        if (i == 0)
            assert_objects(painter, "grunt 4,0 id=boss; lever 3,3 wakes=boss");
    }
    assert_objects(painter, both);
    rs_object_selection_duplicate(painter->objects);
    assert_objects(painter, "grunt 2,1 id=boss; lever 5,2 wakes=boss; "
                            "grunt 3,1 id=boss_2; lever 6,2 wakes=boss_2");
    rs_painter_erase(painter, "Delete");
    assert_objects(painter, both);
}
END_TEST

START_TEST(a_reference_is_pointed_at_its_target_and_follows_a_new_id)
{
    g_autoptr(RsPainter) painter = painter_with("object: lever 1,1\nobject: grunt 3,1\n");
    click(painter, 1, 1);
    point(painter, "lever", "opens");
    click(painter, 3, 1);
    ck_assert_ptr_nonnull(painter->pointing);
    click(painter, 8, 2);
    ck_assert_ptr_null(painter->pointing);
    point(painter, "lever", "wakes");
    click(painter, 3, 1);
    rs_painter_escape(painter);
    assert_objects(painter, "lever 1,1 opens=door wakes=grunt; grunt 3,1 id=grunt");

    RsOwner door = {RS_OWNER_CELL, NULL, {8, 2}};
    const RsField *id = rs_reserved_field("id");
    g_autoptr(RsRoom) room = rs_room_copy(painted_room(painter));
    ck_assert(!rs_owner_set(&door, room, id, "grunt", NULL));
    ck_assert(rs_owner_set(&door, room, id, "gate", NULL));
    ck_assert_str_eq(rs_object_get(&g_array_index(room->objects, RsObject, 0), "opens"), "gate");
    ck_assert_uint_eq(room->properties->len, 1);
    ck_assert(!rs_owner_set(&door, room, id, NULL, NULL));
}
END_TEST

START_TEST(a_hidden_object_is_out_of_reach_and_a_new_one_joins_the_wave_that_shows)
{
    g_autoptr(RsPainter) painter = painter_with("object: grunt 1,1\n");
    rs_object_selection_set_view(painter->objects, (RsObjectView){.only_by = "wave", .only = "2"});
    rs_painter_choose_kind(painter, "grunt");
    click(painter, 1, 1);
    assert_objects(painter, "grunt 1,1; grunt 1,1 wave=2");
}
END_TEST

START_TEST(a_recovered_draft_keeps_its_kinds)
{
    g_autoptr(RsPainter) painter = painter_with("object: grunt 1,1\n");
    g_autoptr(RsDraft) draft = rs_document_draft(painter->document);
    ck_assert(rs_draft_save(draft, "draft.json", NULL));
    g_autoptr(RsRoomDocument) blank = rs_document_new(RS_TYPE_ROOM_DOCUMENT, "a.room");
    ck_assert(rs_document_restore(blank, draft, NULL));
    ck_assert_ptr_nonnull(rs_kinds_find(rs_room_document_room(blank)->markers->kinds, "grunt"));
}
END_TEST

TEST_SUITE(a_click_places_a_point_and_a_drag_an_area,
           objects_are_moved_resized_and_rerouted_by_dragging,
           four_turns_change_nothing_and_copies_get_their_own_ids,
           a_reference_is_pointed_at_its_target_and_follows_a_new_id,
           a_hidden_object_is_out_of_reach_and_a_new_one_joins_the_wave_that_shows,
           a_recovered_draft_keeps_its_kinds)
