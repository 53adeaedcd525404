#include "session/room/room_document.h"

#include "io/file.h"
#include "session/room/clip.h"
#include "session/room/history.h"

#define NEVER_SAVED G_MAXUINT

struct _RsRoomDocument {
    GObject parent;
    RsRoom *room; /* its `source` is what the file was last known to hold */
    RsHistory *history;
    int depth;
    guint saved_state;
    gboolean is_scratch;
};

enum {
    CHANGED,
    SETTLED,
    SIGNALS,
};
static guint signals[SIGNALS];

G_DEFINE_FINAL_TYPE(RsRoomDocument, rs_room_document, G_TYPE_OBJECT)

static void rs_room_document_finalize(GObject *object)
{
    RsRoomDocument *self = RS_ROOM_DOCUMENT(object);
    rs_history_free(self->history);
    rs_room_free(self->room);
    G_OBJECT_CLASS(rs_room_document_parent_class)->finalize(object);
}

static void rs_room_document_class_init(RsRoomDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = rs_room_document_finalize;
    signals[CHANGED] = g_signal_new("changed", RS_TYPE_ROOM_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    signals[SETTLED] = g_signal_new("settled", RS_TYPE_ROOM_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 0);
}

static void rs_room_document_init(RsRoomDocument *self)
{
}

RsRoomDocument *rs_room_document_new(RsRoom *room)
{
    RsRoomDocument *self = g_object_new(RS_TYPE_ROOM_DOCUMENT, NULL);
    self->room = room;
    self->history = rs_history_new(room);
    return self;
}

const RsRoom *rs_room_document_room(RsRoomDocument *self)
{
    return self->room;
}

char *rs_room_document_title(RsRoomDocument *self)
{
    if (self->room->name && *self->room->name)
        return g_strdup(self->room->name);
    g_autofree char *stem = rs_file_stem(self->room->path ? self->room->path : "Untitled");
    return g_filename_display_name(stem);
}

/* An empty `cells` stands for anything. */
static void announce(RsRoomDocument *self, RsRect cells)
{
    g_signal_emit(self, signals[CHANGED], 0, rs_rect_is_empty(cells) ? NULL : &cells);
}

static void settle(RsRoomDocument *self)
{
    g_signal_emit(self, signals[SETTLED], 0);
}

void rs_room_document_begin(RsRoomDocument *self, const char *label)
{
    if (self->depth++ == 0)
        rs_history_open(self->history, label);
}

void rs_room_document_end(RsRoomDocument *self)
{
    g_return_if_fail(self->depth > 0);
    if (--self->depth == 0 && rs_history_close(self->history))
        settle(self);
}

void rs_room_document_cancel(RsRoomDocument *self)
{
    g_return_if_fail(self->depth == 1);
    self->depth = 0;
    announce(self, rs_history_cancel(self->history));
    settle(self);
}

/* Ends the step so far and opens the next, so that undo can come back to this very room. */
static void split_step(RsRoomDocument *self)
{
    if (self->depth > 0) {
        rs_history_close(self->history);
        rs_history_open(self->history, "Paint");
    }
}

/* Returns the new bounds, in the old cells. */
static RsRect grow_for(RsRoomDocument *self, const GArray *runs)
{
    RsRect painted = {0};
    for (guint i = 0; i < runs->len; i++) {
        const RsRun *run = &g_array_index(runs, RsRun, i);
        if (run->marker != RS_OUTSIDE)
            painted = rs_rect_union(painted, (RsRect){run->x, run->y, run->length, 1});
    }
    RsRect bounds = rs_room_bounds_with(self->room, painted);
    if (bounds.width != self->room->width || bounds.height != self->room->height) {
        rs_history_keep_room(self->history);
        rs_room_reframe(self->room, bounds);
    }
    return bounds;
}

static gboolean run_changes(const RsRoom *room, const RsRun *run, int x, int y)
{
    return y == run->y && x >= run->x && x < run->x + run->length &&
           rs_room_get(room, x, y) != run->marker;
}

static void drop_notes_under(RsRoomDocument *self, const RsRun *run)
{
    RsRoom *room = self->room;
    for (guint i = room->pins->len; i-- > 0;) {
        const RsPin *pin = &g_array_index(room->pins, RsPin, i);
        if (run_changes(room, run, pin->x, pin->y)) {
            rs_history_keep_room(self->history);
            g_array_remove_index(room->pins, i);
        }
    }
    gboolean paints_door = room->markers->behaves_as[run->marker] == RS_DOOR;
    for (guint i = room->properties->len; i-- > 0;) {
        const RsCellProperty *at = &g_array_index(room->properties, RsCellProperty, i);
        if (run_changes(room, run, at->x, at->y) &&
            !(paints_door && rs_room_behaviour(room, at->x, at->y) == RS_DOOR)) {
            rs_history_keep_room(self->history);
            g_array_remove_index(room->properties, i);
        }
    }
}

void rs_room_document_paint(RsRoomDocument *self, const GArray *runs)
{
    rs_room_document_begin(self, "Paint");
    RsRect old = rs_room_bounds(self->room);
    RsRect bounds = grow_for(self, runs);
    RsRect changed = {0};
    for (guint i = 0; i < runs->len; i++) {
        RsRun run = g_array_index(runs, RsRun, i);
        run.x -= bounds.x;
        run.y -= bounds.y;
        RsRect row =
            rs_rect_intersect((RsRect){run.x, run.y, run.length, 1}, rs_room_bounds(self->room));
        drop_notes_under(self, &run);
        gboolean different = FALSE;
        for (int x = row.x; x < row.x + row.width; x++)
            different |= rs_history_set_cell(self->history, x, row.y, run.marker);
        if (different)
            changed = rs_rect_union(changed, row);
    }
    if (bounds.width != old.width || bounds.height != old.height)
        announce(self, (RsRect){0});
    else if (!rs_rect_is_empty(changed))
        announce(self, changed);
    rs_room_document_end(self);
}

static gboolean is_same_room(const RsRoom *a, const RsRoom *b)
{
    if (a->width != b->width || a->height != b->height ||
        memcmp(a->cells, b->cells, (gsize)a->width * a->height) != 0)
        return FALSE;
    RsRoom plain_a = *a, plain_b = *b;
    plain_a.source = plain_b.source = NULL;
    g_autoptr(GBytes) text_a = rs_room_print(&plain_a);
    g_autoptr(GBytes) text_b = rs_room_print(&plain_b);
    return g_bytes_equal(text_a, text_b);
}

void rs_room_document_replace(RsRoomDocument *self, const char *label, RsRoom *room)
{
    if (is_same_room(self->room, room)) {
        rs_room_free(room);
        return;
    }
    self->is_scratch &= room->width == self->room->width && room->height == self->room->height;
    rs_room_document_begin(self, label);
    rs_history_replace(self->history, room);
    announce(self, (RsRect){0});
    rs_room_document_end(self);
}

void rs_room_document_trim(RsRoomDocument *self)
{
    RsRect content = rs_clip_content(self->room);
    if (rs_rect_is_empty(content))
        return;
    RsRoom *room = rs_room_copy(self->room);
    rs_room_reframe(room, content);
    self->is_scratch = FALSE;
    rs_room_document_replace(self, "Trim", room);
}

void rs_room_document_set_scratch(RsRoomDocument *self)
{
    self->is_scratch = TRUE;
}

const char *rs_room_document_undo_label(RsRoomDocument *self)
{
    return rs_history_undo_label(self->history);
}

const char *rs_room_document_redo_label(RsRoomDocument *self)
{
    return rs_history_redo_label(self->history);
}

void rs_room_document_undo(RsRoomDocument *self)
{
    if (self->depth == 0 && rs_room_document_undo_label(self)) {
        announce(self, rs_history_undo(self->history));
        settle(self);
    }
}

void rs_room_document_redo(RsRoomDocument *self)
{
    if (self->depth == 0 && rs_room_document_redo_label(self)) {
        announce(self, rs_history_redo(self->history));
        settle(self);
    }
}

gboolean rs_room_document_is_unsaved(RsRoomDocument *self)
{
    return rs_history_state(self->history) != self->saved_state;
}

static void mark_saved(RsRoomDocument *self)
{
    split_step(self);
    self->saved_state = rs_history_state(self->history);
    settle(self);
}

gboolean rs_room_document_save(RsRoomDocument *self, const char *path, GError **error)
{
    if (self->is_scratch)
        rs_room_document_trim(self);
    g_autofree char *target = g_strdup(path ? path : self->room->path);
    if (!rs_room_save(self->room, target, error))
        return FALSE;
    mark_saved(self);
    return TRUE;
}

void rs_room_document_set_path(RsRoomDocument *self, const char *path)
{
    char *copy = g_strdup(path);
    g_free(self->room->path);
    self->room->path = copy;
    settle(self);
}

void rs_room_document_set_markers(RsRoomDocument *self, const RsMarkers *markers)
{
    if (rs_markers_equal(self->room->markers, markers))
        return;
    rs_history_set_markers(self->history, markers);
    announce(self, (RsRect){0});
    settle(self);
}

RsDiskState rs_room_document_disk_state(RsRoomDocument *self)
{
    g_autoptr(GBytes) now = rs_file_read_bytes(self->room->path, NULL);
    if (!now)
        return RS_DISK_GONE;
    gboolean same = self->room->source && g_bytes_equal(now, self->room->source);
    return same ? RS_DISK_SAME : RS_DISK_CHANGED;
}

static void take_source(RsRoomDocument *self, const RsRoom *read)
{
    g_clear_pointer(&self->room->source, g_bytes_unref);
    self->room->source = g_bytes_ref(read->source);
    self->room->grid_line = read->grid_line;
}

gboolean rs_room_document_reload(RsRoomDocument *self, GError **error)
{
    RsRoom *read = rs_room_load(self->room->path, self->room->markers, error);
    if (!read)
        return FALSE;
    split_step(self);
    take_source(self, read);
    rs_room_document_replace(self, "Reload", read);
    mark_saved(self);
    return TRUE;
}

void rs_room_document_keep(RsRoomDocument *self)
{
    GBytes *now = rs_file_read_bytes(self->room->path, NULL);
    if (now) {
        g_clear_pointer(&self->room->source, g_bytes_unref);
        self->room->source = now;
    }
    self->saved_state = NEVER_SAVED;
    settle(self);
}
