#include "editor/display.h"
#include "editor/kind_icon.h"
#include "editor/room/panels.h"
#include "editor/widget.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(RsObjectForm, rs_object_form, RS, OBJECT_FORM, AdwBin)

struct _RsObjectForm {
    AdwBin parent;
    RsRoomEditing *editing;
    GtkWidget *nothing, *details, *rows, *strays, *stray_keys;
    GtkLabel *heading;
    AdwBin *icon, *fields;
};

RS_DEFINE_TEMPLATE_TYPE(RsObjectForm, rs_object_form, ADW_TYPE_BIN)

static RsOwner owner_of(RsObjectForm *self)
{
    return (RsOwner){RS_OWNER_OBJECTS, self->editing->painter->objects->places};
}

static void show_heading(RsObjectForm *self, const RsRoom *room, const GArray *places)
{
    const char *kind = NULL;
    gboolean alike = TRUE;
    RS_ARRAY_EACH (const guint, place, places) {
        const char *own = g_array_index(room->objects, RsObject, *place).kind;
        alike &= !kind || g_str_equal(kind, own);
        kind = own;
    }
    const RsObject *first =
        &g_array_index(room->objects, RsObject, g_array_index(places, guint, 0));
    const RsKind *known = rs_object_kind(first, room->markers->kinds);
    adw_bin_set_child(self->icon,
                      alike ? rs_kind_icon_new(room->markers->kinds, known ? known->name : kind, 24)
                            : NULL);
    if (places->len == 1 && first->when)
        rs_display_text(self->heading, "%s, when %s", kind, first->when);
    else if (places->len == 1)
        gtk_label_set_text(self->heading, kind);
    else
        rs_display_text(self->heading, alike ? "%u × %s" : "%u %s", places->len,
                        alike ? kind : "objects");
}

static void update(RsObjectForm *self)
{
    const RsRoom *room = rs_room_editing_room(self->editing);
    RsOwner owner = owner_of(self);
    rs_field_rows_show(self->rows, &owner);
    gtk_widget_set_visible(self->nothing, !owner.places->len);
    gtk_widget_set_visible(self->details, owner.places->len > 0);
    if (!room || !owner.places->len)
        return;
    show_heading(self, room, owner.places);
    g_autoptr(GPtrArray) keys = rs_owner_stray_keys(&owner, room);
    gtk_widget_set_visible(self->strays, keys->len > 0);
    g_ptr_array_add(keys, NULL);
    g_autofree char *list = g_strjoinv(", ", (GStrv)keys->pdata);
    rs_display_text(self->stray_keys, "Not declared: %s", list);
}

static void on_drop_strays(RsObjectForm *self)
{
    RsObjectSelection *selection = self->editing->painter->objects;
    const RsKinds *kinds = rs_room_editing_room(self->editing)->markers->kinds;
    g_autoptr(GArray) objects = rs_object_selection_objects(selection);
    RS_ARRAY_EACH (RsObject, object, objects)
        for (guint i = object->values->len; i-- > 0;)
            if (!rs_kind_field(rs_object_kind(object, kinds),
                               g_array_index(object->values, RsValue, i).key))
                g_array_remove_index(object->values, i);
    rs_object_selection_replace(selection, "Remove Values", objects);
}

static void rs_object_form_class_init(RsObjectFormClass *class)
{
    rs_template(class, "room_object_form.ui");
    rs_template_children(class, RsObjectForm, nothing, details, heading, icon, fields, strays,
                         stray_keys);
    rs_template_handlers(class, on_drop_strays);
}

GtkWidget *rs_object_form_new(RsRoomEditing *editing)
{
    RsObjectForm *self = g_object_new(rs_object_form_get_type(), NULL);
    self->editing = editing;
    self->rows = rs_field_rows_new(editing);
    adw_bin_set_child(self->fields, self->rows);
    rs_follow(self, editing->painter->objects, "changed", update);
    rs_follow(self, editing->workspace->session, "room-changed", update);
    return GTK_WIDGET(self);
}
