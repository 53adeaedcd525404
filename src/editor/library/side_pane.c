#include "editor/library/side_pane.h"

#include "editor/access.h"
#include "editor/display.h"
#include "editor/library/changes.h"
#include "editor/widget.h"
#include "session/library/library_plan.h"

#define MOST_TAGS 80
#define INDENT 14

struct _RsSidePane {
    AdwBin parent;
    GtkListBox *folder_list;
    GtkFlowBox *tag_box;
    GtkWidget *tag_heading;
    RsWorkspace *workspace;
    RsCatalog *catalog;
    GStrv folders, tags; /* in the order of their widgets */
    gboolean filling;
};

RS_DEFINE_TEMPLATE_TYPE(RsSidePane, rs_side_pane, ADW_TYPE_BIN)

static void clear_tag_count(gpointer data)
{
    g_free(((RsTagCount *)data)->tag);
}

static int compare_tags(gconstpointer a, gconstpointer b)
{
    return g_utf8_collate(((const RsTagCount *)a)->tag, ((const RsTagCount *)b)->tag);
}

static int compare_counts(gconstpointer a, gconstpointer b)
{
    return (int)((const RsTagCount *)b)->rooms - (int)((const RsTagCount *)a)->rooms;
}

GArray *rs_side_pane_count_tags(const GPtrArray *items, guint most)
{
    GArray *counts = RS_ARRAY_NEW(RsTagCount, clear_tag_count);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (const RsRoomItem, item, items) {
        for (int t = 0; item->summary && item->summary->tags[t]; t++) {
            const char *tag = item->summary->tags[t];
            g_autofree char *key = rs_text_fold(tag);
            guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
            if (place == 0) {
                g_array_append_vals(counts, &(RsTagCount){g_strdup(tag)}, 1);
                place = counts->len;
                g_hash_table_insert(places, g_steal_pointer(&key), GUINT_TO_POINTER(place));
            }
            g_array_index(counts, RsTagCount, place - 1).rooms++;
        }
    }
    g_array_sort(counts, compare_counts);
    g_array_set_size(counts, MIN(counts->len, most));
    g_array_sort(counts, compare_tags);
    return counts;
}

/* A name, and after it a label for set_count(). */
static GtkWidget *new_counted(const char *name)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
    GtkWidget *count = gtk_label_new(NULL);
    gtk_widget_add_css_class(count, "count");
    gtk_box_append(GTK_BOX(box), count);
    return box;
}

static void set_count(GtkWidget *counted, guint count)
{
    rs_display_text(gtk_widget_get_last_child(counted), "%u", count);
}

static gboolean on_rooms_dropped(GtkDropTarget *target, const GValue *rooms, double x, double y,
                                 RsSidePane *self)
{
    GtkWidget *row = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(target));
    const RsLibrary *library = rs_session_library(self->workspace->session);
    g_autofree char *folder = g_build_filename(
        library->folder, self->folders[gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row))], NULL);
    g_autoptr(GError) error = NULL;
    RsLibraryChange *change =
        rs_library_plan_move(library->root, g_value_get_boxed(rooms), folder, &error);
    rs_changes_apply(self->workspace, change, error);
    return TRUE;
}

static void add_folder_row(RsSidePane *self, const char *folder)
{
    g_autofree char *name = *folder ? g_filename_display_basename(folder) : g_strdup("All Rooms");
    GtkWidget *box = new_counted(name);
    gtk_box_prepend(GTK_BOX(box), gtk_image_new_from_icon_name(*folder ? "folder-symbolic"
                                                                       : "view-grid-symbolic"));
    int depth = 0;
    for (const char *at = folder; *at; at++)
        depth += *at == '/';
    gtk_widget_set_margin_start(box, MIN(depth, 5) * INDENT);
    gtk_list_box_append(self->folder_list, box);

    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_PTR_ARRAY, GDK_ACTION_MOVE);
    g_signal_connect(target, "drop", G_CALLBACK(on_rooms_dropped), self);
    gtk_widget_add_controller(gtk_widget_get_parent(box), GTK_EVENT_CONTROLLER(target));
}

/* How many rooms lie in or below each folder. */
static GHashTable *count_folders(const GPtrArray *items)
{
    GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (const RsRoomItem, item, items) {
        for (const char *slash = strchr(item->entry->file, '/'); slash;
             slash = strchr(slash + 1, '/')) {
            char *folder = g_strndup(item->entry->file, slash - item->entry->file);
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, folder));
            g_hash_table_replace(counts, folder, GUINT_TO_POINTER(count + 1));
        }
    }
    return counts;
}

static gboolean same_list(GStrv old, GStrv now)
{
    return old && g_strv_equal((const char *const *)old, (const char *const *)now);
}

static void show_folders(RsSidePane *self)
{
    g_auto(GStrv) old = self->folders;
    self->folders = rs_catalog_list_folders(self->catalog);
    if (!same_list(old, self->folders)) {
        rs_display_drop_rows(self->folder_list, 0);
        for (int i = 0; self->folders[i]; i++)
            add_folder_row(self, self->folders[i]);
    }
    const GPtrArray *items = self->catalog->items;
    g_autoptr(GHashTable) counts = count_folders(items);
    for (int i = 0; self->folders[i]; i++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->folder_list, i);
        set_count(gtk_list_box_row_get_child(row),
                  i ? GPOINTER_TO_UINT(g_hash_table_lookup(counts, self->folders[i])) : items->len);
        if (g_str_equal(self->folders[i], self->catalog->folder))
            gtk_list_box_select_row(self->folder_list, row);
    }
}

static GtkToggleButton *tag_button(RsSidePane *self, int index)
{
    return GTK_TOGGLE_BUTTON(
        gtk_flow_box_child_get_child(gtk_flow_box_get_child_at_index(self->tag_box, index)));
}

static void emit_changed(RsSidePane *self)
{
    if (!self->filling)
        g_signal_emit_by_name(self, "changed");
}

static void fill_tags(RsSidePane *self, GStrv tags)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    rs_side_pane_add_tags(self, builder);
    g_auto(GStrv) chosen = g_strv_builder_end(builder);
    for (GtkFlowBoxChild *child; (child = gtk_flow_box_get_child_at_index(self->tag_box, 0));)
        gtk_flow_box_remove(self->tag_box, GTK_WIDGET(child));
    for (int i = 0; tags[i]; i++) {
        g_autofree char *tooltip = g_strdup_printf("Only rooms tagged “%s”", tags[i]);
        GtkWidget *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", new_counted(tags[i]), "tooltip-text",
                         tooltip, "active", rs_tags_contain(chosen, tags[i]), NULL);
        rs_access_name(button, tooltip);
        g_signal_connect_swapped(button, "toggled", G_CALLBACK(emit_changed), self);
        gtk_flow_box_append(self->tag_box, button);
        gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
    }
    g_strfreev(self->tags);
    self->tags = g_strdupv(tags);
}

static void show_tags(RsSidePane *self)
{
    g_autoptr(GArray) counts = rs_side_pane_count_tags(self->catalog->items, MOST_TAGS);
    g_autofree char **tags = g_new0(char *, counts->len + 1);
    for (guint i = 0; i < counts->len; i++)
        tags[i] = g_array_index(counts, RsTagCount, i).tag;
    if (!same_list(self->tags, tags))
        fill_tags(self, tags);
    for (guint i = 0; i < counts->len; i++)
        set_count(gtk_button_get_child(GTK_BUTTON(tag_button(self, (int)i))),
                  g_array_index(counts, RsTagCount, i).rooms);
    gtk_widget_set_visible(self->tag_heading, counts->len > 0);
}

static void on_summarised(RsSidePane *self)
{
    self->filling = TRUE;
    show_folders(self);
    show_tags(self);
    self->filling = FALSE;
}

static void on_folder_selected(RsSidePane *self, GtkListBoxRow *row)
{
    if (!row || self->filling)
        return;
    rs_catalog_set_folder(self->catalog, self->folders[gtk_list_box_row_get_index(row)]);
    emit_changed(self);
}

void rs_side_pane_set_workspace(RsSidePane *self, RsWorkspace *workspace)
{
    self->workspace = workspace;
    self->catalog = rs_session_catalog(workspace->session);
    rs_follow(self, self->catalog, "summarised", on_summarised);
    on_summarised(self);
}

void rs_side_pane_add_tags(RsSidePane *self, GStrvBuilder *tags)
{
    for (int i = 0; self->tags && self->tags[i]; i++) {
        if (gtk_toggle_button_get_active(tag_button(self, i)))
            g_strv_builder_add(tags, self->tags[i]);
    }
}

void rs_side_pane_clear(RsSidePane *self, gboolean folder_too)
{
    for (int i = 0; self->tags[i]; i++)
        gtk_toggle_button_set_active(tag_button(self, i), FALSE);
    if (folder_too)
        gtk_list_box_select_row(self->folder_list,
                                gtk_list_box_get_row_at_index(self->folder_list, 0));
}

static void finalize(GObject *object)
{
    g_strfreev(RS_SIDE_PANE(object)->folders);
    g_strfreev(RS_SIDE_PANE(object)->tags);
    G_OBJECT_CLASS(rs_side_pane_parent_class)->finalize(object);
}

static void rs_side_pane_class_init(RsSidePaneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    rs_template(class, "library_side_pane.ui");
    rs_template_children(class, RsSidePane, folder_list, tag_box, tag_heading);
    rs_template_handlers(class, on_folder_selected);
    RS_SIGNAL(class, "changed", 0);
}
