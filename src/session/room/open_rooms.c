#include "session/room/open_rooms.h"

#include "session/document/drafts.h"

typedef struct {
    RsOpenRooms *open_rooms;
    RsRoomDocument *document;
    gboolean draft_is_due, has_draft;
    char *trouble; /* the last one told, so that it is told once */
} Slot;

struct _RsOpenRooms {
    GObject parent;
    GHashTable *slots; /* by path */
    RsDrafts *drafts;
    guint timer;
};

enum {
    ROOM_CHANGED,
    ROOM_SAVED,
    CONFLICT,
    TROUBLE,
    SIGNALS,
};
static guint signals[SIGNALS];

G_DEFINE_FINAL_TYPE(RsOpenRooms, rs_open_rooms, G_TYPE_OBJECT)

static const char *path_of(RsRoomDocument *document)
{
    return rs_room_document_room(document)->path;
}

static void slot_free(gpointer data)
{
    Slot *slot = data;
    g_signal_handlers_disconnect_by_data(slot->document, slot);
    g_object_unref(slot->document);
    g_free(slot->trouble);
    g_free(slot);
}

/* Says whether any was due. */
static gboolean write_due_drafts(RsOpenRooms *self)
{
    gboolean any = FALSE;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, self->slots);
    for (gpointer data; g_hash_table_iter_next(&iter, NULL, &data);) {
        Slot *slot = data;
        if (slot->draft_is_due && rs_room_document_is_unsaved(slot->document)) {
            rs_drafts_write(self->drafts, rs_room_document_room(slot->document));
            any = slot->has_draft = TRUE;
        }
        slot->draft_is_due = FALSE;
    }
    return any;
}

static void rs_open_rooms_finalize(GObject *object)
{
    RsOpenRooms *self = RS_OPEN_ROOMS(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    write_due_drafts(self);
    g_hash_table_unref(self->slots);
    rs_drafts_free(self->drafts);
    G_OBJECT_CLASS(rs_open_rooms_parent_class)->finalize(object);
}

static guint add_signal(const char *name, GType argument)
{
    return g_signal_new(name, RS_TYPE_OPEN_ROOMS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, 1, argument);
}

static void rs_open_rooms_class_init(RsOpenRoomsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = rs_open_rooms_finalize;
    signals[ROOM_CHANGED] = add_signal("room-changed", G_TYPE_STRING);
    signals[ROOM_SAVED] = add_signal("room-saved", G_TYPE_STRING);
    signals[CONFLICT] = add_signal("conflict", RS_TYPE_ROOM_DOCUMENT);
    signals[TROUBLE] = add_signal("trouble", G_TYPE_POINTER);
}

static void rs_open_rooms_init(RsOpenRooms *self)
{
    self->slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, slot_free);
}

RsOpenRooms *rs_open_rooms_new(const char *drafts_folder)
{
    RsOpenRooms *self = g_object_new(RS_TYPE_OPEN_ROOMS, NULL);
    self->drafts = rs_drafts_new(drafts_folder);
    return self;
}

/* It comes once more after the last write, to learn how that went. */
static gboolean on_draft_time(gpointer data)
{
    RsOpenRooms *self = data;
    g_autoptr(GError) error = rs_drafts_take_error(self->drafts);
    if (error)
        g_signal_emit(self, signals[TROUBLE], 0, error);
    if (write_due_drafts(self))
        return G_SOURCE_CONTINUE;
    self->timer = 0;
    return G_SOURCE_REMOVE;
}

static void want_draft(Slot *slot)
{
    slot->draft_is_due = TRUE;
    if (!slot->open_rooms->timer)
        slot->open_rooms->timer = g_timeout_add(RS_DRAFT_DELAY_MS, on_draft_time, slot->open_rooms);
}

static void drop_draft(Slot *slot, const char *path)
{
    if (slot->has_draft)
        rs_drafts_drop(slot->open_rooms->drafts, path);
    slot->has_draft = FALSE;
}

static void on_settled(Slot *slot)
{
    RsOpenRooms *self = slot->open_rooms;
    g_autofree char *path = g_strdup(path_of(slot->document));
    gboolean unsaved = rs_room_document_is_unsaved(slot->document);
    if (unsaved)
        want_draft(slot);
    else
        drop_draft(slot, path);
    g_signal_emit(self, signals[ROOM_CHANGED], 0, path);
    if (!unsaved)
        g_signal_emit(self, signals[ROOM_SAVED], 0, path);
}

/* Takes `document`. */
static Slot *add_slot(RsOpenRooms *self, RsRoomDocument *document)
{
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){.open_rooms = self, .document = document};
    g_hash_table_insert(self->slots, g_strdup(path_of(document)), slot);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(want_draft), slot);
    g_signal_connect_swapped(document, "settled", G_CALLBACK(on_settled), slot);
    return slot;
}

RsRoomDocument *rs_open_rooms_find(RsOpenRooms *self, const char *path)
{
    Slot *slot = g_hash_table_lookup(self->slots, path);
    return slot ? slot->document : NULL;
}

RsRoomDocument *rs_open_rooms_open(RsOpenRooms *self, const char *path, GError **error)
{
    RsRoomDocument *document = rs_open_rooms_find(self, path);
    if (document)
        return document;
    RsRoom *room = rs_room_load(path, NULL, error);
    return room ? add_slot(self, rs_room_document_new(room))->document : NULL;
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(path_of(*(RsRoomDocument *const *)a), path_of(*(RsRoomDocument *const *)b));
}

GPtrArray *rs_open_rooms_unsaved(RsOpenRooms *self)
{
    GPtrArray *unsaved = g_ptr_array_new();
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, self->slots);
    for (gpointer slot; g_hash_table_iter_next(&iter, NULL, &slot);)
        if (rs_room_document_is_unsaved(((Slot *)slot)->document))
            g_ptr_array_add(unsaved, ((Slot *)slot)->document);
    g_ptr_array_sort(unsaved, compare_paths);
    return unsaved;
}

GPtrArray *rs_open_rooms_recover(RsOpenRooms *self, const char *library)
{
    g_autoptr(GArray) found = rs_drafts_recover(self->drafts, library, self->slots);
    GPtrArray *documents = g_ptr_array_new();
    for (guint i = 0; i < found->len; i++) {
        RsRecovered recovered = g_array_index(found, RsRecovered, i);
        add_slot(self, g_object_ref(recovered.document))->has_draft = TRUE;
        g_ptr_array_add(documents, recovered.document);
        if (recovered.file_changed)
            g_signal_emit(self, signals[CONFLICT], 0, recovered.document);
    }
    return documents;
}

gboolean rs_open_rooms_save(RsOpenRooms *self, RsRoomDocument *document, GError **error)
{
    if (rs_room_document_disk_state(document) != RS_DISK_CHANGED)
        return rs_room_document_save(document, NULL, error);
    g_signal_emit(self, signals[CONFLICT], 0, document);
    return FALSE;
}

gboolean rs_open_rooms_save_as(RsOpenRooms *self, RsRoomDocument *document, const char *path,
                               GError **error)
{
    g_autofree char *from = g_strdup(path_of(document));
    g_autoptr(RsRoom) trial = rs_room_copy(rs_room_document_room(document));
    if (!rs_room_save(trial, path, error))
        return FALSE;
    rs_open_rooms_move(self, from, path);
    return rs_room_document_save(document, NULL, error);
}

void rs_open_rooms_move(RsOpenRooms *self, const char *from, const char *to)
{
    gpointer key = NULL, slot = NULL;
    if (!g_hash_table_steal_extended(self->slots, from, &key, &slot))
        return;
    g_autofree char *old_path = key;
    drop_draft(slot, old_path);
    if (!to) {
        slot_free(slot);
        return;
    }
    rs_open_rooms_move(self, to, NULL);
    g_hash_table_insert(self->slots, g_strdup(to), slot);
    rs_room_document_set_path(((Slot *)slot)->document, to);
}

static gboolean holds_every_marker(const RsMarkers *markers, const RsRoom *room)
{
    for (int i = RS_BUILT_IN_MARKERS; i < room->markers->count; i++) {
        const RsMarker *marker = &room->markers->markers[i];
        if (rs_markers_by_name(markers, marker->name) < 0 &&
            rs_markers_by_character(markers, marker->character) < 0 &&
            memchr(room->cells, i, (gsize)room->width * room->height))
            return FALSE;
    }
    return TRUE;
}

static void refresh_slot(Slot *slot)
{
    RsRoomDocument *document = slot->document;
    const RsRoom *room = rs_room_document_room(document);
    gboolean changed = rs_room_document_disk_state(document) == RS_DISK_CHANGED;
    gboolean unsaved = rs_room_document_is_unsaved(document);
    g_autofree char *folder = g_path_get_dirname(room->path);
    g_autoptr(RsMarkers) markers = rs_markers_for_folder(folder, NULL);
    if (markers && ((changed && !unsaved) || holds_every_marker(markers, room)))
        rs_room_document_set_markers(document, markers);

    g_autoptr(GError) error = NULL;
    if (changed && unsaved)
        g_signal_emit(slot->open_rooms, signals[CONFLICT], 0, document);
    else if (changed && !rs_room_document_reload(document, &error) &&
             g_strcmp0(error->message, slot->trouble) != 0)
        g_signal_emit(slot->open_rooms, signals[TROUBLE], 0, error);
    g_free(slot->trouble);
    slot->trouble = error ? g_strdup(error->message) : NULL;
}

void rs_open_rooms_refresh(RsOpenRooms *self)
{
    g_autofree gpointer *keys = g_hash_table_get_keys_as_array(self->slots, NULL);
    g_auto(GStrv) paths = g_strdupv((GStrv)keys);
    for (char **path = paths; *path; path++) {
        Slot *slot = g_hash_table_lookup(self->slots, *path);
        if (slot)
            refresh_slot(slot);
    }
}
