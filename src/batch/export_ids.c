#include "batch/export_ids.h"

#include "base/error.h"
#include "formats/export/tileset.h"
#include "io/file.h"
#include "io/json.h"
#include "io/png_read.h"
#include "io/png_write.h"
#include "io/xml.h"
#include "theme/renumber.h"

#define BUNDLED "bundled:"

/* What the folder holds under one tileset's name. `numbering.pieces` is empty when nothing. */
typedef struct {
    RsNumbering numbering;
    RsImage *picture;
    char *source; /* NULL when it is not known */
    int first_pieces, extrude;
} Earlier;

static void clear_piece(gpointer data)
{
    g_free(((RsPiece *)data)->name);
}

static void clear_earlier(Earlier *earlier)
{
    g_array_unref(earlier->numbering.pieces);
    rs_image_free(earlier->picture);
    g_free(earlier->source);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Earlier, clear_earlier)

static void add_piece(Earlier *earlier, const char *name, int frames, int frame_ms)
{
    RsPiece piece = {.name = g_strdup(name), .frame_count = frames, .frame_ms = frame_ms};
    g_array_append_val(earlier->numbering.pieces, piece);
}

/* An animation cannot run past the last tile. The picture counts only if it has every tile. */
static void settle(Earlier *earlier, const RsTheme *theme)
{
    RsNumbering *numbering = &earlier->numbering;
    int count = (int)numbering->pieces->len, left = count, frame_ms = 1;
    RS_ARRAY_EACH (RsPiece, piece, numbering->pieces) {
        piece->frame_count = MIN(piece->frame_count, left);
        piece->frame_ms = frame_ms = piece->frame_ms ? piece->frame_ms : frame_ms;
        left--;
    }
    int rows = (count + numbering->columns - 1) / numbering->columns;
    if (earlier->picture && earlier->picture->width == numbering->columns * theme->tile_width &&
        earlier->picture->height >= rows * theme->tile_height)
        numbering->atlas = earlier->picture;
}

static gboolean read_tile(Earlier *earlier, RsJson tile, GError **error)
{
    const char *name = "";
    int frames = 1, frame_ms = 0;
    if (!rs_json_check_object(tile, NULL, error) ||
        !rs_json_read_string(rs_json_get(tile, "name"), &name, error) ||
        !rs_json_read_int(rs_json_get(tile, "frames"), 1, RS_THEME_MAX_PIECES, &frames, error) ||
        !rs_json_read_int(rs_json_get(tile, "duration"), 0, G_MAXINT, &frame_ms, error))
        return FALSE;
    add_piece(earlier, name, frames, frame_ms);
    return TRUE;
}

static gboolean read_ids(Earlier *earlier, const char *path, GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_load(path, error);
    if (!file)
        return FALSE;
    RsJson root = rs_json_root(file), tiles = rs_json_get(root, "tiles");
    const char *picture = "";
    if (!rs_json_check_format(root, 1, error) || !rs_json_require(root, "tiles", error) ||
        !rs_json_require(root, "columns", error) || !rs_json_check_list(tiles, error) ||
        !rs_json_read_copy(rs_json_get(root, "source"), &earlier->source, error) ||
        !rs_json_read_int(rs_json_get(root, "columns"), 1, 256, &earlier->numbering.columns,
                          error) ||
        !rs_json_read_int(rs_json_get(root, "first"), 0, cJSON_GetArraySize(tiles.node),
                          &earlier->first_pieces, error) ||
        !rs_json_read_int(rs_json_get(root, "extrude"), 0, RS_EXPORT_MAX_EXTRUDE, &earlier->extrude,
                          error) ||
        !rs_json_read_string(rs_json_get(root, "picture"), &picture, error))
        return FALSE;
    RS_JSON_EACH (tile, tiles)
        if (!read_tile(earlier, tile, error))
            return FALSE;
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(picture, &size);
    return (earlier->picture = rs_png_decode(bytes, size, path, error)) != NULL;
}

static void read_tsx_names(Earlier *earlier, const char *stem)
{
    g_autofree char *path = g_strconcat(stem, ".tsx", NULL);
    g_autoptr(RsXmlFile) file = rs_xml_load(path, NULL);
    RS_XML_EACH (tile, file ? xmlDocGetRootElement(file) : NULL, "tile") {
        int frames = 0, frame_ms = 0;
        RS_XML_EACH (frame, rs_xml_child(tile, "animation"), "frame")
            frames += rs_xml_read_int(frame, "duration", 1, G_MAXINT, &frame_ms, NULL);
        const char *name = rs_xml_get(tile, "type");
        add_piece(earlier, name ? name : "", MAX(frames, 1), frame_ms);
    }
}

static gboolean is_blank_at(const Earlier *earlier, const RsTheme *theme, int place)
{
    int columns = earlier->numbering.columns, width = theme->tile_width;
    g_autoptr(RsImage) tile = rs_image_new(width, theme->tile_height);
    rs_image_copy(
        tile, 0, 0, earlier->picture,
        (RsRect){place % columns * width, place / columns * tile->height, width, tile->height});
    return rs_image_is_blank(tile);
}

/* The first release kept no such file. Its sheets have a power of two of columns, LDtk's has turned
 * copies in its lower half, and only a .tsx has the names. */
static void read_sheet(Earlier *earlier, const char *stem, const RsTheme *theme)
{
    static const char *const suffixes[] = {".png", ".ldtk.png", ".godot.png"};
    int rows = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes) && !earlier->picture; i++) {
        g_autofree char *path = g_strconcat(stem, suffixes[i], NULL);
        if ((earlier->picture = rs_png_load(path, NULL)))
            rows = earlier->picture->height / theme->tile_height / (i == 1 ? 2 : 1);
    }
    int columns = rows ? earlier->picture->width / theme->tile_width : 0;
    if (columns < 8 || (columns & (columns - 1)) || earlier->picture->width % theme->tile_width ||
        columns * rows > RS_THEME_MAX_PIECES + 1)
        return;
    earlier->numbering.columns = columns;
    read_tsx_names(earlier, stem);
    int count = earlier->numbering.pieces->len ? 0 : columns * rows;
    while (count > columns * (rows - 1) + 1 && is_blank_at(earlier, theme, count - 1))
        count--;
    for (int i = 0; i < count; i++)
        add_piece(earlier, "", 1, 0);
}

static char *name_file(const char *prefix, const char *id)
{
    return g_strconcat(prefix, RS_TILESET_FOLDER ".", id, ".ids", NULL);
}

static gboolean read_earlier(Earlier *earlier, const char *folder, const char *id,
                             const RsTheme *theme, GError **error)
{
    g_autofree char *name = name_file("", id), *path = g_build_filename(folder, name, NULL);
    g_autofree char *stem = g_build_filename(folder, RS_TILESET_FOLDER, id, NULL);
    g_autoptr(GError) problem = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        read_sheet(earlier, stem, theme);
    else if (!read_ids(earlier, path, &problem)) {
        g_autofree char *cause = g_strconcat(
            rs_error_cause(problem),
            " (this file lists the tile ids of earlier exports; restore it, or export every room "
            "again with --renumber)",
            NULL);
        return rs_error_set(error, problem->code, rs_error_place(problem), cause);
    }
    settle(earlier, theme);
    return TRUE;
}

static const char *skip_ups(const char *path)
{
    while (g_str_has_prefix(path, "../"))
        path += 3;
    return path;
}

/* The file that `source` leads to from `folder`, or from the nearest folder above it; or NULL. */
static char *find_source(const char *folder, const char *source)
{
    g_autofree char *base = g_canonicalize_filename(folder, NULL);
    for (;;) {
        g_autofree char *path = g_canonicalize_filename(source, base);
        g_autofree char *above = g_path_get_dirname(base);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
        if (g_str_equal(above, base))
            return NULL;
        g_free(base);
        base = g_steal_pointer(&above);
    }
}

/* It stays the same when a project moves, and however deep in it the folder lies. A bundled theme
 * is the same wherever Roomsmith is installed. */
static char *source_of(const RsTheme *theme, const char *folder)
{
    g_autofree char *themes = rs_file_bundled(RS_THEMES_FOLDER);
    g_autofree char *bundled = g_build_filename(themes, theme->id, RS_THEME_FILE, NULL);
    if (rs_file_is_same(bundled, theme->path))
        return g_strconcat(BUNDLED, theme->id, NULL);
    g_autofree char *relative = rs_file_relative(folder, theme->path);
    g_autofree char *found = find_source(folder, skip_ups(relative));
    return g_utf8_make_valid(
        found && rs_file_is_same(found, theme->path) ? skip_ups(relative) : relative, -1);
}

static gboolean has_same_art(const Earlier *earlier, const RsTheme *theme)
{
    g_autoptr(RsTheme) now = rs_theme_renumber(theme, theme->id, &earlier->numbering, NULL);
    const RsImage *old = earlier->picture;
    return now && now->atlas->width == old->width && now->atlas->height == old->height &&
           memcmp(now->atlas->pixels, old->pixels, sizeof(RsPixel) * old->width * old->height) == 0;
}

/* Once the theme or the export folder has moved, the end of the path or the art must agree. */
static gboolean belongs_to(const Earlier *earlier, const char *folder, const RsTheme *theme,
                           const char *source)
{
    if (!earlier->source || g_str_equal(earlier->source, source))
        return TRUE;
    if (g_str_has_prefix(earlier->source, BUNDLED) || g_str_has_prefix(source, BUNDLED))
        return FALSE;
    g_autofree char *was = find_source(folder, earlier->source);
    if (was)
        return rs_file_is_same(was, theme->path);
    g_autofree char *whole = g_canonicalize_filename(theme->path, NULL);
    g_autofree char *end = g_strconcat("/", skip_ups(earlier->source), NULL);
    return g_str_has_suffix(whole, end) || has_same_art(earlier, theme);
}

static gboolean is_taken(const RsTileIdsRequest *request, const char *prefix, const char *id)
{
    for (guint i = 0; i < request->known->len; i++) {
        const RsTileIds *ids = request->known->pdata[i];
        if (g_str_equal(ids->prefix, prefix) && g_ascii_strcasecmp(ids->theme->id, id) == 0)
            return TRUE;
    }
    return FALSE;
}

static const RsTileIds *add_ids(const RsTileIdsRequest *request, const char *prefix, const char *id,
                                const RsTheme *theme, const char *source, const Earlier *earlier,
                                GError **error)
{
    gboolean keeps = !request->renumber && earlier->numbering.pieces->len > 0;
    RsTheme *numbered = rs_theme_renumber(theme, id, keeps ? &earlier->numbering : NULL, error);
    if (!numbered)
        return NULL;
    RsTileIds *ids = g_new(RsTileIds, 1);
    *ids = (RsTileIds){g_strdup(prefix), numbered, g_strdup(source), numbered->piece_count,
                       request->extrude};
    g_ptr_array_add(request->known, ids);
    if (!earlier->source && !g_str_equal(id, theme->id))
        g_ptr_array_add(request->notes,
                        g_strdup_printf("Another theme has the tileset \"%s\" in this folder, so "
                                        "that of %s is \"%s\"",
                                        theme->id, theme->path, id));
    if (!keeps)
        return ids;
    ids->first_pieces =
        earlier->first_pieces ? earlier->first_pieces : (int)earlier->numbering.pieces->len;
    if (request->extrude == RS_EXTRUDE_DEFAULT)
        ids->extrude = earlier->extrude;
    else if (request->extrude != MAX(earlier->extrude, 0))
        g_ptr_array_add(request->notes,
                        g_strdup_printf("The tileset \"%s\" is now extruded by %d, not %d; export "
                                        "again any other room that uses it",
                                        id, request->extrude, MAX(earlier->extrude, 0)));
    return ids;
}

const RsTileIds *rs_tile_ids_open(const RsTileIdsRequest *request, const char *prefix,
                                  const RsTheme *theme, GError **error)
{
    g_autofree char *folder = g_build_filename(request->out, prefix, NULL);
    g_autofree char *source = source_of(theme, folder);
    for (guint i = 0; i < request->known->len; i++) {
        const RsTileIds *ids = request->known->pdata[i];
        if (g_str_equal(ids->prefix, prefix) && ids->theme->original == theme)
            return ids;
    }
    for (int number = 1;; number++) {
        g_autofree char *id =
            number > 1 ? g_strdup_printf("%s-%d", theme->id, number) : g_strdup(theme->id);
        g_auto(Earlier) earlier = {{RS_ARRAY_NEW(RsPiece, clear_piece), 1},
                                   .extrude = RS_EXTRUDE_DEFAULT};
        if (is_taken(request, prefix, id))
            continue;
        gboolean read = read_earlier(&earlier, folder, id, theme, request->renumber ? NULL : error);
        if (!read && !request->renumber)
            return NULL;
        if (!read || belongs_to(&earlier, folder, theme, source))
            return add_ids(request, prefix, id, theme, source, &earlier, error);
    }
}

void rs_tile_ids_free(RsTileIds *ids)
{
    g_free(ids->prefix);
    rs_theme_unref(ids->theme);
    g_free(ids->source);
    g_free(ids);
}

char *rs_tile_ids_file(const RsTileIds *ids)
{
    return name_file(ids->prefix, ids->theme->id);
}

GBytes *rs_tile_ids_print(const RsTileIds *ids)
{
    const RsTheme *theme = ids->theme;
    RsBuffer out = {0};
    rs_buffer_format(&out, "{\n  'format': 1,\n  'source': %j,\n  'columns': %d,\n  'first': %d,\n",
                     ids->source, theme->atlas_columns, ids->first_pieces);
    if (ids->extrude != RS_EXTRUDE_DEFAULT)
        rs_buffer_format(&out, "  'extrude': %d,\n", ids->extrude);
    rs_buffer_format(&out, "  'tiles': [");
    for (int i = 0, frames_left = 0; i < theme->piece_count; i++, frames_left--) {
        const RsPiece *piece = &theme->pieces[i];
        rs_buffer_format(&out, "%s\n    {'name': %j", i ? "," : "", piece->name);
        if (piece->frame_count > 1)
            rs_buffer_format(&out, ", 'frames': %d", frames_left = piece->frame_count);
        if (frames_left > 0)
            rs_buffer_format(&out, ", 'duration': %d", piece->frame_ms);
        rs_buffer_text(&out, "}");
    }
    g_autoptr(GBytes) picture = rs_png_encode(theme->atlas);
    g_autofree char *text =
        g_base64_encode(g_bytes_get_data(picture, NULL), g_bytes_get_size(picture));
    rs_buffer_format(&out, "\n  ],\n  'picture': '%s'\n}\n", text);
    return rs_buffer_steal(&out);
}
