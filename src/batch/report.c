#include "batch/report.h"

#include "check/check.h"
#include "io/text.h"
#include "resolve/colliders.h"
#include "roll/possible.h"

static void clear_file(RsReportFile *file)
{
    g_free(file->path);
    g_array_unref(file->problems);
}

static void add_file(RsReport *report, const char *path, GArray *problems)
{
    if (problems->len == 0)
        return;
    RsReportFile file = {g_strdup(path), g_array_ref(problems)};
    g_array_append_val(report->files, file);
}

/* Returns the codes that any of the libraries switches off. */
static RsProblemSet add_settings(RsReport *report, const GPtrArray *libraries)
{
    RsProblemSet off = 0;
    const char *last_root = "";
    RS_PTR_ARRAY_EACH (const RsLibrary, library, libraries) {
        off |= rs_problem_set_from_names(library->settings.checks_off);
        if (g_str_equal(library->root, last_root) || off & RS_PROBLEM_BIT(RS_PROBLEM_UNKNOWN_CHECK))
            continue;
        last_root = library->root;
        g_autofree char *path = g_build_filename(library->root, RS_SETTINGS_FILE, NULL);
        g_autoptr(GArray) problems = rs_problems_new();
        rs_check_code_names(library->settings.checks_off, problems);
        add_file(report, path, problems);
    }
    return off;
}

static void add_unused_tiles(RsReport *report, const RsTheme *theme, GHashTable *pinned)
{
    for (int i = 0; i < theme->tile_count; i++) {
        const RsTile *tile = &theme->tiles[i];
        gboolean inherited = !g_str_equal(tile->path, theme->path);
        if (tile->used || tile->generated || inherited || g_hash_table_contains(pinned, tile))
            continue;
        g_autoptr(GArray) problems = rs_problems_new();
        RsProblem *problem = rs_problems_add(
            problems, RS_PROBLEM_TILE_UNUSED, NULL, -1, -1,
            "no marker, rule, stamp or pin uses the tile \"%s\"; use it or remove it", tile->name);
        problem->line = tile->line;
        problem->column = tile->column;
        add_file(report, tile->path, problems);
    }
}

static void add_collider_gaps(RsReport *report, const RsTheme *theme)
{
    gboolean across = FALSE;
    int gap = rs_theme_wall_gap(theme, &across);
    g_autoptr(GArray) problems = rs_problems_new();
    if (gap > 0)
        rs_problems_add(
            problems, RS_PROBLEM_COLLIDER_GAPS, NULL, -1, -1,
            "the colliders of a wall that runs %s have gaps of %d pixel%s, which small "
            "things pass through; give \"wall\" a collider such as {\"inset\": [%d, 0, 0, %d]}",
            across ? "east to west" : "north to south", gap, rs_text_plural(gap), across ? 0 : gap,
            across ? gap : 0);
    add_file(report, theme->path, problems);
}

/* One that cannot be read is passed over. */
static GPtrArray *open_own_themes(const RsLibrary *library)
{
    GPtrArray *themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref);
    GStrv exported = library->settings.export_themes;
    for (guint i = 0; i <= (exported ? g_strv_length(exported) : 0); i++) {
        RsTheme *theme = i ? rs_theme_open(exported[i - 1], library->root, NULL)
                           : rs_theme_open_for_library(library, NULL, NULL);
        if (theme)
            g_ptr_array_add(themes, theme);
    }
    return themes;
}

/* With no theme named, those of the library's settings may still give a cell its entity. They are
 * loaded only for a room that has an `at:` line in doubt. */
static void excuse_properties(const RsLibrary *library, const GPtrArray *summaries)
{
    g_autoptr(GPtrArray) themes = NULL;
    for (guint i = 0; i < summaries->len; i++) {
        RsSummary *summary = summaries->pdata[i];
        if (!(summary->codes & RS_PROBLEM_BIT(RS_PROBLEM_PROPERTY_UNUSED)))
            continue;
        themes = themes ? themes : open_own_themes(library);
        g_autoptr(RsRoom) room = rs_library_load_room(rs_library_entry(library, i), NULL);
        g_autoptr(RsRoom) rolled = room && rs_room_rolls(room) ? rs_possible_sample(room) : NULL;
        for (guint t = 0; room && t < themes->len; t++) {
            g_autoptr(RsFinished) finished = rs_resolve(rolled ? rolled : room, themes->pdata[t]);
            rs_check_excuse_properties(finished, summary->problems);
        }
        summary->codes = rs_problems_codes(summary->problems);
    }
}

RsReport *rs_report_new(const GPtrArray *libraries, GPtrArray *themes, int jobs)
{
    g_autoptr(GPtrArray) summaries =
        g_ptr_array_new_with_free_func((GDestroyNotify)rs_summary_free);
    RS_PTR_ARRAY_EACH (const RsLibrary, library, libraries) {
        GPtrArray *own = rs_summaries_load(library, themes, jobs);
        if (!themes)
            excuse_properties(library, own);
        g_ptr_array_extend_and_steal(summaries, own);
    }
    rs_summaries_match_doors(summaries);

    RsReport *report = g_new(RsReport, 1);
    *report = (RsReport){RS_ARRAY_NEW(RsReportFile, clear_file), summaries->len};
    RsProblemSet off = add_settings(report, libraries);
    g_autoptr(GHashTable) pinned = g_hash_table_new(NULL, NULL);
    RS_PTR_ARRAY_EACH (const RsSummary, summary, summaries) {
        add_file(report, summary->path, summary->problems);
        for (guint t = 0; summary->pinned && t < summary->pinned->len; t++)
            g_hash_table_add(pinned, summary->pinned->pdata[t]);
    }
    for (guint i = 0; themes && i < themes->len; i++)
        if (!(off & RS_PROBLEM_BIT(RS_PROBLEM_TILE_UNUSED)))
            add_unused_tiles(report, themes->pdata[i], pinned);
    for (guint i = 0; themes && i < themes->len; i++)
        if (!(off & RS_PROBLEM_BIT(RS_PROBLEM_COLLIDER_GAPS)))
            add_collider_gaps(report, themes->pdata[i]);
    return report;
}

void rs_report_free(RsReport *report)
{
    if (!report)
        return;
    g_array_unref(report->files);
    g_free(report);
}
