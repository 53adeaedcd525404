/* Tiled's JSON maps: the same as tmx.c writes, but with the tilesets embedded, as Phaser
 * needs them. */
#include "formats/export/exporter.h"
#include "formats/export/grid.h"
#include "formats/export/tiled.h"
#include "formats/export/tileset.h"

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
    const char *comma = "";
    rs_buffer_format(out, "'properties': [");
    RS_ARRAY_EACH (const RsTiledProperty, property, properties) {
        rs_buffer_format(out, "%s\n%s{'name': %j, 'type': '%s', ", comma, indent, property->name,
                         property->type ? property->type : "string");
        if (property->enum_name)
            rs_buffer_format(out, "'propertytype': %j, ", property->enum_name);
        gboolean is_text = !property->type || g_str_equal(property->type, "color");
        rs_buffer_format(out, is_text ? "'value': %j}" : "'value': %s}", property->text);
        comma = ",";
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
        rs_buffer_format(out, "'width': %d, 'height': %d, 'encoding': 'csv', 'data': [\n",
                         export->room->width, export->room->height);
        if (layer)
            rs_export_grid_layer(export, i, ",\n", out);
        else
            rs_export_grid_markers(export, rs_export_tileset_size(theme) + 1, ",\n", out);
        rs_buffer_text(out, "]}");
    }
}

static void write_points(const RsTiledObject *object, RsBuffer *out)
{
    const char *before =
        object->shape == RS_TILED_POLYGON ? ", \"polygon\": [" : ", \"polyline\": [";
    RS_ARRAY_EACH (const RsPlace, point, object->points) {
        rs_buffer_format(out, "%s{'x': %g, 'y': %g}", before, point->x, point->y);
        before = ", ";
    }
    rs_buffer_text(out, "]");
}

static void write_object(RsExportRoom *export, RsTiledObject *object, RsBuffer *out)
{
    /* Colliders go straight into the map, and the others into layers that begin empty. */
    gboolean is_first = object->layer == RS_TILED_COLLIDERS ? object->id == 1 : out->length == 0;
    rs_buffer_format(out,
                     "%s\n   {'id': %u, 'name': %j, 'type': %j, 'x': %g, 'y': %g, 'width': %g, "
                     "'height': %g, 'rotation': 0, 'visible': true",
                     is_first ? "" : ",", object->id, object->name ? object->name : "",
                     object->type, object->x, object->y, object->width, object->height);
    if (object->shape == RS_TILED_POINT)
        rs_buffer_format(out, ", 'point': true");
    else if (object->shape == RS_TILED_ELLIPSE)
        rs_buffer_format(out, ", 'ellipse': true");
    else if (object->shape != RS_TILED_RECT)
        write_points(object, out);
    if (object->layer == RS_TILED_ENTITIES || object->properties->len > 0) {
        rs_buffer_text(out, ", ");
        write_properties(object->properties, "    ", out);
    }
    rs_buffer_text(out, "}");
}

static void begin_object_layer(int id, const char *name, RsBuffer *out)
{
    begin_layer(id, name, "objectgroup", FALSE, out);
    rs_buffer_format(out, "'draworder': 'topdown', 'objects': [");
}

static void write_object_layer(int id, const char *name, const RsBuffer *objects, RsBuffer *out)
{
    begin_object_layer(id, name, out);
    if (objects->length > 0)
        rs_buffer_add(out, objects->bytes, objects->length);
    rs_buffer_text(out, "]}");
}

static void write_room(RsExportRoom *export, guint part, RsBuffer *out)
{
    static const RsExportCache tilesets = {make_tilesets, (GDestroyNotify)g_bytes_unref, TRUE};
    const RsTheme *theme = export->theme;
    const RsTiledMap *map = rs_tiled_prepare(export, write_object);
    int layer_id = theme->layer_count + 2;
    rs_buffer_format(out,
                     "{'type': 'map', 'version': '1.8', 'tiledversion': '" RS_TILED_VERSION
                     "', 'orientation': 'orthogonal', "
                     "'renderorder': 'right-down', 'infinite': false,\n 'width': %d, 'height': %d, "
                     "'tilewidth': %d, 'tileheight': %d, 'nextlayerid': %d, 'nextobjectid': %u,\n ",
                     export->room->width, export->room->height, theme->tile_width,
                     theme->tile_height, layer_id + map->layer_count, map->next_id);
    write_properties(map->properties, "  ", out);
    rs_buffer_bytes(out, rs_export_room_cached(export, &tilesets));
    rs_buffer_format(out, " 'layers': [");
    write_tile_layers(export, out);
    begin_object_layer(layer_id++, rs_tiled_layer_names[RS_TILED_COLLIDERS], out);
    rs_tiled_write_colliders(export, write_object, out);
    rs_buffer_text(out, "]}");
    for (int i = RS_TILED_ENTITIES; i < RS_TILED_LAYER_COUNT; i++)
        if (rs_tiled_has_layer(map, i))
            write_object_layer(layer_id++, rs_tiled_layer_names[i], &map->layers[i], out);
    rs_buffer_text(out, "\n ]\n}\n");
}

const RsExporter rs_exporter_tmj = {
    .name = "tmj",
    .title = "Tiled map (JSON)",
    .summary = "For Tiled, Phaser and Excalibur",
    .suffix = ".tmj",
    .write_room = write_room,
    .add_tilesets = add_tilesets,
};
