#include "editor/access.h"
#include "editor/room/panels.h"
#include "editor/widget.h"

/* Two entries a property, and an empty pair for the next. Emptying a name removes the property. */
G_DECLARE_FINAL_TYPE(RsPropertyList, rs_property_list, RS, PROPERTY_LIST, GtkGrid)

struct _RsPropertyList {
    GtkGrid parent;
    RsRoomEditing *editing;
    int rows;
    RsRoomDocument *document; /* with `cell`, what the rows are about */
    RsPoint cell;
    gboolean edited, updating;
};

G_DEFINE_FINAL_TYPE(RsPropertyList, rs_property_list, GTK_TYPE_GRID)

static GtkEditable *entry_at(RsPropertyList *self, int column, int row)
{
    return GTK_EDITABLE(gtk_grid_get_child_at(GTK_GRID(self), column, row));
}

static char *text_at(RsPropertyList *self, int column, int row)
{
    char *text = g_strdup(gtk_editable_get_text(entry_at(self, column, row)));
    return g_strstrip(g_strdelimit(text, "\r\n", ' '));
}

static gboolean has_row(RsPropertyList *self, const RsCellProperty *at)
{
    return at->x == self->cell.x && at->y == self->cell.y &&
           !rs_room_property_field(rs_room_document_room(self->document), at);
}

static void commit(RsPropertyList *self)
{
    if (!self->edited || !self->document)
        return;
    self->edited = FALSE;
    RsRoom *room = rs_room_copy(rs_room_document_room(self->document));
    for (guint i = room->properties->len; i-- > 0;) {
        const RsCellProperty *at = &g_array_index(room->properties, RsCellProperty, i);
        if (has_row(self, at))
            g_array_remove_index(room->properties, i);
    }
    for (int row = 0; row < self->rows; row++) {
        g_autofree char *key = g_strdelimit(text_at(self, 0, row), "= \t\"", '_');
        g_autofree char *value = text_at(self, 1, row);
        if (*key)
            rs_room_put_property(room, &(RsCellProperty){self->cell.x, self->cell.y, key, value});
    }
    g_autoptr(RsRoomDocument) document = g_object_ref(self->document);
    rs_room_document_replace(document, "Property", room);
}

static void on_typed(RsPropertyList *self)
{
    self->edited |= !self->updating;
}

static void on_activate(RsPropertyList *self)
{
    commit(self);
    gtk_widget_activate_action(GTK_WIDGET(self), "room.focus", NULL);
}

static void set_row(RsPropertyList *self, int row, const char *key, const char *value)
{
    for (int column = 0; row == self->rows && column < 2; column++) {
        GtkWidget *entry =
            g_object_new(GTK_TYPE_ENTRY, "placeholder-text", column ? "Value" : "Property",
                         "width-chars", 4, "max-width-chars", 4, "hexpand", TRUE, NULL);
        rs_access_name(entry, column ? "Value of the property" : "Name of the property");
        rs_follow(self, entry, "changed", on_typed);
        rs_follow(self, entry, "activate", on_activate);
        gtk_grid_attach(GTK_GRID(self), entry, column, row, 1, 1);
    }
    self->rows = MAX(self->rows, row + 1);
    gtk_editable_set_text(entry_at(self, 0, row), key);
    gtk_editable_set_text(entry_at(self, 1, row), value);
}

void rs_property_list_update(GtkWidget *list)
{
    RsPropertyList *self = RS_PROPERTY_LIST(list);
    commit(self);
    gboolean has_cell = rs_room_editing_mark(self->editing, &self->cell);
    RsRoomDocument *document = has_cell ? self->editing->painter->document : NULL;
    g_set_object(&self->document, document);
    const GArray *properties = has_cell ? rs_room_document_room(self->document)->properties : NULL;
    int row = 0;
    self->updating = TRUE;
    for (guint i = 0; properties && i < properties->len; i++) {
        const RsCellProperty *at = &g_array_index(properties, RsCellProperty, i);
        if (has_row(self, at))
            set_row(self, row++, at->key, at->value);
    }
    set_row(self, row++, "", "");
    /* Spare rows are hidden, not removed: one of them may be handing on the focus. */
    for (int i = 0; i < self->rows; i++) {
        if (i >= row)
            set_row(self, i, "", "");
        gtk_widget_set_visible(GTK_WIDGET(entry_at(self, 0, i)), i < row);
        gtk_widget_set_visible(GTK_WIDGET(entry_at(self, 1, i)), i < row);
    }
    self->updating = FALSE;
}

static void rs_property_list_dispose(GObject *object)
{
    g_clear_object(&RS_PROPERTY_LIST(object)->document);
    G_OBJECT_CLASS(rs_property_list_parent_class)->dispose(object);
}

static void rs_property_list_class_init(RsPropertyListClass *class)
{
    G_OBJECT_CLASS(class)->dispose = rs_property_list_dispose;
}

static void rs_property_list_init(RsPropertyList *self)
{
    GtkEventController *focus = gtk_event_controller_focus_new();
    rs_follow(self, focus, "leave", commit);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
}

GtkWidget *rs_property_list_new(RsRoomEditing *editing)
{
    RsPropertyList *self = g_object_new(rs_property_list_get_type(), "row-spacing", 4,
                                        "column-spacing", 4, "column-homogeneous", TRUE, NULL);
    self->editing = editing;
    return GTK_WIDGET(self);
}
