#include "authoring/tileset_sheet.h"

#include "base/error.h"
#include "io/file.h"
#include "io/png_read.h"
#include "io/png_write.h"
#include "theme/compiler.h"

#define FOLDER "tileset"
#define PACKED_FILE "sheet.png"
#define PACKED_COLUMNS 16

void rs_tileset_sheet_clear(RsTilesetSheet *sheet)
{
    rs_image_free(sheet->image);
    g_free(sheet->image_file);
    g_free(sheet->tileset_file);
    g_clear_pointer(&sheet->places, g_array_unref);
}

static char *whole_path(const RsTileset *tileset, const char *source)
{
    g_autofree char *path = source ? rs_file_beside(tileset->path, source) : NULL;
    return g_canonicalize_filename(path ? path : tileset->path, NULL);
}

static void widen_to_hold(char **folder, const RsTileset *tileset, const char *source)
{
    g_autofree char *path = whole_path(tileset, source);
    g_autofree char *way = rs_file_relative(*folder, path);
    for (const char *rest = way; g_str_has_prefix(rest, "../"); rest += 3) {
        g_autofree char *below = *folder;
        *folder = g_path_get_dirname(below);
    }
}

/* The deepest folder that holds the tileset and its images. */
static char *find_top(const RsTileset *tileset)
{
    g_autofree char *own = whole_path(tileset, NULL);
    char *top = g_path_get_dirname(own);
    widen_to_hold(&top, tileset, tileset->image.source);
    RS_ARRAY_EACH (const RsTilesetTile, tile, tileset->tiles)
        widen_to_hold(&top, tileset, tile->image.source);
    return top;
}

/* Returns its path from the theme's folder. A NULL `source` is the tileset itself. */
static char *copy_file(const RsTileset *tileset, const char *source, const char *top,
                       GHashTable *files, GError **error)
{
    g_autofree char *path = whole_path(tileset, source);
    GBytes *bytes = rs_file_read_bytes(path, error);
    if (!bytes)
        return NULL;
    g_autofree char *way = rs_file_relative(top, path);
    char *file = g_strconcat(FOLDER "/", way, NULL);
    g_hash_table_insert(files, g_strdup(file), bytes);
    return file;
}

static RsImage *load_image(const RsTileset *tileset, const char *source, GError **error)
{
    g_autofree char *path = rs_file_beside(tileset->path, source);
    return rs_png_load(path, error);
}

/* The size that most of the pictures have. */
static RsPoint commonest_size(const GPtrArray *pictures)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    RsPoint best = {1, 1};
    int most = 0;
    for (guint i = 0; i < pictures->len; i++) {
        const RsImage *picture = pictures->pdata[i];
        gpointer key = GINT_TO_POINTER(picture->width << 16 | picture->height);
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, key)) + 1;
        g_hash_table_insert(counts, key, GINT_TO_POINTER(count));
        if (count > most || (count == most && picture->width * picture->height < best.x * best.y)) {
            most = count;
            best = (RsPoint){picture->width, picture->height};
        }
    }
    return best;
}

/* In rows, each picture on the bottom left of its cells. */
static gboolean pack(const RsTileset *tileset, const GPtrArray *pictures, RsTilesetSheet *sheet,
                     GError **error)
{
    RsPoint size = commonest_size(pictures), next = {0};
    RsRect all = {0, 0, 1, 1};
    sheet->grid = (RsSheetGrid){size.x, size.y};
    sheet->places = g_array_new(FALSE, FALSE, sizeof(RsRect));
    for (guint i = 0; i < pictures->len; i++) {
        const RsImage *picture = pictures->pdata[i];
        int columns = (picture->width + size.x - 1) / size.x;
        if (next.x > 0 && next.x + columns > PACKED_COLUMNS)
            next = (RsPoint){0, all.height};
        RsRect cells = {next.x, next.y, columns, (picture->height + size.y - 1) / size.y};
        g_array_append_val(sheet->places, cells);
        all = rs_rect_union(all, cells);
        next.x += columns;
    }
    RsRect area = rs_sheet_grid_area(sheet->grid, all);
    if (MAX(area.width, area.height) > RS_PNG_MAX_SIDE ||
        (gint64)area.width * area.height > RS_PNG_MAX_PIXELS)
        return rs_error_at(error, tileset->path, 0, 0,
                           "these images do not fit on one sheet; split the tileset");
    sheet->image = rs_image_new(area.width, area.height);
    for (guint i = 0; i < pictures->len; i++) {
        const RsImage *picture = pictures->pdata[i];
        area = rs_sheet_grid_area(sheet->grid, g_array_index(sheet->places, RsRect, i));
        rs_image_copy(sheet->image, area.x, area.y + area.height - picture->height, picture,
                      rs_image_bounds(picture));
    }
    return TRUE;
}

static gboolean make_from_collection(const RsTileset *tileset, const char *top,
                                     RsTilesetSheet *sheet, GHashTable *files, GError **error)
{
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)rs_image_free);
    RS_ARRAY_EACH (const RsTilesetTile, tile, tileset->tiles) {
        if (!tile->image.source)
            return rs_tileset_fail(tile->place, error, "tile %d has no image in this tileset",
                                   tile->id);
        g_autofree char *copy = copy_file(tileset, tile->image.source, top, files, error);
        g_autoptr(RsImage) image = copy ? load_image(tileset, tile->image.source, error) : NULL;
        if (!image)
            return FALSE;
        if (tile->image.has_key)
            rs_image_clear_colour(image, tile->image.key);
        g_ptr_array_add(pictures, rs_tileset_tile_cut(tile, image));
    }
    if (pictures->len == 0)
        return rs_error_at(error, tileset->path, 0, 0, "this tileset has no image");
    if (!pack(tileset, pictures, sheet, error))
        return FALSE;
    sheet->image_file = g_strdup(PACKED_FILE);
    g_hash_table_insert(files, g_strdup(PACKED_FILE), rs_png_encode(sheet->image));
    return TRUE;
}

/* The cells of the tile `id`; empty when there is none. */
static RsRect cells_of(const RsTileset *tileset, const RsTilesetSheet *sheet, int id)
{
    const RsTilesetTile *tile = rs_tileset_tile(tileset, id);
    if (sheet->places)
        return tile ? g_array_index(sheet->places, RsRect,
                                    tile - (const RsTilesetTile *)tileset->tiles->data)
                    : (RsRect){0};
    RsPoint count = rs_sheet_grid_count(sheet->grid, sheet->image);
    return id < count.x * count.y ? (RsRect){id % count.x, id / count.x, 1, 1} : (RsRect){0};
}

static gboolean check_frames(const RsTileset *tileset, const RsTilesetSheet *sheet, GError **error)
{
    RS_ARRAY_EACH (const RsTilesetTile, tile, tileset->tiles) {
        if (tile->frames->len > RS_FRAMES_MAX)
            return rs_tileset_fail(tile->place, error,
                                   "this animation is over the limit of %d frames", RS_FRAMES_MAX);
        RS_ARRAY_EACH (const RsTilesetFrame, frame, tile->frames)
            if (rs_rect_is_empty(cells_of(tileset, sheet, frame->id)))
                return rs_tileset_fail(tile->place, error,
                                       "this animation shows tile %d, which the tileset lacks",
                                       frame->id);
    }
    return TRUE;
}

gboolean rs_tileset_sheet_make(const RsTileset *tileset, RsTilesetSheet *sheet, GHashTable *files,
                               GError **error)
{
    g_autofree char *top = find_top(tileset);
    sheet->tileset_file = copy_file(tileset, NULL, top, files, error);
    if (!sheet->tileset_file)
        return FALSE;
    if (tileset->image.source) {
        sheet->grid = tileset->grid;
        if (MIN(sheet->grid.tile_width, sheet->grid.tile_height) < 1)
            return rs_error_at(error, tileset->path, 0, 0, "this tileset gives no tile size");
        sheet->image_file = copy_file(tileset, tileset->image.source, top, files, error);
        sheet->image = sheet->image_file ? load_image(tileset, tileset->image.source, error) : NULL;
        if (!sheet->image)
            return FALSE;
    } else if (!make_from_collection(tileset, top, sheet, files, error)) {
        return FALSE;
    }
    sheet->cell = rs_sheet_grid_cell(sheet->grid);
    if (MAX(sheet->cell.x, sheet->cell.y) > RS_THEME_MAX_TILE_SIDE)
        return rs_error_at(error, tileset->path, 0, 0,
                           "these tiles are over the limit of %d pixels", RS_THEME_MAX_TILE_SIDE);
    return check_frames(tileset, sheet, error);
}

static cJSON *pair(int x, int y)
{
    return cJSON_CreateIntArray((int[]){x, y}, 2);
}

static void add_frames(const RsTileset *tileset, const RsTilesetSheet *sheet,
                       const RsTilesetTile *tile, cJSON *entry)
{
    cJSON *frames = cJSON_AddArrayToObject(entry, "frames");
    cJSON *times = cJSON_AddArrayToObject(entry, "duration");
    RS_ARRAY_EACH (const RsTilesetFrame, frame, tile->frames) {
        RsRect cells = cells_of(tileset, sheet, frame->id);
        cJSON_AddItemToArray(frames, pair(cells.x, cells.y));
        cJSON_AddItemToArray(times,
                             cJSON_CreateNumber(CLAMP(frame->duration, 1, RS_LONGEST_FRAME_MS)));
    }
}

/* A file's name serves unless it is taken, or is one that the theme's own tiles may get. */
static char *name_tile(const RsTilesetTile *tile, const cJSON *tiles)
{
    static const char *const kept[] = {"", "none", "floor", "pit", "door", "start", "end", NULL};
    g_autofree char *stem = tile->frames->len ? g_strdup("tile") : rs_file_stem(tile->image.source);
    g_strdelimit(stem, ". ", '-');
    if (tile->frames->len || g_strv_contains(kept, stem) || cJSON_HasObjectItem(tiles, stem))
        return g_strdup_printf("%s-%d", stem, tile->id);
    return g_steal_pointer(&stem);
}

int rs_tileset_sheet_add_tiles(const RsTileset *tileset, const RsTilesetSheet *sheet,
                               const char *name, cJSON *tiles)
{
    int animations = 0;
    RS_ARRAY_EACH (const RsTilesetTile, tile, tileset->tiles) {
        gboolean animated = tile->frames->len > 0;
        RsRect cells =
            cells_of(tileset, sheet,
                     animated ? g_array_index(tile->frames, RsTilesetFrame, 0).id : tile->id);
        /* What is too large for one tile stays on the sheet, to be picked in parts. */
        if (!animated && (!sheet->places || MAX(cells.width, cells.height) > RS_ART_REACH))
            continue;
        g_autofree char *own = name_tile(tile, tiles);
        cJSON *entry = cJSON_AddObjectToObject(tiles, own);
        cJSON_AddStringToObject(entry, "sheet", name);
        if (animated)
            add_frames(tileset, sheet, tile, entry);
        else
            rs_json_set(entry, "at", pair(cells.x, cells.y));
        if (cells.width * cells.height > 1)
            rs_json_set(entry, "size", pair(cells.width, cells.height));
        animations += animated;
    }
    return animations;
}
