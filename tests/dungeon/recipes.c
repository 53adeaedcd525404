#include "recipes.h"

#define PYTHON "/usr/bin/python3"

void write_room_rows(const char *name, const char *const *rows)
{
    g_autofree char *path = g_strdup_printf("rooms/%s.room", name);
    g_autofree char *text = g_strjoinv("\n", (char **)rows);
    write_file(path, text);
}

static gboolean is_in_door(int along, int length, int door_width)
{
    int first = (length - door_width) / 2;
    return along >= first && along < first + door_width;
}

void write_box(const char *name, const char *header, int width, int height, int door_width)
{
    g_autoptr(GString) text = g_string_new(header);
    g_string_append(text, door_width ? "\nformat: 1\n---\n" : "\ndoors: any\n---\n");
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            gboolean wall = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            gboolean door = is_in_door(x, width, door_width) || is_in_door(y, height, door_width);
            g_string_append_c(text, !wall ? '.' : door ? '+' : '#');
        }
        g_string_append_c(text, '\n');
    }
    write_room(name, g_strchug(text->str));
}

void write_boxes(int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("box-%d", i);
        write_box(name, "", 7 + 2 * (i % 4), 7 + i / 4 * 2, 1);
    }
}

void write_recipe(const char *levels, ...)
{
    va_list arguments;
    va_start(arguments, levels);
    g_autofree char *list = g_strdup_vprintf(levels, arguments);
    va_end(arguments);
    g_autofree char *text = g_strdup_printf("{'library': 'rooms', 'levels': [\n%s]}", list);
    write_file(RECIPE_PATH, g_strdelimit(text, "'", '"'));
}

RsRecipe *load_recipe(void)
{
    g_autoptr(GError) error = NULL;
    RsRecipe *recipe = rs_recipe_load(RECIPE_PATH, &error);
    assert_ok(error);
    return recipe;
}

RsLevel *build_level(guint32 seed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRecipe) recipe = load_recipe();
    RsLevel *level = rs_level_build(recipe, 0, seed, NULL, &error);
    assert_ok(error);
    return level;
}

void assert_refused(const char *part)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRecipe) recipe = rs_recipe_load(RECIPE_PATH, &error);
    ck_assert_msg(!recipe, "the recipe was taken; expected: %s", part);
    assert_contains(error->message, part);
}

Run run_checker(const char *recipe, const char *folder)
{
    need_program(PYTHON);
    return run_program(PYTHON, source_path("bench/dungeon/checker.py"), recipe, folder);
}

void assert_sound(const char *recipe, int seeds)
{
    need_program(PYTHON);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, PYTHON, source_path("bench/dungeon/checker.py"), recipe, NULL);
    for (int seed = 0; seed < seeds; seed++) {
        g_autofree char *folder = g_strdup_printf("out/%d", seed);
        g_auto(Run) run =
            run_roomsmith("dungeon", recipe, "--seed", folder + strlen("out/"), "--out", folder);
        ck_assert_msg(run.status == 0, "seed %d: %s", seed, run.err);
        g_strv_builder_add(command, folder);
    }
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_auto(Run) verdict = run_argv((const char *const *)argv);
    ck_assert_msg(verdict.status == 0, "%.900s%.900s", verdict.out, verdict.err);
}

int count_different_rooms(const RsLevel *level)
{
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint node = 0; node < level->rooms->len; node++)
        g_hash_table_add(files, rs_level_placement(level, (int)node)->file);
    return (int)g_hash_table_size(files);
}

int count_marker(const RsLevel *level, guint8 marker)
{
    int count = 0;
    for (int i = 0; i < level->room->width * level->room->height; i++)
        count += level->room->cells[i] == marker;
    return count;
}

gboolean node_has_tag(const RsLevel *level, int node, const char *tag)
{
    return rs_tags_contain(rs_level_placement(level, node)->tags, tag);
}
