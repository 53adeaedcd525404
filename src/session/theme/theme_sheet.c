#include "session/theme/theme_sheet.h"

#include "authoring/sheet_guess.h"
#include "io/file.h"
#include "io/png_read.h"
#include "io/text.h"
#include "session/theme/theme_json.h"
#include "theme/layout.h"

static const cJSON *first_sheet(const RsThemeDocument *document)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(document->view, "sheets"), 0);
}

GStrv rs_theme_sheet_list(const RsThemeDocument *document)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const cJSON *sheet = first_sheet(document); sheet; sheet = sheet->next)
        g_strv_builder_add(names, sheet->string);
    return g_strv_builder_end(names);
}

RsPoint rs_theme_sheet_cell_size(const RsThemeDocument *document)
{
    return rs_theme_json_pair(document->view, "tile_size",
                              (RsPoint){document->theme->tile_width, document->theme->tile_height});
}

static void write_grid(cJSON *entry, RsSheetGrid grid, RsPoint cell)
{
    RsPoint size = {grid.tile_width, grid.tile_height};
    if (size.x != cell.x || size.y != cell.y)
        rs_theme_json_set_pair(entry, "tile_size", size);
    else
        rs_json_set(entry, "tile_size", NULL);
    if (grid.extra_top)
        rs_theme_json_set_pair(entry, "margin",
                               (RsPoint){grid.margin, grid.margin + grid.extra_top});
    else
        rs_theme_json_set_number(entry, "margin", grid.margin, 0);
    rs_theme_json_set_number(entry, "spacing", grid.spacing, 0);
}

static void write_key(cJSON *entry, const guint32 *key)
{
    g_autofree char *text = key ? g_strdup_printf("#%06x", *key) : NULL;
    rs_json_set_text(entry, "transparent", text);
}

/* While a theme has one sheet, its tiles and layouts need not name it. */
static void name_sheet_in(cJSON *value, const char *sheet)
{
    if (!cJSON_GetObjectItem(value, "sheet") &&
        cJSON_IsString(cJSON_GetObjectItem(value, "layout")))
        cJSON_AddStringToObject(value, "sheet", sheet);
    for (cJSON *child = value->child; child; child = child->next)
        name_sheet_in(child, sheet);
}

void rs_theme_sheet_name_only(RsThemeDocument *document)
{
    const cJSON *sheet = first_sheet(document),
                *tiles = cJSON_GetObjectItem(document->parent.json, "tiles");
    if (!sheet || sheet->next)
        return;
    name_sheet_in(document->parent.json, sheet->string);
    for (cJSON *tile = tiles ? tiles->child : NULL; tile; tile = tile->next)
        if (!cJSON_GetObjectItem(tile, "sheet"))
            cJSON_AddStringToObject(tile, "sheet", sheet->string);
}

/* Pixels cannot tell that tiles are taller than wide, but a name such as "walls-16x32" can. */
static RsSheetGrid guess_grid(const RsImage *image, const char *stem)
{
    RsSheetGrid grid = rs_sheet_grid_guess(image);
    g_autofree char *tall =
        g_strdup_printf("(^|[^0-9])%dx%d($|[^0-9])", grid.tile_width, 2 * grid.tile_height);
    if (g_regex_match_simple(tall, stem, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        grid.tile_height *= 2;
    return grid;
}

char *rs_theme_sheet_add(RsThemeDocument *document, const char *path, GError **error)
{
    g_autoptr(RsImage) image = rs_png_load(path, error);
    if (!image)
        return NULL;
    g_autofree char *stem = rs_file_stem(path);
    RsSheetGrid grid = guess_grid(image, stem);
    gboolean is_first = !first_sheet(document);
    if (is_first)
        rs_theme_json_set_pair(document->parent.json, "tile_size", rs_sheet_grid_cell(grid));
    rs_theme_sheet_name_only(document);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *safe = rs_file_safe_name(is_first ? "main" : stem);
    char *name = rs_theme_document_free_name(document, "sheets", safe);
    cJSON *entry = rs_theme_document_own_entry(document, "sheets", name);
    cJSON_AddStringToObject(entry, "image", whole);
    write_grid(entry, grid,
               is_first ? rs_sheet_grid_cell(grid) : rs_theme_sheet_cell_size(document));
    guint32 key = 0;
    write_key(entry, rs_sheet_key_guess(image, &key) == RS_KEY_LIKELY ? &key : NULL);
    rs_theme_document_commit(document);
    return name;
}

char *rs_theme_sheet_path(const RsThemeDocument *document, const char *sheet)
{
    const char *image =
        rs_theme_json_text(rs_theme_document_entry(document, "sheets", sheet), "image");
    return rs_file_beside(RS_DOCUMENT(document)->path, image ? image : "");
}

RsSheetGrid rs_theme_sheet_grid(const RsThemeDocument *document, const char *sheet)
{
    const cJSON *entry = rs_theme_document_entry(document, "sheets", sheet);
    RsPoint size = rs_theme_json_pair(entry, "tile_size", rs_theme_sheet_cell_size(document));
    RsPoint margin = rs_theme_json_pair(entry, "margin", (RsPoint){0, 0});
    int left = CLAMP(margin.x, 0, RS_PNG_MAX_SIDE);
    return (RsSheetGrid){MAX(size.x, 1), MAX(size.y, 1), left,
                         (int)CLAMP(rs_theme_json_number(entry, "spacing", 0), 0, RS_PNG_MAX_SIDE),
                         CLAMP(margin.y, 0, RS_PNG_MAX_SIDE) - left};
}

void rs_theme_sheet_set_grid(RsThemeDocument *document, const char *sheet, RsSheetGrid grid)
{
    RsPoint cell = rs_theme_sheet_cell_size(document);
    RsPoint suited = rs_sheet_grid_cell(rs_theme_sheet_grid(document, sheet));
    if (!first_sheet(document)->next && cell.x == suited.x && cell.y == suited.y) {
        cell = rs_sheet_grid_cell(grid);
        rs_theme_json_set_pair(document->parent.json, "tile_size", cell);
    }
    write_grid(rs_theme_document_own_entry(document, "sheets", sheet), grid, cell);
    rs_theme_document_commit(document);
}

void rs_theme_sheet_set_cell_size(RsThemeDocument *document, RsPoint cell)
{
    for (const cJSON *sheet = first_sheet(document); sheet; sheet = sheet->next)
        write_grid(rs_theme_document_own_entry(document, "sheets", sheet->string),
                   rs_theme_sheet_grid(document, sheet->string), cell);
    rs_theme_json_set_pair(document->parent.json, "tile_size", cell);
    rs_theme_document_commit(document);
}

gboolean rs_theme_sheet_key(const RsThemeDocument *document, const char *sheet, guint32 *key)
{
    const char *text =
        rs_theme_json_text(rs_theme_document_entry(document, "sheets", sheet), "transparent");
    return text && rs_text_parse_colour(text, key);
}

void rs_theme_sheet_set_key(RsThemeDocument *document, const char *sheet, const guint32 *key)
{
    write_key(rs_theme_document_own_entry(document, "sheets", sheet), key);
    rs_theme_document_commit(document);
}

RsImage *rs_theme_sheet_load(const RsThemeDocument *document, const char *sheet, GError **error)
{
    g_autofree char *path = rs_theme_sheet_path(document, sheet);
    RsImage *image = rs_png_load(path, error);
    guint32 key = 0;
    if (image && rs_theme_sheet_key(document, sheet, &key))
        rs_image_clear_colour(image, key);
    return image;
}

char *rs_theme_sheet_version(const RsThemeDocument *document, const char *sheet)
{
    g_autofree char *path = rs_theme_sheet_path(document, sheet);
    return g_strconcat(
        path, "\n",
        rs_theme_json_text(rs_theme_document_entry(document, "sheets", sheet), "transparent"),
        NULL);
}

void rs_theme_sheet_set_picture(RsThemeDocument *document, const char *sheet, const char *path,
                                RsSheetGrid grid, const guint32 *key)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    cJSON *entry = rs_theme_document_own_entry(document, "sheets", sheet);
    rs_json_set_text(entry, "image", whole);
    write_grid(entry, grid, rs_theme_sheet_cell_size(document));
    write_key(entry, key);
}

const char *rs_theme_sheet_of(const RsThemeDocument *document, const cJSON *entry)
{
    const char *named = rs_theme_json_text(entry, "sheet");
    return named || !first_sheet(document) ? named : first_sheet(document)->string;
}

RsRect rs_theme_sheet_cells_of(const cJSON *entry)
{
    const cJSON *at = cJSON_GetObjectItem(entry, "at");
    if (!at)
        at = cJSON_GetArrayItem(cJSON_GetObjectItem(entry, "frames"), 0);
    const char *name = rs_theme_json_text(entry, "layout");
    const RsLayout *layout = name ? rs_layout_find(name) : NULL;
    RsPoint size = layout ? (RsPoint){layout->columns, layout->rows}
                          : rs_theme_json_pair(entry, "size", (RsPoint){1, 1});
    if (cJSON_GetArraySize(at) == 2)
        return (RsRect){at->child->valueint, at->child->next->valueint, size.x, size.y};
    return layout ? (RsRect){0, 0, size.x, size.y} : (RsRect){0};
}

char *rs_theme_sheet_tile_at(RsThemeDocument *document, const char *sheet, RsRect cells,
                             const char *stem)
{
    gboolean is_large = cells.width * cells.height > 1;
    const cJSON *tiles = cJSON_GetObjectItem(document->view, "tiles");
    for (const cJSON *tile = tiles ? tiles->child : NULL; tile; tile = tile->next) {
        RsRect own = rs_theme_sheet_cells_of(tile);
        gboolean same_size = own.width == cells.width && own.height == cells.height;
        gboolean turned = cJSON_GetObjectItem(tile, "flip") || cJSON_GetObjectItem(tile, "rotate");
        if (!rs_rect_is_empty(own) && own.x == cells.x && own.y == cells.y && !turned &&
            (same_size ||
             (!is_large && !g_hash_table_contains(document->made_tiles, tile->string))) &&
            g_strcmp0(rs_theme_sheet_of(document, tile), sheet) == 0)
            return g_strdup(tile->string);
    }
    char *name = rs_theme_document_free_name(document, "tiles", stem);
    cJSON *entry = rs_theme_document_own_entry(document, "tiles", name);
    cJSON_AddStringToObject(entry, "sheet", sheet);
    rs_theme_json_set_pair(entry, "at", (RsPoint){cells.x, cells.y});
    if (is_large)
        rs_theme_json_set_pair(entry, "size", (RsPoint){cells.width, cells.height});
    g_hash_table_add(document->made_tiles, g_strdup(name));
    return name;
}
