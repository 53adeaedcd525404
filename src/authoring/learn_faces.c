/* In three-quarter view a wall has a face, and a cap at the bottom of the cell above that. Maps
 * with thick walls always have a wall there. A new room may have floor, the outside, or no cell. */
#include "authoring/learner.h"

/* The maps settle a place once they show it this often. */
#define FEWEST_SHOWN 3
#define TOP_ROW RS_VIEW_BEHAVIOURS

/* A cell among rows of wall and floor, from two above it to two below. With `end`, -1 or 1, all to
 * that side of it is floor. */
static RsView view_of(const char *rows, int end)
{
    RsView view = {{0}};
    for (int place = 0; place < RS_VIEW_CELLS; place++)
        view.at[place] = rows[place / RS_VIEW_SIDE] == '#' && rs_view_offset(place).x * end <= 0
                             ? RS_WALL
                             : RS_FLOOR;
    return view;
}

static int usual_look(const RsLearner *learner, int layer, RsView view)
{
    const GArray *choice = rs_learner_choice_for(learner, layer, &view, FALSE);
    return choice ? rs_choice_first(choice) : 0;
}

static RsImage *draw(const RsLearner *learner, const char *rows)
{
    RsImage *picture = rs_image_new(learner->cell_size.x, learner->cell_size.y);
    for (int layer = 0; layer < (int)learner->layers->len; layer++)
        rs_image_draw(
            picture, 0, 0,
            rs_learner_look(learner, usual_look(learner, layer, view_of(rows, 0)))->frames,
            rs_image_bounds(picture), RS_TURN_NONE);
    return picture;
}

/* One drawing, with each column clear down to where it first differs from the other. */
static RsImage *draw_difference(const RsLearner *learner, const char *rows, const char *other)
{
    RsImage *picture = draw(learner, rows);
    g_autoptr(RsImage) plain = draw(learner, other);
    for (int x = 0; x < picture->width; x++)
        for (int y = 0;
             y < picture->height &&
             memcmp(rs_image_at(picture, x, y), rs_image_at(plain, x, y), sizeof(RsPixel)) == 0;
             y++)
            *rs_image_at(picture, x, y) = (RsPixel){0};
    return picture;
}

/* The first row that the drawing has of its own; its height when there is none. */
static int first_difference(const RsLearner *learner, const char *rows, const char *other)
{
    g_autoptr(RsImage) picture = draw_difference(learner, rows, other);
    int y = 0;
    while (y < picture->height &&
           rs_image_is_blank(&(RsImage){picture->width, 1, rs_image_at(picture, 0, y)}))
        y++;
    return y;
}

/* Whether few faces of the maps have that behaviour above them, or lie on the TOP_ROW. */
static gboolean is_rare(const RsLearner *learner, int above)
{
    const guint8 *behaves_as = learner->markers.behaves_as;
    int count = 0;
    RS_ARRAY_EACH (const RsLearnCell, cell, learner->cells) {
        const RsView *view = rs_learner_view(learner, cell->view);
        int north =
            cell->beside[RS_NORTH] < 0 ? TOP_ROW : behaves_as[view->at[rs_view_place(0, -1)]];
        count += view->at[RS_VIEW_CENTRE] == RS_WALL && north == above &&
                 behaves_as[view->at[rs_view_place(0, 1)]] == RS_FLOOR;
    }
    return count < FEWEST_SHOWN;
}

/* It comes before the layer's other rules, for a cell in `on` that lies `up` cells above a face. */
static RsLearnRule *add_rule(RsLearner *learner, int layer, const char *name, int look, guint64 on,
                             int up)
{
    RsLearnRule rule = {layer, rs_view_pattern_on(on),
                        g_array_new(FALSE, FALSE, sizeof(RsLookCount)), .name = name};
    rule.pattern.sets[rs_view_place(0, up)] =
        rs_marker_list_behaving(&learner->markers, 1U << RS_WALL);
    rule.pattern.sets[rs_view_place(0, up + 1)] = ~rs_learner_solid(learner);
    g_array_append_vals(rule.choice, &(RsLookCount){look, 1}, 1);
    guint place = 0;
    while (place < learner->rules->len &&
           g_array_index(learner->rules, RsLearnRule, place).layer < layer)
        place++;
    g_array_insert_val(learner->rules, place, rule);
    return &g_array_index(learner->rules, RsLearnRule, place);
}

/* Where a face has a tile for each end, one that is a cell wide gets those too. */
static void add_ends(RsLearner *learner, int layer)
{
    int west = usual_look(learner, layer, view_of("###..", -1)),
        middle = usual_look(learner, layer, view_of("###..", 0)),
        east = usual_look(learner, layer, view_of("###..", 1));
    if (!rs_learner_look(learner, west)->opaque || !rs_learner_look(learner, east)->opaque ||
        west == middle || east == middle || west == east)
        return;
    /* The cap that is lowered there would cut a banner in two. */
    if (is_rare(learner, TOP_ROW))
        add_rule(learner, layer, "top-row-face", middle, 0, 0)->is_top_row = TRUE;
    RsPoint size = learner->cell_size;
    RsImage *both = rs_image_new(size.x, size.y);
    rs_image_copy(both, 0, 0, rs_learner_look(learner, east)->frames, rs_image_bounds(both));
    rs_image_copy(both, 0, 0, rs_learner_look(learner, west)->frames,
                  (RsRect){0, 0, size.x / 2, size.y});
    static const char *const names[] = {"face-east-end", "face-west-end", "face-both-ends"};
    const int looks[] = {east, west, rs_learner_add_picture(learner, both)};
    for (int i = 0; i < 3; i++) {
        guint64 *sets = add_rule(learner, layer, names[i], looks[i], 0, 0)->pattern.sets;
        sets[rs_view_place(-1, 0)] = i != 0 ? ~rs_learner_solid(learner) : G_MAXUINT64;
        sets[rs_view_place(1, 0)] = i != 1 ? ~rs_learner_solid(learner) : G_MAXUINT64;
    }
}

void rs_learner_finish_faces(RsLearner *learner)
{
    RsPoint size = learner->cell_size;
    int top = first_difference(learner, "####.", "#####"), layer = (int)learner->layers->len;
    if (top < size.y / 3 || top == size.y || first_difference(learner, "###..", "####.") >= top ||
        layer == RS_LEARN_MAX_LAYERS)
        return;
    gboolean thin_is_bare = is_rare(learner, RS_FLOOR) &&
                            first_difference(learner, "...#.", ".....") == size.y &&
                            first_difference(learner, "..#..", "###..") == size.y;
    guint64 bare = thin_is_bare ? ~rs_learner_solid(learner) : 0;
    if (is_rare(learner, RS_OUTSIDE) && !learner->outside_is_wall)
        bare |= rs_marker_bit(RS_OUTSIDE);
    for (int i = 0; thin_is_bare && i < layer; i++)
        add_ends(learner, i);
    gboolean lowers = is_rare(learner, TOP_ROW);
    if (!bare && !lowers)
        return;
    g_autoptr(RsImage) cap = draw_difference(learner, "####.", "#####");
    rs_learner_insert_layer(learner, "caps", layer);
    if (lowers) {
        RsImage *lowered = rs_image_new(size.x, size.y);
        rs_image_copy(lowered, 0, -top, cap, rs_image_bounds(cap));
        add_rule(learner, layer, "top-row-cap", rs_learner_add_picture(learner, lowered), 0, 0)
            ->is_top_row = TRUE;
    }
    if (bare)
        add_rule(learner, layer, "cap", rs_learner_add_picture(learner, g_steal_pointer(&cap)),
                 bare, 1);
}
