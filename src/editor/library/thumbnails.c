#include "editor/library/thumbnails.h"

#include "editor/kind_icon.h"
#include "editor/texture.h"
#include "render/marker_art.h"
#include "render/render.h"
#include "roll/roll.h"
#include "session/room/object_view.h"

#define MAX_THREADS 4
/* What an entry counts as, whatever its picture. */
#define ENTRY_BYTES 1024
/* A room is drawn no larger than if it had this many cells from top to bottom. */
#define FEWEST_ROWS 7
#define FEWEST_PART_ROWS 3
#define SMALLEST_ICON 3

typedef struct Order Order;

typedef struct {
    RsRoomItem *item;
    RsPoint box;
    GdkTexture *texture; /* or NULL */
    gboolean made;       /* `texture` is what came of these two: */
    guint revision, theme_serial;
    Order *order; /* on its way, or NULL */
    GList link;   /* in `recent` */
} Entry;

struct RsThumbnails {
    RsSession *session;
    GHashTable *entries; /* a set of Entry */
    GQueue recent;       /* Entry, the last one used first */
    gsize bytes;
    guint theme_serial, order_count;
    GThreadPool *pool;
};

/* All that a worker needs. It is made and freed on the main thread. */
struct Order {
    RsThumbnails *owner; /* these two only while it is not `withdrawn` */
    Entry *entry;
    int withdrawn; /* atomic */
    gint64 frame;
    guint number, revision, theme_serial;
    RsPoint box;
    RsLibraryEntry *source;
    RsRoomSource *rooms, *parts_source;
    RsParts *parts; /* of `parts_source` */
    RsTheme *theme;
    GdkTexture *texture;
};

/* Cells come out a whole number of pixels wide, where they are large enough for that to show. */
static RsImage *draw_room(const RsRoom *room, const RsTheme *theme, RsPoint box)
{
    int fewest = room->is_part ? FEWEST_PART_ROWS : FEWEST_ROWS;
    if (!theme || room->width > box.x || room->height > box.y)
        return rs_marker_art_room(room, box.x, box.y, MAX(box.y / fewest, 1));
    double aspect = (double)theme->tile_width / theme->tile_height;
    double cell = MIN((double)box.y / MAX(room->height, fewest), box.x / (room->width * aspect));
    if (cell >= 6)
        cell = (int)cell;
    int width = MAX((int)(room->width * cell * aspect), 1),
        height = MAX((int)(room->height * cell), 1);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(RsImage) picture = rs_render_thumbnail(finished, width, height);
    if (picture->height >= height - 1)
        return g_steal_pointer(&picture);
    return rs_texture_resample(picture, rs_image_bounds(picture), width, height);
}

/* Areas would hide the room, so only points show. */
static void draw_objects(RsImage *picture, const RsRoom *room)
{
    double width = (double)picture->width / room->width,
           height = (double)picture->height / room->height;
    int side = (int)MIN(width, height);
    g_autoptr(GHashTable) icons =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)rs_image_free);
    RS_ARRAY_EACH (const RsObject, object, room->objects) {
        if (side < SMALLEST_ICON || rs_object_view_is_area(room, object))
            continue;
        if (!g_hash_table_contains(icons, object->kind))
            g_hash_table_insert(icons, object->kind,
                                rs_kind_icon_image(room->markers->kinds, object->kind, side));
        const RsImage *icon = g_hash_table_lookup(icons, object->kind);
        rs_image_draw(picture, (int)((object->box.x + 0.5) * width) - side / 2,
                      (int)((object->box.y + 0.5) * height) - side / 2, icon, rs_image_bounds(icon),
                      0);
    }
}

static gsize entry_bytes(const Entry *entry)
{
    GdkTexture *texture = entry->texture;
    return ENTRY_BYTES +
           (texture ? gdk_texture_get_width(texture) * gdk_texture_get_height(texture) * 4 : 0);
}

static void withdraw(Entry *entry)
{
    if (entry->order)
        g_atomic_int_set(&entry->order->withdrawn, TRUE);
    entry->order = NULL;
}

static void entry_free(gpointer data)
{
    Entry *entry = data;
    withdraw(entry);
    g_clear_object(&entry->texture);
    g_object_unref(entry->item);
    g_free(entry);
}

static void drop(RsThumbnails *self, Entry *entry)
{
    self->bytes -= entry_bytes(entry);
    g_queue_unlink(&self->recent, &entry->link);
    g_hash_table_remove(self->entries, entry);
}

/* An entry that is waited for stays. */
static void trim(RsThumbnails *self)
{
    for (GList *link = self->recent.tail; link && self->bytes > RS_THUMBNAILS_MAX_BYTES;) {
        Entry *entry = link->data;
        link = link->prev;
        if (!entry->order)
            drop(self, entry);
    }
}

static void deliver(Order *order)
{
    Entry *entry = order->entry;
    order->owner->bytes -= entry_bytes(entry);
    g_set_object(&entry->texture, order->texture);
    order->owner->bytes += entry_bytes(entry);
    entry->made = TRUE;
    entry->revision = order->revision;
    entry->theme_serial = order->theme_serial;
    trim(order->owner);
    entry->order = NULL;
    rs_room_item_changed(entry->item);
}

static gboolean finish_order(gpointer data)
{
    Order *order = data;
    if (!g_atomic_int_get(&order->withdrawn))
        deliver(order);
    rs_room_entry_free(order->source);
    rs_room_source_unref(order->rooms);
    rs_room_source_unref(order->parts_source);
    g_clear_pointer(&order->theme, rs_theme_unref);
    g_clear_object(&order->texture);
    g_free(order);
    return G_SOURCE_REMOVE;
}

static void fill_order(gpointer data, gpointer unused)
{
    Order *order = data;
    if (!g_atomic_int_get(&order->withdrawn)) {
        g_autoptr(RsRoom) room = rs_room_source_load_entry(order->rooms, order->source, NULL);
        if (room)
            rs_parts_bind(order->parts, room);
        room = rs_roll_own_anyway(room);
        g_autoptr(RsImage) picture = room ? draw_room(room, order->theme, order->box) : NULL;
        if (picture)
            draw_objects(picture, room);
        order->texture = picture ? rs_texture_new(picture) : NULL;
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, finish_order, order, NULL);
}

static int compare_orders(gconstpointer a, gconstpointer b, gpointer unused)
{
    const Order *left = a, *right = b;
    if (left->frame != right->frame)
        return left->frame > right->frame ? -1 : 1;
    return left->number < right->number ? -1 : 1;
}

static void place_order(RsThumbnails *self, Entry *entry, gint64 frame)
{
    const RsTheme *theme = rs_session_theme(self->session);
    const RsRoom *unsaved = rs_session_unsaved_room(self->session, entry->item->entry->path);
    entry->order = g_new(Order, 1);
    *entry->order = (Order){
        .owner = self,
        .entry = entry,
        .frame = frame,
        .number = self->order_count++,
        .revision = entry->item->revision,
        .theme_serial = self->theme_serial,
        .box = entry->box,
        .source = rs_room_entry_copy(entry->item->entry),
        .rooms = unsaved ? rs_session_rooms(self->session) : NULL,
        .parts_source = rs_room_source_ref(self->session->parts),
        .parts = rs_session_parts(self->session),
        .theme = theme ? rs_theme_ref(theme) : NULL,
    };
    g_thread_pool_push(self->pool, entry->order, NULL);
}

GdkTexture *rs_thumbnails_get(RsThumbnails *self, RsRoomItem *item, RsPoint box, gint64 frame)
{
    Entry *entry = g_hash_table_lookup(self->entries, &(Entry){item, box});
    if (entry) {
        g_queue_unlink(&self->recent, &entry->link);
    } else {
        entry = g_new(Entry, 1);
        *entry = (Entry){g_object_ref(item), box, .link.data = entry};
        g_hash_table_add(self->entries, entry);
        self->bytes += entry_bytes(entry);
    }
    g_queue_push_head_link(&self->recent, &entry->link);
    gboolean fresh = entry->made && entry->revision == item->revision &&
                     entry->theme_serial == self->theme_serial;
    if (!fresh && !entry->order)
        place_order(self, entry, frame);
    return entry->texture;
}

void rs_thumbnails_withdraw(RsThumbnails *self, RsRoomItem *item, RsPoint box)
{
    Entry *entry = g_hash_table_lookup(self->entries, &(Entry){item, box});
    if (entry && !entry->made)
        drop(self, entry);
    else if (entry)
        withdraw(entry);
}

static void on_theme_changed(RsThumbnails *self)
{
    self->theme_serial++;
}

static guint hash_entry(gconstpointer data)
{
    const Entry *entry = data;
    return g_direct_hash(entry->item) + entry->box.x;
}

static gboolean same_entry(gconstpointer a, gconstpointer b)
{
    const Entry *left = a, *right = b;
    return left->item == right->item && left->box.x == right->box.x && left->box.y == right->box.y;
}

void rs_thumbnails_free(RsThumbnails *self)
{
    g_signal_handlers_disconnect_by_data(self->session->open_library, self);
    g_hash_table_unref(self->entries);
    g_thread_pool_free(self->pool, FALSE, TRUE);
    g_free(self);
}

RsThumbnails *rs_thumbnails_new(RsSession *session)
{
    RsThumbnails *self = g_new0(RsThumbnails, 1);
    self->session = session;
    self->entries = g_hash_table_new_full(hash_entry, same_entry, entry_free, NULL);
    int threads = CLAMP((int)g_get_num_processors() - 1, 1, MAX_THREADS);
    self->pool = g_thread_pool_new(fill_order, NULL, threads, FALSE, NULL);
    g_thread_pool_set_sort_function(self->pool, compare_orders, NULL);
    g_signal_connect_swapped(session->open_library, "theme-changed", G_CALLBACK(on_theme_changed),
                             self);
    return self;
}
