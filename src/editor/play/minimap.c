#include "editor/play/minimap.h"

#include "editor/texture.h"

#define SMALLEST_CELL 2
#define LARGEST_CELL 5
#define SMALLEST_DOT 4

struct _RsMinimap {
    GtkWidget parent;
    const RsStage *stage;
};

G_DEFINE_FINAL_TYPE(RsMinimap, rs_minimap, GTK_TYPE_WIDGET)

typedef struct {
    RsImage *image;
    int side;      /* of a cell, in pixels */
    int dot;       /* the least size of a mark */
    RsPoint start; /* where cell 0,0 is */
} Map;

static RsRect area_of(const Map *map, RsRect cells)
{
    return (RsRect){map->start.x + cells.x * map->side, map->start.y + cells.y * map->side,
                    cells.width * map->side, cells.height * map->side};
}

static void mark(const Map *map, RsPoint cell, guint32 colour, int grow)
{
    RsRect area = area_of(map, (RsRect){cell.x, cell.y, 1, 1});
    rs_image_fill(map->image, rs_rect_grow(area, map->side < map->dot ? grow : 0),
                  rs_pixel_from_colour(colour));
}

/* Where cell 0 goes along one axis: what is known lies in the middle if it fits, and else follows
 * the player. */
static int start_of(int pixels, int first, int cells, int side, int player)
{
    if (cells * side <= pixels)
        return (pixels - cells * side) / 2 - first * side;
    return CLAMP(pixels / 2 - player * side, pixels - (first + cells) * side, -first * side);
}

static void draw_ground(const Map *map, const RsStage *stage, RsPoint cell)
{
    static const guint32 colours[][2] = {
        [RS_WALL] = {0x7b7f9e, 0xa9aecb},
        [RS_FLOOR] = {0x34324a, 0x55536f},
        [RS_PIT] = {0x16233f, 0x1f3966},
        [RS_DOOR] = {0xb9772f, 0xf2a04a},
    };
    const RsBoard *board = stage->playtest->game->board;
    guint8 behaviour = rs_room_behaviour(board->room, cell.x, cell.y);
    if (rs_board_hides(board, rs_board_gate_at(board, cell)) && !stage->reveal)
        behaviour = RS_WALL;
    if (behaviour != RS_OUTSIDE)
        mark(map, cell, colours[behaviour][rs_board_has(board, cell, RS_SQUARE_IN_SIGHT)], 0);
}

static void draw_contents(const Map *map, const RsStage *stage, RsPoint cell)
{
    const RsBoard *board = stage->playtest->game->board;
    const RsThing *thing = rs_board_things(board, cell);
    int grow = map->dot / SMALLEST_DOT;
    if (rs_board_is_end(board, cell))
        mark(map, cell, 0xffd95a, grow);
    else if (thing && thing->kind->role != RS_ROLE_FEATURE && rs_stage_shows(stage, thing))
        mark(map, cell, thing->kind->role == RS_ROLE_MONSTER ? 0xf0505a : 0x8fe3f5, 0);
}

/* Empty unless that choice is a door. */
static RsRect room_behind(const RsGame *game, guint index)
{
    const RsCardChoice *choice = &g_array_index(game->cards.choices, RsCardChoice, index);
    return choice->type == RS_CHOICE_DOOR
               ? rs_chambers_get(game->cards.chambers, choice->way->to)->bounds
               : (RsRect){0};
}

static void snapshot_map(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const RsStage *stage = RS_MINIMAP(widget)->stage;
    if (!stage || !stage->playtest)
        return;
    const RsGame *game = stage->playtest->game;
    const RsRoom *room = game->board->room;
    int scale = gtk_widget_get_scale_factor(widget);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    g_autoptr(RsImage) image = rs_image_new(width * scale, height * scale);
    RsRect known = stage->reveal ? rs_room_bounds(room) : game->board->seen_bounds;
    for (guint i = 0; i < game->cards.choices->len; i++)
        known = rs_rect_union(known, room_behind(game, i));
    int side =
        scale * CLAMP(MIN(width / known.width, height / known.height), SMALLEST_CELL, LARGEST_CELL);
    RsPoint start = {start_of(image->width, known.x, known.width, side, game->player->cell.x),
                     start_of(image->height, known.y, known.height, side, game->player->cell.y)};
    Map map = {image, side, SMALLEST_DOT * scale, start};
    RsRect cells = rs_rect_intersect((RsRect){-map.start.x / side, -map.start.y / side,
                                              image->width / side + 2, image->height / side + 2},
                                     rs_room_bounds(room));
    for (int pass = 0; pass < 2; pass++)
        RS_RECT_EACH (cell, cells)
            if (rs_stage_knows(stage, cell))
                (pass ? draw_contents : draw_ground)(&map, stage, cell);
    if (game->cards.choices->len)
        rs_image_fill(image, area_of(&map, room_behind(game, game->cards.chosen)),
                      (RsPixel){255, 217, 90, 150});
    mark(&map, game->player->cell, 0xffffff, scale);
    g_autoptr(GdkTexture) texture = rs_texture_new(image);
    gtk_snapshot_append_texture(snapshot, texture, &GRAPHENE_RECT_INIT(0, 0, width, height));
}

void rs_minimap_show(RsMinimap *self, const RsStage *stage)
{
    self->stage = stage;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void rs_minimap_class_init(RsMinimapClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = snapshot_map;
}

static void rs_minimap_init(RsMinimap *self)
{
}
