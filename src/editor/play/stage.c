#include "editor/play/stage.h"

#include "play/locks.h"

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
    gboolean moved_on = !stage->scenery || stage->depth != game->depth ||
                        stage->scenery->theme != theme ||
                        stage->restarts != stage->playtest->restarts;
    if (moved_on) {
        undress(stage);
        stage->scenery = rs_scenery_new(game, theme);
        stage->sprites = rs_sprites_new(theme, game->board->room->markers->kinds);
        stage->depth = game->depth;
        stage->restarts = stage->playtest->restarts;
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
    RsRoamer *body = &stage->body, before = *body;
    rs_roam_move(body, stage->scenery->finished, dx * cells * theme->tile_width,
                 dy * cells * theme->tile_height);
    /* A door opens at a touch, as a theme may give a shut one a collider. */
    RsRoamer hand = {body->x + dx * (body->radius + 1), body->y + dy * (body->radius + 1)};
    RsPoint cell = rs_roam_cell(&hand, theme);
    if (!rs_board_is_shut(game->board, cell))
        cell = rs_roam_cell(body, theme);
    if (rs_point_equal(cell, game->player->cell) || !rs_board_can_walk(game->board, cell))
        return FALSE;
    if (rs_locks_bar_step(game->board, game->player->cell, cell) > RS_BAR_COSTS_KEY) {
        *body = before;
        return FALSE;
    }
    RsPoint exit = cell;
    rs_board_passage_at(game->board, cell, &exit);
    rs_game_place(game, cell);
    if (!rs_point_equal(exit, cell) && rs_point_equal(exit, game->player->cell))
        *body = rs_roam_body(theme, exit);
    return TRUE;
}
