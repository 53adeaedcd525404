#include "hall.h"

#include "io/png_write.h"

void write_flat_sheet(guint32 wall)
{
    const guint32 colours[] = {wall, FLAT_FLOOR, 0x000000, 0xffff00, FLAT_SPARE};
    g_autoptr(RsImage) sheet = rs_image_new(16 * G_N_ELEMENTS(colours), 16);
    for (int i = 0; i < (int)G_N_ELEMENTS(colours); i++)
        rs_image_fill(sheet, (RsRect){16 * i, 0, 16, 16}, rs_pixel_from_colour(colours[i]));
    write_png(sheet, "library/themes/flat/sheet.png");
}

void write_flat_theme(void)
{
    g_autofree char *text = g_strdup(
        "{'format': 1, 'name': 'Flat', 'tile_size': [16, 16],\n"
        " 'sheets': {'all': {'image': 'sheet.png'}},\n"
        " 'tiles': {'stone': {'at': [0, 0]}, 'grass': {'at': [1, 0]}, 'hole': {'at': [2, 0]},\n"
        "           'gate': {'at': [3, 0]}, 'spare': {'at': [4, 0]},\n"
        "           'blink': {'frames': [[2, 0], [4, 0]], 'duration': 300}},\n"
        " 'markers': {'wall': {'tile': 'stone'}, 'floor': {'tile': 'grass'},\n"
        "             'pit': {'tile': 'hole'}, 'door': {'tile': 'gate'}}}\n");
    write_file(FLAT_THEME, g_strdelimit(text, "'", '"'));
}

void write_hall(void)
{
    write_file("library/roomsmith.json", "{\"format\": 1, \"theme\": \"flat\"}\n");
    write_file(HALL, HALL_ROWS);
    write_flat_theme();
    write_flat_sheet(FLAT_WALL);
}

Driver *start_on_hall(void)
{
    write_hall();
    return driver_start(HALL);
}

void expect_saved(Driver *driver, const char *part)
{
    driver_keys(driver, "ctrl+s");
    driver_wait_file(driver, HALL, part);
}

void expect_colour(Driver *driver, int x, int y, guint32 colour)
{
    DRIVER_WAIT(driver, driver_colour(driver, driver_cell(driver, x, y)) == colour);
}
