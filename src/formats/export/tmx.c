/* One external tileset holds the theme and one the markers. */
#include "formats/export/tmx.h"

#include "formats/export/grid.h"
#include "formats/export/tileset.h"

#define XML_START "<?xml version='1.0' encoding='UTF-8'?>\n"

static void begin_tileset(const RsTheme *theme, const char *name, int count, int columns,
                          int margin, RsBuffer *out)
{
    rs_buffer_format(out,
                     XML_START "<tileset version='1.8' name='%x' tilewidth='%d' tileheight='%d' "
                               "tilecount='%d' columns='%d'",
                     name, theme->tile_width, theme->tile_height, count, columns);
    rs_buffer_format(out, margin ? " margin='%d' spacing='%d'>\n" : ">\n", margin, 2 * margin);
}

static GBytes *theme_tileset(const RsExportGroup *group, const RsExporter *exporter)
{
    const RsTheme *theme = group->theme;
    RsAtlas atlas = rs_export_atlas(group, exporter);
    RsBuffer out = {0};
    begin_tileset(theme, theme->id, rs_export_tileset_size(theme), atlas.columns, atlas.margin,
                  &out);
    rs_buffer_format(&out, " <image source='%x%s' width='%d' height='%d'/>\n", theme->id,
                     atlas.suffix, atlas.width, atlas.height);
    for (int i = 0; i < theme->piece_count; i++) {
        const RsPiece *piece = &theme->pieces[i];
        rs_buffer_format(&out, " <tile id='%d' type='%x'", i, piece->name);
        if (piece->frame_count <= 1) {
            rs_buffer_text(&out, "/>\n");
            continue;
        }
        rs_buffer_text(&out, ">\n  <animation>\n");
        for (int frame = 0; frame < piece->frame_count; frame++)
            rs_buffer_format(&out, "   <frame tileid='%d' duration='%d'/>\n", i + frame,
                             piece[frame].frame_ms);
        rs_buffer_text(&out, "  </animation>\n </tile>\n");
    }
    rs_buffer_text(&out, "</tileset>\n");
    return rs_buffer_steal(&out);
}

static GBytes *marker_tileset(const RsTheme *theme, const RsMarkers *markers, const char *name)
{
    RsBuffer out = {0};
    int count = markers->count - 1;
    g_autofree char *text = rs_markers_print(markers->markers, markers->count);
    begin_tileset(theme, "markers", count, count, 0, &out);
    rs_buffer_format(&out,
                     " <properties>\n  <property name='" RS_MARKERS_PROPERTY "' value='%x'/>\n"
                     " </properties>\n <image source='%s.png' width='%d' height='%d'/>\n",
                     text, name, count * theme->tile_width, theme->tile_height);
    for (int i = 0; i < count; i++)
        rs_buffer_format(&out, " <tile id='%d' type='%x'/>\n", i, markers->markers[i + 1].name);
    rs_buffer_text(&out, "</tileset>\n");
    return rs_buffer_steal(&out);
}

void rs_tmx_add_tilesets(const RsTmxStyle *style, const RsExportGroup *group, GHashTable *files)
{
    rs_export_tileset_add_atlas(group, style->exporter, files);
    rs_export_tileset_add_markers(group, files, ".tsx", marker_tileset);
    rs_export_tileset_add(files, group->theme->id, style->tileset_suffix,
                          theme_tileset(group, style->exporter));
}

static gpointer name_markers(const RsExportRoom *export)
{
    return rs_export_tileset_name_markers(export->room->markers, export->theme);
}

static void write_references(const RsTmxStyle *style, RsExportRoom *export, RsBuffer *out)
{
    static const RsExportCache markers = {name_markers, g_free, TRUE};
    const char *line = " <tileset firstgid='%d' source='%s" RS_TILESET_FOLDER "%x%s'/>\n";
    rs_buffer_format(out, line, 1, export->up, export->theme->id, style->tileset_suffix);
    rs_buffer_format(out, line, rs_export_tileset_size(export->theme) + 1, export->up,
                     rs_export_room_cached(export, &markers), ".tsx");
}

/* Objects are written by the ten thousand, so these spare rs_buffer_format()'s reading. */
static inline void write_text(RsBuffer *out, const char *before, const char *text)
{
    rs_buffer_text(out, before);
    rs_buffer_xml(out, text);
}

static inline void write_number(RsBuffer *out, const char *before, double number)
{
    rs_buffer_text(out, before);
    rs_buffer_number(out, number);
}

static inline void write_properties(const GArray *properties, const char *indent, RsBuffer *out)
{
    if (properties->len == 0)
        return;
    rs_buffer_text(out, indent);
    rs_buffer_text(out, "<properties>\n");
    RS_ARRAY_EACH (const RsTiledProperty, property, properties) {
        rs_buffer_text(out, indent);
        write_text(out, " <property name=\"", property->name);
        if (property->type)
            write_text(out, "\" type=\"", property->type);
        if (property->enum_name)
            write_text(out, "\" propertytype=\"", property->enum_name);
        write_text(out, "\" value=\"", property->text);
        rs_buffer_text(out, "\"/>\n");
    }
    rs_buffer_text(out, indent);
    rs_buffer_text(out, "</properties>\n");
}

static void write_tile_layers(const RsTmxStyle *style, RsExportRoom *export, RsBuffer *out)
{
    const RsTheme *theme = export->theme;
    g_autoptr(GArray) properties = g_array_new(FALSE, FALSE, sizeof(RsTiledProperty));
    for (int i = 0; i <= theme->layer_count; i++) {
        const RsLayer *layer = i < theme->layer_count ? &theme->layers[i] : NULL;
        rs_buffer_format(out, " <layer id='%d' name='%x' width='%d' height='%d'%s>\n", i + 1,
                         layer ? layer->name : "markers", export->room->width, export->room->height,
                         layer ? "" : " visible=\"0\"");
        g_array_set_size(properties, 0);
        if (layer && layer->above)
            rs_tiled_add_property(properties, "above", "bool", "true");
        if (layer && style->describe_layer)
            style->describe_layer(export, i, properties);
        write_properties(properties, "  ", out);
        rs_buffer_format(out, "  <data encoding='csv'>\n");
        if (layer)
            rs_export_grid_layer(export, i, ",\n", out);
        else
            rs_export_grid_markers(export, rs_export_tileset_size(theme) + 1, ",\n", out);
        rs_buffer_text(out, "\n</data>\n </layer>\n");
    }
}

static void write_points(const RsTiledObject *object, RsBuffer *out)
{
    const char *before =
        object->shape == RS_TILED_POLYGON ? "   <polygon points=\"" : "   <polyline points=\"";
    RS_ARRAY_EACH (const RsPlace, point, object->points) {
        write_number(out, before, point->x);
        write_number(out, ",", point->y);
        before = " ";
    }
    rs_buffer_text(out, "\"/>\n");
}

void rs_tmx_write_object(RsExportRoom *export, RsTiledObject *object, RsBuffer *out)
{
    rs_buffer_text(out, "  <object id=\"");
    rs_buffer_int(out, object->id);
    if (object->name)
        write_text(out, "\" name=\"", object->name);
    write_text(out, "\" type=\"", object->type);
    write_number(out, "\" x=\"", object->x);
    write_number(out, "\" y=\"", object->y);
    if (object->shape == RS_TILED_RECT || object->shape == RS_TILED_ELLIPSE) {
        write_number(out, "\" width=\"", object->width);
        write_number(out, "\" height=\"", object->height);
    }
    if (object->shape == RS_TILED_RECT && object->properties->len == 0) {
        rs_buffer_text(out, "\"/>\n");
        return;
    }
    rs_buffer_text(out, "\">\n");
    /* pytmx takes an ellipse for a rectangle. */
    if (object->shape == RS_TILED_ELLIPSE)
        rs_tiled_add_property(object->properties, "roomsmith:shape", NULL, "ellipse");
    write_properties(object->properties, "   ", out);
    if (object->shape == RS_TILED_POINT)
        rs_buffer_text(out, "   <point/>\n");
    else if (object->shape == RS_TILED_ELLIPSE)
        rs_buffer_text(out, "   <ellipse/>\n");
    else if (object->shape != RS_TILED_RECT)
        write_points(object, out);
    rs_buffer_text(out, "  </object>\n");
}

/* Transparent, so that Tiled shows the room as the game will. SuperTiled2Unity would drop a hidden
 * layer. */
static void begin_object_layer(int id, const char *name, RsBuffer *out)
{
    rs_buffer_format(out, " <objectgroup id='%d' name='%s' opacity='0'>\n", id, name);
}

static void write_object_layer(int id, const char *name, const RsBuffer *objects, RsBuffer *out)
{
    begin_object_layer(id, name, out);
    if (objects->length > 0)
        rs_buffer_add(out, objects->bytes, objects->length);
    rs_buffer_text(out, " </objectgroup>\n");
}

void rs_tmx_write_room(const RsTmxStyle *style, RsExportRoom *export, RsBuffer *out)
{
    const RsTheme *theme = export->theme;
    const RsTiledMap *map = rs_tiled_prepare(export, style->write_object);
    guint next_id = map->next_id;
    g_auto(RsBuffer) last = {0};
    if (style->write_last_layer)
        style->write_last_layer(export, &next_id, &last);
    int layer_id = theme->layer_count + 2;
    rs_buffer_format(out,
                     XML_START "<map version='1.8' tiledversion='" RS_TILED_VERSION
                               "' orientation='orthogonal' renderorder='right-down' width='%d' "
                               "height='%d' tilewidth='%d' tileheight='%d' infinite='0' "
                               "nextlayerid='%d' nextobjectid='%u'>\n",
                     export->room->width, export->room->height, theme->tile_width,
                     theme->tile_height, layer_id + map->layer_count + (last.length > 0), next_id);
    write_properties(map->properties, " ", out);
    write_references(style, export, out);
    write_tile_layers(style, export, out);

    begin_object_layer(layer_id++, rs_tiled_layer_names[RS_TILED_COLLIDERS], out);
    rs_tiled_write_colliders(export, style->write_object, out);
    rs_buffer_text(out, " </objectgroup>\n");
    for (int i = RS_TILED_ENTITIES; i < RS_TILED_LAYER_COUNT; i++)
        if (rs_tiled_has_layer(map, i))
            write_object_layer(layer_id++, rs_tiled_layer_names[i], &map->layers[i], out);
    if (last.length > 0)
        write_object_layer(layer_id, style->last_layer, &last, out);
    rs_buffer_text(out, "</map>\n");
}

static const RsTmxStyle plain = {&rs_exporter_tmx, ".tsx", rs_tmx_write_object};

static void add_tilesets(const RsExportGroup *group, GHashTable *files)
{
    rs_tmx_add_tilesets(&plain, group, files);
}

static void write_room(RsExportRoom *export, guint part, RsBuffer *out)
{
    rs_tmx_write_room(&plain, export, out);
}

const RsExporter rs_exporter_tmx = {
    .name = "tmx",
    .title = "Tiled map (TMX)",
    .summary = "For Tiled, Excalibur and pygame",
    .suffix = ".tmx",
    .write_room = write_room,
    .add_tilesets = add_tilesets,
};
