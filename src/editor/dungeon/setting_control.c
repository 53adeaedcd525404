#include "editor/access.h"
#include "editor/dungeon/parts.h"
#include "session/recipe/recipe_json.h"

#include <math.h>

typedef struct {
    RsRecipeEditing *editing;
    const RsSetting *setting;
    GtkWidget *inputs[2];
    gboolean is_single; /* a count whose least is its most */
    guint filling;      /* the editing's, when it was made */
} Control;

static double spun(const Control *control, int input)
{
    return gtk_spin_button_get_value(GTK_SPIN_BUTTON(control->inputs[input]));
}

static cJSON *tags_json(const Control *control)
{
    g_auto(GStrv) tags = rs_tags_parse(gtk_editable_get_text(GTK_EDITABLE(control->inputs[0])));
    /* An empty list is only needed to outdo the recipe's own. */
    if (!*tags && !cJSON_HasObjectItem(control->editing->document->json, control->setting->key))
        return NULL;
    return cJSON_CreateStringArray((const char *const *)tags, (int)g_strv_length(tags));
}

static cJSON *value_json(const Control *control)
{
    switch (control->setting->kind) {
    case RS_SETTING_SWITCH:
        if (control->setting->word && gtk_switch_get_active(GTK_SWITCH(control->inputs[0])))
            return cJSON_CreateString(control->setting->word);
        return cJSON_CreateBool(gtk_switch_get_active(GTK_SWITCH(control->inputs[0])));
    case RS_SETTING_TAGS:
        return tags_json(control);
    case RS_SETTING_COUNT:
        if ((int)spun(control, 0) == (int)spun(control, 1))
            return cJSON_CreateNumber((int)spun(control, 0));
        G_GNUC_FALLTHROUGH;
    case RS_SETTING_SIZE:
    case RS_SETTING_RANGE:
        return cJSON_CreateIntArray((int[]){(int)spun(control, 0), (int)spun(control, 1)}, 2);
    default:
        return cJSON_CreateNumber(round(spun(control, 0) * 1000) / 1000);
    }
}

static void on_edited(Control *control)
{
    /* A spin button that is taken away in mid-typing reports its value once more. */
    if (control->filling != control->editing->filling)
        return;
    rs_json_set(rs_recipe_editing_level_json(control->editing), control->setting->key,
                value_json(control));
    rs_json_document_commit(control->editing->document, control->setting);
}

static void note_single(Control *control)
{
    control->is_single =
        control->setting->kind == RS_SETTING_COUNT && spun(control, 0) == spun(control, 1);
}

/* The ends of a range push each other along. A count is one number until its most is raised. */
static void on_range_spun(Control *control, GtkSpinButton *spin)
{
    if (spun(control, 0) > spun(control, 1) ||
        (control->is_single && GTK_WIDGET(spin) == control->inputs[0]))
        gtk_spin_button_set_value(
            GTK_SPIN_BUTTON(control->inputs[GTK_WIDGET(spin) == control->inputs[0]]),
            gtk_spin_button_get_value(spin));
    note_single(control);
}

/* The wheel is to scroll the form, not to change whatever number passes under the pointer. */
static void ignore_wheel(GtkWidget *spin)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(spin);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller),
                                                       GTK_PHASE_NONE);
    }
}

static GtkWidget *new_spin(Control *control, int input, const cJSON *value)
{
    const RsSetting *setting = control->setting;
    gboolean is_share = setting->kind == RS_SETTING_SHARE;
    GtkWidget *spin =
        gtk_spin_button_new_with_range(setting->least, setting->most, is_share ? 0.01 : 1);
    gtk_spin_button_set_digits(GTK_SPIN_BUTTON(spin), is_share ? 3 : 0);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin),
                              cJSON_IsNumber(value) ? value->valuedouble : setting->usual[input]);
    gtk_editable_set_width_chars(GTK_EDITABLE(spin), 3);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(spin), 3);
    gtk_widget_set_hexpand(spin, TRUE);
    ignore_wheel(spin);
    if (setting->kind == RS_SETTING_RANGE || setting->kind == RS_SETTING_COUNT)
        g_signal_connect_swapped(spin, "value-changed", G_CALLBACK(on_range_spun), control);
    g_signal_connect_swapped(spin, "value-changed", G_CALLBACK(on_edited), control);
    return spin;
}

static GtkWidget *new_entry(Control *control, const cJSON *value)
{
    g_autofree char *text = rs_recipe_json_join(value);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "placeholder-text", "none",
                                    "hexpand", TRUE, "width-chars", 6, NULL);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_edited), control);
    return entry;
}

static GtkWidget *new_switch(Control *control, const cJSON *value)
{
    GtkWidget *toggle =
        g_object_new(GTK_TYPE_SWITCH, "active", cJSON_IsTrue(value) || cJSON_IsString(value),
                     "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(toggle, "notify::active", G_CALLBACK(on_edited), control);
    return toggle;
}

GtkWidget *rs_setting_control_new(RsRecipeEditing *editing, const RsSetting *setting)
{
    if (setting->kind == RS_SETTING_GRAPH || setting->kind == RS_SETTING_RULES)
        return NULL;
    const cJSON *value =
        rs_recipe_json_setting(editing->document->json, editing->level, setting->key);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    Control *control =
        g_memdup2(&(Control){editing, setting, .filling = editing->filling}, sizeof(Control));
    g_object_set_data_full(G_OBJECT(box), "control", control, g_free);
    if (setting->kind == RS_SETTING_SWITCH)
        control->inputs[0] = new_switch(control, value);
    else if (setting->kind == RS_SETTING_TAGS)
        control->inputs[0] = new_entry(control, value);
    else if (setting->kind == RS_SETTING_NUMBER || setting->kind == RS_SETTING_SHARE)
        control->inputs[0] = new_spin(control, 0, value);
    else
        for (int i = 0; i < 2; i++)
            control->inputs[i] =
                new_spin(control, i, cJSON_IsArray(value) ? cJSON_GetArrayItem(value, i) : value);
    for (int i = 0; i < 2 && control->inputs[i]; i++) {
        gtk_widget_set_tooltip_text(control->inputs[i], setting->hint);
        rs_access_name(control->inputs[i], setting->label);
        gtk_box_append(GTK_BOX(box), control->inputs[i]);
    }
    if (setting->kind == RS_SETTING_COUNT)
        gtk_widget_set_tooltip_text(control->inputs[1],
                                    "The most, for a number that varies by seed.");
    note_single(control);
    return box;
}
