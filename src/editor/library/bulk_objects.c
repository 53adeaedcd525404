#include "editor/library/bulk_objects.h"

#include "batch/contents.h"
#include "editor/display.h"
#include "editor/field_control.h"
#include "editor/library/marker_choice.h"

struct RsBulkObjects {
    RsDialog *dialog;
    GPtrArray *sets;
    void (*changed)(gpointer data);
    gpointer data;
    gboolean is_filling;
};

static const char *chosen(const RsBulkObjects *page, const char *id)
{
    GtkStringObject *item = gtk_drop_down_get_selected_item(rs_dialog_get(page->dialog, id));
    return item ? gtk_string_object_get_string(item) : NULL;
}

static const RsKind *chosen_kind(const RsBulkObjects *page)
{
    const RsKind *kind = NULL;
    for (guint i = 0; !kind && chosen(page, "kind") && i < page->sets->len; i++)
        kind =
            rs_kinds_find(((const RsMarkers *)page->sets->pdata[i])->kinds, chosen(page, "kind"));
    return kind;
}

/* Setting an edit's value switches the edit on. */
static void switch_on(RsBulkObjects *page, const char *id)
{
    if (page->is_filling)
        return;
    gtk_check_button_set_active(rs_dialog_get(page->dialog, id), TRUE);
    page->changed(page->data);
}

static void on_value_changed(RsBulkObjects *page)
{
    switch_on(page, "set_field");
}

static void on_changed(RsBulkObjects *page)
{
    if (!page->is_filling)
        page->changed(page->data);
}

static void on_field_chosen(RsBulkObjects *page)
{
    static const RsField facing = {"facing", RS_FIELD_ENUM, &rs_enum_direction};
    const char *name = chosen(page, "field");
    const RsField *field = name ? rs_kind_field(chosen_kind(page), name) : NULL;
    RsFieldControl *control = rs_field_control_new(field ? field : &facing);
    g_signal_connect_swapped(control, "changed", G_CALLBACK(on_value_changed), page);
    adw_bin_set_child(rs_dialog_get(page->dialog, "field_value"), GTK_WIDGET(control));
    on_changed(page);
}

static void on_kind_chosen(RsBulkObjects *page)
{
    const RsKind *kind = chosen_kind(page);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; kind && i < kind->fields->len; i++)
        g_ptr_array_add(names, (gpointer)((const RsField *)kind->fields->pdata[i])->name);
    g_ptr_array_add(names, "facing");
    rs_display_choices(rs_dialog_get(page->dialog, "field"), (const char *const *)names->pdata);
    on_field_chosen(page);
}

static void on_spawn_kind_chosen(RsBulkObjects *page)
{
    switch_on(page, "convert");
}

static void offer_kinds(RsBulkObjects *page, const char *id, const char *first)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    if (first)
        g_ptr_array_add(names, (gpointer)first);
    for (int built_in = FALSE; built_in <= TRUE; built_in++)
        RS_PTR_ARRAY_EACH (const RsMarkers, markers, page->sets)
            RS_PTR_ARRAY_EACH (const RsKind, kind, markers->kinds->kinds)
                if (kind->is_built_in == built_in && !(first && kind->is_abstract) &&
                    !g_ptr_array_find_with_equal_func(names, kind->name, g_str_equal, NULL))
                    g_ptr_array_add(names, (gpointer)kind->name);
    rs_display_choices(rs_dialog_get(page->dialog, id), (const char *const *)names->pdata);
}

static void offer_markers(RsBulkObjects *page)
{
    GtkDropDown *choice = rs_dialog_get(page->dialog, "spawn");
    rs_marker_choice_fill(choice, page->sets, NULL);
    RS_PTR_ARRAY_EACH (const RsMarkers, markers, page->sets)
        for (int i = markers->count - 1; i >= RS_BUILT_IN_MARKERS; i--)
            if (markers->markers[i].entity && markers->behaves_as[i] != RS_DOOR)
                rs_marker_choice_set(choice, markers->markers[i].name);
}

RsBulkObjects *rs_bulk_objects_new(RsDialog *dialog, GPtrArray *sets,
                                   void (*changed)(gpointer data), gpointer data)
{
    static const struct {
        const char *id, *signal;
        void (*handler)(RsBulkObjects *);
    } controls[] = {
        {"convert", "toggled", on_changed},
        {"spawn", "notify::selected", on_spawn_kind_chosen},
        {"spawn_kind", "notify::selected", on_spawn_kind_chosen},
        {"set_field", "toggled", on_changed},
        {"kind", "notify::selected", on_kind_chosen},
        {"field", "notify::selected", on_field_chosen},
        {"where", "changed", on_changed},
    };
    RsBulkObjects *page = g_new(RsBulkObjects, 1);
    *page = (RsBulkObjects){dialog, g_ptr_array_ref(sets), changed, data, TRUE};
    offer_markers(page);
    offer_kinds(page, "spawn_kind", "what it spawns");
    offer_kinds(page, "kind", NULL);
    on_kind_chosen(page);
    for (gsize i = 0; i < G_N_ELEMENTS(controls); i++)
        g_signal_connect_swapped(rs_dialog_get(dialog, controls[i].id), controls[i].signal,
                                 G_CALLBACK(controls[i].handler), page);
    page->is_filling = FALSE;
    return page;
}

void rs_bulk_objects_free(RsBulkObjects *page)
{
    g_ptr_array_unref(page->sets);
    g_free(page);
}

static const char *keep(GStringChunk *words, const char *text)
{
    return g_string_chunk_insert(words, text ? text : "");
}

gboolean rs_bulk_objects_read(RsBulkObjects *page, GArray *edits, GStringChunk *words,
                              GArray *where, GError **error)
{
    RsDialog *dialog = page->dialog;
    if (gtk_check_button_get_active(rs_dialog_get(dialog, "convert"))) {
        RsRoomEdit edit = {RS_ROOM_EDIT_MAKE_OBJECTS,
                           keep(words, rs_marker_choice_get(rs_dialog_get(dialog, "spawn")))};
        if (gtk_drop_down_get_selected(rs_dialog_get(dialog, "spawn_kind")) > 0)
            edit.other = keep(words, chosen(page, "spawn_kind"));
        g_array_append_val(edits, edit);
    }
    g_array_set_size(where, 0);
    if (!gtk_check_button_get_active(rs_dialog_get(dialog, "set_field")) || !chosen_kind(page))
        return TRUE;
    GtkWidget *control = adw_bin_get_child(rs_dialog_get(dialog, "field_value"));
    RsRoomEdit edit = {RS_ROOM_EDIT_SET_FIELD, keep(words, chosen(page, "kind")),
                       keep(words, rs_field_control_text(RS_FIELD_CONTROL(control))),
                       .field = keep(words, chosen(page, "field")), .where = where};
    g_array_append_val(edits, edit);
    return rs_conditions_add_all(where, gtk_editable_get_text(rs_dialog_get(dialog, "where")),
                                 error) &&
           rs_conditions_check_kind(where, chosen_kind(page), error);
}
