/* Finds and compiles a theme. The compile_*.c files each read one part of the language. */
#include "theme/theme.h"

#include "base/error.h"
#include "io/file.h"
#include "io/text.h"
#include "theme/compiler.h"
#include "theme/renumber.h"

#define DEFAULT_TILE_SIDE 16
#define DEFAULT_BACKGROUND 0x1b1a21

static char *theme_file_at(const char *path)
{
    g_autofree char *inside = g_build_filename(path, RS_THEME_FILE, NULL);
    if (g_file_test(inside, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&inside);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_strdup(path) : NULL;
}

char *rs_theme_find(const char *spec, const char *base, GError **error)
{
    g_autofree char *plain = g_strdelimit(g_strdup(spec), "\\", '/');
    gboolean is_name = *plain && !strpbrk(plain, "/.");
    g_autofree char *given = base && !g_path_is_absolute(plain) && !g_str_equal(base, ".")
                                 ? g_build_filename(base, plain, NULL)
                                 : g_strdup(plain);
    /* A stray file called "dungeon" must not hide the theme. */
    char *found = is_name && !g_file_test(given, G_FILE_TEST_IS_DIR) ? NULL : theme_file_at(given);
    g_autofree char *own = base ? g_build_filename(base, RS_THEMES_FOLDER, plain, NULL) : NULL;
    g_autofree char *themes = rs_file_bundled(RS_THEMES_FOLDER);
    g_autofree char *lower = g_ascii_strdown(plain, -1);
    g_autofree char *bundled = g_build_filename(themes, lower, NULL);
    if (found || (own && !strchr(plain, '/') && (found = theme_file_at(own))) ||
        (is_name && (found = theme_file_at(bundled))) || (found = theme_file_at(given)))
        return found;

    g_auto(GStrv) names = rs_theme_list(base);
    g_autofree char *hint = rs_error_suggest(spec, (const char *const *)names);
    rs_error_at(error, spec, 0, 0, "there is no such theme, theme file or folder with a %s; %s",
                RS_THEME_FILE, hint);
    return NULL;
}

static void add_theme_names(GPtrArray *names, const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *file = g_build_filename(folder, name, RS_THEME_FILE, NULL);
        /* Settings and recipes, being JSON, cannot name a folder whose name is not UTF-8. */
        if (*name != '.' && g_utf8_validate(name, -1, NULL) &&
            g_file_test(file, G_FILE_TEST_IS_REGULAR) &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_strdup(name));
    }
}

GStrv rs_theme_list(const char *base)
{
    GPtrArray *names = g_ptr_array_new();
    g_autofree char *own = base ? g_build_filename(base, RS_THEMES_FOLDER, NULL) : NULL;
    g_autofree char *bundled = rs_file_bundled(RS_THEMES_FOLDER);
    if (own)
        add_theme_names(names, own);
    add_theme_names(names, bundled);
    rs_text_sort(names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static char *id_for(const char *path)
{
    g_autofree char *stem = rs_file_stem(path);
    g_autofree char *folder = g_canonicalize_filename(path, NULL);
    *strrchr(folder, G_DIR_SEPARATOR) = '\0';
    g_autofree char *folder_name = g_path_get_basename(folder);
    return rs_file_safe_name(rs_text_same(stem, "theme") ? folder_name : stem);
}

static gboolean read_basics(RsCompiler *compiler)
{
    RsTheme *theme = compiler->theme;
    const char *name = theme->id;
    RsPoint tile = {DEFAULT_TILE_SIDE, DEFAULT_TILE_SIDE};
    theme->background = DEFAULT_BACKGROUND;
    if (!rs_json_read_string(rs_json_get(compiler->root.parts[0], "name"), &name,
                             compiler->error) ||
        !rs_compiler_read_pair(compiler, rs_merged_get(&compiler->root, "tile_size"), 1,
                               RS_THEME_MAX_TILE_SIDE, &tile) ||
        !rs_json_read_colour(rs_merged_get(&compiler->root, "background"), &theme->background,
                             compiler->error))
        return FALSE;
    theme->name = g_strdup(name);
    theme->tile_width = tile.x;
    theme->tile_height = tile.y;
    return TRUE;
}

static gboolean finish_steps(RsCompiler *compiler)
{
    RS_ARRAY_EACH (RsPendingStep, pending, compiler->pending_steps)
        if (!rs_compiler_finish_drawing(compiler, pending))
            return FALSE;
    /* After the last tile, and before the parts of stamps. */
    if (!rs_compiler_read_overlays(compiler))
        return FALSE;
    for (int i = 0; i < compiler->program->stamp_count; i++)
        if (!rs_compiler_finish_stamp(compiler,
                                      &g_array_index(compiler->pending_steps, RsPendingStep, i)))
            return FALSE;
    return TRUE;
}

/* How far from a cell the step looks. */
static int step_reach(const RsProgram *program, const RsStep *step)
{
    int reach = step->face.height;
    for (int i = 0; i < step->pattern_count; i++) {
        for (int j = 0; j < step->patterns[i].count; j++) {
            const RsTest *test = &step->patterns[i].tests[j];
            reach = MAX(reach, MAX(ABS(test->dx), ABS(test->dy)));
        }
    }
    if (step->kind == RS_STEP_STAMP) /* its rival's rival is no concern: there is one round */
        return MAX(reach, program->stamp_reach) + 2 * program->stamp_reach;
    return reach + (step->by != RS_BY_NOTHING);
}

static void summarise(RsProgram *program)
{
    program->reach = MAX(program->reach, g_hash_table_size(program->overlays) > 0);
    for (guint i = 0; i < program->steps->len; i++) {
        const RsStep *step = rs_program_step(program, i);
        program->reach = MAX(program->reach, step_reach(program, step));
        program->has_dual |= step->by == RS_BY_CORNERS;
        program->has_door_roles |= step->by == RS_BY_DOOR;
    }
}

static void list_piece_colliders(const RsTheme *theme)
{
    RsProgram *program = theme->program;
    int *colliders = rs_program_alloc(program, (theme->piece_count + 1) * sizeof(int));
    colliders[0] = -1;
    for (int piece = 1; piece <= theme->piece_count; piece++) {
        int tile = theme->pieces[piece - 1].tile;
        colliders[piece] =
            theme->tiles[tile].piece == piece ? rs_program_art(program, tile + 1)->collider : -1;
    }
    program->piece_colliders = colliders;
}

static gboolean compile(RsCompiler *compiler)
{
    if (!read_basics(compiler))
        return FALSE;
    rs_compiler_start_sets(compiler);
    rs_compiler_start_colliders(compiler);
    if (!rs_compiler_list_entries(compiler) || !rs_compiler_read_layers(compiler) ||
        !rs_compiler_read_sheets(compiler) || !rs_compiler_read_tiles(compiler) ||
        !rs_compiler_read_stamps(compiler) || !rs_compiler_read_rules(compiler) ||
        !rs_compiler_read_markers(compiler) || !finish_steps(compiler) ||
        !rs_compiler_read_sprites(compiler) || !rs_compiler_read_kinds(compiler) ||
        !rs_compiler_finish_layers(compiler))
        return FALSE;
    rs_compiler_finish_atlas(compiler);
    summarise(compiler->program);
    list_piece_colliders(compiler->theme);
    return TRUE;
}

RsTheme *rs_theme_parse(const void *bytes, gsize size, const char *path, GError **error)
{
    return rs_theme_parse_with(bytes, size, path, NULL, error);
}

RsTheme *rs_theme_parse_with(const void *bytes, gsize size, const char *path, GHashTable *images,
                             GError **error)
{
    g_autoptr(RsTheme) theme = g_atomic_rc_box_new0(RsTheme);
    theme->id = id_for(path);
    theme->path = g_strdup(path);
    theme->files = g_ptr_array_new_with_free_func(g_free);
    theme->program = rs_program_new();

    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)rs_json_free);
    g_autoptr(GArray) sheets = g_array_new(FALSE, TRUE, sizeof(RsSheet));
    g_autoptr(GHashTable) sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) colliders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) pending_steps = g_array_new(FALSE, TRUE, sizeof(RsPendingStep));
    g_autoptr(GArray) tiles = g_array_new(FALSE, TRUE, sizeof(RsTile));
    g_autoptr(GArray) pieces = g_array_new(FALSE, TRUE, sizeof(RsPiece));
    g_autoptr(GByteArray) pixels = g_byte_array_new();
    RsCompiler compiler = {
        .theme = theme,
        .program = theme->program,
        .error = error,
        .files = files,
        .sheets = sheets,
        .images = images,
        .set_index = sets,
        .collider_index = colliders,
        .pending_steps = pending_steps,
        .tiles = tiles,
        .pieces = pieces,
        .pixels = pixels,
    };
    gboolean compiled = rs_compiler_read_file(&compiler, rs_json_parse(bytes, size, path, error)) &&
                        compile(&compiler);
    g_clear_pointer(&compiler.entries, g_array_unref);
    g_strfreev(compiler.layers);
    for (guint i = 0; i < sheets->len; i++)
        rs_image_free(g_array_index(sheets, RsSheet, i).image);
    return compiled ? g_steal_pointer(&theme) : NULL;
}

RsTheme *rs_theme_load(const char *path, GError **error)
{
    gsize size = 0;
    gint64 now = g_get_real_time();
    g_autofree char *bytes = rs_file_read(path, &size, error);
    RsTheme *theme = bytes ? rs_theme_parse(bytes, size, path, error) : NULL;
    if (theme)
        theme->loaded_at = now;
    return theme;
}

RsTheme *rs_theme_open(const char *spec, const char *base, GError **error)
{
    g_autofree char *path = rs_theme_find(spec, base, error);
    return path ? rs_theme_load(path, error) : NULL;
}

RsTheme *rs_theme_ref(const RsTheme *theme)
{
    return g_atomic_rc_box_acquire((RsTheme *)theme);
}

static void clear_theme(gpointer data)
{
    RsTheme *theme = data;
    if (theme->original) {
        rs_theme_clear_renumbered(theme);
        return;
    }
    g_free(theme->id);
    g_free(theme->name);
    g_free(theme->path);
    rs_image_free(theme->atlas);
    g_free(theme->pieces);
    g_free(theme->tiles);
    g_free(theme->layers);
    g_ptr_array_unref(theme->files);
    rs_program_free(theme->program);
}

void rs_theme_unref(RsTheme *theme)
{
    if (theme)
        g_atomic_rc_box_release_full(theme, clear_theme);
}

const RsTile *rs_theme_tile(const RsTheme *theme, const char *name)
{
    int art = GPOINTER_TO_INT(g_hash_table_lookup(theme->program->tiles_by_name, name));
    return art ? &theme->tiles[art - 1] : NULL;
}

gboolean rs_theme_is_called(const RsTheme *theme, const char *word)
{
    theme = theme->original ? theme->original : theme;
    return rs_text_same(theme->id, word) || rs_text_same(theme->name, word);
}

int rs_theme_sprite(const RsTheme *theme, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(theme->program->sprites, name));
}

RsTheme *rs_theme_open_for_library(const RsLibrary *library, const char *spec, GError **error)
{
    if (!spec)
        return rs_theme_open(library->settings.theme ? library->settings.theme : RS_DEFAULT_THEME,
                             library->root, error);
    g_autofree char *file = g_build_filename(spec, RS_THEME_FILE, NULL);
    gboolean is_path = strpbrk(spec, "/\\") || g_file_test(file, G_FILE_TEST_EXISTS) ||
                       (strchr(spec, '.') && g_file_test(spec, G_FILE_TEST_EXISTS));
    return rs_theme_open(spec, is_path ? NULL : library->root, error);
}

int rs_piece_frame(const RsPiece *piece, gint64 time_ms, gint64 *until)
{
    gint64 loop = piece->frame_ms, now = MAX(time_ms, 0);
    for (int frame = 1; frame < piece->frame_count; frame++)
        loop += piece[frame].frame_ms;
    int frame = 0;
    gint64 end = now - now % loop + piece->frame_ms;
    while (end <= now)
        end += piece[++frame].frame_ms;
    if (until)
        *until = end;
    return frame;
}

gboolean rs_piece_is_even(const RsPiece *piece)
{
    for (int frame = 1; frame < piece->frame_count; frame++)
        if (piece[frame].frame_ms != piece->frame_ms)
            return FALSE;
    return TRUE;
}
