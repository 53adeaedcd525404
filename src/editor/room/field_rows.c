/* A row for each field of an owner. The rows stay for as long as the fields are the same. */
#include "base/error.h"
#include "editor/field_control.h"
#include "editor/room/panels.h"
#include "editor/widget.h"

#define LABEL_CHARS 8

G_DECLARE_FINAL_TYPE(RsFieldRows, rs_field_rows, RS, FIELD_ROWS, GtkGrid)

struct _RsFieldRows {
    GtkGrid parent;
    RsRoomEditing *editing;
    RsRoomDocument *document; /* with `owner`, what the rows are about */
    RsOwner owner;
    guint object_count;
    RsKinds *kinds;      /* that the fields borrow from */
    GPtrArray *fields;   /* RsField */
    GPtrArray *controls; /* RsFieldControl, one for each */
};

G_DEFINE_FINAL_TYPE(RsFieldRows, rs_field_rows, GTK_TYPE_GRID)

static const RsRoom *room_of(RsFieldRows *self)
{
    return rs_room_document_room(self->document);
}

/* NULL once its row is gone, or its objects may be others. */
static const RsField *field_of(RsFieldRows *self, RsFieldControl *control)
{
    guint row = 0;
    if (!self->document || !g_ptr_array_find(self->controls, control, &row) ||
        (self->owner.places && room_of(self)->objects->len != self->object_count))
        return NULL;
    return self->fields->pdata[row];
}

static void show_values(RsFieldRows *self)
{
    const RsPointing *pointing = self->editing->painter->pointing;
    for (guint i = 0; self->document && i < self->controls->len; i++) {
        const RsField *field = self->fields->pdata[i];
        RsFieldControl *control = self->controls->pdata[i];
        gboolean mixed = FALSE;
        g_autofree char *text = rs_owner_value(&self->owner, room_of(self), field, &mixed);
        if (mixed)
            rs_field_control_set_mixed(control);
        else
            rs_field_control_set_text(control, text);
        rs_field_control_set_picking(control, pointing && pointing->field == field &&
                                                  rs_owner_equal(&pointing->owner, &self->owner));
    }
}

static void on_refused(RsFieldRows *self, const char *cause, RsFieldControl *control)
{
    const RsField *field = field_of(self, control);
    if (field)
        rs_workspace_toast(self->editing->workspace, "%s: %s", field->name, cause);
}

static void on_changed(RsFieldRows *self, RsFieldControl *control)
{
    const RsField *field = field_of(self, control);
    if (!field)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRoomDocument) document = g_object_ref(self->document);
    g_autoptr(RsRoom) room = rs_room_copy(room_of(self));
    if (rs_owner_set(&self->owner, room, field, rs_field_control_text(control), &error))
        rs_room_document_replace(document, field->name, g_steal_pointer(&room));
    else
        on_refused(self, rs_error_cause(error), control);
    show_values(self);
}

static void on_activate(RsFieldRows *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "room.focus", NULL);
}

static void on_pick(RsFieldRows *self, RsFieldControl *control)
{
    RsPainter *painter = self->editing->painter;
    on_activate(self);
    const RsField *field = field_of(self, control);
    gboolean was_on = painter->pointing && painter->pointing->field == field;
    rs_painter_point(painter, &self->owner, was_on ? NULL : field);
}

/* A click that just misses a control must not leave the keys to the tools. */
static void on_label_pressed(GtkWidget *control)
{
    gtk_widget_child_focus(control, GTK_DIR_TAB_FORWARD);
}

static void add_row(RsFieldRows *self, const RsField *field)
{
    RsFieldControl *control = rs_field_control_new(field);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", field->name, "tooltip-text", field->name, "xalign",
                     0.0, "width-chars", LABEL_CHARS, "max-width-chars", LABEL_CHARS, "ellipsize",
                     PANGO_ELLIPSIZE_END, "valign", GTK_ALIGN_START, "height-request", 28,
                     "css-classes", (const char *[]){"dim-label", NULL}, NULL);
    GtkGesture *click = gtk_gesture_click_new();
    rs_follow(control, click, "pressed", on_label_pressed);
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(click));
    rs_field_control_offer_pick(control);
    rs_follow(self, control, "changed", on_changed);
    rs_follow(self, control, "refused", on_refused);
    rs_follow(self, control, "activate", on_activate);
    rs_follow(self, control, "pick", on_pick);
    gtk_grid_attach(GTK_GRID(self), label, 0, (int)self->controls->len, 1, 1);
    gtk_grid_attach(GTK_GRID(self), GTK_WIDGET(control), 1, (int)self->controls->len, 1, 1);
    g_ptr_array_add(self->controls, control);
}

/* Takes `fields`. */
static void set_fields(RsFieldRows *self, GPtrArray *fields)
{
    guint same = 0;
    while (same < MIN(fields->len, self->fields->len) &&
           fields->pdata[same] == self->fields->pdata[same])
        same++;
    while (self->controls->len > same) {
        GtkWidget *control = g_ptr_array_steal_index(self->controls, self->controls->len - 1);
        if (gtk_widget_get_focus_child(GTK_WIDGET(self)) == control)
            on_activate(self);
        gtk_grid_remove_row(GTK_GRID(self), (int)self->controls->len);
    }
    g_ptr_array_unref(self->fields);
    self->fields = fields;
    for (guint i = same; i < fields->len; i++)
        add_row(self, fields->pdata[i]);
}

void rs_field_rows_show(GtkWidget *rows, const RsOwner *owner)
{
    RsFieldRows *self = RS_FIELD_ROWS(rows);
    RsRoomDocument *document = self->editing->workspace->session->document;
    g_auto(RsOwner) old = {0};
    RsOwner fresh = rs_owner_copy(owner);
    if (document != self->document || !rs_owner_equal(owner, &self->owner))
        for (guint i = 0; i < self->controls->len; i++)
            rs_field_control_commit(self->controls->pdata[i]);
    old = self->owner;
    self->owner = fresh;
    g_set_object(&self->document, document);
    RsKinds *old_kinds = self->kinds;
    self->kinds = document ? rs_kinds_ref(room_of(self)->markers->kinds) : NULL;
    self->object_count = document ? room_of(self)->objects->len : 0;
    set_fields(self, document ? rs_owner_fields(&self->owner, room_of(self)) : g_ptr_array_new());
    g_clear_pointer(&old_kinds, rs_kinds_unref);
    gtk_widget_set_visible(rows, self->fields->len > 0);
    show_values(self);
}

static void rs_field_rows_dispose(GObject *object)
{
    g_clear_object(&RS_FIELD_ROWS(object)->document);
    G_OBJECT_CLASS(rs_field_rows_parent_class)->dispose(object);
}

static void rs_field_rows_finalize(GObject *object)
{
    RsFieldRows *self = RS_FIELD_ROWS(object);
    rs_owner_clear(&self->owner);
    g_clear_pointer(&self->kinds, rs_kinds_unref);
    g_ptr_array_unref(self->fields);
    g_ptr_array_unref(self->controls);
    G_OBJECT_CLASS(rs_field_rows_parent_class)->finalize(object);
}

static void rs_field_rows_class_init(RsFieldRowsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = rs_field_rows_dispose;
    G_OBJECT_CLASS(class)->finalize = rs_field_rows_finalize;
}

static void rs_field_rows_init(RsFieldRows *self)
{
    self->fields = g_ptr_array_new();
    self->controls = g_ptr_array_new();
}

GtkWidget *rs_field_rows_new(RsRoomEditing *editing)
{
    RsFieldRows *self =
        g_object_new(rs_field_rows_get_type(), "row-spacing", 4, "column-spacing", 6, NULL);
    self->editing = editing;
    rs_follow(self, editing->painter, "options-changed", show_values);
    return GTK_WIDGET(self);
}
