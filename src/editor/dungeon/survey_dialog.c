#include "dungeon/survey.h"
#include "editor/dialog.h"
#include "editor/dungeon/parts.h"
#include "editor/text_list.h"

/* Where a row leads: to a room, or else to a level with a seed. */
typedef struct {
    const char *file;
    int level;
    guint32 seed;
} Lead;

typedef struct {
    RsDialog *dialog;
    RsRecipeEditing *editing;
    RsDungeonPreview *preview;
    guint32 seed;
    int runs;
    RsSurvey *survey;
    GtkStringList *list;
    GArray *leads;
} Surveying;

static void free_surveying(gpointer data)
{
    Surveying *surveying = data;
    g_clear_pointer(&surveying->survey, rs_survey_free);
    rs_dungeon_preview_unref(surveying->preview);
    g_array_unref(surveying->leads);
    g_free(surveying);
}

static void run(RsJob *job, gpointer data)
{
    Surveying *surveying = data;
    surveying->survey = rs_survey_run(surveying->preview->recipe, surveying->seed, surveying->runs,
                                      rs_job_progress, job, rs_job_cancellable(job));
}

static void add_row(Surveying *surveying, GPtrArray *rows, Lead lead, char *text)
{
    g_array_append_val(surveying->leads, lead);
    g_ptr_array_add(rows, text);
}

static void add_level_rows(Surveying *surveying, GPtrArray *rows, int index)
{
    const RsLevelSurvey *level = &g_array_index(surveying->survey->levels, RsLevelSurvey, index);
    if (level->failures > 0)
        add_row(surveying, rows, (Lead){NULL, index, level->failed_seed},
                g_strdup_printf("Level %d failed on %d of %d seeds\nSeed %u: %s", index + 1,
                                level->failures, surveying->runs, level->failed_seed,
                                level->failure));
    if (level->failures < surveying->runs)
        add_row(
            surveying, rows, (Lead){NULL, index, level->shortest_seed},
            g_strdup_printf(
                "Level %d: usually %d steps to the end\nFrom %d with seed %u to %d with seed %u",
                index + 1, level->median_way, level->shortest_way, level->shortest_seed,
                level->longest_way, level->longest_seed));
}

static void show_survey(gpointer data)
{
    Surveying *surveying = data;
    const RsSurvey *survey = surveying->survey;
    if (!survey)
        return;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < survey->levels->len; i++)
        add_level_rows(surveying, rows, (int)i);
    RS_ARRAY_EACH (const RsUnusedRoom, room, survey->unused)
        add_row(surveying, rows, (Lead){room->file},
                g_strdup_printf("Never used: %s\nBecause %s", room->file, room->reason));
    rs_text_list_set(surveying->list, rows);
    g_autoptr(GString) verdict = g_string_new(NULL);
    g_string_printf(verdict, "%d of %d seeds built", survey->runs - survey->failures, survey->runs);
    if (survey->room_count > 0)
        g_string_append_printf(verdict, " · %u of %d rooms never used", survey->unused->len,
                               survey->room_count);
    gtk_label_set_label(rs_dialog_get(surveying->dialog, "verdict"), verdict->str);
}

static void start(Surveying *surveying)
{
    static const RsJobKind kind = {"Building…", RS_JOB_STOPPABLE, run, show_survey};
    GtkSpinButton *runs = rs_dialog_get(surveying->dialog, "runs");
    gtk_spin_button_update(runs);
    surveying->runs = gtk_spin_button_get_value_as_int(runs);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    rs_text_list_set(surveying->list, none);
    gtk_label_set_label(rs_dialog_get(surveying->dialog, "verdict"), "");
    g_array_set_size(surveying->leads, 0);
    g_clear_pointer(&surveying->survey, rs_survey_free);
    rs_dialog_run(surveying->dialog, &kind, surveying);
}

static void follow_row(Surveying *surveying, guint row)
{
    Lead lead = g_array_index(surveying->leads, Lead, row);
    if (lead.file) {
        g_autofree char *path = rs_dungeon_preview_path(surveying->preview, lead.file);
        g_signal_emit_by_name(surveying->editing, "room-wanted", path, NULL);
    } else {
        rs_recipe_editing_set_level(surveying->editing, lead.level);
        rs_recipe_editing_set_seed(surveying->editing, lead.seed);
    }
    gtk_window_destroy(GTK_WINDOW(surveying->dialog));
}

void rs_survey_dialog_open(GtkWidget *parent, RsRecipeEditing *editing)
{
    RsDialog *dialog = rs_dialog_new(parent, "Many Seeds", "Run", "dungeon_survey_dialog");
    Surveying *surveying = g_new(Surveying, 1);
    *surveying = (Surveying){dialog,
                             rs_recipe_editing_lend(editing, dialog),
                             g_atomic_rc_box_acquire(editing->preview),
                             editing->seed,
                             .list = rs_text_list_attach(rs_dialog_get(dialog, "findings")),
                             .leads = g_array_new(FALSE, FALSE, sizeof(Lead))};
    rs_dialog_own(dialog, surveying, free_surveying);
    rs_dialog_connect(dialog, "findings", "activate", G_CALLBACK(follow_row));
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(start), surveying);
    gtk_window_present(GTK_WINDOW(dialog));
    start(surveying);
}
