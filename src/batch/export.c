#include "batch/export_job.h"

#include "io/file.h"
#include "io/text.h"
#include "roll/roll.h"

static void free_item(gpointer data)
{
    RsExportItem *item = data;
    g_free(item->file);
    g_free(item->name);
    g_free(item->path);
    g_clear_pointer(&item->markers, rs_markers_unref);
    g_clear_error(&item->problem);
    g_clear_pointer(&item->room, rs_room_free);
    g_clear_pointer(&item->theme, rs_theme_unref);
    g_free(item);
}

static void free_file(gpointer data)
{
    RsExportFile *file = data;
    g_free(file->name);
    g_bytes_unref(file->bytes);
    g_bytes_unref(file->earlier);
    g_free(file->room_file);
    g_free(file);
}

RsExportOptions rs_export_options_from(const RsSettings *settings)
{
    return (RsExportOptions){
        .scale = settings->export_scale,
        .split_layers = settings->export_split_layers,
        .prune = settings->export_prune,
        .has_extrude = settings->has_export_extrude,
        .extrude = settings->export_extrude,
        .margin = settings->export_margin,
        .shared_tiles = settings->export_shared_tiles,
    };
}

RsExport *rs_export_new(const RsExportOptions *options)
{
    RsExport *job = g_new0(RsExport, 1);
    job->options = *options;
    job->options.out = g_strdup(options->out);
    job->options.rooms = rs_room_source_ref(options->rooms);
    job->options.scale = CLAMP(options->scale, 1, RS_EXPORT_MAX_SCALE);
    job->options.extrude = options->has_extrude ? CLAMP(options->extrude, 0, RS_EXPORT_MAX_EXTRUDE)
                                                : RS_EXTRUDE_DEFAULT;
    job->tile_ids = g_ptr_array_new_with_free_func((GDestroyNotify)rs_tile_ids_free);
    job->themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref);
    job->items = g_ptr_array_new_with_free_func(free_item);
    job->files = g_ptr_array_new_with_free_func(free_file);
    job->sources = g_ptr_array_new_with_free_func(g_free);
    job->folders = g_ptr_array_new_with_free_func(g_free);
    job->parts = g_ptr_array_new_with_free_func((GDestroyNotify)rs_parts_free);
    return job;
}

void rs_export_free(RsExport *job)
{
    g_free((char *)job->options.out);
    rs_room_source_unref(job->options.rooms);
    g_ptr_array_unref(job->themes);
    g_ptr_array_unref(job->tile_ids);
    g_ptr_array_unref(job->items);
    g_ptr_array_unref(job->files);
    g_ptr_array_unref(job->sources);
    g_ptr_array_unref(job->folders);
    g_ptr_array_unref(job->parts);
    g_clear_error(&job->problem);
    g_free(job);
}

static RsTheme *keep_theme(RsExport *job, const RsTheme *theme)
{
    for (guint i = 0; i < theme->files->len; i++)
        g_ptr_array_add(job->sources, g_strdup(theme->files->pdata[i]));
    return rs_theme_ref(theme);
}

void rs_export_add_theme(RsExport *job, const RsTheme *theme)
{
    g_ptr_array_add(job->themes, keep_theme(job, theme));
}

static RsExportItem *new_item(const char *file, const char *path, const RsMarkers *markers)
{
    const char *slash = strrchr(file, '/');
    const char *base = slash ? slash + 1 : file, *dot = strrchr(base, '.');
    RsExportItem *item = g_new0(RsExportItem, 1);
    item->file = g_strdup(file);
    item->name = dot && dot > base ? g_strndup(file, dot - file) : g_strdup(file);
    item->path = g_strdup(path);
    item->markers = markers ? rs_markers_ref(markers) : NULL;
    return item;
}

RsRoom *rs_export_item_load(const RsExport *job, RsExportItem *item, GError **error)
{
    g_autoptr(RsRoom) room =
        rs_room_source_load(job->options.rooms, item->path, item->markers, error);
    if (!room || (item->is_passed_over = room->is_part && item->in_folder))
        return NULL;
    item->used_parts = room->slots->len > 0;
    rs_parts_bind(item->parts, room);
    room->seed = item->has_seed ? item->seed : room->seed;
    return rs_roll_own(g_steal_pointer(&room), error);
}

/* Takes `item`. Its seed names its rolls, so it is read now, and again for each. */
static void add_rolls(RsExport *job, RsExportItem *item)
{
    g_autoptr(RsRoom) room = item->problem ? NULL : rs_export_item_load(job, item, &item->problem);
    for (int i = 0; room && i < job->options.rolls; i++) {
        RsExportItem *roll = new_item(item->file, item->path, item->markers);
        g_free(roll->name);
        roll->parts = item->parts;
        roll->has_seed = TRUE;
        roll->seed = room->seed + i;
        roll->name = g_strdup_printf("%s-%u", item->name, roll->seed);
        g_ptr_array_add(job->items, roll);
    }
    if (room)
        free_item(item);
    else
        g_ptr_array_add(job->items, item);
}

void rs_export_add_library(RsExport *job, const RsLibrary *library, const char *const *only)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; only && only[i]; i++)
        g_hash_table_add(wanted, (gpointer)only[i]);
    guint count = 0;
    RsParts *parts = rs_parts_new(library->root, job->options.rooms);
    g_ptr_array_add(job->parts, parts);
    for (guint i = 0; i < library->entries->len; i++) {
        const RsLibraryEntry *entry = rs_library_entry(library, i);
        if (only && !g_hash_table_contains(wanted, entry->file))
            continue;
        const RsRoom *unsaved = rs_room_source_unsaved(job->options.rooms, entry->path);
        RsExportItem *item =
            new_item(entry->file, entry->path, unsaved ? unsaved->markers : entry->markers);
        item->problem = entry->problem && !unsaved ? g_error_copy(entry->problem) : NULL;
        item->parts = parts;
        item->in_folder = library->folders->len > 0;
        if (job->options.rolls)
            add_rolls(job, item);
        else
            g_ptr_array_add(job->items, item);
        count++;
    }
    job->lacks_parts |= count < library->entries->len || !library->folders->len ||
                        job->options.rolls || !rs_file_is_same(library->root, library->folder);
    job->has_selection |= count < library->entries->len;
    job->has_whole_folder |= count == library->entries->len && library->folders->len > 0;
    g_ptr_array_add(job->folders, g_canonicalize_filename(library->folder, NULL));
}

void rs_export_put_first(RsExport *job, GHashTable *paths)
{
    RS_PTR_ARRAY_EACH (RsExportItem, item, job->items)
        item->is_first |= item->path && g_hash_table_contains(paths, item->path);
}

void rs_export_add_room(RsExport *job, const char *file, const RsRoom *room, const RsTheme *theme)
{
    RsExportItem *item = new_item(file, room->path, room->markers);
    item->room = rs_room_copy(room);
    item->theme = keep_theme(job, theme);
    g_ptr_array_add(job->items, item);
}

void rs_export_add_file(RsExport *job, const char *name, GBytes *bytes, const char *room_file)
{
    RsExportFile *file = g_new(RsExportFile, 1);
    *file = (RsExportFile){g_strdup(name), g_bytes_ref(bytes), g_strdup(room_file)};
    g_ptr_array_add(job->files, file);
}

void rs_export_report_free(RsExportReport *report)
{
    g_ptr_array_unref(report->errors);
    g_ptr_array_unref(report->notes);
    g_free(report);
}

char *rs_export_report_describe(const RsExportReport *report)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u room%s: %u file%s written", report->rooms,
                    rs_text_plural(report->rooms), report->written,
                    rs_text_plural(report->written));
    if (report->unchanged > 0)
        g_string_append_printf(text, ", %u unchanged", report->unchanged);
    if (report->removed > 0)
        g_string_append_printf(text, ", %u removed", report->removed);
    if (report->errors->len > 0)
        g_string_append_printf(text, ", %u error%s", report->errors->len,
                               rs_text_plural(report->errors->len));
    if (report->cancelled)
        g_string_append(text, "; cancelled");
    return g_string_free(text, FALSE);
}
