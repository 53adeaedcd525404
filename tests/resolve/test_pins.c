/* Pins with a layer or a flip, and blank ones. */
#include "resolve/finished.h"
#include "support/support.h"

static RsTheme *two_layers(void)
{
    return theme_from_text("{'format': 1, 'name': 't', 'tile_size': [16, 16],"
                           " 'sheets': {'main': {'image': 'sheet.png'}},"
                           " 'tiles': {'slab': {'at': [0, 0]}, 'moss': {'at': [1, 0]}},"
                           " 'markers': {'floor': {'tile': 'slab'}},"
                           " 'rules': [{'on': 'floor', 'tile': 'moss'}]}");
}

START_TEST(a_pin_takes_its_layer_and_flip_or_blanks_its_cell)
{
    g_autoptr(RsTheme) theme = two_layers();
    g_autoptr(RsRoom) room =
        room_from_rows("pin: 0,0 t slab layer=Decor flip=x", "pin: 0,0 t moss layer=ground",
                       "pin: 1,0 t none layer=decor", "pin: 2,0 t none", "---", "....");
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    int slab = rs_theme_tile(theme, "slab")->piece, moss = rs_theme_tile(theme, "moss")->piece;
    const RsCell expected[2][4] = {{moss, slab, 0, slab},
                                   {rs_cell_of(slab, RS_TURN_FLIP_X), 0, 0, moss}};
    for (int layer = 0; layer < 2; layer++)
        ck_assert_mem_eq(finished->layers[layer], expected[layer], sizeof expected[layer]);
}
END_TEST

START_TEST(a_layer_that_the_theme_does_not_draw_on_is_a_fault)
{
    g_autoptr(RsTheme) theme = two_layers();
    ck_assert_ptr_null(rs_pin_fault(&(RsPin){0, 0, "t", "slab", "decor"}, theme));
    assert_contains(rs_pin_fault(&(RsPin){0, 0, "t", "slab", "above"}, theme), "layer");
    assert_contains(rs_pin_fault(&(RsPin){0, 0, "t", "none", "roof"}, theme), "layer");
}
END_TEST

START_TEST(every_turn_of_a_room_turns_flips_and_survives_a_save)
{
    for (RsTurn turn = 0; turn < 8; turn++) {
        g_autoptr(RsRoom) room =
            room_from_rows("pin: 0,0 t slab", "pin: 1,0 t slab flip=x",
                           "pin: 2,0 t slab rotate=90 layer=\"a b\" flip=y", "---", "...");
        rs_room_turn(room, turn);
        g_autoptr(GBytes) bytes = rs_room_print(room);
        g_autoptr(RsRoom) again =
            rs_room_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, NULL, NULL);
        ck_assert_int_eq(again->pins->len, 3);
        RS_ARRAY_EACH (const RsPin, pin, again->pins) {
            RsTurn was = pin->layer ? rs_turn_then(RS_TURN_FLIP_Y, RS_TURN_90) : RS_TURN_FLIP_X;
            ck_assert_int_eq(pin->turn, pin->layer || pin->has_flip ? rs_turn_then(was, turn) : 0);
        }
        int upright = 0;
        RS_ARRAY_EACH (const RsPin, pin, again->pins)
            upright += !pin->layer && !pin->has_flip;
        ck_assert_int_eq(upright, 1);
    }
}
END_TEST

START_TEST(a_word_that_a_pin_does_not_know_is_an_error)
{
    const char *const lines[] = {"flip=z", "rotate=45", "layer=", "moss", "layer=a layer=b"};
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *text = g_strdup_printf("pin: 0,0 t slab %s\n---\n.\n", lines[i]);
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(rs_room_parse(text, strlen(text), "a.room", NULL, &error));
        assert_contains(error->message, "layer=decor");
    }
}
END_TEST

TEST_SUITE(a_pin_takes_its_layer_and_flip_or_blanks_its_cell,
           a_layer_that_the_theme_does_not_draw_on_is_a_fault,
           every_turn_of_a_room_turns_flips_and_survives_a_save,
           a_word_that_a_pin_does_not_know_is_an_error)
