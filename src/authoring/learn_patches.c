/* An artist paints patches of grass or carpet where the story wants them, and no marker tells.
 * Rules made from those would give a new room a patchwork, so they are left to pins. */
#include "authoring/learner.h"

#define MOST_MATERIALS 64
/* Summed over the channels of two looks' mean colours. */
#define SAME_MATERIAL 36
/* In cells that have their own material on all four sides. */
#define SMALLEST_PATCH 4

static RsPixel mean_colour(const RsLearner *learner, int look)
{
    const RsPixel *pixels = rs_learner_look(learner, look)->frames->pixels;
    gint64 sums[4] = {0}, area = (gint64)learner->cell_size.x * learner->cell_size.y;
    for (const RsPixel *pixel = pixels; pixel < pixels + area; pixel++) {
        const int channels[] = {pixel->r, pixel->g, pixel->b, 255};
        for (int i = 0; i < 4; i++)
            sums[i] += channels[i] * pixel->a / 255;
    }
    return (RsPixel){sums[0] / area, sums[1] / area, sums[2] / area, sums[3] / area};
}

/* For each look of the cells, a number from 1 that those of nearly its colour share. */
static guint8 *find_materials(const RsLearner *learner, const GArray *cells, const guint16 *looks)
{
    guint8 *materials = g_new0(guint8, learner->looks->len);
    RsPixel colours[MOST_MATERIALS];
    int count = 0;
    RS_ARRAY_EACH (const guint32, cell, cells) {
        if (materials[looks[*cell]])
            continue;
        RsPixel own = mean_colour(learner, looks[*cell]);
        int place = 0;
        while (place < count && ABS(own.r - colours[place].r) + ABS(own.g - colours[place].g) +
                                        ABS(own.b - colours[place].b) +
                                        ABS(own.a - colours[place].a) >
                                    SAME_MATERIAL)
            place++;
        if (place == count && count < MOST_MATERIALS - 1)
            colours[count++] = own;
        materials[looks[*cell]] = (guint8)(place + 1);
    }
    return materials;
}

/* Whether the eight cells around have the cell's own marker. */
static gboolean is_inside(const RsView *view)
{
    for (int i = 0; i < 8; i++)
        if (view->at[rs_view_place(rs_layout_neighbours[i].x, rs_layout_neighbours[i].y)] !=
            view->at[RS_VIEW_CENTRE])
            return FALSE;
    return TRUE;
}

void rs_learner_drop_patches(const RsLearner *learner, GArray *cells, const guint16 *looks)
{
    g_autofree guint8 *materials = find_materials(learner, cells, looks);
    struct {
        int cells, inside, surrounded;
    } counts[MOST_MATERIALS + 1] = {{0}};
    int usual = 0;
    RS_ARRAY_EACH (const guint32, cell, cells) {
        int own = materials[looks[*cell]];
        gboolean inside = is_inside(rs_learner_cell_view(learner, *cell)), surrounded = inside;
        for (int side = 0; surrounded && side < 4; side++) {
            int next = g_array_index(learner->cells, RsLearnCell, *cell).beside[side];
            surrounded = next >= 0 && materials[looks[next]] == own;
        }
        counts[own].inside += inside;
        counts[own].surrounded += surrounded;
        usual = ++counts[own].cells > counts[usual].cells ? own : usual;
    }
    /* Where the usual tiles lie only along the edges, the markers do tell. */
    guint kept = 0;
    RS_ARRAY_EACH (const guint32, cell, cells) {
        int own = materials[looks[*cell]];
        if (own == usual || counts[usual].inside < SMALLEST_PATCH ||
            counts[own].surrounded < SMALLEST_PATCH ||
            counts[own].surrounded * 3 < counts[own].inside)
            g_array_index(cells, guint32, kept++) = *cell;
    }
    g_array_set_size(cells, kept);
}
