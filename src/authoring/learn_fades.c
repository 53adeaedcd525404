/* Tiled blends a solid tile on a see-through layer with one rounding, and a see-through tile with
 * two. A theme has only the latter, so a few pixels could be one step off. */
#include "authoring/learner.h"

static guint8 mix(guint top, guint under, guint alpha)
{
    return (guint8)((top * alpha + under * (255 - alpha) + 127) / 255);
}

/* Draws a faded tile on `cell` as Tiled does, and says whether a theme would draw it otherwise. */
static gboolean draw_faded(RsImage *cell, const RsImage *tile)
{
    gboolean differs = FALSE;
    for (int i = 0; i < cell->width * cell->height; i++) {
        RsPixel top = tile->pixels[i], under = cell->pixels[i], ours = rs_pixel_over(top, under);
        cell->pixels[i] = (RsPixel){mix(top.r, under.r, top.a), mix(top.g, under.g, top.a),
                                    mix(top.b, under.b, top.a), 255};
        differs |= memcmp(&ours, &cell->pixels[i], sizeof ours) != 0;
    }
    return differs;
}

static void flatten_cell(RsLearner *learner, guint cell)
{
    g_autoptr(RsImage) picture = rs_image_new(learner->cell_size.x, learner->cell_size.y);
    gboolean is_solid = FALSE; /* what is drawn so far is opaque and still */
    RS_ARRAY_EACH (RsLearnLayer, layer, learner->layers) {
        const RsLook *look = rs_learner_look(learner, layer->looks[cell]);
        is_solid = (is_solid || look->opaque) && look->frame_count == 1;
        if (!is_solid || !look->is_faded)
            rs_image_draw(picture, 0, 0, look->frames, rs_image_bounds(picture), RS_TURN_NONE);
        else if (draw_faded(picture, look->frames) && learner->looks->len < RS_THEME_MAX_PIECES / 2)
            layer->looks[cell] =
                (guint16)rs_learner_add_picture(learner, rs_image_duplicate(picture));
    }
}

void rs_learner_flatten_fades(RsLearner *learner)
{
    for (guint cell = 0; cell < learner->cells->len; cell++) {
        gboolean has_fade = FALSE;
        RS_ARRAY_EACH (const RsLearnLayer, layer, learner->layers)
            has_fade |= rs_learner_look(learner, layer->looks[cell])->is_faded;
        if (has_fade)
            flatten_cell(learner, cell);
    }
}
