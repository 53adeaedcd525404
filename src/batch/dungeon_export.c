#include "batch/dungeon_export.h"

#include "base/error.h"
#include "batch/export_job.h"
#include "batch/export_record.h"
#include "dungeon/manifest.h"
#include "dungeon/stock.h"
#include "io/file.h"
#include "io/json.h"
#include "roll/roll.h"

static guint64 written_at(const RsExport *job, const char *name)
{
    g_autofree char *path = g_build_filename(job->options.out, name, NULL);
    return rs_file_time(path);
}

/* The dungeon that the recipe gives for the seed in the folder's dungeon.json; or NULL. */
static RsDungeon *rebuild(const RsExport *job, const RsRecipe *recipe)
{
    g_autofree char *path = g_build_filename(job->options.out, RS_MANIFEST_FILE, NULL);
    g_autoptr(RsJsonFile) file = rs_json_load(path, NULL);
    const cJSON *seed = file ? rs_json_get(rs_json_root(file), "seed").node : NULL;
    if (!cJSON_IsNumber(seed))
        return NULL;
    return rs_dungeon_build(recipe, (guint32)CLAMP(seed->valuedouble, 0, G_MAXUINT32), NULL, NULL);
}

/* The first release kept no record of levels, which are the job's `files` from `first` on. Such a
 * level is untouched if its seed gives it again. When none does, the recipe has changed, and a
 * level is untouched if it is no newer than the dungeon.json that was written after it. */
static void recognise_unrecorded(RsExport *job, guint first, const RsRecipe *recipe, guint levels)
{
    RsExportFile **files = (RsExportFile **)job->files->pdata + first;
    guint64 manifest = written_at(job, RS_MANIFEST_FILE);
    g_autoptr(RsExportRecord) record =
        manifest ? rs_export_record_open(job->options.out, FALSE, NULL) : NULL;
    if (!record || rs_export_record_has(record, files[0]->name))
        return;
    g_autoptr(RsDungeon) old = rebuild(job, recipe);
    gboolean same_recipe = FALSE;
    for (guint i = 0; old && i < levels; i++) {
        g_autofree char *path = g_build_filename(job->options.out, files[i]->name, NULL);
        files[i]->earlier = rs_room_print(rs_dungeon_level(old, i)->room);
        same_recipe |= rs_file_holds(path, files[i]->earlier);
    }
    for (guint i = 0; !same_recipe && i < levels; i++) {
        g_autofree char *path = g_build_filename(job->options.out, files[i]->name, NULL);
        g_autoptr(RsRoom) room = rs_room_load(path, NULL, NULL);
        g_clear_pointer(&files[i]->earlier, g_bytes_unref);
        if (room && rs_tags_contain(room->tags, RS_LEVEL_TAG) &&
            written_at(job, files[i]->name) <= manifest)
            files[i]->earlier = g_bytes_ref(room->source);
    }
    /* It wrote markers.json just after dungeon.json, and then the record. */
    guint64 end = MIN(written_at(job, RS_EXPORT_RECORD), manifest + G_USEC_PER_SEC);
    g_autofree char *markers = g_build_filename(job->options.out, RS_MARKERS_FILE, NULL);
    if (recipe->stock->markers->path && written_at(job, RS_MARKERS_FILE) <= end)
        files[levels + 1]->earlier = rs_file_read_bytes(markers, NULL);
}

/* A new file `name` would also apply to the rooms that are in the folder already, in place of
 * `today`, which may be NULL. */
static gboolean check_replaces_nothing(const RsExport *job, const char *name, const char *today,
                                       GError **error)
{
    g_autofree char *path = g_build_filename(job->options.out, name, NULL);
    if (!today || g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autoptr(RsExportRecord) record = rs_export_record_open(job->options.out, FALSE, NULL);
    return !record || !rs_export_record_is_shared(record) ||
           rs_error_at(error, path, 0, 0,
                       "this file would take the place of %s for the rooms here; choose another "
                       "folder",
                       today);
}

static gboolean check_markers_fit(const RsExport *job, const RsMarkers *markers, GError **error)
{
    g_autoptr(RsMarkers) today = rs_markers_for_folder(job->options.out, NULL);
    return !today || ((!markers->path || rs_markers_equal(today, markers) ||
                       check_replaces_nothing(job, RS_MARKERS_FILE, today->path, error)) &&
                      (!markers->kinds->path || rs_kinds_equal(today->kinds, markers->kinds) ||
                       check_replaces_nothing(job, RS_KINDS_FILE, today->kinds->path, error)));
}

/* Levels with one theme share its tileset, although each may have loaded it anew. */
static const RsTheme *first_alike(const GPtrArray *themes, guint index)
{
    const RsTheme *own = themes->pdata[index];
    for (guint i = 0; i < index; i++)
        if (g_str_equal(((RsTheme *)themes->pdata[i])->path, own->path))
            return themes->pdata[i];
    return own;
}

static void add_markers_and_kinds(RsExport *job, const RsMarkers *markers)
{
    if (markers->path) {
        char *text = rs_markers_print(markers->markers, markers->count);
        g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
        rs_export_add_file(job, RS_MARKERS_FILE, bytes, RS_MARKERS_FILE);
        g_ptr_array_add(job->sources, g_strdup(markers->path));
    }
    if (markers->kinds->path) {
        char *text = rs_kinds_print_without_icons(markers->kinds);
        g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
        rs_export_add_file(job, RS_KINDS_FILE, bytes, RS_KINDS_FILE);
        g_ptr_array_add(job->sources, g_strdup(markers->kinds->path));
    }
}

void rs_export_add_rolls(RsExport *job, const RsRoom *room, guint32 seed, int count)
{
    GError **error = &job->problem;
    g_autoptr(RsMarkers) today = rs_markers_for_folder(job->options.out, NULL);
    gboolean brings_its_own = !today || !rs_markers_and_kinds_equal(today, room->markers);
    if (brings_its_own && !check_markers_fit(job, room->markers, error))
        return;
    g_autofree char *stem = rs_file_stem(room->path);
    for (int i = 0; i < count; i++, seed++) {
        g_autofree char *file = g_strdup_printf("%s-%u" RS_ROOM_SUFFIX, stem, seed);
        g_autofree char *path = g_build_filename(job->options.out, file, NULL);
        g_autoptr(RsRoom) plain = rs_roll(room, seed, error);
        g_autoptr(GBytes) text =
            plain ? rs_room_print_for(plain, plain->markers, path, error) : NULL;
        if (!text)
            return;
        rs_export_add_file(job, file, text, file);
    }
    g_ptr_array_add(job->sources, g_strdup(room->path));
    if (brings_its_own)
        add_markers_and_kinds(job, room->markers);
}

void rs_export_add_dungeon(RsExport *job, const RsRecipe *recipe, const RsDungeon *dungeon,
                           const GPtrArray *themes)
{
    const RsMarkers *markers = recipe->stock->markers;
    GError **error = &job->problem;
    if (!check_markers_fit(job, markers, error))
        return;
    guint first = job->files->len;
    for (guint i = 0; i < dungeon->levels->len; i++) {
        const RsRoom *room = rs_dungeon_level(dungeon, i)->room;
        g_autofree char *file = rs_manifest_level_file(i);
        g_autofree char *path = g_build_filename(job->options.out, file, NULL);
        /* The built-in set brings no markers.json, so the folder's own set applies. */
        g_autoptr(GBytes) text = markers->path ? rs_room_print_for(room, room->markers, path, error)
                                               : rs_room_print_checked(room, path, error);
        if (!text)
            return;
        rs_export_add_file(job, file, text, file);
        if (themes)
            rs_export_add_room(job, file, room, first_alike(themes, i));
    }
    g_autoptr(GBytes) manifest = rs_manifest_print(dungeon);
    rs_export_add_file(job, RS_MANIFEST_FILE, manifest, NULL);
    add_markers_and_kinds(job, markers);
    recognise_unrecorded(job, first, recipe, dungeon->levels->len);
}
