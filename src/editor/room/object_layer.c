#include "editor/room/object_layer.h"

#include "editor/drawing.h"
#include "editor/room/object_art.h"
#include "roll/roll.h"
#include "session/room/object_outline.h"

#include <math.h>

#define SMALLEST_LABELLED_CELL 12
#define LABEL_WIDTH 110
#define MAX_LEGEND 10
#define FAINT 0.35F

static const GdkRGBA amber = {1, 0.78F, 0.1F, 1}, green = {0.3F, 0.9F, 0.5F, 1};
static const guint32 value_colours[] = {0x3584e4, 0xff7800, 0x33d17a, 0xe040c0, 0xf6d32d,
                                        0x22d3ee, 0xe01b24, 0x9b6bff, 0xb5835a, 0xf0f0f0};

typedef struct {
    guint revision;
    graphene_rect_t cell;
    int width, height, scale;
    guint view_revision;
} Key;

struct RsObjectLayer {
    RsKindIcons *icons;
    Key key;
    GskRenderNode *still; /* or NULL for nothing */
};

typedef struct {
    RsObjectArt art;
    const RsObjectSelection *selection;
    RsRect visible;
    GHashTable *targets; /* a given id -> RsBox */
    GStrv values;        /* of the field that colours */
    GHashTable *ranks;   /* each of those -> its place among them */
} Still;

RsObjectLayer *rs_object_layer_new(void)
{
    RsObjectLayer *layer = g_new0(RsObjectLayer, 1);
    layer->icons = rs_kind_icons_new();
    return layer;
}

void rs_object_layer_free(RsObjectLayer *layer)
{
    rs_kind_icons_free(layer->icons);
    g_clear_pointer(&layer->still, gsk_render_node_unref);
    g_free(layer);
}

static const RsField *field_of(const RsRoom *room, const RsObject *object, const char *key)
{
    return rs_kind_field(rs_object_kind(object, room->markers->kinds), key);
}

static GdkRGBA kind_colour(const RsRoom *room, const RsObject *object)
{
    const RsKind *kind = rs_object_kind(object, room->markers->kinds);
    return rs_drawing_colour(
        rs_kind_icon_colour(room->markers->kinds, kind ? kind->name : object->kind), 1);
}

/* A value that is a colour stands for itself. */
static GdkRGBA value_colour(const Still *still, const char *value)
{
    guint rank = GPOINTER_TO_UINT(g_hash_table_lookup(still->ranks, value));
    GdkRGBA colour = rs_drawing_colour(value_colours[rank % G_N_ELEMENTS(value_colours)], 1);
    GdkRGBA own;
    return *value == '#' && gdk_rgba_parse(&own, value) ? own : colour;
}

/* Returns whether the colour is that of a value, and not of its kind. */
static gboolean find_colour(const Still *still, const RsObject *object, GdkRGBA *colour)
{
    const RsObjectView *view = &still->selection->view;
    const RsRoom *room = still->art.room;
    g_autofree char *value =
        view->colour_by ? rs_object_view_value(room, object, view->colour_by) : NULL;
    *colour = value ? value_colour(still, value) : kind_colour(room, object);
    guint place = object - (const RsObject *)(gpointer)room->objects->data;
    gboolean is_faint = rs_object_view_dims(view, room, object) &&
                        !rs_object_selection_has(still->selection, place);
    colour->alpha = is_faint ? FAINT : 1;
    return value != NULL;
}

static void draw_link(const Still *still, const RsBox *from, const RsField *field, const char *text,
                      GdkRGBA colour, gboolean bold)
{
    rs_object_art_value(&still->art, from, field, text, colour, bold);
    g_auto(GStrv) ids =
        from && field && field->type == RS_FIELD_REF ? rs_field_items(field, text) : NULL;
    for (int i = 0; from && ids && ids[i]; i++) {
        const RsBox *target = g_hash_table_lookup(still->targets, ids[i]);
        if (target)
            rs_object_art_arrow(&still->art, *from, *target, colour);
    }
}

static void draw_other_links(const Still *still)
{
    const RsRoom *room = still->art.room;
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties)
        draw_link(still, &(RsBox){at->x, at->y, 1, 1}, rs_room_property_field(room, at), at->value,
                  amber, FALSE);
    RS_ARRAY_EACH (const RsValue, line, room->extra_keys)
        draw_link(still, NULL, rs_kinds_room_field(room->markers->kinds, line->key), line->value,
                  amber, TRUE);
}

static void draw_ground(const Still *still, const RsObject *object, gboolean selected)
{
    const RsRoom *room = still->art.room;
    RsBox anchor = rs_object_art_anchor(object);
    GdkRGBA colour;
    find_colour(still, object, &colour);
    if (rs_object_view_is_area(room, object))
        rs_object_art_shape(&still->art, object, colour);
    RS_ARRAY_EACH (const RsValue, value, object->values)
        draw_link(still, &anchor, field_of(room, object, value->key), value->value, colour,
                  selected);
}

/* `depths` counts the icons so far on each cell. `rolled` is what the object is in the roll that
 * shows; one that is not in it is faint. */
static void draw_icon(const Still *still, const RsObject *object, const RsObject *rolled,
                      GHashTable *depths)
{
    const RsObjectArt *art = &still->art;
    const char *label_by = still->selection->view.label_by;
    RsPoint cell = rs_place_cell((RsPlace){object->box.x, object->box.y});
    if (!rs_rect_contains(still->visible, cell.x, cell.y))
        return;
    gpointer key = GINT_TO_POINTER((cell.y - still->visible.y) * still->visible.width + cell.x -
                                   still->visible.x);
    int depth = GPOINTER_TO_INT(g_hash_table_lookup(depths, key));
    g_hash_table_insert(depths, key, GINT_TO_POINTER(depth + 1));
    GdkRGBA colour;
    gboolean has_ring = find_colour(still, object, &colour);
    rs_object_art_icon(art, rolled ? rolled : object, has_ring ? &colour : NULL, depth,
                       rolled ? colour.alpha : FAINT);
    g_autofree char *label = label_by && art->cell.size.width >= SMALLEST_LABELLED_CELL
                                 ? rs_object_view_value(art->room, object, label_by)
                                 : NULL;
    graphene_rect_t area = rs_object_art_area(art, rs_object_art_anchor(object));
    if (label && *label)
        rs_object_art_tag(art, area.origin.x + area.size.width / 2,
                          round(area.origin.y - 8 - 15.0 * depth), 0.5, label, NULL);
}

static void draw_legend(const Still *still, int height)
{
    const RsObjectView *view = &still->selection->view;
    double x = 8, y = height - 24;
    g_autofree char *only =
        view->only_by ? g_strdup_printf("Only %s %s", view->only_by, view->only) : NULL;
    if (only)
        x += 12 + rs_object_art_tag(&still->art, x, y, 0, only, NULL);
    if (view->colour_by && still->values[0])
        x += 4 + rs_object_art_tag(&still->art, x, y, 0, view->colour_by, NULL);
    for (int i = 0; still->values[i] && i < MAX_LEGEND; i++) {
        GdkRGBA colour = value_colour(still, still->values[i]);
        x += 4 + rs_object_art_tag(&still->art, x, y, 0, still->values[i], &colour);
    }
}

static void index_room(Still *still)
{
    const RsRoom *room = still->art.room;
    const char *colour_by = still->selection->view.colour_by;
    still->values = colour_by ? rs_object_view_values(room, colour_by) : g_new0(char *, 1);
    for (guint i = 0; still->values[i]; i++)
        g_hash_table_insert(still->ranks, still->values[i], GUINT_TO_POINTER(i));
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties)
        if (at->is_reserved && g_str_equal(at->key, "id"))
            g_hash_table_insert(still->targets, at->value,
                                g_memdup2(&(RsBox){at->x, at->y, 1, 1}, sizeof(RsBox)));
    RS_ARRAY_EACH (const RsObject, object, room->objects)
        if (object->id)
            g_hash_table_insert(still->targets, object->id,
                                g_memdup2((RsBox[]){rs_object_art_anchor(object)}, sizeof(RsBox)));
}

/* Draws the objects of parts, and returns what each of the room's own is in `shown`. */
static const RsObject **draw_rolled(const Still *still, const RsRoom *shown)
{
    const RsRoom *room = still->art.room;
    const RsObject **rolled = g_new0(const RsObject *, room->objects->len + 1);
    g_autofree guint *origins = rs_roll_object_origins(room, shown);
    for (guint i = 0; i < shown->objects->len; i++) {
        const RsObject *object = &g_array_index(shown->objects, RsObject, i);
        if (origins[i]) {
            rolled[origins[i] - 1] = object;
        } else if (rs_object_view_shows(&still->selection->view, room, object)) {
            if (rs_object_view_is_area(room, object))
                rs_object_art_shape(&still->art, object, kind_colour(room, object));
            rs_object_art_icon(&still->art, object, NULL, 0, 1);
        }
    }
    return rolled;
}

static void draw_still(RsObjectArt art, const RsObjectSelection *selection, RsViewport *view)
{
    g_autoptr(GHashTable) targets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) ranks = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) depths = g_hash_table_new(NULL, NULL);
    Still still = {art,     selection, rs_rect_grow(rs_viewport_visible(view), 1),
                   targets, NULL,      ranks};
    const RsObject *objects = (RsObject *)(gpointer)art.room->objects->data;
    index_room(&still);
    draw_other_links(&still);
    for (guint i = 0; i < art.room->objects->len; i++)
        if (rs_object_selection_shows(selection, i))
            draw_ground(&still, &objects[i], rs_object_selection_has(selection, i));
    g_autofree const RsObject **rolled = draw_rolled(&still, rs_viewport_shown(view));
    /* Of a stack, the selected one lies on top. */
    for (int selected = 0; selected < 2; selected++)
        for (guint i = 0; i < art.room->objects->len; i++)
            if (rs_object_selection_has(selection, i) == selected &&
                rs_object_selection_shows(selection, i))
                draw_icon(&still, &objects[i], rolled[i], depths);
    RS_ARRAY_EACH (const guint, place, selection->places)
        rs_object_art_frame(&art, objects[*place].box, RS_OBJECT_ART_BLUE,
                            selection->places->len == 1 &&
                                rs_object_view_is_area(art.room, &objects[*place]));
    draw_legend(&still, gtk_widget_get_height(GTK_WIDGET(view)));
    g_strfreev(still.values);
}

static gboolean has_something_to_show(const RsRoom *room)
{
    gboolean has_links =
        room->markers->kinds->path && (room->properties->len || room->extra_keys->len);
    return room->objects->len || room->slots->len || has_links;
}

/* A node of one picture: a renderer repaints only the part of it that something else has touched.
 */
static GskRenderNode *still_node_new(RsObjectArt art, const RsObjectSelection *selection,
                                     RsViewport *view, Key key)
{
    cairo_surface_t *picture = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, key.width * key.scale, key.height * key.scale);
    cairo_surface_set_device_scale(picture, key.scale, key.scale);
    g_autoptr(PangoLayout) text = gtk_widget_create_pango_layout(GTK_WIDGET(view), NULL);
    g_autoptr(PangoAttrList) style = pango_attr_list_new();
    pango_attr_list_insert(style, pango_attr_scale_new(PANGO_SCALE_SMALL));
    pango_attr_list_insert(style, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_attributes(text, style);
    pango_layout_set_single_paragraph_mode(text, TRUE);
    pango_layout_set_width(text, LABEL_WIDTH * PANGO_SCALE);
    pango_layout_set_ellipsize(text, PANGO_ELLIPSIZE_END);
    art.text = text;
    art.cairo = cairo_create(picture);
    draw_still(art, selection, view);
    cairo_destroy(art.cairo);

    GskRenderNode *node = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, key.width, key.height));
    cairo_t *cairo = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cairo, picture, 0, 0);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(picture);
    return node;
}

/* A node no larger than what `draw` touches, so that a frame repaints no more. */
static void draw_live(RsObjectArt art, RsPainter *painter, Key key, GtkSnapshot *snapshot,
                      void (*draw)(const RsObjectArt *art, RsPainter *painter))
{
    cairo_surface_t *strokes = cairo_recording_surface_create(
        CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){0, 0, key.width, key.height});
    art.cairo = cairo_create(strokes);
    draw(&art, painter);
    cairo_destroy(art.cairo);
    double x = 0, y = 0, width = 0, height = 0;
    cairo_recording_surface_ink_extents(strokes, &x, &y, &width, &height);
    if (width > 0 && height > 0) {
        cairo_t *cairo =
            gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(x, y, width, height));
        cairo_set_source_surface(cairo, strokes, 0, 0);
        cairo_paint(cairo);
        cairo_destroy(cairo);
    }
    cairo_surface_destroy(strokes);
}

static void draw_preview(const RsObjectArt *art, RsPainter *painter)
{
    g_autoptr(GArray) objects = rs_painter_preview(painter);
    gboolean pressed = rs_painter_is_pressed(painter);
    RS_ARRAY_EACH (const RsObject, object, objects) {
        GdkRGBA colour = kind_colour(art->room, object);
        RsBox anchor = rs_object_art_anchor(object);
        colour.alpha = pressed ? 1 : 0.55F;
        if (rs_object_view_is_area(art->room, object))
            rs_object_art_shape(art, object, colour);
        RS_ARRAY_EACH (const RsValue, value, object->values)
            rs_object_art_value(art, &anchor, field_of(art->room, object, value->key), value->value,
                                colour, TRUE);
        rs_object_art_icon(art, object, NULL, 0, colour.alpha);
    }
}

static void draw_pointing(const RsObjectArt *art, RsPainter *painter)
{
    const RsPointing *pointing = painter->pointing;
    const RsObject *object = rs_object_selection_single(painter->objects);
    gboolean is_corners = pointing->field == &rs_object_outline_corners;
    RsPoint cell, own = rs_point_add(pointing->owner.cell, art->room->origin);
    RsBox from = object ? rs_object_art_anchor(object) : (RsBox){own.x, own.y, 1, 1};
    gboolean has_start = pointing->owner.type == RS_OWNER_CELL ||
                         (pointing->owner.type == RS_OWNER_OBJECTS && object && !is_corners);
    RS_ARRAY_EACH (const RsBox, target, pointing->targets)
        rs_object_art_frame(art, *target, green, FALSE);
    if (!rs_painter_pointer(painter, &cell))
        return;
    if (pointing->field->type == RS_FIELD_REF) {
        if (has_start)
            rs_object_art_arrow(art, from, (RsBox){cell.x, cell.y, 1, 1}, green);
        return;
    }
    g_autoptr(GArray) stops = g_array_copy(pointing->stops);
    RsPlace next = {cell.x, cell.y};
    if (is_corners)
        next = (RsPlace){round(cell.x + painter->within.x), round(cell.y + painter->within.y)};
    g_array_append_val(stops, next);
    RS_ARRAY_EACH (RsPlace, stop, stops)
        *stop = is_corners ? (RsPlace){stop->x - 0.5, stop->y - 0.5} : *stop;
    rs_object_art_route(art, has_start ? &from : NULL, stops, green, TRUE);
}

void rs_object_layer_draw(RsObjectLayer *layer, RsPainter *painter, RsViewport *view,
                          GtkSnapshot *snapshot)
{
    GtkWidget *widget = GTK_WIDGET(view);
    Key key = {painter->objects->revision,          rs_viewport_area(view, (RsRect){0, 0, 1, 1}),
               gtk_widget_get_width(widget),        gtk_widget_get_height(widget),
               gtk_widget_get_scale_factor(widget), rs_viewport_revision(view)};
    RsObjectArt art = {NULL, rs_room_document_room(painter->document), key.cell, key.scale,
                       layer->icons};
    Key old = layer->key;
    if (key.revision != old.revision || !graphene_rect_equal(&key.cell, &old.cell) ||
        key.width != old.width || key.height != old.height || key.scale != old.scale ||
        key.view_revision != old.view_revision) {
        g_clear_pointer(&layer->still, gsk_render_node_unref);
        if (has_something_to_show(art.room) && !painter->objects->view.is_hidden)
            layer->still = still_node_new(art, painter->objects, view, key);
        layer->key = key;
    }
    if (layer->still)
        gtk_snapshot_append_node(snapshot, layer->still);
    if (painter->pointing || painter->options.tool == &rs_tool_object)
        draw_live(art, painter, key, snapshot, painter->pointing ? draw_pointing : draw_preview);
}
