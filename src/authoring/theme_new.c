#include "authoring/theme_new.h"

#include "authoring/layout_guide.h"
#include "authoring/sheet_guess.h"
#include "authoring/tileset_sheet.h"
#include "base/error.h"
#include "io/file.h"
#include "io/json.h"
#include "io/png_read.h"
#include "io/png_write.h"
#include "io/text.h"
#include "io/write.h"
#include "render/label.h"
#include "render/marker_art.h"
#include "theme/theme.h"

#include <glib/gstdio.h>

#define USUAL_TILE 16
#define CAPTION_WIDTH 40

typedef struct {
    RsNewTheme *plan;
    const char *folder;
    RsMarkers *markers;
    cJSON *json;
    GHashTable *files; /* the way from the folder -> GBytes */
    const char *sheet; /* the name of the one that was added last */
} Maker;

static void maker_clear(Maker *maker)
{
    rs_markers_unref(maker->markers);
    cJSON_Delete(maker->json);
    g_hash_table_unref(maker->files);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Maker, maker_clear)

static cJSON *add_entry(Maker *maker, const char *section, const char *name)
{
    return cJSON_AddObjectToObject(cJSON_GetObjectItem(maker->json, section), name);
}

/* Takes `bytes`. */
static cJSON *add_sheet(Maker *maker, const char *name, GBytes *bytes)
{
    g_autofree char *file = g_strconcat(name, ".png", NULL);
    g_hash_table_insert(maker->files, g_strdup(file), bytes);
    maker->sheet = name;
    cJSON *entry = add_entry(maker, "sheets", name);
    cJSON_AddStringToObject(entry, "image", file);
    return entry;
}

/* Takes the marker's tile, or the walls' block, from the sheet that was added last. */
static void add_marker(Maker *maker, int marker, RsPoint place)
{
    const char *name = maker->markers->markers[marker].name;
    cJSON *entry = add_entry(maker, "markers", name);
    cJSON *source = marker == RS_WALL ? entry : add_entry(maker, "tiles", name);
    cJSON_AddStringToObject(entry, marker == RS_WALL ? "layout" : "tile",
                            marker == RS_WALL ? maker->plan->layout->name : name);
    cJSON_AddStringToObject(source, "sheet", maker->sheet);
    rs_json_set(source, "at", cJSON_CreateIntArray((int[]){place.x, place.y}, 2));
    if (marker == RS_WALL)
        rs_json_set_strings(entry, "joins", (char *[]){"wall", "door", NULL});
    if (marker != RS_FLOOR)
        cJSON_AddStringToObject(entry, "under", "floor");
}

/* A column of plain tiles, each with its caption, to the right of `block` when there is one. */
static void add_plain_sheet(Maker *maker, const char *name, const RsImage *block)
{
    int width = maker->plan->cell.x, height = maker->plan->cell.y;
    int column = block ? block->width / width + 1 : 0, scale = MAX(height / 24, 1);
    int caption_columns = (CAPTION_WIDTH * scale + width - 1) / width;
    g_autoptr(RsImage) image =
        rs_image_new((column + 1 + caption_columns) * width,
                     MAX(block ? block->height : 0, (RS_BUILT_IN_MARKERS - RS_FLOOR) * height));
    if (block)
        rs_image_copy(image, 0, 0, block, rs_image_bounds(block));
    for (int marker = RS_FLOOR; marker < RS_BUILT_IN_MARKERS; marker++) {
        RsRect cell = {column * width, (marker - RS_FLOOR) * height, width, height};
        rs_marker_art_draw(maker->markers, marker, image, cell);
        rs_label_draw(image, cell.x + width + 3,
                      cell.y + (height - RS_LABEL_HEIGHT * scale + 2) / 2,
                      maker->markers->markers[marker].name, scale, rs_pixel_from_colour(0x808080));
    }
    add_sheet(maker, name, rs_png_encode(image));
    if (block)
        add_marker(maker, RS_WALL, (RsPoint){0, 0});
    for (int marker = RS_FLOOR; marker < RS_BUILT_IN_MARKERS; marker++)
        if (!maker->plan->sheet || maker->plan->places[marker].x < 0)
            add_marker(maker, marker, (RsPoint){column, marker - RS_FLOOR});
}

static void fill_in_grid(RsSheetGrid *grid, RsSheetGrid guess)
{
    /* The gaps that go with another tile size say nothing. */
    gboolean agrees = grid->tile_width < 0 || grid->tile_width == guess.tile_width;
    if (grid->tile_width < 0) {
        grid->tile_width = guess.tile_width;
        grid->tile_height = guess.tile_height;
    }
    grid->extra_top = grid->margin >= 0 ? grid->extra_top : agrees * guess.extra_top;
    grid->margin = grid->margin >= 0 ? grid->margin : agrees * guess.margin;
    grid->spacing = grid->spacing >= 0 ? grid->spacing : agrees * guess.spacing;
}

static void fill_in_cell(RsNewTheme *plan)
{
    if (plan->cell.x <= 0)
        plan->cell = (RsPoint){plan->grid.tile_width, plan->grid.tile_height};
}

static void add_blank_sheet(Maker *maker, const char *name)
{
    RsNewTheme *plan = maker->plan;
    fill_in_grid(&plan->grid, (RsSheetGrid){USUAL_TILE, USUAL_TILE});
    fill_in_cell(plan);
    g_autoptr(RsImage) block = rs_layout_guide_draw(plan->layout, plan->cell.x, plan->cell.y,
                                                    maker->markers->markers[RS_WALL].colour, TRUE);
    add_plain_sheet(maker, name, block);
}

/* A sheet of just the layout's shape is taken to be the layout's block. */
static RsSheetGrid guess_grid(const RsNewTheme *plan, const RsImage *image)
{
    RsSheetGrid guess = rs_sheet_grid_guess(image);
    int size = image->width / plan->layout->columns;
    RsPoint count = rs_sheet_grid_count(guess, image);
    gboolean whole = size * plan->layout->columns == image->width &&
                     size * plan->layout->rows == image->height && size <= 64;
    gboolean holds =
        count.x == plan->layout->columns || (guess.margin > 0 && count.x > plan->layout->columns);
    return whole && !holds ? (RsSheetGrid){size, size} : guess;
}

static gboolean check_places(const Maker *maker, const RsImage *image, GError **error)
{
    const RsNewTheme *plan = maker->plan;
    RsPoint count = rs_sheet_grid_count(plan->grid, image);
    for (int marker = RS_WALL; marker < RS_BUILT_IN_MARKERS; marker++) {
        RsPoint place = plan->places[marker];
        if (place.x < 0)
            continue;
        RsPoint size = marker == RS_WALL ? (RsPoint){plan->layout->columns, plan->layout->rows}
                                         : (RsPoint){1, 1};
        if (place.x > count.x - size.x || place.y > count.y - size.y)
            return rs_error_at(
                error, plan->sheet, 0, 0,
                "the %s needs %dx%d tiles at %d,%d, but the sheet has %dx%d tiles of "
                "%dx%d pixels; give another place, layout or tile size",
                maker->markers->markers[marker].name, size.x, size.y, place.x, place.y, count.x,
                count.y, plan->grid.tile_width, plan->grid.tile_height);
    }
    return TRUE;
}

static void describe_sheet(const RsNewTheme *plan, cJSON *entry)
{
    RsSheetGrid grid = plan->grid;
    if (grid.tile_width != plan->cell.x || grid.tile_height != plan->cell.y)
        rs_json_set(entry, "tile_size",
                    cJSON_CreateIntArray((int[]){grid.tile_width, grid.tile_height}, 2));
    if (grid.extra_top)
        rs_json_set(entry, "margin",
                    cJSON_CreateIntArray((int[]){grid.margin, grid.margin + grid.extra_top}, 2));
    else if (grid.margin > 0)
        cJSON_AddNumberToObject(entry, "margin", grid.margin);
    if (grid.spacing > 0)
        cJSON_AddNumberToObject(entry, "spacing", grid.spacing);
    g_autofree char *key = plan->has_key ? g_strdup_printf("#%06x", plan->key) : NULL;
    rs_json_set_text(entry, "transparent", key);
}

/* Describes the sheet that was added last, and takes the plan's places from it. */
static gboolean use_sheet(Maker *maker, cJSON *entry, const RsImage *image, GError **error)
{
    RsNewTheme *plan = maker->plan;
    fill_in_cell(plan);
    if (!plan->key_given) {
        RsKeyGuess guess = rs_sheet_key_guess(image, &plan->key);
        plan->has_key = guess == RS_KEY_LIKELY;
        plan->offers_key = guess == RS_KEY_POSSIBLE;
    }
    if (!check_places(maker, image, error))
        return FALSE;
    describe_sheet(plan, entry);
    gboolean complete = TRUE;
    for (int marker = RS_WALL; marker < RS_BUILT_IN_MARKERS; marker++) {
        complete &= plan->places[marker].x >= 0 || marker == RS_WALL;
        if (plan->places[marker].x >= 0)
            add_marker(maker, marker, plan->places[marker]);
    }
    if (!cJSON_HasObjectItem(cJSON_GetObjectItem(maker->json, "markers"), "wall"))
        add_blank_sheet(maker, "plain");
    else if (!complete)
        add_plain_sheet(maker, "plain", NULL);
    return TRUE;
}

static gboolean add_picture(Maker *maker, GError **error)
{
    RsNewTheme *plan = maker->plan;
    gsize size = 0;
    char *bytes = rs_file_read(plan->sheet, &size, error);
    if (!bytes)
        return FALSE;
    cJSON *entry = add_sheet(maker, "sheet", g_bytes_new_take(bytes, size));
    g_autoptr(RsImage) image = rs_png_decode(bytes, size, plan->sheet, error);
    if (!image)
        return FALSE;
    fill_in_grid(&plan->grid, guess_grid(plan, image));
    return use_sheet(maker, entry, image, error);
}

static void add_wang_wall(Maker *maker, const RsTileset *tileset, const char *file)
{
    const char *colour = maker->plan->wang_colour;
    cJSON *entry = add_entry(maker, "markers", "wall");
    cJSON *wang = cJSON_AddObjectToObject(entry, "wang");
    cJSON_AddStringToObject(wang, "tileset", file);
    RS_ARRAY_EACH (const RsWangSet, set, tileset->wang_sets)
        for (guint i = 0; colour && i < set->colours->len; i++)
            if (rs_text_same(set->colours->pdata[i], colour))
                rs_json_set_text(wang, "set", set->name);
    rs_json_set_text(wang, "colour", colour);
    rs_json_set_strings(entry, "joins", (char *[]){"wall", "door", NULL});
    cJSON_AddStringToObject(entry, "under", "floor");
    maker->plan->layout = NULL;
}

/* With no `layout_given`, the walls are the tileset's Wang set, or else plain. */
static gboolean add_tileset(Maker *maker, gboolean layout_given, GError **error)
{
    RsNewTheme *plan = maker->plan;
    g_autoptr(RsTileset) tileset = rs_tileset_load(plan->sheet, error);
    g_auto(RsTilesetSheet) sheet = {0};
    if (!tileset || !rs_tileset_sheet_make(tileset, &sheet, maker->files, error))
        return FALSE;
    maker->sheet = "sheet";
    cJSON *entry = add_entry(maker, "sheets", maker->sheet);
    cJSON_AddStringToObject(entry, "image", sheet.image_file);
    fill_in_grid(&plan->grid, sheet.grid);
    plan->cell = plan->cell.x > 0 ? plan->cell : sheet.cell;
    if (!plan->key_given && tileset->image.has_key) {
        plan->key_given = plan->has_key = TRUE;
        plan->key = tileset->image.key;
    }
    plan->animations = rs_tileset_sheet_add_tiles(tileset, &sheet, maker->sheet,
                                                  cJSON_GetObjectItem(maker->json, "tiles"));
    plan->shaped_tiles = tileset->shaped_tiles;
    plan->has_offset = tileset->has_offset;
    if (!layout_given)
        plan->places[RS_WALL].x = -1;
    if (!layout_given && (tileset->wang_sets->len > 0 || plan->wang_colour))
        add_wang_wall(maker, tileset, sheet.tileset_file);
    return use_sheet(maker, entry, sheet.image, error);
}

static gboolean write_files(const Maker *maker, GError **error)
{
    g_autofree char *path = g_build_filename(maker->folder, RS_THEME_FILE, NULL);
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
    gboolean sound = rs_write_expect(path, NULL, error);
    GHashTableIter files;
    g_hash_table_iter_init(&files, maker->files);
    for (gpointer way, content; sound && g_hash_table_iter_next(&files, &way, &content);) {
        g_autofree char *target = g_build_filename(maker->folder, way, NULL);
        if (rs_file_holds(target, content)) /* the one that was given lies there */
            continue;
        sound = rs_write_source(target, NULL, content, error);
        if (sound)
            g_ptr_array_add(written, g_steal_pointer(&target));
    }
    g_autofree char *text = rs_json_print(maker->json);
    g_autoptr(RsTheme) theme = sound ? rs_theme_parse(text, strlen(text), path, error) : NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    if (theme && rs_write_source(path, NULL, bytes, error))
        return TRUE;
    for (guint i = 0; i < written->len; i++)
        g_unlink(written->pdata[i]);
    return FALSE;
}

gboolean rs_theme_new_write(RsNewTheme *plan, const char *folder, GError **error)
{
    g_auto(Maker) maker = {
        plan, folder, rs_markers_new_built_in(), cJSON_CreateObject(),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref)};
    gboolean layout_given = plan->layout != NULL;
    plan->layout = layout_given ? plan->layout : rs_layout_find(RS_USUAL_LAYOUT);
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *name =
        plan->name ? g_utf8_make_valid(plan->name, -1) : g_filename_display_basename(whole);
    cJSON_AddNumberToObject(maker.json, "format", 1);
    cJSON_AddStringToObject(maker.json, "name", name);
    cJSON_AddNullToObject(maker.json, "tile_size");
    cJSON_AddObjectToObject(maker.json, "sheets");
    cJSON_AddObjectToObject(maker.json, "tiles");
    cJSON_AddObjectToObject(maker.json, "markers");
    if (!plan->sheet)
        add_blank_sheet(&maker, "sheet");
    else if (rs_tileset_is_file_name(plan->sheet) ? !add_tileset(&maker, layout_given, error)
                                                  : !add_picture(&maker, error))
        return FALSE;
    rs_json_set(maker.json, "tile_size",
                cJSON_CreateIntArray((int[]){plan->cell.x, plan->cell.y}, 2));
    return write_files(&maker, error);
}

char *rs_theme_new_describe_loss(const RsNewTheme *plan)
{
    GString *text = g_string_new(NULL);
    if (plan->shaped_tiles)
        g_string_printf(text,
                        "The collision shapes of %d tile%s were left out; give markers or tiles a "
                        "collider.",
                        plan->shaped_tiles, rs_text_plural(plan->shaped_tiles));
    if (plan->has_offset)
        g_string_append_printf(text, "%sThe drawing offset was left out; give tiles an offset.",
                               text->len ? " " : "");
    return g_string_free(text, text->len == 0);
}
