/* What a click on the sheet does, and the hint that says so. */
#include "session/theme/studio.h"

#include "base/error.h"
#include "io/text.h"
#include "session/theme/theme_art.h"
#include "session/theme/theme_door.h"
#include "session/theme/theme_marker.h"
#include "session/theme/theme_rule.h"
#include "session/theme/theme_sheet.h"

#define LARGEST_TILE 8

/* The review takes them once a neighbourhood is chosen. */
static gboolean takes_slot_picks(RsStudio *self)
{
    return (self->view == RS_STUDIO_SLOT ||
            (self->view == RS_STUDIO_REVIEW && self->cell.x >= 0)) &&
           rs_studio_entry(self).type;
}

static gboolean is_layout_placed(RsStudio *self)
{
    return rs_theme_slot_layout(self->document, self->slot) == self->layout;
}

static RsPoint size_of_pick(RsStudio *self, RsPick pick)
{
    if (!takes_slot_picks(self))
        return (RsPoint){1, 1};
    if (pick == RS_PICK_FRAME) {
        RsRect art =
            rs_theme_sheet_cells_of(rs_theme_part_get(self->document, rs_studio_art(self)));
        return (RsPoint){MAX(art.width, 1), MAX(art.height, 1)};
    }
    if (pick == RS_PICK_INNER)
        return (RsPoint){2, 2};
    if ((pick == RS_PICK_REPLACE || pick == RS_PICK_BLOCK) && self->slot.way == RS_WAY_LAYOUT)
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
    gboolean has_role = self->marker && self->slot.way == RS_WAY_ROLES && !self->slot.face;
    if (has_role && !as_variant && rs_theme_door_is_whole(self->slot.role, cells)) {
        rs_theme_door_set_whole(self->document, self->slot, self->sheet, self->image, cells);
        return;
    }
    g_autofree char *owner =
        g_strdelimit(rs_theme_slot_owner(self->document, self->slot), ".", '-');
    gboolean by_role = self->slot.way != RS_WAY_TILE && !g_str_equal(self->slot.role, "default");
    g_autofree char *stem = g_strjoin("-", owner, by_role ? self->slot.role : NULL, NULL);
    g_autofree char *tile = rs_theme_sheet_tile_at(self->document, self->sheet, cells, stem);
    rs_text_set(&self->tile, tile);
    if (has_role && rs_studio_family(self) != RS_ROLES_EDGE)
        rs_theme_door_reach_out(self->document, self->slot.role, tile);
    if (as_variant)
        rs_theme_slot_weigh(self->document, self->slot, tile, 1);
    else
        rs_theme_slot_set(self->document, self->slot, tile);
}

static void pick_frames(RsStudio *self, RsRect cells, RsPoint count)
{
    RsThemePart art = rs_studio_art(self);
    const char *sheet = rs_theme_sheet_of(self->document, rs_theme_part_get(self->document, art));
    RsPoint size = size_of_pick(self, RS_PICK_FRAME);
    cells.x = MAX(MIN(cells.x, count.x - size.x), 0);
    cells.y = MAX(MIN(cells.y, count.y - size.y), 0);
    cells = rs_rect_intersect(cells, (RsRect){0, 0, count.x, count.y});
    if (g_strcmp0(sheet, self->sheet) == 0)
        rs_theme_art_add_frames(self->document, art, cells);
    else
        self->refusal = g_strdup_printf("all frames of this tile lie on the sheet “%s”", sheet);
    rs_studio_changed(self);
}

/* What a marker's first tile brings with it. */
static void prepare_marker(RsStudio *self, gboolean see_through)
{
    int marker = (int)(self->marker - self->markers->markers);
    const cJSON *entry = rs_theme_document_entry(self->document, "markers", self->slot.marker);
    if (marker != RS_FLOOR && marker != RS_OUTSIDE && see_through &&
        !cJSON_HasObjectItem(entry, "under")) {
        rs_theme_marker_put_on_floor(self->document, self->slot.marker);
        if (marker != RS_WALL && self->marker->behaves_as == RS_WALL &&
            !rs_theme_slot_layout(self->document, (RsThemeSlot){"wall"}))
            rs_theme_marker_count_as_ground(self->document, self->slot.marker);
    }
    if (self->slot.way == RS_WAY_ROLES || !rs_studio_has_tile(self, marker))
        rs_theme_marker_set_like(self->document, self->markers, marker);
}

void rs_studio_try_corrections(RsStudio *self)
{
    g_autoptr(GError) error = NULL;
    if (!rs_theme_teaching_try(self->teaching, self->document, &error))
        rs_text_set(&self->refusal, rs_error_cause(error));
    rs_studio_changed(self);
}

void rs_studio_corrections_changed(RsStudio *self)
{
    if (self->teaching->corrections->len == 0)
        rs_theme_teaching_clear(self->teaching);
    if (self->teaching->trial)
        rs_studio_try_corrections(self);
    else
        rs_studio_changed(self);
}

static void correct(RsStudio *self, RsCorrectionKind kind, RsRect cells)
{
    if (self->cell.x < 0)
        return;
    RsCorrection correction = {kind, self->room, self->cell, .sheet = self->sheet, .cells = cells};
    rs_theme_teaching_correct(
        self->teaching, self->document, correction,
        kind == RS_CORRECTION_TILE &&
            is_see_through(self->image, rs_theme_sheet_grid(self->document, self->sheet), cells));
    rs_studio_corrections_changed(self);
}

void rs_studio_correct(RsStudio *self, RsCorrectionKind kind)
{
    correct(self, kind, (RsRect){0});
}

void rs_studio_pick(RsStudio *self, RsRect cells, RsPick pick)
{
    if (self->image && self->view == RS_STUDIO_TEACH)
        correct(self, RS_CORRECTION_TILE,
                (RsRect){cells.x, cells.y, MIN(cells.width, LARGEST_TILE),
                         MIN(cells.height, LARGEST_TILE)});
    if (!self->image || !takes_slot_picks(self))
        return;
    if (self->slot.way == RS_WAY_LAYOUT && !is_layout_placed(self))
        pick = RS_PICK_REPLACE;
    RsSheetGrid grid = rs_theme_sheet_grid(self->document, self->sheet);
    RsPoint size = size_of_pick(self, pick), count = rs_sheet_grid_count(grid, self->image);
    if (pick == RS_PICK_FRAME) {
        pick_frames(self, cells, count);
        return;
    }
    if (size.x * size.y == 1)
        size = (RsPoint){MIN(cells.width, LARGEST_TILE), MIN(cells.height, LARGEST_TILE)};
    if (size.x > count.x || size.y > count.y)
        return;
    RsPoint cell = {CLAMP(cells.x, 0, count.x - size.x), CLAMP(cells.y, 0, count.y - size.y)};
    cells = (RsRect){cell.x, cell.y, size.x, size.y};
    if (self->marker)
        prepare_marker(self, is_see_through(self->image, grid, cells));

    if (pick == RS_PICK_INNER)
        rs_theme_slot_place_inner(self->document, self->slot, cell);
    else if (pick == RS_PICK_BLOCK)
        rs_theme_slot_toggle_block(self->document, self->slot, self->sheet, cell);
    else if (pick == RS_PICK_REPLACE && self->slot.way == RS_WAY_LAYOUT)
        rs_theme_slot_place_layout(self->document, self->slot, self->layout, self->sheet, cell);
    else
        pick_tile(self, cells, pick == RS_PICK_VARIANT);
    if (self->pick == RS_PICK_INNER)
        self->pick = RS_PICK_REPLACE;
    rs_studio_changed(self);
}

static char *hint_for_layout(RsStudio *self)
{
    RsPoint count =
        rs_sheet_grid_count(rs_theme_sheet_grid(self->document, self->sheet), self->image);
    const RsLayout *layout = self->layout;
    if (layout->columns > count.x || layout->rows > count.y)
        return g_strdup_printf("This layout needs %d×%d tiles, and the sheet has %d×%d.",
                               layout->columns, layout->rows, count.x, count.y);
    return g_strdup_printf("Click the top left tile of the %d×%d block.", layout->columns,
                           layout->rows);
}

char *rs_studio_hint(RsStudio *self)
{
    if (!self->image)
        return g_strdup("Add a sheet to pick tiles from.");
    if (self->view == RS_STUDIO_THEME)
        return g_strdup("Choose a marker above to give it tiles.");
    if (self->view == RS_STUDIO_TEACH)
        return g_strdup(self->cell.x < 0 ? "Click a wrong cell in the room."
                                         : "Click the tile that the cell should have.");
    if (!takes_slot_picks(self))
        return g_strdup(self->view == RS_STUDIO_REVIEW ? "Choose a neighbourhood to mend."
                                                       : "Add a rule, then click its tile here.");
    if (self->pick == RS_PICK_FRAME)
        return g_strdup("Click each frame in turn, or drag over a strip.");
    if (self->pick == RS_PICK_BLOCK)
        return g_strdup("Click another block to add it, or to remove it.");
    if (self->pick == RS_PICK_INNER)
        return g_strdup("Click the top left of the four inner corners.");
    if (self->pick == RS_PICK_VARIANT)
        return g_strdup("Click each tile to add as a variant.");
    if (self->slot.way == RS_WAY_LAYOUT)
        return hint_for_layout(self);
    gboolean by_role = self->slot.way == RS_WAY_ROLES;
    if (by_role && rs_theme_door_is_whole(self->slot.role, (RsRect){0, 0, 2, 2}))
        return g_strdup("Click this part, or drag over the whole door.");
    return g_strdup_printf("Click the tile for the %s%s%s%s.", by_role ? self->slot.role : "",
                           by_role ? " " : "",
                           self->marker                                  ? self->slot.marker
                           : rs_studio_entry(self).type == RS_PART_STAMP ? "stamp, or drag over it"
                                                                         : "rule",
                           self->slot.face ? " face" : "");
}
