/* The tools. Each is one file and one row of the table in tool.c. A tool only plans: the same
 * cells are its ghost while the pointer hovers, and its edit when the button is used. */
#pragma once

#include "session/room/run.h"

#define RS_BRUSH_MAX_SIZE 9

typedef struct {
    const RsRoom *room;
    RsPoint from, to;
    guint8 marker;
    int size;
    gboolean filled;
    const RsRoom *stamp; /* or NULL */
    RsRect limit;        /* cells beyond it need not be planned */
} RsGesture;

typedef enum {
    RS_TOOL_FREEHAND, /* paints as the pointer moves; with Shift, from where it last painted */
    RS_TOOL_SHAPE,    /* paints on release; Shift makes it square or straight */
    RS_TOOL_CLICK,    /* paints on press */
    RS_TOOL_SELECT,
    RS_TOOL_INSPECT,
} RsToolKind;

typedef enum {
    RS_TOOL_USES_MARKER = 1,
    RS_TOOL_USES_SIZE = 2,
    RS_TOOL_USES_FILLED = 4,
    RS_TOOL_USES_STAMP = 8,
    RS_TOOL_READS_ROOM = 16, /* so its mirror image is planned anew */
    RS_TOOL_IS_LINE = 32,
} RsToolFlags;

typedef struct {
    const char *name; /* its icon is "tool-NAME-symbolic" */
    const char *label;
    const char *key;
    const char *hint;
    RsToolKind kind;
    RsToolFlags flags;
    void (*plan)(const RsGesture *gesture, GArray *runs); /* NULL for one that does not paint */
} RsTool;

extern const RsTool rs_tool_brush, rs_tool_eraser, rs_tool_room, rs_tool_line, rs_tool_rectangle,
    rs_tool_ellipse, rs_tool_fill, rs_tool_select, rs_tool_inspect;

/* NULL-terminated, in the order of the toolbar. */
const RsTool *const *rs_tools(void);
/* NULL when unknown. */
const RsTool *rs_tool_find(const char *name);

/* The brush or the stamp on every cell of the line from `from` to `to`. */
void rs_tool_plan_stroke(const RsGesture *gesture, GArray *runs);
