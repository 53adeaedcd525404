#include "session/room/history.h"

#include "session/library/markers_document.h"

/* About what an object with a few fields takes. */
#define OBJECT_BYTES 400

/* Undoing and redoing are both exchanges between the step and the room. */
typedef struct {
    char *label;
    guint serial;
    GArray *cells; /* guint32: a cell's index over eight bits of its other marker */
    RsRect touched;
    RsRoom *other; /* the room on the far side of all that came after `cells`, or NULL */
} Step;

struct RsHistory {
    RsRoom *room;
    GQueue done, undone; /* the nearest step is at the tail */
    Step *open;
    guint serials, oldest_state;
    gsize done_bytes;
};

G_STATIC_ASSERT((RS_ROOM_MAX_SIDE * RS_ROOM_MAX_SIDE) <= 1 << 24);

static void step_free(gpointer data)
{
    Step *step = data;
    g_free(step->label);
    g_array_unref(step->cells);
    g_clear_pointer(&step->other, rs_room_free);
    g_free(step);
}

static gboolean step_is_empty(const Step *step)
{
    return step->cells->len == 0 && !step->other;
}

static gsize step_bytes(const Step *step)
{
    const RsRoom *other = step->other;
    gsize room =
        other ? (gsize)other->width * other->height + (gsize)other->objects->len * OBJECT_BYTES : 0;
    return sizeof *step + step->cells->len * sizeof(guint32) + room;
}

static RsRect step_region(const Step *step)
{
    return step->other ? (RsRect){0} : step->touched;
}

/* Each keeps its own file. */
static void exchange_rooms(RsRoom *a, RsRoom *b)
{
    RsRoom old_a = *a, old_b = *b;
    *a = old_b;
    a->path = old_a.path;
    a->source = old_a.source;
    a->grid_line = old_a.grid_line;
    *b = old_a;
    b->path = old_b.path;
    b->source = old_b.source;
    b->grid_line = old_b.grid_line;
}

static void exchange_cell(RsRoom *room, guint32 *entry)
{
    guint32 index = *entry >> 8;
    guint8 marker = room->cells[index];
    room->cells[index] = *entry & 255;
    *entry = index << 8 | marker;
}

static void step_undo(Step *step, RsRoom *room)
{
    if (step->other)
        exchange_rooms(room, step->other);
    for (guint i = step->cells->len; i-- > 0;)
        exchange_cell(room, &g_array_index(step->cells, guint32, i));
}

static void step_redo(Step *step, RsRoom *room)
{
    for (guint i = 0; i < step->cells->len; i++)
        exchange_cell(room, &g_array_index(step->cells, guint32, i));
    if (step->other)
        exchange_rooms(room, step->other);
}

RsHistory *rs_history_new(RsRoom *room)
{
    RsHistory *history = g_new0(RsHistory, 1);
    history->room = room;
    return history;
}

void rs_history_free(RsHistory *history)
{
    g_queue_clear_full(&history->done, step_free);
    g_queue_clear_full(&history->undone, step_free);
    g_clear_pointer(&history->open, step_free);
    g_free(history);
}

void rs_history_open(RsHistory *history, const char *label)
{
    Step *step = history->open = g_new0(Step, 1);
    step->label = g_strdup(label);
    step->serial = ++history->serials;
    step->cells = g_array_new(FALSE, FALSE, sizeof(guint32));
}

gboolean rs_history_set_cell(RsHistory *history, int x, int y, guint8 marker)
{
    RsRoom *room = history->room;
    Step *step = history->open;
    guint32 index = y * room->width + x;
    if (room->cells[index] == marker)
        return FALSE;
    if (!step->other) {
        guint32 entry = index << 8 | room->cells[index];
        g_array_append_val(step->cells, entry);
        if (!rs_rect_contains(step->touched, x, y))
            step->touched = rs_rect_union(step->touched, (RsRect){x, y, 1, 1});
    }
    room->cells[index] = marker;
    return TRUE;
}

void rs_history_keep_room(RsHistory *history)
{
    if (!history->open->other)
        history->open->other = rs_room_copy(history->room);
}

void rs_history_replace(RsHistory *history, RsRoom *room)
{
    exchange_rooms(history->room, room);
    if (history->open->other)
        rs_room_free(room);
    else
        history->open->other = room;
}

static void push_done(RsHistory *history, Step *step)
{
    g_queue_push_tail(&history->done, step);
    history->done_bytes += step_bytes(step);
    while (history->done_bytes > RS_HISTORY_MAX_BYTES && history->done.length > 1) {
        Step *oldest = g_queue_pop_head(&history->done);
        history->done_bytes -= step_bytes(oldest);
        history->oldest_state = oldest->serial;
        step_free(oldest);
    }
}

gboolean rs_history_close(RsHistory *history)
{
    Step *step = g_steal_pointer(&history->open);
    if (step_is_empty(step)) {
        step_free(step);
        return FALSE;
    }
    g_queue_clear_full(&history->undone, step_free);
    push_done(history, step);
    return TRUE;
}

RsRect rs_history_cancel(RsHistory *history)
{
    RsRect region = step_region(history->open);
    step_undo(history->open, history->room);
    g_clear_pointer(&history->open, step_free);
    return region;
}

RsRect rs_history_step(RsHistory *history, int steps)
{
    Step *step = g_queue_pop_tail(steps < 0 ? &history->done : &history->undone);
    if (steps < 0) {
        history->done_bytes -= step_bytes(step);
        step_undo(step, history->room);
        g_queue_push_tail(&history->undone, step);
    } else {
        step_redo(step, history->room);
        push_done(history, step);
    }
    return step_region(step);
}

const char *rs_history_step_label(RsHistory *history, int steps)
{
    const Step *step = g_queue_peek_tail(steps < 0 ? &history->done : &history->undone);
    return step ? step->label : NULL;
}

guint rs_history_state(const RsHistory *history)
{
    if (history->open && !step_is_empty(history->open))
        return history->open->serial;
    return history->done.tail ? ((Step *)history->done.tail->data)->serial : history->oldest_state;
}

typedef struct {
    const RsMarkers *markers;
    guint8 place[RS_MARKERS_MAX];
} Remap;

static void remap_step(gpointer data, gpointer user_data)
{
    Step *step = data;
    const Remap *remap = user_data;
    RS_ARRAY_EACH (guint32, entry, step->cells)
        *entry = (*entry & ~255U) | remap->place[*entry & 255];
    if (step->other)
        rs_room_set_markers(step->other, remap->markers, remap->place);
}

void rs_history_set_markers(RsHistory *history, const RsMarkers *markers)
{
    const RsMarkers *old = history->room->markers;
    Remap remap = {.markers = markers};
    for (int i = 0; i < old->count; i++) {
        int place = rs_markers_find_again(old, i, markers);
        remap.place[i] = place < 0 ? old->behaves_as[i] : place;
    }
    rs_room_set_markers(history->room, markers, remap.place);
    g_queue_foreach(&history->done, remap_step, &remap);
    g_queue_foreach(&history->undone, remap_step, &remap);
    if (history->open)
        remap_step(history->open, &remap);
}
