#include "api/handles.h"

#include "io/png_read.h"
#include "model/library.h"
#include "render/render.h"
#include "resolve/colliders.h"
#include "roll/roll.h"

struct RoomsmithTheme {
    RsTheme *theme;
    RoomsmithTile *tiles;
};

/* Points are lent to the caller as they are. */
G_STATIC_ASSERT(sizeof(RoomsmithPoint) == sizeof(RsPoint));

void *rs_api_fail(const GError *cause, char **error)
{
    if (error)
        *error = g_strdup(cause->message);
    return NULL;
}

const char *roomsmith_version(void)
{
    return RS_VERSION;
}

void roomsmith_free(void *memory)
{
    g_free(memory);
}

/* Takes `room`. It fails when a part cannot be placed. */
static RoomsmithRoom *wrap_room(RsRoom *room, char **error)
{
    if (!rs_room_rolls(room))
        return g_memdup2(&(RoomsmithRoom){room}, sizeof(RoomsmithRoom));
    g_autoptr(GError) cause = NULL;
    RsRoom *plain = rs_roll(room, room->seed, &cause);
    if (plain)
        return g_memdup2(&(RoomsmithRoom){plain, room, g_hash_table_new(NULL, NULL)},
                         sizeof(RoomsmithRoom));
    rs_room_free(room);
    return rs_api_fail(cause, error);
}

RoomsmithRoom *roomsmith_room_load(const char *path, char **error)
{
    g_autoptr(GError) cause = NULL;
    RsRoom *room = rs_room_load(path, NULL, &cause);
    return room ? wrap_room(room, error) : rs_api_fail(cause, error);
}

RoomsmithRoom *roomsmith_room_parse(const void *bytes, size_t size, const char *library,
                                    char **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(RsMarkers) markers = library ? rs_markers_for_folder(library, &cause) : NULL;
    RsRoom *room = cause ? NULL : rs_room_parse(bytes, size, "room", markers, &cause);
    if (room && library && room->slots->len) {
        g_autofree char *root = rs_library_root_of(library);
        g_autoptr(RsParts) parts = rs_parts_new(root, NULL);
        rs_parts_bind(parts, room);
    }
    return room ? wrap_room(room, error) : rs_api_fail(cause, error);
}

static void copy_entry(gpointer key, gpointer value, gpointer table)
{
    g_hash_table_insert(table, key, value);
}

RoomsmithRoom *roomsmith_room_copy(const RoomsmithRoom *room)
{
    RoomsmithRoom *copy = wrap_room(rs_room_copy(room->room), NULL);
    if (room->rolling) {
        copy->rolling = rs_room_copy(room->rolling);
        copy->set = g_hash_table_new(NULL, NULL);
        g_hash_table_foreach(room->set, copy_entry, copy->set);
    }
    return copy;
}

void roomsmith_room_free(RoomsmithRoom *room)
{
    if (!room)
        return;
    rs_room_free(room->room);
    rs_room_free(room->rolling);
    g_clear_pointer(&room->set, g_hash_table_unref);
    g_free(room);
}

int roomsmith_room_width(const RoomsmithRoom *room)
{
    return room->room->width;
}

int roomsmith_room_height(const RoomsmithRoom *room)
{
    return room->room->height;
}

const char *roomsmith_room_marker(const RoomsmithRoom *room, int x, int y)
{
    return room->room->markers->markers[rs_room_get(room->room, x, y)].name;
}

bool roomsmith_room_walkable(const RoomsmithRoom *room, int x, int y)
{
    return rs_markers_walkable(room->room->markers, rs_room_get(room->room, x, y));
}

bool roomsmith_room_set_marker(RoomsmithRoom *room, int x, int y, const char *marker)
{
    int place = rs_markers_by_name(room->room->markers, marker);
    if (place < 0 || !rs_rect_contains(rs_room_bounds(room->room), x, y))
        return false;
    rs_room_set(room->room, x, y, (guint8)place);
    if (room->set)
        g_hash_table_insert(room->set, GINT_TO_POINTER(y * room->room->width + x),
                            GINT_TO_POINTER(place));
    return true;
}

static void set_again(gpointer cell, gpointer marker, gpointer room)
{
    ((RsRoom *)room)->cells[GPOINTER_TO_INT(cell)] = GPOINTER_TO_INT(marker);
}

void roomsmith_room_set_seed(RoomsmithRoom *room, uint32_t seed)
{
    room->room->seed = seed;
    if (!room->rolling)
        return;
    rs_room_free(room->room);
    room->room = rs_roll_anyway(room->rolling, seed);
    g_hash_table_foreach(room->set, set_again, room->room);
}

RoomsmithTheme *rs_api_wrap_theme(RsTheme *theme)
{
    RoomsmithTheme *wrapped = g_new(RoomsmithTheme, 1);
    wrapped->theme = theme;
    wrapped->tiles = g_new(RoomsmithTile, theme->piece_count);
    for (int i = 0; i < theme->piece_count; i++) {
        const RsPiece *piece = &theme->pieces[i];
        RsRect at = piece->rect;
        wrapped->tiles[i] = (RoomsmithTile){
            piece->name, at.x, at.y, at.width, at.height, piece->frame_count, piece->frame_ms};
    }
    return wrapped;
}

RoomsmithTheme *roomsmith_theme_open(const char *name_or_path, char **error)
{
    g_autoptr(GError) cause = NULL;
    RsTheme *theme = rs_theme_open(name_or_path, NULL, &cause);
    return theme ? rs_api_wrap_theme(theme) : rs_api_fail(cause, error);
}

void roomsmith_theme_free(RoomsmithTheme *theme)
{
    if (!theme)
        return;
    rs_theme_unref(theme->theme);
    g_free(theme->tiles);
    g_free(theme);
}

int roomsmith_theme_tile_width(const RoomsmithTheme *theme)
{
    return theme->theme->tile_width;
}

int roomsmith_theme_tile_height(const RoomsmithTheme *theme)
{
    return theme->theme->tile_height;
}

const uint8_t *roomsmith_theme_atlas(const RoomsmithTheme *theme, int *width, int *height)
{
    *width = theme->theme->atlas->width;
    *height = theme->theme->atlas->height;
    return (const uint8_t *)theme->theme->atlas->pixels;
}

const RoomsmithTile *roomsmith_theme_tile(const RoomsmithTheme *theme, uint32_t cell)
{
    int index = (int)(cell & ~(ROOMSMITH_FLIP_X | ROOMSMITH_FLIP_Y | ROOMSMITH_FLIP_DIAGONAL)) - 1;
    return rs_api_within(index, theme->theme->piece_count) ? &theme->tiles[index] : NULL;
}

const RoomsmithTile *roomsmith_theme_tile_at(const RoomsmithTheme *theme, uint32_t cell,
                                             int64_t time_ms)
{
    const RoomsmithTile *tile = roomsmith_theme_tile(theme, cell);
    return tile ? tile + rs_piece_frame(&theme->theme->pieces[tile - theme->tiles], time_ms, NULL)
                : NULL;
}

const char *roomsmith_theme_layer_name(const RoomsmithTheme *theme, int layer)
{
    return rs_api_within(layer, theme->theme->layer_count) ? theme->theme->layers[layer].name
                                                           : NULL;
}

bool roomsmith_theme_layer_above(const RoomsmithTheme *theme, int layer)
{
    return rs_api_within(layer, theme->theme->layer_count) && theme->theme->layers[layer].above;
}

GArray *rs_api_colliders(const GArray *shapes)
{
    static const char *const names[] = {
        [RS_SHAPE_RECT] = "rect", [RS_SHAPE_ELLIPSE] = "ellipse", [RS_SHAPE_POLYGON] = "polygon"};
    GArray *colliders = g_array_sized_new(FALSE, FALSE, sizeof(RoomsmithCollider), shapes->len);
    RS_ARRAY_EACH (const RsShape, shape, shapes) {
        RsRect at = shape->rect;
        RoomsmithCollider collider = {shape->kind,
                                      names[shape->type],
                                      at.x,
                                      at.y,
                                      at.width,
                                      at.height,
                                      shape->point_count,
                                      (const RoomsmithPoint *)shape->points};
        g_array_append_val(colliders, collider);
    }
    return colliders;
}

RoomsmithFinished *roomsmith_resolve(const RoomsmithRoom *room, const RoomsmithTheme *theme)
{
    RoomsmithFinished *finished = g_new(RoomsmithFinished, 1);
    finished->room = rs_room_copy(room->room);
    finished->theme = rs_theme_ref(theme->theme);
    finished->finished = rs_resolve(finished->room, finished->theme);
    g_autoptr(GArray) shapes =
        rs_finished_colliders(finished->finished, rs_room_bounds(finished->room));
    finished->colliders = rs_api_colliders(shapes);
    finished->entities = rs_api_entities_new(finished->finished);
    return finished;
}

void roomsmith_finished_free(RoomsmithFinished *finished)
{
    if (!finished)
        return;
    rs_api_entities_free(finished->entities);
    g_array_unref(finished->colliders);
    rs_finished_free(finished->finished);
    rs_theme_unref(finished->theme);
    rs_room_free(finished->room);
    g_free(finished);
}

uint32_t roomsmith_finished_cell(const RoomsmithFinished *finished, int layer, int x, int y)
{
    if (!rs_api_within(layer, finished->theme->layer_count) ||
        !rs_rect_contains(rs_room_bounds(finished->room), x, y))
        return 0;
    return rs_cell_tiled_id(finished->finished->layers[layer][y * finished->room->width + x]);
}

const RoomsmithCollider *roomsmith_finished_collider(const RoomsmithFinished *finished, int index)
{
    GArray *colliders = finished->colliders;
    return rs_api_within(index, colliders->len)
               ? &g_array_index(colliders, RoomsmithCollider, index)
               : NULL;
}

uint8_t *roomsmith_finished_render(const RoomsmithFinished *finished, int *width, int *height)
{
    *width = finished->room->width * finished->theme->tile_width;
    *height = finished->room->height * finished->theme->tile_height;
    if ((gint64)*width * *height > (gint64)RS_PNG_MAX_PIXELS)
        return NULL;
    g_autoptr(RsImage) image = rs_render(finished->finished, rs_room_bounds(finished->room));
    return (uint8_t *)g_steal_pointer(&image->pixels);
}
