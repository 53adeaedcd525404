/* Ten times the lines or words of a room's header, against the time that they take. */
#include "batch/room_edit.h"
#include "check/check.h"
#include "model/region.h"

#include <stdio.h>
#include <time.h>

#define FEW 1000
#define MOST_TIMES 15
#define RUNS 9
#define SIDE 104

/* A closed room with `count` of each kind of line. The caller frees it. */
static char *room_text(int count, gboolean tags, gboolean pins, gboolean properties)
{
    GString *text = g_string_new("tags: hall");
    for (int i = 0; tags && i < count; i++)
        g_string_append_printf(text, ", tag%d", i);
    for (int i = 0; i < count; i++) {
        int x = 1 + i % (SIDE - 2), y = 1 + i / (SIDE - 2);
        if (pins)
            g_string_append_printf(text, "\npin: %d,%d dungeon crack", x, y);
        if (properties)
            g_string_append_printf(text, "\nat: %d,%d note=%d", x, y, i);
    }
    g_string_append(text, "\n---");
    RS_RECT_EACH (cell, ((RsRect){0, 0, SIDE, SIDE})) {
        gboolean is_wall = cell.x % (SIDE - 1) == 0 || cell.y % (SIDE - 1) == 0;
        g_string_append_printf(text, "%s%c", cell.x ? "" : "\n", is_wall ? '#' : '.');
    }
    return g_string_free(text, FALSE);
}

static void edit_and_print(RsRoom *room, RsRoomEdit edit)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = rs_room_edit_apply(&edit, room, notes, &error)
                                  ? rs_room_print_for(room, room->markers, NULL, &error)
                                  : NULL;
    if (!bytes)
        g_error("%s", error->message);
}

static void thicken(RsRoom *room)
{
    edit_and_print(room, (RsRoomEdit){RS_ROOM_EDIT_THICKEN_WALLS, .amount = 1});
}

static void check_and_tag(RsRoom *room)
{
    g_array_unref(rs_check_room(room, 0));
    edit_and_print(room, (RsRoomEdit){RS_ROOM_EDIT_ADD_TAG, "new"});
}

static void copy_over_itself(RsRoom *room)
{
    g_autoptr(RsRoom) to = rs_room_copy(room);
    rs_region_copy(to, room, &(RsRegion){.cells = rs_room_bounds(room), .at = {SIDE / 2, 0}});
}

/* The least processor time, in milliseconds, to read the room and do the work. Takes `text`. */
static double measure(char *text, void (*work)(RsRoom *room))
{
    double least = G_MAXDOUBLE;
    for (int run = 0; run < RUNS; run++) {
        clock_t start = clock();
        g_autoptr(RsRoom) room = rs_room_parse(text, strlen(text), NULL, NULL, NULL);
        work(room);
        double taken = (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
        least = MIN(least, taken);
    }
    g_free(text);
    return least;
}

int main(void)
{
    static const struct {
        const char *name;
        void (*work)(RsRoom *room);
        gboolean tags, pins, properties;
    } rows[] = {
        {"`at:` lines, under `--thicken-walls`", thicken, .properties = TRUE},
        {"tags of a room, checked and edited", check_and_tag, .tags = TRUE},
        {"pins and properties, copied with their cells", copy_over_itself, FALSE, TRUE, TRUE},
    };
    gboolean all_hold = TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        double taken[2];
        for (int many = 0; many < 2; many++)
            taken[many] = measure(
                room_text(many ? 10 * FEW : FEW, rows[i].tags, rows[i].pins, rows[i].properties),
                rows[i].work);
        gboolean holds = taken[1] <= MOST_TIMES * taken[0];
        printf(
            "10,000 against 1,000 %s\t%.1f ms against %.1f ms: %.1fx the time\tat most %dx\t%s\n",
            rows[i].name, taken[1], taken[0], taken[1] / taken[0], MOST_TIMES,
            holds ? "yes" : "no");
        all_hold &= holds;
    }
    return !all_hold;
}
