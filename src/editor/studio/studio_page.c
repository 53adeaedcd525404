#include "editor/pages.h"

#include "base/error.h"
#include "editor/chooser.h"
#include "editor/display.h"
#include "editor/library/changes.h"
#include "editor/library/dialogs.h"
#include "editor/prompts.h"
#include "editor/studio/pane.h"
#include "editor/studio/theme_dialogs.h"
#include "editor/widget.h"
#include "session/theme/theme_save.h"
#include "session/theme/theme_sheet.h"
#include "theme/tileset.h"

#define SHEET_WIDTH 380

G_DECLARE_FINAL_TYPE(RsStudioPage, rs_studio_page, RS, STUDIO_PAGE, GtkBox)

struct _RsStudioPage {
    GtkBox parent;
    RsWorkspace *workspace;
    RsStudio *studio;
    char *next_sheet;      /* to begin with, once the user has said what becomes of the document */
    RsThemeDocument *open; /* the studio's, once it is among the open documents */

    GtkEditable *theme_name;
    GtkLabel *destination, *mistake;
    GtkWidget *body;
    GtkBox *bar_place, *side_place;
    GtkPaned *panes;
};

G_DEFINE_FINAL_TYPE(RsStudioPage, rs_studio_page, GTK_TYPE_BOX)

static gboolean is_unsaved(RsStudioPage *self)
{
    return self->studio->document && rs_document_is_unsaved(self->studio->document);
}

static void on_name_entered(RsStudioPage *self)
{
    if (!rs_pane_takes_input(self->studio))
        return;
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->theme_name)));
    rs_theme_document_set_name(self->studio->document, name);
    rs_studio_changed(self->studio);
}

static gboolean save(RsStudioPage *self)
{
    return !rs_copy_dialog_ask_if_renamed(GTK_WIDGET(self), self->workspace, self->studio) &&
           rs_workspace_save(self->workspace, self->studio->document);
}

static const char *root_of(RsStudioPage *self)
{
    return rs_session_library(self->workspace->session)->root;
}

static void on_saved(RsStudioPage *self)
{
    rs_studio_changed(self->studio);
    g_autofree char *spec = rs_theme_save_spec(self->open, root_of(self));
    rs_workspace_toast(self->workspace, "Saved “%s”. The library uses it now.",
                       self->open->theme->name);
    rs_session_set_theme(self->workspace->session, spec);
}

static void on_document_changed(RsStudioPage *self)
{
    rs_studio_changed(self->studio);
}

static void refresh(RsStudioPage *self);

/* The theme that the studio leaves is closed, and its edits are given up. */
static void open_document(RsStudioPage *self)
{
    RsDocuments *documents = self->workspace->session->documents;
    if (self->open)
        g_signal_handlers_disconnect_by_data(self->open, self);
    rs_documents_close(documents, self->open);
    g_set_object(&self->open, self->studio->document);
    rs_documents_add(documents, g_object_ref(self->open));
    rs_follow(self, self->open, "changed", on_document_changed);
    rs_follow(self, self->open, "settled", refresh);
    rs_follow(self, self->open, "saved", on_saved);
}

static const char *describe_destination(RsThemeDocument *document)
{
    if (!rs_theme_save_makes_folder(document))
        return rs_document_is_unsaved(document) ? "Unsaved changes" : "Saved";
    return document->parent.original.text ? "Bundled: saving makes your own copy in the library"
                                          : "New: saving puts it in the library’s themes folder";
}

/* Beyond the document's own steps lie the library's changes to its file, such as renames. */
static gboolean library_can_step(RsStudioPage *self, int steps)
{
    const RsLibraryHistory *history = self->workspace->session->history;
    const RsLibraryChange *change =
        steps < 0 ? rs_library_history_to_undo(history) : rs_library_history_to_redo(history);
    return change && !is_unsaved(self) &&
           rs_library_change_touches(change, RS_DOCUMENT(self->studio->document)->path);
}

static gboolean can_step(RsStudioPage *self, int steps)
{
    return rs_document_step_label(self->studio->document, steps) || library_can_step(self, steps);
}

/* Undoing such a change in the theme alone would leave the pins behind. */
static void on_history_changed(RsStudioPage *self, const RsLibraryChange *change)
{
    RsThemeDocument *document = self->studio->document;
    if (!document)
        return;
    if (change && !is_unsaved(self) &&
        rs_library_change_touches(change, RS_DOCUMENT(document)->path))
        rs_json_document_forget(&document->parent);
    refresh(self);
}

static void refresh(RsStudioPage *self)
{
    RsThemeDocument *document = self->studio->document;
    if (document != self->open)
        open_document(self);
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_set_visible(self->body, TRUE);
    if (!g_str_equal(gtk_editable_get_text(self->theme_name), document->theme->name))
        gtk_editable_set_text(self->theme_name, document->theme->name);
    gtk_label_set_text(self->destination, describe_destination(document));
    const char *mistake = document->error ? rs_error_cause(document->error) : "";
    mistake = self->studio->refusal ? self->studio->refusal : mistake;
    rs_display_title(GTK_WIDGET(self->mistake), mistake);
    gtk_widget_set_visible(GTK_WIDGET(self->mistake), *mistake);
    gtk_widget_action_set_enabled(widget, "studio.undo", can_step(self, -1));
    gtk_widget_action_set_enabled(widget, "studio.redo", can_step(self, 1));
    gtk_widget_action_set_enabled(widget, "studio.discard", is_unsaved(self));
    gtk_widget_action_set_enabled(widget, "studio.save", is_unsaved(self));
}

static void open_workspace_theme(RsStudioPage *self)
{
    const RsTheme *theme = rs_session_theme(self->workspace->session);
    g_autoptr(GError) error = NULL;
    RsThemeDocument *document = theme ? rs_theme_document_open(theme->path, &error) : NULL;
    if (document) {

        rs_studio_set_document(self->studio, document);
    } else if (error) {
        rs_display_text(self->mistake, "%s", error->message);
        gtk_widget_set_visible(GTK_WIDGET(self->mistake), TRUE);
    }
}

static gboolean shows_workspace_theme(RsStudioPage *self)
{
    const RsTheme *theme = rs_session_theme(self->workspace->session);
    const RsThemeDocument *document = self->studio->document;
    g_autofree char *path = theme ? g_canonicalize_filename(theme->path, NULL) : NULL;
    return document && g_strcmp0(path, RS_DOCUMENT(document)->path) == 0;
}

static RsMarkers *load_markers(RsWorkspace *workspace)
{
    RsMarkers *markers =
        rs_markers_for_folder(rs_session_library(workspace->session)->folder, NULL);
    return markers ? markers : rs_markers_new_built_in();
}

static void show_recovered(RsStudioPage *self)
{
    g_autoptr(GPtrArray) unsaved =
        rs_documents_unsaved(self->workspace->session->documents, RS_TYPE_THEME_DOCUMENT);
    if (unsaved->len > 0 && !is_unsaved(self))
        rs_studio_set_document(self->studio, g_object_ref(unsaved->pdata[0]));
}

/* Unsaved work stays, whichever theme or library is chosen meanwhile. */
static void follow_workspace(RsStudioPage *self)
{
    g_autoptr(RsMarkers) markers = load_markers(self->workspace);
    rs_studio_reload(self->studio, markers);
    show_recovered(self);
    if (!is_unsaved(self) && !shows_workspace_theme(self))
        open_workspace_theme(self);
}

static gboolean start_with(RsStudioPage *self, const char *path, GError **error)
{
    if (!rs_tileset_is_file_name(path))
        return rs_studio_start(self->studio, path, root_of(self), error);
    g_autofree char *loss = NULL;
    g_autofree char *made = rs_theme_save_from_tileset(path, root_of(self), &loss, error);
    if (!made || !rs_copy_dialog_adopt(self->workspace, self->studio, made, error))
        return FALSE;
    if (loss)
        rs_workspace_report(self->workspace, "The Theme Lacks Part of the Tileset",
                            &(GError){.message = loss});
    return TRUE;
}

static void start_with_next_sheet(RsStudioPage *self)
{
    g_autofree char *path = g_steal_pointer(&self->next_sheet);
    g_autoptr(GError) error = NULL;
    if (path && !start_with(self, path, &error))
        rs_workspace_report(self->workspace, "Could Not Open the Sheet", error);
}

static void on_answered(RsStudioPage *self, const char *answer)
{
    if (g_str_equal(answer, "cancel") || (g_str_equal(answer, "save") && !save(self)))
        g_clear_pointer(&self->next_sheet, g_free);
    else if (self->next_sheet)
        start_with_next_sheet(self);
    else
        open_workspace_theme(self);
}

static void ask_about_document(RsStudioPage *self)
{
    g_autofree char *text = g_strdup_printf("The theme “%s” has changes that are not saved.",
                                            self->studio->document->theme->name);
    AdwMessageDialog *dialog =
        rs_prompt_new(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), "Discard Changes?", text);
    adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "discard", "_Discard", "save",
                                     "_Save", NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_close_response(dialog, "cancel");
    rs_follow(self, dialog, "response", on_answered);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_first_sheet(const char *const *paths, gpointer data)
{
    RsStudioPage *self = data;
    g_free(self->next_sheet);
    self->next_sheet = g_strdup(paths[0]);
    /* A new theme that has only its sheet is no loss. */
    if (is_unsaved(self) && cJSON_HasObjectItem(self->studio->document->view, "markers"))
        ask_about_document(self);
    else
        start_with_next_sheet(self);
}

static void on_another_sheet(const char *const *paths, gpointer data)
{
    RsStudioPage *self = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *sheet = rs_theme_sheet_add(self->studio->document, paths[0], &error);
    if (sheet)
        rs_studio_show_sheet(self->studio, sheet);
    else
        rs_workspace_report(self->workspace, "Could Not Open the Sheet", error);
}

static gboolean on_drop(RsStudioPage *self, const GValue *value)
{
    g_autofree char *path = g_file_get_path(g_value_get_object(value));
    if (path)
        on_first_sheet((const char *const[]){path, NULL}, self);
    return path != NULL;
}

static void choose_sheet(GtkWidget *page, const char *action, GVariant *parameter)
{
    gboolean is_new = g_str_equal(action, "studio.new");
    RsChooser choice = {RS_CHOOSE_FILE, is_new ? "New Theme from a Sheet" : "Add a Sheet",
                        .filter = is_new ? "PNG pictures and Tiled tilesets" : "PNG pictures",
                        .suffixes = is_new ? "png tsx tsj json" : "png"};
    rs_chooser_ask(page, &choice, is_new ? on_first_sheet : on_another_sheet, page);
}

static void step(GtkWidget *page, const char *action, GVariant *parameter)
{
    RsStudioPage *self = RS_STUDIO_PAGE(page);
    int steps = g_str_equal(action, "studio.undo") ? -1 : 1;
    if (rs_document_step_label(self->studio->document, steps))
        rs_document_step(self->studio->document, steps);
    else if (library_can_step(self, steps))
        rs_changes_step(self->workspace, steps < 0);
}

/* The rename is a change to the library's files, of which the theme must be one. */
static void rename_tile(GtkWidget *page, const char *action, GVariant *parameter)
{
    RsStudioPage *self = RS_STUDIO_PAGE(page);
    g_autofree char *tile = g_strdup(self->studio->tile);
    gboolean is_saved = !is_unsaved(self) && !rs_theme_save_makes_folder(self->studio->document);
    if (tile && (is_saved || save(self)))
        rs_name_dialog_rename_tile(page, self->workspace, RS_DOCUMENT(self->open)->path, tile);
}

static void save_action(GtkWidget *page, const char *action, GVariant *parameter)
{
    /* What is still being typed counts too, so the key works while the button is off. */
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(page));
    if (GTK_IS_TEXT(focus) && gtk_widget_is_ancestor(focus, page))
        g_signal_emit_by_name(focus, "activate");
    if (is_unsaved(RS_STUDIO_PAGE(page)))
        save(RS_STUDIO_PAGE(page));
}

static void copy_action(GtkWidget *page, const char *action, GVariant *parameter)
{
    RsStudioPage *self = RS_STUDIO_PAGE(page);
    rs_copy_dialog_open(page, self->workspace, self->studio,
                        g_str_equal(action, "studio.new-look"));
}

static void discard_action(GtkWidget *page, const char *action, GVariant *parameter)
{
    ask_about_document(RS_STUDIO_PAGE(page));
}

static void dispose(GObject *object)
{
    RsStudioPage *self = RS_STUDIO_PAGE(object);
    if (self->workspace)
        self->studio->announcing = TRUE;
    g_clear_object(&self->open);
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(rs_studio_page_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    RsStudioPage *self = RS_STUDIO_PAGE(object);
    g_object_unref(self->studio);

    g_free(self->next_sheet);
    G_OBJECT_CLASS(rs_studio_page_parent_class)->finalize(object);
}

static void rs_studio_page_class_init(RsStudioPageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    rs_template(class, "studio_page.ui");
    rs_template_children(class, RsStudioPage, theme_name, destination, mistake, body, bar_place,
                         side_place, panes);
    rs_template_handlers(class, on_name_entered);
    rs_install_actions(class, choose_sheet, "studio.new", "studio.add-sheet");
    rs_install_actions(class, step, "studio.undo", "studio.redo");
    rs_install_actions(class, save_action, "studio.save", "studio.save-by-key");
    rs_install_actions(class, copy_action, "studio.duplicate", "studio.new-look");
    rs_install_actions(class, rename_tile, "studio.rename-tile");
    rs_install_actions(class, discard_action, "studio.discard");
}

static void rs_studio_page_init(RsStudioPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    const char *const need_document[] = {"studio.undo", "studio.redo", "studio.save",
                                         "studio.discard"};
    for (gsize i = 0; i < G_N_ELEMENTS(need_document); i++)
        gtk_widget_action_set_enabled(GTK_WIDGET(self), need_document[i], FALSE);
    GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}

GtkWidget *rs_studio_page_new(RsWorkspace *workspace)
{
    RsStudioPage *self = g_object_new(rs_studio_page_get_type(), NULL);
    g_autoptr(RsMarkers) markers = load_markers(workspace);
    self->workspace = g_object_ref(workspace);
    self->studio = rs_studio_new(markers);
    gtk_box_append(self->bar_place, rs_marker_bar_new(self->studio));
    gtk_box_append(self->side_place, rs_slot_pane_new(self->studio));
    gtk_box_append(self->side_place, rs_teach_pane_new(self->studio, workspace));
    gtk_box_append(self->side_place, rs_review_pane_new(self->studio, workspace));
    gtk_box_append(self->side_place, rs_theme_pane_new(self->studio));
    gtk_paned_set_start_child(self->panes, rs_sheet_pane_new(self->studio));
    gtk_widget_set_size_request(gtk_paned_get_start_child(self->panes), SHEET_WIDTH, -1);
    gtk_paned_set_end_child(self->panes, rs_preview_pane_new(self->studio, workspace));
    rs_follow(self, self->studio, "changed", refresh);
    rs_follow(self, workspace->session->open_library, "theme-changed", follow_workspace);
    rs_follow(self, workspace->session->open_library, "library-changed", follow_workspace);
    rs_follow(self, workspace->session->documents, "settled", show_recovered);
    rs_follow(self, workspace->session, "history-changed", on_history_changed);
    follow_workspace(self);
    return GTK_WIDGET(self);
}
