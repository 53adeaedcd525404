#include "editor/library/filter_panel.h"

#include "base/error.h"
#include "editor/display.h"
#include "editor/widget.h"

#include <adwaita.h>

/* A drop-down of "Any", then with or without each of some names. */
typedef struct {
    const char *id;
    GPtrArray *words; /* for each choice but the first: "water", "!water" */
    char *chosen[2];
} Choice;

struct RsFilterPanel {
    GtkMenuButton *button;
    RsWorkspace *workspace;
    void (*changed)(gpointer data);
    gpointer data;
    GtkBuilder *builder; /* NULL until it first opens */
    Choice marker, kind;
    GArray *where;
    gboolean filling;
};

static const char *const range_ids[] = {"width", "height", "doors", "door_width"};

/* The first choices of "problems"; one for each of `codes` follows. */
enum {
    ANY_ROOM,
    NO_PROBLEM,
    ANY_PROBLEM,
    ANY_ERROR,
    FIRST_CODE,
};
/* The codes that need no theme. */
#define CODE_COUNT (RS_PROBLEM_DOOR_WIDTH_UNMATCHED + 1)

static void on_changed(RsFilterPanel *panel)
{
    if (!panel->filling)
        panel->changed(panel->data);
}

static void add_word(GPtrArray *words, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(words, name, g_str_equal, NULL))
        g_ptr_array_add(words, g_strdup(name));
}

static void list_words(RsFilterPanel *panel)
{
    g_ptr_array_set_size(panel->marker.words, 0);
    g_ptr_array_set_size(panel->kind.words, 0);
    const RsLibrary *library = rs_session_library(panel->workspace->session);
    const RsMarkers *last = NULL;
    RS_ARRAY_EACH (const RsLibraryEntry, entry, library->entries) {
        const RsMarkers *markers = entry->markers;
        for (int m = RS_PIT; markers && markers != last && m < markers->count; m++)
            add_word(panel->marker.words, markers->markers[m].name);
        for (guint k = 0; markers && markers != last && k < markers->kinds->kinds->len; k++)
            add_word(panel->kind.words, ((const RsKind *)markers->kinds->kinds->pdata[k])->name);
        last = markers;
    }
    rs_text_sort(panel->kind.words);
}

/* Markers and kinds may have changed since the panel was last open. Returns whether what was chosen
 * is gone. */
static gboolean fill_choice(RsFilterPanel *panel, const Choice *choice)
{
    GPtrArray *words = choice->words;
    for (guint i = 0, count = words->len; i < count; i++)
        g_ptr_array_add(words, g_strconcat("!", words->pdata[i], NULL));
    g_autoptr(GtkStringList) choices = gtk_string_list_new((const char *[]){"Any", NULL});
    guint selected = 0;
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        gtk_string_list_take(choices, *word == '!' ? g_strconcat("Without ", word + 1, NULL)
                                                   : g_strconcat("With ", word, NULL));
        if (g_strcmp0(word, choice->chosen[0]) == 0)
            selected = i + 1;
    }
    panel->filling = TRUE;
    gtk_drop_down_set_model(rs_built(panel->builder, choice->id), G_LIST_MODEL(choices));
    gtk_drop_down_set_selected(rs_built(panel->builder, choice->id), selected);
    panel->filling = FALSE;
    return choice->chosen[0] && selected == 0;
}

static void build(GtkMenuButton *button, gpointer data)
{
    RsFilterPanel *panel = data;
    if (!panel->builder) {
        panel->builder = rs_build("library_filter_panel.ui");
        for (int code = 0; code < CODE_COUNT; code++)
            gtk_string_list_append(rs_built(panel->builder, "problem_choices"),
                                   rs_problem_kind(code)->title);
        for (int i = 0; i < 4; i++) {
            g_signal_connect_swapped(rs_built(panel->builder, range_ids[i]), "changed",
                                     G_CALLBACK(on_changed), panel);
            g_signal_connect_swapped(rs_built(panel->builder, rs_direction_name(i)), "toggled",
                                     G_CALLBACK(on_changed), panel);
        }
        g_signal_connect_swapped(rs_built(panel->builder, "without"), "changed",
                                 G_CALLBACK(on_changed), panel);
        g_signal_connect_swapped(rs_built(panel->builder, "marker"), "notify::selected",
                                 G_CALLBACK(on_changed), panel);
        g_signal_connect_swapped(rs_built(panel->builder, "kind"), "notify::selected",
                                 G_CALLBACK(on_changed), panel);
        g_signal_connect_swapped(rs_built(panel->builder, "where"), "changed",
                                 G_CALLBACK(on_changed), panel);
        g_signal_connect_swapped(rs_built(panel->builder, "problems"), "notify::selected",
                                 G_CALLBACK(on_changed), panel);
        g_signal_connect_swapped(rs_built(panel->builder, "clear"), "clicked",
                                 G_CALLBACK(rs_filter_panel_clear), panel);
        gtk_menu_button_set_popover(button, rs_built(panel->builder, "popover"));
    }
    list_words(panel);
    gboolean lost_marker = fill_choice(panel, &panel->marker);
    if (fill_choice(panel, &panel->kind) || lost_marker)
        on_changed(panel);
}

/* A range that is still being typed is no condition. */
static gboolean read_range(GtkWidget *entry, RsRange *range)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
    gboolean valid = *text && rs_range_parse(text, range);
    if (!valid)
        *range = (RsRange){0};
    rs_display_style(entry, "error", *text && !valid);
    return valid;
}

static gboolean read_problems(RsFilterPanel *panel, RsFilter *filter)
{
    guint choice = gtk_drop_down_get_selected(rs_built(panel->builder, "problems"));
    filter->only_faultless = choice == NO_PROBLEM;
    if (choice == ANY_PROBLEM)
        filter->problems = RS_PROBLEM_BIT(RS_PROBLEM_CODES) - 1;
    else if (choice == ANY_ERROR)
        filter->problems = rs_problem_set_errors();
    else if (choice >= FIRST_CODE)
        filter->problems = RS_PROBLEM_BIT(choice - FIRST_CODE);
    return choice != ANY_ROOM;
}

static GStrv read_choice(RsFilterPanel *panel, Choice *choice)
{
    guint place = gtk_drop_down_get_selected(rs_built(panel->builder, choice->id));
    rs_text_set(&choice->chosen[0],
                place > 0 && place <= choice->words->len ? choice->words->pdata[place - 1] : NULL);
    return choice->chosen;
}

/* Conditions with a mistake, or still being typed, are none. */
static const GArray *read_where(RsFilterPanel *panel)
{
    GtkWidget *entry = rs_built(panel->builder, "where"),
              *hint = rs_built(panel->builder, "where_hint");
    g_autoptr(GError) error = NULL;
    g_array_set_size(panel->where, 0);
    if (rs_conditions_add_all(panel->where, gtk_editable_get_text(GTK_EDITABLE(entry)), &error) &&
        panel->where->len > 0) {
        g_autoptr(GPtrArray) summaries = g_ptr_array_new();
        const GPtrArray *items = rs_session_catalog(panel->workspace->session)->items;
        RS_PTR_ARRAY_EACH (const RsRoomItem, item, items)
            if (item->summary)
                g_ptr_array_add(summaries, item->summary);
        rs_conditions_check(panel->where, NULL, summaries, &error);
    }
    if (error)
        g_array_set_size(panel->where, 0);
    rs_display_style(entry, "error", error != NULL);
    rs_display_title(hint, error ? rs_error_cause(error) : "");
    gtk_widget_set_visible(hint, error != NULL);
    return panel->where;
}

static int read_conditions(RsFilterPanel *panel, RsFilter *filter, GStrvBuilder *tags)
{
    int count = read_problems(panel, filter);
    RsRange *ranges[] = {&filter->width, &filter->height, &filter->doors, &filter->door_width};
    for (int i = 0; i < 4; i++) {
        count += read_range(rs_built(panel->builder, range_ids[i]), ranges[i]);
        if (gtk_toggle_button_get_active(rs_built(panel->builder, rs_direction_name(i))))
            filter->door_sides |= 1U << i;
    }
    filter->markers = read_choice(panel, &panel->marker);
    filter->kinds = read_choice(panel, &panel->kind);
    filter->where = read_where(panel);
    count += (filter->markers[0] != NULL) + (filter->kinds[0] != NULL) + (int)filter->where->len;

    g_auto(GStrv) unwanted =
        rs_tags_parse(gtk_editable_get_text(rs_built(panel->builder, "without")));
    for (int i = 0; unwanted[i]; i++) {
        g_autofree char *negated = g_strconcat("!", unwanted[i], NULL);
        g_strv_builder_add(tags, negated);
    }
    return count + (filter->door_sides != 0) + (unwanted[0] != NULL);
}

gboolean rs_filter_panel_read(RsFilterPanel *panel, RsFilter *filter, GStrvBuilder *tags)
{
    int count = panel->builder ? read_conditions(panel, filter, tags) : 0;
    g_autofree char *label = count ? g_strdup_printf("Filters: %d", count) : g_strdup("Filters");
    if (!g_str_equal(label, gtk_menu_button_get_label(panel->button)))
        gtk_menu_button_set_label(panel->button, label);
    rs_display_style(GTK_WIDGET(panel->button), "filtering", count > 0);
    return count > 0;
}

void rs_filter_panel_clear(RsFilterPanel *panel)
{
    if (!panel->builder)
        return;
    panel->filling = TRUE;
    for (int i = 0; i < 4; i++) {
        gtk_editable_set_text(rs_built(panel->builder, range_ids[i]), "");
        gtk_toggle_button_set_active(rs_built(panel->builder, rs_direction_name(i)), FALSE);
    }
    gtk_editable_set_text(rs_built(panel->builder, "without"), "");
    gtk_editable_set_text(rs_built(panel->builder, "where"), "");
    gtk_drop_down_set_selected(rs_built(panel->builder, "kind"), 0);
    gtk_drop_down_set_selected(rs_built(panel->builder, "marker"), 0);
    gtk_drop_down_set_selected(rs_built(panel->builder, "problems"), ANY_ROOM);
    panel->filling = FALSE;
    on_changed(panel);
}

void rs_filter_panel_show_problems(RsFilterPanel *panel)
{
    build(panel->button, panel);
    gtk_drop_down_set_selected(rs_built(panel->builder, "problems"), ANY_PROBLEM);
}

static void panel_free(gpointer data)
{
    RsFilterPanel *panel = data;
    g_clear_object(&panel->builder);
    g_ptr_array_unref(panel->marker.words);
    g_ptr_array_unref(panel->kind.words);
    g_free(panel->marker.chosen[0]);
    g_free(panel->kind.chosen[0]);
    g_array_unref(panel->where);
    g_free(panel);
}

RsFilterPanel *rs_filter_panel_attach(GtkMenuButton *button, RsWorkspace *workspace,
                                      void (*changed)(gpointer data), gpointer data)
{
    RsFilterPanel *panel = g_new(RsFilterPanel, 1);
    *panel = (RsFilterPanel){button,
                             workspace,
                             changed,
                             data,
                             .marker = {"marker", g_ptr_array_new_with_free_func(g_free)},
                             .kind = {"kind", g_ptr_array_new_with_free_func(g_free)},
                             .where = rs_conditions_new()};
    g_object_set_data_full(G_OBJECT(button), "panel", panel, panel_free);
    gtk_menu_button_set_create_popup_func(button, build, panel, NULL);
    return panel;
}
