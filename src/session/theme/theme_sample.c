#include "session/theme/theme_sample.h"

#define WIDTH 19
#define SYMBOLS "#.~+SE"
#define MARKERS_A_ROW 8
#define BAND_ROW 20 /* the library's own markers go above this row */

/* clang-format off */
static const char *const rows[] = {
    "            #+#####",
    "##+#++#+++###+#####",
    "#..........#..#####",
    "+.S...........#####",
    "#.................#",
    "+.~~~~~.~.~~~.###.+",
    "+.~~~~~.~.....###.#",
    "#.~~.~~.~.~.#.###.+",
    "+.~~~~~...........+",
    "+.~~~~~.....#.....#",
    "+.~~~~~...#####...+",
    "#...........#.....+",
    "###+#++##.....#...+",
    "#.......#.....#...#",
    "#....#..+.....#####",
    "#.#..+..#.........#",
    "#.#..+..+...#+++#.#",
    "#....+..+.........#",
    "#....#..#.........#",
    "#.................#",
    "##......#.......E.#",
    "++......#.........#",
    "###.....#.........#",
    "  ###+#####++#+++##",
};
/* clang-format on */

static void write_row(RsRoom *room, int y, const char *row)
{
    for (int x = 0; x < WIDTH; x++) {
        const char *symbol = strchr(SYMBOLS, row[x]);
        rs_room_set(room, x, y, symbol ? RS_WALL + (int)(symbol - SYMBOLS) : RS_OUTSIDE);
    }
}

/* A door stands between two walls. */
static void place_marker(RsRoom *room, int marker, int x, int y)
{
    rs_room_set(room, x, y, marker);
    for (int side = -1; side <= 1 && room->markers->behaves_as[marker] == RS_DOOR; side += 2)
        rs_room_set(room, x + side, y, RS_WALL);
}

RsRoom *rs_theme_sample_new(const RsMarkers *markers)
{
    int own = markers->count - RS_BUILT_IN_MARKERS;
    int band = 2 * ((own + MARKERS_A_ROW - 1) / MARKERS_A_ROW);
    RsRoom *room = rs_room_new(WIDTH, (int)G_N_ELEMENTS(rows) + band, markers);
    for (int y = 0; y < room->height; y++)
        write_row(room, y, rows[y < BAND_ROW ? y : MAX(y - band, BAND_ROW - 1)]);
    for (int i = 0; i < own; i++)
        place_marker(room, RS_BUILT_IN_MARKERS + i, 2 + 2 * (i % MARKERS_A_ROW),
                     BAND_ROW + 2 * (i / MARKERS_A_ROW));
    return room;
}
