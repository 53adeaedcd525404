#include "theme/roles.h"

#include "theme/layout.h"

#define DEFAULT_ROLE "default"

/* In each table an entry is a role and then those that stand in for it. */

/* By the sides on which floor lies: north 1, east 2, south 4, west 8. */
static const char *const wall_by_sides[16] = {
    [1] = "south horizontal",
    [2] = "west vertical",
    [4] = "north horizontal",
    [8] = "east vertical",
    [1 + 2] = "outer-north-east south west",
    [1 + 8] = "outer-north-west south east",
    [4 + 2] = "outer-south-east north west",
    [4 + 8] = "outer-south-west north east",
    [1 + 4] = "horizontal north south",
    [2 + 8] = "vertical west east",
    [1 + 2 + 8] = "end-north vertical south west east",
    [4 + 2 + 8] = "end-south north vertical west east",
    [1 + 4 + 2] = "end-east horizontal north south",
    [1 + 4 + 8] = "end-west horizontal north south",
    [15] = "pillar end-south horizontal north",
};

/* For a wall with no floor beside it, by the corners at which floor lies: north-east 1,
 * south-east 2, south-west 4, north-west 8. */
static const char *const wall_by_corners[16] = {
    [0] = "inside",
    [1] = "south-west south west",
    [2] = "north-west west north",
    [4] = "north-east east north",
    [8] = "south-east south east",
    [2 + 4] = "tee-north vertical north",
    [1 + 8] = "tee-south south horizontal",
    [1 + 2] = "tee-west west vertical",
    [4 + 8] = "tee-east east vertical",
};
#define WALL_CROSS "cross vertical"

/* By the sides that do not join, numbered as for walls. */
static const char *const edge_by_sides[16] = {
    [1] = "north",
    [2] = "east",
    [4] = "south",
    [8] = "west",
    [1 + 2] = "north-east north east",
    [1 + 8] = "north-west north west",
    [4 + 2] = "south-east south east",
    [4 + 8] = "south-west south west",
    [1 + 4] = "horizontal north south",
    [2 + 8] = "vertical west east",
    [1 + 2 + 8] = "end-north north vertical",
    [4 + 2 + 8] = "end-south south vertical",
    [1 + 4 + 2] = "end-east horizontal north-east north east",
    [1 + 4 + 8] = "end-west horizontal north-west north west",
    [15] = "single end-north horizontal north",
};

/* Packs every other bit of a mask, from bit 0. */
static int every_other_bit(int mask)
{
    return (mask & 1) | (mask >> 1 & 2) | (mask >> 2 & 4) | (mask >> 3 & 8);
}

static const char *wall_roles(int floor)
{
    if (every_other_bit(floor))
        return wall_by_sides[every_other_bit(floor)];
    const char *roles = wall_by_corners[every_other_bit(floor >> 1)];
    return roles ? roles : WALL_CROSS;
}

static void add_edge_roles(GString *roles, int joined)
{
    static const struct {
        int corner;
        const char *role;
    } inner[] = {{RS_NW, "inner-north-west "},
                 {RS_NE, "inner-north-east "},
                 {RS_SW, "inner-south-west "},
                 {RS_SE, "inner-south-east "}};
    if (every_other_bit(~joined)) {
        g_string_append(roles, edge_by_sides[every_other_bit(~joined)]);
        return;
    }
    for (int i = 0; i < 4; i++)
        if (!(joined & inner[i].corner))
            g_string_append(roles, inner[i].role);
    g_string_append(roles, "inside");
}

static void add_door_roles(GString *roles, int situation)
{
    static const char *const endings[2][4] = {{"", "-left", "-middle", "-right"},
                                              {"", "-top", "-middle", "-bottom"}};
    RsDirection facing = situation & 3;
    gboolean vertical = facing == RS_EAST || facing == RS_WEST;
    const char *ending = endings[vertical][situation >> 2 & 3];
    const char *axis = vertical ? "vertical" : "horizontal";
    const char *way = rs_direction_name(facing);
    const char *back = rs_direction_name(rs_direction_opposite(facing));
    gboolean inner = situation >> 4 & 1, passage = situation >> 5 & 1;
    const char *first = inner ? axis : way, *second = inner ? way : axis;
    if (passage)
        g_string_append_printf(roles, "passage-%s%s passage-%s passage ", axis, ending, axis);
    g_string_append_printf(roles, "%s%s %s%s %s %s %s%s %s", first, ending, second, ending, first,
                           second, back, ending, back);
}

static void add_new(GPtrArray *list, const char *role)
{
    if (!g_ptr_array_find_with_equal_func(list, role, g_str_equal, NULL))
        g_ptr_array_add(list, g_strdup(role));
}

static GStrv end_list(GPtrArray *list)
{
    g_ptr_array_add(list, g_strdup(DEFAULT_ROLE));
    g_ptr_array_add(list, NULL);
    return (GStrv)g_ptr_array_free(list, FALSE);
}

static void add_roles(GPtrArray *list, RsRoleFamily family, int situation)
{
    g_autoptr(GString) roles = g_string_new(NULL);
    if (family == RS_ROLES_WALL)
        g_string_append(roles, wall_roles(situation));
    else if (family == RS_ROLES_EDGE)
        add_edge_roles(roles, situation);
    else
        add_door_roles(roles, situation);
    g_auto(GStrv) words = g_strsplit(roles->str, " ", -1);
    for (char **word = words; *word; word++)
        add_new(list, *word);
}

GStrv rs_roles_for(RsRoleFamily family, int situation)
{
    GPtrArray *list = g_ptr_array_new();
    add_roles(list, family, situation);
    return end_list(list);
}

int rs_roles_plainest(RsRoleFamily family, int situation)
{
    if (family == RS_ROLES_DOOR)
        return situation & 63;
    int sides = rs_layout_slot(RS_LAYOUT_SIDES, situation);
    gboolean corners_count = sides == (family == RS_ROLES_WALL ? 0 : RS_N | RS_E | RS_S | RS_W);
    return corners_count ? situation : sides;
}

GStrv rs_roles_list(RsRoleFamily family)
{
    GPtrArray *list = g_ptr_array_new();
    for (int direction = 0; direction < 4; direction++)
        add_new(list, rs_direction_name(direction));
    for (int situation = 0; situation < 256; situation++)
        if (rs_roles_plainest(family, situation) == situation)
            add_roles(list, family, situation);
    return end_list(list);
}
