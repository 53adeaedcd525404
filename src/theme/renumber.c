#include "theme/renumber.h"

#include "base/error.h"
#include "theme/program.h"

/* An animation's frames are numbered together, as one run. */
typedef struct {
    const RsTheme *theme;
    const RsNumbering *earlier;
    int *numbers; /* for each of the theme's pieces from 1, its new number; 0 while it has none */
    gboolean *taken; /* for each earlier piece from 0 */
} Matching;

static const RsPiece *earlier_piece(const Matching *matching, int place)
{
    return &g_array_index(matching->earlier->pieces, RsPiece, place);
}

static RsRect place_on_atlas(const RsTheme *theme, int columns, int place)
{
    return (RsRect){place % columns * theme->tile_width, place / columns * theme->tile_height,
                    theme->tile_width, theme->tile_height};
}

static void take(Matching *matching, int first, int place)
{
    for (int frame = 0; frame < matching->theme->pieces[first].frame_count; frame++) {
        matching->numbers[first + frame + 1] = place + frame + 1;
        matching->taken[place + frame] = TRUE;
    }
}

/* A key that `seen` does not hold yet: two pieces may have one name. */
static char *run_key(const RsPiece *piece, GHashTable *seen)
{
    for (int repeat = 0;; repeat++) {
        g_autofree char *key = g_strdup_printf("%d %d %s", repeat, piece->frame_count, piece->name);
        if (!g_hash_table_contains(seen, key))
            return g_steal_pointer(&key);
    }
}

static void match_names(Matching *matching)
{
    const RsTheme *theme = matching->theme;
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int count = (int)matching->earlier->pieces->len;
    for (int i = 0; i < count; i += earlier_piece(matching, i)->frame_count)
        if (*earlier_piece(matching, i)->name)
            g_hash_table_insert(places, run_key(earlier_piece(matching, i), places),
                                GINT_TO_POINTER(i + 1));
    for (int i = 0; i < theme->piece_count; i += theme->pieces[i].frame_count) {
        char *key = run_key(&theme->pieces[i], seen);
        g_hash_table_add(seen, key);
        int number = GPOINTER_TO_INT(g_hash_table_lookup(places, key));
        if (number)
            take(matching, i, number - 1);
    }
}

static gboolean looks_alike(const Matching *matching, int piece, int place)
{
    const RsImage *old = matching->earlier->atlas;
    RsRect now = matching->theme->pieces[piece].rect;
    RsRect was = place_on_atlas(matching->theme, matching->earlier->columns, place);
    for (int y = 0; old && y < now.height; y++)
        if (memcmp(rs_image_at(matching->theme->atlas, now.x, now.y + y),
                   rs_image_at(old, was.x, was.y + y), now.width * sizeof(RsPixel)) != 0)
            return FALSE;
    return old != NULL;
}

static gboolean fits_nameless(const Matching *matching, int first, int place, gboolean by_pixels)
{
    for (int frame = 0; frame < matching->theme->pieces[first].frame_count; frame++) {
        int at = place + frame;
        if (at >= (int)matching->earlier->pieces->len || matching->taken[at] ||
            *earlier_piece(matching, at)->name ||
            (by_pixels && !looks_alike(matching, first + frame, at)))
            return FALSE;
    }
    return TRUE;
}

/* Nameless pieces go first to those that look the same. One that was repainted is then known by
 * the piece before it. */
static void match_nameless(Matching *matching, gboolean by_pixels)
{
    const RsTheme *theme = matching->theme;
    int count = (int)matching->earlier->pieces->len, next = 0;
    for (int i = 0; i < theme->piece_count; i += theme->pieces[i].frame_count) {
        for (int tried = 0; !matching->numbers[i + 1] && tried < MIN(count, by_pixels ? count : 1);
             tried++)
            if (fits_nameless(matching, i, (next + tried) % count, by_pixels))
                take(matching, i, (next + tried) % count);
        if (matching->numbers[i + 1])
            next = matching->numbers[i + 1] - 1 + theme->pieces[i].frame_count;
    }
}

/* Fills `numbers`, and returns how many there are in all. */
static int give_numbers(const RsTheme *theme, const RsNumbering *earlier, int *numbers)
{
    int count = earlier ? (int)earlier->pieces->len : 0;
    g_autofree gboolean *taken = g_new0(gboolean, count + 1);
    if (earlier) {
        Matching matching = {theme, earlier, numbers, taken};
        match_names(&matching);
        match_nameless(&matching, TRUE);
        match_nameless(&matching, FALSE);
    }
    for (int piece = 1; piece <= theme->piece_count; piece++)
        if (!numbers[piece])
            numbers[piece] = ++count;
    return count;
}

static void place_pieces(RsTheme *theme, const RsNumbering *earlier, const int *numbers)
{
    const RsTheme *original = theme->original;
    int columns = theme->atlas_columns, rows = MAX((theme->piece_count + columns - 1) / columns, 1);
    theme->atlas = rs_image_new(columns * theme->tile_width, rows * theme->tile_height);
    theme->pieces = g_new0(RsPiece, theme->piece_count + 1);
    if (earlier && earlier->atlas)
        rs_image_copy(theme->atlas, 0, 0, earlier->atlas, rs_image_bounds(earlier->atlas));
    for (guint i = 0; earlier && i < earlier->pieces->len; i++) {
        const RsPiece *old = &g_array_index(earlier->pieces, RsPiece, i);
        theme->pieces[i] = (RsPiece){
            .name = (char *)rs_program_keep(theme->program, *old->name ? old->name : "retired"),
            .rect = place_on_atlas(theme, columns, (int)i),
            .frame_count = old->frame_count,
            .frame_ms = old->frame_ms,
            .retired = TRUE,
        };
    }
    for (int i = 0; i < original->piece_count; i++) {
        RsPiece *piece = &theme->pieces[numbers[i + 1] - 1];
        *piece = original->pieces[i];
        piece->rect = place_on_atlas(theme, columns, numbers[i + 1] - 1);
        rs_image_copy(theme->atlas, piece->rect.x, piece->rect.y, original->atlas,
                      original->pieces[i].rect);
    }
}

/* Gives the theme its own copy of everything that holds a piece's number. */
static void renumber_references(RsTheme *theme, const int *numbers)
{
    const RsProgram *old = theme->original->program;
    RsProgram *program = theme->program;
    theme->tiles = g_new0(RsTile, theme->tile_count + 1);
    for (int i = 0; i < theme->tile_count; i++) {
        theme->tiles[i] = theme->original->tiles[i];
        theme->tiles[i].piece = numbers[theme->tiles[i].piece];
    }
    program->art = g_array_copy(old->art);
    RS_ARRAY_EACH (RsArt, art, program->art) {
        const RsArtPiece *from = art->pieces;
        art->pieces = rs_program_alloc(program, art->count * sizeof *from);
        for (int i = 0; i < art->count; i++) {
            art->pieces[i] = from[i];
            art->pieces[i].piece = (guint16)numbers[from[i].piece];
        }
    }
    program->piece_colliders = rs_program_alloc(program, (theme->piece_count + 1) * sizeof(int));
    for (int piece = 0; piece <= theme->piece_count; piece++)
        program->piece_colliders[piece] = -1;
    for (int piece = 1; piece <= theme->original->piece_count; piece++)
        program->piece_colliders[numbers[piece]] = old->piece_colliders[piece];
    program->sprites = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter sprites;
    gpointer name, piece;
    g_hash_table_iter_init(&sprites, old->sprites);
    while (g_hash_table_iter_next(&sprites, &name, &piece))
        g_hash_table_insert(program->sprites, name,
                            GINT_TO_POINTER(numbers[GPOINTER_TO_INT(piece)]));
}

RsTheme *rs_theme_renumber(const RsTheme *theme, const char *id, const RsNumbering *earlier,
                           GError **error)
{
    g_autofree int *numbers = g_new0(int, theme->piece_count + 1);
    int count = give_numbers(theme, earlier, numbers);
    if (count > RS_THEME_MAX_PIECES) {
        rs_error_at(error, theme->path, 0, 0,
                    "with the tile ids that earlier exports gave out, this theme needs %d, and the "
                    "limit is %d; export every room again with --renumber",
                    count, RS_THEME_MAX_PIECES);
        return NULL;
    }
    RsTheme *copy = g_atomic_rc_box_dup(sizeof *theme, (RsTheme *)theme);
    copy->original = rs_theme_ref(theme);
    copy->id = g_strdup(id);
    copy->piece_count = count;
    copy->atlas_columns = earlier ? earlier->columns : theme->atlas_columns;
    copy->program = g_memdup2(theme->program, sizeof *theme->program);
    copy->program->strings = g_string_chunk_new(1024);
    copy->program->blocks = g_ptr_array_new_with_free_func(g_free);
    place_pieces(copy, earlier, numbers);
    renumber_references(copy, numbers);
    return copy;
}

void rs_theme_clear_renumbered(RsTheme *theme)
{
    g_array_unref(theme->program->art);
    g_hash_table_unref(theme->program->sprites);
    g_string_chunk_free(theme->program->strings);
    g_ptr_array_unref(theme->program->blocks);
    g_free(theme->program);
    g_free(theme->id);
    g_free(theme->pieces);
    g_free(theme->tiles);
    rs_image_free(theme->atlas);
    rs_theme_unref(theme->original);
}
