/* Works out every file that a job will write, before it writes any. */
#include "base/error.h"
#include "batch/export_job.h"
#include "io/system.h"

/* Clashes come by the thousand when a library is named twice. */
#define MOST_CLASHES 10

typedef struct {
    RsExport *job;
    GPtrArray *groups, *errors, *notes;
    GHashTable *owners;   /* the name of each output -> what it is made from, for messages */
    GHashTable *tilesets; /* name -> GBytes, which the job holds */
    guint clashes;
    gboolean refused;
} Plan;

static void clear_part(gpointer data)
{
    RsExportPart *part = data;
    g_free(part->suffix);
    g_ptr_array_unref(part->names);
}

static void clear_index(RsExportIndex *index)
{
    for (guint i = 0; i < index->entries->len; i++)
        if (index->entries->pdata[i])
            index->exporter->free_entry(index->entries->pdata[i]);
    g_ptr_array_unref(index->entries);
    g_free(index->name);
}

static void free_group(gpointer data)
{
    RsPlannedGroup *group = data;
    g_ptr_array_unref(group->shown.room_names);
    g_ptr_array_unref(group->shown.marker_sets);
    g_free(group->prefix);
    g_ptr_array_unref(group->items);
    g_array_unref(group->parts);
    g_array_unref(group->indexes);
    g_free(group);
}

/* Takes `name`. */
static void claim(Plan *plan, char *name, const char *owner)
{
    const char *first = g_hash_table_lookup(plan->owners, name);
    if (!first) {
        g_hash_table_insert(plan->owners, name, (gpointer)owner);
        return;
    }
    g_autofree char *path = g_build_filename(plan->job->options.out, name, NULL);
    GError *error = NULL;
    if (plan->clashes++ < MOST_CLASHES) {
        rs_error_at(&error, path, 0, 0,
                    "two outputs have this name, one from %s and one from %s; rename one, or "
                    "export them to different folders",
                    first, owner);
        g_ptr_array_add(plan->errors, error);
    }
    g_free(name);
}

static RsPlannedGroup *add_group(Plan *plan, const RsTheme *theme, gboolean own_folder)
{
    const RsExportOptions *options = &plan->job->options;
    RsPlannedGroup *group = g_new0(RsPlannedGroup, 1);
    group->shown = (RsExportGroup){.theme = theme,
                                   .margin = options->margin,
                                   .shared_tiles = options->shared_tiles,
                                   .jobs = options->jobs,
                                   .scale = options->scale,
                                   .split_layers = options->split_layers,
                                   .room_names = g_ptr_array_new(),
                                   .marker_sets = g_ptr_array_new()};
    group->prefix = own_folder ? g_strconcat(theme->id, "/", NULL) : g_strdup("");
    group->items = g_ptr_array_new();
    group->parts = RS_ARRAY_NEW(RsExportPart, clear_part);
    group->indexes = RS_ARRAY_NEW(RsExportIndex, clear_index);
    g_ptr_array_add(plan->groups, group);
    return group;
}

static void add_item(RsPlannedGroup *group, RsExportItem *item)
{
    GPtrArray *sets = group->shown.marker_sets;
    g_ptr_array_add(group->items, item);
    g_ptr_array_add(group->shown.room_names, item->name);
    /* Each room that is named alone has its own copy of the marker set. */
    if (item->markers &&
        !g_ptr_array_find_with_equal_func(sets, item->markers, rs_markers_and_kinds_equal, NULL))
        g_ptr_array_add(sets, item->markers);
}

static void form_groups(Plan *plan)
{
    const RsExport *job = plan->job;
    for (guint t = 0; t < job->themes->len; t++) {
        RsPlannedGroup *group =
            add_group(plan, g_ptr_array_index(job->themes, t), job->themes->len > 1);
        for (guint i = 0; i < job->items->len; i++)
            if (!((RsExportItem *)g_ptr_array_index(job->items, i))->theme)
                add_item(group, g_ptr_array_index(job->items, i));
        group->shown.lone = group->items->len == 1 && !job->has_whole_folder;
        group->shown.name = job->has_selection ? "selection" : "library";
    }
    for (guint i = 0; i < job->items->len; i++) {
        RsExportItem *item = g_ptr_array_index(job->items, i);
        if (!item->theme)
            continue;
        RsPlannedGroup *group = add_group(plan, item->theme, FALSE);
        add_item(group, item);
        group->shown.lone = TRUE;
    }
}

static gboolean plan_format(Plan *plan, RsPlannedGroup *group, const RsExporter *exporter)
{
    g_autoptr(GPtrArray) suffixes = g_ptr_array_new_with_free_func(g_free);
    GError *error = NULL;
    if (exporter->suffix) {
        g_ptr_array_add(suffixes, g_strdup(exporter->suffix));
    } else if (!exporter->list_suffixes(&group->shown, suffixes, &error)) {
        g_ptr_array_add(plan->errors, error);
        return FALSE;
    }
    for (guint i = 0; i < suffixes->len; i++) {
        RsExportPart part = {exporter, i, g_strdup(g_ptr_array_index(suffixes, i)),
                             exporter->name_files ? exporter->name_files(&group->shown)
                                                  : g_ptr_array_ref(group->shown.room_names)};
        g_array_append_val(group->parts, part);
    }
    g_autofree char *name = exporter->name_index ? exporter->name_index(&group->shown) : NULL;
    if (name) {
        RsExportIndex index = {exporter, g_strconcat(group->prefix, name, NULL), g_ptr_array_new()};
        g_ptr_array_set_size(index.entries, (int)group->items->len);
        g_array_append_val(group->indexes, index);
        claim(plan, g_strdup(index.name), "the library as a whole");
    }
    return TRUE;
}

/* Puts the theme as the group's folder knows it in the place of the group's own. */
static gboolean plan_ids(Plan *plan, RsPlannedGroup *group)
{
    const RsExportOptions *options = &plan->job->options;
    gboolean has_tilesets = FALSE;
    for (int i = 0; rs_exporter(i); i++)
        has_tilesets |= options->formats >> i & 1 && rs_exporter(i)->add_tilesets;
    if (!has_tilesets)
        return TRUE;
    RsTileIdsRequest request = {options->out, options->extrude, options->renumber,
                                plan->job->tile_ids, plan->notes};
    GError *error = NULL;
    const RsTileIds *ids = rs_tile_ids_open(&request, group->prefix, group->shown.theme, &error);
    if (!ids) {
        g_ptr_array_add(plan->errors, error);
        return FALSE;
    }
    group->shown.theme = ids->theme;
    group->shown.first_pieces = ids->first_pieces;
    group->shown.extrude = ids->extrude;
    return TRUE;
}

/* Groups in one folder may share a tileset. */
static void plan_tilesets(Plan *plan, const RsPlannedGroup *group)
{
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (int i = 0; rs_exporter(i); i++)
        if (group->formats >> i & 1 && rs_exporter(i)->add_tilesets)
            rs_exporter(i)->add_tilesets(&group->shown, files);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(files), (GCompareFunc)strcmp);
    for (GList *link = names; link; link = link->next) {
        g_autofree char *name = g_strconcat(group->prefix, link->data, NULL);
        GBytes *bytes = g_hash_table_lookup(files, link->data);
        GBytes *known = g_hash_table_lookup(plan->tilesets, name);
        if (known && g_bytes_equal(known, bytes))
            continue;
        rs_export_add_file(plan->job, name, bytes, NULL);
        g_hash_table_insert(plan->tilesets, g_strdup(name), bytes);
        claim(plan, g_strdup(name), group->shown.theme->path);
    }
}

static void plan_group(Plan *plan, RsPlannedGroup *group)
{
    if (!plan_ids(plan, group)) {
        plan->refused = TRUE;
        return;
    }
    if (group->shown.lone)
        group->shown.name = g_ptr_array_index(group->shown.room_names, 0);
    for (int i = 0; rs_exporter(i); i++)
        if (plan->job->options.formats >> i & 1 && plan_format(plan, group, rs_exporter(i)))
            group->formats |= 1U << i;
    plan_tilesets(plan, group);
    for (guint i = 0; i < group->items->len; i++) {
        const RsExportItem *item = g_ptr_array_index(group->items, i);
        RS_ARRAY_EACH (const RsExportPart, part, group->parts)
            claim(plan, g_strconcat(group->prefix, part->names->pdata[i], part->suffix, NULL),
                  item->path ? item->path : item->file);
    }
}

GPtrArray *rs_export_plan(RsExport *job, RsExportReport *report)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(free_group);
    g_autoptr(GHashTable) owners =
        g_hash_table_new_full(rs_system_hash_name, rs_system_same_name, g_free, NULL);
    g_autoptr(GHashTable) tilesets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Plan plan = {job, groups, report->errors, report->notes, owners, tilesets, 0};
    for (guint i = 0; i < job->files->len; i++) {
        const RsExportFile *file = g_ptr_array_index(job->files, i);
        claim(&plan, g_strdup(file->name), file->name);
    }
    form_groups(&plan);
    for (guint i = 0; i < groups->len && plan.clashes == 0 && !plan.refused; i++)
        plan_group(&plan, g_ptr_array_index(groups, i));
    return plan.clashes == 0 && !plan.refused ? g_steal_pointer(&groups) : NULL;
}
