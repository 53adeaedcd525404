/* The strokes that objects are drawn with. Places and boxes are in cells. */
#pragma once

#include "editor/kind_icon.h"
#include "model/room.h"

#define RS_OBJECT_ART_BLUE ((GdkRGBA){0.26F, 0.6F, 1, 1})

typedef struct {
    cairo_t *cairo; /* in the widget's pixels */
    const RsRoom *room;
    graphene_rect_t cell; /* where the cell 0,0 is */
    int scale;
    RsKindIcons *icons;
    PangoLayout *text;
} RsObjectArt;

graphene_rect_t rs_object_art_area(const RsObjectArt *art, RsBox box);
/* The box of its icon: a point's own, or the first cell of an area. */
RsBox rs_object_art_anchor(const RsObject *object);

/* Tinted and outlined. */
void rs_object_art_shape(const RsObjectArt *art, const RsObject *object, GdkRGBA colour);
/* With its facing. `ring`, unless NULL, is drawn behind it. `depth` is how many lie under it. */
void rs_object_art_icon(const RsObjectArt *art, const RsObject *object, const GdkRGBA *ring,
                        int depth, double opacity);
/* A frame that says that it is selected or may be clicked; with `handles`, that it is resized. */
void rs_object_art_frame(const RsObjectArt *art, RsBox box, GdkRGBA colour, gboolean handles);
/* From the middle of one box to the rim of the other. */
void rs_object_art_arrow(const RsObjectArt *art, RsBox from, RsBox to, GdkRGBA colour);
/* A dashed line from `from`, unless that is NULL, through the `stops` (RsPlace). */
void rs_object_art_route(const RsObjectArt *art, const RsBox *from, const GArray *stops,
                         GdkRGBA colour, gboolean bold);
/* The cells and paths that a value holds, as routes from `from`. */
void rs_object_art_value(const RsObjectArt *art, const RsBox *from, const RsField *field,
                         const char *text, GdkRGBA colour, gboolean bold);
/* Light text on a dark tag, whose top is at `y`. `align` is 0 for its left at `x`, and 0.5 for its
 * middle. `dot`, unless NULL, comes before the text. Returns its width. */
double rs_object_art_tag(const RsObjectArt *art, double x, double y, double align, const char *text,
                         const GdkRGBA *dot);
