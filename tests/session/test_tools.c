#include "painting.h"

#include "base/hash.h"
#include "check/check.h"
#include "session/room/clip.h"

static RsPainter *painter_on_empty(int width, int height)
{
    return painter_on_room(rs_room_new(width, height, NULL));
}

#define set_option(painter, name, value)                \
    do {                                                \
        RsPainterOptions options_ = (painter)->options; \
        options_.name = (value);                        \
        rs_painter_set_options((painter), options_);    \
    } while (0)

START_TEST(fast_stroke_has_no_gaps_and_is_one_step)
{
    g_autoptr(RsPainter) painter = painter_on(".......", ".......", ".......");
    drag(painter, 0, 0, 6, 2);
    assert_painted(painter, "##.....", "..###..", ".....##");
    rs_document_step(painter->document, -1);
    assert_painted(painter, ".......", ".......", ".......");
    ck_assert(!rs_document_is_unsaved(painter->document));
}
END_TEST

START_TEST(brush_has_sizes_and_shift_draws_on)
{
    g_autoptr(RsPainter) painter = painter_on(".......", ".......", ".......", ".......");
    click(painter, 0, 3);
    rs_painter_move(painter, (RsPoint){4, 3}, TRUE);
    rs_painter_press(painter, NULL);
    rs_painter_release(painter);
    use_tool(painter, "brush", RS_PIT);
    set_option(painter, size, 3);
    click(painter, 5, 1);
    assert_painted(painter, "....~~~", "....~~~", "....~~~", "#####..");
}
END_TEST

START_TEST(painting_past_the_edge_grows_the_room_and_erasing_does_not)
{
    g_autoptr(RsPainter) painter = painter_on("..", "..");
    drag(painter, 0, 0, -2, -1);
    assert_painted(painter, "##  ", "  #.", "  ..");
    ck_assert_int_eq(painted_room(painter)->origin.x, 2);
    use_tool(painter, "eraser", RS_WALL);
    drag(painter, 3, 2, 9, 2);
    assert_painted(painter, "##  ", "  #.", "  . ");
}
END_TEST

START_TEST(a_room_never_grows_past_the_limit)
{
    g_autoptr(RsPainter) painter = painter_on("..");
    drag(painter, 0, 0, 1000000, 0);
    click(painter, -5, 0);
    ck_assert_int_eq(painted_room(painter)->width, RS_ROOM_MAX_SIDE);
    ck_assert_int_eq(painted_room(painter)->origin.x, 0);
}
END_TEST

START_TEST(rooms_merge_and_a_click_makes_a_door)
{
    g_autoptr(RsPainter) painter = painter_on_empty(8, 6);
    use_tool(painter, "room", RS_WALL);
    drag(painter, 0, 0, 4, 3);
    drag(painter, 7, 5, 2, 1);
    click(painter, 0, 1);
    click(painter, 7, 3);
    click(painter, 7, 4);
    click(painter, 7, 4);
    assert_painted(painter, "#####   ", "+...####", "#......#", "###....+", "  #....#", "  ######");
}
END_TEST

START_TEST(shapes_are_filled_or_outlined)
{
    g_autoptr(RsPainter) painter = painter_on_empty(12, 5);
    use_tool(painter, "ellipse", RS_FLOOR);
    drag(painter, 0, 0, 6, 4);
    set_option(painter, filled, FALSE);
    use_tool(painter, "rectangle", RS_WALL);
    drag(painter, 11, 3, 8, 0);
    assert_painted(painter, " .....  ####", "....... #  #", "....... #  #", "....... ####",
                   " .....      ");
}
END_TEST

START_TEST(an_ellipse_of_wall_always_closes_a_room)
{
    for (int width = 3; width < 24; width++)
        for (int height = 3; height < 24; height += 2) {
            g_autoptr(RsPainter) painter = painter_on_empty(width, height);
            use_tool(painter, "ellipse", RS_FLOOR);
            drag(painter, 0, 0, width - 1, height - 1);
            use_tool(painter, "ellipse", RS_WALL);
            set_option(painter, filled, FALSE);
            drag(painter, 0, 0, width - 1, height - 1);
            g_autoptr(GArray) problems = rs_check_room(painted_room(painter), 0);
            ck_assert(!(rs_problems_codes(problems) & RS_PROBLEM_BIT(RS_PROBLEM_OPEN_OUTLINE)));
            RsRect content = rs_clip_content(painted_room(painter));
            ck_assert(content.width == width && content.height == height);
        }
}
END_TEST

START_TEST(shift_keeps_a_line_straight)
{
    g_autoptr(RsPainter) painter = painter_on(".....", ".....");
    use_tool(painter, "line", RS_PIT);
    rs_painter_move(painter, (RsPoint){0, 0}, FALSE);
    rs_painter_press(painter, NULL);
    rs_painter_move(painter, (RsPoint){4, 1}, TRUE);
    assert_painted(painter, ".....", ".....");
    rs_painter_release(painter);
    assert_painted(painter, "~~~~~", ".....");
}
END_TEST

START_TEST(fill_does_not_pass_between_diagonal_walls)
{
    g_autoptr(RsPainter) painter = painter_on("..#..", ".#...", ".#.#.", "..#..");
    use_tool(painter, "fill", RS_PIT);
    click(painter, 4, 0);
    assert_painted(painter, "..#~~", ".#~~~", ".#~#~", "..#~~");
}
END_TEST

START_TEST(mirrors_paint_all_four_corners_even_while_growing)
{
    g_autoptr(RsPainter) painter = painter_on("....", "....", "....");
    set_option(painter, mirror_x, TRUE);
    set_option(painter, mirror_y, TRUE);
    drag(painter, 0, 0, -1, 0);
    assert_painted(painter, "##..##", " .... ", "##..##");
    use_tool(painter, "room", RS_WALL);
    click(painter, 1, 0);
    assert_painted(painter, "#+..+#", " .... ", "#+..+#");
}
END_TEST

START_TEST(a_mirror_stands_in_the_middle_of_what_is_painted)
{
    g_autoptr(RsPainter) painter = painter_on("size: 9x1", "---", " ....");
    set_option(painter, mirror_x, TRUE);
    click(painter, 1, 0);
    assert_painted(painter, " #..#    ");
}
END_TEST

START_TEST(only_a_new_room_is_trimmed_and_only_at_its_first_save)
{
    for (int is_new = 0; is_new < 2; is_new++) {
        g_autoptr(RsPainter) painter = painter_on_empty(5, 1);
        RsRoomDocument *document = painter->document;
        if (is_new)
            rs_room_document_set_scratch(document);
        drag(painter, 1, 0, 2, 0);
        ck_assert(rs_document_save_as(document, "new.room", NULL));
        assert_painted(painter, is_new ? "##" : " ##  ");
        paint_cell(document, 1, 0, RS_OUTSIDE);
        ck_assert(rs_document_save(document, NULL));
        assert_painted(painter, is_new ? "# " : "  #  ");
    }
}
END_TEST

static void pick(RsPainter *painter, int x0, int y0, int x1, int y1)
{
    rs_painter_move(painter, (RsPoint){x0, y0}, FALSE);
    rs_painter_press(painter, &rs_tool_pick);
    rs_painter_move(painter, (RsPoint){x1, y1}, FALSE);
    rs_painter_release(painter);
}

START_TEST(picking_takes_a_marker_or_a_stamp_that_turns)
{
    g_autoptr(RsPainter) painter = painter_on("#~....", "......");
    pick(painter, 1, 0, 1, 0);
    click(painter, 0, 1);
    pick(painter, 0, 0, 1, 0);
    rs_painter_turn(painter, RS_TURN_FLIP_X);
    click(painter, 2, 1);
    rs_painter_turn(painter, RS_TURN_90);
    click(painter, 5, 0);
    assert_painted(painter, "#~...~", "~.~#.#");
    rs_painter_escape(painter);
    ck_assert_ptr_null(rs_painter_stamp(painter));
}
END_TEST

START_TEST(escape_takes_back_the_stroke_under_way)
{
    g_autoptr(RsPainter) painter = painter_on("...");
    rs_painter_move(painter, (RsPoint){1, 0}, FALSE);
    rs_painter_press(painter, NULL);
    rs_painter_move(painter, (RsPoint){5, 2}, FALSE);
    rs_painter_escape(painter);
    rs_painter_release(painter);
    assert_painted(painter, "...");
    ck_assert_ptr_null(rs_document_step_label(painter->document, -1));
}
END_TEST

/* A tool that only notes its hooks, and counts them in its state. */
static GString *calls;

static void note(RsGesture *gesture, const char *hook)
{
    int *kept = gesture->state;
    g_string_append_printf(calls, "%s %d-%d %d, ", hook, gesture->from.x, gesture->to.x, (*kept)++);
}

static void note_press(RsGesture *gesture)
{
    note(gesture, "press");
}

static void note_drag(RsGesture *gesture)
{
    note(gesture, "drag");
}

static void note_release(RsGesture *gesture)
{
    note(gesture, "release");
}

static void note_end(RsGesture *gesture, gboolean cancelled)
{
    note(gesture, cancelled ? "cancel" : "end");
}

START_TEST(a_new_tool_gets_its_hooks_in_order_and_fresh_state_for_each_gesture)
{
    const RsTool tool = {
        .hooks = &(RsToolHooks){sizeof(int), note_press, note_drag, note_release, note_end}};
    g_autoptr(GString) log = calls = g_string_new(NULL);
    g_autoptr(RsPainter) painter = painter_on("....");
    rs_painter_choose_tool(painter, &tool);
    drag(painter, 0, 0, 2, 0);
    rs_painter_press(painter, NULL);
    rs_painter_escape(painter);
    rs_painter_release(painter);
    rs_painter_press(painter, NULL);
    rs_painter_choose_tool(painter, &rs_tool_brush);
    ck_assert_str_eq(log->str, "press 0-0 0, drag 0-2 1, release 0-2 2, end 0-2 3, "
                               "press 2-2 0, cancel 2-2 1, press 2-2 0, end 2-2 1, ");
}
END_TEST

START_TEST(a_moved_selection_keeps_its_notes_and_uncovers_what_it_crossed)
{
    g_autoptr(RsPainter) painter =
        painter_on("pin: 1,1 dungeon slab", "at: 1,1 gold=5", "---", "######", "#C.~.#", "######");
    use_tool(painter, "select", RS_WALL);
    click(painter, 1, 1);
    drag(painter, 1, 1, 3, 1);
    drag(painter, 3, 1, 4, 1);
    assert_painted(painter, "######", "#..~C#", "######");
    g_autofree char *text = room_text(painted_room(painter));
    assert_contains(text, "pin: 4,1 dungeon slab");
    assert_contains(text, "at: 4,1 gold=5");
}
END_TEST

START_TEST(a_selection_turns_and_goes_through_text)
{
    g_autoptr(RsPainter) painter = painter_on("at: 1,0 key=red", "---", "#+.", "~..");
    RsSelection *selection = painter->selection;
    use_tool(painter, "select", RS_WALL);
    drag(painter, 0, 0, 1, 1);
    rs_painter_turn(painter, RS_TURN_90);
    assert_painted(painter, "~#.", ".+.");
    g_autoptr(RsRoom) clip = rs_selection_copy(selection);
    g_autofree char *text = rs_clip_print(clip);
    rs_painter_erase(painter, "Cut");
    ck_assert(rs_selection_paste(selection, text, (RsPoint){3, 0}, NULL));
    assert_painted(painter, "  .~#", "  ..+");
    ck_assert_str_eq(property_at(painted_room(painter), 4, 1, "key"), "red");

    g_autoptr(GError) error = NULL;
    ck_assert(!rs_selection_paste(selection, "#?#", (RsPoint){0, 0}, &error));
    assert_contains(error->message, "clipboard:1:2");
}
END_TEST

START_TEST(painting_over_a_cell_drops_its_notes_until_undo)
{
    g_autoptr(RsPainter) painter =
        painter_on("pin: 0,0 dungeon slab", "at: 1,0 key=red", "---", ".+");
    use_tool(painter, "brush", rs_markers_by_character(painted_room(painter)->markers, 'L'));
    drag(painter, 0, 0, 1, 0);
    ck_assert_int_eq(painted_room(painter)->pins->len, 0);
    ck_assert_int_eq(painted_room(painter)->properties->len, 1);
    rs_document_step(painter->document, -1);
    ck_assert_int_eq(painted_room(painter)->pins->len, 1);
}
END_TEST

static void use_any_tool(RsPainter *painter, RsRandom *random)
{
    RsPainterOptions options = {.tool = rs_tools()[rs_random_between(random, 0, 7)]};
    options.marker = rs_random_between(random, RS_WALL, RS_END);
    options.size = rs_random_between(random, 1, 3);
    options.filled = rs_random_between(random, 0, 1);
    rs_painter_set_options(painter, options);
}

static RsPoint any_cell(RsRandom *random)
{
    int x = rs_random_between(random, -2, 13);
    return (RsPoint){x, rs_random_between(random, -2, 11)};
}

START_TEST(loose_pins_go_when_the_ground_near_them_changes)
{
    g_autoptr(RsRoomDocument) document = rs_room_document_new(
        room_from_rows("pin: 1,0 t cap layer=lines loose", "pin: 3,0 t cap layer=lines loose",
                       "pin: 0,1 t vase layer=decor", "---", "....", "....", "####", "...."));
    const RsRoom *room = rs_room_document_room(document);
    paint_cell(document, 1, 1, RS_START);
    paint_cell(document, 1, 3, RS_WALL);
    ck_assert_uint_eq(room->pins->len, 3);
    paint_cell(document, 1, 2, RS_FLOOR);
    g_autofree char *text = room_text(room);
    assert_contains(text, "pin: 3,0 t cap layer=lines loose\npin: 0,1 t vase layer=decor\n");
    ck_assert_uint_eq(room->pins->len, 2);
    rs_document_step(document, -1);
    ck_assert_uint_eq(room->pins->len, 3);
}
END_TEST

START_TEST(the_ghost_is_what_gets_painted)
{
    for (guint32 seed = 0; seed < 300; seed++) {
        RsRandom random = rs_random_new(seed, 0);
        g_autoptr(RsPainter) painter = painter_on_room(random_room(seed, 12, 10, RS_START));
        g_autoptr(RsRoomDocument) expected =
            rs_room_document_new(rs_room_copy(painted_room(painter)));
        use_any_tool(painter, &random);
        rs_painter_move(painter, any_cell(&random), FALSE);
        if (painter->options.tool->hooks == &rs_shape_hooks) {
            rs_painter_press(painter, NULL);
            rs_painter_move(painter, any_cell(&random), seed % 2);
        }
        g_autoptr(GArray) ghost = rs_painter_ghost(painter, (RsRect){-50, -50, 100, 100});
        rs_room_document_paint(expected, ghost);
        rs_painter_press(painter, NULL);
        rs_painter_release(painter);
        g_autofree char *got = room_text(painted_room(painter));
        g_autofree char *wanted = room_text(rs_room_document_room(expected));
        ck_assert_str_eq(got, wanted);
    }
}
END_TEST

static void do_anything(RsPainter *painter, RsRandom *random)
{
    int choice = rs_random_between(random, 0, 9);
    RsPoint from = any_cell(random), to = any_cell(random);
    if (choice == 0) {
        rs_painter_turn(painter, rs_random_between(random, 1, 7));
    } else if (choice == 1) {
        RsRoom *room = rs_room_copy(painted_room(painter));
        rs_room_set_pin(room, room->width / 2, room->height / 2, "dungeon", "slab");
        rs_room_document_replace(painter->document, "Pin", room);
    } else if (choice == 2) {
        rs_selection_paste(painter->selection, "#+#\n.~.", from, NULL);
    } else {
        use_any_tool(painter, random);
        set_option(painter, mirror_x, choice == 3);
        drag(painter, from.x, from.y, to.x, to.y);
    }
}

static void count_step(int *steps)
{
    ++*steps;
}

START_TEST(undo_and_redo_retrace_any_run_of_gestures)
{
    for (guint32 seed = 0; seed < 30; seed++) {
        RsRandom random = rs_random_new(seed, 1);
        g_autoptr(RsPainter) painter = painter_on_room(random_room(seed, 12, 10, RS_START));
        RsRoomDocument *document = painter->document;
        g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
        int steps = 0;
        g_signal_connect_swapped(document, "settled", G_CALLBACK(count_step), &steps);
        g_ptr_array_add(states, room_text(painted_room(painter)));
        for (int i = 0; i < 25; i++) {
            steps = 0;
            do_anything(painter, &random);
            ck_assert_int_le(steps, 1);
            if (steps)
                g_ptr_array_add(states, room_text(painted_room(painter)));
        }
        int last = (int)states->len - 1;
        for (int i = last - 1; i >= -last; i--) {
            rs_document_step(document, i >= 0 ? -1 : 1);
            g_autofree char *text = room_text(painted_room(painter));
            ck_assert_str_eq(text, states->pdata[ABS(i)]);
            ck_assert_int_eq(rs_document_is_unsaved(document), i != 0);
        }
    }
}
END_TEST

TEST_SUITE(a_new_tool_gets_its_hooks_in_order_and_fresh_state_for_each_gesture,
           a_mirror_stands_in_the_middle_of_what_is_painted,
           only_a_new_room_is_trimmed_and_only_at_its_first_save,
           fast_stroke_has_no_gaps_and_is_one_step, brush_has_sizes_and_shift_draws_on,
           painting_past_the_edge_grows_the_room_and_erasing_does_not,
           a_room_never_grows_past_the_limit, rooms_merge_and_a_click_makes_a_door,
           shapes_are_filled_or_outlined, an_ellipse_of_wall_always_closes_a_room,
           shift_keeps_a_line_straight, fill_does_not_pass_between_diagonal_walls,
           mirrors_paint_all_four_corners_even_while_growing,
           picking_takes_a_marker_or_a_stamp_that_turns, escape_takes_back_the_stroke_under_way,
           a_moved_selection_keeps_its_notes_and_uncovers_what_it_crossed,
           a_selection_turns_and_goes_through_text, painting_over_a_cell_drops_its_notes_until_undo,
           the_ghost_is_what_gets_painted, undo_and_redo_retrace_any_run_of_gestures,
           loose_pins_go_when_the_ground_near_them_changes)
