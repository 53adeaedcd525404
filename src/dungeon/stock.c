#include "dungeon/stock.h"

#include "base/error.h"
#include "dungeon/rolling.h"
#include "io/text.h"
#include "model/entity.h"

/* The level's marker set while markers of other folders join it. It borrows their strings. */
typedef struct {
    RsMarker markers[RS_MARKERS_MAX];
    int count;
} Merged;

RsStock *rs_stock_new(const char *folder, const RsRoomSource *source)
{
    RsStock *stock = g_new0(RsStock, 1);
    stock->folder = g_strdup(folder);
    stock->source = rs_room_source_ref(source);
    stock->markers = rs_markers_new_built_in();
    return stock;
}

void rs_stock_free(RsStock *stock)
{
    for (int i = 0; i < stock->count; i++) {
        RsStockRoom *room = &stock->rooms[i];
        g_free(room->file);
        g_free(room->path);
        g_free(room->unfit);
        g_clear_error(&room->problem);
        g_clear_pointer(&room->room, rs_room_free);
        g_clear_pointer(&room->sealed, rs_room_free);
        rs_room_free(room->rolling);
        g_free(room->doubtful);
        for (guint turn = 0; turn < G_N_ELEMENTS(room->footprints); turn++)
            rs_footprint_free(room->footprints[turn]);
    }
    g_free(stock->rooms);
    rs_markers_unref(stock->markers);
    rs_room_source_unref(stock->source);
    g_free(stock->folder);
    g_free(stock);
}

static gboolean character_is_taken(const Merged *merged, gunichar character)
{
    for (int i = 0; i < merged->count; i++)
        if (merged->markers[i].character == character)
            return TRUE;
    return FALSE;
}

/* The marker's place in `merged`, where it is added if new; -1 when it cannot be. */
static int merge_marker(Merged *merged, const RsMarker *marker)
{
    static const char spare[] = "ABCDFGHIJKLMNOPQRTUVWXYZabcdfghijklmnopqrtuvwxyz0123456789!$%&*";
    for (int i = 0; i < merged->count; i++) {
        const RsMarker *known = &merged->markers[i];
        if (g_str_equal(known->name, marker->name))
            return known->behaves_as == marker->behaves_as &&
                           g_strcmp0(known->entity, marker->entity) == 0
                       ? i
                       : -1;
    }
    if (merged->count == RS_MARKERS_MAX)
        return -1;
    RsMarker added = *marker;
    for (const char *next = spare; character_is_taken(merged, added.character); next++)
        added.character = (guchar)*next;
    merged->markers[merged->count] = added;
    return merged->count++;
}

/* Rewrites the room's cells as places in `merged`. */
static void merge_room(Merged *merged, RsStockRoom *entry)
{
    RsRoom *room = entry->room;
    int places[RS_MARKERS_MAX];
    for (int marker = 0; marker < room->markers->count; marker++) {
        gboolean is_used = entry->rolled_markers >> marker & 1 ||
                           rs_room_find_next(room, marker, &(RsPoint){-1, 0});
        places[marker] = marker >= RS_BUILT_IN_MARKERS && is_used
                             ? merge_marker(merged, &room->markers->markers[marker])
                             : marker;
        if (places[marker] < 0) {
            entry->unfit = g_strdup_printf(
                "its marker \"%s\" does not fit in one set with those of the other folders",
                room->markers->markers[marker].name);
            return;
        }
    }
    for (int i = 0; i < room->width * room->height; i++)
        room->cells[i] = places[room->cells[i]];
}

/* Adds the kinds of the room's folder to `*kinds`, unless its objects would then mean something
 * else. */
static void merge_kinds(RsKinds **kinds, RsStockRoom *entry)
{
    const RsKinds *own = entry->room->markers->kinds;
    if (!own->path || rs_kinds_equal(own, *kinds))
        return;
    g_autoptr(RsKinds) united = rs_kinds_unite(*kinds, own, NULL);
    g_autoptr(GArray) entities = rs_room_entities(entry->room);
    RS_ARRAY_EACH (const RsEntity, entity, entities) {
        if (entity->kind &&
            !(united &&
              rs_kind_same_fields(entity->kind, rs_kinds_find(united, entity->kind->name)))) {
            entry->unfit = g_strdup_printf(
                "its kind \"%s\" does not fit in one set with those of the other folders",
                entity->kind->name);
            return;
        }
    }
    if (united) {
        rs_kinds_unref(*kinds);
        *kinds = g_steal_pointer(&united);
    }
}

static gboolean unite_markers(RsStock *stock, GError **error)
{
    Merged merged = {.count = stock->markers->count};
    memcpy(merged.markers, stock->markers->markers, sizeof merged.markers);
    g_autoptr(RsKinds) kinds = rs_kinds_ref(stock->markers->kinds);
    for (int i = 0; i < stock->count; i++) {
        RsStockRoom *entry = &stock->rooms[i];
        if (!entry->unfit)
            merge_kinds(&kinds, entry);
        if (!entry->unfit && g_strcmp0(entry->room->markers->path, stock->markers->path) != 0)
            merge_room(&merged, entry);
    }
    if (merged.count > stock->markers->count) {
        g_autofree char *text = rs_markers_print(merged.markers, merged.count);
        g_autofree char *path = g_build_filename(stock->folder, RS_MARKERS_FILE, NULL);
        RsMarkers *united = rs_markers_parse(text, strlen(text), path, error);
        if (!united)
            return FALSE;
        rs_markers_unref(stock->markers);
        stock->markers = united;
    }
    g_autoptr(RsMarkers) plain = stock->markers;
    stock->markers = rs_markers_with_kinds(plain, kinds);
    for (int i = 0; i < stock->count; i++) {
        if (stock->rooms[i].unfit)
            continue;
        rs_markers_unref(stock->rooms[i].room->markers);
        stock->rooms[i].room->markers = rs_markers_ref(stock->markers);
    }
    return TRUE;
}

static void read_room(const RsStock *stock, RsStockRoom *entry, const RsLibraryEntry *source)
{
    entry->file = g_strdup(source->file);
    entry->path = g_strdup(source->path);
    RsRoom *room = entry->room = rs_room_source_load_entry(stock->source, source, &entry->problem);
    if (!room) {
        entry->unfit = g_strdup_printf("it cannot be read: %s", rs_error_cause(entry->problem));
        return;
    }
    g_clear_pointer(&room->source, g_bytes_unref);
    entry->is_passed_over =
        room->is_part || room->placements->len > 0 || rs_tags_contain(room->tags, RS_LEVEL_TAG);
    if (entry->is_passed_over)
        entry->unfit = g_strdup(room->is_part ? "it is a part" : "it is a whole level");
    else if (MAX(room->width, room->height) > RS_STOCK_MAX_SIDE)
        entry->unfit = g_strdup_printf("it is more than %d cells across", RS_STOCK_MAX_SIDE);
    else
        rs_rolling_prepare(entry);
}

static void measure_room(RsStockRoom *entry)
{
    RsFootprint *plain = rs_footprint_measure(entry->room, entry->doubtful, &entry->sealed,
                                              &entry->heart, &entry->unfit);
    if (!plain)
        return;
    plain->source = entry;
    entry->footprints[RS_TURN_NONE] = plain;
    for (guint turn = 1; turn < G_N_ELEMENTS(entry->footprints); turn++)
        entry->footprints[turn] = rs_footprint_turn(plain, (RsTurn)turn);
    for (int i = 0; i < plain->port_count; i++)
        entry->widths |= rs_port_bit(&plain->ports[i]);
    entry->capacity = rs_footprint_capacity(plain, entry->widths);
}

gboolean rs_stock_load(RsStock *stock, GError **error)
{
    if (stock->loaded)
        return TRUE;
    g_autoptr(RsLibrary) library = rs_library_open(stock->folder, error);
    RsMarkers *markers = library ? rs_markers_for_folder(library->folder, error) : NULL;
    if (!markers)
        return FALSE;
    rs_markers_unref(stock->markers);
    stock->markers = markers;
    stock->loaded = TRUE;
    stock->count = library->entries->len;
    stock->rooms = g_new0(RsStockRoom, stock->count);
    for (int i = 0; i < stock->count; i++) {
        stock->rooms[i].index = i;
        read_room(stock, &stock->rooms[i], rs_library_entry(library, i));
    }
    if (!unite_markers(stock, error))
        return FALSE;
    for (int i = 0; i < stock->count; i++)
        if (!stock->rooms[i].unfit)
            measure_room(&stock->rooms[i]);
    return TRUE;
}

const RsStockRoom *rs_stock_find(const RsStock *stock, const char *name)
{
    g_autofree char *file = g_strdelimit(g_strdup(name), "\\", '/');
    const char *bare = g_str_has_prefix(file, "./") ? file + 2 : file;
    g_autofree char *suffixed = g_strconcat(bare, RS_ROOM_SUFFIX, NULL);
    for (int i = 0; i < stock->count; i++)
        if (g_str_equal(stock->rooms[i].file, bare) || g_str_equal(stock->rooms[i].file, suffixed))
            return &stock->rooms[i];
    for (int i = 0; i < stock->count; i++) {
        const RsRoom *room = stock->rooms[i].room;
        if (room && room->name && rs_text_same(room->name, name))
            return &stock->rooms[i];
    }
    return NULL;
}

GStrv rs_stock_tags(const RsStock *stock)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) tags = g_strv_builder_new();
    for (int i = 0; i < stock->count; i++)
        for (char **tag = stock->rooms[i].room ? stock->rooms[i].room->tags : NULL; tag && *tag;
             tag++)
            if (g_hash_table_add(seen, *tag))
                g_strv_builder_add(tags, *tag);
    return g_strv_builder_end(tags);
}

gboolean rs_stock_room_has_tags(const RsStockRoom *room, GStrv tags)
{
    for (; tags && *tags; tags++)
        if (!room->room || !rs_tags_contain(room->room->tags, *tags))
            return FALSE;
    return TRUE;
}

int rs_stock_usual_size(const GPtrArray *rooms)
{
    gint64 sum = 0;
    for (guint i = 0; i < rooms->len; i++) {
        RsRect extent = ((RsStockRoom *)rooms->pdata[i])->footprints[RS_TURN_NONE]->extent;
        sum += extent.width + extent.height - 2;
    }
    return (int)(sum / MAX(2 * rooms->len, 1));
}
