/* Godot 4.3 scenes: a TileMapLayer for each layer, over one TileSet for the theme. */
#include "formats/export/exporter.h"
#include "formats/export/godot_navigation.h"
#include "formats/export/godot_scene.h"
#include "formats/export/tileset.h"
#include "formats/export/values.h"
#include "theme/program.h"

/* Godot wants an animation's frames side by side, so it gets a sheet of its own. */
typedef struct {
    int columns, rows;
    RsPoint places[]; /* by piece, counted from 1 */
} Sheet;

/* Rows end where they did in the folder's first export, so that no tile moves. A longer animation
 * that came later has a row to itself. */
static Sheet *lay_out(const RsExportGroup *group)
{
    const RsTheme *theme = group->theme;
    Sheet *sheet = g_malloc0(sizeof *sheet + (theme->piece_count + 1) * sizeof(RsPoint));
    sheet->columns = theme->atlas_columns;
    int wrap = sheet->columns;
    for (int i = 0; i < theme->piece_count; i++) {
        sheet->columns = MAX(sheet->columns, theme->pieces[i].frame_count);
        wrap = i < group->first_pieces ? sheet->columns : wrap;
    }
    RsPoint next = {0, 0};
    for (int i = 0; i < theme->piece_count; i += theme->pieces[i].frame_count) {
        if (next.x > 0 && next.x + theme->pieces[i].frame_count > wrap)
            next = (RsPoint){0, next.y + 1};
        for (int frame = 0; frame < theme->pieces[i].frame_count; frame++, next.x++)
            sheet->places[i + frame + 1] = next;
    }
    sheet->rows = next.y + 1;
    return sheet;
}

static gpointer make_sheet(const RsExportRoom *export)
{
    return lay_out(export->group);
}

static GBytes *sheet_picture(const RsTheme *theme, const Sheet *sheet, const RsAtlas *atlas)
{
    int width = theme->tile_width, height = theme->tile_height;
    g_autoptr(RsImage) image = rs_image_new(sheet->columns * width, sheet->rows * height);
    for (int i = 0; i < theme->piece_count; i++)
        rs_image_copy(image, sheet->places[i + 1].x * width, sheet->places[i + 1].y * height,
                      theme->atlas, theme->pieces[i].rect);
    return rs_atlas_encode(atlas, image);
}

static void begin_source(const RsTheme *theme, const char *image, RsBuffer *out)
{
    rs_buffer_format(out,
                     "[gd_resource type='TileSet' load_steps=3 format=3]\n\n"
                     "[ext_resource type='Texture2D' path=%j id='1']\n\n"
                     "[sub_resource type='TileSetAtlasSource' id='atlas']\n"
                     "texture = ExtResource('1')\ntexture_region_size = Vector2i(%d, %d)\n",
                     image, theme->tile_width, theme->tile_height);
}

static void end_source(const RsTheme *theme, RsBuffer *out)
{
    rs_buffer_format(out,
                     "\n[resource]\ntile_size = Vector2i(%d, %d)\n"
                     "sources/0 = SubResource('atlas')\n",
                     theme->tile_width, theme->tile_height);
}

static GBytes *theme_tileset(const RsTheme *theme, const Sheet *sheet, const RsAtlas *atlas)
{
    RsBuffer out = {0};
    g_autofree char *image = g_strconcat(theme->id, ".godot.png", NULL);
    begin_source(theme, image, &out);
    if (atlas->margin)
        rs_buffer_format(&out, "margins = Vector2i(%d, %d)\nseparation = Vector2i(%d, %d)\n",
                         atlas->margin, atlas->margin, atlas->spacing, atlas->spacing);
    for (int i = 0; i < theme->piece_count; i += theme->pieces[i].frame_count) {
        const RsPiece *piece = &theme->pieces[i];
        RsPoint at = sheet->places[i + 1];
        for (int frame = 0; piece->frame_count > 1 && frame < piece->frame_count; frame++)
            rs_buffer_format(&out, "%d:%d/animation_frame_%d/duration = %g\n", at.x, at.y, frame,
                             piece[frame].frame_ms / 1000.0);
        rs_buffer_format(&out, "%d:%d/0 = 0\n", at.x, at.y);
    }
    end_source(theme, &out);
    return rs_buffer_steal(&out);
}

static GBytes *marker_tileset(const RsTheme *theme, const RsMarkers *markers, const char *name)
{
    RsBuffer out = {0};
    g_autofree char *image = g_strconcat(name, ".png", NULL);
    begin_source(theme, image, &out);
    for (int i = 1; i < markers->count; i++)
        rs_buffer_format(&out, "%d:0/0 = 0\n", i - 1);
    end_source(theme, &out);
    /* For an import. */
    g_autofree char *set = rs_markers_print(markers->markers, markers->count);
    rs_buffer_format(&out, "metadata/roomsmith_markers = %j\n", set);
    return rs_buffer_steal(&out);
}

static void add_tilesets(const RsExportGroup *group, GHashTable *files)
{
    const RsTheme *theme = group->theme;
    g_autofree Sheet *sheet = lay_out(group);
    RsAtlas atlas =
        rs_atlas_with_grid(rs_export_atlas(group, &rs_exporter_godot), sheet->columns, sheet->rows);
    rs_export_tileset_add(files, theme->id, ".godot.png", sheet_picture(theme, sheet, &atlas));
    rs_export_tileset_add(files, theme->id, ".tres", theme_tileset(theme, sheet, &atlas));
    rs_export_tileset_add_markers(group, files, ".tres", marker_tileset);
}

static gpointer make_head(const RsExportRoom *export)
{
    g_autofree char *markers = rs_export_tileset_name_markers(export->room->markers, export->theme);
    const char *names[] = {export->theme->id, markers};
    RsBuffer out = {0};
    rs_buffer_text(&out, "[gd_scene format=3]\n\n");
    for (int i = 0; i < 2; i++) {
        g_autofree char *path = g_strconcat(export->up, RS_TILESET_FOLDER, names[i], ".tres", NULL);
        rs_buffer_format(&out, "[ext_resource type='TileSet' path=%j id='%d']\n", path, i + 1);
    }
    return rs_buffer_steal(&out);
}

static gpointer make_layer_names(const RsExportRoom *export)
{
    static const char *const taken[] = {"Markers",   "Colliders", "Entities", "Navigation",
                                        "Occluders", "Actors",    "Paths",    NULL};
    return rs_export_layer_identifiers(export->theme, taken);
}

static const RsExportCache kept_sheet = {make_sheet, g_free};
static const RsExportCache kept_layer_names = {make_layer_names, (GDestroyNotify)g_ptr_array_unref};

static int alternative_for(RsCell cell)
{
    RsTurn turn = rs_cell_turn(cell);
    return (turn & RS_TURN_FLIP_X ? 4096 : 0) | (turn & RS_TURN_FLIP_Y ? 8192 : 0) |
           (turn & RS_TURN_DIAGONAL ? 16384 : 0);
}

/* Six little-endian 16-bit values: x, y, source, column, row, alternative. */
static void write_cell(int x, int y, RsPoint place, int alternative, RsBuffer *out)
{
    rs_buffer_format(out, ", %d, %d, %d, %d, 0, 0, %d, %d, %d, %d, 0, %d", x & 255, x >> 8, y & 255,
                     y >> 8, place.x & 255, place.x >> 8, place.y & 255, place.y >> 8,
                     alternative >> 8);
}

static void write_layer(RsExportRoom *export, int layer, RsBuffer *out)
{
    const Sheet *sheet = rs_export_room_cached(export, &kept_sheet);
    const GPtrArray *names = rs_export_room_cached(export, &kept_layer_names);
    rs_buffer_format(out, "\n[node name='%s' type='TileMapLayer' parent='.']\n",
                     g_ptr_array_index(names, layer));
    /* A tall tile is sorted by its foot. What is always over the player is sorted as if it stood
     * south of the room, since Godot would put an unsorted layer at the room's north edge. */
    const RsLayer *own = &export->theme->layers[layer];
    if (own->above)
        rs_buffer_format(out, "z_index = %d\ny_sort_enabled = true\ny_sort_origin = %d\n",
                         RS_GODOT_ABOVE,
                         (own->rise ? own->rise : export->room->height + RS_ART_REACH) *
                             export->theme->tile_height);
    rs_buffer_text(out, "tile_map_data = PackedByteArray(0, 0");
    const RsCell *cell = export->finished->layers[layer];
    for (int y = 0; y < export->room->height; y++)
        for (int x = 0; x < export->room->width; x++, cell++)
            if (*cell)
                write_cell(x, y, sheet->places[rs_cell_piece(*cell)], alternative_for(*cell), out);
    rs_buffer_format(out, ")\ntile_set = ExtResource('1')\n");
}

static void write_markers(const RsRoom *room, RsBuffer *out)
{
    rs_buffer_format(out, "\n[node name='Markers' type='TileMapLayer' parent='.']\n"
                          "visible = false\ntile_map_data = PackedByteArray(0, 0");
    const guint8 *cell = room->cells;
    for (int y = 0; y < room->height; y++)
        for (int x = 0; x < room->width; x++, cell++)
            if (*cell != RS_OUTSIDE)
                write_cell(x, y, (RsPoint){*cell - 1, 0}, 0, out);
    rs_buffer_format(out, ")\ntile_set = ExtResource('2')\nmetadata/names = [");
    for (int i = 1; i < room->markers->count; i++)
        rs_buffer_format(out, i > 1 ? ", %j" : "%j", room->markers->markers[i].name);
    rs_buffer_text(out, "]\n");
}

void rs_godot_write_patch(RsGodotScene *scene, const GArray *tiles)
{
    const Sheet *sheet = rs_export_room_cached(scene->export, &kept_sheet);
    const GPtrArray *layers = rs_export_room_cached(scene->export, &kept_layer_names);
    RsBuffer *out = &scene->nodes;
    rs_buffer_text(out, "[");
    for (guint i = 0; i < tiles->len; i++) {
        const RsPatchCell *patch = &g_array_index(tiles, RsPatchCell, i);
        RsPoint at = patch->cell ? sheet->places[rs_cell_piece(patch->cell)] : (RsPoint){-1, -1};
        rs_buffer_format(out, "%s['%s', Vector2i(%d, %d), %d, Vector2i(%d, %d), %d]", i ? ", " : "",
                         g_ptr_array_index(layers, patch->layer), patch->x, patch->y,
                         patch->cell ? 0 : -1, at.x, at.y, alternative_for(patch->cell));
    }
    rs_buffer_text(out, "]");
}

static void gather_root(RsGodotScene *scene)
{
    RsExportRoom *export = scene->export;
    RsBuffer *out = &scene->root;
    g_autofree char *name = rs_export_identifier(export->name);
    rs_buffer_format(out,
                     "\n[node name='%s' type='Node2D']\ny_sort_enabled = true\ntexture_filter = 1\n"
                     "metadata/size = Vector2i(%d, %d)\nmetadata/properties = {",
                     name, export->room->width, export->room->height);
    g_autoptr(GArray) properties = rs_export_room_properties(export, RS_PROPERTIES_ALL);
    for (guint i = 0; i < properties->len; i++) {
        const RsProperty *property = &g_array_index(properties, RsProperty, i);
        rs_buffer_format(out, i ? ", %j: " : "%j: ", property->name);
        rs_godot_write_value(scene, property, FALSE, out);
    }
    rs_buffer_format(out, "}\nmetadata/roomsmith_header = %j\n", rs_export_room_header(export));
    if (export->room->markers->kinds->path)
        rs_buffer_format(out, "metadata/roomsmith_kinds = %j\n", rs_export_room_kinds(export));
}

/* The nodes that follow the tiles. */
static void gather_nodes(RsGodotScene *scene)
{
    rs_godot_write_colliders(scene, rs_export_room_colliders(scene->export), NULL, (RsPlace){0});
    rs_godot_write_entities(scene);
    rs_buffer_format(&scene->nodes,
                     "\n[node name='Actors' type='Node2D' parent='.']\n"
                     "z_index = %d\ny_sort_enabled = true\n"
                     "\n[node name='Navigation' type='NavigationRegion2D' parent='.']\n"
                     "navigation_polygon = SubResource('navigation')\n"
                     "\n[node name='Occluders' type='Node2D' parent='.']\n",
                     RS_GODOT_ABOVE);
    rs_godot_write_occluders(scene, rs_export_room_colliders(scene->export), "Occluders");
}

/* It empties `part`. */
static void append(RsBuffer *part, RsBuffer *out)
{
    g_autoptr(GBytes) bytes = rs_buffer_steal(part);
    rs_buffer_bytes(out, bytes);
}

static void write_room(RsExportRoom *export, guint part, RsBuffer *out)
{
    static const RsExportCache head = {make_head, (GDestroyNotify)g_bytes_unref, TRUE};
    g_autoptr(GPtrArray) scenes = g_ptr_array_new();
    RsGodotScene scene = {export, .scenes = scenes};
    gather_root(&scene);
    gather_nodes(&scene);
    rs_buffer_bytes(out, rs_export_room_cached(export, &head));
    append(&scene.external, out);
    rs_godot_write_navigation(export, out);
    append(&scene.resources, out);
    append(&scene.root, out);
    for (int i = 0; i < export->theme->layer_count; i++)
        write_layer(export, i, out);
    write_markers(export->room, out);
    append(&scene.nodes, out);
    if (scene.path_count)
        rs_buffer_format(out, "\n[node name='Paths' type='Node2D' parent='.']\n");
    append(&scene.paths, out);
}

const RsExporter rs_exporter_godot = {
    .name = "godot",
    .title = "Godot scene",
    .summary = "For Godot 4.3 and later, with a TileSet",
    .suffix = ".tscn",
    .write_room = write_room,
    .add_tilesets = add_tilesets,
};
