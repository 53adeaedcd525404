#include "studio.h"

guint32 colour_of(int column, int row)
{
    return 0x200040U + 0x100000U * column + 0x001800U * row;
}

void write_sheet(const char *path)
{
    g_autoptr(RsImage) sheet = rs_image_new(COLUMNS * 17 - 1, ROWS * 17 - 1);
    for (int i = 0; i < COLUMNS * ROWS; i++)
        rs_image_fill(sheet, (RsRect){i % COLUMNS * 17, i / COLUMNS * 17, 16, 16},
                      rs_pixel_from_colour(colour_of(i % COLUMNS, i / COLUMNS)));
    write_png(sheet, path);
}

void click_in(Driver *driver, const char *name, RsPoint cells, int column, int row)
{
    RsRect area = driver_find(driver, name);
    double size = MIN((double)area.width / cells.x, (double)area.height / cells.y);
    driver_xdotool(driver, "mousemove %d %d click 1",
                   (int)(area.x + area.width / 2.0 + (column + 0.5 - cells.x / 2.0) * size),
                   (int)(area.y + area.height / 2.0 + (row + 0.5 - cells.y / 2.0) * size));
}

void click_tile(Driver *driver, int column, int row)
{
    click_in(driver, "sheet", (RsPoint){COLUMNS, ROWS}, column, row);
}

void wait_for_sample(Driver *driver, int x, int y, guint32 colour)
{
    DRIVER_WAIT(driver, driver_colour(driver, driver_cell(driver, x, y)) == colour);
}

Driver *open_studio(void)
{
    write_file("lib/roomsmith.json", "{\"format\": 1}\n");
    write_file("lib/hall.room", "##+##\n#.~.#\n#####\n");
    Driver *driver = driver_start("lib");
    driver_click(driver, "Studio");
    return driver;
}

void begin_with(Driver *driver, const char *sheet)
{
    g_autofree char *path = g_canonicalize_filename(sheet, NULL);
    driver_click(driver, "New from Sheet…");
    driver_choose_file(driver, path);
    driver_find(driver, "Missing: wall, floor, pit, door");
}

Driver *open_studio_on(const char *rest)
{
    g_autofree char *theme = g_strconcat(
        "{'name': 'Caves', 'sheets': {'main': {'image': 'caves.png', 'spacing': 1}},\n"
        "'tiles': {'brick': {'at': [0, 0]}, 'slab': {'at': [1, 0]}, 'hole': {'at': [2, 0]},\n"
        "'gate': {'at': [3, 0]}},\n",
        rest, "}\n", NULL);
    write_file(THEME_FILE, g_strdelimit(theme, "'", '"'));
    write_sheet("lib/themes/caves/caves.png");
    write_file("lib/roomsmith.json", "{\"theme\": \"caves\"}\n");
    write_file("lib/hall.room", "##+##\n#.~.#\n#####\n");
    Driver *driver = driver_start("lib");
    driver_click(driver, "Studio");
    return driver;
}
