#include "editor/library/export_dialog.h"

#include "base/error.h"
#include "editor/chooser.h"
#include "editor/dialog.h"
#include "editor/library/theme_chips.h"
#include "io/file.h"
#include "session/library/engines.h"

#define DEFAULT_OUT "export"

typedef struct {
    RsDialog *dialog;
    RsWorkspace *workspace;
    RsExportSubject subject; /* `add` is NULL for the library */
    GStrv only;              /* the files of the rooms wanted, or NULL */
    GHashTable *first;       /* borrowed until the job is made: the paths to write first, or NULL */
    char *root;
    const RsEngine *engine; /* or NULL */
    gboolean names_extrude; /* a 0 in the form means none, not what the format or folder has */
    gboolean renumber;

    /* The worker's. It runs once: however it ends, the form is gone. */
    char *out;
    GStrv themes; /* to load and add, or NULL */
    RsExport *job;
    RsExportReport *report;
    GError *error;
} Exporting;

static void exporting_free(gpointer data)
{
    Exporting *exporting = data;
    g_free(exporting->out);
    g_strfreev(exporting->themes);
    g_clear_pointer(&exporting->job, rs_export_free);
    g_clear_pointer(&exporting->report, rs_export_report_free);
    g_clear_error(&exporting->error);
    if (exporting->subject.free_data)
        exporting->subject.free_data(exporting->subject.data);
    g_strfreev(exporting->only);
    g_free(exporting->root);
    g_free(exporting);
}

static void work(RsJob *job, gpointer data)
{
    Exporting *exporting = data;
    if (exporting->themes) {
        g_autoptr(GPtrArray) themes =
            rs_theme_chips_open(exporting->themes, exporting->root, &exporting->error);
        if (!themes)
            return;
        for (guint i = 0; i < themes->len; i++)
            rs_export_add_theme(exporting->job, themes->pdata[i]);
    }
    exporting->report =
        rs_export_run(exporting->job, rs_job_cancellable(job), rs_job_progress, job);
}

static void on_exported(gpointer data)
{
    Exporting *exporting = data;
    const RsExportReport *report = exporting->report;
    if (!report) {
        g_autoptr(GPtrArray) errors = g_ptr_array_new();
        g_ptr_array_add(errors, exporting->error);
        rs_dialog_report(exporting->dialog, "Nothing was exported", errors);
        return;
    }
    g_autofree char *summary = rs_export_report_describe(report);
    g_autofree char *text =
        g_strconcat(report->cancelled ? "Export stopped after " : "Exported ", summary, NULL);
    RS_PTR_ARRAY_EACH (const char, note, report->notes)
        rs_workspace_toast(exporting->workspace, "%s", note);
    guint count = report->errors->len;
    if (count > 0) {
        g_autofree char *heading =
            g_strdup_printf("%s, with %u error%s", text, count, rs_text_plural(count));
        rs_dialog_report(exporting->dialog, heading, report->errors);
        return;
    }
    rs_dialog_finish(exporting->dialog, exporting->workspace, text, exporting->out);
}

static void run(Exporting *exporting, const RsSettings *settings)
{
    static const RsJobKind kind = {"Exporting…", RS_JOB_STOPPABLE, work, on_exported};
    exporting->out = g_canonicalize_filename(settings->export_out, exporting->root);
    RsSession *session = exporting->workspace->session;
    g_autoptr(RsRoomSource) rooms = rs_session_rooms(session);
    RsExportOptions options = rs_export_options_from(settings);
    options.out = exporting->out;
    options.rooms = rooms;
    options.renumber = exporting->renumber;
    if (!rs_formats_parse((const char *const *)settings->export_formats, &options.formats,
                          &exporting->error)) {
        on_exported(exporting);
        return;
    }
    exporting->job = rs_export_new(&options);
    if (exporting->subject.add) {
        exporting->subject.add(exporting->job, exporting->subject.data);
    } else {
        rs_export_add_library(exporting->job, rs_session_library(session),
                              (const char *const *)exporting->only);
        if (exporting->first)
            rs_export_put_first(exporting->job, exporting->first);
        exporting->themes =
            rs_theme_chips_or_current(settings->export_themes, exporting->workspace);
    }
    rs_dialog_run(exporting->dialog, &kind, exporting);
}

static Exporting *exporting_new(GtkWidget *parent, RsWorkspace *workspace, const char *title,
                                gboolean with_form)
{
    Exporting *exporting = g_new0(Exporting, 1);
    exporting->dialog = with_form ? rs_dialog_new(parent, title, "_Export", "library_export_dialog")
                                  : rs_dialog_new(parent, title, NULL, NULL);
    exporting->workspace = workspace;
    exporting->root = g_strdup(rs_session_library(workspace->session)->root);
    rs_dialog_own(exporting->dialog, exporting, exporting_free);
    return exporting;
}

gboolean rs_export_dialog_can_repeat(RsWorkspace *workspace)
{
    const RsSettings *settings = &rs_session_library(workspace->session)->settings;
    return settings->export_out && settings->export_formats && settings->export_formats[0];
}

GtkWidget *rs_export_dialog_repeat(GtkWidget *parent, RsWorkspace *workspace, GHashTable *first)
{
    Exporting *exporting = exporting_new(parent, workspace, "Export", FALSE);
    exporting->first = first;
    run(exporting, &rs_session_library(workspace->session)->settings);
    return GTK_WIDGET(exporting->dialog);
}

static GtkCheckButton *format_check(Exporting *exporting, int place)
{
    GtkFlowBoxChild *child =
        gtk_flow_box_get_child_at_index(rs_dialog_get(exporting->dialog, "formats"), place);
    return GTK_CHECK_BUTTON(gtk_flow_box_child_get_child(child));
}

static GStrv chosen_formats(Exporting *exporting)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int i = 0; rs_exporter(i); i++)
        if (gtk_check_button_get_active(format_check(exporting, i)))
            g_strv_builder_add(names, rs_exporter(i)->name);
    return g_strv_builder_end(names);
}

static void clear_export_settings(RsSettings *settings)
{
    g_clear_pointer(&settings->export_out, g_free);
    g_clear_pointer(&settings->export_engine, g_free);
    g_clear_pointer(&settings->export_formats, g_strfreev);
    g_clear_pointer(&settings->export_themes, g_strfreev);
}

static void read_form(Exporting *exporting, RsSettings *settings)
{
    clear_export_settings(settings);
    g_autofree char *out =
        g_strstrip(g_strdup(gtk_editable_get_text(rs_dialog_get(exporting->dialog, "out"))));
    settings->export_out = g_str_has_prefix(out, "~/")
                               ? g_build_filename(g_get_home_dir(), out + 2, NULL)
                               : g_steal_pointer(&out);
    settings->export_formats = chosen_formats(exporting);
    settings->export_themes = rs_theme_chips_chosen(rs_dialog_get(exporting->dialog, "themes"));
    settings->export_scale =
        gtk_spin_button_get_value_as_int(rs_dialog_get(exporting->dialog, "scale"));
    settings->export_split_layers =
        gtk_switch_get_active(rs_dialog_get(exporting->dialog, "split_layers"));
    settings->export_prune = gtk_switch_get_active(rs_dialog_get(exporting->dialog, "prune"));
    settings->export_engine = exporting->engine ? g_strdup(exporting->engine->name) : NULL;
    settings->export_extrude =
        gtk_spin_button_get_value_as_int(rs_dialog_get(exporting->dialog, "extrude"));
    settings->has_export_extrude = exporting->names_extrude || settings->export_extrude > 0;
    settings->export_margin = gtk_switch_get_active(rs_dialog_get(exporting->dialog, "margin"));
    settings->export_shared_tiles =
        gtk_switch_get_active(rs_dialog_get(exporting->dialog, "shared_tiles"));
}

static void on_form_changed(Exporting *exporting)
{
    RsSettings settings = {0};
    read_form(exporting, &settings);
    gboolean png = g_strv_contains((const char *const *)settings.export_formats, "png");
    gboolean tilesets = g_strv_length(settings.export_formats) > (guint)png;
    gtk_widget_set_visible(rs_dialog_get(exporting->dialog, "scale_row"), png);
    gtk_widget_set_visible(rs_dialog_get(exporting->dialog, "split_layers_row"), png);
    gtk_widget_set_visible(rs_dialog_get(exporting->dialog, "extrude_row"), tilesets);
    gtk_widget_set_sensitive(rs_dialog_get(exporting->dialog, "renumber_row"),
                             tilesets && !exporting->only);
    gtk_widget_set_visible(rs_dialog_get(exporting->dialog, "shared_tiles_row"),
                           g_strv_contains((const char *const *)settings.export_formats, "json"));
    gtk_label_set_text(rs_dialog_get(exporting->dialog, "engine_hint"),
                       exporting->engine ? exporting->engine->next
                                         : "Choose one, and the rest is set for you.");
    rs_dialog_set_ready(exporting->dialog, *settings.export_out && settings.export_formats[0]);
    clear_export_settings(&settings);
}

static void keep_settings(Exporting *exporting)
{
    RsLibrary *library = rs_session_library(exporting->workspace->session);
    read_form(exporting, &library->settings);
    if (!library->settings.theme)
        library->settings.theme = g_strdup(exporting->workspace->session->open_library->spec);
    g_autoptr(GError) error = NULL;
    if (!rs_library_save_settings(library, &error))
        rs_workspace_toast(exporting->workspace, "The export settings were not kept: %s",
                           rs_error_cause(error));
}

static void on_confirm(Exporting *exporting)
{
    if (!exporting->subject.add)
        keep_settings(exporting);
    RsSettings settings = {0};
    read_form(exporting, &settings);
    exporting->renumber = gtk_switch_get_active(rs_dialog_get(exporting->dialog, "renumber"));
    run(exporting, &settings);
    clear_export_settings(&settings);
}

/* A relative path still holds on another machine that has the game checked out. */
static void on_folder_chosen(const char *const *paths, gpointer data)
{
    Exporting *exporting = data;
    g_autofree char *relative = rs_file_relative(exporting->root, paths[0]);
    const char *path = g_str_has_prefix(relative, "../../../") ? paths[0] : relative;
    if (g_utf8_validate(path, -1, NULL))
        gtk_editable_set_text(rs_dialog_get(exporting->dialog, "out"), path);
    else
        rs_dialog_say(exporting->dialog, "That folder’s name is not valid text; choose another.");
}

static void on_browse(Exporting *exporting)
{
    RsChooser choice = {RS_CHOOSE_FOLDER, "Export To", exporting->root};
    rs_chooser_ask(GTK_WIDGET(exporting->dialog), &choice, on_folder_chosen, exporting);
}

static void fill_formats(Exporting *exporting)
{
    for (int i = 0; rs_exporter(i); i++) {
        GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", rs_exporter(i)->title,
                                        "tooltip-text", rs_exporter(i)->summary, NULL);
        g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_form_changed), exporting);
        gtk_flow_box_append(rs_dialog_get(exporting->dialog, "formats"), check);
        gtk_widget_set_focusable(gtk_widget_get_parent(check), FALSE);
    }
}

/* Shows all that an engine sets. */
static void show_options(Exporting *exporting, const RsSettings *settings)
{
    const char *const *names = (const char *const *)settings->export_formats;
    RsFormats chosen = 0;
    rs_formats_parse(names ? names : (const char *[]){"png", NULL}, &chosen, NULL);
    for (int i = 0; rs_exporter(i); i++)
        gtk_check_button_set_active(format_check(exporting, i), (chosen >> i & 1) != 0);
    exporting->names_extrude = settings->has_export_extrude;
    gtk_spin_button_set_value(rs_dialog_get(exporting->dialog, "extrude"),
                              settings->export_extrude);
    gtk_switch_set_active(rs_dialog_get(exporting->dialog, "margin"), settings->export_margin);
    gtk_switch_set_active(rs_dialog_get(exporting->dialog, "shared_tiles"),
                          settings->export_shared_tiles);
}

static void on_engine_clicked(Exporting *exporting, GtkWidget *button)
{
    exporting->engine = rs_engine_find(gtk_widget_get_name(button));
    RsSettings settings = {0};
    rs_engine_apply(exporting->engine, &settings);
    show_options(exporting, &settings);
    rs_settings_clear(&settings);
    on_form_changed(exporting);
}

static void fill_engines(Exporting *exporting, const RsEngine *chosen)
{
    GtkWidget *box = rs_dialog_get(exporting->dialog, "engines");
    exporting->engine = chosen;
    for (int i = 0; rs_engine(i); i++) {
        GtkWidget *button = g_object_new(
            GTK_TYPE_TOGGLE_BUTTON, "label", rs_engine(i)->title, "name", rs_engine(i)->name,
            "group", gtk_widget_get_first_child(box), "active", rs_engine(i) == chosen, NULL);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_engine_clicked), exporting);
        gtk_box_append(GTK_BOX(box), button);
    }
}

static void present_form(Exporting *exporting, const char *out)
{
    RsDialog *dialog = exporting->dialog;
    const RsSettings *settings = &rs_session_library(exporting->workspace->session)->settings;
    out = out ? out : settings->export_out;
    gtk_editable_set_text(rs_dialog_get(exporting->dialog, "out"), out ? out : DEFAULT_OUT);
    fill_formats(exporting);
    rs_theme_chips_fill(rs_dialog_get(exporting->dialog, "themes"), exporting->workspace,
                        settings->export_themes);
    gtk_widget_set_visible(rs_dialog_get(exporting->dialog, "library_only"),
                           !exporting->subject.add);
    gtk_spin_button_set_range(rs_dialog_get(exporting->dialog, "scale"), 1, RS_EXPORT_MAX_SCALE);
    gtk_spin_button_set_value(rs_dialog_get(exporting->dialog, "scale"), settings->export_scale);
    gtk_spin_button_set_range(rs_dialog_get(exporting->dialog, "extrude"), 0,
                              RS_EXPORT_MAX_EXTRUDE);
    show_options(exporting, settings);
    fill_engines(exporting, rs_engine_find(settings->export_engine));
    gtk_switch_set_active(rs_dialog_get(exporting->dialog, "split_layers"),
                          settings->export_split_layers);
    gtk_switch_set_active(rs_dialog_get(exporting->dialog, "prune"), settings->export_prune);

    rs_dialog_connect(dialog, "out", "changed", G_CALLBACK(on_form_changed));
    rs_dialog_connect(dialog, "browse", "clicked", G_CALLBACK(on_browse));
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), exporting);
    on_form_changed(exporting);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(rs_dialog_get(exporting->dialog, "out"));
}

void rs_export_dialog_open_library(GtkWidget *parent, RsWorkspace *workspace)
{
    present_form(exporting_new(parent, workspace, "Export Library", TRUE), NULL);
}

void rs_export_dialog_open_rooms(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    g_autofree char *title =
        g_strdup_printf("Export %u Room%s", items->len, rs_text_plural(items->len));
    Exporting *exporting = exporting_new(parent, workspace, title, TRUE);
    exporting->only = g_new0(char *, items->len + 1);
    for (guint i = 0; i < items->len; i++)
        exporting->only[i] = g_strdup(RS_ROOM_ITEM(items->pdata[i])->entry->file);
    present_form(exporting, NULL);
}

void rs_export_dialog_open(GtkWidget *parent, RsWorkspace *workspace,
                           const RsExportSubject *subject)
{
    Exporting *exporting = exporting_new(parent, workspace, subject->title, TRUE);
    exporting->subject = *subject;
    present_form(exporting, subject->out);
}
