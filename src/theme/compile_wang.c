/* Reads one colour of a Tiled Wang set as a layout. */
#include "theme/compiler.h"

#include "base/error.h"
#include "io/file.h"
#include "io/text.h"
#include "theme/tileset.h"

#define UNSET 0

/* A tile of the set, in one of the ways that it may lie. */
typedef struct {
    RsWangTile tile;
    RsTurn turn;
} Placed;

typedef struct {
    RsCompiler *compiler;
    RsJson source;
    RsTileset *tileset;
    const RsWangSet *set;
    GArray *placed; /* Placed: those that are not turned come first */
    int colour, other;
    RsSheet sheet; /* with no image for a collection */
} Wang;

static void wang_clear(Wang *wang)
{
    rs_tileset_free(wang->tileset);
    g_array_unref(wang->placed);
    rs_image_free(wang->sheet.image);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wang, wang_clear)

/* The place, from 1, of the name that the member `key` gives, or of the first; 0 after an error. */
static int pick(const Wang *wang, const GPtrArray *names, const char *what, const char *key)
{
    GError **error = wang->compiler->error;
    RsJson wanted = rs_json_get(wang->source, key);
    const char *name = NULL;
    if (!rs_json_read_string(wanted, &name, error))
        return 0;
    g_autofree const char **known = g_new0(const char *, names->len + 1);
    for (guint i = 0; i < names->len; i++) {
        known[i] = names->pdata[i];
        if (!name || rs_text_same(known[i], name))
            return (int)i + 1;
    }
    if (name)
        return rs_json_fail_unknown(wanted, what, name, known, error);
    return rs_json_fail(wang->source, error,
                        "this tileset has no %s; add one in Tiled 1.5 or later", what);
}

static gboolean allows(const RsTileset *tileset, RsTurn turn)
{
    gboolean x = tileset->may_flip_x, y = tileset->may_flip_y;
    if (turn & RS_TURN_DIAGONAL && tileset->grid.tile_width != tileset->grid.tile_height)
        return FALSE;
    if (tileset->may_rotate)
        return x || y || turn == RS_TURN_NONE || turn == RS_TURN_90 || turn == RS_TURN_180 ||
               turn == RS_TURN_270;
    return !(turn & RS_TURN_DIAGONAL) && (x || !(turn & RS_TURN_FLIP_X)) &&
           (y || !(turn & RS_TURN_FLIP_Y));
}

/* The bit of a mask that `bit` becomes. */
static int turn_bit(int bit, RsTurn turn)
{
    bit = turn & RS_TURN_DIAGONAL ? 14 - bit : bit;
    bit = turn & RS_TURN_FLIP_X ? 16 - bit : bit;
    return (turn & RS_TURN_FLIP_Y ? 20 - bit : bit) % 8;
}

static void place_tiles(Wang *wang)
{
    /* A mirror image comes first, since it keeps the top of the art on top. */
    static const RsTurn turns[] = {
        RS_TURN_NONE, RS_TURN_FLIP_X, RS_TURN_FLIP_Y,   RS_TURN_180,
        RS_TURN_90,   RS_TURN_270,    RS_TURN_DIAGONAL, RS_TURN_DIAGONAL | RS_TURN_180};
    for (gsize i = 0; i < G_N_ELEMENTS(turns); i++) {
        if (!allows(wang->tileset, turns[i]))
            continue;
        RS_ARRAY_EACH (const RsWangTile, tile, wang->set->tiles) {
            Placed placed = {*tile, turns[i]};
            for (int bit = 0; bit < 8; bit++)
                placed.tile.colours[turn_bit(bit, turns[i])] = tile->colours[bit];
            g_array_append_val(wang->placed, placed);
        }
    }
}

/* The tile's slot where `other` is the colour around; -1 when it does not belong. */
static int slot_of(const Wang *wang, const RsWangTile *tile, int other)
{
    RsLayoutKind kind = wang->set->kind;
    int counted = rs_layout_slot(kind, 255), mask = 0;
    for (int bit = 0; bit < 8; bit++) {
        if (!(counted >> bit & 1))
            continue;
        if (tile->colours[bit] == wang->colour)
            mask |= 1 << bit;
        else if (tile->colours[bit] != other)
            return -1;
    }
    gboolean drawn = mask || kind != RS_LAYOUT_CORNERS;
    return drawn && rs_layout_slot(kind, mask) == mask ? mask : -1;
}

static int best_other(const Wang *wang)
{
    int best = UNSET, most = 0;
    for (int other = UNSET; other <= RS_WANG_MAX_COLOURS; other++) {
        gboolean met[256] = {FALSE};
        int count = 0;
        RS_ARRAY_EACH (const Placed, placed, wang->placed) {
            int slot = slot_of(wang, &placed->tile, other);
            if (slot >= 0 && !met[slot]) {
                met[slot] = TRUE;
                count++;
            }
        }
        if (count > most) {
            most = count;
            best = other;
        }
    }
    return best;
}

static gboolean load_image(const Wang *wang, const RsTilesetImage *image, RsSheet *sheet)
{
    sheet->name = image->source;
    return rs_compiler_load_sheet(wang->compiler, sheet, wang->tileset->path, image->source,
                                  image->has_key ? &image->key : NULL, wang->source);
}

static RsImage *cut_tile(const Wang *wang, int id, RsTilesetPlace place)
{
    GError **error = wang->compiler->error;
    if (wang->sheet.image) {
        RsPoint size = rs_sheet_size(&wang->sheet);
        if (id < size.x * size.y)
            return rs_sheet_cut(&wang->sheet, (RsRect){id % size.x, id / size.x, 1, 1});
        rs_tileset_fail(place, error, "tile %d is off the sheet, which has %d columns and %d rows",
                        id, size.x, size.y);
        return NULL;
    }
    const RsTilesetTile *tile = rs_tileset_tile(wang->tileset, id);
    if (!tile || !tile->image.source) {
        rs_tileset_fail(place, error, "tile %d has no image in this tileset", id);
        return NULL;
    }
    RsSheet alone = {0};
    RsImage *picture =
        load_image(wang, &tile->image, &alone) ? rs_tileset_tile_cut(tile, alone.image) : NULL;
    wang->compiler->sheet_pixels -= alone.image ? alone.image->width * alone.image->height : 0;
    rs_image_free(alone.image);
    return picture;
}

/* A picture for each frame, all of one size, with their times in `frames`; NULL after an error. */
static GPtrArray *cut_frames(const Wang *wang, const Placed *placed, RsFrames *frames)
{
    const RsTilesetTile *tile = rs_tileset_tile(wang->tileset, placed->tile.id);
    gboolean animated = tile && tile->frames->len > 0;
    frames->count = animated ? (int)tile->frames->len : 1;
    if (animated && frames->count > RS_FRAMES_MAX) {
        rs_tileset_fail(tile->place, wang->compiler->error,
                        "this animation is over the limit of %d frames", RS_FRAMES_MAX);
        return NULL;
    }
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)rs_image_free);
    RsPoint size = {0};
    for (int i = 0; i < frames->count; i++) {
        RsTilesetFrame frame = animated ? g_array_index(tile->frames, RsTilesetFrame, i)
                                        : (RsTilesetFrame){placed->tile.id, frames->durations[0]};
        frames->durations[i] = CLAMP(frame.duration, 1, RS_LONGEST_FRAME_MS);
        RsImage *picture = cut_tile(wang, frame.id, animated ? tile->place : placed->tile.place);
        if (!picture)
            return NULL;
        picture = rs_compiler_turn_picture(picture, placed->turn);
        size = (RsPoint){MAX(size.x, picture->width), MAX(size.y, picture->height)};
        g_ptr_array_add(pictures, picture);
    }
    for (guint i = 0; i < pictures->len; i++) {
        g_autoptr(RsImage) own = pictures->pdata[i];
        pictures->pdata[i] = rs_image_new(size.x, size.y);
        rs_image_copy(pictures->pdata[i], 0, size.y - own->height, own, rs_image_bounds(own));
    }
    return g_steal_pointer(&pictures);
}

static gboolean cut_tiles(const Wang *wang, const RsPendingStep *pending)
{
    RsCompiler *compiler = wang->compiler;
    g_auto(RsSlots) slots = {wang->set->kind};
    RsFrames frames;
    if (!rs_compiler_read_frames(compiler, &pending->source, &frames))
        return FALSE;
    RsTurn turns[256] = {
        RS_TURN_NONE}; /* a slot takes its tiles from the first turn that has any */
    gboolean any = FALSE;
    RS_ARRAY_EACH (const Placed, placed, wang->placed) {
        int slot = slot_of(wang, &placed->tile, wang->other);
        const RsTilesetTile *tile = rs_tileset_tile(wang->tileset, placed->tile.id);
        double weight = tile ? tile->probability : 1;
        if (slot < 0 || weight <= 0 || (slots.variants[slot] && turns[slot] != placed->turn))
            continue;
        turns[slot] = placed->turn;
        RsFrames own = frames;
        g_autoptr(GPtrArray) pictures = cut_frames(wang, placed, &own);
        int number = slots.variants[slot] ? (int)slots.variants[slot]->len + 1 : 1;
        if (!pictures || !rs_compiler_add_slot(compiler, pending->step, &slots, slot, number,
                                               weight, pictures, &own))
            return FALSE;
        any = TRUE;
    }
    rs_compiler_apply_slots(compiler, pending->step, &slots);
    return any || rs_json_fail(wang->source, compiler->error,
                               "the Wang set has no tile of these colours; choose others");
}

static RsTileset *load_tileset(RsCompiler *compiler, RsJson source)
{
    static const char *const keys[] = {"tileset", "set", "colour", "other", NULL};
    RsJson file = rs_json_get(source, "tileset");
    const char *written = NULL;
    if (!rs_json_check_object(source, keys, compiler->error) ||
        !rs_json_require(source, "tileset", compiler->error) ||
        !rs_json_read_string(file, &written, compiler->error))
        return NULL;
    g_autofree char *path = rs_file_beside(rs_json_path(source.file), written);
    rs_compiler_note_file(compiler, path);
    g_autoptr(GError) failure = NULL;
    RsTileset *tileset = rs_tileset_load(path, &failure);
    if (g_error_matches(failure, RS_ERROR, RS_ERROR_FILE))
        rs_json_fail(file, compiler->error, "tileset %s: %s", path, rs_error_cause(failure));
    else if (failure)
        g_propagate_error(compiler->error, g_steal_pointer(&failure));
    return tileset;
}

static gboolean pick_colours(Wang *wang)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    RS_ARRAY_EACH (const RsWangSet, set, wang->tileset->wang_sets)
        g_ptr_array_add(names, (gpointer)set->name);
    int number = pick(wang, names, "Wang set", "set");
    if (!number)
        return FALSE;
    wang->set = &g_array_index(wang->tileset->wang_sets, RsWangSet, number - 1);
    wang->colour = pick(wang, wang->set->colours, "Wang colour", "colour");
    if (!wang->colour)
        return FALSE;
    place_tiles(wang);
    gboolean given = rs_json_get(wang->source, "other").node != NULL;
    wang->other = given ? pick(wang, wang->set->colours, "Wang colour", "other") : best_other(wang);
    return !given || wang->other;
}

gboolean rs_compiler_read_wang(RsCompiler *compiler, RsPendingStep *pending)
{
    RsJson source = rs_merged_get(&pending->source, "wang");
    g_auto(Wang) wang = {compiler, source, load_tileset(compiler, source),
                         .placed = g_array_new(FALSE, FALSE, sizeof(Placed))};
    if (!wang.tileset || !pick_colours(&wang))
        return FALSE;
    RsSheetGrid grid = wang.tileset->grid;
    grid.tile_width = grid.tile_width ? grid.tile_width : compiler->theme->tile_width;
    grid.tile_height = grid.tile_height ? grid.tile_height : compiler->theme->tile_height;
    wang.sheet = (RsSheet){.margin = {grid.margin, grid.margin},
                           .spacing = grid.spacing,
                           .tile = {grid.tile_width, grid.tile_height}};
    return (!wang.tileset->image.source || load_image(&wang, &wang.tileset->image, &wang.sheet)) &&
           cut_tiles(&wang, pending);
}
