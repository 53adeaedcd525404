#include "session/theme/studio.h"

#include "io/file.h"
#include "io/png_read.h"
#include "session/signal.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_marker.h"
#include "session/theme/theme_picture.h"
#include "session/theme/theme_sheet.h"

#define LARGEST_TILE 8

G_DEFINE_FINAL_TYPE(RsStudio, rs_studio, G_TYPE_OBJECT)

static void finalize(GObject *object)
{
    RsStudio *self = RS_STUDIO(object);
    g_clear_object(&self->document);
    rs_markers_unref(self->markers);
    g_free(self->sheet);
    g_clear_pointer(&self->image, rs_image_free);
    g_free(self->image_path);
    G_OBJECT_CLASS(rs_studio_parent_class)->finalize(object);
}

static void rs_studio_class_init(RsStudioClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    RS_SIGNAL(class, "changed", 0);
}

static void rs_studio_init(RsStudio *self)
{
    self->layout = rs_layouts();
}

RsStudio *rs_studio_new(const RsMarkers *markers)
{
    RsStudio *self = g_object_new(RS_TYPE_STUDIO, NULL);
    self->markers = rs_markers_ref(markers);
    return self;
}

/* An undo may have taken the selected sheet or rule away. */
void rs_studio_changed(RsStudio *self)
{
    if (!self->sheet || !rs_theme_document_entry(self->document, "sheets", self->sheet))
        rs_text_set(&self->sheet, rs_theme_sheet_of(self->document, NULL));
    g_autofree char *path = self->sheet ? rs_theme_sheet_path(self->document, self->sheet) : NULL;
    if (rs_text_set(&self->image_path, path)) {
        g_clear_pointer(&self->image, rs_image_free);
        self->image = path ? rs_png_load(path, NULL) : NULL;
    }
    self->slot.rule = CLAMP(self->slot.rule, 0, MAX(rs_theme_rule_count(self->document) - 1, 0));
    self->announcing = TRUE;
    g_signal_emit_by_name(self, "changed");
    self->announcing = FALSE;
}

void rs_studio_show_sheet(RsStudio *self, const char *sheet)
{
    rs_text_set(&self->sheet, sheet);
    rs_studio_changed(self);
}

/* The entries (const cJSON *) that say where the slot's art lies. */
static GPtrArray *list_sources(RsStudio *self)
{
    GPtrArray *sources = g_ptr_array_new();
    const cJSON *entry = rs_theme_slot_entry(self->document, self->slot);
    if (cJSON_GetObjectItem(entry, "layout") && (self->slot.way == RS_WAY_LAYOUT || !self->marker))
        g_ptr_array_add(sources, (gpointer)entry);
    g_autoptr(GArray) variants = rs_theme_slot_variants(self->document, self->slot);
    for (guint i = 0; i < variants->len; i++) {
        const cJSON *tile = rs_theme_document_entry(self->document, "tiles",
                                                    g_array_index(variants, RsTileWeight, i).tile);
        if (tile)
            g_ptr_array_add(sources, (gpointer)tile);
    }
    return sources;
}

void rs_studio_select_role(RsStudio *self, const char *role)
{
    self->slot.role = g_intern_string(role);
    self->pick = RS_PICK_REPLACE;
    g_autoptr(GPtrArray) sources = list_sources(self);
    if (sources->len > 0)
        rs_text_set(&self->sheet, rs_theme_sheet_of(self->document, sources->pdata[0]));
    rs_studio_changed(self);
}

void rs_studio_select_way(RsStudio *self, RsWay way)
{
    self->slot.way = way;
    g_autofree char *centre = g_strdup_printf("%d", rs_layout_slot(self->layout->kind, 255));
    rs_studio_select_role(self, way == RS_WAY_LAYOUT ? centre : "default");
}

void rs_studio_select_layout(RsStudio *self, const RsLayout *layout)
{
    self->layout = layout;
    rs_studio_select_way(self, RS_WAY_LAYOUT);
}

void rs_studio_select_marker(RsStudio *self, int marker)
{
    self->marker = &self->markers->markers[marker];
    self->slot.marker = self->marker->name;
    const cJSON *entry = rs_theme_slot_entry(self->document, self->slot);
    const RsLayout *layout = rs_theme_marker_layout(self->document, self->marker->name);
    gboolean by_roles = entry ? cJSON_HasObjectItem(entry, "roles") : marker == RS_WALL;
    if (layout)
        rs_studio_select_layout(self, layout);
    else
        rs_studio_select_way(self, by_roles ? RS_WAY_ROLES : RS_WAY_TILE);
}

void rs_studio_select_cell(RsStudio *self, const RsRoom *room, RsPoint cell)
{
    guint8 marker = rs_room_get(room, cell.x, cell.y);
    if (marker == RS_OUTSIDE)
        return;
    if (self->marker != &self->markers->markers[marker])
        rs_studio_select_marker(self, marker);
    g_auto(GStrv) roles = rs_theme_picture_roles_in(room, cell);
    if (self->slot.way == RS_WAY_ROLES)
        rs_studio_select_role(self, roles[0]);
}

void rs_studio_select_rule(RsStudio *self, int rule)
{
    self->marker = NULL;
    self->slot = (RsThemeSlot){.rule = MAX(rule, 0)};
    rs_studio_select_way(self, RS_WAY_TILE);
}

void rs_studio_set_document(RsStudio *self, RsThemeDocument *document)
{
    g_clear_object(&self->document);
    self->document = document;
    g_clear_pointer(&self->image_path, g_free);
    g_clear_pointer(&self->image, rs_image_free);
    rs_studio_select_marker(self, RS_WALL);
}

/* "cave_tiles.png" gives "Cave tiles". */
static char *name_after(const char *path)
{
    g_autofree char *stem = rs_file_stem(path);
    char *name = g_strdelimit(g_filename_display_name(stem), "_-", ' ');
    *name = g_ascii_toupper(*name);
    return name;
}

/* The first layout whose block is the whole sheet, or NULL. */
static const RsLayout *find_whole_layout(RsStudio *self)
{
    RsPoint count =
        rs_sheet_grid_count(rs_theme_sheet_grid(self->document, self->sheet), self->image);
    for (const RsLayout *layout = rs_layouts(); layout->name; layout++)
        if (layout->columns == count.x && layout->rows == count.y)
            return layout;
    return NULL;
}

gboolean rs_studio_start(RsStudio *self, const char *path, const char *root, GError **error)
{
    g_autofree char *name = name_after(path);
    g_autoptr(RsThemeDocument) document = rs_theme_document_new(name, root);
    g_autofree char *sheet = rs_theme_sheet_add(document, path, error);
    if (!sheet)
        return FALSE;
    rs_json_document_forget(&document->parent);
    rs_studio_set_document(self, g_steal_pointer(&document));
    const RsLayout *layout = self->image ? find_whole_layout(self) : NULL;
    if (layout)
        rs_studio_select_layout(self, layout);
    return TRUE;
}

void rs_studio_reload(RsStudio *self, const RsMarkers *markers)
{
    int marker = self->marker ? rs_markers_by_name(markers, self->marker->name) : -1;
    rs_markers_unref(self->markers);
    self->markers = rs_markers_ref(markers);
    if (!self->document)
        return;
    g_clear_pointer(&self->image_path, g_free);
    rs_theme_document_compile(self->document);
    if (self->marker && marker < RS_WALL) {
        rs_studio_select_marker(self, RS_WALL);
        return;
    }
    self->marker = self->marker ? &markers->markers[marker] : NULL;
    self->slot.marker = self->marker ? self->marker->name : NULL;
    rs_studio_changed(self);
}

static gboolean is_layout_placed(RsStudio *self)
{
    return self->marker &&
           rs_theme_marker_layout(self->document, self->marker->name) == self->layout;
}

static RsPoint size_of_pick(RsStudio *self, RsPick pick)
{
    if (pick == RS_PICK_INNER)
        return (RsPoint){2, 2};
    if (pick == RS_PICK_REPLACE && self->slot.way == RS_WAY_LAYOUT)
        return (RsPoint){self->layout->columns, self->layout->rows};
    return (RsPoint){1, 1};
}

RsPoint rs_studio_pick_size(RsStudio *self)
{
    return size_of_pick(self, self->pick);
}

static gboolean is_see_through(const RsImage *image, RsSheetGrid grid, RsRect cells)
{
    for (int i = 0; i < cells.width * cells.height; i++) {
        RsRect cell = {cells.x + i % cells.width, cells.y + i / cells.width, 1, 1};
        RsRect area = rs_rect_intersect(rs_sheet_grid_area(grid, cell), rs_image_bounds(image));
        for (int y = area.y; y < area.y + area.height; y++)
            for (int x = area.x; x < area.x + area.width; x++)
                if (rs_image_at(image, x, y)->a < 255)
                    return TRUE;
    }
    return FALSE;
}

static void pick_tile(RsStudio *self, RsRect cells, gboolean as_variant)
{
    const char *owner =
        self->marker ? self->marker->name
                     : rs_theme_json_text(rs_theme_slot_entry(self->document, self->slot), "name");
    gboolean by_role = self->slot.way != RS_WAY_TILE && !g_str_equal(self->slot.role, "default");
    g_autofree char *stem =
        g_strjoin("-", owner ? owner : "tile", by_role ? self->slot.role : NULL, NULL);
    g_autofree char *tile = rs_theme_sheet_tile_at(self->document, self->sheet, cells, stem);
    if (as_variant)
        rs_theme_slot_weigh(self->document, self->slot, tile, 1);
    else
        rs_theme_slot_set(self->document, self->slot, tile);
}

void rs_studio_pick(RsStudio *self, RsRect cells, RsPick pick)
{
    if (!self->image || (!self->marker && rs_theme_rule_count(self->document) == 0))
        return;
    if (self->slot.way == RS_WAY_LAYOUT && !is_layout_placed(self))
        pick = RS_PICK_REPLACE;
    RsSheetGrid grid = rs_theme_sheet_grid(self->document, self->sheet);
    RsPoint size = size_of_pick(self, pick), count = rs_sheet_grid_count(grid, self->image);
    if (size.x * size.y == 1)
        size = (RsPoint){MIN(cells.width, LARGEST_TILE), MIN(cells.height, LARGEST_TILE)};
    if (size.x > count.x || size.y > count.y)
        return;
    RsPoint cell = {CLAMP(cells.x, 0, count.x - size.x), CLAMP(cells.y, 0, count.y - size.y)};
    cells = (RsRect){cell.x, cell.y, size.x, size.y};
    const cJSON *entry = rs_theme_slot_entry(self->document, self->slot);
    if (self->marker && self->marker != &self->markers->markers[RS_FLOOR] &&
        !cJSON_HasObjectItem(entry, "under") && is_see_through(self->image, grid, cells))
        rs_theme_marker_set_under(self->document, self->marker->name, TRUE);

    if (pick == RS_PICK_INNER)
        rs_theme_marker_place_inner(self->document, self->slot.marker, cell);
    else if (pick == RS_PICK_REPLACE && self->slot.way == RS_WAY_LAYOUT)
        rs_theme_marker_place_layout(self->document, self->slot.marker, self->layout, self->sheet,
                                     cell);
    else
        pick_tile(self, cells, pick == RS_PICK_VARIANT);
    if (self->pick == RS_PICK_INNER)
        self->pick = RS_PICK_REPLACE;
    rs_studio_changed(self);
}

GArray *rs_studio_picked_cells(RsStudio *self)
{
    GArray *picked = g_array_new(FALSE, FALSE, sizeof(RsRect));
    g_autoptr(GPtrArray) sources = list_sources(self);
    for (guint i = 0; i < sources->len; i++) {
        RsRect cells = rs_theme_sheet_cells_of(sources->pdata[i]);
        RsPoint inner = rs_theme_json_pair(sources->pdata[i], "inner", (RsPoint){-1, -1});
        if (rs_rect_is_empty(cells) ||
            g_strcmp0(rs_theme_sheet_of(self->document, sources->pdata[i]), self->sheet) != 0)
            continue;
        g_array_append_val(picked, cells);
        if (inner.x >= 0)
            g_array_append_vals(picked, &(RsRect){inner.x, inner.y, 2, 2}, 1);
    }
    return picked;
}

gboolean rs_studio_has_tile(RsStudio *self, int marker)
{
    const cJSON *entry =
        rs_theme_document_entry(self->document, "markers", self->markers->markers[marker].name);
    const char *tile = rs_theme_json_text(entry, "tile");
    return cJSON_HasObjectItem(entry, "layout") || cJSON_HasObjectItem(entry, "wang") ||
           cJSON_GetArraySize(cJSON_GetObjectItem(entry, "roles")) > 0 ||
           (cJSON_HasObjectItem(entry, "tile") && g_strcmp0(tile, "none") != 0);
}

gboolean rs_studio_is_missing(RsStudio *self, int marker)
{
    return !rs_studio_has_tile(self, marker) &&
           !rs_studio_has_tile(self, self->markers->behaves_as[marker]);
}

static char *hint_for_layout(RsStudio *self)
{
    RsPoint count =
        rs_sheet_grid_count(rs_theme_sheet_grid(self->document, self->sheet), self->image);
    const RsLayout *layout = self->layout;
    if (layout->columns > count.x || layout->rows > count.y)
        return g_strdup_printf("This layout needs %d×%d tiles, and the sheet has %d×%d.",
                               layout->columns, layout->rows, count.x, count.y);
    return g_strdup_printf("Click the top left tile of the %s’s %d×%d block.", self->marker->name,
                           layout->columns, layout->rows);
}

char *rs_studio_hint(RsStudio *self)
{
    if (!self->image)
        return g_strdup("Add a sheet to pick tiles from.");
    if (!self->marker && rs_theme_rule_count(self->document) == 0)
        return g_strdup("Add a rule, then click its tile here.");
    if (self->pick == RS_PICK_INNER)
        return g_strdup("Click the top left of the four inner corners.");
    if (self->pick == RS_PICK_VARIANT)
        return g_strdup("Click each tile to add as a variant.");
    if (self->slot.way == RS_WAY_LAYOUT)
        return hint_for_layout(self);
    g_autofree char *target =
        !self->marker ? g_strdup("this rule")
        : self->slot.way == RS_WAY_ROLES
            ? g_strdup_printf("the %s %s", self->slot.role, self->marker->name)
            : g_strconcat("the ", self->marker->name, NULL);
    return g_strdup_printf("Click the tile for %s, or drag over a large one.", target);
}
