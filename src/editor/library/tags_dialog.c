#include "editor/library/dialogs.h"

#include "editor/access.h"
#include "editor/dialog.h"
#include "editor/library/changes.h"
#include "editor/library/side_pane.h"
#include "session/library/library_plan.h"

#define MOST_TAGS 60

typedef struct {
    RsDialog *dialog;
    RsWorkspace *workspace;
    GPtrArray *rooms;   /* RsLibraryEntry */
    GPtrArray *toggled; /* the check buttons that were clicked */
    GPtrArray *listed;  /* every check button's tag, and a NULL */
} Tagging;

static void tagging_free(gpointer data)
{
    Tagging *tagging = data;
    g_ptr_array_unref(tagging->rooms);
    g_ptr_array_unref(tagging->toggled);
    g_ptr_array_unref(tagging->listed);
    g_free(tagging);
}

static void on_toggled(GtkCheckButton *button, Tagging *tagging)
{
    gtk_check_button_set_inconsistent(button, FALSE);
    if (!g_ptr_array_find(tagging->toggled, button, NULL))
        g_ptr_array_add(tagging->toggled, button);
}

/* A tag that only some of the `selected` rooms have is left as it is until it is clicked. */
static void list_tags(Tagging *tagging, const GPtrArray *items, guint selected)
{
    g_autoptr(GArray) counts = rs_side_pane_count_tags(items, MOST_TAGS);
    RS_ARRAY_EACH (const RsTagCount, count, counts) {
        if (rs_tags_contain((GStrv)tagging->listed->pdata, count->tag))
            continue;
        g_ptr_array_insert(tagging->listed, 0, g_strdup(count->tag));
        GtkWidget *label =
            g_object_new(GTK_TYPE_LABEL, "label", count->tag, "xalign", 0.0, "ellipsize",
                         PANGO_ELLIPSIZE_END, "max-width-chars", 12, NULL);
        GtkWidget *button =
            g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, "active", count->rooms == selected,
                         "inconsistent", count->rooms < selected, NULL);
        rs_access_name(button, count->tag);
        g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), tagging);
        gtk_flow_box_append(rs_dialog_get(tagging->dialog, "tags"), button);
        gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
    }
}

static void on_confirm(Tagging *tagging)
{
    g_autoptr(GArray) edits = g_array_new(FALSE, TRUE, sizeof(RsRoomEdit));
    RS_PTR_ARRAY_EACH (GtkCheckButton, button, tagging->toggled) {
        RsRoomEdit edit = {gtk_check_button_get_active(button) ? RS_ROOM_EDIT_ADD_TAG
                                                               : RS_ROOM_EDIT_REMOVE_TAG,
                           gtk_label_get_text(GTK_LABEL(gtk_check_button_get_child(button)))};
        g_array_append_val(edits, edit);
    }
    g_auto(GStrv) added =
        rs_tags_parse(gtk_editable_get_text(rs_dialog_get(tagging->dialog, "new")));
    for (int i = 0; added[i]; i++)
        g_array_append_vals(edits, &(RsRoomEdit){RS_ROOM_EDIT_ADD_TAG, added[i]}, 1);

    RsWorkspace *workspace = tagging->workspace;
    g_autoptr(GError) error = NULL;
    g_autoptr(RsBulk) bulk =
        rs_bulk_plan(rs_session_library(workspace->session)->root, tagging->rooms,
                     (RsRoomEdit *)edits->data, (int)edits->len, &error);
    if (!bulk) {
        rs_dialog_complain(tagging->dialog, error);
        return;
    }
    gtk_window_destroy(GTK_WINDOW(tagging->dialog));
    rs_changes_apply(workspace, rs_library_plan_bulk(bulk, "Changed the tags of"), NULL);
}

void rs_tags_dialog_open(GtkWidget *parent, RsWorkspace *workspace, const GPtrArray *items)
{
    g_autofree char *title =
        items->len == 1 ? g_strdup("Tags") : g_strdup_printf("Tags of %u Rooms", items->len);
    RsDialog *dialog = rs_dialog_new(parent, title, "_Apply", "library_tags_dialog");
    Tagging *tagging = g_new(Tagging, 1);
    *tagging = (Tagging){dialog, workspace, rs_room_items_copy_entries(items), g_ptr_array_new(),
                         g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(tagging->listed, NULL);
    rs_dialog_own(dialog, tagging, tagging_free);
    list_tags(tagging, items, items->len);
    list_tags(tagging, rs_session_catalog(workspace->session)->items, 0);
    g_signal_connect_swapped(dialog, "confirm", G_CALLBACK(on_confirm), tagging);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(rs_dialog_get(dialog, "new"));
}
