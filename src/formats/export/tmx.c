/* Tiled's XML maps, with one external tileset for the theme and one for the markers. The object
 * layers are hidden, so that Tiled shows the room as the game will. */
#include "formats/export/exporter.h"
#include "formats/export/grid.h"
#include "formats/export/tileset.h"
#include "formats/export/values.h"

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

static GBytes *theme_tileset(const RsExportGroup *group)
{
    const RsTheme *theme = group->theme;
    RsAtlas atlas = rs_export_atlas(group, &rs_exporter_tmx);
    RsBuffer out = {0};
    begin_tileset(theme, theme->id, rs_export_tileset_size(theme), atlas.columns, atlas.margin,
                  &out);
    rs_buffer_format(&out, " <image source='%x.png' width='%d' height='%d'/>\n", theme->id,
                     atlas.width, atlas.height);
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

static void add_tilesets(const RsExportGroup *group, GHashTable *files)
{
    rs_export_tileset_add_theme(group, files);
    rs_export_tileset_add_markers(group, files, ".tsx", marker_tileset);
    rs_export_tileset_add(files, group->theme->id, ".tsx", theme_tileset(group));
}

static gpointer make_references(const RsExportRoom *export)
{
    const RsTheme *theme = export->theme;
    g_autofree char *markers = rs_export_tileset_name_markers(export->room->markers, theme);
    const char *line = " <tileset firstgid='%d' source='%s" RS_TILESET_FOLDER "%x.tsx'/>\n";
    RsBuffer out = {0};
    rs_buffer_format(&out, line, 1, export->up, theme->id);
    rs_buffer_format(&out, line, rs_export_tileset_size(theme) + 1, export->up, markers);
    return rs_buffer_steal(&out);
}

static void write_properties(const GArray *properties, const char *indent, RsBuffer *out)
{
    rs_buffer_format(out, "%s<properties>\n", indent);
    RS_ARRAY_EACH (const RsProperty, property, properties) {
        rs_buffer_format(out, "%s <property name='%x'", indent, property->name);
        if (property->type != RS_VALUE_STRING)
            rs_buffer_format(out, " type='%s'", rs_value_type_name(property->type));
        rs_buffer_format(out, " value='%x'/>\n", property->text);
    }
    rs_buffer_format(out, "%s</properties>\n", indent);
}

static void write_tile_layers(RsExportRoom *export, RsBuffer *out)
{
    const RsTheme *theme = export->theme;
    for (int i = 0; i <= theme->layer_count; i++) {
        const RsLayer *layer = i < theme->layer_count ? &theme->layers[i] : NULL;
        rs_buffer_format(out, " <layer id='%d' name='%x' width='%d' height='%d'%s>\n", i + 1,
                         layer ? layer->name : "markers", export->room->width, export->room->height,
                         layer ? "" : " visible=\"0\"");
        if (layer && layer->above)
            rs_buffer_format(out, "  <properties>\n   <property name='above' type='bool' "
                                  "value='true'/>\n  </properties>\n");
        rs_buffer_format(out, "  <data encoding='csv'>\n");
        if (layer)
            rs_export_grid_layer(export, i, ",\n", out);
        else
            rs_export_grid_markers(export, rs_export_tileset_size(theme) + 1, ",\n", out);
        rs_buffer_text(out, "\n</data>\n </layer>\n");
    }
}

static void write_collider(const RsShape *shape, guint id, RsBuffer *out)
{
    RsRect rect = shape->rect;
    if (shape->type != RS_SHAPE_POLYGON) {
        rs_buffer_format(out,
                         "  <object id='%u' type='%x' x='%d' y='%d' width='%d' height='%d'%s\n", id,
                         shape->kind, rect.x, rect.y, rect.width, rect.height,
                         shape->type == RS_SHAPE_RECT ? "/>" : "><ellipse/></object>");
        return;
    }
    rs_buffer_format(out, "  <object id='%u' type='%x' x='%d' y='%d'><polygon points='", id,
                     shape->kind, rect.x, rect.y);
    for (int i = 0; i < shape->point_count; i++)
        rs_buffer_format(out, i ? " %d,%d" : "%d,%d", shape->points[i].x, shape->points[i].y);
    rs_buffer_format(out, "'/></object>\n");
}

static void write_entity(RsExportRoom *export, guint place, guint id, RsBuffer *out)
{
    const RsEntity *entity = &g_array_index(rs_export_room_entities(export), RsEntity, place);
    rs_buffer_format(out, "  <object id='%u' name='%x' type='%x' x='%d' y='%d'>\n", id,
                     entity->type, entity->type, entity->x, entity->y);
    g_autoptr(GArray) properties = rs_export_entity_properties(export, place, RS_PROPERTIES_ALL);
    if (properties->len > 0)
        write_properties(properties, "   ", out);
    rs_buffer_text(out, "   <point/>\n  </object>\n");
}

static void write_room(RsExportRoom *export, guint part, RsBuffer *out)
{
    static const RsExportCache references = {make_references, (GDestroyNotify)g_bytes_unref, TRUE};
    const RsTheme *theme = export->theme;
    const GArray *colliders = rs_export_room_colliders(export);
    guint entity_count = rs_export_room_entities(export)->len;
    rs_buffer_format(out,
                     XML_START "<map version='1.8' orientation='orthogonal' "
                               "renderorder='right-down' width='%d' height='%d' tilewidth='%d' "
                               "tileheight='%d' infinite='0' nextlayerid='%d' nextobjectid='%u'>\n",
                     export->room->width, export->room->height, theme->tile_width,
                     theme->tile_height, theme->layer_count + 4, colliders->len + entity_count + 1);
    g_autoptr(GArray) properties = rs_export_map_properties(export);
    write_properties(properties, " ", out);
    rs_buffer_bytes(out, rs_export_room_cached(export, &references));
    write_tile_layers(export, out);

    rs_buffer_format(out, " <objectgroup id='%d' name='colliders' visible='0'>\n",
                     theme->layer_count + 2);
    for (guint i = 0; i < colliders->len; i++)
        write_collider(&g_array_index(colliders, RsShape, i), i + 1, out);
    rs_buffer_format(out, " </objectgroup>\n <objectgroup id='%d' name='entities' visible='0'>\n",
                     theme->layer_count + 3);
    for (guint i = 0; i < entity_count; i++)
        write_entity(export, i, colliders->len + i + 1, out);
    rs_buffer_text(out, " </objectgroup>\n</map>\n");
}

const RsExporter rs_exporter_tmx = {
    .name = "tmx",
    .title = "Tiled map (TMX)",
    .summary = "For Tiled, and Unity through SuperTiled2Unity",
    .suffix = ".tmx",
    .write_room = write_room,
    .add_tilesets = add_tilesets,
};
