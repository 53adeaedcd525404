#include "editor/room/panels.h"
#include "editor/widget.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(RsRoomForm, rs_room_form, RS, ROOM_FORM, AdwBin)

typedef struct {
    const char *id, *step;
    char *(*show)(const RsRoom *room);
    const char *(*read)(RsRoom *room, const char *text); /* returns what is wrong, or NULL */
} Field;

static char *show_name(const RsRoom *room)
{
    return g_strdup(room->name ? room->name : "");
}

static const char *read_name(RsRoom *room, const char *text)
{
    g_free(room->name);
    room->name = *text ? g_strdup(text) : NULL;
    return NULL;
}

static char *show_tags(const RsRoom *room)
{
    return g_strjoinv(", ", room->tags);
}

static const char *read_tags(RsRoom *room, const char *text)
{
    g_strfreev(room->tags);
    room->tags = rs_tags_parse(text);
    return NULL;
}

static char *show_seed(const RsRoom *room)
{
    return g_strdup_printf("%u", room->seed);
}

static const char *read_seed(RsRoom *room, const char *text)
{
    guint64 seed = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, &seed, NULL))
        return "A seed is a whole number from 0 to 4294967295";
    room->seed = seed;
    return NULL;
}

static char *show_size(const RsRoom *room)
{
    return g_strdup_printf("%d x %d", room->width, room->height);
}

static const char *read_size(RsRoom *room, const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    int width = 0, height = 0;
    if (!rs_text_parse_pair(lower, 'x', &width, &height) || MIN(width, height) < 1 ||
        MAX(width, height) > RS_ROOM_MAX_SIDE)
        return "Write a size as 24 x 16, each side from 1 to " G_STRINGIFY(RS_ROOM_MAX_SIDE);
    rs_room_reframe(room, (RsRect){0, 0, width, height});
    return NULL;
}

static const Field fields[] = {
    {"room_name", "Name", show_name, read_name},
    {"room_tags", "Tags", show_tags, read_tags},
    {"room_seed", "Seed", show_seed, read_seed},
    {"room_size", "Resize", show_size, read_size},
};

struct _RsRoomForm {
    AdwBin parent;
    RsRoomEditing *editing;
    GtkEditable *entries[G_N_ELEMENTS(fields)];
    char *shown[G_N_ELEMENTS(fields)]; /* what each held before the typing */
    GtkCheckButton *doors_any, *amulet;
    GtkGrid *grid;
    GtkWidget *declared;
    RsRoomDocument *document; /* that the fields are about */
};

G_DEFINE_FINAL_TYPE(RsRoomForm, rs_room_form, ADW_TYPE_BIN)

static void update(RsRoomForm *self)
{
    rs_field_rows_show(self->declared, &(RsOwner){RS_OWNER_ROOM});
    if (!self->document)
        return;
    const RsRoom *room = rs_room_document_room(self->document);
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree char *text = fields[i].show(room);
        if (g_strcmp0(text, self->shown[i]) != 0)
            gtk_editable_set_text(self->entries[i], text);
        rs_text_set(&self->shown[i], text);
    }
    gtk_check_button_set_active(self->doors_any, room->doors_any);
    gtk_check_button_set_active(self->amulet, room->end_is_amulet);
}

static void commit(RsRoomForm *self)
{
    for (gsize i = 0; self->document && i < G_N_ELEMENTS(fields); i++) {
        g_autofree char *text = g_strdup(gtk_editable_get_text(self->entries[i]));
        if (!self->shown[i] || g_str_equal(text, self->shown[i]))
            continue;
        g_autoptr(RsRoom) room = rs_room_copy(rs_room_document_room(self->document));
        const char *wrong = fields[i].read(room, g_strstrip(g_strdelimit(text, "\r\n", ' ')));
        g_clear_pointer(&self->shown[i], g_free);
        if (wrong)
            rs_workspace_toast(self->editing->workspace, "%s", wrong);
        else
            rs_room_document_replace(self->document, fields[i].step, g_steal_pointer(&room));
    }
    update(self);
}

static void on_activate(RsRoomForm *self)
{
    commit(self);
    gtk_widget_activate_action(GTK_WIDGET(self), "room.focus", NULL);
}

static void on_room_switched(RsRoomForm *self)
{
    commit(self);
    g_set_object(&self->document, self->editing->workspace->session->document);
    update(self);
}

static void on_shuffle(RsRoomForm *self)
{
    commit(self);
    RsRoom *room = rs_room_copy(rs_room_document_room(self->document));
    room->seed = g_random_int_range(1, 100000);
    rs_room_document_replace(self->document, "Seed", room);
}

static void on_trim(RsRoomForm *self)
{
    commit(self);
    rs_room_document_trim(self->document);
}

static void on_toggled(RsRoomForm *self, GtkCheckButton *button)
{
    const RsRoom *now = rs_room_document_room(self->document);
    gboolean is_doors = button == self->doors_any, active = gtk_check_button_get_active(button);
    if (active == (is_doors ? now->doors_any : now->end_is_amulet))
        return;
    RsRoom *room = rs_room_copy(now);
    *(is_doors ? &room->doors_any : &room->end_is_amulet) = active;
    rs_room_document_replace(self->document, is_doors ? "Doors" : "End", room);
}

static void rs_room_form_dispose(GObject *object)
{
    RsRoomForm *self = RS_ROOM_FORM(object);
    g_clear_object(&self->document);
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        g_clear_pointer(&self->shown[i], g_free);
    G_OBJECT_CLASS(rs_room_form_parent_class)->dispose(object);
}

static void rs_room_form_class_init(RsRoomFormClass *class)
{
    G_OBJECT_CLASS(class)->dispose = rs_room_form_dispose;
    rs_template(class, "room_form.ui");
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        gtk_widget_class_bind_template_child_full(GTK_WIDGET_CLASS(class), fields[i].id, FALSE,
                                                  G_STRUCT_OFFSET(RsRoomForm, entries) +
                                                      (gssize)(i * sizeof(GtkEditable *)));
    rs_template_children(class, RsRoomForm, grid, doors_any, amulet);
    rs_template_handlers(class, on_shuffle, on_trim, on_toggled);
}

static void rs_room_form_init(RsRoomForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        GtkEventController *focus = gtk_event_controller_focus_new();
        rs_follow(self, focus, "leave", commit);
        rs_follow(self, self->entries[i], "activate", on_activate);
        gtk_widget_add_controller(GTK_WIDGET(self->entries[i]), focus);
    }
}

GtkWidget *rs_room_form_new(RsRoomEditing *editing)
{
    RsRoomForm *self = g_object_new(rs_room_form_get_type(), NULL);
    self->editing = editing;
    self->declared = rs_field_rows_new(editing);
    gtk_grid_attach_next_to(self->grid, self->declared, NULL, GTK_POS_BOTTOM, 3, 1);
    rs_follow(self, editing->workspace->session, "current-room-changed", on_room_switched);
    rs_follow(self, editing->workspace->session, "room-changed", update);
    on_room_switched(self);
    return GTK_WIDGET(self);
}
