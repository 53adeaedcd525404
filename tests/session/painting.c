#include "painting.h"

RsPainter *painter_on_room(RsRoom *room)
{
    g_autoptr(RsRoomDocument) document = rs_room_document_new(room);
    RsPainter *painter = rs_painter_new();
    rs_painter_set_document(painter, document);
    return painter;
}

const RsRoom *painted_room(RsPainter *painter)
{
    return rs_room_document_room(painter->document);
}

void use_tool(RsPainter *painter, const char *tool, guint8 marker)
{
    RsPainterOptions options = painter->options;
    options.tool = rs_tool_find(tool);
    options.marker = marker;
    rs_painter_set_options(painter, options);
}

void drag(RsPainter *painter, int x0, int y0, int x1, int y1)
{
    rs_painter_move(painter, (RsPoint){x0, y0}, FALSE);
    rs_painter_press(painter, NULL);
    rs_painter_move(painter, (RsPoint){x1, y1}, FALSE);
    rs_painter_release(painter);
}

void click(RsPainter *painter, int x, int y)
{
    rs_painter_move(painter, (RsPoint){x, y}, FALSE);
    rs_painter_press(painter, NULL);
    rs_painter_release(painter);
}

void paint_cell(RsRoomDocument *document, int x, int y, guint8 marker)
{
    g_autoptr(GArray) runs = rs_runs_new();
    rs_runs_add(runs, x, y, 1, marker);
    rs_room_document_paint(document, runs);
}

char *room_text(const RsRoom *room)
{
    g_autoptr(GBytes) bytes = rs_room_print(room);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

void assert_row_list(const RsRoom *room, const char *const *rows)
{
    g_autoptr(GString) got = g_string_new(NULL);
    for (int y = 0; y < room->height; y++)
        rs_room_append_row(room, y, y ? g_string_append_c(got, '\n') : got);
    g_autofree char *expected = g_strjoinv("\n", (GStrv)rows);
    ck_assert_msg(g_str_equal(got->str, expected), "the room is\n%s\nand not\n%s", got->str,
                  expected);
}

void keep_running(gint64 since, const char *what)
{
    ck_assert_msg(g_get_monotonic_time() - since < 20 * G_TIME_SPAN_SECOND, "never: %s", what);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(2000);
}
