/* The proof, on small rooms and against a search of every cell with every set of keys. */
#include "base/hash.h"
#include "check/check.h"
#include "check/proof.h"
#include "support/support.h"

#define KINDS                                                               \
    "{\"format\": 1, \"kinds\": {\"lever\": {\"on\": \"any\", \"fields\": " \
    "{\"opens\": {\"type\": \"ref\", \"to\": \"door\"}}}}}"

static RsRoom *load(const char *text)
{
    write_file("kinds.json", KINDS);
    write_file("a.room", text);
    g_autoptr(GError) error = NULL;
    RsRoom *room = rs_room_load("a.room", NULL, &error);
    assert_ok(error);
    return room;
}

static void assert_problems(const char *header, const char *row, const char *expected)
{
    g_autofree char *wall = g_strnfill(strlen(row), '#');
    g_autofree char *text =
        g_strdup_printf("format: 2\n%s\n---\n%s\n%s\n%s\n", header, wall, row, wall);
    g_autoptr(RsRoom) room = load(text);
    g_autoptr(GArray) problems = rs_check_room(room, 0);
    g_autoptr(GString) got = g_string_new(NULL);
    RS_ARRAY_EACH (const RsProblem, problem, problems)
        g_string_append_printf(got, "%s%s %d", got->len ? "; " : "",
                               rs_problem_kind(problem->code)->code, problem->x);
    ck_assert_str_eq(got->str, expected);
}

START_TEST(check_proves_a_lone_room)
{
    const char *row = "#...+.S.+..E#";
    assert_problems("at: 8,1 lock=red\nobject: key 2,1 opens=red", row, "");
    assert_problems("at: 8,1 lock=red\nobject: key 9,1 opens=red", row, "unwinnable 11");
    assert_problems("at: 4,1 lock=red", row, "never-entered 1");
    assert_problems("at: 4,1 secret=true", row, "");
    assert_problems("at: 8,1 secret=true", row, "unwinnable 11");
    assert_problems("at: 8,1 one_way=east", row, "");
    assert_problems("at: 4,1 one_way=west", row, "soft-lock 4");
    assert_problems("checks-off: soft-lock\nat: 4,1 one_way=west", row, "");
    assert_problems("at: 4,1 lock=a\nat: 8,1 lock=a\nobject: key 6,1 opens=a", row, "");
    assert_problems("spent: a\nat: 4,1 lock=a\nat: 8,1 lock=a\nobject: key 6,1 opens=a", row,
                    "soft-lock 4");
    assert_problems("at: 8,1 id=gate\nobject: lever 2,0 opens=gate", row, "");
    assert_problems("at: 4,1 id=gate\nobject: lever 2,1 opens=gate", row, "never-entered 1");
    assert_problems("at: 8,1 \"lock\"=red", row, "");
}
END_TEST

START_TEST(passages_join_what_walls_part)
{
    const char *row = "#.S..#....E#";
    assert_problems("object: passage 1,1 id=a to=b\nobject: passage 7,1 id=b to=a", row, "");
    assert_problems("object: passage 1,1 id=a to=b\nobject: passage 7,1 id=b to=a one_way=true",
                    row, "unwinnable 10");
    assert_problems("at: 0,0 id=x\nchecks-off: property-unused", row, "end-unreachable 10");
}
END_TEST

START_TEST(the_command_gives_the_shortest_losing_order)
{
    write_file("a.room", "format: 2\nspent: small\nat: 4,1 lock=small\nat: 8,1 lock=small\n"
                         "object: key 6,1 opens=small\n---\n#############\n#...+.S.+..E#\n"
                         "#############\n");
    g_auto(Run) run = run_roomsmith("check", "a.room");
    ck_assert_int_eq(run.status, 1);
    g_autofree char *said = g_strconcat(run.out, run.err, NULL);
    assert_contains(said,
                    "take the key \"small\" at 6,1, then open the lock \"small\" at 4,1, and");
}
END_TEST

/* A grid of chambers, with random things in them and in the walls between them. */
enum {
    COLUMNS = 3,
    ROWS = 3,
    WIDTH = 3 * COLUMNS + 1,
    HEIGHT = 3 * ROWS + 1,
    CELLS = WIDTH * HEIGHT
};
enum {
    MOST_THINGS = 5,
    SETS = 1 << 2 * MOST_THINGS,
    STATES = CELLS * SETS,
    SPENT_NAMES = 2
};

typedef struct {
    char cells[CELLS];
    int lock[CELLS];      /* a lock's number plus one */
    int direction[CELLS]; /* plus one */
    gboolean secret[CELLS];
    int passage[CELLS]; /* where it leads */
    int lock_names[MOST_THINGS], key_names[MOST_THINGS], key_cells[MOST_THINGS];
    int locks, keys, start, end;
    GString *text;
} Puzzle;

static int random_floor(Puzzle *puzzle, RsRandom *random)
{
    for (;;) {
        int cell = rs_random_between(random, 0, CELLS - 1);
        if (puzzle->cells[cell] == '.' && !puzzle->passage[cell])
            return cell;
    }
}

static void add_door(Puzzle *puzzle, RsRandom *random, int cell, RsDirection along)
{
    int x = cell % WIDTH, y = cell / WIDTH;
    if (rs_random_share(random) < 0.2)
        return;
    puzzle->cells[cell] = '+';
    if (puzzle->locks < MOST_THINGS && rs_random_share(random) < 0.45) {
        int name = puzzle->lock_names[puzzle->locks] = rs_random_between(random, 0, 5) % 4 % 3;
        puzzle->lock[cell] = ++puzzle->locks;
        g_string_append_printf(puzzle->text, "at: %d,%d lock=k%d\n", x, y, name);
    }
    if (rs_random_share(random) < 0.2) {
        RsDirection way = rs_random_between(random, 0, 1) ? along : rs_direction_opposite(along);
        puzzle->direction[cell] = (int)way + 1;
        g_string_append_printf(puzzle->text, "at: %d,%d one_way=%s\n", x, y,
                               rs_direction_name(way));
    }
    if ((puzzle->secret[cell] = rs_random_share(random) < 0.08))
        g_string_append_printf(puzzle->text, "at: %d,%d secret=true\n", x, y);
}

static void make_puzzle(Puzzle *puzzle, guint32 seed)
{
    RsRandom random = rs_random_new(seed, 0);
    *puzzle = (Puzzle){.text = g_string_new("format: 2\nspent: k0, k1\n")};
    for (int cell = 0; cell < CELLS; cell++)
        puzzle->cells[cell] = cell % WIDTH % 3 && cell / WIDTH % 3 ? '.' : '#';
    for (int room = 0; room < COLUMNS * ROWS; room++) {
        int corner = room / COLUMNS * 3 * WIDTH + room % COLUMNS * 3;
        if (room % COLUMNS)
            add_door(puzzle, &random, corner + WIDTH, RS_EAST);
        if (room / COLUMNS)
            add_door(puzzle, &random, corner + 1, RS_SOUTH);
    }
    puzzle->cells[puzzle->start = random_floor(puzzle, &random)] = 'S';
    puzzle->cells[puzzle->end = random_floor(puzzle, &random)] = 'E';
    for (int count = rs_random_between(&random, 2, MOST_THINGS); puzzle->keys < count;) {
        int cell = puzzle->key_cells[puzzle->keys] = random_floor(puzzle, &random);
        int name = puzzle->key_names[puzzle->keys++] = rs_random_between(&random, 0, 5) % 4 % 3;
        g_string_append_printf(puzzle->text, "object: key %d,%d opens=k%d\n", cell % WIDTH,
                               cell / WIDTH, name);
    }
    if (seed % 3 == 0) {
        int a = random_floor(puzzle, &random);
        puzzle->passage[a] = a;
        int b = puzzle->passage[a] = random_floor(puzzle, &random);
        puzzle->passage[b] = seed % 2 ? a : 0;
        g_string_append_printf(puzzle->text,
                               "object: passage %d,%d id=a to=b one_way=%s\n"
                               "object: passage %d,%d id=b to=a\n",
                               a % WIDTH, a / WIDTH, seed % 2 ? "false" : "true", b % WIDTH,
                               b / WIDTH);
    }
    g_string_append(puzzle->text, "---\n");
    for (const char *row = puzzle->cells; row < puzzle->cells + CELLS; row += WIDTH)
        g_string_append_printf(puzzle->text, "%.*s\n", WIDTH, row);
}

/* A state is its cell, plus CELLS times the bits of its keys and then of its opened locks. */
static int keys_in_hand(const Puzzle *puzzle, int set, int name)
{
    int count = 0;
    for (int i = 0; i < MOST_THINGS; i++)
        count += (set >> i & 1 && puzzle->key_names[i] == name) -
                 (set >> (MOST_THINGS + i) & 1 && puzzle->lock_names[i] == name);
    return count;
}

static int list_next(const Puzzle *puzzle, int state, gboolean with_secrets, int *next)
{
    int cell = state % CELLS, set = state / CELLS, count = 0;
    if (cell == puzzle->end)
        return 0;
    for (RsDirection side = RS_NORTH; side <= RS_WEST; side++) {
        int to = cell + rs_direction_step(side).x + rs_direction_step(side).y * WIDTH;
        int lock = puzzle->lock[to] - 1, after = set;
        if (puzzle->cells[to] == '#' || (puzzle->secret[to] && !with_secrets) ||
            (puzzle->direction[to] && puzzle->direction[to] != (int)side + 1))
            continue;
        if (lock >= 0 && !(set >> (MOST_THINGS + lock) & 1)) {
            if (keys_in_hand(puzzle, set, puzzle->lock_names[lock]) < 1)
                continue;
            after |= (puzzle->lock_names[lock] < SPENT_NAMES) << (MOST_THINGS + lock);
        }
        next[count++] = after * CELLS + to;
    }
    for (int i = 0; i < puzzle->keys; i++)
        if (puzzle->key_cells[i] == cell && !(set >> i & 1))
            next[count++] = (set | 1 << i) * CELLS + cell;
    if (puzzle->passage[cell])
        next[count++] = set * CELLS + puzzle->passage[cell];
    return count;
}

typedef struct {
    int queue[STATES], count;
    guint8 seen[STATES], wins[STATES];
} Brute;

static void explore(Brute *brute, const Puzzle *puzzle, int from, gboolean with_secrets,
                    gboolean only_walks)
{
    for (int i = 0; i < brute->count; i++)
        brute->seen[brute->queue[i]] = brute->wins[brute->queue[i]] = FALSE;
    brute->count = 0;
    brute->seen[brute->queue[brute->count++] = from] = TRUE;
    for (int i = 0, next[12]; i < brute->count; i++)
        for (int n = list_next(puzzle, brute->queue[i], with_secrets, next); n-- > 0;)
            if (!brute->seen[next[n]] && (!only_walks || next[n] / CELLS == from / CELLS))
                brute->seen[brute->queue[brute->count++] = next[n]] = TRUE;
}

static RsProofVerdict judge(Brute *brute, const Puzzle *puzzle)
{
    explore(brute, puzzle, puzzle->start, FALSE, FALSE);
    int winners = 0;
    for (int before = -1; before < winners;) {
        before = winners;
        for (int i = brute->count, next[12]; i-- > 0;) {
            int state = brute->queue[i];
            if (brute->wins[state])
                continue;
            brute->wins[state] = state % CELLS == puzzle->end;
            for (int n = list_next(puzzle, state, FALSE, next); n-- > 0;)
                brute->wins[state] |= brute->wins[next[n]];
            winners += brute->wins[state];
        }
    }
    return !winners ? RS_UNWINNABLE : winners < brute->count ? RS_SOFT_LOCK : RS_PROVEN;
}

/* Plays the steps by the rules above, and returns the state after them. */
static int replay(Brute *walk, const Puzzle *puzzle, const GArray *steps)
{
    int state = puzzle->start;
    RS_ARRAY_EACH (const RsOrderStep, step, steps) {
        int set = state / CELLS, cell = step->beyond.y * WIDTH + step->beyond.x;
        if (step->kind == RS_STEP_OPEN) {
            ck_assert_int_gt(keys_in_hand(puzzle, set, puzzle->lock_names[puzzle->lock[cell] - 1]),
                             0);
            set |= 1 << (MOST_THINGS + puzzle->lock[cell] - 1);
        }
        explore(walk, puzzle, set * CELLS + state % CELLS, FALSE, TRUE);
        ck_assert_msg(walk->seen[set * CELLS + cell], "%s\n%s", step->text, puzzle->text->str);
        state = (set | (step->kind == RS_STEP_TAKE ? 1 << step->index : 0)) * CELLS + cell;
    }
    return state;
}

static int count_bits(int set)
{
    return set ? set % 2 + count_bits(set / 2) : 0;
}

static int fewest_steps_to_lose(const Brute *brute)
{
    int fewest = G_MAXINT;
    for (int i = 0; i < brute->count; i++)
        if (!brute->wins[brute->queue[i]])
            fewest = MIN(fewest, count_bits(brute->queue[i] / CELLS));
    return fewest;
}

static RsProofVerdict compare(Brute *brute, Brute *walk, const Puzzle *puzzle)
{
    const char *text = puzzle->text->str;
    g_autoptr(RsRoom) room = rs_room_parse(text, strlen(text), NULL, NULL, NULL);
    g_autoptr(RsGates) gates = rs_gates_new(room);
    g_autoptr(RsProof) proof = rs_prove(gates, RS_PROOF_MAX_WORK);
    RsProofVerdict verdict = judge(brute, puzzle);
    ck_assert_msg(proof->verdict == verdict, "%d, not %d:\n%s", proof->verdict, verdict, text);
    if (verdict != RS_UNWINNABLE)
        ck_assert_int_eq(replay(walk, puzzle, proof->winning) % CELLS, puzzle->end);
    if (verdict == RS_SOFT_LOCK) {
        ck_assert_msg(!brute->wins[replay(walk, puzzle, proof->losing)], "%s", text);
        if (!strstr(text, "one_way"))
            ck_assert_int_eq(proof->losing->len, fewest_steps_to_lose(brute));
    }
    g_autoptr(RsProof) hurried = rs_prove(gates, 400);
    ck_assert(hurried->verdict == verdict || hurried->verdict == RS_UNPROVEN);

    gboolean entered[CELLS] = {0};
    explore(walk, puzzle, puzzle->start, TRUE, FALSE);
    for (int i = 0; i < walk->count; i++)
        entered[walk->queue[i] % CELLS] = TRUE;
    for (int cell = 0; cell < CELLS; cell++) {
        int region = rs_gates_region_at(gates, (RsPoint){cell % WIDTH, cell / WIDTH});
        if (entered[cell] != (region >= 0 && proof->stages[region] >= 0))
            ck_abort_msg("cell %d of:\n%s", cell, text);
    }
    return verdict;
}

START_TEST(the_search_agrees_with_brute_force)
{
    g_autofree Brute *brute = g_new0(Brute, 1);
    g_autofree Brute *walk = g_new0(Brute, 1);
    int verdicts[RS_UNPROVEN] = {0};
    for (guint32 seed = 0; seed < 1500; seed++) {
        Puzzle puzzle;
        make_puzzle(&puzzle, seed);
        verdicts[compare(brute, walk, &puzzle)]++;
        g_string_free(puzzle.text, TRUE);
    }
    for (int i = 0; i < RS_UNPROVEN; i++)
        ck_assert_int_gt(verdicts[i], 100);
}
END_TEST

/* A hall with `count` locked closets that each give their key back, and a locked end. */
static RsRoom *closets(int count, const char *spent, gboolean one_name)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) doors = g_string_new(NULL);
    g_autoptr(GString) floors = g_string_new(NULL);
    g_string_printf(text, "format: 2\nspent: %s\nobject: key 1,1 opens=k0\n", spent);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text, "at: %d,2 lock=k0\nobject: key %d,3 opens=k%d\n", 2 * i + 1,
                               2 * i + 1, one_name ? 0 : i + 1);
        g_string_append(doors, "#+");
        g_string_append(floors, "#.");
    }
    g_autofree char *wall = g_strnfill(2 * count + 4, '#');
    g_autofree char *hall = g_strnfill(2 * count - 1, '.');
    g_string_append_printf(text,
                           "at: %d,1 lock=last\nobject: key %d,3 opens=last\n"
                           "---\n%s\n#S%s+E#\n%s####\n%s####\n%s\n",
                           2 * count + 1, 2 * count - 1, wall, hall, doors->str, floors->str, wall);
    return load(text->str);
}

static RsProofVerdict verdict_of(RsRoom *taken)
{
    g_autoptr(RsRoom) room = taken;
    g_autoptr(RsGates) gates = rs_gates_new(room);
    g_autoptr(RsProof) proof = rs_prove(gates, RS_PROOF_MAX_WORK / 50);
    return proof->verdict;
}

START_TEST(too_many_orders_are_unproven_but_kept_keys_cost_little)
{
    ck_assert_int_eq(verdict_of(closets(8, "k0", TRUE)), RS_PROVEN);
    ck_assert_int_eq(verdict_of(closets(40, "k0", TRUE)), RS_UNPROVEN);
    ck_assert_int_eq(verdict_of(closets(200, "", FALSE)), RS_PROVEN);
}
END_TEST

TEST_SUITE(check_proves_a_lone_room, passages_join_what_walls_part,
           the_command_gives_the_shortest_losing_order, the_search_agrees_with_brute_force,
           too_many_orders_are_unproven_but_kept_keys_cost_little)
