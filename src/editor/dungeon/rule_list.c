#include "dungeon/rules.h"
#include "editor/dungeon/parts.h"
#include "editor/widget.h"
#include "session/recipe/recipe_json.h"
#include "session/recipe/typed_value.h"

G_DECLARE_FINAL_TYPE(RsRuleCard, rs_rule_card, RS, RULE_CARD, AdwBin)

struct _RsRuleCard {
    AdwBin parent;
    GtkEditable *subject, *least, *most, *weight, *shallowest, *deepest, *where;
    GtkCheckButton *unique;
    GtkDropDown *place;
    GtkWidget *numbers;
    RsRecipeEditing *editing; /* NULL while it is filled in */
    int index;
};

RS_DEFINE_TEMPLATE_TYPE(RsRuleCard, rs_rule_card, ADW_TYPE_BIN)

/* Stands for "however deep" in a recipe. */
#define NO_DEEPEST 9999

static cJSON *rules_of(RsRecipeEditing *editing)
{
    return rs_recipe_json_list(rs_recipe_editing_level_json(editing), "rules");
}

/* NULL for an entry that holds no number. */
static cJSON *number_in(GtkEditable *entry)
{
    g_autofree char *text = g_strdelimit(g_strdup(gtk_editable_get_text(entry)), ",", '.');
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return end != text && ABS(number) < 1e9 ? cJSON_CreateNumber(number) : NULL;
}

static cJSON *depth_json(RsRuleCard *self)
{
    cJSON *shallowest = number_in(self->shallowest), *deepest = number_in(self->deepest);
    if (!shallowest && !deepest)
        return NULL;
    cJSON *depth = cJSON_CreateArray();
    cJSON_AddItemToArray(depth, shallowest ? shallowest : cJSON_CreateNumber(0));
    cJSON_AddItemToArray(depth, deepest ? deepest : cJSON_CreateNumber(NO_DEEPEST));
    return depth;
}

static void write_subject(cJSON *rule, const char *subject)
{
    gboolean is_room = rs_room_is_file_name(subject);
    g_auto(GStrv) tags = is_room ? NULL : rs_tags_parse(subject);
    rs_json_set(rule, "room", is_room ? cJSON_CreateString(subject) : NULL);
    if (tags && g_strv_length(tags) == 1)
        rs_json_set(rule, "tag", cJSON_CreateString(*tags));
    else
        rs_json_set_strings(rule, "tag", tags);
}

static void on_edited(RsRuleCard *self, gpointer control)
{
    guint place = gtk_drop_down_get_selected(self->place);
    gboolean single = place <= RS_PLACE_END;
    gtk_widget_set_visible(self->numbers, !single);
    cJSON *rule = self->editing ? cJSON_GetArrayItem(rules_of(self->editing), self->index) : NULL;
    if (!cJSON_IsObject(rule))
        return;
    if (control == self->subject)
        write_subject(rule, gtk_editable_get_text(self->subject));
    if (control == self->where)
        rs_json_set(rule, "where", rs_typed_where_read(gtk_editable_get_text(self->where)));
    if (control == self->unique)
        rs_json_set(rule, "unique",
                    gtk_check_button_get_active(self->unique) ? cJSON_CreateTrue() : NULL);
    rs_json_set(rule, "place",
                place < RS_PLACE_ANYWHERE ? cJSON_CreateString(rs_place_names[place]) : NULL);
    rs_json_set(rule, "count", NULL);
    rs_json_set(rule, "least", single ? NULL : number_in(self->least));
    rs_json_set(rule, "most", single ? NULL : number_in(self->most));
    rs_json_set(rule, "weight", number_in(self->weight));
    rs_json_set(rule, "depth", depth_json(self));
    rs_json_document_commit(self->editing->document, self);
}

static void on_remove(RsRuleCard *self)
{
    RsRecipeEditing *editing = self->editing;
    cJSON_DeleteItemFromArray(rules_of(editing), self->index);
    rs_recipe_editing_restructure(editing, editing->level);
}

static void show_number(GtkEditable *entry, const cJSON *number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (cJSON_IsNumber(number))
        gtk_editable_set_text(entry, g_ascii_formatd(text, sizeof text, "%g", number->valuedouble));
}

static GtkWidget *new_card(RsRecipeEditing *editing, const cJSON *rule, int index)
{
    RsRuleCard *self = g_object_new(rs_rule_card_get_type(), NULL);
    const char *room = cJSON_GetStringValue(cJSON_GetObjectItem(rule, "room"));
    g_autofree char *subject =
        room ? rs_room_file_name(room) : rs_recipe_json_join(cJSON_GetObjectItem(rule, "tag"));
    gtk_editable_set_text(self->subject, subject);
    const char *named = cJSON_GetStringValue(cJSON_GetObjectItem(rule, "place"));
    guint place = 0;
    while (place < RS_PLACE_ANYWHERE && !(named && rs_text_same(named, rs_place_names[place])))
        place++;
    gtk_drop_down_set_selected(self->place, place);
    show_number(self->least, cJSON_GetObjectItem(rule, "count"));
    show_number(self->most, cJSON_GetObjectItem(rule, "count"));
    show_number(self->least, cJSON_GetObjectItem(rule, "least"));
    show_number(self->most, cJSON_GetObjectItem(rule, "most"));
    show_number(self->weight, cJSON_GetObjectItem(rule, "weight"));
    show_number(self->shallowest, cJSON_GetArrayItem(cJSON_GetObjectItem(rule, "depth"), 0));
    show_number(self->deepest, cJSON_GetArrayItem(cJSON_GetObjectItem(rule, "depth"), 1));
    g_autofree char *where = rs_typed_where_print(cJSON_GetObjectItem(rule, "where"));
    gtk_editable_set_text(self->where, where);
    gtk_check_button_set_active(self->unique, cJSON_IsTrue(cJSON_GetObjectItem(rule, "unique")));
    on_edited(self, NULL);
    self->editing = rs_recipe_editing_lend(editing, self);
    self->index = index;
    return GTK_WIDGET(self);
}

/* The new rule is about a tag that exists, so that the preview goes on showing. */
static void on_add(RsRecipeEditing *editing)
{
    const RsRecipe *recipe = editing->preview ? editing->preview->recipe : NULL;
    g_auto(GStrv) tags = recipe ? rs_stock_tags(recipe->stock) : NULL;
    cJSON *rule = cJSON_CreateObject();
    write_subject(rule, tags && *tags ? *tags : "");
    cJSON_AddItemToArray(rules_of(editing), rule);
    rs_recipe_editing_restructure(editing, editing->level);
}

GtkWidget *rs_rule_list_new(RsRecipeEditing *editing)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", "Rules", "xalign", 0.0, NULL);
    gtk_widget_add_css_class(heading, "heading");
    gtk_box_append(GTK_BOX(box), heading);
    const cJSON *rules = cJSON_GetObjectItem(rs_recipe_editing_level_json(editing), "rules");
    for (int i = 0; cJSON_IsArray(rules) && i < MIN(cJSON_GetArraySize(rules), RS_MAX_RULES); i++)
        gtk_box_append(GTK_BOX(box), new_card(editing, cJSON_GetArrayItem(rules, i), i));
    GtkWidget *add = gtk_button_new_with_label("Add Rule");
    rs_follow(editing, add, "clicked", on_add);
    gtk_box_append(GTK_BOX(box), add);
    return box;
}

static void rs_rule_card_class_init(RsRuleCardClass *class)
{
    rs_template(class, "dungeon_rule_list_card.ui");
    rs_template_children(class, RsRuleCard, subject, place, numbers, least, most, weight,
                         shallowest, deepest);
    rs_template_children(class, RsRuleCard, where, unique);
    rs_template_handlers(class, on_edited, on_remove);
}
