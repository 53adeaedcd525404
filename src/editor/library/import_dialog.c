#include "editor/library/dialogs.h"

#include "base/error.h"
#include "editor/chooser.h"
#include "editor/display.h"
#include "editor/library/changes.h"
#include "editor/library/import_dialog.h"
#include "editor/library/legend_list.h"
#include "editor/library/marker_choice.h"
#include "io/file.h"
#include "session/library/import_choices.h"
#include "session/library/import_result.h"

static void importing_free(gpointer data)
{
    RsImporting *importing = data;
    g_strfreev(importing->paths);
    g_hash_table_unref(importing->old_rooms);
    g_clear_pointer(&importing->import, rs_import_free);
    g_clear_pointer(&importing->read, rs_import_free);
    g_clear_pointer(&importing->report, rs_import_report_free);
    g_clear_pointer(&importing->preview, rs_room_free);
    g_clear_error(&importing->error);
    rs_legend_free(importing->legend);
    g_free(importing->layers[0]);
    g_clear_pointer(&importing->original, cairo_surface_destroy);
    g_clear_pointer(&importing->hovered_cells, g_array_unref);
    g_clear_pointer(&importing->sample, rs_room_free);
    g_clear_error(&importing->drawing_error);
    rs_map_pictures_free(importing->pictures);
    rs_import_theme_free(importing->theme);
    rs_import_theme_free(importing->learned);
    g_free(importing->hovered);
    g_free(importing->theme_name);
    g_free(importing->root);
    g_free(importing->out);
    g_free(importing);
}

/* Whatever is typed, it lies in the library. */
static char *out_folder(RsImporting *importing)
{
    GString *path = g_string_new(rs_session_library(importing->workspace->session)->folder);
    g_auto(GStrv) parts =
        g_strsplit_set(gtk_editable_get_text(rs_dialog_get(importing->dialog, "into")), "/\\", -1);
    for (int i = 0; parts[i]; i++) {
        g_autofree char *safe = rs_file_safe_name(g_strstrip(parts[i]));
        if (*parts[i] && !g_str_equal(parts[i], "."))
            g_string_append_printf(path, G_DIR_SEPARATOR_S "%s", safe);
    }
    return g_string_free(path, FALSE);
}

static void say_state(RsImporting *importing, int unmapped)
{
    const RsImport *import = importing->import;
    g_autofree char *waiting = g_strdup_printf(unmapped == 1 ? "%d symbol still needs a marker."
                                                             : "%d symbols still need a marker.",
                                               unmapped);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    if (unmapped > 0)
        g_ptr_array_add(lines, waiting);
    if (importing->drawing_error)
        g_ptr_array_add(lines, importing->drawing_error->message);
    for (guint i = 0; i < import->problems->len; i++)
        g_ptr_array_add(lines, ((GError *)import->problems->pdata[i])->message);
    if (import->sources->len == 1)
        g_ptr_array_extend(lines, ((RsSource *)import->sources->pdata[0])->notes, NULL, NULL);
    g_ptr_array_add(lines, NULL);
    g_autofree char *text = g_strjoinv("\n", (GStrv)lines->pdata);
    rs_dialog_say(importing->dialog, *text ? text : NULL);
}

/* Whether a theme is learned before the rooms are written. */
static gboolean will_learn(RsImporting *importing)
{
    return gtk_widget_get_visible(rs_dialog_get(importing->dialog, "learn_box")) &&
           gtk_switch_get_active(rs_dialog_get(importing->dialog, "learn"));
}

void rs_importing_show_preview(gpointer data)
{
    RsImporting *importing = data;
    const RsImport *import = importing->import;
    if (!import)
        return;
    g_autofree char *out = out_folder(importing);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsMarkers) markers = rs_import_markers(import, importing->legend, out, &error);
    rs_importing_show_room(importing, markers);
    gtk_widget_set_visible(rs_dialog_get(importing->dialog, "learn_box"),
                           importing->original != NULL);
    rs_dialog_set_confirm(importing->dialog,
                          will_learn(importing) && !importing->theme ? "_Next" : "_Import");
    g_autofree char *summary = importing->theme ? rs_import_result_summary(importing->theme) : NULL;
    int unmapped = rs_import_count_unmapped(import, importing->legend);
    rs_dialog_set_ready(importing->dialog, importing->preview && unmapped == 0);
    if (error)
        rs_dialog_complain(importing->dialog, error);
    else if (summary)
        rs_dialog_say(importing->dialog, summary);
    else
        say_state(importing, unmapped);
}

void rs_importing_show_legend(RsImporting *importing)
{
    g_autoptr(GPtrArray) sets = rs_marker_choice_sets_new();
    g_autofree char *out = out_folder(importing);
    g_autofree char *bundled_rooms = rs_file_bundled("rooms");
    g_autoptr(RsMarkers) own = rs_markers_for_folder(out, NULL);
    g_autoptr(RsMarkers) bundled = rs_markers_for_folder(bundled_rooms, NULL);
    rs_marker_choice_sets_add(sets, own);
    rs_marker_choice_sets_add(sets, bundled);
    GtkDropDown *brush = rs_dialog_get(importing->dialog, "marker");
    if (!gtk_drop_down_get_selected_item(brush)) {
        rs_marker_choice_fill(brush, sets, NULL);
        rs_marker_choice_set(brush, "wall");
    }
    rs_legend_list_fill(rs_dialog_get(importing->dialog, "symbols"), importing->import,
                        importing->legend, importing->pictures, sets, rs_importing_show_preview,
                        importing);
    rs_importing_show_preview(importing);
}

/* Layers are only added, so that one which cannot be read does not take the others away. */
static void offer_layers(RsImporting *importing)
{
    GtkStringList *names = rs_dialog_get(importing->dialog, "layer_names");
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 1; gtk_string_list_get_string(names, i); i++)
        g_hash_table_add(known, (gpointer)gtk_string_list_get_string(names, i));
    RS_PTR_ARRAY_EACH (const RsSource, source, importing->import->sources) {
        for (guint i = 0; i < source->layers->len; i++) {
            if (g_hash_table_add(known, source->layers->pdata[i]))
                gtk_string_list_append(names, source->layers->pdata[i]);
        }
    }
    gtk_widget_set_visible(rs_dialog_get(importing->dialog, "layer_box"),
                           g_hash_table_size(known) > 1);
}

static const RsImportOptions *options_for(RsImporting *importing, RsJob *job)
{
    importing->options.progress = rs_job_progress;
    importing->options.progress_data = job;
    importing->options.cancellable = rs_job_cancellable(job);
    return &importing->options;
}

static void read_files(RsJob *job, gpointer data)
{
    RsImporting *importing = data;
    importing->read =
        rs_import_read((const char *const *)importing->paths, options_for(importing, job), NULL);
}

static void on_read(gpointer data)
{
    RsImporting *importing = data;
    RsImport *old = importing->import; /* the legend's rows borrow it until the end */
    const RsImport *import = importing->import = g_steal_pointer(&importing->read);
    guint count = import->rooms->len;
    importing->drawn = NULL;
    rs_importing_show_room(importing, NULL);
    g_autofree char *title = g_strdup_printf("Import %u Room%s", count, rs_text_plural(count));
    gtk_window_set_title(GTK_WINDOW(importing->dialog), title);
    gtk_spin_button_set_range(rs_dialog_get(importing->dialog, "number"), 1, MAX(count, 1));
    gtk_widget_set_visible(rs_dialog_get(importing->dialog, "number"), count > 1);
    offer_layers(importing);
    if (!importing->has_guessed && rs_legend_count(importing->legend) == 0)
        rs_importing_use_legend(importing, rs_import_choices_guess(import));
    else
        rs_importing_show_legend(importing);
    importing->has_guessed = TRUE;
    rs_import_free(old);
}

static void begin_reading(gpointer data)
{
    static const RsJobKind kind = {"Reading…", RS_JOB_ASIDE, read_files, on_read};
    RsImporting *importing = data;
    const char *split = gtk_editable_get_text(rs_dialog_get(importing->dialog, "split"));
    int width = 0, height = 0;
    gboolean valid = !*split || (rs_text_parse_pair(split, 'x', &width, &height) && width > 1 &&
                                 height > 1 && MAX(width, height) <= RS_ROOM_MAX_SIDE);
    rs_display_style(rs_dialog_get(importing->dialog, "split"), "error", !valid);
    if (rs_dialog_supersede(importing->dialog, begin_reading))
        return;

    g_clear_pointer(&importing->read, rs_import_free);
    guint layer = adw_combo_row_get_selected(rs_dialog_get(importing->dialog, "layer"));
    g_free(importing->layers[0]);
    importing->layers[0] = layer ? g_strdup(gtk_string_list_get_string(
                                       rs_dialog_get(importing->dialog, "layer_names"), layer))
                                 : NULL;
    importing->options =
        (RsImportOptions){layer ? (const char *const *)importing->layers : NULL, valid ? width : 0,
                          valid ? height : 0, .every_layer = !layer};
    rs_dialog_run(importing->dialog, &kind, importing);
}

static void write_rooms(RsJob *job, gpointer data)
{
    RsImporting *importing = data;
    importing->theme_is_in_the_way =
        importing->theme &&
        !rs_import_theme_write(importing->theme, importing->options.replace, &importing->error) &&
        g_error_matches(importing->error, RS_ERROR, RS_ERROR_INPUT);
    if (importing->error)
        return;
    importing->report = rs_import_write(importing->import, importing->legend, importing->out,
                                        options_for(importing, job), &importing->error);
}

/* Undo takes the new rooms to the trash. Those that were there before are left alone. */
static void announce(RsImporting *importing, const RsImportReport *report, const char *text)
{
    const GPtrArray *notes = report->notes;
    g_autoptr(RsLibraryChange) change = rs_library_change_new(
        rs_session_library(importing->workspace->session)->root, "%s%s%s", text,
        notes->len ? "; " : "", notes->len ? (const char *)notes->pdata[0] : "");
    g_autoptr(GBytes) unknown = g_bytes_new(NULL, 0);
    for (guint i = 0; i < report->written->len; i++) {
        if (!g_hash_table_contains(importing->old_rooms, report->written->pdata[i]))
            rs_library_change_create(change, report->written->pdata[i], unknown);
    }
    if (rs_library_change_is_empty(change))
        rs_workspace_toast(importing->workspace, "%s", change->label);
    else
        rs_changes_record(importing->workspace, g_steal_pointer(&change));
}

static void on_written(gpointer data)
{
    RsImporting *importing = data;
    g_autoptr(RsImportReport) report = g_steal_pointer(&importing->report);
    g_autoptr(GError) error = g_steal_pointer(&importing->error);
    rs_session_rescan(importing->workspace->session);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        rs_dialog_say(importing->dialog, "Stopped. The rooms written so far are in the library.");
        return;
    }
    if (importing->theme_is_in_the_way)
        gtk_widget_show(rs_dialog_get(importing->dialog, "replace_box"));
    if (!report) {
        rs_dialog_complain(importing->dialog, error);
        return;
    }
    guint count = report->written->len;
    g_autofree char *text = g_strdup_printf("Imported %u room%s", count, rs_text_plural(count));
    if (report->in_the_way > 0) {
        g_autofree char *way = g_strdup_printf(
            "%s. %d would replace rooms that exist: choose another folder, or allow that.", text,
            report->in_the_way);
        gtk_widget_show(rs_dialog_get(importing->dialog, "replace_box"));
        rs_dialog_say(importing->dialog, way);
        return;
    }
    if (importing->theme)
        rs_session_set_theme(importing->workspace->session, importing->theme->learned->theme->id);
    announce(importing, report, text);
    g_autofree char *account = rs_import_result_account(importing->import, report, importing->theme,
                                                        importing->options.pins != NULL);
    if (*account)
        rs_dialog_report_text(importing->dialog, text, account);
    else
        gtk_window_destroy(GTK_WINDOW(importing->dialog));
}

static void learn(RsJob *job, gpointer data)
{
    RsImporting *importing = data;
    g_autoptr(RsMarkers) markers =
        rs_import_markers(importing->import, importing->legend, importing->out, &importing->error);
    if (markers)
        importing->learned =
            rs_import_learn(importing->import, importing->legend, markers, importing->root,
                            importing->theme_name, rs_job_cancellable(job), &importing->error);
}

static void on_learned(gpointer data)
{
    RsImporting *importing = data;
    g_autoptr(GError) error = g_steal_pointer(&importing->error);
    importing->theme = g_steal_pointer(&importing->learned);
    rs_importing_turn_page(importing);
    if (error && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        rs_dialog_complain(importing->dialog, error);
}

static void on_confirm(RsImporting *importing)
{
    static const RsJobKind learning = {"Learning…", RS_JOB_STOPPABLE, learn, on_learned};
    static const RsJobKind writing = {"Importing…", RS_JOB_STOPPABLE, write_rooms, on_written};
    RsDialog *dialog = importing->dialog;
    g_autofree char *legend = rs_legend_print(importing->legend);
    rs_text_set(&importing->workspace->import_legend, legend);
    rs_text_set(&importing->workspace->import_path, importing->paths[0]);
    g_free(importing->out);
    importing->out = out_folder(importing);
    rs_text_set(&importing->root, rs_session_library(importing->workspace->session)->root);
    rs_text_set(&importing->theme_name, gtk_editable_get_text(rs_dialog_get(dialog, "theme_name")));
    g_strstrip(importing->theme_name);
    importing->options.replace = gtk_switch_get_active(rs_dialog_get(dialog, "replace"));
    importing->options.keeps_art = importing->theme != NULL;
    importing->options.pins =
        gtk_check_button_get_active(rs_dialog_get(dialog, "pins")) ? importing->theme : NULL;
    rs_dialog_run(dialog, will_learn(importing) && !importing->theme ? &learning : &writing,
                  importing);
}

void rs_import_dialog_open(GtkWidget *parent, RsWorkspace *workspace, const char *const *paths)
{
    g_type_ensure(RS_TYPE_VIEWPORT);
    RsDialog *dialog = rs_dialog_new(parent, "Import", "_Import", "library_import_dialog");
    RsImporting *importing = g_new(RsImporting, 1);
    *importing =
        (RsImporting){dialog,
                      workspace,
                      g_strdupv((GStrv)paths),
                      .legend = rs_importing_first_legend(workspace, paths[0]),
                      .pictures = rs_map_pictures_new(),
                      .old_rooms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    const RsLibrary *library = rs_session_library(workspace->session);
    for (guint i = 0; i < library->entries->len; i++)
        g_hash_table_add(importing->old_rooms, g_strdup(rs_library_entry(library, i)->path));
    rs_dialog_own(dialog, importing, importing_free);
    g_autofree char *folder =
        g_filename_display_name(rs_session_catalog(workspace->session)->folder);
    gtk_editable_set_text(rs_dialog_get(importing->dialog, "into"), folder);
    g_autofree char *theme_name = rs_import_result_theme_name(paths[0]);
    gtk_editable_set_text(rs_dialog_get(dialog, "theme_name"), theme_name);

    rs_importing_connect_legend(importing);
    rs_dialog_connect(dialog, "layer", "notify::selected", G_CALLBACK(begin_reading));
    rs_dialog_connect(dialog, "split", "changed", G_CALLBACK(begin_reading));
    rs_dialog_connect(dialog, "into", "changed", G_CALLBACK(rs_importing_show_preview));
    rs_dialog_connect(dialog, "number", "value-changed", G_CALLBACK(rs_importing_show_preview));
    rs_dialog_connect(dialog, "finished", "toggled", G_CALLBACK(rs_importing_show_preview));
    rs_dialog_connect(dialog, "pins", "toggled", G_CALLBACK(rs_importing_show_preview));
    rs_dialog_connect(dialog, "learn", "notify::active", G_CALLBACK(rs_importing_show_preview));
    rs_importing_connect_views(importing);
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), importing);
    rs_dialog_set_ready(dialog, FALSE);
    gtk_window_present(GTK_WINDOW(dialog));
    begin_reading(importing);
}

static void on_sources_chosen(const char *const *paths, gpointer workspace)
{
    rs_import_dialog_open(RS_WORKSPACE(workspace)->window, workspace, paths);
}

void rs_import_dialog_choose(RsWorkspace *workspace, gboolean folder)
{
    RsChooser choice = {folder ? RS_CHOOSE_FOLDER : RS_CHOOSE_FILES,
                        folder ? "Import a Folder" : "Import Maps, Text Grids or Pictures"};
    rs_chooser_ask(workspace->window, &choice, on_sources_chosen, workspace);
}
