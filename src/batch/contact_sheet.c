#include "batch/contact_sheet.h"

#include "base/error.h"
#include "base/parallel.h"
#include "batch/output.h"
#include "io/png_write.h"
#include "render/label.h"
#include "render/marker_art.h"
#include "render/render.h"
#include "roll/roll.h"

#include <math.h>

#define GAP 12
#define PADDING 8
#define TITLE_SCALE 2
#define TITLE_HEIGHT (RS_LABEL_HEIGHT * TITLE_SCALE + 6)
#define CAPTION_HEIGHT (RS_LABEL_HEIGHT + 5)
#define MARKER_CELL 16
/* Pictures shrink until the sheet has about this many pixels, which viewers still open. */
#define EASY_PIXELS 48e6
#define MOST_ROW_PIXELS (48 * 1024 * 1024)

static const RsPoint smallest_picture = {96, 64}, largest_picture = {512, 384};
static const RsPixel paper = {24, 24, 28, 255}, card_colour = {42, 42, 49, 255},
                     well_colour = {30, 30, 35, 255}, title_colour = {240, 240, 244, 255},
                     caption_colour = {160, 160, 172, 255}, fault_colour = {246, 97, 81, 255};

typedef struct {
    const RsLibraryEntry *entry;
    RsPoint size; /* in cells; 0,0 when it cannot be read */
    GError *error;
} Card;

typedef struct {
    const RsContactSheet *sheet;
    GArray *cards;
    GPtrArray *views; /* each picture's theme; NULL for the markers */
    int columns;
    RsPoint picture, card; /* in pixels */
    RsImage *strip;        /* one row of cards, with half a gap above and below */
    guint first;           /* of those cards */
} Layout;

static void measure_room(guint index, guint worker, gpointer data)
{
    Card *card = &g_array_index((GArray *)data, Card, index);
    g_autoptr(RsRoom) room =
        rs_roll_own(rs_library_load_room(card->entry, &card->error), &card->error);
    if (room)
        card->size = (RsPoint){room->width, room->height};
}

static RsPoint cell_size(const RsTheme *theme)
{
    return theme ? (RsPoint){theme->tile_width, theme->tile_height}
                 : (RsPoint){MARKER_CELL, MARKER_CELL};
}

static RsPoint suit_rooms(const Layout *layout)
{
    RsPoint cells = {1, 1}, size = smallest_picture;
    RS_ARRAY_EACH (const Card, card, layout->cards)
        cells = (RsPoint){MAX(cells.x, card->size.x), MAX(cells.y, card->size.y)};
    for (guint i = 0; i < layout->views->len; i++) {
        RsPoint cell = cell_size(g_ptr_array_index(layout->views, i));
        size.x = CLAMP(cells.x * cell.x, size.x, largest_picture.x);
        size.y = CLAMP(cells.y * cell.y, size.y, largest_picture.y);
    }
    double count = (double)layout->cards->len * layout->views->len;
    while (count * size.x * size.y > EASY_PIXELS && size.x / 2 >= smallest_picture.x)
        size = (RsPoint){size.x / 2, size.y / 2};
    return size;
}

static void lay_out(Layout *layout)
{
    const RsContactSheet *sheet = layout->sheet;
    layout->picture = sheet->size.x > 0 ? sheet->size : suit_rooms(layout);
    layout->card = (RsPoint){PADDING + (int)layout->views->len * (layout->picture.x + PADDING),
                             PADDING + TITLE_HEIGHT + layout->picture.y + CAPTION_HEIGHT + 4};
    double even = sqrt(1.6 * layout->cards->len * layout->card.y / layout->card.x);
    int columns = sheet->columns > 0 ? sheet->columns : (int)lround(even);
    layout->columns = CLAMP(columns, 1, (int)layout->cards->len);
}

static RsImage *picture_of(const Layout *layout, const RsRoom *room, const RsTheme *theme)
{
    RsPoint box = layout->picture;
    if (!theme)
        return rs_marker_art_room(room, box.x, box.y, MARKER_CELL);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    return rs_render_thumbnail(finished, box.x, box.y);
}

static void draw_label(const Layout *layout, RsRect space, const char *text, int scale,
                       RsPixel colour)
{
    g_autofree char *fitted = rs_label_fit(text, space.width / scale);
    rs_label_draw(layout->strip, space.x, space.y, fitted, scale, colour);
}

static void draw_view(const Layout *layout, RsRect well, const RsRoom *room, const RsTheme *theme)
{
    rs_image_fill(layout->strip, well,
                  theme ? rs_pixel_from_colour(theme->background) : well_colour);
    g_autoptr(RsImage) picture = picture_of(layout, room, theme);
    rs_image_draw(layout->strip, well.x + (well.width - picture->width) / 2,
                  well.y + (well.height - picture->height) / 2, picture, rs_image_bounds(picture),
                  RS_TURN_NONE);
    draw_label(layout, (RsRect){well.x, well.y + well.height + 5, well.width},
               theme ? theme->id : "markers", 1, caption_colour);
}

/* The file's name, and the size and tags after it where they fit. */
static void draw_title(const Layout *layout, RsRect space, const Card *card, const RsRoom *room)
{
    const char *file = card->entry->file;
    g_autofree char *name =
        g_strndup(file, strlen(file) - (rs_room_is_file_name(file) ? strlen(RS_ROOM_SUFFIX) : 0));
    int scale = rs_label_width(name) * TITLE_SCALE <= space.width ? TITLE_SCALE : 1;
    draw_label(layout, space, name, scale, room ? title_colour : fault_colour);
    if (!room)
        return;
    g_autofree char *tags = g_strjoinv(", ", room->tags);
    g_autofree char *facts = g_strdup_printf("%dx%d  %s", room->width, room->height, tags);
    int left = space.width - rs_label_width(name) * scale - GAP;
    if (rs_label_width(g_strchomp(facts)) > left)
        facts[strcspn(facts, " ")] = '\0';
    if (rs_label_width(facts) <= left)
        rs_label_draw(layout->strip, space.x + space.width - rs_label_width(facts),
                      space.y + RS_LABEL_CAPITAL_HEIGHT * (scale - 1), facts, 1, caption_colour);
}

static void draw_card(guint column, guint worker, gpointer data)
{
    const Layout *layout = data;
    const Card *card = &g_array_index(layout->cards, Card, layout->first + column);
    RsRect frame = {GAP / 2 + (int)column * (layout->card.x + GAP), GAP / 2, layout->card.x,
                    layout->card.y};
    RsRect inside = rs_rect_grow(frame, -PADDING);
    RsRect well = {inside.x, inside.y + TITLE_HEIGHT, layout->picture.x, layout->picture.y};
    g_autoptr(RsRoom) room =
        card->error ? NULL : rs_roll_own(rs_library_load_room(card->entry, NULL), NULL);
    rs_image_fill(layout->strip, frame, card_colour);
    draw_title(layout, inside, card, room);
    if (!room)
        draw_label(layout, well, "cannot be read", 1, fault_colour);
    for (guint i = 0; room && i < layout->views->len; i++, well.x += well.width + PADDING)
        draw_view(layout, well, room, g_ptr_array_index(layout->views, i));
}

static void fill_row(int y, guint8 *rows, gsize stride, gpointer data)
{
    Layout *layout = data;
    RsImage *strip = layout->strip;
    if (y % strip->height == 0) {
        layout->first = y / strip->height * layout->columns;
        rs_image_fill(strip, rs_image_bounds(strip), paper);
        rs_parallel_run(MIN((guint)layout->columns, layout->cards->len - layout->first),
                        layout->sheet->jobs, draw_card, layout, NULL);
    }
    memcpy(rows, rs_image_at(strip, 0, y % strip->height), strip->width * sizeof(RsPixel));
}

static gboolean write_picture(Layout *layout, const char *path, GError **error)
{
    if (layout->cards->len == 0)
        return rs_error_at(error, path, 0, 0, "there are no rooms to draw; rooms end in .room");
    lay_out(layout);
    RsPoint step = {layout->card.x + GAP, layout->card.y + GAP};
    int rows = ((int)layout->cards->len + layout->columns - 1) / layout->columns;
    if ((gint64)layout->columns * step.x * step.y > MOST_ROW_PIXELS ||
        (gint64)rows * step.y > G_MAXINT)
        return rs_error_at(error, path, 0, 0,
                           "the sheet would be too large; use fewer columns or a smaller size");
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(RsOutputFolder) folder = rs_output_folder_open(parent, error);
    if (!folder)
        return FALSE;
    for (guint i = 0; i < layout->sheet->themes->len; i++)
        rs_output_folder_protect(folder, ((RsTheme *)layout->sheet->themes->pdata[i])->files);
    g_autoptr(RsImage) strip = layout->strip = rs_image_new(layout->columns * step.x, step.y);
    g_autoptr(RsOutput) output = rs_output_new(folder);
    g_autoptr(RsPngWriter) writer = rs_png_writer_new();
    RsPngSource source = {strip->width, rows * step.y, NULL, 32, 1, fill_row, layout, .level = 4};
    rs_png_write(writer, &source, rs_output_begin(output, name));
    return rs_output_end(output, NULL, NULL, error);
}

GPtrArray *rs_contact_sheet_write(const RsContactSheet *sheet, const char *path)
{
    g_autoptr(GArray) cards = g_array_new(FALSE, FALSE, sizeof(Card));
    RS_PTR_ARRAY_EACH (const RsLibrary, library, sheet->libraries) {
        for (guint entry = 0; entry < library->entries->len; entry++)
            g_array_append_vals(cards, &(Card){rs_library_entry(library, entry)}, 1);
    }
    rs_parallel_run(cards->len, sheet->jobs, measure_room, cards, NULL);
    g_autoptr(GPtrArray) views = g_ptr_array_new();
    if (sheet->markers || sheet->themes->len == 0)
        g_ptr_array_add(views, NULL);
    g_ptr_array_extend(views, sheet->themes, NULL, NULL);

    GError *error = NULL;
    write_picture(&(Layout){sheet, cards, views}, path, &error);
    GPtrArray *errors = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    for (guint i = 0; i < cards->len; i++)
        if (g_array_index(cards, Card, i).error)
            g_ptr_array_add(errors, g_array_index(cards, Card, i).error);
    if (error)
        g_ptr_array_add(errors, error);
    return errors;
}
