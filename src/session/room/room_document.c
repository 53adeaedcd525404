#include "session/room/room_document.h"

#include "base/error.h"
#include "io/file.h"
#include "session/library/markers_document.h"
#include "session/room/clip.h"
#include "session/room/history.h"

struct _RsRoomDocument {
    RsDocument parent;
    RsRoom *room; /* NULL while it is blank */
    RsHistory *history;
    int depth;
    guint saved_state;
    gboolean is_scratch;
    RsRoomSource *source; /* of `parts`; both may be NULL */
    RsParts *parts;
};

G_DEFINE_FINAL_TYPE(RsRoomDocument, rs_room_document, RS_TYPE_DOCUMENT)

const RsRoom *rs_room_document_room(RsRoomDocument *self)
{
    return self->room;
}

static void bind_parts(RsRoomDocument *self)
{
    if (self->parts)
        rs_parts_bind(self->parts, self->room);
    else
        rs_room_bind_alone(self->room, NULL);
}

/* An empty `cells` stands for anything. */
static void announce(RsRoomDocument *self, RsRect cells)
{
    if (rs_rect_is_empty(cells))
        bind_parts(self);
    g_signal_emit_by_name(self, "changed", rs_rect_is_empty(cells) ? NULL : &cells);
}

void rs_room_document_set_parts(RsRoomDocument *self, RsRoomSource *source, const char *root,
                                gboolean quietly)
{
    g_autoptr(RsRoomSource) old = self->source;
    self->source = rs_room_source_ref(source);
    self->parts = rs_room_source_parts(source, root);
    if (quietly)
        bind_parts(self);
    else if (self->room->slots->len)
        announce(self, (RsRect){0});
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
        g_signal_emit_by_name(self, "settled");
}

void rs_room_document_cancel(RsRoomDocument *self)
{
    g_return_if_fail(self->depth == 1);
    self->depth = 0;
    announce(self, rs_history_cancel(self->history));
    g_signal_emit_by_name(self, "settled");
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
    RS_ARRAY_EACH (const RsRun, run, runs)
        if (run->marker != RS_OUTSIDE)
            painted = rs_rect_union(painted, (RsRect){run->x, run->y, run->length, 1});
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

/* Whether the run turns a cell of `rect` into another kind of ground. */
static gboolean run_reshapes(const RsRoom *room, const RsRun *run, RsRect rect)
{
    RS_RECT_EACH (at, rs_rect_intersect(rect, (RsRect){run->x, run->y, run->length, 1}))
        if (rs_room_behaviour(room, at.x, at.y) != room->markers->behaves_as[run->marker])
            return TRUE;
    return FALSE;
}

/* Returns the cells that lost a pin. */
static RsRect drop_notes_under(RsRoomDocument *self, const RsRun *run)
{
    RsRoom *room = self->room;
    RsRect unpinned = {0};
    for (guint i = room->pins->len; i-- > 0;) {
        const RsPin *pin = &g_array_index(room->pins, RsPin, i);
        if (run_changes(room, run, pin->x, pin->y) ||
            (pin->is_loose && run_reshapes(room, run, rs_pin_reach(pin)))) {
            unpinned = rs_rect_union(unpinned, (RsRect){pin->x, pin->y, 1, 1});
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
    return unpinned;
}

/* Gives the cells the run's roll character, or none. Says whether any had another. */
static gboolean paint_roll(RsRoomDocument *self, RsRect row, gunichar character)
{
    GArray *rolled = self->room->rolled;
    int alike = 0, others = 0;
    RS_ARRAY_EACH (const RsRolledCell, cell, rolled)
        if (rs_rect_contains(row, cell->x, cell->y))
            ++*(cell->character == character ? &alike : &others);
    if (rs_rect_is_empty(row) || (!others && (!character || alike == row.width)))
        return FALSE;
    rs_history_keep_room(self->history);
    guint kept = 0;
    RS_ARRAY_EACH (const RsRolledCell, cell, rolled)
        if (!rs_rect_contains(row, cell->x, cell->y))
            g_array_index(rolled, RsRolledCell, kept++) = *cell;
    g_array_set_size(rolled, kept);
    for (int x = row.x; character && x < row.x + row.width; x++)
        g_array_append_vals(rolled, &(RsRolledCell){x, row.y, character}, 1);
    return TRUE;
}

void rs_room_document_paint(RsRoomDocument *self, const GArray *runs)
{
    rs_room_document_begin(self, "Paint");
    RsRect old = rs_room_bounds(self->room);
    RsRect bounds = grow_for(self, runs);
    RsRect changed = {0};
    guint roll_count = self->room->rolls->len;
    gboolean rerolled = FALSE;
    for (guint i = 0; i < runs->len; i++) {
        RsRun run = g_array_index(runs, RsRun, i);
        run.x -= bounds.x;
        run.y -= bounds.y;
        RsRect row =
            rs_rect_intersect((RsRect){run.x, run.y, run.length, 1}, rs_room_bounds(self->room));
        changed = rs_rect_union(changed, drop_notes_under(self, &run));
        gboolean different = paint_roll(self, row, run.roll);
        rerolled |= different;
        for (int x = row.x; x < row.x + row.width; x++)
            different |= rs_history_set_cell(self->history, x, row.y, run.marker);
        if (different)
            changed = rs_rect_union(changed, row);
    }
    if (rerolled)
        rs_room_drop_unused_rolls(self->room);
    if (bounds.width != old.width || bounds.height != old.height ||
        roll_count != self->room->rolls->len)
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

static char *title(RsDocument *document)
{
    const char *name = RS_ROOM_DOCUMENT(document)->room->name;
    if (name && *name)
        return g_strdup(name);
    g_autofree char *stem = rs_file_stem(document->path ? document->path : "Untitled");
    return g_filename_display_name(stem);
}

static const char *step_label(RsDocument *document, int steps)
{
    return rs_history_step_label(RS_ROOM_DOCUMENT(document)->history, steps);
}

static void step(RsDocument *document, int steps)
{
    RsRoomDocument *self = RS_ROOM_DOCUMENT(document);
    if (self->depth == 0) {
        announce(self, rs_history_step(self->history, steps));
        g_signal_emit_by_name(self, "settled");
    }
}

static gboolean is_edited(RsDocument *document)
{
    const RsRoomDocument *self = RS_ROOM_DOCUMENT(document);
    return rs_history_state(self->history) != self->saved_state;
}

static void mark_saved(RsDocument *document)
{
    RsRoomDocument *self = RS_ROOM_DOCUMENT(document);
    split_step(self);
    self->saved_state = rs_history_state(self->history);
}

/* The room's own record of its file follows the document's. */
static void on_settled(RsRoomDocument *self)
{
    rs_text_set(&self->room->path, self->parent.path);
    if (self->parent.source && self->parent.source != self->room->source)
        rs_room_set_source(self->room, self->parent.source);
}

static RsMarkers *markers_in_force(RsDocument *document, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(document->path);
    return rs_markers_for_folder(folder, error);
}

/* Fails when `markers` lacks one that is painted. */
static gboolean check_markers(const RsRoom *room, const RsMarkers *markers, GError **error)
{
    for (int i = RS_BUILT_IN_MARKERS; i < room->markers->count; i++) {
        RsPoint cell = {-1, 0};
        if (rs_markers_find_again(room->markers, i, markers) < 0 &&
            rs_room_find_next(room, i, &cell))
            return rs_error_at(error, room->path, 0, 0,
                               "the marker set no longer has \"%s\", which is painted at %d,%d; "
                               "add it again, or paint over it",
                               room->markers->markers[i].name, cell.x, cell.y);
    }
    return TRUE;
}

static void set_markers(RsRoomDocument *self, const RsMarkers *markers)
{
    if (rs_markers_and_kinds_equal(self->room->markers, markers))
        return;
    rs_history_set_markers(self->history, markers);
    announce(self, (RsRect){0});
    g_signal_emit_by_name(self, "settled");
}

/* A room with a marker that was lost stays with its old set. */
static gboolean follow(RsDocument *document, GError **error)
{
    RsRoomDocument *self = RS_ROOM_DOCUMENT(document);
    g_autoptr(RsMarkers) markers = markers_in_force(document, NULL);
    if (!markers || rs_markers_and_kinds_equal(self->room->markers, markers))
        return TRUE;
    /* A saved room means what its characters mean now. */
    if (!rs_document_is_unsaved(self) && rs_document_reload(self, NULL))
        return TRUE;
    if (!check_markers(self->room, markers, error))
        return FALSE;
    set_markers(self, markers);
    return TRUE;
}

/* Takes `room`, which may have another marker set. */
static void take_room(RsRoomDocument *self, const char *label, RsRoom *room)
{
    if (!self->room) {
        self->room = room;
        self->history = rs_history_new(room);
        return;
    }
    split_step(self);
    set_markers(self, room->markers);
    rs_room_document_replace(self, label, room);
}

static gboolean load(RsDocument *document, GBytes *bytes, GError **error)
{
    g_autoptr(RsMarkers) markers = markers_in_force(document, error);
    RsRoom *room = markers ? rs_room_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                           document->path, markers, error)
                           : NULL;
    if (room)
        take_room(RS_ROOM_DOCUMENT(document), "Reload", room);
    return room != NULL;
}

static gboolean restore(RsDocument *document, const RsDraft *draft, GError **error)
{
    RsRoomDocument *self = RS_ROOM_DOCUMENT(document);
    g_autoptr(RsMarkers) markers =
        draft->markers ? rs_markers_parse(draft->markers, strlen(draft->markers), NULL, error)
                       : markers_in_force(document, error);
    /* A draft holds its markers, and its kinds are the library's. */
    g_autoptr(RsMarkers) in_force = markers_in_force(document, NULL);
    const RsMarkers *with_kinds = in_force || !self->room ? in_force : self->room->markers;
    if (markers && with_kinds) {
        g_autoptr(RsMarkers) plain = markers;
        markers = rs_markers_with_kinds(plain, with_kinds->kinds);
    }
    RsRoom *room =
        markers ? rs_room_parse(draft->text, strlen(draft->text), document->path, markers, error)
                : NULL;
    if (!room)
        return FALSE;
    if (self->room && check_markers(room, self->room->markers, NULL)) {
        guint8 places[RS_MARKERS_MAX];
        for (int i = 0; i < markers->count; i++)
            places[i] = MAX(rs_markers_find_again(markers, i, self->room->markers), 0);
        rs_room_set_markers(room, self->room->markers, places);
    } else {
        document->kept = TRUE; /* in the draft's set, undo cannot lead back to the very file */
    }
    take_room(self, "Recovery", room);
    return TRUE;
}

static GBytes *print(RsDocument *document, const char *path, GError **error)
{
    RsRoomDocument *self = RS_ROOM_DOCUMENT(document);
    if (self->is_scratch)
        rs_room_document_trim(self);
    return rs_room_print_checked(self->room, path, error);
}

static void finish_draft(RsDraft *draft)
{
    g_autoptr(RsRoom) room = draft->copy;
    g_clear_pointer(&room->source, g_bytes_unref);
    g_autoptr(GBytes) bytes = rs_room_print(room);
    draft->text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    draft->markers = rs_markers_print(room->markers->markers, room->markers->count);
}

static void fill_draft(RsDocument *document, RsDraft *draft)
{
    draft->copy = rs_room_copy(RS_ROOM_DOCUMENT(document)->room);
    draft->finish = finish_draft;
}

RsRoomDocument *rs_room_document_new(RsRoom *room)
{
    RsRoomDocument *self = rs_document_new(RS_TYPE_ROOM_DOCUMENT, room->path);
    self->parent.source = room->source ? g_bytes_ref(room->source) : NULL;
    take_room(self, NULL, room);
    return self;
}

static void finalize(GObject *object)
{
    RsRoomDocument *self = RS_ROOM_DOCUMENT(object);
    g_clear_pointer(&self->history, rs_history_free);
    g_clear_pointer(&self->room, rs_room_free);
    rs_room_source_unref(self->source);
    G_OBJECT_CLASS(rs_room_document_parent_class)->finalize(object);
}

static void rs_room_document_class_init(RsRoomDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    RsDocumentClass *document = &class->parent_class;
    document->kind = "room";
    document->title = title;
    document->load = load;
    document->restore = restore;
    document->print = print;
    document->fill_draft = fill_draft;
    document->step_label = step_label;
    document->step = step;
    document->mark_saved = mark_saved;
    document->is_edited = is_edited;
    document->follow = follow;
}

static void rs_room_document_init(RsRoomDocument *self)
{
    g_signal_connect(self, "settled", G_CALLBACK(on_settled), NULL);
}
