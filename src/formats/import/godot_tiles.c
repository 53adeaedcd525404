/* Godot's TileSets, in a scene or in files of their own, and the cells that use them. */
#include "base/error.h"
#include "formats/import/godot.h"
#include "io/file.h"
#include "io/png_read.h"
#include "io/text.h"

#define CELL_BYTES 12
#define MAX_NUMBERED 64 /* physics layers, polygons, custom data layers and frames */
#define ALTERNATIVE_BITS 4095
/* Where the sheet's width is not known, tiles are numbered as if it had this many columns. */
#define UNKNOWN_COLUMNS 1000

struct RsGodotTiles {
    RsSource *source;
    GHashTable *files;    /* a path -> RsGodotFile, or NULL */
    GHashTable *tilesets; /* "TileSet source" -> RsMapTileset */
    GHashTable *known;    /* "TileSet source x y alternative" -> its place * 8 + its own turn */
};

RsGodotTiles *rs_godot_tiles_new(RsSource *source)
{
    RsGodotTiles tiles = {
        source,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_godot_file_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&tiles, sizeof tiles);
}

void rs_godot_tiles_free(RsGodotTiles *tiles)
{
    g_hash_table_unref(tiles->files);
    g_hash_table_unref(tiles->tilesets);
    g_hash_table_unref(tiles->known);
    g_free(tiles);
}

static char *find_file(RsSource *source, const char *owner, const char *reference)
{
    char *path = rs_godot_find_file(owner, reference);
    g_hash_table_add(source->parts, g_canonicalize_filename(path, NULL));
    return path;
}

static const RsGodotSection *open_resource(RsGodotTiles *tiles, const RsGodotSection *owner,
                                           const char *key)
{
    const RsGodotSection *section = rs_godot_resource(owner, key);
    if (!section || !g_str_equal(section->tag, "ext_resource"))
        return section;
    g_autofree char *path =
        find_file(tiles->source, section->file->path, rs_godot_head(section, "path"));
    if (!g_hash_table_contains(tiles->files, path)) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text =
            g_str_has_suffix(path, ".res") ? NULL : rs_text_load(path, NULL, &error);
        g_hash_table_insert(tiles->files, g_strdup(path),
                            text ? rs_godot_parse(text, path, &error) : NULL);
        if (!text || error)
            rs_source_note(tiles->source, "the tiles of \"%s\" are known only by number: %s",
                           rs_godot_head(section, "path"),
                           error ? rs_error_cause(error) : "it is binary; save it as .tres");
    }
    const RsGodotFile *other = g_hash_table_lookup(tiles->files, path);
    return other ? other->sections->pdata[other->sections->len - 1] : NULL;
}

const RsGodotSection *rs_godot_tileset(RsGodotTiles *tiles, const RsGodotSection *node)
{
    return open_resource(tiles, node, "tile_set");
}

static RsPoint whole_pair(const cJSON *value, int least, int otherwise)
{
    RsMapPoint pair = rs_godot_pair(value, otherwise);
    return (RsPoint){(int)CLAMP(pair.x, least, RS_SCENE_MAX_TILE_SIDE),
                     (int)CLAMP(pair.y, least, RS_SCENE_MAX_TILE_SIDE)};
}

/* An atlas is named as in the editor: by its own name, or else by its texture. */
static RsMapTileset *add_tileset(RsGodotTiles *tiles, const RsGodotSection *atlas, int id)
{
    const RsGodotSection *texture = rs_godot_resource(atlas, "texture");
    if (rs_godot_get(texture, "diffuse_texture"))
        texture = rs_godot_resource(texture, "diffuse_texture");
    const char *file = rs_godot_head(texture, "path");
    const char *own = cJSON_GetStringValue(rs_godot_get(atlas, "resource_name"));
    g_autofree char *stem = *file ? rs_file_stem(file) : g_strdup_printf("source%d", id);
    RsMapTileset *tileset =
        rs_map_catalogue_add_tileset(tiles->source->catalogue, own && *own ? own : stem);
    RsPoint size =
        whole_pair(rs_godot_get(atlas, "texture_region_size"), 1, RS_SCENE_USUAL_TILE_SIDE);
    int width = 0, height = 0;
    tileset->tile_width = size.x;
    tileset->tile_height = size.y;
    tileset->margin = whole_pair(rs_godot_get(atlas, "margins"), 0, 0).x;
    tileset->spacing = whole_pair(rs_godot_get(atlas, "separation"), 0, 0).x;
    tileset->image = *file ? find_file(tiles->source, atlas->file->path, file) : NULL;
    if (tileset->image && rs_png_measure(tileset->image, &width, &height))
        tileset->columns =
            (width - tileset->margin + tileset->spacing) / (size.x + tileset->spacing);
    tileset->columns = tileset->columns > 0 ? tileset->columns : UNKNOWN_COLUMNS;
    return tileset;
}

static RsMapTile *add_tile(RsGodotTiles *tiles, const RsMapTileset *tileset,
                           const RsGodotSection *atlas, RsPoint at, RsPoint cells, GError **error)
{
    guint32 place = rs_scene_add_tile(
        tiles->source, tileset, (int)(((gint64)at.y * tileset->columns + at.x) % G_MAXINT), error);
    if (!place)
        return NULL;
    RsMapTile *tile = tiles->source->catalogue->tiles->pdata[place];
    RsPoint margins = whole_pair(rs_godot_get(atlas, "margins"), 0, 0);
    RsPoint gap = whole_pair(rs_godot_get(atlas, "separation"), 0, 0);
    RsPoint step = {tileset->tile_width + gap.x, tileset->tile_height + gap.y};
    tile->rect = (RsRect){margins.x + at.x * step.x, margins.y + at.y * step.y,
                          cells.x * step.x - gap.x, cells.y * step.y - gap.y};
    tile->is_centred = TRUE;
    return tile;
}

static gboolean add_frames(RsGodotTiles *tiles, RsMapTile *tile, const RsGodotSection *atlas,
                           RsPoint at, RsPoint cells, GError **error)
{
    const GPtrArray *all = tiles->source->catalogue->tiles;
    const guint32 own = all->len - 1;
    int columns =
        (int)rs_scene_number(rs_godot_get(atlas, "%d:%d/animation_columns", at.x, at.y), 0);
    double speed = rs_scene_number(rs_godot_get(atlas, "%d:%d/animation_speed", at.x, at.y), 1);
    RsPoint gap = whole_pair(rs_godot_get(atlas, "%d:%d/animation_separation", at.x, at.y), 0, 0);
    for (int i = 0; i < MAX_NUMBERED; i++) {
        const cJSON *lasts =
            rs_godot_get(atlas, "%d:%d/animation_frame_%d/duration", at.x, at.y, i);
        if (!lasts)
            break;
        div_t place = div(i, columns > 0 ? columns : MAX_NUMBERED);
        RsPoint shown = {MIN(at.x + place.rem * (cells.x + gap.x), G_MAXUINT16),
                         MIN(at.y + place.quot * (cells.y + gap.y), G_MAXUINT16)};
        RsMapTile *picture = i ? add_tile(tiles, tile->tileset, atlas, shown, cells, error) : tile;
        if (!picture)
            return FALSE;
        picture->shift = tile->shift;
        double milliseconds = 1000 * rs_scene_number(lasts, 1) / MAX(speed, 0.001) + 0.5;
        RsMapFrame frame = {i ? all->len - 1 : own, (int)CLAMP(milliseconds, 1, 60000)};
        g_array_append_val(tile->frames, frame);
    }
    if (tile->frames->len == 1)
        g_array_set_size(tile->frames, 0);
    return TRUE;
}

/* `key` is "x:y/alternative". */
static void describe(RsSource *source, RsMapTile *tile, const RsGodotSection *set,
                     const RsGodotSection *atlas, const char *key, gboolean collides)
{
    const RsAffine to_corner = {1, 0, 0, 1, tile->rect.width / 2.0, tile->rect.height / 2.0};
    for (int i = 0; i < MAX_NUMBERED; i++) {
        const cJSON *points;
        for (int n = 0;
             collides &&
             (points = rs_godot_get(atlas, "%s/physics_layer_%d/polygon_%d/points", key, i, n));
             n++) {
            RsMapObject *collider = rs_map_object_add(tile->colliders);
            rs_godot_points(points, 1, collider->points);
            rs_scene_set_outline(collider, RS_MAP_POLYGON, to_corner);
        }
        const char *name = cJSON_GetStringValue(rs_godot_get(set, "custom_data_layer_%d/name", i));
        if (name)
            rs_godot_set_property(source, tile->properties, name,
                                  rs_godot_get(atlas, "%s/custom_data_%d", key, i), "");
    }
    int place = (int)strcspn(key, "/");
    static const char *const settings[] = {"z_index", "material", "navigation_layer_0/polygon",
                                           "occlusion_layer_0/polygon",
                                           "occlusion_layer_0/polygon_0/polygon"};
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        rs_tally_add(source->left_out, rs_godot_get(atlas, "%s/%s", key, settings[i]) != NULL,
                     "setting", "of Godot's own on tiles", settings[i]);
    rs_tally_add(
        source->left_out,
        rs_godot_get(atlas, "%.*s/animation_frame_%d/duration", place, key, MAX_NUMBERED) ||
            rs_godot_get(set, "physics_layer_%d/collision_layer", MAX_NUMBERED) ||
            rs_godot_get(set, "custom_data_layer_%d/name", MAX_NUMBERED),
        "tile",
        "in part, past " G_STRINGIFY(MAX_NUMBERED) " frames, physics layers or custom data layers",
        tile->tileset->name);
    tile->class_name = g_strdup(cJSON_GetStringValue(
        rs_godot_get(set, "terrain_set_%d/terrain_%d/name",
                     (int)rs_scene_number(rs_godot_get(atlas, "%s/terrain_set", key), -1),
                     (int)rs_scene_number(rs_godot_get(atlas, "%s/terrain", key), -1))));
    rs_tally_add(source->left_out, rs_godot_get(atlas, "%s/modulate", key) != NULL, "colour",
                 "of single tiles", tile->tileset->name);
}

static RsTurn turn_of(gboolean across, gboolean down, gboolean diagonal)
{
    return (RsTurn)((across ? RS_TURN_FLIP_X : 0) | (down ? RS_TURN_FLIP_Y : 0) |
                    (diagonal ? RS_TURN_DIAGONAL : 0));
}

/* A new tile's place * 8 + its own turn; 0 on failure. `names` are the markers of our exports. */
static guint read_tile(RsGodotTiles *tiles, const RsGodotSection *set, const guint16 *cell,
                       const cJSON *names, gboolean collides, GError **error)
{
    g_autofree char *source = g_strdup_printf("sources/%d", cell[2]);
    const RsGodotSection *from = open_resource(tiles, set, source);
    g_autofree char *whose = g_strdup_printf("%p %d", names ? (void *)names : (void *)set, cell[2]);
    if (!g_hash_table_contains(tiles->tilesets, whose))
        g_hash_table_insert(tiles->tilesets, g_strdup(whose), add_tileset(tiles, from, cell[2]));
    RsMapTileset *tileset = g_hash_table_lookup(tiles->tilesets, whose);
    const int alternative = cell[5] & ALTERNATIVE_BITS;
    const cJSON *scene = rs_godot_get(from, "scenes/%d/scene", alternative);
    RsPoint at = {scene ? alternative : cell[3], cell[4]};
    RsPoint cells = whole_pair(rs_godot_get(from, "%d:%d/size_in_atlas", at.x, at.y), 1, 1);
    tileset->is_markers = names != NULL;
    const guint place = tiles->source->catalogue->tiles->len;
    RsMapTile *tile = add_tile(tiles, tileset, from, at, cells, error);
    if (!tile)
        return 0;
    g_autofree char *key = g_strdup_printf("%d:%d/%d", at.x, at.y, alternative);
    describe(tiles->source, tile, set, from, key, collides);
    g_autofree char *stem =
        scene ? rs_file_stem(rs_godot_head(rs_godot_follow(from->file, scene), "path")) : NULL;
    if (scene || names)
        rs_text_set(&tile->class_name,
                    scene ? stem : cJSON_GetStringValue(cJSON_GetArrayItem(names, at.x)));
    rs_tally_add(tiles->source->left_out, scene != NULL, "scene", "painted as a tile, as art",
                 stem);
    tile->is_invisible = scene || (from && !rs_godot_get(from, "%s", key));
    rs_tally_add(tiles->source->left_out, tile->is_invisible && !scene, "tile",
                 "that its TileSet lacks, as art", key);
    RsTurn turn = turn_of(rs_godot_flag(rs_godot_get(from, "%s/flip_h", key), FALSE),
                          rs_godot_flag(rs_godot_get(from, "%s/flip_v", key), FALSE),
                          rs_godot_flag(rs_godot_get(from, "%s/transpose", key), FALSE));
    /* The tile's own flips leave its origin where it is. */
    RsPoint origin =
        whole_pair(rs_godot_get(from, "%s/texture_origin", key), -RS_SCENE_MAX_TILE_SIDE, 0);
    tile->shift = rs_affine_apply(rs_affine_invert(rs_affine_of_turn(turn)),
                                  (RsMapPoint){-origin.x, -origin.y});
    return add_frames(tiles, tile, from, at, cells, error) ? place * 8 + turn : 0;
}

gboolean rs_godot_read_cells(RsGodotTiles *tiles, const RsGodotSection *node, const guint8 *bytes,
                             gsize size, GArray *found, GError **error)
{
    if (size % CELL_BYTES != 0)
        return rs_error_at(error, NULL, 0, 0, "the tile data of \"%s\" is cut short",
                           rs_godot_head(node, "name"));
    const RsGodotSection *set = rs_godot_tileset(tiles, node);
    const cJSON *names = g_str_equal(rs_godot_head(node, "name"), "Markers")
                             ? rs_godot_get(node, "metadata/names")
                             : NULL;
    const gboolean collides = rs_godot_flag(rs_godot_get(node, "collision_enabled"), TRUE);
    for (gsize at = 0; at < size; at += CELL_BYTES) {
        guint16 cell[CELL_BYTES / 2]; /* x, y, source, column, row, alternative */
        for (gsize i = 0; i < G_N_ELEMENTS(cell); i++)
            cell[i] = bytes[at + 2 * i] | bytes[at + 2 * i + 1] << 8;
        if (cell[2] == G_MAXUINT16)
            continue;
        char key[80];
        g_snprintf(key, sizeof key, "%p %d %d %d %d %d", names ? (void *)names : (void *)set,
                   cell[2], cell[3], cell[4], cell[5] & ALTERNATIVE_BITS, collides);
        guint known = GPOINTER_TO_UINT(g_hash_table_lookup(tiles->known, key));
        if (!known) {
            known = read_tile(tiles, set, cell, names, collides, error);
            g_hash_table_insert(tiles->known, g_strdup(key), GUINT_TO_POINTER(known));
        }
        if (!known)
            return FALSE;
        RsTurn turn = turn_of(cell[5] & 4096, cell[5] & 8192, cell[5] & 16384);
        if (known % 8)
            rs_affine_is_turn(
                rs_affine_join(rs_affine_of_turn(turn), rs_affine_of_turn((RsTurn)(known % 8))),
                &turn);
        RsSceneTile tile = {{(gint16)cell[0], (gint16)cell[1]}, {known / 8, turn}};
        g_array_append_val(found, tile);
    }
    return TRUE;
}
