/* Seeded random input on every page, while files change underneath. MONKEY_SEED and MONKEY_STEPS
 * choose another run. Timing varies, so a seed repeats its steps only roughly. */
#include "hall.h"

#include "model/library.h"

#include <glib/gstdio.h>

#define PAGES 5
#define ROOM_ROWS "####+####\n#.......#\n+...~...+\n#S.....E#\n####+####\n"
#define RECIPE "library/default.dungeon.json"
#define MARKERS "library/markers.json"
#define PICK(list) ((list)[roll(G_N_ELEMENTS(list))])

static const char *const confined[] = {"ROOMSMITH_ANIMATE=1", "ROOMSMITH_CONFINE=1",
                                       "PATH=/nowhere", NULL};
static RsMarkers *bundled;
static GRand *dice;
static Driver *driver;

static int roll(gsize sides)
{
    return g_rand_int_range(dice, 0, (gint32)sides);
}

static int setting(const char *name, int fallback)
{
    return g_getenv(name) ? (int)g_ascii_strtoll(g_getenv(name), NULL, 10) : fallback;
}

/* Each page's own keys. None types a character that could lead a path out of its folder. */
static char *random_key(int page)
{
    static const char *const keys[PAGES + 1] = {
        "ctrl+d ctrl+d ctrl+a F2 ctrl+t ctrl+m ctrl+b ctrl+f F7 ctrl+n",
        "b e r l f s 1 2 3 5 x y z v c bracketright shift+x ctrl+a ctrl+c ctrl+x ctrl+v alt+Right "
        "shift+Down plus minus Home F9 ctrl+Page_Down ctrl+Page_Up F5",
        "space a 1 plus minus",
        "r m l Page_Down Page_Up Insert F6",
        "a d w s space 1 r n c v p f b m g greater",
        "ctrl+z ctrl+z ctrl+shift+z ctrl+s ctrl+alt+s ctrl+e ctrl+bracketright Delete Return "
        "Escape Tab Left Right Up Down",
    };
    g_auto(GStrv) list = g_strsplit(keys[roll(2) ? page : PAGES], " ", -1);
    return g_strdup(list[roll(g_strv_length(list))]);
}

static RsRect random_control(const char *types)
{
    g_autoptr(GRegex) wanted = g_regex_new(types, 0, 0, NULL);
    g_autoptr(GArray) places = driver_controls(driver, wanted);
    /* The header bar would take the monkey off its page. */
    for (int tries = 0; places->len > 0 && tries < 4; tries++) {
        RsRect place = g_array_index(places, RsRect, roll(places->len));
        if (place.y > 46 || tries == 3)
            return place;
    }
    return (RsRect){0, 50, 1280, 670};
}

static RsPoint somewhere_in(RsRect place)
{
    int x = roll(place.width);
    return (RsPoint){place.x + x, place.y + roll(place.height)};
}

/* With no window manager, GTK warns when a window is dragged by its header bar. */
static RsPoint below_header_bar(RsPoint point)
{
    g_autoptr(GRegex) wanted = g_regex_new("GtkWindowHandle", 0, 0, NULL);
    g_autoptr(GArray) bars = driver_controls(driver, wanted);
    for (guint i = 0; i < bars->len; i++) {
        RsRect bar = g_array_index(bars, RsRect, i);
        if (rs_rect_contains(rs_rect_grow(bar, 2), point.x, point.y))
            point.y = bar.y + bar.height + 8;
    }
    return point;
}

/* As a command line of xdotool. */
static char *random_input(int page)
{
    g_autofree char *key = random_key(page);
    RsPoint at = rs_rect_centre(random_control("Button|Row|Card|Text$|Switch$|DropDown|Child"));
    RsRect area = random_control("^Rs|GridView|Scale");
    RsPoint from = below_header_bar(somewhere_in(area)), to = somewhere_in(area);
    int button = roll(4) ? 1 : 3, times = 2 + roll(10);
    switch (roll(10)) {
    case 0:
    case 1:
        return g_strdup_printf("key --delay 0 %s", key);
    case 2:
    case 3:
        return g_strdup_printf("key --delay 0 --repeat %d --repeat-delay 30 %s", times, key);
    case 4:
        return g_strdup_printf("mousemove %d %d mousedown %d mousemove %d %d mouseup %d", from.x,
                               from.y, button, to.x, to.y, button);
    case 5:
        return g_strdup_printf("mousemove %d %d mousedown 1 mousemove %d %d key %s mouseup 1",
                               from.x, from.y, to.x, to.y, key);
    case 6:
        return g_strdup_printf("mousemove %d %d click --repeat 2 --delay 20 %d", from.x, from.y,
                               roll(2) ? button : 4 + roll(2));
    default:
        return g_strdup_printf("mousemove %d %d mousedown 1 mouseup 1", at.x, at.y);
    }
}

/* The bundled set, or that without its last few markers. */
static void write_markers(void)
{
    g_autofree char *text = rs_markers_print(bundled->markers, bundled->count - roll(3));
    write_file(MARKERS, text);
}

/* Every version of a room or marker set is sound, so that a bad room is the editor's doing. */
static void write_version(const char *path)
{
    static const char *const rooms[] = {HALL_ROWS, ROOM_ROWS, ("tags: hall\n---\n" ROOM_ROWS),
                                        "#+#\n"};
    static const char *const recipes[] = {
        "{\"format\": 1, \"levels\": [{\"architect\": \"grow\"}]}",
        "{\"format\": 1, \"levels\": [{\"architect\": \"graph\", \"graph\": {\"rooms\": "
        "[{\"start\": true}, {\"end\": true}], \"links\": [[0, 1]]}}, {\"architect\": \"grow\"}]}",
    };
    if (g_str_has_suffix(path, ".room"))
        write_file(path, PICK(rooms));
    else if (g_str_equal(path, RECIPE))
        write_file(path, PICK(recipes));
    else if (g_str_equal(path, MARKERS))
        write_markers();
    else if (g_str_equal(path, FLAT_THEME))
        write_flat_theme();
    else
        write_flat_sheet(g_rand_int(dice) >> 8);
}

static const char *const files[] = {
    HALL,   "library/cell.room", "library/caves/pool.room",       MARKERS,
    RECIPE, FLAT_THEME,          "library/themes/flat/sheet.png",
};

static void change_a_file(void)
{
    const char *path = PICK(files);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *renamed = g_strdup_printf("%s/moved-%s", folder, name);
    int how = roll(6);
    printf("%s %s\n", how == 0 ? "delete" : how == 1 ? "rename" : "write", path);
    g_mkdir_with_parents(folder, 0700);
    if (how == 0)
        g_remove(path);
    else if (how == 1)
        g_rename(path, renamed);
    else if (how == 2 && (g_str_equal(path, RECIPE) || g_str_equal(path, FLAT_THEME)))
        write_file(path, "{\"format\": ");
    else
        write_version(path);
}

/* Each text is judged once, when it first shows up: the marker set may change after it. The
 * editor may not have seen the last such change yet, so the bundled set will do too. */
static void expect_readable_rooms(GHashTable *judged)
{
    g_autoptr(RsLibrary) library = rs_library_open("library", NULL);
    for (guint i = 0; i < library->entries->len; i++) {
        const RsLibraryEntry *entry = rs_library_entry(library, i);
        char *text = NULL;
        if (!g_file_get_contents(entry->path, &text, NULL, NULL) || !g_hash_table_add(judged, text))
            continue;
        write_file("judged.room", text);
        g_autoptr(GError) error = NULL;
        g_autoptr(RsRoom) room =
            entry->markers ? rs_room_load("judged.room", entry->markers, NULL) : NULL;
        if (!room)
            room = rs_room_load("judged.room", bundled, &error);
        ck_assert_msg(room, "%s: %s", entry->path, error->message);
    }
}

/* Leaves menus and dialogs, and keeps out of those where a folder is typed. */
static void back_out(gboolean all_the_way)
{
    for (int tries = 0; tries < 5; tries++) {
        if (all_the_way ? driver_showed(driver, "RsMainWindow")
                        : !driver_showed(driver, "out") && !driver_showed(driver, "into"))
            return;
        puts("key Escape");
        driver_keys(driver, "Escape");
    }
    ck_assert_msg(all_the_way, "a dialog with a folder in it does not close");
}

START_TEST(random_input_and_changing_files_break_nothing)
{
    int seed = setting("MONKEY_SEED", 1), steps = setting("MONKEY_STEPS", 80);
    ck_assert_int_eq(setvbuf(stdout, NULL, _IOLBF, 0), 0);
    printf("MONKEY_SEED=%d MONKEY_STEPS=%d\n", seed, steps);
    bundled = rs_markers_load(source_path("rooms/markers.json"), NULL);
    dice = g_rand_new_with_seed(seed);
    write_hall();
    write_file("library/roomsmith.json",
               "{\"format\": 1, \"theme\": \"flat\", \"export\": {\"out\": \"../out\"}}\n");
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        write_version(files[i]);
    driver = driver_start_with(HALL, confined);
    g_autoptr(GHashTable) judged = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int step = 0; step < steps; step++) {
        int page = (seed + step / 16) % PAGES;
        if (driver_has_ended(driver))
            driver_restart(driver, "library");
        back_out(step % 8 == 0);
        if (roll(6) == 0)
            change_a_file();
        g_autofree char *input =
            step % 8 ? random_input(page) : g_strdup_printf("key alt+%d", page + 1);
        puts(input);
        driver_xdotool(driver, "%s", input);
        expect_readable_rooms(judged);
    }
    driver_save_shot(driver, "monkey");
    g_clear_pointer(&driver, driver_stop);
}
END_TEST

START_TEST(the_monkey_gets_no_file_chooser)
{
    write_hall();
    driver = driver_start_with(HALL, confined);
    for (int i = 0; i < 2; i++) {
        driver_keys(driver, "ctrl+o");
        ck_assert(driver_shows(driver, "RsMainWindow"));
    }
    g_clear_pointer(&driver, driver_stop);
}
END_TEST

TEST_SUITE(the_monkey_gets_no_file_chooser, random_input_and_changing_files_break_nothing)
