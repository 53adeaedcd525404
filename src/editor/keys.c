#include "editor/keys.h"

#include "edit/tool.h"

#define MARKER_KEYS 10

typedef struct {
    const char *title;  /* NULL ends a list */
    const char *keys;   /* alternatives, with spaces between */
    const char *action; /* NULL for a key that its page handles itself */
} Key;

static const Key general_keys[] = {
    {"New room", "<Control>n", "win.new-room"},
    {"Open a room", "<Control>o", "win.open-room"},
    {"Open a library", "<Control><Shift>o", "win.open-library"},
    {"Save all", "<Control><Alt>s", "win.save-all"},
    {"Export", "<Control>e", "win.export"},
    {"Export as", "<Control><Shift>e", "win.export-as"},
    {"Import", "<Control>i", "win.import"},
    {"Next theme", "<Control>bracketright", "win.step-theme(1)"},
    {"Previous theme", "<Control>bracketleft", "win.step-theme(-1)"},
    {"Keyboard shortcuts", "<Control>question F1", "win.shortcuts"},
    {"Quit", "<Control>q", "window.close"},
    {NULL},
};

static const Key page_keys[] = {
    {"Library", "<Alt>1", "win.page::library"},
    {"Room", "<Alt>2", "win.page::room"},
    {"Theme studio", "<Alt>3", "win.page::studio"},
    {"Dungeon", "<Alt>4", "win.page::dungeon"},
    {"Play", "<Alt>5", "win.page::play"},
    {"Play this room", "F5", "win.play-room"},
    {"Play from the pointer", "<Shift>F5", "win.play-here"},
    {"Play the dungeon", "F6", "win.play-dungeon"},
    {NULL},
};

static const Key brush_keys[] = {
    {"Choose a marker", "1...9"},
    {"Smaller brush", "bracketleft", "room.resize-brush(-1)"},
    {"Larger brush", "bracketright", "room.resize-brush(1)"},
    {"Mirror left and right", "<Shift>x", "room.mirror-x"},
    {"Mirror top and bottom", "<Shift>y", "room.mirror-y"},
    {"Move the cursor", "Left Right"},
    {"Paint at the cursor", "Return"},
    {"Paint while moving", "<Shift>Right"},
    {"Cancel, or drop the stamp", "Escape", "room.escape"},
    {NULL},
};

static const Key edit_keys[] = {
    {"Save", "<Control>s", "room.save"},
    {"Save as", "<Control><Shift>s", "room.save-as"},
    {"Undo", "<Control>z", "room.undo"},
    {"Redo", "<Control><Shift>z <Control>y", "room.redo"},
    {"Flip left and right", "x", "room.flip-x"},
    {"Flip top and bottom", "y", "room.flip-y"},
    {"Rotate right", "z", "room.rotate-right"},
    {"Rotate left", "<Shift>z", "room.rotate-left"},
    {NULL},
};

static const Key selection_keys[] = {
    {"Select all", "<Control>a", "room.select-all"},
    {"Cut", "<Control>x", "room.cut"},
    {"Copy", "<Control>c", "room.copy"},
    {"Paste", "<Control>v", "room.paste"},
    {"Delete", "Delete", "room.delete"},
    {"Move by one cell", "<Alt>Right"},
    {NULL},
};

static const Key view_keys[] = {
    {"Markers or finished", "v", "room.swap-view"},
    {"Grid", "<Control>g", "room.grid"},
    {"Colliders", "c", "room.colliders"},
    {"Zoom in", "<Control>plus plus", "room.zoom(1)"},
    {"Zoom out", "<Control>minus minus", "room.zoom(-1)"},
    {"Fit the room", "<Control>0 Home", "room.fit"},
    {"Pan, while dragging", "space"},
    {"List of rooms", "F9", "room.sidebar"},
    {"Next room", "<Control>Page_Down", "room.step(1)"},
    {"Previous room", "<Control>Page_Up", "room.step(-1)"},
    {NULL},
};

static const Key library_keys[] = {
    {"Search", "<Control>f"},
    {"Open", "Return"},
    {"Select all", "<Control>a"},
    {"Duplicate", "<Control>d"},
    {"Rename", "F2"},
    {"Tags", "<Control>t"},
    {"Move to a folder", "<Control>m"},
    {"Bulk edit", "<Control>b"},
    {"Move to the trash", "Delete"},
    {"Check the library", "F7"},
    {NULL},
};

static const Key play_keys[] = {
    {"Move", "Left a h"},
    {"Wait", "period space"},
    {"Use an item", "1...9"},
    {"Restart", "r"},
    {"New seed", "n"},
    {"Cards or grid", "c"},
    {"Larger or smaller", "plus minus"},
    {"Back to the room", "Escape"},
    {NULL},
};

static const Key playtest_keys[] = {
    {"Reveal all", "v"},       {"No monsters", "p"},
    {"Walk freely", "f"},      {"Skip the level", "greater"},
    {"Let the bot play", "b"}, {"Heat map", "m"},
    {"Event graph", "g"},      {NULL},
};

static const struct {
    const char *title;
    RsKeyScope scope;
    const Key *keys; /* NULL for the tools */
} groups[] = {
    {"Tools", RS_KEYS_ROOM, NULL},        {"Painting", RS_KEYS_ROOM, brush_keys},
    {"Editing", RS_KEYS_ROOM, edit_keys}, {"Selection", RS_KEYS_ROOM, selection_keys},
    {"View", RS_KEYS_ROOM, view_keys},    {"General", RS_KEYS_WINDOW, general_keys},
    {"Pages", RS_KEYS_WINDOW, page_keys}, {"Library", RS_KEYS_WINDOW, library_keys},
    {"Play", RS_KEYS_WINDOW, play_keys},  {"Playtest Aids", RS_KEYS_WINDOW, playtest_keys},
};

static void bind(GtkShortcutController *controller, const char *keys, const char *detailed)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(detailed, &name, &target, NULL);
    g_autofree char *trigger = g_strdelimit(g_strdup(keys), " ", '|');
    GtkShortcut *shortcut =
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger), gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(controller, shortcut);
}

static void bind_tools_and_markers(GtkShortcutController *controller)
{
    for (const RsTool *const *tool = rs_tools(); *tool; tool++) {
        g_autofree char *action = g_strconcat("room.tool::", (*tool)->name, NULL);
        bind(controller, (*tool)->key, action);
    }
    for (int marker = 1; marker <= MARKER_KEYS; marker++) {
        g_autofree char *keys = g_strdup_printf("%d KP_%d", marker % 10, marker % 10);
        g_autofree char *action = g_strdup_printf("room.marker(%d)", marker);
        bind(controller, keys, action);
    }
    bind(controller, "<Control>equal equal KP_Add", "room.zoom(1)");
}

void rs_keys_bind(GtkWidget *widget, RsKeyScope scope)
{
    GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
    if (scope == RS_KEYS_ROOM) {
        gtk_shortcut_controller_set_scope(controller, GTK_SHORTCUT_SCOPE_MANAGED);
        bind_tools_and_markers(controller);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
        for (const Key *key = groups[i].keys; groups[i].scope == scope && key && key->title; key++)
            if (key->action)
                bind(controller, key->keys, key->action);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(controller));
}

static void describe(GString *xml, const char *title, const char *keys)
{
    g_autofree char *text = g_markup_printf_escaped(
        "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
        "<property name='accelerator'>%s</property></object></child>",
        title, keys);
    g_string_append(xml, text);
}

/* A shortcuts window can only be put together by a builder. */
void rs_keys_show(GtkWindow *parent)
{
    g_autoptr(GString) xml =
        g_string_new("<interface><object class='GtkShortcutsWindow' id='window'><child>"
                     "<object class='GtkShortcutsSection'>"
                     "<property name='max-height'>12</property>");
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++) {
        g_string_append_printf(
            xml, "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>",
            groups[i].title);
        for (const RsTool *const *tool = rs_tools(); !groups[i].keys && *tool; tool++)
            describe(xml, (*tool)->label, (*tool)->key);
        for (const Key *key = groups[i].keys; key && key->title; key++)
            describe(xml, key->title, key->keys);
        g_string_append(xml, "</object></child>");
    }
    g_string_append(xml, "</object></child></object></interface>");
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(xml->str, -1);
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    gtk_window_set_transient_for(window, parent);
    gtk_window_set_modal(window, TRUE);
    gtk_window_set_destroy_with_parent(window, TRUE);
    gtk_window_present(window);
}
