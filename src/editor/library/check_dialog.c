#include "editor/library/dialogs.h"

#include "batch/report.h"
#include "editor/dialog.h"
#include "editor/display.h"
#include "editor/text_list.h"
#include "io/file.h"

/* Where a row of the list leads; it borrows from the report. */
typedef struct {
    const char *path;
    const RsProblem *problem;
} Finding;

typedef struct {
    RsDialog *dialog;
    RsWorkspace *workspace;
    GtkStringList *list;
    GArray *findings;
    RsReport *shown;
    gboolean stale; /* a check was switched while the rooms were being read */

    /* The worker's, while there is one. */
    char *folder;
    GPtrArray *themes;
    RsReport *report;
    GError *error;
} Checking;

static void checking_free(gpointer data)
{
    Checking *checking = data;
    g_array_unref(checking->findings);
    g_clear_pointer(&checking->shown, rs_report_free);
    g_clear_pointer(&checking->report, rs_report_free);
    g_clear_error(&checking->error);
    g_ptr_array_unref(checking->themes);
    g_free(checking->folder);
    g_free(checking);
}

static void check(RsJob *job, gpointer data)
{
    Checking *checking = data;
    g_autoptr(RsLibrary) library = rs_library_open(checking->folder, &checking->error);
    g_autoptr(GPtrArray) libraries = g_ptr_array_new();
    g_ptr_array_add(libraries, library);
    if (library)
        checking->report = rs_report_new(libraries, checking->themes, 0);
}

static char *describe(const Checking *checking, const Finding *finding)
{
    const RsProblem *problem = finding->problem;
    g_autofree char *relative = rs_file_relative(checking->folder, finding->path);
    g_autofree char *cell =
        problem->x >= 0 ? g_strdup_printf(" at %d,%d", problem->x, problem->y) : g_strdup("");
    return g_strdup_printf("%s: %s%s\n%s", rs_problem_kind(problem->code)->title,
                           g_str_has_prefix(relative, "../") ? finding->path : relative, cell,
                           problem->message);
}

static guint add_findings(Checking *checking, GPtrArray *rows, gboolean errors)
{
    guint before = rows->len;
    RS_ARRAY_EACH (const RsReportFile, file, checking->shown->files) {
        for (guint i = 0; i < file->problems->len; i++) {
            Finding finding = {file->path, &g_array_index(file->problems, RsProblem, i)};
            if (rs_problem_kind(finding.problem->code)->is_error != errors)
                continue;
            g_array_append_val(checking->findings, finding);
            g_autofree char *text = describe(checking, &finding);
            g_ptr_array_add(rows, g_strconcat(errors ? "✖  " : "▲  ", text, NULL));
        }
    }
    return rows->len - before;
}

static void begin(Checking *checking);

static void on_checked(gpointer data)
{
    Checking *checking = data;
    g_autoptr(GError) error = g_steal_pointer(&checking->error);
    rs_dialog_complain(checking->dialog, error);
    if (error)
        return;
    g_clear_pointer(&checking->shown, rs_report_free);
    checking->shown = g_steal_pointer(&checking->report);
    g_array_set_size(checking->findings, 0);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    guint errors = add_findings(checking, rows, TRUE),
          warnings = add_findings(checking, rows, FALSE);
    rs_text_list_set(checking->list, rows);

    guint rooms = checking->shown->room_count;
    rs_display_text(rs_dialog_get(checking->dialog, "count"),
                    "%u error%s and %u warning%s in %u room%s", errors, rs_text_plural(errors),
                    warnings, rs_text_plural(warnings), rooms, rs_text_plural(rooms));
    gtk_stack_set_visible_child_name(rs_dialog_get(checking->dialog, "stack"),
                                     rows->len > 0 ? "problems" : "sound");
    if (checking->stale)
        begin(checking);
}

static void begin(Checking *checking)
{
    static const RsJobKind kind = {"Checking…", RS_JOB_ASIDE, check, on_checked};
    checking->stale = rs_dialog_is_working(checking->dialog);
    if (!checking->stale)
        rs_dialog_run(checking->dialog, &kind, checking);
}

static void on_finding_activated(Checking *checking, guint position)
{
    const Finding *finding = &g_array_index(checking->findings, Finding, position);
    RsWorkspace *workspace = checking->workspace;
    if (!rs_catalog_find(rs_session_catalog(workspace->session), finding->path))
        return;
    g_autofree char *path = g_strdup(finding->path);
    RsPoint cell = {finding->problem->x, finding->problem->y};
    gtk_window_destroy(GTK_WINDOW(checking->dialog));
    rs_workspace_open_room(workspace, path, cell.x >= 0 ? &cell : NULL);
}

static void on_check_toggled(GtkCheckButton *button, Checking *checking)
{
    int code = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "code"));
    RsLibrary *library = rs_session_library(checking->workspace->session);
    g_auto(GStrv) old = library->settings.checks_off;
    g_autoptr(GStrvBuilder) off = g_strv_builder_new();
    for (int i = 0; old && old[i]; i++) {
        if (rs_problem_code_find(old[i]) != code)
            g_strv_builder_add(off, old[i]);
    }
    if (!gtk_check_button_get_active(button))
        g_strv_builder_add(off, rs_problem_kind(code)->code);
    library->settings.checks_off = g_strv_builder_end(off);

    g_autoptr(GError) error = NULL;
    if (!rs_library_save_settings(library, &error)) {
        rs_dialog_complain(checking->dialog, error);
        return;
    }
    rs_session_rescan(checking->workspace->session);
    begin(checking);
}

static void list_checks(Checking *checking)
{
    RsProblemSet off = rs_problem_set_from_names(
        rs_session_library(checking->workspace->session)->settings.checks_off);
    for (int code = RS_PROBLEM_UNREADABLE + 1; code < RS_PROBLEM_UNKNOWN_CHECK; code++) {
        const RsProblemKind *kind = rs_problem_kind(code);
        GtkWidget *button =
            g_object_new(GTK_TYPE_CHECK_BUTTON, "label", kind->title, "tooltip-text", kind->code,
                         "active", !(off & RS_PROBLEM_BIT(code)), NULL);
        g_object_set_data(G_OBJECT(button), "code", GINT_TO_POINTER(code));
        g_signal_connect(button, "toggled", G_CALLBACK(on_check_toggled), checking);
        gtk_box_append(rs_dialog_get(checking->dialog, "checks"), button);
    }
}

void rs_check_dialog_open(GtkWidget *parent, RsWorkspace *workspace)
{
    RsDialog *dialog = rs_dialog_new(parent, "Check Library", NULL, "library_check_dialog");
    Checking *checking = g_new(Checking, 1);
    *checking =
        (Checking){dialog,
                   workspace,
                   rs_text_list_attach(rs_dialog_get(dialog, "problems")),
                   g_array_new(FALSE, FALSE, sizeof(Finding)),
                   .folder = g_strdup(rs_session_library(workspace->session)->folder),
                   .themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref)};
    rs_dialog_own(dialog, checking, checking_free);
    if (rs_session_theme(workspace->session))
        g_ptr_array_add(checking->themes, rs_theme_ref(rs_session_theme(workspace->session)));
    list_checks(checking);
    rs_dialog_connect(dialog, "problems", "activate", G_CALLBACK(on_finding_activated));
    gtk_window_present(GTK_WINDOW(dialog));
    begin(checking);
}
