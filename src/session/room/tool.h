/* The tools. Each is one file and one row of the table in tool.c. */
#pragma once

#include "session/room/object_selection.h"
#include "session/room/selection.h"

#define RS_BRUSH_MAX_SIZE 9

typedef struct RsTool RsTool;

/* The pointer and the options, as they are when a hook is called. */
typedef struct {
    struct _RsPainter *painter;
    const RsTool *tool;
    const RsRoom *room;
    RsSelection *selection;
    RsObjectSelection *objects;
    RsPoint from, to; /* the cell that was pressed and the pointer's; one cell while it hovers */
    RsPoint last;     /* where the last painting ended; before any, `to` */
    RsPlace exact;    /* the pointer, in cells from the room's top left corner */
    double reach;     /* how near to an edge it takes that, in cells */
    gboolean pressed, shift, control;
    gpointer state; /* the tool's own from press to end: `state_size` bytes, at first zero */
    guint8 marker;
    int size;
    gboolean filled;
    const RsRoom *stamp; /* or NULL */
    RsRect limit;        /* cells beyond it need not be planned */
} RsGesture;

/* A hook may be NULL, and may change its gesture, which is a copy. With neither `drag` nor
 * `release`, a gesture is over at the press. */
typedef struct {
    gsize state_size;
    void (*press)(RsGesture *gesture);
    void (*drag)(RsGesture *gesture); /* the pointer came to another cell */
    void (*release)(RsGesture *gesture);
    /* After the release, or without one: on Escape (`cancelled`), or a change of tool or room. */
    void (*end)(RsGesture *gesture, gboolean cancelled);
    /* Hovering or pressed: adds what pressing or releasing now would paint. */
    void (*ghost)(RsGesture *gesture, GArray *runs);
    GArray *(*preview)(RsGesture *gesture); /* see rs_painter_preview() */
    RsPoint (*edges)(RsGesture *gesture);   /* see rs_painter_edges() */
    RsRect (*frame)(RsGesture *gesture);    /* what is being dragged out or moved */
    /* For a tool that selects things. `turn` returns whether any were selected. */
    gboolean (*turn)(RsGesture *gesture, RsTurn turn);
    void (*erase)(RsGesture *gesture, const char *label);
    void (*deselect)(RsGesture *gesture);
} RsToolHooks;

typedef enum {
    RS_TOOL_USES_MARKER = 1,
    RS_TOOL_USES_SIZE = 2,
    RS_TOOL_USES_FILLED = 4,
    RS_TOOL_USES_STAMP = 8,
    RS_TOOL_READS_ROOM = 16, /* so its mirror image is planned anew */
    RS_TOOL_IS_LINE = 32,
} RsToolFlags;

struct RsTool {
    const char *name; /* its icon is "tool-NAME-symbolic" */
    const char *label;
    const char *key;
    const char *hint;
    RsToolFlags flags;
    const RsToolHooks *hooks;
    void (*plan)(const RsGesture *gesture, GArray *runs); /* for rs_painter_paint() and its ghost */
};

extern const RsTool rs_tool_brush, rs_tool_eraser, rs_tool_room, rs_tool_line, rs_tool_rectangle,
    rs_tool_ellipse, rs_tool_fill, rs_tool_select, rs_tool_inspect, rs_tool_object,
    rs_tool_decorate, rs_tool_pick, rs_tool_part, rs_tool_point;

/* Paints as the pointer moves; with Shift, from where it last painted. */
extern const RsToolHooks rs_freehand_hooks;
/* Paints on release; Shift makes it square or straight. */
extern const RsToolHooks rs_shape_hooks;

/* NULL-terminated, in the order of the toolbar. */
const RsTool *const *rs_tools(void);
/* NULL when unknown. */
const RsTool *rs_tool_find(const char *name);

/* The brush or the stamp on every cell of the line from `from` to `to`. */
void rs_tool_plan_stroke(const RsGesture *gesture, GArray *runs);
