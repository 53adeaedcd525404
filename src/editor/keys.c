#include "editor/keys.h"

#include "editor/widget.h"
#include "session/room/tool.h"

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
    {"Duplicate objects", "<Control>d", "room.duplicate"},
    {"Delete", "Delete", "room.delete"},
    {"Sometimes", "s", "room.sometimes"},
    {"Make a part", "<Shift>t", "room.make-part"},
    {"Move by one cell", "<Alt>Right"},
    {NULL},
};

static const Key view_keys[] = {
    {"Markers or finished", "v", "room.swap-view"},
    {"Roll again", "n", "room.roll-again(1)"},
    {"The roll before", "<Shift>n", "room.roll-again(-1)"},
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

static const Key studio_keys[] = {
    {"Save and use the theme", "<Control>s"},
    {"Undo", "<Control>z"},
    {"Redo", "<Control><Shift>z"},
    {"Pick a tile of the sheet", "space"},
    {NULL},
};

static const Key dungeon_keys[] = {
    {"Roll again", "r"},
    {"Next or previous level", "Page_Down Page_Up"},
    {"Markers or finished", "m"},
    {"Save the recipe", "<Control>s"},
    {"Add a node", "Insert"},
    {"Remove a node", "Delete"},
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
    {"Tools", RS_KEYS_ROOM, NULL},
    {"Painting", RS_KEYS_ROOM, brush_keys},
    {"Editing", RS_KEYS_ROOM, edit_keys},
    {"Selection", RS_KEYS_ROOM, selection_keys},
    {"View", RS_KEYS_ROOM, view_keys},
    {"General", RS_KEYS_WINDOW, general_keys},
    {"Pages", RS_KEYS_WINDOW, page_keys},
    {"Library", RS_KEYS_WINDOW, library_keys},
    {"Theme Studio", RS_KEYS_WINDOW, studio_keys},
    {"Dungeon", RS_KEYS_WINDOW, dungeon_keys},
    {"Play", RS_KEYS_WINDOW, play_keys},
    {"Playtest Aids", RS_KEYS_WINDOW, playtest_keys},
};

static void add_key(GtkShortcutController *controller, const char *keys, const char *detailed)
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
        add_key(controller, (*tool)->key, action);
    }
    for (int marker = 1; marker <= RS_MARKER_KEYS; marker++) {
        g_autofree char *keys = g_strdup_printf("%d KP_%d", marker % 10, marker % 10);
        g_autofree char *action = g_strdup_printf("room.marker(%d)", marker);
        add_key(controller, keys, action);
    }
    add_key(controller, "<Control>equal equal KP_Add", "room.zoom(1)");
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
                add_key(controller, key->keys, key->action);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(controller));
}

static void describe(GtkGrid *grid, int row, const char *title, const char *keys)
{
    gtk_grid_attach(
        grid, g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE, NULL), 0,
        row, 1, 1);
    gtk_grid_attach(
        grid,
        g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator", keys, "halign", GTK_ALIGN_END, NULL),
        1, row, 1, 1);
}

static GtkWidget *group_new(const char *title, const Key *keys)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 5, "column-spacing", 12, NULL);
    GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(heading, "title-4");
    gtk_grid_attach(grid, heading, 0, 0, 2, 1);
    int row = 1;
    for (const RsTool *const *tool = rs_tools(); !keys && *tool; tool++)
        describe(grid, row++, (*tool)->label, (*tool)->key);
    for (const Key *key = keys; key && key->title; key++) {
        g_autofree char *first = g_strndup(key->keys, strcspn(key->keys, key->action ? " " : ""));
        describe(grid, row++, key->title, first);
    }
    return GTK_WIDGET(grid);
}

/* GTK's own shortcuts window prints warnings once it has more than one page. */
void rs_keys_show(GtkWindow *parent)
{
    g_autoptr(GtkBuilder) parts = rs_build("keys.ui");
    GtkGrid *table = rs_built(parts, "table");
    for (int i = 0; i < (int)G_N_ELEMENTS(groups); i++)
        gtk_grid_attach(table, group_new(groups[i].title, groups[i].keys), i % 3, i / 3, 1, 1);
    gtk_window_set_transient_for(rs_built(parts, "window"), parent);
    gtk_window_present(rs_built(parts, "window"));
}

RsPoint rs_keys_arrow(guint key)
{
    return (RsPoint){(key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                     (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
}
