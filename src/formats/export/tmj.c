/* Tiled's JSON maps: the same as tmx.c writes, but with the tilesets embedded, as Phaser
 * needs them. */
#include "formats/export/exporter.h"
#include "formats/export/grid.h"
#include "formats/export/tileset.h"
#include "formats/export/values.h"

static void add_tilesets(const RsExportGroup *group, GHashTable *files)
{
    rs_export_tileset_add_theme(group, files);
    rs_export_tileset_add_markers(group, files, NULL, NULL);
}

static void write_sheet(const RsExportRoom *export, const char *file, int count, int columns,
                        int margin, RsBuffer *out)
{
    const RsTheme *theme = export->theme;
    g_autofree char *image = g_strconcat(export->up, RS_TILESET_FOLDER, file, ".png", NULL);
    rs_buffer_format(
        out,
        "'image': %j, 'imagewidth': %d, 'imageheight': %d,\n   'tilewidth': %d, "
        "'tileheight': %d, 'tilecount': %d, 'columns': %d, 'margin': %d, 'spacing': %d,",
        image, columns * (theme->tile_width + 2 * margin),
        count / columns * (theme->tile_height + 2 * margin), theme->tile_width, theme->tile_height,
        count, columns, margin, 2 * margin);
}

static void write_animations(const RsTheme *theme, RsBuffer *out)
{
    const char *comma = "";
    for (int i = 0; i < theme->piece_count; i++) {
        const RsPiece *piece = &theme->pieces[i];
        if (piece->frame_count <= 1)
            continue;
        rs_buffer_format(out, "%s\n    {'id': %d, 'animation': [", comma, i);
        for (int frame = 0; frame < piece->frame_count; frame++)
            rs_buffer_format(out, "%s{'tileid': %d, 'duration': %d}", frame ? ", " : "", i + frame,
                             piece[frame].frame_ms);
        rs_buffer_text(out, "]}");
        comma = ",";
    }
}

static gpointer make_tilesets(const RsExportRoom *export)
{
    const RsTheme *theme = export->theme;
    const RsMarkers *markers = export->room->markers;
    int size = rs_export_tileset_size(theme);
    RsBuffer out = {0};
    rs_buffer_format(&out, ",\n 'tilesets': [\n  {'firstgid': 1, 'name': %j, ", theme->id);
    write_sheet(export, theme->id, size, theme->atlas_columns,
                rs_export_atlas(export->group, &rs_exporter_tmj).margin, &out);
    rs_buffer_format(&out, "\n   'tiles': [");
    write_animations(theme, &out);

    g_autofree char *file = rs_export_tileset_name_markers(markers, theme);
    g_autofree char *text = rs_markers_print(markers->markers, markers->count);
    rs_buffer_format(&out, "]},\n  {'firstgid': %d, 'name': 'markers', ", size + 1);
    write_sheet(export, file, markers->count - 1, markers->count - 1, 0, &out);
    rs_buffer_format(&out,
                     "\n   'properties': [{'name': '" RS_MARKERS_PROPERTY
                     "', 'type': 'string', 'value': %j}],\n   'tiles': [",
                     text);
    for (int i = 1; i < markers->count; i++)
        rs_buffer_format(&out, "%s{'id': %d, 'type': %j}", i > 1 ? ", " : "", i - 1,
                         markers->markers[i].name);
    rs_buffer_text(&out, "]}\n ],\n");
    return rs_buffer_steal(&out);
}

static void write_properties(const GArray *properties, const char *indent, RsBuffer *out)
{
    rs_buffer_format(out, "'properties': [");
    for (guint i = 0; i < properties->len; i++) {
        const RsProperty *property = &g_array_index(properties, RsProperty, i);
        rs_buffer_format(out, "%s\n%s{'name': %j, 'type': '%s', 'value': ", i ? "," : "", indent,
                         property->name, rs_value_type_name(property->type));
        rs_export_json_value(property, out);
        rs_buffer_text(out, "}");
    }
    rs_buffer_text(out, "]");
}

static void begin_layer(int id, const char *name, const char *type, gboolean visible, RsBuffer *out)
{
    rs_buffer_format(out,
                     "%s\n  {'id': %d, 'name': %j, 'type': '%s', 'visible': %s, 'opacity': 1, "
                     "'x': 0, 'y': 0, ",
                     id > 1 ? "," : "", id, name, type, visible ? "true" : "false");
}

static void write_tile_layers(RsExportRoom *export, RsBuffer *out)
{
    const RsTheme *theme = export->theme;
    for (int i = 0; i <= theme->layer_count; i++) {
        const RsLayer *layer = i < theme->layer_count ? &theme->layers[i] : NULL;
        begin_layer(i + 1, layer ? layer->name : "markers", "tilelayer", layer != NULL, out);
        if (layer && layer->above)
            rs_buffer_format(out,
                             "'properties': [{'name': 'above', 'type': 'bool', 'value': true}], ");
        rs_buffer_format(out, "'width': %d, 'height': %d, 'data': [\n", export->room->width,
                         export->room->height);
        if (layer)
            rs_export_grid_layer(export, i, ",\n", out);
        else
            rs_export_grid_markers(export, rs_export_tileset_size(theme) + 1, ",\n", out);
        rs_buffer_text(out, "]}");
    }
}

static void begin_object(guint id, const char *name, const char *type, RsRect rect, RsBuffer *out)
{
    rs_buffer_format(out,
                     "\n   {'id': %u, 'name': %j, 'type': %j, 'x': %d, 'y': %d, 'width': %d, "
                     "'height': %d, 'rotation': 0, 'visible': true",
                     id, name, type, rect.x, rect.y, rect.width, rect.height);
}

static void write_collider(const RsShape *shape, guint id, RsBuffer *out)
{
    gboolean polygon = shape->type == RS_SHAPE_POLYGON;
    begin_object(id, "", shape->kind,
                 polygon ? (RsRect){shape->rect.x, shape->rect.y} : shape->rect, out);
    if (shape->type == RS_SHAPE_ELLIPSE)
        rs_buffer_format(out, ", 'ellipse': true");
    for (int i = 0; polygon && i < shape->point_count; i++)
        rs_buffer_format(out, "%s{'x': %d, 'y': %d}", i ? ", " : ", \"polygon\": [",
                         shape->points[i].x, shape->points[i].y);
    rs_buffer_text(out, polygon ? "]}" : "}");
}

static void write_entity(RsExportRoom *export, guint place, guint id, RsBuffer *out)
{
    const RsEntity *entity = &g_array_index(rs_export_room_entities(export), RsEntity, place);
    begin_object(id, entity->type, entity->type, (RsRect){entity->x, entity->y}, out);
    rs_buffer_format(out, ", 'point': true, ");
    g_autoptr(GArray) properties = rs_export_entity_properties(export, place, RS_PROPERTIES_ALL);
    write_properties(properties, "    ", out);
    rs_buffer_text(out, "}");
}

static void write_object_layers(RsExportRoom *export, RsBuffer *out)
{
    const GArray *colliders = rs_export_room_colliders(export);
    begin_layer(export->theme->layer_count + 2, "colliders", "objectgroup", FALSE, out);
    rs_buffer_format(out, "'draworder': 'topdown', 'objects': [");
    for (guint i = 0; i < colliders->len; i++) {
        rs_buffer_text(out, i ? "," : "");
        write_collider(&g_array_index(colliders, RsShape, i), i + 1, out);
    }
    rs_buffer_text(out, "]}");
    begin_layer(export->theme->layer_count + 3, "entities", "objectgroup", FALSE, out);
    rs_buffer_format(out, "'draworder': 'topdown', 'objects': [");
    for (guint i = 0; i < rs_export_room_entities(export)->len; i++) {
        rs_buffer_text(out, i ? "," : "");
        write_entity(export, i, colliders->len + i + 1, out);
    }
    rs_buffer_text(out, "]}");
}

static void write_room(RsExportRoom *export, guint part, RsBuffer *out)
{
    static const RsExportCache tilesets = {make_tilesets, (GDestroyNotify)g_bytes_unref, TRUE};
    const RsTheme *theme = export->theme;
    guint objects = rs_export_room_colliders(export)->len + rs_export_room_entities(export)->len;
    rs_buffer_format(out,
                     "{'type': 'map', 'version': '1.8', 'orientation': 'orthogonal', "
                     "'renderorder': 'right-down', 'infinite': false,\n 'width': %d, 'height': %d, "
                     "'tilewidth': %d, 'tileheight': %d, 'nextlayerid': %d, 'nextobjectid': %u,\n ",
                     export->room->width, export->room->height, theme->tile_width,
                     theme->tile_height, theme->layer_count + 4, objects + 1);
    g_autoptr(GArray) properties = rs_export_map_properties(export);
    write_properties(properties, "  ", out);
    rs_buffer_bytes(out, rs_export_room_cached(export, &tilesets));
    rs_buffer_format(out, " 'layers': [");
    write_tile_layers(export, out);
    write_object_layers(export, out);
    rs_buffer_text(out, "\n ]\n}\n");
}

const RsExporter rs_exporter_tmj = {
    .name = "tmj",
    .title = "Tiled map (JSON)",
    .summary = "For Tiled and Phaser",
    .suffix = ".tmj",
    .write_room = write_room,
    .add_tilesets = add_tilesets,
};
