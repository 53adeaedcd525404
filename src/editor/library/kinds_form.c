#include "editor/library/kinds_form.h"

#include "base/error.h"
#include "editor/chooser.h"
#include "editor/field_control.h"
#include "io/file.h"

#include <math.h>

/* What a control edits. */
typedef struct {
    RsKindsForm *form;
    RsKindsVerb verb;
    RsKindsPart part;
    const char *key;
    GObject *row; /* of a field or a value, with its "name"; NULL for the form's own subject */
    char *text;   /* the last that was accepted */
} Binding;

static void fill(RsKindsForm *form);

static gboolean on_fill_time(gpointer data)
{
    ((RsKindsForm *)data)->filler = 0;
    fill(data);
    return G_SOURCE_REMOVE;
}

/* Not at once, since a control's own signal may be running. */
static void refill(RsKindsForm *form)
{
    if (!form->filler)
        form->filler = g_idle_add_full(G_PRIORITY_HIGH_IDLE, on_fill_time, form, NULL);
}

static void on_refused(RsDialog *dialog, const char *cause)
{
    rs_dialog_complain(dialog, &(GError){.message = (char *)cause});
}

static gboolean changes_form(const Binding *binding)
{
    static const char *const keys[] = {"type", "extends", "shape", NULL};
    return binding->verb == RS_KINDS_REMOVE ||
           (binding->key && g_strv_contains(keys, binding->key));
}

static gboolean make(const Binding *binding, const char *text)
{
    RsKindsForm *form = binding->form;
    if (form->is_filling || form->filler)
        return FALSE;
    g_autofree char *subject = g_strdup(form->name);
    RsKindsEdit edit = {binding->verb,
                        binding->part,
                        binding->row ? subject : NULL,
                        binding->row ? g_object_get_data(binding->row, "name") : subject,
                        text,
                        binding->key};
    /* The list beside the form looks for the new name as soon as the document has it. */
    if (binding->verb == RS_KINDS_RENAME && !binding->row)
        rs_text_set(&form->name, text);
    g_autoptr(GError) error = NULL;
    if (!rs_kinds_document_edit(form->document, &edit, &error)) {
        rs_text_set(&form->name, subject);
        on_refused(form->dialog, rs_error_cause(error));
    } else if (binding->verb == RS_KINDS_RENAME && binding->row) {
        g_object_set_data_full(binding->row, "name", g_strdup(text), g_free);
    }
    if (changes_form(binding))
        refill(form);
    return error == NULL;
}

static void binding_free(gpointer data, GClosure *closure)
{
    g_free(((Binding *)data)->text);
    g_free(data);
}

static void bind_to(gpointer widget, const char *signal, GCallback handler, Binding binding)
{
    g_signal_connect_data(widget, signal, handler, g_memdup2(&binding, sizeof binding),
                          binding_free, 0);
}

static Binding setting(Binding binding, const char *key)
{
    binding.verb = RS_KINDS_SET;
    binding.key = key;
    return binding;
}

static void on_control_changed(RsFieldControl *control, Binding *binding)
{
    if (make(binding, rs_field_control_text(control)))
        rs_text_set(&binding->text, rs_field_control_text(control));
    else
        rs_field_control_set_text(control, binding->text);
}

static GtkWidget *control_new(Binding binding, RsField field, const char *text)
{
    field.min = -INFINITY;
    field.max = INFINITY;
    RsFieldControl *control = rs_field_control_new(&field);
    rs_field_control_set_text(control, text);
    binding.text = g_strdup(text);
    bind_to(control, "changed", G_CALLBACK(on_control_changed), binding);
    g_signal_connect_swapped(control, "refused", G_CALLBACK(on_refused), binding.form->dialog);
    return GTK_WIDGET(control);
}

static GtkWidget *name_new(Binding binding, const char *name)
{
    binding.verb = RS_KINDS_RENAME;
    GtkWidget *control = control_new(binding, (RsField){"Name", RS_FIELD_TEXT}, name);
    if (g_strcmp0(binding.form->focus, name) == 0)
        g_object_set_data(rs_dialog_get(binding.form->dialog, "page"), "focus",
                          gtk_widget_get_first_child(control));
    return control;
}

static GtkWidget *label_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

static GtkWidget *append(gpointer box, GtkWidget *child)
{
    gtk_box_append(box, child);
    return child;
}

static GtkWidget *add_line(gpointer box)
{
    return append(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
}

static void on_remove(GtkButton *button, const Binding *binding)
{
    make(binding, NULL);
}

static void add_remover(GtkWidget *line, Binding binding)
{
    g_autofree char *tooltip = g_strdup_printf("Remove this %s", rs_kinds_part_names[binding.part]);
    GtkWidget *button =
        append(line, g_object_new(GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame",
                                  FALSE, "tooltip-text", tooltip, NULL));
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                   -1);
    binding.verb = RS_KINDS_REMOVE;
    bind_to(button, "clicked", G_CALLBACK(on_remove), binding);
}

static void on_add(GtkButton *button, const Binding *binding)
{
    RsKindsForm *form = binding->form;
    g_autoptr(GError) error = NULL;
    g_free(form->focus);
    form->focus = rs_kinds_document_add(form->document, binding->part, form->name, &error);
    rs_dialog_complain(form->dialog, error);
    refill(form);
}

static void add_heading(RsKindsForm *form, const char *title, const char *verb, RsKindsPart part)
{
    GtkWidget *line = add_line(rs_dialog_get(form->dialog, "page"));
    gtk_widget_set_hexpand(append(line, label_new(title, "heading")), TRUE);
    bind_to(append(line, gtk_button_new_with_label(verb)), "clicked", G_CALLBACK(on_add),
            (Binding){form, .part = part});
}

/* What an entry says under `key`, with a list's items between commas; or NULL. */
static char *own_text(const cJSON *entry, const char *key)
{
    const cJSON *value = cJSON_GetObjectItem(entry, key);
    const RsField plain = {key, RS_FIELD_TEXT, .is_list = cJSON_IsArray(value)};
    return value ? rs_field_text_of_json(&plain, value) : NULL;
}

static void on_toggled(GtkCheckButton *check, const Binding *binding)
{
    make(binding, gtk_check_button_get_active(check) ? "true" : NULL);
}

static GtkWidget *check_new(const char *label, gboolean is_on)
{
    return g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "active", is_on, NULL);
}

static void on_type_changed(GObject *row, const Binding *binding)
{
    GtkStringObject *type = gtk_drop_down_get_selected_item(g_object_get_data(row, "type"));
    gboolean is_list = gtk_check_button_get_active(g_object_get_data(row, "list"));
    g_autofree char *text =
        g_strconcat(gtk_string_object_get_string(type), is_list ? "[]" : "", NULL);
    make(binding, text);
}

static void on_type_chosen(GObject *choice, GParamSpec *unused, const Binding *binding)
{
    on_type_changed(binding->row, binding);
}

static void on_list_toggled(GObject *check, const Binding *binding)
{
    on_type_changed(binding->row, binding);
}

static void add_type(GtkWidget *line, Binding binding, const RsField *field)
{
    const RsKinds *kinds = rs_kinds_document_kinds(binding.form->document);
    GtkStringList *types = gtk_string_list_new(rs_field_type_names);
    guint selected = field->type;
    for (guint i = 0; i <= kinds->enums->len; i++) {
        const RsEnum *choices = i ? kinds->enums->pdata[i - 1] : &rs_enum_direction;
        gtk_string_list_append(types, choices->name);
        selected += choices == field->choices ? i : 0;
    }
    GtkWidget *choice = append(line, gtk_drop_down_new(G_LIST_MODEL(types), NULL));
    g_object_set(choice, "selected", selected, "width-request", 104, "tooltip-text", "Type", NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(choice), GTK_ACCESSIBLE_PROPERTY_LABEL, "Type",
                                   -1);
    GtkWidget *list = append(line, check_new("List", field->is_list));
    g_object_set_data(binding.row, "type", choice);
    g_object_set_data(binding.row, "list", list);
    bind_to(choice, "notify::selected", G_CALLBACK(on_type_chosen), setting(binding, "type"));
    bind_to(list, "toggled", G_CALLBACK(on_list_toggled), setting(binding, "type"));
}

static void add_limit(GtkWidget *line, Binding binding, const cJSON *entry, const char *key,
                      RsField look)
{
    g_autofree char *text = own_text(entry, key);
    append(line, label_new(look.name, "dim-label"));
    append(line, control_new(setting(binding, key), look, text));
}

static Binding add_row(RsKindsForm *form, RsKindsPart part, const char *name)
{
    GtkWidget *row =
        append(rs_dialog_get(form->dialog, "page"), gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    g_object_set_data_full(G_OBJECT(row), "name", g_strdup(name), g_free);
    return (Binding){form, .part = part, .row = G_OBJECT(row)};
}

/* A field that `kind`, which may be NULL, has from elsewhere can only get another default. */
static void add_field(RsKindsForm *form, const RsKind *kind, const RsField *field)
{
    const cJSON *entry =
        rs_kinds_edit_entry(((RsJsonDocument *)form->document)->json, form->name, field->name);
    const RsField *inherited = kind ? rs_kind_field(kind->parent, field->name) : NULL;
    Binding binding = add_row(form, RS_KINDS_FIELD, field->name);
    gtk_widget_add_css_class(GTK_WIDGET(binding.row), "card");
    GtkWidget *line = add_line(binding.row);
    gboolean is_own = entry && !inherited;
    if (is_own) {
        append(line, name_new(binding, field->name));
        add_type(line, binding, field);
        bind_to(append(line, check_new("Required", field->required)), "toggled",
                G_CALLBACK(on_toggled), setting(binding, "required"));
        add_remover(line, binding);
        line = add_line(binding.row);
    } else {
        g_autofree char *about =
            g_strdup_printf("%s%s, %s%s", rs_field_type_name(field), field->is_list ? " list" : "",
                            inherited ? "from " : "built in", inherited ? kind->parent->name : "");
        append(line, label_new(field->name, "heading"));
        g_object_set(append(line, label_new(about, "dim-label")), "hexpand", TRUE, "ellipsize",
                     PANGO_ELLIPSIZE_END, NULL);
    }
    RsField look = {"Default", field->type, field->choices, field->is_list,
                    .fallback = inherited ? inherited->fallback : NULL};
    append(line, label_new(look.name, "dim-label"));
    append(line, control_new(setting(binding, "default"), look,
                             cJSON_GetObjectItem(entry, "default") ? field->fallback : NULL));
    if (is_own && field->type <= RS_FIELD_FLOAT) {
        add_limit(line, binding, entry, "min", (RsField){"Least", RS_FIELD_TEXT});
        add_limit(line, binding, entry, "max", (RsField){"Most", RS_FIELD_TEXT});
    } else if (is_own && field->type == RS_FIELD_REF) {
        add_limit(line, binding, entry, "to",
                  (RsField){"Points at", RS_FIELD_TEXT, .fallback = "any kind"});
    }
}

static void add_fields(RsKindsForm *form, const RsKind *kind, const GPtrArray *fields)
{
    add_heading(form, kind ? "Fields" : "Fields of Every Room", "Add Field", RS_KINDS_FIELD);
    RS_PTR_ARRAY_EACH (const RsField, field, fields)
        add_field(form, kind, field);
    if (fields->len == 0)
        append(rs_dialog_get(form->dialog, "page"),
               label_new(kind ? "A field is something to set on each object, such as its wave."
                              : "A room field is something to set on each room, such as its "
                                "difficulty.",
                         "dim-label"));
}

static void on_icon_chosen(const char *const *paths, gpointer data)
{
    RsKindsForm *form = data;
    g_autofree char *folder = g_path_get_dirname(RS_DOCUMENT(form->document)->path);
    g_autofree char *way = rs_file_relative(folder, paths[0]);
    make(&(Binding){form, RS_KINDS_SET, RS_KINDS_KIND, "icon"}, way);
    refill(form);
}

static void on_choose_icon(RsKindsForm *form)
{
    g_autofree char *folder = g_path_get_dirname(RS_DOCUMENT(form->document)->path);
    RsChooser choice = {RS_CHOOSE_FILE, "Choose an Icon", folder, NULL, "PNG pictures", "png"};
    rs_chooser_ask(GTK_WIDGET(form->dialog), &choice, on_icon_chosen, form);
}

/* Two to a row. An empty control shows the `fallback` of its `look`. */
static GtkWidget *add_key(GtkGrid *grid, int place, Binding binding, RsField look, const char *text)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    append(line, control_new(binding, look, text));
    gtk_grid_attach(grid, label_new(look.name, "dim-label"), place % 2 * 2, place / 2, 1, 1);
    gtk_grid_attach(grid, line, place % 2 * 2 + 1, place / 2, 1, 1);
    return line;
}

static GPtrArray *list_parents(const RsKinds *kinds, const RsKind *kind)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    RS_PTR_ARRAY_EACH (const RsKind, other, kinds->kinds)
        if (!rs_kind_is(other, kind->name))
            g_ptr_array_add(names, (gpointer)other->name);
    return names;
}

static void add_keys(RsKindsForm *form, const RsKinds *kinds, const RsKind *kind)
{
    const cJSON *entry = rs_kinds_edit_entry(kinds->json, kind->name, NULL);
    const RsKind *parent = kind->parent ? kind->parent : &(RsKind){.size = {1, 1}};
    g_autoptr(GPtrArray) parents = list_parents(kinds, kind);
    g_autofree char *size = g_strdup_printf("%dx%d", (int)kind->size.x, (int)kind->size.y);
    g_autofree char *colour = g_strdup_printf("#%06x", kind->colour);
    g_autofree char *on = parent->on ? g_strjoinv(", ", (GStrv)parent->on)
                                     : g_strdup(kind->is_area ? "any" : "walkable");
    const struct {
        const char *key;
        RsField look;
        const char *value; /* in place of the entry's own text */
    } keys[] = {
        {"extends",
         {"Extends", RS_FIELD_ENUM, &(RsEnum){"kind", (const char *const *)parents->pdata}}},
        {"group", {"Group", RS_FIELD_TEXT, .fallback = parent->group}},
        {"shape",
         {"Shape", RS_FIELD_ENUM, &(RsEnum){"shape", (const char *const[]){"point", "area", NULL}},
          .fallback = parent->is_area ? "area" : "point"}},
        {"size", {"Size", RS_FIELD_TEXT, .fallback = size}, size},
        {"colour", {"Colour", RS_FIELD_COLOUR, .fallback = colour}},
        {"icon", {"Icon", RS_FIELD_TEXT}},
        {"on", {"Stands on", RS_FIELD_TEXT, .fallback = on}},
        {"scene", {"Scene", RS_FIELD_TEXT, .fallback = parent->scene}},
    };
    GtkGrid *grid =
        GTK_GRID(append(rs_dialog_get(form->dialog, "page"),
                        g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 10, NULL)));
    for (int i = 0; i < (int)G_N_ELEMENTS(keys); i++) {
        g_autofree char *text = own_text(entry, keys[i].key);
        GtkWidget *line =
            add_key(grid, i, (Binding){form, RS_KINDS_SET, RS_KINDS_KIND, keys[i].key},
                    keys[i].look, text && keys[i].value ? keys[i].value : text);
        if (g_str_equal(keys[i].key, "size"))
            gtk_widget_set_sensitive(line, kind->is_area);
        if (g_str_equal(keys[i].key, "on"))
            gtk_widget_set_tooltip_text(line,
                                        "Markers, with commas between: water, walkable, !door");
        if (!g_str_equal(keys[i].key, "icon"))
            continue;
        GtkWidget *choose = append(line, gtk_button_new_from_icon_name("document-open-symbolic"));
        gtk_widget_set_tooltip_text(choose, "Choose an icon");
        gtk_accessible_update_property(GTK_ACCESSIBLE(choose), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       "Choose an icon", -1);
        g_signal_connect_swapped(choose, "clicked", G_CALLBACK(on_choose_icon), form);
    }
}

static void add_subject(RsKindsForm *form, const RsKind *kind)
{
    Binding binding = {form, .part = form->part};
    GtkWidget *line = add_line(rs_dialog_get(form->dialog, "page"));
    append(line, label_new(kind ? "Kind" : "Enum", "heading"));
    append(line, name_new(binding, form->name));
    if (kind)
        bind_to(append(line, check_new("Only to extend", kind->is_abstract)), "toggled",
                G_CALLBACK(on_toggled), setting(binding, "abstract"));
    add_remover(line, binding);
}

static void add_values(RsKindsForm *form, const RsEnum *choices)
{
    add_heading(form, "Values", "Add Value", RS_KINDS_VALUE);
    for (const char *const *value = choices->values; *value; value++) {
        Binding binding = add_row(form, RS_KINDS_VALUE, *value);
        GtkWidget *line = add_line(binding.row);
        append(line, name_new(binding, *value));
        add_remover(line, binding);
    }
}

/* Counts `place` down over the drop-downs and check buttons, which keep the focus when they cause a
 * new form. It stops at the one that holds `focused`; with NULL it focuses the one at 0. */
static gboolean walk_choosers(GtkWidget *widget, int *place, GtkWidget *focused)
{
    if (GTK_IS_DROP_DOWN(widget) || GTK_IS_CHECK_BUTTON(widget)) {
        if (focused ? focused == widget || gtk_widget_is_ancestor(focused, widget) : *place == 0)
            return focused || gtk_widget_grab_focus(widget);
        (*place)--;
        return FALSE;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (walk_choosers(child, place, focused))
            return TRUE;
    return FALSE;
}

static void fill(RsKindsForm *form)
{
    GtkWidget *page = rs_dialog_get(form->dialog, "page");
    const RsKinds *kinds = rs_kinds_document_kinds(form->document);
    form->is_filling = TRUE;
    int count = 0;
    GtkWidget *focused = gtk_root_get_focus(GTK_ROOT(form->dialog));
    int chooser = focused && walk_choosers(page, &count, focused) ? -count : -1;
    rs_kinds_form_commit(form);
    while (gtk_widget_get_first_child(page))
        gtk_box_remove(GTK_BOX(page), gtk_widget_get_first_child(page));
    const RsKind *kind =
        kinds && form->part == RS_KINDS_KIND ? rs_kinds_find_declared(kinds, form->name) : NULL;
    const RsEnum *choices =
        kinds && form->part == RS_KINDS_ENUM ? rs_kinds_edit_enum(kinds, form->name) : NULL;
    if (kind || choices)
        add_subject(form, kind);
    if (kind)
        add_keys(form, kinds, kind);
    if (choices)
        add_values(form, choices);
    else if (kind || (kinds && form->part == RS_KINDS_FIELD))
        add_fields(form, kind, kind ? kind->fields : kinds->room);
    GtkWidget *focus = g_object_steal_data(G_OBJECT(page), "focus");
    if (focus)
        gtk_widget_grab_focus(focus);
    else if (chooser >= 0)
        walk_choosers(page, &chooser, NULL);
    g_clear_pointer(&form->focus, g_free);
    form->is_filling = FALSE;
}

void rs_kinds_form_commit(RsKindsForm *form)
{
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(form->dialog));
    if (focus && gtk_widget_is_ancestor(focus, rs_dialog_get(form->dialog, "page")))
        gtk_widget_grab_focus(rs_dialog_get(form->dialog, "add_kind"));
}

void rs_kinds_form_show(RsKindsForm *form, RsKindsPart part, const char *name, gboolean names_it)
{
    char *copy = g_strdup(name);
    g_free(form->name);
    form->part = part;
    form->name = copy;
    rs_text_set(&form->focus, names_it ? form->name : NULL);
    refill(form);
}

void rs_kinds_form_clear(RsKindsForm *form)
{
    form->is_filling = TRUE;
    g_clear_handle_id(&form->filler, g_source_remove);
    g_clear_pointer(&form->name, g_free);
    g_clear_pointer(&form->focus, g_free);
}
