/* Painting in tests: rooms as text, and gestures as cells. */
#pragma once

#include "session/room/painter.h"
#include "support/support.h"

/* A painter on a document of these rows. */
#define painter_on(...) painter_on_room(room_from_rows(__VA_ARGS__))
RsPainter *painter_on_room(RsRoom *room);
const RsRoom *painted_room(RsPainter *painter);

void use_tool(RsPainter *painter, const char *tool, guint8 marker);
void drag(RsPainter *painter, int x0, int y0, int x1, int y1);
void click(RsPainter *painter, int x, int y);
/* Paints one cell as one step. */
void paint_cell(RsRoomDocument *document, int x, int y, guint8 marker);

/* The whole room as its file would hold it. The caller frees it. */
char *room_text(const RsRoom *room);
#define assert_painted(painter, ...) \
    assert_row_list(painted_room(painter), (const char *const[]){__VA_ARGS__, NULL})
void assert_row_list(const RsRoom *room, const char *const *rows);

/* Runs the main loop until the condition holds. */
#define RUN_UNTIL(condition)                                   \
    for (gint64 since = g_get_monotonic_time(); !(condition);) \
    keep_running(since, #condition)
void keep_running(gint64 since, const char *what);
