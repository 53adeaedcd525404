#include "batch/export_stamps.h"

#include "base/parallel.h"
#include "io/file.h"
#include "io/system.h"
#include "io/write.h"

#include <libdeflate.h>

/* The cache folder never holds more files than this; one that is pushed out is only made again. */
#define CACHE_FILES 256

enum {
    IS_PART = 1,
    USES_PARTS = 2,
    SEALS_CUT = 4,
};

/* The file is a Head, and for each room an Entry, an Output for each part and the bytes of its
 * entry in the index, padded to 8. */
typedef struct {
    guint64 context, checksum;
} Head;

typedef struct {
    guint64 name, sources;
    guint32 flags, index_size;
} Entry;

typedef struct {
    guint64 stamp; /* 0 when it cannot be trusted */
    guint64 size, checksum;
} Output;

typedef struct {
    const Entry *old; /* or NULL */
    Entry entry;      /* `sources` is 0 for a room that cannot be trusted */
    gboolean is_current, is_noted;
} Room;

struct RsExportStamps {
    const RsExport *job;
    const RsPlannedGroup *group;
    char *path;
    guint64 context;
    GBytes *old;
    gboolean lost_a_part;
    GHashTable *marker_hashes; /* RsMarkers -> its guint64 */
    Room *rooms;
    Output *outputs; /* for each room, for each part */
    gint64 *times;   /* the same: when a stamp that was taken in this run can be trusted */
};

static guint64 hash_bytes(guint64 hash, const void *bytes, gsize size)
{
    for (gsize i = 0; i < size; i++)
        hash = (hash ^ ((const guint8 *)bytes)[i]) * 0x100000001b3U;
    return hash ^ hash >> 29;
}

static guint64 hash_text(guint64 hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text) + 1);
}

static guint64 hash_number(guint64 hash, guint64 number)
{
    return hash_bytes(hash, &number, sizeof number);
}

/* 0 unless the file was at rest by `time`. */
static guint64 trusted_stamp(const char *path, gint64 time)
{
    RsFileStamp stamp;
    return rs_system_stamp(path, &stamp) && stamp.settled < time
               ? hash_bytes(1, stamp.numbers, sizeof stamp.numbers) | 1
               : 0;
}

static guint64 hash_markers(const RsMarkers *markers)
{
    g_autofree char *text = rs_markers_print(markers->markers, markers->count);
    return hash_text(hash_text(1, text), markers->kinds->text);
}

/* All that every room of the group rests on; 0 when some of it is not known for sure. */
static guint64 hash_context(const RsExport *job, const RsPlannedGroup *group)
{
    const RsExportGroup *shown = &group->shown;
    const RsTheme *theme = shown->theme->original ? shown->theme->original : shown->theme;
    g_autofree char *program = rs_system_program();
    g_autofree char *out = g_canonicalize_filename(job->options.out, NULL);
    RsFileStamp own = {0};
    if (!theme->loaded_at || !program || !rs_system_stamp(program, &own))
        return 0;
    guint64 hash =
        hash_bytes(hash_text(hash_text(1, RS_VERSION), out), own.numbers, sizeof own.numbers);
    const int options[] = {(int)group->formats, shown->first_pieces, shown->extrude,
                           shown->margin,       shown->shared_tiles, shown->scale,
                           shown->split_layers, shown->lone};
    hash = hash_text(hash_text(hash_bytes(hash, options, sizeof options), group->prefix),
                     shown->theme->id);
    RS_PTR_ARRAY_EACH (const char, path, theme->files) {
        guint64 stamp = trusted_stamp(path, theme->loaded_at);
        if (!stamp)
            return 0;
        hash = hash_number(hash_text(hash, path), stamp);
    }
    for (int i = 0; i < shown->theme->piece_count; i++)
        hash = hash_text(hash, shown->theme->pieces[i].name);
    RS_PTR_ARRAY_EACH (const RsTileIds, ids, job->tile_ids) {
        g_autoptr(GBytes) bytes = ids->theme == shown->theme ? rs_tile_ids_print(ids) : NULL;
        hash = hash_number(hash, bytes ? rs_fingerprint_of(bytes).checksum : 0);
    }
    RS_PTR_ARRAY_EACH (const RsMarkers, markers, shown->marker_sets)
        hash = hash_number(hash, hash_markers(markers));
    return hash | 1;
}

static gboolean can_pass_over(const RsPlannedGroup *group)
{
    for (int i = 0; rs_exporter(i); i++)
        if (group->formats >> i & 1 && rs_exporter(i)->survey_room)
            return FALSE;
    /* An entry is kept as its bytes. */
    RS_ARRAY_EACH (const RsExportIndex, index, group->indexes)
        if (index->exporter->free_entry != (GDestroyNotify)g_bytes_unref)
            return FALSE;
    return group->indexes->len <= 1 && !group->shown.lone;
}

static gsize entry_size(const RsExportStamps *cache, const Entry *entry)
{
    return sizeof *entry + cache->group->parts->len * sizeof(Output) +
           ((gsize)entry->index_size + 7) / 8 * 8;
}

static void read_old(RsExportStamps *cache)
{
    gsize size = 0;
    cache->old = rs_file_read_bytes(cache->path, NULL);
    const Head *head = cache->old ? g_bytes_get_data(cache->old, &size) : NULL;
    if (size < sizeof *head || head->context != cache->context ||
        head->checksum != libdeflate_crc32(0, head + 1, size - sizeof *head))
        return;
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_int64_hash, g_int64_equal);
    const char *at = (const char *)(head + 1), *end = (const char *)head + size;
    guint next = 0, count = cache->group->items->len;
    for (; (gsize)(end - at) >= sizeof(Entry) &&
           (gsize)(end - at) >= entry_size(cache, (const Entry *)at);
         at += entry_size(cache, (const Entry *)at)) {
        const Entry *entry = (const Entry *)at;
        if (next < count && cache->rooms[next].entry.name == entry->name)
            cache->rooms[next++].old = entry;
        else
            g_hash_table_add(by_name, (gpointer)entry);
    }
    for (; next < count; next++)
        g_hash_table_steal_extended(by_name, &cache->rooms[next].entry.name,
                                    (gpointer *)&cache->rooms[next].old, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_name);
    for (const Entry *gone; g_hash_table_iter_next(&each, (gpointer *)&gone, NULL);)
        cache->lost_a_part |= (gone->flags & IS_PART) != 0;
}

RsExportStamps *rs_export_stamps_open(const RsExport *job, const RsPlannedGroup *group)
{
    guint64 context = can_pass_over(group) ? hash_context(job, group) : 0;
    if (!context)
        return NULL;
    g_autofree char *out = g_canonicalize_filename(job->options.out, NULL);
    guint64 slot =
        hash_text(hash_text(hash_text(group->formats, out), group->prefix), group->shown.name);
    g_autofree char *name = g_strdup_printf("%02x", (guint)(slot % CACHE_FILES));
    gsize count = group->items->len, files = count * group->parts->len;
    RsExportStamps *cache = g_new(RsExportStamps, 1);
    *cache = (RsExportStamps){
        job,
        group,
        g_build_filename(g_get_user_cache_dir(), "roomsmith", "exports", name, NULL),
        context,
        .marker_hashes = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .rooms = g_new0(Room, count),
        .outputs = g_new0(Output, files),
        .times = g_new0(gint64, files)};
    for (guint i = 0; i < count; i++) {
        const RsExportItem *item = group->items->pdata[i];
        cache->rooms[i].entry.name = hash_text(1, item->name);
        if (item->markers && !g_hash_table_contains(cache->marker_hashes, item->markers))
            g_hash_table_insert(
                cache->marker_hashes, item->markers,
                g_memdup2(&(guint64){hash_markers(item->markers)}, sizeof(guint64)));
    }
    read_old(cache);
    return cache;
}

static char *output_path(const RsExportStamps *cache, guint place, guint part)
{
    const RsExportPart *own = &g_array_index(cache->group->parts, RsExportPart, part);
    return g_strconcat(cache->job->options.out, "/", cache->group->prefix, own->names->pdata[place],
                       own->suffix, NULL);
}

/* Notes the output's stamp. It is 0 for no file. */
static void stamp_output(RsExportStamps *cache, guint index, const char *path)
{
    RsFileStamp stamp = {0};
    gboolean exists = rs_system_stamp(path, &stamp);
    cache->outputs[index].stamp =
        exists ? hash_bytes(1, stamp.numbers, sizeof stamp.numbers) | 1 : 0;
    cache->times[index] = stamp.settled;
}

static gboolean output_holds(RsExportStamps *cache, guint place, guint part)
{
    guint index = place * cache->group->parts->len + part;
    const Output *old = (const Output *)(cache->rooms[place].old + 1) + part;
    g_autofree char *path = output_path(cache, place, part);
    cache->outputs[index] = *old;
    stamp_output(cache, index, path);
    if (!cache->outputs[index].stamp || cache->outputs[index].stamp == old->stamp)
        return cache->outputs[index].stamp != 0;
    g_autoptr(GBytes) bytes = rs_file_read_bytes(path, NULL);
    return bytes && g_bytes_get_size(bytes) == old->size &&
           rs_fingerprint_of(bytes).checksum == old->checksum;
}

static void compare_room(guint place, guint worker, gpointer data)
{
    RsExportStamps *cache = data;
    const RsExportItem *item = cache->group->items->pdata[place];
    Room *room = &cache->rooms[place];
    guint64 stamp =
        item->problem || item->room || rs_room_source_unsaved(cache->job->options.rooms, item->path)
            ? 0
            : trusted_stamp(item->path, g_get_real_time());
    if (!stamp)
        return;
    guint64 hash =
        hash_number(stamp, *(guint64 *)g_hash_table_lookup(cache->marker_hashes, item->markers));
    hash =
        hash_text(hash_text(hash_text(hash, item->path), item->file), rs_parts_root(item->parts));
    room->entry.sources =
        hash_number(hash, (guint64)item->seed << 2 | item->has_seed << 1 | item->in_folder) | 1;
    room->is_current = room->old && room->old->sources == room->entry.sources;
    for (guint i = 0;
         room->is_current && !(room->old->flags & IS_PART) && i < cache->group->parts->len; i++)
        room->is_current = output_holds(cache, place, i);
}

/* Whether a room that changed is a part, was one, or cannot be read to tell. */
static gboolean has_a_part_changed(const RsExportStamps *cache)
{
    for (guint i = 0; i < cache->group->items->len; i++) {
        const RsExportItem *item = cache->group->items->pdata[i];
        const Room *room = &cache->rooms[i];
        if (room->old && room->entry.sources && room->old->sources == room->entry.sources)
            continue;
        g_autoptr(RsRoom) now =
            item->problem
                ? NULL
                : rs_room_source_load(cache->job->options.rooms, item->path, item->markers, NULL);
        if (!now || now->is_part || (room->old && room->old->flags & IS_PART))
            return TRUE;
    }
    return cache->lost_a_part;
}

void rs_export_stamps_compare(RsExportStamps *cache, GCancellable *cancellable)
{
    guint count = cache->group->items->len, with_parts = 0;
    rs_parallel_run(count, cache->job->options.jobs, compare_room, cache, cancellable);
    for (guint i = 0; i < count; i++)
        with_parts += cache->rooms[i].is_current && cache->rooms[i].old->flags & USES_PARTS;
    if (!with_parts || (!cache->job->lacks_parts && !has_a_part_changed(cache)))
        return;
    for (guint i = 0; i < count; i++)
        cache->rooms[i].is_current &=
            cache->rooms[i].is_current && !(cache->rooms[i].old->flags & USES_PARTS);
}

static gpointer *index_entry(const RsExportStamps *cache, guint place)
{
    const GArray *indexes = cache->group->indexes;
    return indexes->len ? &g_array_index(indexes, RsExportIndex, 0).entries->pdata[place] : NULL;
}

gboolean rs_export_stamps_recall(RsExportStamps *cache, guint place, RsStampedRoom *stamped)
{
    Room *room = &cache->rooms[place];
    RsExportItem *item = cache->group->items->pdata[place];
    guint parts = cache->group->parts->len;
    if (!room->is_current)
        return FALSE;
    const Output *outputs = (const Output *)(room->old + 1);
    room->entry = *room->old;
    room->is_noted = TRUE;
    item->is_passed_over = (room->entry.flags & IS_PART) != 0;
    item->used_parts = (room->entry.flags & USES_PARTS) != 0;
    stamped->seals_cut = (room->entry.flags & SEALS_CUT) != 0;
    for (guint i = 0; i < parts; i++)
        stamped->prints[i] = (RsFingerprint){outputs[i].size, (guint32)outputs[i].checksum};
    if (room->entry.index_size && index_entry(cache, place))
        *index_entry(cache, place) = g_bytes_new(outputs + parts, room->entry.index_size);
    return TRUE;
}

void rs_export_stamps_note(RsExportStamps *cache, guint place, const RsStampedRoom *stamped)
{
    Room *room = &cache->rooms[place];
    const RsExportItem *item = cache->group->items->pdata[place];
    guint parts = cache->group->parts->len;
    room->is_noted = TRUE;
    room->entry.flags = (item->is_passed_over ? IS_PART : 0) | (item->used_parts ? USES_PARTS : 0) |
                        (stamped->seals_cut ? SEALS_CUT : 0);
    /* Its parts may lie among files that this job does not look at. */
    room->entry.sources = item->used_parts && cache->job->lacks_parts ? 0 : room->entry.sources;
    for (guint i = 0; !item->is_passed_over && i < parts; i++) {
        g_autofree char *path = output_path(cache, place, i);
        cache->outputs[place * parts + i] =
            (Output){0, stamped->prints[i].size, stamped->prints[i].checksum};
        stamp_output(cache, place * parts + i, path);
    }
}

static void append_room(const RsExportStamps *cache, guint place, gint64 now, RsBuffer *out)
{
    static const char padding[8];
    guint parts = cache->group->parts->len;
    Room *room = &cache->rooms[place];
    GBytes *index = index_entry(cache, place) ? *index_entry(cache, place) : NULL;
    /* One that failed or was not reached stays listed, in case it is a part that then goes. */
    if (!room->is_noted)
        room->entry = (Entry){room->entry.name, 0, IS_PART};
    room->entry.index_size = index ? (guint32)g_bytes_get_size(index) : 0;
    rs_buffer_add(out, &room->entry, sizeof room->entry);
    for (guint i = place * parts; i < (place + 1) * parts; i++) {
        cache->outputs[i].stamp = cache->times[i] < now ? cache->outputs[i].stamp : 0;
        rs_buffer_add(out, &cache->outputs[i], sizeof(Output));
    }
    if (index)
        rs_buffer_bytes(out, index);
    rs_buffer_add(out, padding, (8 - room->entry.index_size % 8) % 8);
}

void rs_export_stamps_close(RsExportStamps *cache)
{
    RsBuffer out = {0};
    gint64 now = g_get_real_time();
    rs_buffer_add(&out, &(Head){cache->context}, sizeof(Head));
    for (guint i = 0; i < cache->group->items->len; i++)
        append_room(cache, i, now, &out);
    ((Head *)out.bytes)->checksum =
        libdeflate_crc32(0, out.bytes + sizeof(Head), out.length - sizeof(Head));
    g_autoptr(GBytes) bytes = rs_buffer_steal(&out);
    g_autofree char *folder = g_path_get_dirname(cache->path);
    if (!cache->old || !g_bytes_equal(bytes, cache->old)) {
        (void)g_unlink(cache->path);
        if (rs_file_make_folder(folder, NULL))
            rs_write_new(cache->path, bytes, NULL);
    }
    g_clear_pointer(&cache->old, g_bytes_unref);
    g_hash_table_unref(cache->marker_hashes);
    g_free(cache->rooms);
    g_free(cache->outputs);
    g_free(cache->times);
    g_free(cache->path);
    g_free(cache);
}
