/* In three-quarter view a wall has a face, and a cap at the bottom of the cell above that. Maps
 * with thick walls always have a wall there. A new room may have floor, the outside, or no cell. */
#include "authoring/learner.h"

/* The maps settle a place once they show it this often. */
#define FEWEST_SHOWN 3
#define TOP_ROW RS_VIEW_BEHAVIOURS
#define ITSELF ((RsPoint){0, 0})
#define BELOW ((RsPoint){0, 1})

/* A cell among rows, from two above it to two below. `#` is wall and `.` floor all along; `<` and
 * `>` are wall that has floor to that side of the cell. */
static RsView view_of(const char *rows)
{
    RsView view = {{0}};
    for (int place = 0; place < RS_VIEW_CELLS; place++) {
        char row = rows[place / RS_VIEW_SIDE];
        int x = rs_view_offset(place).x;
        view.at[place] =
            row == '.' || (row == '<' && x < 0) || (row == '>' && x > 0) ? RS_FLOOR : RS_WALL;
    }
    return view;
}

static guint64 walls(const RsLearner *learner)
{
    return rs_marker_list_behaving(&learner->markers, 1U << RS_WALL);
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
        rs_image_draw(picture, 0, 0,
                      rs_learner_look(learner, usual_look(learner, layer, view_of(rows)))->frames,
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

/* A first rule for a cell in `on`, where the wall at `face` from it has open ground below. */
static RsLearnRule *add_rule(RsLearner *learner, int layer, const char *name, int look, guint64 on,
                             RsPoint face)
{
    RsLearnRule *rule = rs_learner_add_first_rule(learner, layer, name, look, on);
    rule->pattern.sets[rs_view_place(face.x, face.y)] = walls(learner);
    rule->pattern.sets[rs_view_place(face.x, face.y + 1)] = ~rs_learner_solid(learner);
    return rule;
}

/* Makes a rule's face, which is `down` from its cell, a door between two walls. */
static void ask_for_door(const RsLearner *learner, RsLearnRule *rule, int down)
{
    for (int x = -1; x <= 1; x++)
        rule->pattern.sets[rs_view_place(x, down)] = x ? walls(learner) : rs_marker_bit(RS_DOOR);
}

/* The maps' first door, for a new one that has such a face. Says whether there is one. */
static gboolean add_door(RsLearner *learner)
{
    gboolean has_door = learner->face_doors && learner->face_doors->len;
    for (int layer = 0; has_door && layer < (int)learner->layers->len; layer++) {
        int look =
            rs_learner_layer(learner, layer)->looks[g_array_index(learner->face_doors, guint32, 0)];
        if (look && !rs_learner_layer(learner, layer)->has_lines)
            ask_for_door(learner, add_rule(learner, layer, "door-in-face", look, 0, ITSELF), 0);
    }
    return has_door;
}

/* A wall one cell thick shows its face, where the rules would give it a thick wall's back. */
static void add_thin_face(RsLearner *learner, int layer)
{
    int face = usual_look(learner, layer, view_of("###.."));
    if (face != usual_look(learner, layer, view_of("..#..")))
        add_rule(learner, layer, "thin-face", face, 0, ITSELF)->pattern.sets[rs_view_place(0, -1)] =
            ~rs_learner_solid(learner);
}

/* Where a face has a tile for each end, one that is a cell wide gets those too. */
static void add_ends(RsLearner *learner, int layer)
{
    int west = usual_look(learner, layer, view_of("<<<..")),
        middle = usual_look(learner, layer, view_of("###..")),
        east = usual_look(learner, layer, view_of(">>>.."));
    if (!rs_learner_look(learner, west)->opaque || !rs_learner_look(learner, east)->opaque ||
        west == middle || east == middle || west == east)
        return;
    /* The cap that is lowered there would cut a banner in two. */
    if (is_rare(learner, TOP_ROW))
        add_rule(learner, layer, "top-row-face", middle, 0, ITSELF)->is_top_row = TRUE;
    RsPoint size = learner->cell_size;
    RsImage *both = rs_image_new(size.x, size.y);
    rs_image_copy(both, 0, 0, rs_learner_look(learner, east)->frames, rs_image_bounds(both));
    rs_image_copy(both, 0, 0, rs_learner_look(learner, west)->frames,
                  (RsRect){0, 0, size.x / 2, size.y});
    static const char *const names[] = {"face-east-end", "face-west-end", "face-both-ends"};
    const int looks[] = {east, west, rs_learner_add_picture(learner, both)};
    for (int i = 0; i < 3; i++) {
        guint64 *sets = add_rule(learner, layer, names[i], looks[i], 0, ITSELF)->pattern.sets;
        sets[rs_view_place(-1, 0)] = i != 0 ? ~rs_learner_solid(learner) : G_MAXUINT64;
        sets[rs_view_place(1, 0)] = i != 1 ? ~rs_learner_solid(learner) : G_MAXUINT64;
    }
}

/* What the cell above a face shows, and the cells at its corners. Earlier ones give way. */
static const struct {
    const char *rows, *on_outside, *lowered;
    int face; /* its column */
} cap_parts[] = {{"####<", "outside-cap-east", "top-row-cap-east", -1},
                 {"####>", "outside-cap-west", "top-row-cap-west", 1},
                 {"####.", "outside-cap", "top-row-cap", 0}};

static void add_caps(RsLearner *learner, int layer, int top, gboolean on_outside, gboolean lowers)
{
    for (gsize i = 0; i < G_N_ELEMENTS(cap_parts); i++) {
        int x = cap_parts[i].face;
        /* Lines make their own corners. */
        if ((x && learner->lines->len) ||
            first_difference(learner, cap_parts[i].rows, "#####") == learner->cell_size.y)
            continue;
        g_autoptr(RsImage) cap = draw_difference(learner, cap_parts[i].rows, "#####");
        g_autoptr(RsImage) whole = draw(learner, cap_parts[i].rows);
        if (on_outside)
            add_rule(learner, layer, cap_parts[i].on_outside,
                     rs_learner_add_picture(learner, rs_image_duplicate(whole)),
                     rs_marker_bit(RS_OUTSIDE), (RsPoint){x, 1});
        if (!lowers)
            continue;
        RsImage *lowered = rs_image_new(cap->width, cap->height);
        for (int column = 0; column < cap->width; column++)
            if (rs_image_at(cap, column, cap->height - 1)->a)
                rs_image_copy(lowered, column, -top, whole, (RsRect){column, 0, 1, cap->height});
        add_rule(learner, layer, cap_parts[i].lowered, rs_learner_add_picture(learner, lowered),
                 walls(learner), (RsPoint){x, 0})
            ->is_top_row = TRUE;
    }
}

void rs_learner_finish_faces(RsLearner *learner)
{
    gboolean has_door = add_door(learner);
    int height = learner->cell_size.y, top = first_difference(learner, "####.", "#####");
    int layer = (int)learner->layers->len;
    if (top < height / 3 || top == height || first_difference(learner, "###..", "####.") >= top ||
        layer == RS_LEARN_MAX_LAYERS)
        return;
    gboolean thin_is_bare = is_rare(learner, RS_FLOOR) &&
                            first_difference(learner, "...#.", ".....") == height &&
                            (first_difference(learner, "..#..", "###..") == height ||
                             first_difference(learner, "..#..", "..###") == height);
    gboolean on_outside = is_rare(learner, RS_OUTSIDE) && !learner->outside_is_wall;
    gboolean lowers = is_rare(learner, TOP_ROW);
    if (!thin_is_bare && !on_outside && !lowers)
        return;
    rs_learner_insert_layer(learner, "caps", layer);
    add_caps(learner, layer, top, on_outside, lowers);
    if (!thin_is_bare)
        return;
    for (int i = 0; i < layer; i++) {
        add_thin_face(learner, i);
        add_ends(learner, i);
    }
    int cap = rs_learner_add_picture(learner, draw_difference(learner, "####.", "#####"));
    guint64 open = ~rs_learner_solid(learner);
    add_rule(learner, layer, "cap", cap, open, BELOW);
    if (has_door)
        ask_for_door(
            learner,
            add_rule(learner, layer, "door-cap", cap, open | rs_marker_bit(RS_OUTSIDE), BELOW), 1);
}

/* The pit's pixels wherever a wall shows floor at its top, in each half as that side is open. */
static RsImage *draw_pit_behind(const RsLearner *learner, gboolean west, gboolean east)
{
    g_autoptr(RsImage) left = draw_difference(learner, west ? "..<<<" : "..###", ".....");
    g_autoptr(RsImage) right = draw_difference(learner, east ? "..>>>" : "..###", ".....");
    const RsImage *pit = rs_learner_look(learner, learner->backdrops[RS_PIT])->frames;
    RsImage *picture = rs_image_new(left->width, left->height);
    for (int x = 0; x < picture->width; x++) {
        const RsImage *wall = x < picture->width / 2 ? left : right;
        int depth = 0;
        while (depth < wall->height && !rs_image_at(wall, x, depth)->a)
            depth++;
        /* Any deeper, and it is floor beside the wall, or no wall is drawn at all. */
        if (depth <= wall->height / 3)
            rs_image_copy(picture, x, 0, pit, (RsRect){x, 0, 1, depth});
    }
    return picture;
}

void rs_learner_sink_floor_behind_walls(RsLearner *learner)
{
    static const char *const names[] = {"pit-behind", "pit-behind-west-end", "pit-behind-east-end",
                                        "pit-behind-both-ends"};
    int layer = (int)learner->layers->len;
    g_autoptr(RsImage) plain = draw_pit_behind(learner, FALSE, FALSE);
    if (rs_image_is_blank(plain) || learner->lines->len || layer == RS_LEARN_MAX_LAYERS)
        return;
    rs_learner_insert_layer(learner, "pit-behind", layer);
    guint64 solid = rs_learner_solid(learner);
    for (int ends = 0; ends < 4; ends++) {
        int look = rs_learner_add_picture(learner, draw_pit_behind(learner, ends & 1, ends & 2));
        guint64 *sets = rs_learner_add_first_rule(learner, layer, names[ends], look, walls(learner))
                            ->pattern.sets;
        sets[rs_view_place(0, -1)] = rs_marker_bit(RS_PIT);
        sets[rs_view_place(0, 1)] = solid;
        sets[rs_view_place(-1, 0)] = ends & 1 ? ~solid : G_MAXUINT64;
        sets[rs_view_place(1, 0)] = ends & 2 ? ~solid : G_MAXUINT64;
    }
}
