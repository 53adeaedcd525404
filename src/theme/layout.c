#include "theme/layout.h"

const RsPoint rs_layout_neighbours[8] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                         {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

/* clang-format off */
static const gint16 blob47[] = {
     0,   4,  92, 124, 116,  80,   0,
    16,  20,  87, 223, 241,  21,  64,
    29, 117,  85,  71, 221, 125, 112,
    31, 253, 113,  28, 127, 247, 209,
    23, 199, 213,  95, 255, 245,  81,
     5,  84,  93, 119, 215, 193,  17,
     0,   1,   7, 197,  69,  68,  65,
};

static const gint16 godot[] = {
    16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
    17, 21, 85, 81,  29, 127, 253, 113, 31, 119,  -1, 245,
     1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
     0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193,
};

static const gint16 sides[] = {
    16, 20, 84, 80,
    17, 21, 85, 81,
     1,  5, 69, 65,
     0,  4, 68, 64,
};

static const gint16 dual_grid[] = {
     32,  10, 168,  40,
    136,  42, 170, 162,
      2, 130, 138, 160,
      0,   8,  34, 128,
};
/* clang-format on */

/* The neighbours that touch one quarter of a cell. */
typedef struct {
    gboolean beside, over, corner;
} Touching;

static Touching touching(int mask, int qx, int qy)
{
    static const int corners[2][2] = {{RS_NW, RS_NE}, {RS_SW, RS_SE}};
    return (Touching){!!(mask & (qx ? RS_E : RS_W)), !!(mask & (qy ? RS_S : RS_N)),
                      !!(mask & corners[qy][qx])};
}

static gboolean is_inner_corner(Touching near)
{
    return near.beside && near.over && !near.corner;
}

/* Which of a box's three columns (or rows) serves one half of a cell: the whole tile's where the
 * box has one for it, else that half's own edge. */
static int box_third(gboolean before, gboolean after, int half)
{
    if (before || after)
        return before && after ? 1 : 2 * before;
    return 2 * half;
}

static RsPoint box_quarter(int mask, int qx, int qy, const RsPoint *inner)
{
    if (inner && is_inner_corner(touching(mask, qx, qy)))
        return (RsPoint){2 * (inner->x + !qx) + qx, 2 * (inner->y + !qy) + qy};
    return (RsPoint){2 * box_third(!!(mask & RS_W), !!(mask & RS_E), qx) + qx,
                     2 * box_third(!!(mask & RS_N), !!(mask & RS_S), qy) + qy};
}

/* A ring of walls around a hole, with the four outer corners to its right. It has no tile for a
 * wall's inside, which the outer quarters of its corners give. */
static RsPoint ring_quarter(int mask, int qx, int qy, const RsPoint *inner)
{
    int column = box_third(!!(mask & RS_W), !!(mask & RS_E), qx);
    int row = box_third(!!(mask & RS_N), !!(mask & RS_S), qy);
    RsPoint tile = {2 - column, 2 - row};
    if (is_inner_corner(touching(mask, qx, qy)))
        tile = (RsPoint){2 * !qx, 2 * !qy};
    else if (column != 1 && row != 1)
        tile = (RsPoint){3 + column / 2, row / 2};
    else if (column == 1 && row == 1) /* a corner's art may run on into the next quarter */
        tile = (RsPoint){2 * (is_inner_corner(touching(mask, qx, !qy)) ? !qx : qx), 2 * qy};
    return (RsPoint){2 * tile.x + qx, 2 * tile.y + qy};
}

/* RPG Maker's 2x2 box: its rim holds edges and corners, and its middle four quarters the centre. */
static RsPoint face_quarter(int mask, int qx, int qy, const RsPoint *inner)
{
    Touching near = touching(mask, qx, qy);
    return (RsPoint){near.beside ? 2 - qx : 3 * qx, near.over ? 2 - qy : 3 * qy};
}

static RsPoint a2_quarter(int mask, int qx, int qy, const RsPoint *inner)
{
    if (mask == 0)
        return (RsPoint){qx, qy};
    if (is_inner_corner(touching(mask, qx, qy)))
        return (RsPoint){2 + qx, qy};
    RsPoint in_box = face_quarter(mask, qx, qy, NULL);
    return (RsPoint){in_box.x, in_box.y + 2};
}

static const RsLayout layouts[] = {
    {"blob47-7x7", "47 blob tiles, in cr31's order", 7, 7, RS_LAYOUT_BLOB, blob47},
    {"godot-12x4", "47 blob tiles, as in Godot's 3x3 minimal template", 12, 4, RS_LAYOUT_BLOB,
     godot},
    {"sides-4x4", "16 tiles, chosen by the four sides", 4, 4, RS_LAYOUT_SIDES, sides},
    {"dual-grid-4x4", "16 corner tiles, half a cell off the grid", 4, 4, RS_LAYOUT_CORNERS,
     dual_grid},
    {"box-3x3", "Corners, edges and centre", 3, 3, RS_LAYOUT_BLOB, NULL, box_quarter},
    {"rpgmaker-a2", "An RPG Maker ground autotile", 2, 3, RS_LAYOUT_BLOB, NULL, a2_quarter},
    {"rpgmaker-a4", "An RPG Maker wall: top over face", 2, 5, RS_LAYOUT_BLOB, NULL, a2_quarter,
     "rpgmaker-face", 3},
    {"rpgmaker-face", "An RPG Maker wall face or roof", 2, 2, RS_LAYOUT_SIDES, NULL, face_quarter},
    {"ring-5x3", "A ring of walls around a hole, and four outer corners", 5, 3, RS_LAYOUT_BLOB,
     NULL, ring_quarter},
    {NULL},
};

const RsLayout *rs_layouts(void)
{
    return layouts;
}

const RsLayout *rs_layout_find(const char *name)
{
    for (const RsLayout *layout = layouts; layout->name; layout++)
        if (g_ascii_strcasecmp(layout->name, name) == 0)
            return layout;
    return NULL;
}

int rs_layout_slot(RsLayoutKind kind, int mask)
{
    int side_bits = mask & (RS_N | RS_E | RS_S | RS_W), corner_bits = mask & ~side_bits;
    if (kind != RS_LAYOUT_BLOB)
        return kind == RS_LAYOUT_SIDES ? side_bits : corner_bits;
    /* Each corner's bit lies between those of its two sides, round the byte. */
    return side_bits | (corner_bits & side_bits << 1 & (side_bits >> 1 | side_bits << 7));
}

int rs_layout_distance(int a, int b)
{
    int distance = 0;
    for (int bit = 0; bit < 8; bit++)
        distance += ((a ^ b) >> bit & 1) * (bit % 2 ? 1 : 5);
    return distance;
}
