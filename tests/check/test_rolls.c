/* The proof of rolls, against trying every roll. */
#include "base/hash.h"
#include "check/check.h"
#include "io/text.h"
#include "model/parts.h"
#include "model/region.h"
#include "roll/roll.h"
#include "support/support.h"

#define KINDS                                                                                \
    "{\"kinds\": {\"grunt\": {}, \"eel\": {\"on\": \"pit\"}, \"pool\": {\"on\": \"floor\"}," \
    "\"lever\": {\"fields\": {\"opens\": \"ref\"}}}}"

static RsRoom *load(const char *text)
{
    write_file("kinds.json", KINDS);
    write_file("a.room", text);
    g_autoptr(GError) error = NULL;
    RsRoom *room = rs_room_load("a.room", NULL, &error);
    ck_assert_msg(room, "%s in\n%s", error->message, text);
    return room;
}

static void expand(const RsRoom *room, GPtrArray *plain);

/* Applies the first roll, which no other chains to: `values` has an outcome for each of its cells.
 */
static void apply_roll(const RsRoom *room, const GArray *cells, const int *values, GPtrArray *plain)
{
    const RsRoll *roll = &g_array_index(room->rolls, RsRoll, 0);
    g_autoptr(RsRoom) next = rs_room_copy(room);
    for (guint i = cells->len; i-- > 0;) {
        guint place = g_array_index(cells, guint, i);
        RsRolledCell *cell = &g_array_index(next->rolled, RsRolledCell, place);
        int value = values[roll->mode == RS_ROLL_ALL ? 0
                           : roll->mode == RS_ROLL_SHUFFLE
                               ? strchr(roll->characters, (int)cell->character) - roll->characters
                               : i];
        const char *name = g_array_index(roll->outcomes, RsOdds, value).name;
        if (g_ascii_isdigit(*name)) {
            cell->character = (gunichar)*name;
            continue;
        }
        rs_room_set(next, cell->x, cell->y, rs_markers_by_name(room->markers, name));
        g_array_remove_index(next->rolled, place);
    }
    g_autofree char *holds = g_strconcat(
        roll->characters, ":", g_array_index(roll->outcomes, RsOdds, values[0]).name, NULL);
    for (guint i = next->objects->len; i-- > 0;) {
        RsObject *object = &g_array_index(next->objects, RsObject, i);
        if (object->when && *object->when == *holds && !g_str_equal(object->when, holds))
            g_array_remove_index(next->objects, i);
    }
    for (guint i = next->slots->len; i-- > 0;) {
        RsPartSlot *slot = &g_array_index(next->slots, RsPartSlot, i);
        if (slot->when && *slot->when == *holds && !g_str_equal(slot->when, holds))
            g_array_remove_index(next->slots, i);
    }
    g_array_remove_index(next->rolls, 0);
    expand(next, plain);
}

static gboolean is_allowed(const RsRoll *roll, const int *values, int count)
{
    int picked = 0, used = 0, repeats = 0;
    for (int i = 0; i < count; i++) {
        picked += values[i] == 0;
        repeats += used >> values[i] & 1;
        used |= 1 << values[i];
    }
    if (roll->mode == RS_ROLL_PICK)
        return picked >= MIN(roll->least, count) && picked <= roll->most;
    return roll->mode != RS_ROLL_SHUFFLE || !repeats;
}

static void expand_roll(const RsRoom *room, GPtrArray *plain)
{
    const RsRoll *roll = &g_array_index(room->rolls, RsRoll, 0);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < room->rolled->len; i++)
        if (strchr(roll->characters, (int)g_array_index(room->rolled, RsRolledCell, i).character))
            g_array_append_val(cells, i);
    int count = roll->mode == RS_ROLL_ALL
                    ? 1
                    : (int)(roll->mode == RS_ROLL_SHUFFLE ? strlen(roll->characters) : cells->len);
    int values[16] = {0};
    for (int digit = 0; digit >= 0;) {
        if (is_allowed(roll, values, count))
            apply_roll(room, cells, values, plain);
        for (digit = count - 1; digit >= 0 && ++values[digit] == (int)roll->outcomes->len; digit--)
            values[digit] = 0;
    }
}

static void expand_slot(const RsRoom *room, GPtrArray *plain)
{
    const RsPartSlot *slot = &g_array_index(room->slots, RsPartSlot, 0);
    g_autoptr(RsRoom) without = rs_room_copy(room);
    g_array_remove_index(without->slots, 0);
    if (slot->chance < 1)
        expand(without, plain);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_free);
    RS_PTR_ARRAY_EACH (const RsPart, part, slot->parts)
        expand(part->room, parts);
    g_autofree char *prefix = g_strdup_printf("part_%d_%d_", slot->cells.x, slot->cells.y);
    for (guint i = 0; i < 8 * parts->len; i++) {
        g_autoptr(RsRoom) part = rs_room_copy(parts->pdata[i / 8]);
        rs_room_turn(part, i % 8);
        if (!(slot->turns >> i % 8 & 1) || part->width != slot->cells.width)
            continue;
        g_autoptr(RsRoom) next = rs_room_copy(without);
        rs_region_copy(
            next, part,
            &(RsRegion){
                rs_room_bounds(part), 0, {slot->cells.x, slot->cells.y}, .id_prefix = prefix});
        expand(next, plain);
    }
}

/* Adds every roll of the room to `plain`, without roll/. */
static void expand(const RsRoom *room, GPtrArray *plain)
{
    guint place = 0;
    while (place < room->objects->len &&
           !strchr(g_array_index(room->objects, RsObject, place).kind, '|'))
        place++;
    if (room->rolls->len) {
        expand_roll(room, plain);
    } else if (place < room->objects->len) {
        g_auto(GStrv) kinds =
            g_strsplit(g_array_index(room->objects, RsObject, place).kind, "|", -1);
        for (char **kind = kinds; *kind; kind++) {
            g_autoptr(RsRoom) next = rs_room_copy(room);
            rs_text_set(&g_array_index(next->objects, RsObject, place).kind, *kind);
            if (g_str_equal(*kind, "nothing"))
                g_array_remove_index(next->objects, place);
            expand(next, plain);
        }
    } else if (room->slots->len) {
        expand_slot(room, plain);
    } else {
        RsRoom *done = rs_room_copy(room);
        RS_ARRAY_EACH (RsObject, object, done->objects)
            g_clear_pointer(&object->when, g_free);
        done->keeps_format_2 = TRUE;
        g_ptr_array_add(plain, done);
    }
}

#define ANY(random, list) (list)[rs_random_between(random, 0, G_N_ELEMENTS(list) - 1)]

static void append_roll(GString *text, RsRandom *random, int number)
{
    static const char *const ways[] = {"each", "each", "all", "pick 1", "pick 0-2", "pick 2"};
    static const char *const names[] = {"wall",  "pit",  "wall",  "floor",
                                        "floor", "door", "start", "end"};
    const char *first = ANY(random, names),
               *second = rs_random_between(random, 0, 3) ? "floor" : ANY(random, names);
    g_string_append_printf(text, "roll: %d %s %s %s\n", number, ANY(random, ways), first,
                           number == 1 && !rs_random_between(random, 0, 2) ? "2" : second);
}

static char *random_text(guint32 seed)
{
    static const char *const extras[] = {
        "object: grunt|eel|nothing 2,2\n",
        "object: grunt 4,1 when=3:floor\n",
        "object: pool 3,2 2x2\n",
        "object: lever 1,1 opens=it\nobject: grunt|nothing 1,2 id=it\n",
        "object: grunt|gruntt 1,3\n",
        "object: grunt 1,1 id=a when=3:wall\nobject: grunt 1,1 id=a when=3:floor\n",
        "part: 2,1 2x3 tag=bar turn=any\n",
        "part: 3,2 3x2 room=one chance=0.5\n",
        "part: 2,1 3x3 room=outer when=3:wall\n",
        "at: 7,2 id=gate\nobject: lever 1,1 opens=gate\n",
        "",
        "",
        ""};
    RsRandom random = rs_random_new(seed, 0);
    GString *text = g_string_new("format: 2\n");
    append_roll(text, &random, 1);
    append_roll(text, &random, 2);
    g_string_append(text, "roll: 3 all wall floor\nroll: 45 shuffle floor pit wall\n");
    g_string_append(text, ANY(&random, extras));
    char rows[] = "########\n#......#\n+......+\n#......#\n###+####\n";
    const char *paint = seed % 3 ? "##~S111224335" : "###~E+1122345";
    for (int left = (int)strlen(paint); left-- > 0;) {
        int inset = rs_random_between(&random, 0, 30) > 0;
        int x = rs_random_between(&random, inset, 7 - inset),
            y = rs_random_between(&random, inset, 4 - inset);
        if (rs_random_between(&random, 0, 3))
            rows[y * 9 + x] = paint[left];
    }
    return g_string_free(g_string_append(g_string_append(text, "---\n"), rows), FALSE);
}

/* Of pockets, starts and what objects do, the proof promises one example, not all. */
static char *problem_key(const RsProblem *problem)
{
    gboolean anywhere =
        problem->code == RS_PROBLEM_FLOOR_UNREACHABLE || problem->code == RS_PROBLEM_SEVERAL_STARTS;
    return g_strdup_printf("%s %d,%d", rs_problem_kind(problem->code)->code,
                           anywhere ? 0 : problem->x, anywhere ? 0 : problem->y);
}

static gboolean has_cells(gconstpointer a, gconstpointer b)
{
    const RsRoom *first = a, *second = b;
    return memcmp(first->cells, second->cells, (gsize)first->width * first->height) == 0;
}

static int compare_with_every_roll(const char *text)
{
    g_autoptr(RsRoom) room = load(text);
    g_autoptr(GPtrArray) rolls = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_free);
    expand(room, rolls);
    g_autoptr(GHashTable) real = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (const RsRoom, roll, rolls) {
        g_autoptr(GArray) problems = rs_check_room(roll, 0);
        RS_ARRAY_EACH (const RsProblem, problem, problems)
            g_hash_table_add(real, problem_key(problem));
    }
    g_autoptr(GHashTable) missed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char **keys = (char **)g_hash_table_get_keys_as_array(real, NULL);
    for (char **key = keys; *key; key++)
        g_hash_table_add(missed, *key);
    int examples = 0;
    g_autoptr(GArray) found = rs_check_room(room, RS_PROBLEM_BIT(RS_PROBLEM_ROLL_ON_OUTLINE));
    RS_ARRAY_EACH (const RsProblem, problem, found) {
        g_autofree char *key = problem_key(problem);
        ck_assert_msg(g_hash_table_contains(real, key), "no roll has %s in\n%s", key, text);
        g_hash_table_remove(missed, key);
        examples += problem->example != NULL;
        ck_assert_msg(!problem->example || g_ptr_array_find_with_equal_func(
                                               rolls, problem->example->room, has_cells, NULL),
                      "the example of %s is no roll of\n%s", key, text);
    }
    for (char **key = keys; *key; key++)
        ck_assert_msg(!g_hash_table_contains(missed, *key), "%s was missed in\n%s", *key, text);
    for (guint32 seed = 0; seed < 5; seed++) {
        g_autoptr(RsRoom) roll = rs_roll(room, seed, NULL);
        ck_assert_msg(g_ptr_array_find_with_equal_func(rolls, roll, has_cells, NULL),
                      "seed %u of\n%s", seed, text);
    }
    return examples;
}

START_TEST(the_proof_finds_what_trying_every_roll_finds)
{
    write_file("one.room", "format: 2\ntags: part, bar\nobject: grunt 2,0\n---\n##.\n .~\n");
    write_file("two.room", "format: 2\ntags: part, bar\nroll: 1 all wall floor\n---\n1#\n.1\n #\n");
    write_file("outer.room",
               "format: 2\ntags: part\npart: 0,0 3x2 room=one turn=180|none\n---\n...\n. .\n#..\n");
    const char *wanted = g_getenv("ROLL_ROOMS");
    int with_examples = 0, count = wanted ? (int)g_ascii_strtoll(wanted, NULL, 10) : 150;
    for (int seed = 0; seed < count; seed++) {
        g_autofree char *text = random_text(seed);
        with_examples += compare_with_every_roll(text) > 0;
    }
    ck_assert_int_gt(with_examples, count / 3);
}
END_TEST

static char *codes_of(const char *text)
{
    g_autoptr(RsRoom) room = load(text);
    g_autoptr(GArray) problems = rs_check_room(room, 0);
    GString *codes = g_string_new(NULL);
    RS_ARRAY_EACH (const RsProblem, problem, problems)
        g_string_append_printf(codes, "%s%s %d,%d;", rs_problem_kind(problem->code)->code,
                               problem->example ? "?" : "", problem->x, problem->y);
    return g_string_free(codes, FALSE);
}

#define assert_codes(text, expected)             \
    G_STMT_START                                 \
    {                                            \
        g_autofree char *codes = codes_of(text); \
        ck_assert_str_eq(codes, expected);       \
    }                                            \
    G_STMT_END

START_TEST(a_failure_once_in_a_million_rolls_is_found_and_shown)
{
    g_autoptr(GString) text =
        g_string_new("format: 2\nroll: 1 each wall floor*3\n---\n#####\n#S1E#\n");
    for (int i = 0; i < 11; i++)
        g_string_append(text, "#.1.#\n");
    g_autoptr(RsRoom) room = load(g_string_append(text, "#####\n")->str);
    g_autoptr(GArray) problems = rs_check_room(room, 0);
    ck_assert_uint_eq(problems->len, 1);
    const RsProblem *problem = &g_array_index(problems, RsProblem, 0);
    ck_assert_int_eq(problem->code, RS_PROBLEM_END_UNREACHABLE);
    for (int y = 1; y <= 12; y++)
        ck_assert_int_eq(rs_room_get(problem->example->room, 2, y), RS_WALL);
}
END_TEST

START_TEST(a_field_with_a_few_picks_is_proven)
{
    g_autoptr(GString) text =
        g_string_new("format: 2\nroll: 1 pick 1-3 wall else floor\n---\n##############\n");
    g_string_append(text, "#............#\n");
    for (int i = 0; i < 8; i++)
        g_string_append(text, i == 4 ? "+S1111111111.+\n" : "#.1111111111.#\n");
    g_string_append(text, "#............#\n##############\n");
    assert_codes(text->str, "");
}
END_TEST

START_TEST(only_a_problem_of_some_rolls_has_an_example)
{
    assert_codes("format: 2\nroll: 1 all wall floor\n---\n#######\n#S1E#.#\n#######\n",
                 "end-unreachable? 3,1;floor-unreachable 5,1;");
}
END_TEST

START_TEST(no_roll_or_part_may_change_the_outline)
{
    write_file("gap.room", "format: 2\ntags: part\n---\n~\n");
    assert_codes("format: 2\nroll: 1 all wall door\n---\n##1##\n#...#\n#####\n",
                 "roll-on-outline 2,0;");
    assert_codes("format: 2\nroll: 1 all wall pit\n---\n#####\n##1##\n##+##\n#...#\n#####\n",
                 "roll-on-outline 2,1;");
    assert_codes("format: 2\npart: 2,0 1x1 room=gap\n---\n#####\n#...#\n#####\n",
                 "roll-on-outline 2,0;");
    assert_codes("format: 2\nroll: 1 each wall floor\n---\n##+##\n#1.1#\n#...#\n#####\n", "");
    assert_codes(
        "format: 2\ntags: part\nroll: 1 each wall floor\nobject: grunt 1,0\n---\n1 1\n.#.\n", "");
}
END_TEST

START_TEST(too_many_rolls_are_never_passed_in_silence)
{
    g_autoptr(GString) text = g_string_new(
        "format: 2\nchecks-off: floor-unreachable\nroll: 1 pick 19 wall else floor\n---\n");
    for (int y = 0; y < 22; y++) {
        g_autofree char *row = g_strnfill(204, y % 21 ? '1' : '#');
        row[0] = row[203] = '#';
        if (y % 21) {
            row[1] = y == 1 ? 'S' : '.';
            row[202] = y == 1 ? 'E' : '.';
        }
        g_string_append_printf(text, "%s\n", row);
    }
    assert_codes(text->str, "roll-unproven -1,-1;");
}
END_TEST

START_TEST(scattered_doubtful_cells_do_not_put_the_main_floor_in_doubt)
{
    const char *text = "format: 2\nroll: ? each wall door\n---\n"
                       "  ?#+#?\n ?##.##?\n?##...##?\n?##...##?\n ?#####?\n   ???\n";
    g_autoptr(RsRoom) room = rs_room_parse(text, strlen(text), NULL, NULL, NULL);
    g_autoptr(GArray) problems = rs_check_room(room, 0);
    ck_assert(rs_problems_codes(problems) & RS_PROBLEM_BIT(RS_PROBLEM_DOOR_UNREACHABLE));
    ck_assert(!(rs_problems_codes(problems) & RS_PROBLEM_BIT(RS_PROBLEM_ROLL_UNPROVEN)));
}
END_TEST

TEST_SUITE(scattered_doubtful_cells_do_not_put_the_main_floor_in_doubt,
           the_proof_finds_what_trying_every_roll_finds,
           a_failure_once_in_a_million_rolls_is_found_and_shown, a_field_with_a_few_picks_is_proven,
           only_a_problem_of_some_rolls_has_an_example, no_roll_or_part_may_change_the_outline,
           too_many_rolls_are_never_passed_in_silence)
