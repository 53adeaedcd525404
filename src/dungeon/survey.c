#include "dungeon/survey.h"

#include "base/error.h"
#include "dungeon/plan.h"

static void clear_level(gpointer level)
{
    g_free(((RsLevelSurvey *)level)->failure);
}

static void clear_unused(RsUnusedRoom *room)
{
    g_free(room->file);
    g_free(room->reason);
}

void rs_survey_free(RsSurvey *survey)
{
    g_array_unref(survey->levels);
    g_array_unref(survey->unused);
    g_free(survey);
}

static void note_level(RsLevelSurvey *figures, const RsLevel *level, guint32 seed, GArray *ways,
                       GHashTable *used)
{
    if (ways->len == 0 || level->way < figures->shortest_way) {
        figures->shortest_way = level->way;
        figures->shortest_seed = seed;
    }
    if (level->way > figures->longest_way) {
        figures->longest_way = level->way;
        figures->longest_seed = seed;
    }
    g_array_append_val(ways, level->way);
    for (guint node = 0; node < level->rooms->len; node++) {
        const char *file = rs_level_placement(level, (int)node)->file;
        if (file && !g_hash_table_contains(used, file))
            g_hash_table_add(used, g_strdup(file));
    }
}

static gboolean shares_a_width(const RsStock *stock, const RsStockRoom *room)
{
    for (int i = 0; i < stock->count; i++)
        if (i != room->index && stock->rooms[i].widths & room->widths)
            return TRUE;
    return FALSE;
}

static char *explain_unused(const RsRecipe *recipe, const RsStockRoom *room)
{
    g_autoptr(GPtrArray) reasons = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    RS_PTR_ARRAY_EACH (const RsPlan, plan, recipe->plans) {
        if (!plan->refusals)
            continue;
        const char *reason = plan->refusals[room->index];
        if (!reason)
            return g_strdup(shares_a_width(recipe->stock, room)
                                ? "it is allowed, but never fitted or came up"
                                : "no other room has a door of the same width");
        if (!g_ptr_array_find(reasons, reason, NULL))
            g_ptr_array_add(reasons, (gpointer)reason);
    }
    return g_strjoinv(", or ", (char **)reasons->pdata);
}

static int compare_ints(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

static void survey_seed(RsSurvey *survey, const RsRecipe *recipe, guint32 seed, GPtrArray *ways,
                        GHashTable *used, GCancellable *cancellable)
{
    gboolean failed = FALSE;
    for (guint i = 0; i < recipe->plans->len; i++) {
        RsLevelSurvey *figures = &g_array_index(survey->levels, RsLevelSurvey, i);
        g_autoptr(GError) error = NULL;
        g_autoptr(RsLevel) level = rs_level_build(recipe, i, seed, cancellable, &error);
        failed |= !level;
        if (level) {
            note_level(figures, level, seed, ways->pdata[i], used);
        } else if (figures->failures++ == 0) {
            figures->failed_seed = seed;
            figures->failure = g_strdup(rs_error_cause(error));
        }
    }
    survey->failures += failed;
}

RsSurvey *rs_survey_run(const RsRecipe *recipe, guint32 first_seed, int runs, RsProgress progress,
                        gpointer data, GCancellable *cancellable)
{
    g_autoptr(RsSurvey) survey = g_new(RsSurvey, 1);
    *survey = (RsSurvey){first_seed, runs, .room_count = recipe->stock->count,
                         .levels = RS_ARRAY_NEW(RsLevelSurvey, clear_level),
                         .unused = RS_ARRAY_NEW(RsUnusedRoom, clear_unused)};
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) ways = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < recipe->plans->len; i++) {
        RsLevelSurvey figures = {((RsPlan *)recipe->plans->pdata[i])->architect->name};
        g_array_append_val(survey->levels, figures);
        g_ptr_array_add(ways, g_array_new(FALSE, FALSE, sizeof(int)));
    }
    for (int run = 0; run < runs; run++) {
        survey_seed(survey, recipe, first_seed + run, ways, used, cancellable);
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
        if (progress)
            progress(run + 1, runs, data);
    }
    for (guint i = 0; i < ways->len; i++) {
        GArray *sorted = ways->pdata[i];
        g_array_sort(sorted, compare_ints);
        if (sorted->len > 0)
            g_array_index(survey->levels, RsLevelSurvey, i).median_way =
                g_array_index(sorted, int, sorted->len / 2);
    }
    for (int i = 0; i < recipe->stock->count; i++) {
        const RsStockRoom *room = &recipe->stock->rooms[i];
        if (g_hash_table_contains(used, room->file))
            continue;
        RsUnusedRoom unused = {g_strdup(room->file), explain_unused(recipe, room)};
        g_array_append_val(survey->unused, unused);
    }
    return g_steal_pointer(&survey);
}

char *rs_survey_describe(const RsSurvey *survey)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "%d of %d seeds built, from seed %u\n",
                           survey->runs - survey->failures, survey->runs, survey->first_seed);
    for (guint i = 0; i < survey->levels->len; i++) {
        const RsLevelSurvey *level = &g_array_index(survey->levels, RsLevelSurvey, i);
        g_string_append_printf(text, "level %u (%s): %d failures", i + 1, level->architect,
                               level->failures);
        if (level->failures < survey->runs)
            g_string_append_printf(
                text, "; the way to the end is %d steps, from %d (seed %u) to %d (seed %u)",
                level->median_way, level->shortest_way, level->shortest_seed, level->longest_way,
                level->longest_seed);
        g_string_append_c(text, '\n');
        if (level->failure)
            g_string_append_printf(text, "  seed %u: %s\n", level->failed_seed, level->failure);
    }
    if (survey->room_count > 0)
        g_string_append_printf(text, "%u of %d rooms never used\n", survey->unused->len,
                               survey->room_count);
    RS_ARRAY_EACH (const RsUnusedRoom, room, survey->unused)
        g_string_append_printf(text, "  %s: %s\n", room->file, room->reason);
    return g_string_free(text, FALSE);
}

static cJSON *level_json(const RsLevelSurvey *level, int runs)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "architect", level->architect);
    cJSON_AddNumberToObject(json, "failures", level->failures);
    if (level->failure) {
        cJSON *first = cJSON_AddObjectToObject(json, "first_failure");
        cJSON_AddNumberToObject(first, "seed", level->failed_seed);
        cJSON_AddStringToObject(first, "message", level->failure);
    }
    if (level->failures < runs) {
        cJSON *way = cJSON_AddObjectToObject(json, "way");
        cJSON_AddNumberToObject(way, "shortest", level->shortest_way);
        cJSON_AddNumberToObject(way, "median", level->median_way);
        cJSON_AddNumberToObject(way, "longest", level->longest_way);
    }
    return json;
}

char *rs_survey_print(const RsSurvey *survey)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "seed", survey->first_seed);
    cJSON_AddNumberToObject(json, "runs", survey->runs);
    cJSON_AddNumberToObject(json, "failures", survey->failures);
    cJSON *levels = cJSON_AddArrayToObject(json, "levels");
    for (guint i = 0; i < survey->levels->len; i++)
        cJSON_AddItemToArray(
            levels, level_json(&g_array_index(survey->levels, RsLevelSurvey, i), survey->runs));
    cJSON *unused = cJSON_AddArrayToObject(json, "unused");
    RS_ARRAY_EACH (const RsUnusedRoom, room, survey->unused) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "room", room->file);
        cJSON_AddStringToObject(item, "reason", room->reason);
        cJSON_AddItemToArray(unused, item);
    }
    return rs_json_print(json);
}
