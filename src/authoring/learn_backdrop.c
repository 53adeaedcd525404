/* What a marker is drawn with where its rules give nothing, or where no example shows it. */
#include "authoring/learner.h"

#define COVERED_PERCENT 95

/* The commonest opaque look on the cells that behave so, if `percent` of them have one; else 0.
 * With `above_floor`, only cells to the north of floor count. */
static int usual_cover(const RsLearner *learner, int behaviour, int percent, gboolean above_floor)
{
    g_autofree int *counts = g_new0(int, learner->looks->len);
    gint64 cells = 0, covered = 0;
    int best = 0;
    for (guint cell = 0; cell < learner->cells->len; cell++) {
        const RsView *view = rs_learner_cell_view(learner, cell);
        const guint8 *behaves_as = learner->markers.behaves_as;
        if (behaves_as[view->at[RS_VIEW_CENTRE]] != behaviour ||
            (above_floor && behaves_as[view->at[rs_view_place(0, 1)]] != RS_FLOOR))
            continue;
        int top = rs_learner_cover(learner, cell);
        cells++;
        covered += top != 0;
        if (top && ++counts[top] > counts[best])
            best = top;
    }
    return covered * 100 >= cells * percent ? best : 0;
}

/* A marker that no example shows must still be told from the floor, so it is a darker floor. */
static int stand_in(RsLearner *learner, guint8 brightness)
{
    int look = usual_cover(learner, RS_FLOOR, 0, FALSE);
    look = look ? look : usual_cover(learner, RS_WALL, 0, FALSE);
    RsImage *picture = rs_image_new(learner->cell_size.x, learner->cell_size.y);
    rs_image_fill(picture, rs_image_bounds(picture), rs_pixel_from_colour(0x808080));
    rs_image_draw(picture, 0, 0, rs_learner_look(learner, look)->frames, rs_image_bounds(picture),
                  RS_TURN_NONE);
    rs_image_multiply(picture, (RsPixel){brightness, brightness, brightness, 255});
    return rs_learner_add_picture(learner, picture);
}

/* A pit that no example shows gets depth from a wall's face, which fades into it, and keeps the
 * rims that walls lay over the floor. */
static void dress_pits(RsLearner *learner)
{
    guint64 pit = rs_marker_bit(RS_PIT);
    RS_ARRAY_EACH (RsLearnRule, rule, learner->rules)
        if (rule->layer > 0 && rule->choice && !rule->is_entry && !rs_choice_has(rule->choice, 0) &&
            !rs_learner_look(learner, rs_choice_first(rule->choice))->opaque &&
            rule->pattern.sets[RS_VIEW_CENTRE] >> RS_FLOOR & 1)
            rule->pattern.sets[RS_VIEW_CENTRE] |= pit;
    rs_learner_sink_floor_behind_walls(learner);
    int face = usual_cover(learner, RS_WALL, 0, TRUE);
    if (!face)
        return;
    RsImage *picture =
        rs_image_duplicate(rs_learner_look(learner, learner->backdrops[RS_PIT])->frames);
    RS_RECT_EACH (at, rs_image_bounds(picture)) {
        static const guint8 fade[] = {130, 85, 40, 0};
        RsPixel pixel = *rs_image_at(rs_learner_look(learner, face)->frames, at.x, at.y);
        pixel.a = fade[at.y * G_N_ELEMENTS(fade) / picture->height];
        *rs_image_at(picture, at.x, at.y) = rs_pixel_over(pixel, *rs_image_at(picture, at.x, at.y));
    }
    int look = rs_learner_add_picture(learner, picture);
    rs_learner_add_first_rule(learner, 0, NULL, look, pit)->pattern.sets[rs_view_place(0, -1)] =
        ~pit;
}

/* Where a pattern has open ground beside a wall, that wall is no longer the outside too. */
static void open_outwards(const RsLearner *learner, RsViewPattern *pattern)
{
    guint64 solid = rs_learner_solid(learner);
    RsRect view = rs_rect_grow((RsRect){0, 0, 1, 1}, RS_VIEW_REACH);
    RS_RECT_EACH (at, view) {
        guint64 *set = &pattern->sets[rs_view_place(at.x, at.y)];
        for (RsDirection side = 0; side < 4 && !(*set & ~solid); side++) {
            RsPoint next = rs_point_step(at, side);
            if (rs_rect_contains(view, next.x, next.y) &&
                !(pattern->sets[rs_view_place(next.x, next.y)] & solid))
                *set &= ~rs_marker_bit(RS_OUTSIDE);
        }
    }
}

/* A door that no example shows is floor that ends at the outside, and no wall may close it there.
 * Where other floors end so too, it can only do without trim. */
static void open_doors(RsLearner *learner)
{
    RS_ARRAY_EACH (RsLearnRule, rule, learner->rules) {
        if (!learner->floors_end_at_outside && !rule->is_entry)
            open_outwards(learner, &rule->pattern);
        else if (rule->choice && !rule->is_entry &&
                 rs_learner_is_trim(learner, rs_choice_first(rule->choice)))
            rule->pattern.sets[RS_VIEW_CENTRE] &= ~rs_marker_bit(RS_DOOR);
    }
}

void rs_learner_find_backdrops(RsLearner *learner)
{
    static const guint8 brightness[] = {[RS_WALL] = 130, [RS_FLOOR] = 200, [RS_PIT] = 56};
    for (int behaviour = RS_WALL; behaviour <= RS_DOOR; behaviour++) {
        if (rs_learner_shows(learner, behaviour))
            learner->backdrops[behaviour] = usual_cover(learner, behaviour, COVERED_PERCENT, FALSE);
        else if (behaviour != RS_DOOR)
            learner->backdrops[behaviour] = stand_in(learner, brightness[behaviour]);
    }
    if (!rs_learner_shows(learner, RS_PIT))
        dress_pits(learner);
    if (learner->outside_is_wall && !rs_learner_shows(learner, RS_DOOR))
        open_doors(learner);
}
