#include "editor/play/props.h"

#include "play/locks.h"

typedef struct {
    const RsStage *stage;
    const RsBoard *board;
    RsImage *picture;
    RsRect cells;
} Canvas;

static gboolean shows(const Canvas *canvas, RsPoint cell)
{
    return rs_rect_contains(canvas->cells, cell.x, cell.y) && rs_stage_knows(canvas->stage, cell);
}

static RsRect area_of(const Canvas *canvas, RsPoint cell)
{
    const RsTheme *theme = canvas->stage->scenery->theme;
    return (RsRect){(cell.x - canvas->cells.x) * theme->tile_width,
                    (cell.y - canvas->cells.y) * theme->tile_height, theme->tile_width,
                    theme->tile_height};
}

static void draw(const Canvas *canvas, RsPoint cell, RsSpriteLook look, RsTurn turn)
{
    if (!shows(canvas, cell))
        return;
    const RsImage *sprite = rs_sprites_get(canvas->stage->sprites, look);
    RsRect area = area_of(canvas, cell);
    rs_image_draw(canvas->picture, area.x, area.y, sprite, rs_image_bounds(sprite), turn);
}

static void draw_signs(const Canvas *canvas, int index, RsPoint cell)
{
    static const RsTurn turns[] = {[RS_NORTH] = RS_TURN_NONE,
                                   [RS_EAST] = RS_TURN_90,
                                   [RS_SOUTH] = RS_TURN_180,
                                   [RS_WEST] = RS_TURN_270};
    const RsBoard *board = canvas->board;
    const RsGate *gate = rs_gates_gate(board->gates, index);
    if (rs_locks_is_locked(board, index))
        draw(canvas, cell, rs_look_of_key("lock", rs_gates_name(board->gates, gate->lock)),
             RS_TURN_NONE);
    else if (rs_locks_bar(board, index) == RS_BAR_NEEDS_LEVER)
        draw(canvas, cell, (RsSpriteLook){"lock"}, RS_TURN_NONE);
    else if (gate->is_one_way && !gate->to)
        draw(canvas, cell, (RsSpriteLook){"arrow"}, turns[gate->direction]);
}

static void draw_gate(const Canvas *canvas, int index)
{
    const RsGate *gate = rs_gates_gate(canvas->board->gates, index);
    if (rs_board_hides(canvas->board, index) && !canvas->stage->reveal)
        return;
    if (!gate->to) {
        RS_ARRAY_EACH (const RsPoint, cell, gate->entity->door.cells) {
            if (rs_board_hides(canvas->board, index))
                draw(canvas, *cell, (RsSpriteLook){"unknown"}, RS_TURN_NONE);
            else
                draw_signs(canvas, index, *cell);
        }
        return;
    }
    const RsPoint ends[] = {gate->entity->cell, gate->to->cell};
    for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
        draw(canvas, ends[i], (RsSpriteLook){"passage"}, RS_TURN_NONE);
        draw_signs(canvas, index, ends[i]);
    }
}

static void draw_trigger(const Canvas *canvas, const RsObject *area)
{
    const RsPixel glow = {242, 134, 46, 70};
    RsRect cells = rs_rect_intersect(rs_box_cells(area->box), canvas->cells);
    RS_RECT_EACH (cell, cells)
        if (rs_object_covers(area, cell.x + 0.5, cell.y + 0.5))
            rs_image_tint(canvas->picture, area_of(canvas, cell), glow);
}

void rs_props_draw(const RsStage *stage, RsImage *picture, RsRect cells)
{
    const RsGame *game = stage->playtest->game;
    Canvas canvas = {stage, game->board, picture, cells};
    for (guint i = game->level_start; stage->reveal && i < game->things->len; i++) {
        const RsThing *thing = g_ptr_array_index(game->things, i);
        if (thing->is_trigger && !thing->is_used)
            draw_trigger(&canvas, thing->entity->object);
    }
    for (int gate = 0; gate < rs_board_gate_count(game->board); gate++)
        draw_gate(&canvas, gate);
    RS_PTR_ARRAY_EACH (const RsEntity, entity, game->inert)
        draw(&canvas, entity->cell, (RsSpriteLook){entity->type, .is_kind = TRUE}, RS_TURN_NONE);
}
