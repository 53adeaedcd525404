#include "model/parts.h"

#include "base/error.h"
#include "io/file.h"
#include "model/room_source.h"
#include "model/room_text.h"

/* A file that was asked for by name, or that has the tag `part`. */
typedef struct {
    char *file;
    GStrv tags;
    RsRoom *read; /* until it is bound */
    RsPart *part; /* from then on */
    char *fault;  /* why it cannot be used */
    gboolean is_binding;
} Known;

struct RsParts {
    char *root;
    const RsRoomSource *source;
    GMutex mutex;
    GHashTable *by_file; /* -> Known */
    GPtrArray *tagged;   /* Known, in the order of their files; NULL until a tag is asked for */
    int depth;
};

static void clear_part(gpointer data)
{
    RsPart *part = data;
    g_free(part->file);
    rs_room_free(part->room);
}

static void unref_part(gpointer part)
{
    g_atomic_rc_box_release_full(part, clear_part);
}

static void free_known(gpointer data)
{
    Known *known = data;
    g_free(known->file);
    g_strfreev(known->tags);
    rs_room_free(known->read);
    g_clear_pointer(&known->part, unref_part);
    g_free(known->fault);
    g_free(known);
}

RsParts *rs_parts_new(const char *root, const RsRoomSource *source)
{
    RsParts *parts = g_new0(RsParts, 1);
    parts->root = g_strdup(root);
    parts->source = source;
    parts->by_file = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_known);
    g_mutex_init(&parts->mutex);
    return parts;
}

void rs_parts_free(RsParts *parts)
{
    if (!parts)
        return;
    g_free(parts->root);
    g_clear_pointer(&parts->tagged, g_ptr_array_unref);
    g_hash_table_unref(parts->by_file);
    g_mutex_clear(&parts->mutex);
    g_free(parts);
}

const char *rs_parts_root(const RsParts *parts)
{
    return parts->root;
}

/* The tags of a part that cannot be read whole, so that its fault reaches the slots that ask for
 * them; or NULL. */
static GStrv tags_of_broken(GBytes *bytes)
{
    g_autofree char *text =
        g_utf8_make_valid(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_autoptr(RsRoom) header = rs_room_new(0, 0, NULL);
    for (RsLine line = {.next = text}; rs_text_next_line(&line);)
        if (g_ascii_strncasecmp(line.start, "tags", strlen("tags")) == 0)
            rs_room_header_read(header, &(RsHeader){.format = 2}, &line, NULL);
    return header->is_part ? g_strdupv(header->tags) : NULL;
}

/* Takes `bytes`, which with `markers` may be NULL. */
static Known *read_known(RsParts *parts, const char *file, GBytes *bytes, const RsMarkers *markers)
{
    g_autofree char *path = g_build_filename(parts->root, file, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    const RsRoom *unsaved = rs_room_source_unsaved(parts->source, path);
    g_autoptr(GBytes) source = bytes || unsaved ? bytes : rs_file_read_bytes(path, &error);
    g_autoptr(RsMarkers) found = source && !markers ? rs_markers_for_folder(folder, &error) : NULL;
    Known *known = g_new0(Known, 1);
    known->file = g_strdup(file);
    if (unsaved)
        known->read = rs_room_copy(unsaved);
    else if (!error)
        known->read = rs_room_parse(g_bytes_get_data(source, NULL), g_bytes_get_size(source), path,
                                    markers ? markers : found, &error);
    if (error) {
        known->fault = g_strdup_printf("cannot be read: %s", error->message);
        known->tags = source && g_bytes_get_size(source) ? tags_of_broken(source) : NULL;
    } else if (known->read->is_part) {
        known->tags = g_strdupv(known->read->tags);
    } else {
        known->fault = g_strdup("is no part; give it format: 2 and the tag \"part\"");
    }
    g_hash_table_insert(parts->by_file, known->file, known);
    return known;
}

/* Most rooms are no parts, and need not be parsed to tell. Two bytes a character hide the word. */
static gboolean may_be_part(GBytes *bytes)
{
    gsize size = g_bytes_get_size(bytes);
    const char *text = g_bytes_get_data(bytes, NULL);
    gboolean in_tags = FALSE;
    for (gsize i = 0; i + 4 <= size; i++) {
        char first = g_ascii_tolower(text[i]);
        if (!first || (first == 'p' && in_tags && g_ascii_strncasecmp(text + i, "part", 4) == 0))
            return TRUE;
        in_tags = first == 't' ? in_tags || g_ascii_strncasecmp(text + i, "tags", 4) == 0
                               : in_tags && first != '\n';
    }
    return FALSE;
}

static void find_tagged(RsParts *parts)
{
    parts->tagged = g_ptr_array_new();
    g_autoptr(RsLibrary) library = rs_library_open(parts->root, NULL);
    for (guint i = 0; library && i < library->entries->len; i++) {
        const RsLibraryEntry *entry = rs_library_entry(library, i);
        Known *known = g_hash_table_lookup(parts->by_file, entry->file);
        const RsRoom *unsaved = rs_room_source_unsaved(parts->source, entry->path);
        g_autoptr(GBytes) bytes = known || unsaved ? NULL : rs_file_read_bytes(entry->path, NULL);
        if (!known && (unsaved ? unsaved->is_part : bytes && may_be_part(bytes)))
            known = read_known(parts, entry->file, g_steal_pointer(&bytes), entry->markers);
        if (known && known->tags)
            g_ptr_array_add(parts->tagged, known);
    }
}

static void bind_slots(RsParts *parts, RsRoom *room);

static void bind_known(RsParts *parts, Known *known)
{
    if (known->part || known->fault)
        return;
    known->is_binding = TRUE;
    parts->depth++;
    bind_slots(parts, known->read);
    parts->depth--;
    known->is_binding = FALSE;
    RsPart *part = known->part = g_atomic_rc_box_new(RsPart);
    *part = (RsPart){g_strdup(known->file), g_steal_pointer(&known->read), 1, 1};
    RS_ARRAY_EACH (const RsPartSlot, slot, part->room->slots) {
        int most = 0;
        for (guint i = 0; slot->parts && i < slot->parts->len; i++) {
            const RsPart *inner = slot->parts->pdata[i];
            part->depth = MAX(part->depth, inner->depth + 1);
            most = MAX(most, inner->placed);
        }
        part->placed = MIN(part->placed + most, RS_PARTS_MAX_PLACED + 1);
        if (slot->fault && !known->fault)
            known->fault = g_strdup_printf("has a fault on line %d: %s", slot->line, slot->fault);
    }
}

guint8 rs_part_turns(const RsPart *part, const RsPartSlot *slot)
{
    const guint8 sideways = 0xaa; /* those with RS_TURN_DIAGONAL */
    int width = part->room->width, height = part->room->height;
    return slot->turns &
           ((width == slot->cells.width && height == slot->cells.height ? ~sideways : 0) |
            (height == slot->cells.width && width == slot->cells.height ? sideways : 0));
}

void rs_part_places(const RsPart *part, const RsMarkers *markers, guint8 *places)
{
    const RsMarkers *own = part->room->markers;
    for (int i = 0; i < own->count; i++) {
        gboolean stays =
            i < markers->count && g_str_equal(own->markers[i].name, markers->markers[i].name);
        int place = stays ? i : rs_markers_by_name(markers, own->markers[i].name);
        places[i] = place < 0 ? RS_FLOOR : place;
    }
}

/* A marker that the part, or one inside it, can come to and `markers` lacks; or NULL. */
static const char *missing_marker(const RsPart *part, const RsMarkers *markers, GHashTable *seen)
{
    const RsRoom *room = part->room;
    if (!g_hash_table_add(seen, (gpointer)part))
        return NULL;
    for (int i = RS_BUILT_IN_MARKERS; i < room->markers->count; i++) {
        const char *name = room->markers->markers[i].name;
        if (rs_markers_by_name(markers, name) >= 0)
            continue;
        gboolean used = rs_room_find_next(room, i, &(RsPoint){-1, 0});
        RS_ARRAY_EACH (const RsRoll, roll, room->rolls)
            RS_ARRAY_EACH (const RsOdds, outcome, roll->outcomes)
                used |= g_str_equal(outcome->name, name);
        if (used)
            return name;
    }
    const char *name = NULL;
    RS_ARRAY_EACH (const RsPartSlot, slot, room->slots)
        for (guint i = 0; !name && slot->parts && i < slot->parts->len; i++)
            name = missing_marker(slot->parts->pdata[i], markers, seen);
    return name;
}

/* Adds the part to the slot's. Returns why it cannot be, or NULL. */
static char *add_part(RsParts *parts, const RsRoom *room, RsPartSlot *slot, Known *known)
{
    if (known->is_binding)
        return g_strdup_printf(
            "the part %s holds itself, in a circle of parts; remove one of its slots", known->file);
    if (parts->depth < 4 * RS_PARTS_MAX_DEPTH)
        bind_known(parts, known);
    if (known->fault)
        return g_strdup_printf("the part %s %s", known->file, known->fault);
    if (!known->part || known->part->depth > RS_PARTS_MAX_DEPTH)
        return g_strdup_printf("the part %s holds parts deeper than the limit of %d", known->file,
                               RS_PARTS_MAX_DEPTH);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const char *marker = missing_marker(known->part, room->markers, seen);
    if (marker)
        return g_strdup_printf(
            "the part %s has the marker \"%s\", which this room's marker set lacks", known->file,
            marker);
    g_ptr_array_add(slot->parts, g_atomic_rc_box_acquire(known->part));
    return NULL;
}

/* One that cannot be read is taken to fit, so that its fault is told. */
static gboolean fits(const Known *known, const RsPartSlot *slot)
{
    RsRoom *room = known->part ? known->part->room : known->read;
    return !room || rs_part_turns(&(RsPart){.room = room}, slot);
}

static char *describe_misfit(const Known *known, const RsPartSlot *slot)
{
    const RsRoom *room = known->part ? known->part->room : known->read;
    gboolean on_its_side = room->width == slot->cells.height && room->height == slot->cells.width;
    return g_strdup_printf("the part %s is %dx%d, and does not fit this slot of %dx%d; %s",
                           known->file, room->width, room->height, slot->cells.width,
                           slot->cells.height,
                           on_its_side ? "give it turn=any" : "make them one size");
}

static char *bind_file(RsParts *parts, const RsRoom *room, RsPartSlot *slot)
{
    g_autofree char *named = rs_room_file_name(slot->file);
    g_autofree char *root = g_canonicalize_filename(parts->root, NULL);
    g_autofree char *path = g_canonicalize_filename(named, root);
    g_autofree char *file = rs_file_relative(root, path);
    if (g_path_is_absolute(named) || g_str_has_prefix(file, "../"))
        return g_strdup_printf("the part %s lies outside the library; give a path from its root",
                               slot->file);
    Known *known = g_hash_table_lookup(parts->by_file, file);
    if (!known && !g_file_test(path, G_FILE_TEST_EXISTS) &&
        !rs_room_source_unsaved(parts->source, path))
        return g_strdup_printf("there is no part %s in %s, the library's root", file, parts->root);
    known = known ? known : read_known(parts, file, NULL, NULL);
    return known->fault || fits(known, slot) ? add_part(parts, room, slot, known)
                                             : describe_misfit(known, slot);
}

static char *describe_no_tag(const RsParts *parts, const char *tag)
{
    g_autoptr(GPtrArray) tags = g_ptr_array_new();
    RS_PTR_ARRAY_EACH (const Known, known, parts->tagged)
        for (char **other = known->tags; *other; other++)
            if (!rs_text_same(*other, "part") &&
                !g_ptr_array_find_with_equal_func(tags, *other, g_str_equal, NULL))
                g_ptr_array_add(tags, *other);
    g_ptr_array_add(tags, NULL);
    g_autofree char *hint = rs_error_suggest(tag, (const char *const *)tags->pdata);
    return g_strdup_printf("no part has the tag \"%s\"; %s", tag, hint);
}

static char *bind_tag(RsParts *parts, const RsRoom *room, RsPartSlot *slot)
{
    if (!parts->tagged)
        find_tagged(parts);
    const Known *misfit = NULL;
    RS_PTR_ARRAY_EACH (Known, known, parts->tagged) {
        if (!rs_tags_contain(known->tags, slot->tag))
            continue;
        char *fault = fits(known, slot) ? add_part(parts, room, slot, known) : NULL;
        if (fault)
            return fault;
        misfit = misfit ? misfit : known;
    }
    if (slot->parts->len)
        return NULL;
    return misfit ? describe_misfit(misfit, slot) : describe_no_tag(parts, slot->tag);
}

static void bind_slots(RsParts *parts, RsRoom *room)
{
    int placed = 0;
    RS_ARRAY_EACH (RsPartSlot, slot, room->slots) {
        g_clear_pointer(&slot->parts, g_ptr_array_unref);
        g_free(slot->fault);
        slot->parts = g_ptr_array_new_with_free_func(unref_part);
        slot->fault = slot->tag ? bind_tag(parts, room, slot) : bind_file(parts, room, slot);
        int most = 0;
        RS_PTR_ARRAY_EACH (const RsPart, part, slot->parts)
            most = MAX(most, part->placed);
        if ((placed += most) > RS_PARTS_MAX_PLACED && !slot->fault)
            slot->fault =
                g_strdup_printf("with those inside them, these are more parts than the limit of %d",
                                RS_PARTS_MAX_PLACED);
        if (slot->fault)
            g_clear_pointer(&slot->parts, g_ptr_array_unref);
    }
}

void rs_parts_bind(RsParts *parts, RsRoom *room)
{
    if (!room->slots->len)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&parts->mutex);
    bind_slots(parts, room);
}

void rs_room_bind_alone(RsRoom *room, const RsRoomSource *source)
{
    if (!room->slots->len)
        return;
    g_autofree char *folder = g_path_get_dirname(room->path ? room->path : "");
    g_autofree char *root = rs_library_root_of(folder);
    g_autoptr(RsParts) parts = rs_parts_new(root, source);
    rs_parts_bind(parts, room);
}

void rs_room_list_parts(const RsRoom *room, GHashTable *found)
{
    RS_ARRAY_EACH (const RsPartSlot, slot, room->slots)
        for (guint i = 0; slot->parts && i < slot->parts->len; i++)
            if (g_hash_table_add(found, slot->parts->pdata[i]))
                rs_room_list_parts(((RsPart *)slot->parts->pdata[i])->room, found);
}
