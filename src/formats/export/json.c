/* Our own JSON, for a home-made engine, with an index of the library. docs/schemas describes both.
 */
#include "formats/export/exporter.h"
#include "formats/export/grid.h"
#include "formats/export/tileset.h"
#include "formats/export/values.h"

static const char *item_start(guint place)
{
    return place ? ",\n    " : "\n    ";
}

#define TILES_SUFFIX ".tiles.json"

/* The items of the table of tiles. `folder` leads to the tilesets. */
static GBytes *list_tiles(const RsExportGroup *group, const char *folder)
{
    const RsTheme *theme = group->theme;
    RsAtlas atlas = rs_export_atlas(group, &rs_exporter_json);
    g_autofree char *image = g_strconcat(folder, theme->id, atlas.suffix, NULL);
    RsBuffer out = {0};
    for (int i = 0; i < theme->piece_count; i++) {
        const RsPiece *piece = &theme->pieces[i];
        RsRect rect = rs_atlas_rect(&atlas, i);
        rs_buffer_format(&out, "%s{'name': %j, 'image': %j, 'rect': [%d, %d, %d, %d]",
                         item_start(i), piece->name, image, rect.x, rect.y, rect.width,
                         rect.height);
        if (piece->frame_count > 1) {
            rs_buffer_format(&out, ", 'duration': %d, 'frames': [%d", piece->frame_ms, i + 1);
            for (int frame = 1; frame < piece->frame_count; frame++)
                rs_buffer_format(&out, ", %d", i + 1 + frame);
            for (int frame = 0; !rs_piece_is_even(piece) && frame < piece->frame_count; frame++)
                rs_buffer_format(&out, frame ? ", %d" : "], 'durations': [%d",
                                 piece[frame].frame_ms);
            rs_buffer_text(&out, "]");
        }
        rs_buffer_text(&out, "}");
    }
    return rs_buffer_steal(&out);
}

static gpointer make_tiles(const RsExportRoom *export)
{
    const RsExportGroup *group = export->group;
    g_autofree char *folder = g_strconcat(export->up, RS_TILESET_FOLDER, NULL);
    RsBuffer out = {0};
    if (group->shared_tiles) {
        g_autofree char *file = g_strconcat(folder, group->theme->id, TILES_SUFFIX, NULL);
        rs_buffer_format(&out, "  'tileset': %j,\n", file);
    } else {
        g_autoptr(GBytes) tiles = list_tiles(group, folder);
        rs_buffer_format(&out, "  'tiles': [");
        rs_buffer_bytes(&out, tiles);
        rs_buffer_text(&out, "\n  ],\n");
    }
    return rs_buffer_steal(&out);
}

static void add_tilesets(const RsExportGroup *group, GHashTable *files)
{
    const RsTheme *theme = group->theme;
    rs_export_tileset_add_theme(group, files);
    if (!group->shared_tiles)
        return;
    g_autoptr(GBytes) tiles = list_tiles(group, "");
    RsBuffer out = {0};
    rs_buffer_format(&out,
                     "{\n  'format': 1,\n  'theme': %j,\n  'tile_size': [%d, %d],\n  'tiles': [",
                     theme->id, theme->tile_width, theme->tile_height);
    rs_buffer_bytes(&out, tiles);
    rs_buffer_text(&out, "\n  ]\n}\n");
    rs_export_tileset_add(files, theme->id, TILES_SUFFIX, rs_buffer_steal(&out));
}

/* The members that a room's file and its entry in the index share. */
static void write_facts(RsExportRoom *export, const char *between, RsBuffer *out)
{
    const RsRoom *room = export->room;
    g_autoptr(GArray) fixed = rs_export_room_properties(export, RS_PROPERTIES_FIXED);
    g_autoptr(GArray) own = rs_export_room_properties(export, RS_PROPERTIES_OWN);
    rs_buffer_format(out, "'name': %j%s'tags': ", g_array_index(fixed, RsProperty, 0).text,
                     between);
    rs_export_json_strings(room->tags, out);
    rs_buffer_format(out, "%s'properties': ", between);
    rs_export_json_properties(own, out);
    rs_buffer_format(out, "%s'width': %d%s'height': %d", between, room->width, between,
                     room->height);
    const int *margin = export->margin;
    if (export->group->margin)
        rs_buffer_format(out, "%s'margin': [%d, %d, %d, %d]", between, margin[0], margin[1],
                         margin[2], margin[3]);
}

static void write_markers(const RsRoom *room, RsBuffer *out)
{
    rs_buffer_format(out, "  'marker_set': [");
    for (int i = 0; i < room->markers->count; i++) {
        const RsMarker *marker = &room->markers->markers[i];
        char character[8] = {0};
        g_unichar_to_utf8(marker->character, character);
        rs_buffer_format(out, "%s{'character': %j, 'name': %j, 'behaves_as': %j}", item_start(i),
                         character, marker->name, room->markers->markers[marker->behaves_as].name);
    }
    rs_buffer_format(out, "\n  ],\n  'markers': [");
    g_autoptr(GString) row = g_string_new(NULL);
    for (int y = 0; y < room->height; y++) {
        rs_room_append_row(room, y, g_string_truncate(row, 0));
        rs_buffer_format(out, "%s%j", item_start(y), row->str);
    }
    rs_buffer_text(out, "\n  ],\n");
}

static void write_layers(RsExportRoom *export, RsBuffer *out)
{
    static const RsExportCache tiles = {make_tiles, (GDestroyNotify)g_bytes_unref, TRUE};
    rs_buffer_bytes(out, rs_export_room_cached(export, &tiles));
    rs_buffer_format(out, "  'layers': [");
    for (int i = 0; i < export->theme->layer_count; i++) {
        const RsLayer *layer = &export->theme->layers[i];
        rs_buffer_format(out, "%s{'name': %j, 'above': %s, 'cells': [\n      ", item_start(i),
                         layer->name, layer->above ? "true" : "false");
        rs_export_grid_layer(export, i, ",\n      ", out);
        rs_buffer_text(out, "\n    ]}");
    }
    rs_buffer_text(out, "\n  ],\n");
}

static void write_door(const RsDoor *door, RsBuffer *out)
{
    rs_buffer_format(out, "'facing': '%s', 'width': %d, 'cells': ", rs_direction_name(door->facing),
                     door->width);
    rs_buffer_points(out, (RsPoint *)door->cells->data, door->cells->len, (RsPoint){0});
}

/* What only some entities have, each with a comma after it. */
static void write_shape(const RsTheme *theme, const RsEntity *entity, RsBuffer *out)
{
    RsPlace size = rs_entity_size(entity, theme);
    if (entity->shape != RS_OBJECT_POINT)
        rs_buffer_format(out, "'size': [%g, %g], ", size.x, size.y);
    if (entity->shape > RS_OBJECT_RECTANGLE)
        rs_buffer_format(out, "'shape': '%s', ", rs_object_shape_name(entity->shape));
    if (entity->shape == RS_OBJECT_POLYGON) {
        rs_buffer_format(out, "'points': ");
        rs_export_json_corners(theme, entity, out);
        rs_buffer_text(out, ", ");
    }
    if (entity->object && entity->facing != RS_NO_FACING)
        rs_buffer_format(out, "'facing': '%s', ", rs_direction_name(entity->facing));
    g_autoptr(GArray) colliders = rs_entity_colliders(entity, theme);
    for (guint i = 0; colliders && i < colliders->len; i++) {
        rs_buffer_format(out, i ? ", " : "'colliders': [");
        rs_export_json_collider(&g_array_index(colliders, RsShape, i), out);
    }
    rs_buffer_text(out, colliders ? "], " : "");
}

static void write_entity(RsExportRoom *export, guint place, RsBuffer *out)
{
    const RsEntity *entity = &g_array_index(rs_export_room_entities(export), RsEntity, place);
    rs_buffer_format(out, "%s{'type': %j, 'id': %j, 'x': %g, 'y': %g, 'cell': [%d, %d], ",
                     item_start(place), entity->type, entity->id, entity->middle.x,
                     entity->middle.y, entity->cell.x, entity->cell.y);
    write_shape(export->theme, entity, out);
    rs_buffer_format(out, "'properties': ");
    g_autoptr(GArray) properties = rs_export_entity_properties(export, place, RS_PROPERTIES_OWN);
    rs_export_json_properties(properties, out);
    if (entity->door.cells) {
        rs_buffer_format(out, ", 'leads_out': %s, ", entity->door.leads_out ? "true" : "false");
        write_door(&entity->door, out);
    }
    const RsSeal *seal = rs_export_room_seal(export, place);
    if (seal) {
        rs_buffer_format(out, ",\n     'seal': ");
        rs_export_json_seal(export->theme, seal, out);
    }
    if (seal && seal->with) {
        rs_buffer_format(out, ",\n     'seal_with': ");
        rs_export_json_seal_with(export->theme, seal, out);
    }
    rs_buffer_text(out, "}");
}

static void write_room(RsExportRoom *export, guint part, RsBuffer *out)
{
    const RsTheme *theme = export->theme;
    rs_buffer_format(out, "{\n  'format': 1,\n  ");
    write_facts(export, ",\n  ", out);
    rs_buffer_format(out, ",\n  'seed': %u,\n  'theme': %j,\n  'tile_size': [%d, %d],\n",
                     export->room->seed, theme->id, theme->tile_width, theme->tile_height);
    write_markers(export->room, out);
    write_layers(export, out);

    const GArray *colliders = rs_export_room_colliders(export);
    rs_buffer_format(out, "  'colliders': [");
    for (guint i = 0; i < colliders->len; i++) {
        rs_buffer_text(out, item_start(i));
        rs_export_json_collider(&g_array_index(colliders, RsShape, i), out);
    }
    rs_buffer_format(out, "\n  ],\n  'entities': [");
    for (guint i = 0; i < rs_export_room_entities(export)->len; i++)
        write_entity(export, i, out);
    rs_buffer_text(out, "\n  ]\n}\n");
}

static char *name_index(const RsExportGroup *group)
{
    return group->lone ? NULL : g_strconcat(group->name, ".index.json", NULL);
}

static gpointer make_entry(RsExportRoom *export)
{
    RsBuffer out = {0};
    g_autofree char *file = g_strconcat(export->name, ".json", NULL);
    rs_buffer_format(&out, "{'file': %j, ", file);
    if (export->rolled_from)
        rs_buffer_format(&out, "'room': %j, 'seed': %u, ", export->rolled_from, export->room->seed);
    write_facts(export, ", ", &out);
    rs_buffer_format(&out, ", 'doors': [");
    const GArray *entities = rs_export_room_entities(export);
    const char *start = "{";
    for (guint i = 0; i < entities->len; i++) {
        const RsDoor *door = &g_array_index(entities, RsEntity, i).door;
        if (!door->cells || !door->leads_out)
            continue;
        rs_buffer_text(&out, start);
        write_door(door, &out);
        rs_buffer_text(&out, "}");
        start = ", {";
    }
    rs_buffer_text(&out, "]}");
    return rs_buffer_steal(&out);
}

static void write_index(const RsExportGroup *group, const GPtrArray *entries, RsBuffer *out)
{
    const RsTheme *theme = group->theme;
    rs_buffer_format(out,
                     "{\n  'format': 1,\n  'theme': %j,\n  'tile_size': [%d, %d],\n  'rooms': [",
                     theme->id, theme->tile_width, theme->tile_height);
    for (guint i = 0; i < entries->len; i++) {
        rs_buffer_text(out, item_start(i));
        rs_buffer_bytes(out, g_ptr_array_index(entries, i));
    }
    rs_buffer_text(out, "\n  ]\n}\n");
}

const RsExporter rs_exporter_json = {
    .name = "json",
    .title = "Roomsmith JSON",
    .summary = "For a home-made engine, with an index of the rooms",
    .suffix = ".json",
    .write_room = write_room,
    .add_tilesets = add_tilesets,
    .name_index = name_index,
    .make_entry = make_entry,
    .free_entry = (GDestroyNotify)g_bytes_unref,
    .write_index = write_index,
};
