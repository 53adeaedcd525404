#include "picture.h"

RsTheme *everything_theme(void)
{
    g_autofree char *text = read_file(source_path("tests/fixtures/v1/theme.json"));
    return theme_from_text(text);
}

RsTheme *theme_with_tiles(const char *names, const char *rest)
{
    g_auto(GStrv) tiles = g_strsplit(names, " ", -1);
    g_autoptr(GString) text = g_string_new("{'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {");
    for (int i = 0; tiles[i]; i++)
        g_string_append_printf(text, "'%s': {'at': [%d, %d]},", tiles[i], i % 16, i / 16);
    g_string_append_printf(text, "}, %s}", rest);
    return theme_from_text(text->str);
}

const char *piece_name(const RsFinished *finished, const char *layer, int x, int y)
{
    const RsTheme *theme = finished->theme;
    for (int i = 0; i < theme->layer_count; i++) {
        if (g_str_equal(theme->layers[i].name, layer)) {
            int piece = rs_cell_piece(finished->layers[i][y * finished->width + x]);
            return piece ? theme->pieces[piece - 1].name : "-";
        }
    }
    ck_abort_msg("there is no layer %s", layer);
    return NULL;
}

void assert_layer_rows(RsRoom *room, const RsTheme *theme, const char *layer,
                       const char *const *rows)
{
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(GString) got = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int y = 0; y < room->height; y++)
        for (int x = 0; x < room->width; x++)
            g_string_append_printf(got, "%c%s", x ? ' ' : '\n', piece_name(finished, layer, x, y));
    for (; *rows; rows++) {
        g_auto(GStrv) words = g_regex_split_simple(" +", *rows, 0, 0);
        for (int x = 0; words[x]; x++)
            g_string_append_printf(expected, "%c%s", x ? ' ' : '\n', words[x]);
    }
    ck_assert_str_eq(got->str, expected->str);
    rs_room_free(room);
}

void assert_same_layers(const RsFinished *got, const RsFinished *expected)
{
    for (int layer = 0; layer < got->theme->layer_count; layer++)
        for (int i = 0; i < got->width * got->height; i++)
            if (got->layers[layer][i] != expected->layers[layer][i])
                ck_abort_msg("seed %u: %s at %d,%d is %d, not %d", got->room->seed,
                             got->theme->layers[layer].name, i % got->width, i / got->width,
                             got->layers[layer][i], expected->layers[layer][i]);
}
