#include "editor/play/cast.h"

#include "editor/play/props.h"

#include <math.h>

#define GLIDE_CELLS_A_SECOND 9
#define LONGEST_GLIDE 3
#define FLINCH_SECONDS 0.16
#define BREATH_MS 450

typedef struct {
    const RsThing *thing;
    double x, y; /* in cells */
    gboolean faces_west;
    double flinch; /* seconds left */
} Actor;

static Actor *actor_of(RsCast *cast, const RsThing *thing)
{
    Actor *actor = g_hash_table_lookup(cast, thing);
    if (!actor) {
        actor = g_new(Actor, 1);
        *actor = (Actor){thing, thing->cell.x, thing->cell.y};
        g_hash_table_insert(cast, (gpointer)thing, actor);
    }
    return actor;
}

static gboolean advance(Actor *actor, const RsStage *stage, double seconds)
{
    double x = actor->thing->cell.x, y = actor->thing->cell.y;
    gboolean roams = stage->roaming && actor->thing == stage->playtest->game->player;
    if (roams) {
        x = stage->body.x / stage->scenery->theme->tile_width - 0.5;
        y = stage->body.y / stage->scenery->theme->tile_height - 0.5;
    }
    double dx = x - actor->x, dy = y - actor->y;
    double gap = hypot(dx, dy);
    /* The further behind, the faster: a held key never outruns the picture. */
    double step = GLIDE_CELLS_A_SECOND * seconds * MAX(1, gap * gap * 2);
    double left = roams || gap <= step || gap > LONGEST_GLIDE ? 0 : 1 - step / gap;
    actor->x = x - dx * left;
    actor->y = y - dy * left;
    if (fabs(dx) > 0.01)
        actor->faces_west = dx < 0;
    gboolean flinched = actor->flinch > 0;
    actor->flinch = MAX(0, actor->flinch - seconds);
    return gap > 0 || flinched;
}

gboolean rs_cast_advance(RsCast *cast, const RsStage *stage, double seconds)
{
    gboolean moved = FALSE;
    GHashTableIter each;
    g_hash_table_iter_init(&each, cast);
    for (gpointer actor; g_hash_table_iter_next(&each, NULL, &actor);)
        moved |= advance(actor, stage, seconds);
    return moved;
}

void rs_cast_flinch(RsCast *cast, const RsThing *thing)
{
    actor_of(cast, thing)->flinch = FLINCH_SECONDS;
}

graphene_point_t rs_cast_player_place(RsCast *cast, const RsStage *stage)
{
    const Actor *actor = actor_of(cast, stage->playtest->game->player);
    return GRAPHENE_POINT_INIT(actor->x, actor->y);
}

/* Where a cell's worth of picture goes. */
typedef struct {
    RsImage *picture;
    RsRect cells;
    const RsTheme *theme;
} Canvas;

static RsRect area_of(const Canvas *canvas, double x, double y)
{
    int width = canvas->theme->tile_width, height = canvas->theme->tile_height;
    return (RsRect){(int)lround(x * width) - canvas->cells.x * width,
                    (int)lround(y * height) - canvas->cells.y * height, width, height};
}

static void draw_shadow(RsImage *picture, RsRect area)
{
    const RsPixel shadow = {10, 8, 20, 60};
    int unit = MAX(1, area.height / 16);
    int top = area.y + area.height - 4 * unit;
    rs_image_tint(picture, (RsRect){area.x + area.width / 4, top, area.width / 2, 4 * unit},
                  shadow);
    rs_image_tint(picture,
                  (RsRect){area.x + area.width / 8, top + unit, area.width * 3 / 4, 2 * unit},
                  shadow);
}

static void draw_health(RsImage *picture, RsRect area, const RsThing *thing)
{
    int unit = MAX(1, area.height / 16);
    RsRect bar = {area.x + 3 * unit, area.y - 2 * unit, area.width - 6 * unit, unit};
    rs_image_fill(picture, rs_rect_grow(bar, unit), rs_pixel_from_colour(0x1b1526));
    bar.width = MAX(1, bar.width * thing->health / thing->most_health);
    rs_image_fill(picture, bar, rs_pixel_from_colour(0xe0434b));
}

static void draw_sprite(RsImage *picture, RsRect area, const RsImage *sprite, const Actor *actor,
                        double opacity)
{
    g_autoptr(RsImage) look = rs_image_new(sprite->width, sprite->height);
    for (int i = 0; i < sprite->width * sprite->height; i++) {
        look->pixels[i] = actor->flinch > 0 ? rs_pixel_from_colour(0xffffff) : sprite->pixels[i];
        look->pixels[i].a = (guint8)(sprite->pixels[i].a * opacity);
    }
    rs_image_draw(picture, area.x, area.y, look, rs_image_bounds(look),
                  actor->faces_west ? RS_TURN_FLIP_X : RS_TURN_NONE);
}

static void draw_actor(Actor *actor, const RsStage *stage, const Canvas *canvas, gint64 time_ms)
{
    const RsPlaytest *playtest = stage->playtest;
    const RsThing *thing = actor->thing;
    const RsEvent *strike = rs_playtest_animation(playtest, RS_ANIMATION_STRIKE);
    const RsEvent *fall = rs_playtest_animation(playtest, RS_ANIMATION_FALL);
    double x = actor->x, y = actor->y;
    if (strike && strike->subject == thing && strike->target != thing) {
        double dx = strike->target->cell.x - thing->cell.x;
        double dy = strike->target->cell.y - thing->cell.y;
        double reach = 0.45 * sin(G_PI * playtest->progress) / MAX(1, hypot(dx, dy));
        x += dx * reach;
        y += dy * reach;
        actor->faces_west = dx < 0 || (dx == 0 && actor->faces_west);
    }
    RsRect area = area_of(canvas, x, y);
    RsSpriteLook look = rs_sprites_look(stage->sprites, thing);
    double opacity = fall && fall->subject == thing ? 1 - playtest->progress : 1;
    if (thing->kind->role <= RS_ROLE_MONSTER && thing->health) {
        if (rs_board_can_walk(playtest->game->board, thing->cell))
            draw_shadow(canvas->picture, area);
        gboolean breathes_in = (time_ms / BREATH_MS + thing->id) % 2;
        area.y -= (1 + breathes_in) * MAX(1, area.height / 16);
    } else if (thing == playtest->game->player && !fall) {
        look = (RsSpriteLook){"bones"};
    }
    draw_sprite(canvas->picture, area, rs_sprites_get(stage->sprites, look), actor, opacity);
    if (rs_thing_is_monster(thing) && thing->health < thing->most_health)
        draw_health(canvas->picture, area, thing);
}

static void draw_cell(RsCast *cast, const RsStage *stage, const Canvas *canvas, RsPoint cell,
                      RsKindRole role, gint64 time_ms)
{
    const char *stand_in =
        role == RS_ROLE_FEATURE ? rs_scenery_stand_in(stage->scenery, cell) : NULL;
    if (stand_in) {
        const RsImage *sprite = rs_sprites_get(stage->sprites, (RsSpriteLook){stand_in});
        RsRect area = area_of(canvas, cell.x, cell.y);
        rs_image_draw(canvas->picture, area.x, area.y, sprite, rs_image_bounds(sprite),
                      RS_TURN_NONE);
    }
    for (const RsThing *thing = rs_board_things(stage->playtest->game->board, cell); thing;
         thing = thing->next_on_cell)
        if (thing->kind->role == role && rs_stage_shows(stage, thing) &&
            !rs_scenery_shows(stage->scenery, thing))
            draw_actor(actor_of(cast, thing), stage, canvas, time_ms);
}

void rs_cast_draw(RsCast *cast, const RsStage *stage, RsImage *picture, RsRect cells,
                  gint64 time_ms)
{
    Canvas canvas = {picture, cells, stage->scenery->theme};
    for (RsKindRole role = RS_ROLE_FEATURE; role >= RS_ROLE_MONSTER; role--) {
        RS_RECT_EACH (cell, cells)
            draw_cell(cast, stage, &canvas, cell, role, time_ms);
        if (role == RS_ROLE_FEATURE)
            rs_props_draw(stage, picture, cells);
    }
    draw_actor(actor_of(cast, stage->playtest->game->player), stage, &canvas, time_ms);
}
