#include "formats/export/ldtk_defs.h"

#include "base/hash.h"
#include "formats/export/tileset.h"

GPtrArray *rs_ldtk_layer_names(const RsTheme *theme)
{
    static const char *const taken[] = {"Entities", "Colliders", "Markers", NULL};
    return rs_export_layer_identifiers(theme, taken);
}

int rs_ldtk_marker_value(const GPtrArray *markers, const char *name)
{
    for (guint i = 0; i < markers->len; i++)
        if (g_str_equal(((const RsMarker *)g_ptr_array_index(markers, i))->name, name))
            return i;
    return -1;
}

GPtrArray *rs_ldtk_markers(const RsExportGroup *group)
{
    GPtrArray *all = g_ptr_array_new();
    for (guint i = 0; i < group->marker_sets->len; i++) {
        RsMarkers *set = g_ptr_array_index(group->marker_sets, i);
        for (int marker = 0; marker < set->count; marker++)
            if (rs_ldtk_marker_value(all, set->markers[marker].name) < 0)
                g_ptr_array_add(all, &set->markers[marker]);
    }
    return all;
}

/* Tiles and copies take turns, in blocks of the size that the folder's first export had, so that a
 * new tile moves neither. */
int rs_ldtk_tile(const RsExportGroup *group, int piece, gboolean diagonal)
{
    int columns = group->theme->atlas_columns;
    int block = MAX((group->first_pieces + columns - 1) / columns, 1) * columns;
    return piece + (piece / block + (diagonal != 0)) * block;
}

RsAtlas rs_ldtk_atlas(const RsExportGroup *group)
{
    RsAtlas atlas = rs_export_atlas(group, &rs_exporter_ldtk);
    int last = rs_ldtk_tile(group, atlas.columns * atlas.rows - 1, TRUE);
    return rs_atlas_with_grid(atlas, atlas.columns, last / atlas.columns + 1);
}

char *rs_ldtk_sheet_path(const RsTheme *theme)
{
    return g_strconcat(RS_TILESET_FOLDER, theme->id, ".ldtk.png", NULL);
}

static void write_enum(const RsLdtkEnum *own, RsBuffer *out)
{
    rs_buffer_format(
        out,
        "\n  {'identifier': '%s', 'uid': %d, 'iconTilesetUid': null, "
        "'externalRelPath': null, 'externalFileChecksum': null, 'tags': [], 'values': [",
        own->identifier, own->uid);
    for (guint i = 0; i < own->values->len; i++)
        rs_buffer_format(out, "%s{'id': '%s', 'tileRect': null, 'color': %u}", i ? ", " : "",
                         own->values->pdata[i],
                         (rs_hash_text(own->values->pdata[i]) & 0xffffff) | 0x404040);
    rs_buffer_text(out, "]}");
}

static void write_entity(const RsLdtkOwner *owner, int side, RsBuffer *out)
{
    const char *resizable = owner->is_area ? "true" : "false";
    const char *pivot = owner->uid == RS_LDTK_COLLIDER_ENTITY ? "0" : "0.5";
    RsPlace size = owner->kind && owner->kind->is_area ? owner->kind->size : (RsPlace){1, 1};
    rs_buffer_format(
        out,
        "\n  {'identifier': '%s', 'uid': %d, 'tags': %s, 'exportToToc': false, "
        "'allowOutOfBounds': true, 'doc': null, 'width': %d, 'height': %d, 'resizableX': %s, "
        "'resizableY': %s, 'minWidth': null, 'maxWidth': null, 'minHeight': null, "
        "'maxHeight': null, 'keepAspectRatio': false, 'tileOpacity': 1, 'fillOpacity': 0.2, "
        "'lineOpacity': 1, 'hollow': %s, 'color': '%s', 'renderMode': 'Rectangle', "
        "'showName': %s, 'tilesetId': null, 'tileRenderMode': 'FitInside', 'tileRect': null, "
        "'uiTileRect': null, 'nineSliceBorders': [], 'maxCount': 0, 'limitScope': 'PerLevel', "
        "'limitBehavior': 'MoveLastOne', 'pivotX': %s, 'pivotY': %s, 'fieldDefs': [",
        owner->identifier, owner->uid, owner->tags, rs_ldtk_pixels(size.x * side),
        rs_ldtk_pixels(size.y * side), resizable, resizable, resizable, owner->colour,
        owner->uid == RS_LDTK_COLLIDER_ENTITY ? "false" : "true", pivot, pivot);
    rs_ldtk_write_field_defs(owner, out);
    rs_buffer_text(out, "]}");
}

static void write_layer(const RsExportGroup *group, const char *identifier, const char *type,
                        int uid, RsBuffer *out)
{
    rs_buffer_format(
        out,
        "%s\n  {'identifier': '%s', 'uid': %d, '__type': '%s', 'type': '%s', 'doc': null, "
        "'uiColor': null, 'gridSize': %d, 'guideGridWid': 0, 'guideGridHei': 0, "
        "'displayOpacity': 1, 'inactiveOpacity': 1, 'hideInList': false, "
        "'hideFieldsWhenInactive': true, 'canSelectWhenInactive': true, "
        "'renderInWorldView': true, 'pxOffsetX': 0, 'pxOffsetY': 0, 'parallaxFactorX': 0, "
        "'parallaxFactorY': 0, 'parallaxScaling': true, 'requiredTags': [], 'excludedTags': [], "
        "'uiFilterTags': [], 'useAsyncRender': false, 'intGridValuesGroups': [], "
        "'autoRuleGroups': [], 'autoSourceLayerDefUid': null, 'tilePivotX': 0, 'tilePivotY': 0, "
        "'autoTilesKilledByOtherLayerUid': null, 'biomeFieldUid': null, 'tilesetDefUid': ",
        uid == RS_LDTK_ENTITIES_LAYER ? "" : ",", identifier, uid, type, type,
        group->theme->tile_width);
    rs_buffer_format(out, uid >= RS_LDTK_FIRST_TILE_LAYER ? "%d" : "null", RS_LDTK_TILESET);
    rs_buffer_format(out, ", 'intGridValues': [");
    g_autoptr(GPtrArray) markers = rs_ldtk_markers(group);
    for (guint i = 1; uid == RS_LDTK_MARKERS_LAYER && i < markers->len; i++) {
        const RsMarker *marker = g_ptr_array_index(markers, i);
        g_autofree char *colour = g_strdup_printf("#%06X", marker->colour);
        rs_buffer_format(out,
                         "%s\n   {'value': %u, 'identifier': %j, 'color': '%s', 'tile': null, "
                         "'groupUid': 0}",
                         i > 1 ? "," : "", i, marker->name, colour);
    }
    rs_buffer_text(out, "]}");
}

/* LDtk lists layers from the top. */
static void write_layers(const RsExportGroup *group, RsBuffer *out)
{
    write_layer(group, "Entities", "Entities", RS_LDTK_ENTITIES_LAYER, out);
    write_layer(group, "Colliders", "Entities", RS_LDTK_COLLIDERS_LAYER, out);
    write_layer(group, "Markers", "IntGrid", RS_LDTK_MARKERS_LAYER, out);
    g_autoptr(GPtrArray) names = rs_ldtk_layer_names(group->theme);
    for (int i = group->theme->layer_count - 1; i >= 0; i--)
        write_layer(group, g_ptr_array_index(names, i), "Tiles", RS_LDTK_FIRST_TILE_LAYER + i, out);
}

/* LDtk cannot animate, so a tile's frames go in its custom data, as JSON. */
static void write_animations(const RsExportGroup *group, RsBuffer *out)
{
    const RsTheme *theme = group->theme;
    int size = rs_export_tileset_size(theme);
    const char *comma = "";
    for (int tile = 0; tile < 2 * size; tile++) {
        const RsPiece *piece =
            tile % size < theme->piece_count ? &theme->pieces[tile % size] : NULL;
        if (!piece || piece->frame_count <= 1)
            continue;
        g_auto(RsBuffer) data = {0};
        rs_buffer_format(&data, "{'duration': %d, 'frames': [%d", piece->frame_ms,
                         rs_ldtk_tile(group, tile % size, tile >= size));
        for (int frame = 1; frame < piece->frame_count; frame++)
            rs_buffer_format(&data, ", %d", rs_ldtk_tile(group, tile % size + frame, tile >= size));
        for (int frame = 0; !rs_piece_is_even(piece) && frame < piece->frame_count; frame++)
            rs_buffer_format(&data, frame ? ", %d" : "], 'durations': [%d", piece[frame].frame_ms);
        rs_buffer_text(&data, "]}");
        rs_buffer_format(out, "%s\n   {'tileId': %d, 'data': %j}", comma,
                         rs_ldtk_tile(group, tile % size, tile >= size), rs_buffer_string(&data));
        comma = ",";
    }
}

static void write_tileset(const RsExportGroup *group, RsBuffer *out)
{
    const RsTheme *theme = group->theme;
    g_autofree char *identifier = rs_export_identifier(theme->id);
    g_autofree char *path = rs_ldtk_sheet_path(theme);
    RsAtlas atlas = rs_ldtk_atlas(group);
    rs_buffer_format(out,
                     "\n  {'identifier': '%s', 'uid': %d, 'relPath': %j, 'embedAtlas': null, "
                     "'__cWid': %d, '__cHei': %d, 'pxWid': %d, 'pxHei': %d, 'tileGridSize': %d, "
                     "'spacing': %d, 'padding': %d, 'tags': [], 'tagsSourceEnumUid': null, "
                     "'enumTags': [], 'savedSelections': [], 'cachedPixelData': null, "
                     "'customData': [",
                     identifier, RS_LDTK_TILESET, path, atlas.columns, atlas.rows, atlas.width,
                     atlas.height, theme->tile_width, atlas.spacing, atlas.margin);
    write_animations(group, out);
    rs_buffer_text(out, "]}");
}

void rs_ldtk_add_unity_tileset(const RsExportGroup *group, GHashTable *files)
{
    g_autofree char *identifier = rs_export_identifier(group->theme->id);
    RsBuffer out = {0};
    rs_buffer_format(&out, "{'Rects': [], 'Def':");
    write_tileset(group, &out);
    rs_buffer_text(&out, "}\n");
    g_hash_table_insert(files, g_strconcat(group->name, "/", identifier, ".ldtkt", NULL),
                        rs_buffer_steal(&out));
}

void rs_ldtk_defs_write(const RsLdtkOwners *owners, const RsExportGroup *group, RsBuffer *out)
{
    rs_buffer_format(out, "{'enums': [");
    for (guint i = 0; i < owners->enums->len; i++) {
        rs_buffer_text(out, i ? "," : "");
        write_enum(owners->enums->pdata[i], out);
    }
    rs_buffer_format(out, "], 'externalEnums': [],\n 'layers': [");
    write_layers(group, out);
    rs_buffer_format(out, "],\n 'entities': [");
    write_entity(owners->collider, group->theme->tile_width, out);
    for (guint i = 0; i < owners->entities->len; i++) {
        rs_buffer_text(out, ",");
        write_entity(owners->entities->pdata[i], group->theme->tile_width, out);
    }
    rs_buffer_format(out, "],\n 'tilesets': [");
    write_tileset(group, out);
    rs_buffer_format(out, "],\n 'levelFields': [");
    rs_ldtk_write_field_defs(owners->level, out);
    rs_buffer_text(out, "]}");
}
