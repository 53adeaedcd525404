#include "editor/workspace.h"

#include "base/error.h"
#include "editor/widget.h"

G_DEFINE_FINAL_TYPE(RsWorkspace, rs_workspace, G_TYPE_OBJECT)

static void rs_workspace_finalize(GObject *object)
{
    RsWorkspace *self = RS_WORKSPACE(object);
    g_clear_weak_pointer(&self->window);
    g_free(self->import_path);
    g_free(self->import_legend);
    rs_thumbnails_free(self->thumbnails);
    g_object_unref(self->session);
    G_OBJECT_CLASS(rs_workspace_parent_class)->finalize(object);
}

static void rs_workspace_class_init(RsWorkspaceClass *class)
{
    RS_SIGNAL(class, "cell-wanted", 1, G_TYPE_POINTER);
    g_signal_new("page-wanted", RS_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_POINTER, 1, G_TYPE_STRING);
    RS_SIGNAL(class, "toast", 3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING);
    G_OBJECT_CLASS(class)->finalize = rs_workspace_finalize;
}

static void on_notice(RsWorkspace *self, const char *text)
{
    rs_workspace_toast_action(self, text, NULL, NULL);
}

static void rs_workspace_init(RsWorkspace *self)
{
    self->session = rs_session_new();
    self->thumbnails = rs_thumbnails_new(self->session);
    rs_follow(self, self->session, "notice", on_notice);
}

gboolean rs_workspace_open(RsWorkspace *self, const char *path, GError **error)
{
    g_autofree char *room = NULL;
    if (!rs_session_open(self->session, path, &room, error))
        return FALSE;
    if (!room || !rs_workspace_open_room(self, room, NULL))
        rs_workspace_show_page(self, "library");
    rs_preferences_save(self->session->preferences, NULL);
    return TRUE;
}

gboolean rs_workspace_open_room(RsWorkspace *self, const char *path, const RsPoint *cell)
{
    g_autoptr(GError) error = NULL;
    if (!rs_session_open_room(self->session, path, &error)) {
        rs_workspace_report(self, "Could Not Open the Room", error);
        return FALSE;
    }
    rs_workspace_show_page(self, "room");
    if (cell)
        g_signal_emit_by_name(self, "cell-wanted", cell);
    return TRUE;
}

gboolean rs_workspace_save(RsWorkspace *self, gpointer document)
{
    g_autoptr(GError) error = NULL;
    if (rs_documents_save(self->session->documents, document, &error))
        return TRUE;
    if (error) {
        g_autofree char *text = g_strconcat(
            error->message, "\n\nThe file is as it was, and your edits are still here.", NULL);
        g_signal_emit_by_name(self->session, "report", "Could Not Save", text);
    }
    return FALSE;
}

gboolean rs_workspace_save_all(RsWorkspace *self, GType type)
{
    g_autoptr(GPtrArray) unsaved = rs_documents_unsaved(self->session->documents, type);
    for (guint i = 0; i < unsaved->len; i++)
        if (!rs_workspace_save(self, unsaved->pdata[i]))
            return FALSE;
    return TRUE;
}

GtkWidget *rs_workspace_show_page(RsWorkspace *self, const char *name)
{
    gpointer page = NULL;
    g_signal_emit_by_name(self, "page-wanted", name, &page);
    return page;
}

void rs_workspace_toast_action(RsWorkspace *self, const char *text, const char *button,
                               const char *action)
{
    g_signal_emit_by_name(self, "toast", text, button, action);
}

void rs_workspace_toast(RsWorkspace *self, const char *format, ...)
{
    g_autofree char *text = RS_FORMAT_ARGUMENTS(format);
    rs_workspace_toast_action(self, text, NULL, NULL);
}

void rs_workspace_report(RsWorkspace *self, const char *heading, const GError *error)
{
    g_signal_emit_by_name(self->session, "report", heading, error->message);
}
