#include "authoring/theme_new.h"

#include "authoring/layout_guide.h"
#include "authoring/sheet_guess.h"
#include "base/error.h"
#include "io/file.h"
#include "io/json.h"
#include "io/png_read.h"
#include "io/png_write.h"
#include "io/write.h"
#include "render/label.h"
#include "render/marker_art.h"
#include "theme/theme.h"

#include <glib/gstdio.h>

#define USUAL_TILE 16
#define CAPTION_WIDTH 40

/* A sheet of the new theme, and its file's bytes. */
typedef struct {
    const char *name;
    char *path;
    GBytes *bytes;
} Sheet;

typedef struct {
    RsNewTheme *plan;
    const char *folder;
    RsMarkers *markers;
    cJSON *json;
    Sheet sheets[2];
    int sheet_count;
} Maker;

static void maker_clear(Maker *maker)
{
    rs_markers_unref(maker->markers);
    cJSON_Delete(maker->json);
    for (int i = 0; i < maker->sheet_count; i++) {
        g_free(maker->sheets[i].path);
        g_bytes_unref(maker->sheets[i].bytes);
    }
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
    maker->sheets[maker->sheet_count++] =
        (Sheet){name, g_build_filename(maker->folder, file, NULL), bytes};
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
    cJSON_AddStringToObject(source, "sheet", maker->sheets[maker->sheet_count - 1].name);
    rs_json_set(source, "at", cJSON_CreateIntArray((int[]){place.x, place.y}, 2));
    if (marker == RS_WALL)
        rs_json_set_strings(entry, "joins", (char *[]){"wall", "door", NULL});
    if (marker != RS_FLOOR)
        cJSON_AddStringToObject(entry, "under", "floor");
}

/* A column of plain tiles, each with its caption, to the right of `block` when there is one. */
static void add_plain_sheet(Maker *maker, const char *name, const RsImage *block)
{
    int width = maker->plan->grid.tile_width, height = maker->plan->grid.tile_height;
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
        if (block || maker->plan->places[marker].x < 0)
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
    grid->margin = grid->margin >= 0 ? grid->margin : agrees * guess.margin;
    grid->spacing = grid->spacing >= 0 ? grid->spacing : agrees * guess.spacing;
}

static void add_blank_sheet(Maker *maker)
{
    RsNewTheme *plan = maker->plan;
    fill_in_grid(&plan->grid, (RsSheetGrid){USUAL_TILE, USUAL_TILE});
    g_autoptr(RsImage) block =
        rs_layout_guide_draw(plan->layout, plan->grid.tile_width, plan->grid.tile_height,
                             maker->markers->markers[RS_WALL].colour, TRUE);
    add_plain_sheet(maker, "sheet", block);
}

/* A sheet of just the layout's shape is taken to be the layout's block. */
static RsSheetGrid guess_grid(const RsNewTheme *plan, const RsImage *image)
{
    RsSheetGrid guess = rs_sheet_grid_guess(image);
    int size = image->width / plan->layout->columns;
    RsPoint count = rs_sheet_grid_count(guess, image);
    gboolean whole = size * plan->layout->columns == image->width &&
                     size * plan->layout->rows == image->height && size <= 64;
    return whole && count.x != plan->layout->columns ? (RsSheetGrid){size, size} : guess;
}

static gboolean check_places(const Maker *maker, const RsImage *image, GError **error)
{
    const RsNewTheme *plan = maker->plan;
    RsPoint count = rs_sheet_grid_count(plan->grid, image);
    for (int marker = RS_WALL; marker < RS_BUILT_IN_MARKERS; marker++) {
        RsPoint place = plan->places[marker];
        RsPoint size = marker == RS_WALL ? (RsPoint){plan->layout->columns, plan->layout->rows}
                                         : (RsPoint){1, 1};
        if (place.x > count.x - size.x || (place.x >= 0 && place.y > count.y - size.y))
            return rs_error_at(
                error, plan->sheet, 0, 0,
                "the %s needs %dx%d tiles at %d,%d, but the sheet has %dx%d tiles of "
                "%dx%d pixels; give another place, layout or tile size",
                maker->markers->markers[marker].name, size.x, size.y, place.x, place.y, count.x,
                count.y, plan->grid.tile_width, plan->grid.tile_height);
    }
    return TRUE;
}

static gboolean add_given_sheet(Maker *maker, GError **error)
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
    if (!check_places(maker, image, error))
        return FALSE;
    if (plan->grid.margin > 0)
        cJSON_AddNumberToObject(entry, "margin", plan->grid.margin);
    if (plan->grid.spacing > 0)
        cJSON_AddNumberToObject(entry, "spacing", plan->grid.spacing);
    gboolean complete = TRUE;
    for (int marker = RS_WALL; marker < RS_BUILT_IN_MARKERS; marker++) {
        complete &= plan->places[marker].x >= 0;
        if (plan->places[marker].x >= 0)
            add_marker(maker, marker, plan->places[marker]);
    }
    if (!complete)
        add_plain_sheet(maker, "plain", NULL);
    return TRUE;
}

static gboolean write_files(const Maker *maker, GError **error)
{
    g_autofree char *path = g_build_filename(maker->folder, RS_THEME_FILE, NULL);
    g_autoptr(GPtrArray) written = g_ptr_array_new();
    gboolean sound = rs_write_expect(path, NULL, error);
    for (int i = 0; sound && i < maker->sheet_count; i++) {
        const Sheet *sheet = &maker->sheets[i];
        if (rs_file_holds(sheet->path, sheet->bytes)) /* the one that was given lies there */
            continue;
        sound = rs_write_source(sheet->path, NULL, sheet->bytes, error);
        if (sound)
            g_ptr_array_add(written, sheet->path);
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
    g_auto(Maker) maker = {plan, folder, rs_markers_new_built_in(), cJSON_CreateObject()};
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
        add_blank_sheet(&maker);
    else if (!add_given_sheet(&maker, error))
        return FALSE;
    rs_json_set(maker.json, "tile_size",
                cJSON_CreateIntArray((int[]){plan->grid.tile_width, plan->grid.tile_height}, 2));
    return write_files(&maker, error);
}
