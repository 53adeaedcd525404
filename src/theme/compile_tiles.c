/* A theme's named tiles. */
#include "theme/compiler.h"

#include "io/png_read.h"

#define NO_TILE "none"
#define DEFAULT_FRAME_MS 150
#define MOST_MOVES 4096
#define MOST_TILE_PIXELS (4096 * 4096)

/* One time for all the frames, or a list with one for each. */
static gboolean read_durations(RsCompiler *compiler, RsJson value, RsFrames *frames)
{
    if (!cJSON_IsArray(value.node)) {
        int duration = DEFAULT_FRAME_MS;
        if (!rs_json_read_int(value, 1, RS_LONGEST_FRAME_MS, &duration, compiler->error))
            return FALSE;
        for (int i = 0; i < frames->count; i++)
            frames->durations[i] = duration;
        return TRUE;
    }
    int count = cJSON_GetArraySize(value.node);
    if (count != frames->count)
        return rs_json_fail(value, compiler->error,
                            "\"duration\" lists %d times for %d frames; give one for each frame, "
                            "or one number for all",
                            count, frames->count);
    return rs_json_read_ints(value, count, 1, RS_LONGEST_FRAME_MS, frames->durations,
                             compiler->error);
}

static gboolean check_moves(RsCompiler *compiler, RsJson moved)
{
    if (!rs_json_check_list(moved, compiler->error))
        return FALSE;
    if (cJSON_GetArraySize(moved.node) > MOST_MOVES)
        return rs_json_fail(moved, compiler->error, "\"moved\" is over the limit of %d cells",
                            MOST_MOVES);
    int numbers[4];
    RS_JSON_EACH (move, moved)
        if (!rs_json_read_ints(move, 4, 0, RS_PNG_MAX_SIDE, numbers, compiler->error))
            return FALSE;
    return TRUE;
}

gboolean rs_compiler_read_frames(RsCompiler *compiler, const RsMerged *source, RsFrames *frames)
{
    *frames = (RsFrames){.place = source->parts[0]};
    RsJson duration = rs_merged_get(source, "duration");
    RsJson at = {0}, list = {0};
    for (int i = 0; i < source->count && !at.node && !list.node; i++) {
        at = rs_json_get(source->parts[i], "at");
        list = rs_json_get(source->parts[i], "frames");
        frames->moved = rs_json_get(source->parts[i], "moved");
    }
    if (!check_moves(compiler, frames->moved))
        return FALSE;
    if (!rs_json_check_list(list, compiler->error) ||
        !rs_compiler_read_point(compiler, rs_merged_get(source, "offset"), -RS_OFFSET_MAX,
                                RS_OFFSET_MAX, &frames->offset))
        return FALSE;
    if (!list.node) {
        frames->place = at.node ? at : frames->place;
        return rs_compiler_read_point(compiler, at, 0, RS_PNG_MAX_SIDE,
                                      &frames->at[frames->count++]) &&
               read_durations(compiler, duration, frames);
    }
    frames->place = list;
    int count = cJSON_GetArraySize(list.node);
    if (at.node || count < 1 || count > RS_FRAMES_MAX)
        return rs_json_fail(list, compiler->error,
                            "\"frames\" lists 1 to %d positions, and takes the place of \"at\"",
                            RS_FRAMES_MAX);
    RS_JSON_EACH (frame, list)
        if (!rs_compiler_read_point(compiler, frame, 0, RS_PNG_MAX_SIDE,
                                    &frames->at[frames->count++]))
            return FALSE;
    return read_durations(compiler, duration, frames);
}

static gboolean read_turn(RsCompiler *compiler, RsJson source, RsTurn *turn)
{
    RsJson rotate = rs_json_get(source, "rotate");
    int degrees = 0;
    if (!rs_compiler_read_flip(compiler, rs_json_get(source, "flip"), turn) ||
        !rs_json_read_int(rotate, 0, 270, &degrees, compiler->error))
        return FALSE;
    *turn = rs_turn_then(*turn, rs_turn_by_quarters(degrees / 90));
    return degrees % 90 == 0 ||
           rs_json_fail(rotate, compiler->error, "\"rotate\" must be 0, 90, 180 or 270");
}

RsImage *rs_compiler_turn_picture(RsImage *picture, RsTurn turn)
{
    if (turn == RS_TURN_NONE)
        return picture;
    RsRect bounds = rs_turn_rect(turn, rs_image_bounds(picture), picture->width, picture->height);
    RsImage *result = rs_image_new(bounds.width, bounds.height);
    rs_image_draw(result, 0, 0, picture, rs_image_bounds(picture), turn);
    rs_image_free(picture);
    return result;
}

static RsImage *cut_rect(RsCompiler *compiler, const RsSheet *sheet, RsJson value)
{
    int n[4];
    if (!rs_json_read_ints(value, 4, 0, RS_PNG_MAX_SIDE, n, compiler->error))
        return NULL;
    RsRect rect = {n[0], n[1], n[2], n[3]};
    if (rs_rect_is_empty(rect) || rect.x + rect.width > sheet->image->width ||
        rect.y + rect.height > sheet->image->height) {
        rs_json_fail(value, compiler->error,
                     "this rectangle is empty or off the sheet \"%s\", which is %dx%d pixels",
                     sheet->name, sheet->image->width, sheet->image->height);
        return NULL;
    }
    RsImage *picture = rs_image_new(rect.width, rect.height);
    rs_image_copy(picture, 0, 0, sheet->image, rect);
    return picture;
}

static gboolean cut_frames(RsCompiler *compiler, RsJson source, const RsFrames *frames,
                           GPtrArray *pictures)
{
    const RsSheet *sheet = rs_compiler_sheet(compiler, rs_json_get(source, "sheet"), source);
    RsJson rect = rs_json_get(source, "rect");
    RsPoint size = {1, 1};
    RsTurn turn = RS_TURN_NONE;
    if (!sheet || !read_turn(compiler, source, &turn) ||
        !rs_compiler_read_pair(compiler, rs_json_get(source, "size"), 1, 64, &size))
        return FALSE;
    RsSheet own = *sheet;
    own.moved = frames->moved;
    sheet = &own;
    gboolean has_position = frames->place.node != source.node;
    if (has_position == (rect.node != NULL))
        return rs_json_fail(source, compiler->error,
                            "a tile has one of \"at\", \"frames\" and \"rect\"");
    if ((gint64)size.x * sheet->tile.x * size.y * sheet->tile.y * frames->count > MOST_TILE_PIXELS)
        return rs_json_fail(source, compiler->error,
                            "this tile is over the limit of 4096x4096 pixels");
    for (int i = 0; i < frames->count; i++) {
        RsRect cells = {frames->at[i].x, frames->at[i].y, size.x, size.y};
        if (!rect.node && !rs_compiler_check_on_sheet(compiler, sheet, cells, frames->place))
            return FALSE;
        RsImage *picture = rect.node ? cut_rect(compiler, sheet, rect) : rs_sheet_cut(sheet, cells);
        if (!picture)
            return FALSE;
        g_ptr_array_add(pictures, rs_compiler_turn_picture(picture, turn));
    }
    return TRUE;
}

static gboolean read_tile(RsCompiler *compiler, RsJson source, const char *name)
{
    static const char *const keys[] = {"sheet", "at",     "size",   "rect",     "offset",
                                       "flip",  "rotate", "frames", "duration", "collider",
                                       "layer", "moved",  NULL};
    if (!*name || g_str_equal(name, NO_TILE))
        return rs_json_fail(source, compiler->error, "a tile cannot be called \"%s\"", name);
    RsMerged alone = rs_merged_of(source);
    RsFrames frames;
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)rs_image_free);
    if (!rs_json_check_object(source, keys, compiler->error) ||
        !rs_compiler_read_frames(compiler, &alone, &frames) ||
        !cut_frames(compiler, source, &frames, pictures))
        return FALSE;
    frames.place = source;
    int place = rs_compiler_add_tile(compiler, name, pictures, &frames);
    if (place < 0)
        return FALSE;
    RsArt *art = &g_array_index(compiler->program->art, RsArt, place);
    if (!rs_compiler_read_collider(compiler, rs_json_get(source, "collider"), &art->collider))
        return FALSE;
    compiler->program->has_tile_colliders |= art->collider >= 0;
    return rs_compiler_read_layer(compiler, rs_json_get(source, "layer"), &art->layer);
}

gboolean rs_compiler_read_tiles(RsCompiler *compiler)
{
    g_autoptr(GArray) members = rs_compiler_members(compiler, "tiles");
    for (guint i = 0; members && i < members->len; i++) {
        RsJson source = g_array_index(members, RsMerged, i).parts[0];
        if (!read_tile(compiler, source, source.node->string))
            return FALSE;
    }
    return members != NULL;
}

/* One from a theme with cells of another size is passed over. */
static gboolean read_overlay(RsCompiler *compiler, RsJson source)
{
    const RsTheme *theme = compiler->theme;
    RsMerged alone = rs_merged_of(source);
    RsFrames frames;
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)rs_image_free);
    if (!rs_json_check_object(source, NULL, compiler->error) ||
        !rs_compiler_read_frames(compiler, &alone, &frames) ||
        !cut_frames(compiler, source, &frames, pictures))
        return FALSE;
    const RsImage *picture = pictures->pdata[0];
    if (picture->width != theme->tile_width || picture->height != theme->tile_height)
        return !g_str_equal(rs_json_path(source.file), theme->path) ||
               rs_json_fail(source, compiler->error, "an overlay is one cell large");
    g_autofree char *name = g_strconcat("overlay.", source.node->string, NULL);
    if (!read_tile(compiler, source, name))
        return FALSE;
    int place = (int)compiler->tiles->len;
    RsTile *tile = &g_array_index(compiler->tiles, RsTile, place - 1);
    RsArt *art = &g_array_index(compiler->program->art, RsArt, place);
    tile->generated = tile->used = TRUE;
    if (art->layer < 0)
        art->layer = rs_compiler_usual_layer(compiler, "decor");
    g_hash_table_insert(compiler->program->overlays,
                        (char *)rs_program_keep(compiler->program, source.node->string),
                        GINT_TO_POINTER(place));
    return TRUE;
}

gboolean rs_compiler_read_overlays(RsCompiler *compiler)
{
    g_autoptr(GArray) members = rs_compiler_members(compiler, "overlays");
    for (guint i = 0; members && i < members->len; i++)
        if (!read_overlay(compiler, g_array_index(members, RsMerged, i).parts[0]))
            return FALSE;
    return members != NULL;
}

int rs_compiler_use_tile(RsCompiler *compiler, const char *name, RsJson place)
{
    int art = GPOINTER_TO_INT(g_hash_table_lookup(compiler->program->tiles_by_name, name));
    if (art)
        g_array_index(compiler->tiles, RsTile, art - 1).used = TRUE;
    if (art || g_str_equal(name, NO_TILE))
        return art;
    g_autofree const char **names = g_new0(const char *, compiler->tiles->len + 1);
    for (guint i = 0; i < compiler->tiles->len; i++)
        names[i] = g_array_index(compiler->tiles, RsTile, i).name;
    rs_json_fail_unknown(place, "tile", name, names, compiler->error);
    return -1;
}

gboolean rs_compiler_read_sprites(RsCompiler *compiler)
{
    g_autoptr(GArray) members = rs_compiler_members(compiler, "sprites");
    for (guint i = 0; members && i < members->len; i++) {
        RsJson sprite = g_array_index(members, RsMerged, i).parts[0];
        const char *name = "";
        if (!rs_json_read_string(sprite, &name, compiler->error))
            return FALSE;
        int art = rs_compiler_use_tile(compiler, name, sprite);
        if (art < 0)
            return FALSE;
        int piece = art ? g_array_index(compiler->tiles, RsTile, art - 1).piece : 0;
        g_hash_table_insert(compiler->program->sprites,
                            (char *)rs_program_keep(compiler->program, sprite.node->string),
                            GINT_TO_POINTER(piece));
    }
    return members != NULL;
}
