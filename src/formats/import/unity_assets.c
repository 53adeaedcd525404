/* Unity's files, and the tile assets and sprites that they name by guid. */
#include "base/error.h"
#include "formats/import/unity.h"
#include "io/file.h"
#include "io/png_read.h"
#include "io/text.h"
#include "io/yaml_tree.h"

#include <math.h>

#define MAX_FILES_SEARCHED 500000
#define FIRST_SPRITE_ID 21300000

typedef struct {
    char *path, *name;
    GPtrArray *objects;    /* of a tile asset, once read */
    cJSON *meta;           /* of a texture, once read */
    GHashTable *sprites;   /* a fileID -> its place in `listed`, plus 1 */
    GPtrArray *listed;     /* cJSON: the texture's sprites */
    RsMapTileset *tileset; /* or NULL */
    int width, height;
    gboolean is_counted; /* as missing */
} Asset;

struct RsUnityAssets {
    RsSource *source;
    GHashTable *projects; /* a folder -> the table of its guids' paths */
    GHashTable *by_guid;  /* Asset */
    GHashTable *tiles;    /* what tells a tile from others -> its place */
};

static void object_free(gpointer data)
{
    RsUnityObject *object = data;
    g_free(object->id);
    cJSON_Delete(object->root);
    g_free(object);
}

/* Unity's "--- !u!4 &12 stripped" is no YAML, so each document's body is parsed alone. */
GPtrArray *rs_unity_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(object_free);
    RsLine head = {0}, line = {.next = text};
    for (gboolean more = TRUE; more;) {
        more = rs_text_next_line(&line);
        if (more && strncmp(line.start, "--- ", 4) != 0)
            continue;
        if (head.next) {
            cJSON *root =
                rs_yaml_parse(head.next, more ? (gsize)(line.start - head.next) : strlen(head.next),
                              path, head.number + 1, error);
            if (!root)
                return NULL;
            const char *id = memchr(head.start, '&', head.length);
            const cJSON *body = cJSON_IsObject(root) ? root->child : NULL;
            RsUnityObject object = {id ? g_strndup(id + 1, strspn(id + 1, "-0123456789"))
                                       : g_strdup("?"),
                                    path,
                                    head.number,
                                    root,
                                    body ? body->string : "",
                                    body};
            g_ptr_array_add(objects, g_memdup2(&object, sizeof object));
        }
        head = line;
    }
    return g_steal_pointer(&objects);
}

static void asset_free(gpointer data)
{
    Asset *asset = data;
    g_free(asset->path);
    g_free(asset->name);
    g_clear_pointer(&asset->objects, g_ptr_array_unref);
    g_clear_pointer(&asset->sprites, g_hash_table_unref);
    g_clear_pointer(&asset->listed, g_ptr_array_unref);
    cJSON_Delete(asset->meta);
    g_free(asset);
}

RsUnityAssets *rs_unity_assets_new(RsSource *source, GHashTable *projects)
{
    RsUnityAssets assets = {source,
                            projects ? g_hash_table_ref(projects) : rs_source_projects_new(),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, asset_free),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&assets, sizeof assets);
}

void rs_unity_assets_free(RsUnityAssets *assets)
{
    g_hash_table_unref(assets->projects);
    g_hash_table_unref(assets->by_guid);
    g_hash_table_unref(assets->tiles);
    g_free(assets);
}

static void index_folder(GHashTable *paths, const char *folder, int *budget)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (*budget)-- > 0 && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text =
            g_str_has_suffix(name, ".meta") ? rs_text_load(path, NULL, NULL) : NULL;
        const char *guid = text ? strstr(text, "\nguid: ") : NULL;
        if (guid)
            g_hash_table_insert(paths, g_strndup(guid + 7, strcspn(guid + 7, " \r\n")),
                                g_strndup(path, strlen(path) - strlen(".meta")));
        else if (*name != '.' && g_file_test(path, G_FILE_TEST_IS_DIR) &&
                 !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            index_folder(paths, path, budget);
    }
}

static const char *find_below(RsUnityAssets *assets, const char *folder, const char *guid)
{
    GHashTable *paths = g_hash_table_lookup(assets->projects, folder);
    if (!paths) {
        paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        index_folder(paths, folder, &(int){MAX_FILES_SEARCHED});
        g_hash_table_insert(assets->projects, g_strdup(folder), paths);
    }
    return g_hash_table_lookup(paths, guid);
}

/* In a project: its Assets, then its Packages. Else the file's folder, then the one above. */
const char *rs_unity_asset_path(RsUnityAssets *assets, const char *guid)
{
    g_autofree char *file = g_canonicalize_filename(assets->source->path, NULL);
    const char *inside = g_strrstr(file, G_DIR_SEPARATOR_S "Assets" G_DIR_SEPARATOR_S);
    g_autofree char *near =
        inside ? g_strndup(file, inside - file + strlen("/Assets")) : g_path_get_dirname(file);
    g_autofree char *above = g_path_get_dirname(near);
    g_autofree char *far = g_build_filename(above, inside ? "Packages" : NULL, NULL);
    const char *path = find_below(assets, near, guid);
    return path || !*g_path_skip_root(far) ? path : find_below(assets, far, guid);
}

static Asset *find_asset(RsUnityAssets *assets, const cJSON *reference)
{
    const char *guid = rs_unity_text(reference, "guid");
    Asset *asset = g_hash_table_lookup(assets->by_guid, guid);
    if (asset)
        return asset;
    asset = g_new0(Asset, 1);
    g_hash_table_insert(assets->by_guid, g_strdup(guid), asset);
    asset->path = *guid ? g_strdup(rs_unity_asset_path(assets, guid)) : NULL;
    if (asset->path) {
        g_autofree char *stem = rs_file_stem(asset->path);
        asset->name = g_utf8_make_valid(stem, -1);
        /* A prefab may be a room of its own. */
        if (!g_str_has_suffix(asset->path, ".prefab"))
            g_hash_table_add(assets->source->parts, g_strdup(asset->path));
    }
    return asset;
}

const char *rs_unity_asset_name(RsUnityAssets *assets, const cJSON *reference)
{
    return find_asset(assets, reference)->name;
}

/* Each version of Unity has its own table from a sprite's fileID to its name. */
static void list_sprites(Asset *texture, const cJSON *importer)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *sheet = rs_scene_get(importer, "spriteSheet"), *item;
    const cJSON *sprites = rs_scene_get(sheet, "sprites");
    cJSON_ArrayForEach (item, sprites) {
        g_ptr_array_add(texture->listed, (gpointer)item);
        gpointer place = GUINT_TO_POINTER(texture->listed->len);
        g_hash_table_insert(by_name, (gpointer)rs_unity_text(item, "name"), place);
        g_hash_table_insert(texture->sprites, (gpointer)rs_unity_text(item, "internalID"), place);
    }
    const cJSON *tables[] = {rs_scene_get(importer, "internalIDToNameTable"),
                             rs_scene_get(importer, "fileIDToRecycleName")};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        cJSON_ArrayForEach (item, tables[i]) {
            const char *id =
                item->string ? item->string : rs_unity_text(rs_scene_get(item, "first"), "213");
            gpointer place = g_hash_table_lookup(
                by_name, item->valuestring ? item->valuestring : rs_unity_text(item, "second"));
            if (place && !g_hash_table_contains(texture->sprites, id))
                g_hash_table_insert(texture->sprites, (gpointer)id, place);
        }
    }
}

static const cJSON *read_texture(RsUnityAssets *assets, Asset *texture)
{
    if (texture->path && !texture->sprites) {
        g_autoptr(GError) error = NULL;
        g_autofree char *path = g_strconcat(texture->path, ".meta", NULL);
        g_autofree char *text = rs_text_load(path, NULL, &error);
        texture->meta = text ? rs_yaml_parse(text, strlen(text), path, 1, &error) : NULL;
        texture->sprites = g_hash_table_new(g_str_hash, g_str_equal);
        texture->listed = g_ptr_array_new();
        list_sprites(texture, rs_scene_get(texture->meta, "TextureImporter"));
        if (error)
            rs_source_note(assets->source, "%s", error->message);
        else if (!rs_png_measure(texture->path, &texture->width, &texture->height))
            rs_source_note(assets->source, "the texture \"%s\" is missing or is no PNG file",
                           texture->name);
    }
    return rs_scene_get(texture->meta, "TextureImporter");
}

double rs_unity_sprite_scale(RsUnityAssets *assets, const cJSON *reference)
{
    const cJSON *importer = read_texture(assets, find_asset(assets, reference));
    return importer ? MAX(rs_unity_number(importer, "spritePixelsToUnits", 100), 0) : 0;
}

/* From the top left, as shares of the sprite's size. Alignments 1 to 8 go around the middle. */
static RsMapPoint pivot_of(const cJSON *sprite, const char *key)
{
    int alignment = (int)rs_unity_number(sprite, "alignment", 0);
    RsMapPoint own = rs_unity_pair(sprite, key, 0.5);
    if (alignment < 0 || alignment > 8)
        return (RsMapPoint){CLAMP(own.x, -100, 100), 1 - CLAMP(own.y, -100, 100)};
    div_t place = div(alignment == 0 ? 4 : alignment - (alignment < 5), 3);
    return (RsMapPoint){place.rem / 2.0, place.quot / 2.0};
}

static int pixels(const cJSON *rect, const char *key)
{
    double number = rs_unity_number(rect, key, 0);
    return (int)CLAMP(number, 0, RS_PNG_MAX_SIDE);
}

/* `sprite` is NULL where the whole texture is one. */
static void give_picture(RsMapTile *tile, const Asset *texture, const cJSON *sprite)
{
    const cJSON *rect = rs_scene_get(sprite, "rect");
    RsMapPoint pivot =
        sprite ? pivot_of(sprite, "pivot")
               : pivot_of(rs_scene_get(texture->meta, "TextureImporter"), "spritePivot");
    tile->rect = sprite ? (RsRect){pixels(rect, "x"),
                                   texture->height - pixels(rect, "y") - pixels(rect, "height"),
                                   pixels(rect, "width"), pixels(rect, "height")}
                        : (RsRect){0, 0, texture->width, texture->height};
    tile->image = g_strdup(texture->path);
    tile->is_centred = TRUE;
    tile->shift =
        (RsMapPoint){(0.5 - pivot.x) * tile->rect.width, (0.5 - pivot.y) * tile->rect.height};
}

void rs_unity_read_fields(RsSource *source, const cJSON *body, GPtrArray *properties)
{
    const cJSON *field;
    cJSON_ArrayForEach (field, body) {
        if (!field->string || g_str_has_prefix(field->string, "m_") ||
            g_str_equal(field->string, "serializedVersion") ||
            g_str_equal(rs_unity_text(field, "fileID"), "0"))
            continue;
        const char *text = field->valuestring;
        if (!text || strstr(field->string, ".Array.") ||
            properties->len >= RS_SOURCE_MAX_PROPERTIES) {
            rs_tally_add(source->left_out, text || field->child, "script field",
                         "holding a list, a structure or an asset", field->string);
            continue;
        }
        RsMapType type = strpbrk(text, ".eE") ? RS_MAP_FLOAT : RS_MAP_INT;
        rs_map_property_set(properties, field->string,
                            isnan(rs_scene_number(field, NAN)) ? RS_MAP_TEXT : type, text);
    }
}

static void describe_tile(RsUnityAssets *assets, RsMapTile *tile, const cJSON *reference)
{
    Asset *asset = find_asset(assets, reference);
    if (asset->path && !asset->objects) {
        g_autofree char *text = rs_text_load(asset->path, NULL, NULL);
        asset->objects = text ? rs_unity_parse(text, asset->path, NULL) : NULL;
    }
    for (guint i = 0; asset->objects && i < asset->objects->len; i++) {
        const RsUnityObject *object = asset->objects->pdata[i];
        const char *name = rs_unity_text(object->body, "m_Name");
        if (!g_str_equal(object->id, rs_unity_text(reference, "fileID")))
            continue;
        tile->class_name = g_strdup(*name ? name : asset->name);
        rs_unity_read_fields(assets->source, object->body, tile->properties);
        return;
    }
    rs_tally_add(assets->source->left_out, *rs_unity_text(reference, "guid") && !asset->is_counted,
                 "tile asset", "that could not be found or read", rs_unity_text(reference, "guid"));
    asset->is_counted = TRUE;
}

guint32 rs_unity_tile(RsUnityAssets *assets, const RsTileMap *map, const cJSON *asset,
                      const cJSON *sprite, gboolean collides, GError **error)
{
    const char *guid = rs_unity_text(sprite, "guid"), *id = rs_unity_text(sprite, "fileID");
    g_autofree char *key = g_strjoin(" ", guid, id, rs_unity_text(asset, "guid"),
                                     rs_unity_text(asset, "fileID"), collides ? "+" : "", NULL);
    guint32 place = GPOINTER_TO_UINT(g_hash_table_lookup(assets->tiles, key));
    if (place)
        return place;
    Asset *texture = find_asset(assets, sprite);
    const cJSON *importer = read_texture(assets, texture);
    gboolean is_whole = importer && rs_unity_number(importer, "spriteMode", 1) < 2;
    guint listed = importer ? GPOINTER_TO_UINT(g_hash_table_lookup(texture->sprites, id)) : 0;
    if (!texture->tileset) {
        const char *name = texture->name ? texture->name : guid;
        texture->tileset =
            rs_map_catalogue_add_tileset(assets->source->catalogue, *name ? name : "none");
        texture->tileset->tile_width = map->cell_width;
        texture->tileset->tile_height = map->cell_height;
    }
    /* A sprite that is not found still needs a number that is the same in every file. */
    guint unlisted = (guint)(g_ascii_strtoull(id, NULL, 10) - FIRST_SPRITE_ID) / 2 % 1000000;
    place =
        rs_scene_add_tile(assets->source, texture->tileset,
                          is_whole || !*guid ? 0 : (int)(listed ? listed - 1 : unlisted), error);
    if (!place)
        return 0;
    g_hash_table_insert(assets->tiles, g_steal_pointer(&key), GUINT_TO_POINTER(place));
    RsMapTile *tile = assets->source->catalogue->tiles->pdata[place];
    tile->is_invisible = !*guid;
    if ((is_whole || listed) && texture->height > 0)
        give_picture(tile, texture, is_whole ? NULL : texture->listed->pdata[listed - 1]);
    else
        rs_tally_add(assets->source->left_out, !tile->is_invisible, "sprite",
                     "whose texture or .meta file was not found", texture->tileset->name);
    describe_tile(assets, tile, asset);
    if (collides)
        rs_scene_set_box(rs_map_object_add(tile->colliders), RS_MAP_RECTANGLE,
                         (RsMapPoint){map->cell_width, map->cell_height},
                         (RsAffine){1, 0, 0, 1, map->cell_width / 2.0, map->cell_height / 2.0});
    return place;
}
