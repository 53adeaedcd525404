/* The theme's sheets, on which the decoration brush's tile is picked. */
#include "editor/room/panels.h"
#include "editor/studio/pane.h"
#include "editor/studio/tile_grid.h"
#include "editor/widget.h"
#include "session/theme/pin_tile.h"
#include "session/theme/theme_sheet.h"

#define LARGEST_TILE 8

G_DECLARE_FINAL_TYPE(RsTilePicker, rs_tile_picker, RS, TILE_PICKER, GtkBox)

struct _RsTilePicker {
    GtkBox parent;
    RsRoomEditing *editing;
    RsThemeDocument *theme; /* only read; NULL until the picker shows */
    GtkDropDown *sheets;
    RsTileGrid *sheet;
};

RS_DEFINE_TEMPLATE_TYPE(RsTilePicker, rs_tile_picker, GTK_TYPE_BOX)

static void show_sheet(RsTilePicker *self)
{
    const char *sheet = self->theme ? rs_pane_chosen(self->sheets) : NULL;
    if (!sheet || !rs_theme_document_entry(self->theme, "sheets", sheet))
        return;
    const char *tile = self->editing->painter->decoration.pin.tile;
    const cJSON *entry = tile ? rs_theme_document_entry(self->theme, "tiles", tile) : NULL;
    RsRect cells = rs_theme_sheet_cells_of(entry);
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(RsRect));
    if (entry && g_strcmp0(rs_theme_sheet_of(self->theme, entry), sheet) == 0)
        g_array_append_val(marks, cells);
    g_autoptr(RsImage) image = rs_theme_sheet_load(self->theme, sheet, NULL);
    rs_tile_grid_set_picture(self->sheet, image, rs_theme_sheet_grid(self->theme, sheet), marks);
}

/* The brush keeps its tile while the theme has it. */
static void follow_theme(RsTilePicker *self)
{
    const RsTheme *theme = rs_session_theme(self->editing->workspace->session);
    RsDecoration *decoration = &self->editing->painter->decoration;
    const char *tile = decoration->pin.tile;
    gboolean stays = theme && tile && rs_theme_is_called(theme, decoration->pin.theme) &&
                     rs_theme_tile(theme, tile);
    rs_decoration_set(decoration, theme, stays ? tile : NULL);
    g_clear_object(&self->theme);
    if (theme && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->theme = rs_theme_document_open(theme->path, NULL);
    if (!self->theme)
        return;
    g_auto(GStrv) sheets = rs_theme_sheet_list(self->theme);
    g_autofree char *chosen = g_strdup(rs_pane_chosen(self->sheets));
    rs_pane_offer(self->sheets, (const char *const *)sheets, chosen);
    show_sheet(self);
}

static void on_picked(RsTilePicker *self, const RsRect *picked)
{
    RsWorkspace *workspace = self->editing->workspace;
    g_autofree char *sheet = g_strdup(rs_pane_chosen(self->sheets));
    RsRect cells = {picked->x, picked->y, MIN(picked->width, LARGEST_TILE),
                    MIN(picked->height, LARGEST_TILE)};
    gboolean added = FALSE;
    g_autoptr(GError) error = NULL;
    g_autofree char *tile = rs_pin_tile_find(workspace->session, sheet, cells, &added, &error);
    if (!tile) {
        rs_workspace_report(workspace, "Could Not Pick the Tile", error);
        return;
    }
    const RsTheme *theme = rs_session_theme(workspace->session);
    if (added)
        rs_workspace_toast(workspace, "Added the tile “%s” to the library’s “%s”", tile,
                           theme->name);
    rs_decoration_set(&self->editing->painter->decoration, theme, tile);
    show_sheet(self);
}

static void on_zoom_in(RsTilePicker *self)
{
    rs_tile_grid_zoom_by(self->sheet, 1);
}

static void on_zoom_out(RsTilePicker *self)
{
    rs_tile_grid_zoom_by(self->sheet, -1);
}

static void finalize(GObject *object)
{
    g_clear_object(&RS_TILE_PICKER(object)->theme);
    G_OBJECT_CLASS(rs_tile_picker_parent_class)->finalize(object);
}

static void rs_tile_picker_class_init(RsTilePickerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(RS_TYPE_TILE_GRID);
    rs_template(class, "room_tile_picker.ui");
    rs_template_children(class, RsTilePicker, sheets, sheet);
    rs_template_handlers(class, show_sheet, on_picked, on_zoom_in, on_zoom_out);
}

GtkWidget *rs_tile_picker_new(RsRoomEditing *editing)
{
    RsTilePicker *self = g_object_new(rs_tile_picker_get_type(), NULL);
    self->editing = editing;
    rs_pane_keep_narrow(self->sheets);
    rs_follow(self, editing->workspace->session->open_library, "theme-changed", follow_theme);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_theme), NULL);
    return GTK_WIDGET(self);
}
