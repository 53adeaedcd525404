#include "session/library/catalog.h"

#include "io/file.h"
#include "session/session.h"
#include "session/signal.h"

#define BATCH_SIZE 200
#define ANNOUNCE_INTERVAL (G_USEC_PER_SEC / 2)

G_DEFINE_FINAL_TYPE(RsCatalog, rs_catalog, G_TYPE_OBJECT)

/* One room on its way through the worker, which does not touch `item`. */
typedef struct {
    RsRoomItem *item;
    RsLibraryEntry *entry;
    guint context;
    guint64 stamp;
    gint64 modified;
    RsSummary *summary; /* stays NULL when the file is as it was */
} Reading;

typedef struct {
    RsSummaryOptions options;
    RsRoomSource *rooms, *parts_source;
    RsParts *parts; /* of `parts_source` */
    guint count;
    Reading readings[BATCH_SIZE];
} Batch;

static void batch_free(Batch *batch)
{
    for (Reading *reading = batch->readings; reading < batch->readings + batch->count; reading++) {
        g_object_unref(reading->item);
        rs_room_entry_free(reading->entry);
        g_clear_pointer(&reading->summary, rs_summary_free);
    }
    rs_room_source_unref(batch->rooms);
    rs_room_source_unref(batch->parts_source);
    g_free(batch);
}

static guint64 stamp_file(const char *path, gint64 *modified)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(
        file, "time::modified,time::modified-usec,standard::size,unix::inode", 0, NULL, NULL);
    if (!info)
        return 0;
    *modified = (gint64)g_file_info_get_attribute_uint64(info, "time::modified") * G_USEC_PER_SEC +
                g_file_info_get_attribute_uint32(info, "time::modified-usec");
    guint32 rest = rs_hash_cell((guint32)g_file_info_get_attribute_uint64(info, "unix::inode"),
                                (int)g_file_info_get_attribute_uint64(info, "standard::size"), 0);
    return (guint64)*modified ^ (guint64)rest << 32;
}

static RsSummary *summarise(const Batch *batch, const RsLibraryEntry *entry, const RsRoom *unsaved)
{
    g_autoptr(RsRoom) room = unsaved ? rs_room_copy(unsaved) : rs_library_load_room(entry, NULL);
    if (!room)
        return rs_summary_load(entry, &batch->options);
    rs_parts_bind(batch->parts, room);
    return rs_summary_new(entry, room, &batch->options);
}

static void read_batch(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Batch *batch = data;
    for (Reading *reading = batch->readings; reading < batch->readings + batch->count; reading++) {
        guint64 stamp = stamp_file(reading->entry->path, &reading->modified);
        const RsRoom *unsaved = rs_room_source_unsaved(batch->rooms, reading->entry->path);
        if (unsaved || stamp == 0 || stamp != reading->stamp)
            reading->summary = summarise(batch, reading->entry, unsaved);
        reading->stamp = unsaved ? 0 : stamp;
    }
    g_task_return_boolean(task, TRUE);
}

static void announce(RsCatalog *self)
{
    g_autoptr(GPtrArray) summaries = g_ptr_array_sized_new(self->items->len);
    g_autofree guint *counts = g_new0(guint, self->items->len);
    for (guint i = 0; i < self->items->len; i++) {
        RsSummary *summary = ((RsRoomItem *)self->items->pdata[i])->summary;
        if (summary) {
            counts[i] = summary->problems->len;
            g_ptr_array_add(summaries, summary);
        }
    }
    if (summaries->len == self->items->len) {
        rs_summaries_match_doors(summaries);
        for (guint i = 0; i < summaries->len; i++) {
            if (((RsSummary *)summaries->pdata[i])->problems->len != counts[i])
                rs_room_item_changed(self->items->pdata[i]);
        }
    }
    self->has_news = FALSE;
    self->announced = g_get_monotonic_time();
    g_signal_emit_by_name(self, "summarised");
}

static void take_reading(RsCatalog *self, Reading *reading)
{
    RsRoomItem *item = reading->item;
    if (!reading->summary || reading->context != item->context)
        return;
    if (item->stamp != 0)
        item->revision++;
    g_clear_pointer(&item->summary, rs_summary_free);
    item->summary = g_steal_pointer(&reading->summary);
    item->stamp = reading->stamp;
    item->modified = reading->modified;
    self->has_news = TRUE;
    rs_room_item_changed(item);
}

static void read_waiting(RsCatalog *self);
static void follow_parts(RsCatalog *self, RsRoomItem *item);

static void on_batch_read(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(RsCatalog) self = data;
    Batch *batch = g_task_get_task_data(G_TASK(result));
    for (guint i = 0; self->session && i < batch->count; i++) {
        take_reading(self, &batch->readings[i]);
        if (batch->parts_source != self->session->parts)
            follow_parts(self, batch->readings[i].item);
    }
    batch_free(batch);
    self->reading = FALSE;
    if (!self->session)
        return;
    if (self->has_news &&
        (self->waiting.length == 0 || g_get_monotonic_time() - self->announced > ANNOUNCE_INTERVAL))
        announce(self);
    read_waiting(self);
}

static void read_waiting(RsCatalog *self)
{
    if (self->reading || self->waiting.length == 0)
        return;
    Batch *batch = g_new0(Batch, 1);
    batch->rooms = rs_session_rooms(self->session);
    batch->parts_source = rs_room_source_ref(self->session->parts);
    batch->parts = rs_session_parts(self->session);
    batch->options.off = rs_problem_set_off_in(&rs_session_library(self->session)->settings);
    while (batch->count < BATCH_SIZE && self->waiting.length > 0) {
        RsRoomItem *item = g_queue_pop_head(&self->waiting);
        item->queued = FALSE;
        batch->readings[batch->count++] =
            (Reading){item, rs_room_entry_copy(item->entry), item->context, item->stamp};
    }
    self->reading = TRUE;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_batch_read, g_object_ref(self));
    /* Drawing comes first. */
    g_task_set_priority(task, G_PRIORITY_DEFAULT_IDLE);
    g_task_set_task_data(task, batch, NULL);
    g_task_run_in_thread(task, read_batch);
}

static void queue_all(RsCatalog *self)
{
    g_queue_clear_full(&self->waiting, g_object_unref);
    RS_PTR_ARRAY_EACH (RsRoomItem, item, self->items) {
        item->queued = TRUE;
        /* New rooms are the ones that the designer is waiting to see. */
        gboolean is_new = !item->summary && self->announced != 0;
        (is_new ? g_queue_push_head : g_queue_push_tail)(&self->waiting, g_object_ref(item));
    }
    read_waiting(self);
}

static void forget_looks(RsRoomItem *item)
{
    item->stamp = 0;
    item->revision++;
    rs_room_item_changed(item);
}

/* `known` remembers the answer for each marker set. */
static guint context_of(const RsLibrary *library, const RsLibraryEntry *entry, GHashTable *known)
{
    if (!entry->markers)
        return g_str_hash(entry->problem->message);
    gpointer context = g_hash_table_lookup(known, entry->markers);
    if (!context) {
        g_autofree char *text = rs_markers_print(entry->markers->markers, entry->markers->count);
        context = GUINT_TO_POINTER(g_str_hash(text) * 31 + g_str_hash(entry->markers->kinds->text) +
                                   rs_problem_set_off_in(&library->settings));
        g_hash_table_insert(known, (gpointer)entry->markers, context);
    }
    return GPOINTER_TO_UINT(context);
}

/* The items that are still there are kept, with their summaries and thumbnails. */
static GPtrArray *list_items(RsCatalog *self, const RsLibrary *library)
{
    g_autoptr(GHashTable) contexts = g_hash_table_new(NULL, NULL);
    GPtrArray *items = g_ptr_array_new_full(library->entries->len, g_object_unref);
    RS_ARRAY_EACH (const RsLibraryEntry, entry, library->entries) {
        guint context = context_of(library, entry, contexts);
        RsRoomItem *item = rs_catalog_find(self, entry->path);
        if (item) {
            g_hash_table_remove(self->by_path, entry->path);
            rs_room_entry_free(item->entry);
            item->entry = rs_room_entry_copy(entry);
            if (item->context != context)
                forget_looks(item);
        }
        item = item ? g_object_ref(item) : rs_room_item_new(entry);
        item->context = context;
        g_ptr_array_add(items, item);
    }
    return items;
}

/* Only the stretch that differs is replaced, so that views keep their place. */
static void show_items(RsCatalog *self, const GPtrArray *old)
{
    GPtrArray *now = self->items;
    guint shorter = MIN(old->len, now->len), head = 0, tail = 0;
    while (head < shorter && old->pdata[head] == now->pdata[head])
        head++;
    while (head + tail < shorter &&
           old->pdata[old->len - 1 - tail] == now->pdata[now->len - 1 - tail])
        tail++;
    guint removed = old->len - head - tail, added = now->len - head - tail;
    if (removed + added > 0)
        g_list_store_splice(self->store, head, removed, added ? now->pdata + head : NULL, added);
}

static void on_library_changed(RsCatalog *self)
{
    const RsLibrary *library = rs_session_library(self->session);
    if (!library)
        return;
    gboolean is_another = rs_text_set(&self->library_folder, library->folder);
    if (is_another) {
        g_hash_table_remove_all(self->by_path);
        self->announced = 0;
    }
    if (is_another ||
        !g_ptr_array_find_with_equal_func(library->folders, self->folder, g_str_equal, NULL))
        rs_catalog_set_folder(self, "");

    g_autoptr(GPtrArray) old = self->items;
    self->items = list_items(self, library);
    g_hash_table_remove_all(self->by_path);
    RS_PTR_ARRAY_EACH (RsRoomItem, item, self->items)
        g_hash_table_insert(self->by_path, item->entry->path, item);
    show_items(self, old);
    queue_all(self);
    announce(self);
}

static void on_room_changed(RsCatalog *self, const char *path)
{
    RsRoomItem *item = rs_catalog_find(self, path);
    if (!item)
        return;
    forget_looks(item);
    if (!item->queued)
        g_queue_push_head(&self->waiting, g_object_ref(item));
    item->queued = TRUE;
    read_waiting(self);
}

static void follow_parts(RsCatalog *self, RsRoomItem *item)
{
    if (!item->summary || !item->summary->parts)
        return;
    forget_looks(item);
    if (!item->queued)
        g_queue_push_tail(&self->waiting, g_object_ref(item));
    item->queued = TRUE;
}

static void on_parts_changed(RsCatalog *self)
{
    RS_PTR_ARRAY_EACH (RsRoomItem, item, self->items)
        follow_parts(self, item);
    read_waiting(self);
}

GPtrArray *rs_catalog_list_users(RsCatalog *self, const char *path)
{
    GPtrArray *users = g_ptr_array_new();
    RS_PTR_ARRAY_EACH (RsRoomItem, item, self->items)
        if (item->summary && item->summary->parts &&
            g_ptr_array_find_with_equal_func(item->summary->parts, path, g_str_equal, NULL))
            g_ptr_array_add(users, item);
    return users;
}

GPtrArray *rs_catalog_list_parts(RsCatalog *self, RsRect slot)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    int files = 0;
    RS_PTR_ARRAY_EACH (RsRoomItem, item, self->items) {
        const RsSummary *part = item->summary;
        if (!part || !part->is_part ||
            MIN(part->width, part->height) != MIN(slot.width, slot.height) ||
            MAX(part->width, part->height) != MAX(slot.width, slot.height))
            continue;
        g_autofree char *file =
            rs_file_relative(rs_session_library(self->session)->root, part->path);
        g_ptr_array_insert(names, files++, g_strconcat("/", file, NULL));
        for (GStrv tag = part->tags; *tag; tag++) {
            g_autofree char *name = g_strconcat("#", *tag, NULL);
            if (!rs_text_same(*tag, "part") &&
                !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, g_steal_pointer(&name));
        }
    }
    return names;
}

RsCatalog *rs_catalog_new(RsSession *session)
{
    RsCatalog *self = g_object_new(RS_TYPE_CATALOG, NULL);
    g_set_weak_pointer(&self->session, session);
    rs_follow(self, session->open_library, "library-changed", on_library_changed);
    rs_follow(self, session, "room-changed", on_room_changed);
    rs_follow(self, session, "parts-changed", on_parts_changed);
    rs_follow(self, session, "room-saved", on_room_changed);
    on_library_changed(self);
    return self;
}

RsRoomItem *rs_catalog_find(RsCatalog *self, const char *path)
{
    return g_hash_table_lookup(self->by_path, path);
}

guint rs_catalog_unread(RsCatalog *self)
{
    guint unread = 0;
    for (guint i = 0; i < self->items->len; i++)
        unread += ((RsRoomItem *)self->items->pdata[i])->summary == NULL;
    return unread;
}

void rs_catalog_set_folder(RsCatalog *self, const char *folder)
{
    rs_text_set(&self->folder, folder);
}

/* "/" sorts before every other byte, so that a folder's own folders follow it. */
static int compare_folders(gconstpointer a, gconstpointer b)
{
    const guchar *left = *(const guchar *const *)a, *right = *(const guchar *const *)b;
    for (; *left && *left == *right; left++)
        right++;
    return (*left == '/' ? 1 : *left) - (*right == '/' ? 1 : *right);
}

static gboolean has_rooms_in(RsCatalog *self, const char *prefix)
{
    for (guint i = 0; i < self->items->len; i++) {
        if (g_str_has_prefix(((RsRoomItem *)self->items->pdata[i])->entry->file, prefix))
            return TRUE;
    }
    return FALSE;
}

GStrv rs_catalog_list_folders(RsCatalog *self)
{
    const GPtrArray *scanned = rs_session_library(self->session)->folders;
    gboolean themes_too = has_rooms_in(self, RS_THEMES_FOLDER "/");
    gboolean icons_too = has_rooms_in(self, "icons/"); /* the kinds' */
    GPtrArray *folders = g_ptr_array_new();
    g_ptr_array_add(folders, g_strdup(""));
    RS_PTR_ARRAY_EACH (const char, folder, scanned) {
        gboolean is_theme =
            g_str_equal(folder, RS_THEMES_FOLDER) || g_str_has_prefix(folder, RS_THEMES_FOLDER "/");
        if (*folder && (themes_too || !is_theme) && (icons_too || !g_str_equal(folder, "icons")))
            g_ptr_array_add(folders, g_strdup(folder));
    }
    g_ptr_array_sort(folders, compare_folders);
    g_ptr_array_add(folders, NULL);
    return (GStrv)g_ptr_array_free(folders, FALSE);
}

static void finalize(GObject *object)
{
    RsCatalog *self = RS_CATALOG(object);
    g_clear_weak_pointer(&self->session);
    g_queue_clear_full(&self->waiting, g_object_unref);
    g_hash_table_unref(self->by_path);
    g_ptr_array_unref(self->items);
    g_object_unref(self->store);
    g_free(self->library_folder);
    g_free(self->folder);
    G_OBJECT_CLASS(rs_catalog_parent_class)->finalize(object);
}

static void rs_catalog_class_init(RsCatalogClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    RS_SIGNAL(class, "summarised", 0);
}

static void rs_catalog_init(RsCatalog *self)
{
    self->store = g_list_store_new(RS_TYPE_ROOM_ITEM);
    self->items = g_ptr_array_new_with_free_func(g_object_unref);
    self->by_path = g_hash_table_new(g_str_hash, g_str_equal);
    self->folder = g_strdup("");
}
