#include "editor/play/stage.h"

#include <math.h>

#define CELLS_A_SECOND 6

static void undress(RsStage *stage)
{
    g_clear_pointer(&stage->scenery, rs_scenery_free);
    g_clear_pointer(&stage->sprites, rs_sprites_free);
}

void rs_stage_set(RsStage *stage, RsPlaytest *playtest)
{
    undress(stage);
    g_clear_pointer(&stage->playtest, rs_playtest_free);
    stage->playtest = playtest;
    if (playtest)
        rs_stage_follow(stage);
}

void rs_stage_follow(RsStage *stage)
{
    const RsGame *game = stage->playtest->game;
    const RsTheme *theme = rs_playtest_theme(stage->playtest);
    gboolean moved_on =
        !stage->scenery || stage->depth != game->depth || stage->scenery->theme != theme;
    if (moved_on) {
        undress(stage);
        stage->scenery = rs_scenery_new(game, theme);
        stage->sprites = rs_sprites_new(theme);
        stage->depth = game->depth;
        stage->serial++;
    }
    if (moved_on || !stage->roaming)
        stage->body = rs_roam_body(theme, game->player->cell);
}

gboolean rs_stage_roam(RsStage *stage, int dx, int dy, double seconds)
{
    RsGame *game = stage->playtest->game;
    const RsTheme *theme = stage->scenery->theme;
    if ((!dx && !dy) || rs_game_is_over(game) || game->state == RS_STATE_NEXT_LEVEL)
        return FALSE;
    double cells = CELLS_A_SECOND * seconds / hypot(dx, dy);
    RsRoamer *body = &stage->body;
    rs_roam_move(body, stage->scenery->finished, dx * cells * theme->tile_width,
                 dy * cells * theme->tile_height);
    /* A door opens at a touch, as a theme may give a shut one a collider. */
    RsRoamer hand = {body->x + dx * (body->radius + 1), body->y + dy * (body->radius + 1)};
    RsPoint cell = rs_roam_cell(&hand, theme);
    if (!rs_board_is_shut(game->board, cell))
        cell = rs_roam_cell(body, theme);
    if (rs_point_equal(cell, game->player->cell) || !rs_board_can_walk(game->board, cell))
        return FALSE;
    rs_game_place(game, cell);
    return TRUE;
}
