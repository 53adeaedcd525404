#include "session/library/room_item.h"

#include "io/file.h"
#include "session/signal.h"

G_DEFINE_FINAL_TYPE(RsRoomItem, rs_room_item, G_TYPE_OBJECT)

RsLibraryEntry *rs_room_entry_copy(const RsLibraryEntry *entry)
{
    RsLibraryEntry *copy = g_new0(RsLibraryEntry, 1);
    copy->file = g_strdup(entry->file);
    copy->path = g_strdup(entry->path);
    copy->markers = entry->markers ? rs_markers_ref(entry->markers) : NULL;
    copy->problem = entry->problem ? g_error_copy(entry->problem) : NULL;
    return copy;
}

void rs_room_entry_free(gpointer entry)
{
    RsLibraryEntry *copy = entry;
    g_free(copy->file);
    g_free(copy->path);
    if (copy->markers)
        rs_markers_unref((RsMarkers *)copy->markers);
    if (copy->problem)
        g_error_free((GError *)copy->problem);
    g_free(copy);
}

GPtrArray *rs_room_items_copy_entries(const GPtrArray *items)
{
    GPtrArray *entries = g_ptr_array_new_full(items->len, rs_room_entry_free);
    for (guint i = 0; i < items->len; i++)
        g_ptr_array_add(entries, rs_room_entry_copy(RS_ROOM_ITEM(items->pdata[i])->entry));
    return entries;
}

RsRoomItem *rs_room_item_new(const RsLibraryEntry *entry)
{
    RsRoomItem *self = g_object_new(RS_TYPE_ROOM_ITEM, NULL);
    self->entry = rs_room_entry_copy(entry);
    return self;
}

void rs_room_item_changed(RsRoomItem *self)
{
    g_signal_emit_by_name(self, "changed");
}

char *rs_room_item_title(RsRoomItem *self)
{
    if (self->summary && self->summary->name && *self->summary->name)
        return g_strdup(self->summary->name);
    g_autofree char *stem = rs_file_stem(self->entry->file);
    return g_utf8_make_valid(stem, -1);
}

static void finalize(GObject *object)
{
    RsRoomItem *self = RS_ROOM_ITEM(object);
    rs_room_entry_free(self->entry);
    g_clear_pointer(&self->summary, rs_summary_free);
    G_OBJECT_CLASS(rs_room_item_parent_class)->finalize(object);
}

static void rs_room_item_class_init(RsRoomItemClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    RS_SIGNAL(class, "changed", 0);
}

static void rs_room_item_init(RsRoomItem *self)
{
}
