/* Cuts placed tiles into looks: cell-sized pictures, each kept once. */
#include "authoring/learner.h"

#include "base/error.h"
#include "formats/import/source.h"
#include "io/file.h"

#define ALIKE_BORDER_PERCENT 75
#define ALIKE_SHAPE_PERCENT 90
#define NEAR_COLOUR 8

/* All that a look depends on. It has no padding, so its bytes are a key. */
typedef struct {
    const RsMapTile *tile;
    RsPoint corner;
    RsPixel tint;
    guint32 turn;
} Cut;

void rs_look_clear(RsLook *look)
{
    rs_image_free(look->frames);
    g_free(look->durations);
    g_free(look->at);
    g_free(look->class_name);
}

/* Takes what `look` holds. */
static int keep_look(RsLearner *learner, RsLook look)
{
    RsImage *image = look.frames;
    gsize area = (gsize)image->width * image->height;
    look.opaque = TRUE;
    for (gsize i = 0; i < area; i++) {
        look.opaque &= image->pixels[i].a == 255;
        if (!image->pixels[i].a)
            image->pixels[i] = (RsPixel){0};
    }
    GByteArray *bytes = g_byte_array_new();
    g_byte_array_append(bytes, (guint8 *)image->pixels, area * sizeof(RsPixel));
    if (look.frame_count > 1)
        g_byte_array_append(bytes, (guint8 *)look.durations, look.frame_count * sizeof(int));
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(bytes);
    int place = GPOINTER_TO_INT(g_hash_table_lookup(learner->looks_index, key));
    RsLook *old = rs_learner_look(learner, place);
    if (rs_image_is_blank(image) || (place && (old->sheet >= 0 || look.sheet < 0))) {
        rs_look_clear(&look);
        return place;
    }
    if (place) {
        rs_look_clear(old);
    } else {
        place = (int)learner->looks->len;
        g_array_set_size(learner->looks, place + 1);
        g_hash_table_insert(learner->looks_index, g_steal_pointer(&key), GINT_TO_POINTER(place));
    }
    look.base = look.turn ? look.base : place;
    *rs_learner_look(learner, place) = look;
    return place;
}

int rs_learner_add_picture(RsLearner *learner, RsImage *picture)
{
    return keep_look(learner, (RsLook){.frames = picture, .frame_count = 1, .sheet = -1});
}

/* Maps in different folders reach one file by different paths. */
static gboolean are_same(const RsImage *a, const RsImage *b)
{
    return a == b || (a->width == b->width && a->height == b->height &&
                      memcmp(a->pixels, b->pixels, sizeof(RsPixel) * a->width * a->height) == 0);
}

/* The sheet on whose grid `rect` is one cell, or -1. */
static int find_on_sheet(RsLearner *learner, const RsMapTile *tile, const RsImage *image,
                         RsRect rect, RsPoint *at)
{
    RsSheetGrid grid = {learner->cell_size.x, learner->cell_size.y, tile->tileset->margin,
                        tile->tileset->spacing};
    if (MIN(grid.margin, grid.spacing) < 0 || MAX(grid.margin, grid.spacing) > 1024)
        return -1;
    *at = (RsPoint){(rect.x - grid.margin) / (learner->cell_size.x + grid.spacing),
                    (rect.y - grid.margin) / (learner->cell_size.y + grid.spacing)};
    RsRect cell = rs_sheet_grid_area(grid, (RsRect){at->x, at->y, 1, 1});
    RsPoint size = rs_sheet_grid_count(grid, image);
    if (memcmp(&cell, &rect, sizeof rect) != 0 ||
        !rs_rect_contains((RsRect){0, 0, size.x, size.y}, at->x, at->y))
        return -1;
    for (guint i = 0; i < learner->sheets->len; i++) {
        const RsLearnSheet *sheet = &g_array_index(learner->sheets, RsLearnSheet, i);
        if (are_same(sheet->image, image) && memcmp(&sheet->grid, &grid, sizeof grid) == 0)
            return (int)i;
    }
    RsLearnSheet fresh = {image, grid, rs_file_stem(tile->image)};
    return (int)g_array_append_val(learner->sheets, fresh)->len - 1;
}

static gboolean draw_frame(RsLearner *learner, const Cut *cut, const RsMapTile *tile, RsLook *look,
                           int frame, GError **error)
{
    RsRect rect;
    const RsImage *image = rs_map_pictures_get(learner->pictures, tile, &rect, error);
    if (!image)
        return FALSE;
    RsImage cell = {learner->cell_size.x, learner->cell_size.y,
                    rs_image_at(look->frames, 0, frame * learner->cell_size.y)};
    if (!rs_rect_is_empty(rect))
        rs_image_draw(&cell, cut->corner.x, cut->corner.y, image, rect, cut->turn);
    RsPixel tint = cut->tint;
    gboolean is_plain = (tint.r & tint.g & tint.b & tint.a) == 255;
    if (!is_plain)
        rs_image_multiply(&cell, tint);
    int sheet = is_plain && !cut->turn && !cut->corner.x && !cut->corner.y
                    ? find_on_sheet(learner, tile, image, rect, &look->at[frame])
                    : -1;
    look->sheet = frame == 0 || sheet == look->sheet ? sheet : -1;
    return TRUE;
}

static int make_look(RsLearner *learner, const RsTileMap *map, const Cut *cut, GError **error)
{
    const GArray *frames = cut->tile->frames;
    if (frames->len > RS_LEARN_MAX_FRAMES) {
        rs_error_at(error, NULL, 0, 0, "tile %d of \"%s\" has %u frames, and a theme's may have %d",
                    cut->tile->id, cut->tile->tileset->name, frames->len, RS_LEARN_MAX_FRAMES);
        return -1;
    }
    int count = MAX((int)frames->len, 1);
    RsLook look = {.frames = rs_image_new(learner->cell_size.x, learner->cell_size.y * count),
                   .frame_count = count,
                   .durations = g_new0(int, count),
                   .at = g_new0(RsPoint, count),
                   .class_name = g_strdup(cut->tile->class_name),
                   .id = cut->tile->id};
    for (int i = 0; i < count; i++) {
        const RsMapTile *tile = cut->tile;
        if (frames->len) {
            const RsMapFrame *frame = &g_array_index(frames, RsMapFrame, i);
            tile = rs_tile_map_tile(map, (RsMapCell){frame->tile});
            look.durations[i] = CLAMP(frame->milliseconds, 1, 600000);
        }
        if (!draw_frame(learner, cut, tile ? tile : cut->tile, &look, i, error)) {
            rs_look_clear(&look);
            return -1;
        }
    }
    /* A whole tile of a sheet that is turned stays that tile, with a flip. */
    gboolean may_turn =
        !(cut->turn & RS_TURN_DIAGONAL) || learner->cell_size.x == learner->cell_size.y;
    if (cut->turn && may_turn && !cut->corner.x && !cut->corner.y) {
        look.base = make_look(learner, map, &(Cut){cut->tile, {0, 0}, cut->tint}, NULL);
        RsRect rect;
        rs_map_pictures_get(learner->pictures, cut->tile, &rect, NULL);
        if (look.base > 0 && rs_learner_look(learner, look.base)->sheet >= 0 &&
            rect.width == learner->cell_size.x && rect.height == learner->cell_size.y)
            look.turn = cut->turn;
    }
    return keep_look(learner, look);
}

int rs_learner_cut(RsLearner *learner, const RsTileMap *map, RsMapCell tile, RsPixel tint,
                   RsPoint corner, GError **error)
{
    Cut cut = {rs_tile_map_tile(map, tile), corner, tint, tile.turn};
    g_autoptr(GBytes) key = g_bytes_new(&cut, sizeof cut);
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(learner->cuts, key, NULL, &known))
        return GPOINTER_TO_INT(known);
    int look = make_look(learner, map, &cut, error);
    if (look > RS_THEME_MAX_PIECES) {
        rs_error_at(error, NULL, 0, 0,
                    "the maps show more than %d different tiles; learn from fewer at a time",
                    RS_THEME_MAX_PIECES);
        return -1;
    }
    g_hash_table_insert(learner->cuts, g_steal_pointer(&key), GINT_TO_POINTER(look));
    return look;
}

static int compare_signs(gconstpointer first, gconstpointer second)
{
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    return strlen(a) != strlen(b) ? (int)strlen(a) - (int)strlen(b) : strcmp(a, b);
}

void rs_learner_list_signs(const RsLearner *learner, const gboolean *wanted, GPtrArray *signs)
{
    GHashTableIter cuts;
    g_hash_table_iter_init(&cuts, learner->cuts);
    for (gpointer key, look; g_hash_table_iter_next(&cuts, &key, &look);) {
        const Cut *cut = g_bytes_get_data(key, NULL);
        g_autofree char *sign = rs_symbol_tile_sign(cut->tile);
        if (GPOINTER_TO_INT(look) > 0 && wanted[GPOINTER_TO_INT(look)] &&
            !g_ptr_array_find_with_equal_func(signs, sign, g_str_equal, NULL))
            g_ptr_array_add(signs, g_steal_pointer(&sign));
    }
    g_ptr_array_sort(signs, compare_signs);
}

gboolean rs_learner_is_trim(const RsLearner *learner, int look)
{
    RsPoint size = learner->cell_size;
    RS_RECT_EACH (at, ((RsRect){size.x * 3 / 8, size.y * 3 / 8, size.x / 4, size.y / 4}))
        if (rs_image_at(rs_learner_look(learner, look)->frames, at.x, at.y)->a)
            return FALSE;
    return look != 0;
}

gboolean rs_learner_are_alike(RsLearner *learner, int first, int second)
{
    if (MIN(first, second) == 0 || MAX(first, second) == RS_LABEL_LAYOUT)
        return first == second;
    gpointer key = GINT_TO_POINTER(MIN(first, second) << 16 | MAX(first, second)), known = NULL;
    if (g_hash_table_lookup_extended(learner->likeness, key, NULL, &known))
        return GPOINTER_TO_INT(known);
    const RsImage *a = rs_learner_look(learner, first)->frames;
    const RsImage *b = rs_learner_look(learner, second)->frames;
    RsRect cell = {0, 0, learner->cell_size.x, learner->cell_size.y};
    int same = 0, all = 0, covered = 0, both = 0;
    RS_RECT_EACH (at, cell) {
        const RsPixel *one = rs_image_at(a, at.x, at.y), *other = rs_image_at(b, at.x, at.y);
        covered += one->a || other->a;
        both += one->a && one->a == other->a;
        if (rs_rect_contains(rs_rect_grow(cell, -1), at.x, at.y) || !(one->a | other->a))
            continue;
        int difference = MAX(MAX(ABS(one->r - other->r), ABS(one->g - other->g)),
                             MAX(ABS(one->b - other->b), ABS(one->a - other->a)));
        same += difference <= NEAR_COLOUR;
        all++;
    }
    gboolean alike = all > 0 && same * 100 >= all * ALIKE_BORDER_PERCENT;
    alike |= both * 100 >= covered * ALIKE_SHAPE_PERCENT && rs_learner_is_trim(learner, first);
    g_hash_table_insert(learner->likeness, key, GINT_TO_POINTER(alike));
    return alike;
}
