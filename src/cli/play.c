/* `roomsmith play`: the playtest with no display. */
#include "batch/guard.h"
#include "cli/verb.h"
#include "io/json.h"
#include "io/text.h"
#include "play/bot.h"
#include "play/mermaid.h"
#include "play/objects.h"
#include "play/trial.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    char *seed, *keys, *mode, *graph, *record, *at, *runs;
    gboolean bot, peaceful, json;
} Flags;

static void print_json(cJSON *object)
{
    g_autofree char *text = rs_json_print(object);
    fputs(text, stdout);
    cJSON_Delete(object);
}

static void warn_of_chain(const char *path, const char *endless)
{
    if (endless)
        fprintf(stderr, "%s: warning: %s\n", path, endless);
}

static cJSON *game_json(const RsGame *game)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "state", rs_state_names[game->state]);
    cJSON_AddNumberToObject(object, "level", game->depth + 1);
    cJSON_AddNumberToObject(object, "turns", game->turns);
    cJSON_AddNumberToObject(object, "health", game->player->health);
    cJSON_AddNumberToObject(object, "x", game->player->cell.x);
    cJSON_AddNumberToObject(object, "y", game->player->cell.y);
    cJSON *inventory = cJSON_AddArrayToObject(object, "inventory");
    RS_PTR_ARRAY_EACH (const RsThing, thing, game->inventory)
        cJSON_AddItemToArray(inventory, cJSON_CreateString(thing->kind->name));
    const RsGates *gates = game->board->gates;
    cJSON *keys = gates && gates->names->len ? cJSON_AddArrayToObject(object, "keys") : NULL;
    RS_PTR_ARRAY_EACH (const RsThing, thing, game->inventory)
        if (thing->opens)
            cJSON_AddItemToArray(keys, cJSON_CreateString(thing->opens->name));
    return object;
}

static void print_things(const char *title, const GPtrArray *things)
{
    for (guint i = 0; i < things->len; i++) {
        g_autofree char *name = rs_thing_title(g_ptr_array_index(things, i));
        printf("%s%s%s", i ? ", " : title, name, i + 1 == things->len ? "\n" : "");
    }
}

static void print_game(const RsGame *game)
{
    for (guint age = 5; age > 0; age--)
        if (rs_game_message(game, age - 1))
            printf("  %s\n", rs_game_message(game, age - 1));
    printf("%s: level %d, turn %d, at %d,%d; health %d, fullness %d\n", rs_state_names[game->state],
           game->depth + 1, game->turns, game->player->cell.x, game->player->cell.y,
           game->player->health, game->fullness);
    print_things("Inventory: ", game->inventory);
    print_things(game->options.mode == RS_MODE_CARDS ? "Track: " : "In sight: ", game->in_play);
}

static int play_once(const RsCourse *course, const char *path, RsGameOptions options,
                     const Flags *flags)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsDungeon) dungeon = rs_course_build(course, options.seed, NULL, &error);
    if (!dungeon)
        return rs_verb_fail(error);
    g_autoptr(RsGame) game = rs_game_new(course->data, dungeon, options);
    for (const char *key = flags->keys; key && *key; key++)
        if (!g_ascii_isspace(*key))
            rs_game_press(game, *key);
    if (flags->bot)
        rs_bot_play(game, NULL, NULL);
    warn_of_chain(path, game->graph.endless);
    g_autofree char *inert = rs_objects_inert_names(game);
    if (inert)
        fprintf(stderr, "%s: note: inert, as game.json has no such thing: %s\n", path, inert);
    if (flags->bot && !rs_game_is_over(game))
        fprintf(stderr, "%s: warning: the bot found no way to an end\n", path);
    g_autofree char *chart = flags->graph ? rs_mermaid_print(&game->graph) : NULL;
    if ((flags->record && !rs_guard_check(NULL, flags->record, RS_SOURCE_NONE, &error)) ||
        (flags->graph && !rs_guard_save(flags->graph, chart, RS_SOURCE_NONE, &error)) ||
        (flags->record && !rs_guard_save(flags->record, game->keys->str, RS_SOURCE_NONE, &error)))
        return rs_verb_fail(error);
    if (flags->json)
        print_json(game_json(game));
    else
        print_game(game);
    return RS_EXIT_DONE;
}

static void add_tallies(cJSON *object, const char *key, const GArray *tallies)
{
    cJSON *counts = cJSON_AddObjectToObject(object, key);
    RS_ARRAY_EACH (const RsTrialTally, tally, tallies) {
        g_autofree char *name = g_utf8_make_valid(tally->name, -1);
        cJSON_AddNumberToObject(counts, name, tally->count);
    }
}

static cJSON *trial_json(const RsTrial *trial)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "runs", trial->runs);
    cJSON_AddNumberToObject(object, "wins", trial->wins);
    cJSON_AddNumberToObject(object, "deaths", trial->deaths);
    cJSON_AddNumberToObject(object, "win_rate", round(1e6 * trial->wins / trial->runs) / 1e6);
    cJSON_AddNumberToObject(object, "mean_turns", round(10.0 * trial->turns / trial->runs) / 10);
    cJSON_AddItemToObject(object, "deaths_by_level",
                          cJSON_CreateIntArray(&g_array_index(trial->deaths_by_level, int, 0),
                                               (int)trial->deaths_by_level->len));
    add_tallies(object, "deaths_by_room", trial->deaths_by_room);
    add_tallies(object, "deaths_by_cause", trial->deaths_by_cause);
    return object;
}

static int play_many(const RsCourse *course, const char *path, RsGameOptions options, int runs,
                     gboolean json)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsTrial) trial = rs_trial_run(course, options, runs, &error);
    if (!trial)
        return rs_verb_fail(error);
    warn_of_chain(path, trial->endless);
    if (json) {
        print_json(trial_json(trial));
    } else {
        g_autofree char *text = rs_trial_describe(trial);
        fputs(text, stdout);
    }
    return RS_EXIT_DONE;
}

/* What is wrong with how the flags go together, or NULL. */
static const char *conflict(const Flags *flags, int argc, char **argv)
{
    if (argc != 2)
        return "give one recipe or room";
    if (flags->bot == (flags->keys != NULL))
        return "give either --bot or --keys";
    if (flags->runs && (flags->keys || flags->graph || flags->record))
        return "--runs goes with --bot, and not with --keys, --graph or --record";
    if (flags->at && rs_course_is_recipe(argv[1]))
        return "--at goes with a room, not with a recipe";
    return NULL;
}

static int play(const char *path, const Flags *flags)
{
    const RsVerb *verb = &rs_verb_play;
    RsGameOptions options = {.seed = 1, .peaceful = flags->peaceful};
    guint64 runs = 0;
    RsPoint at = {0, 0};
    if (!rs_verb_parse_seed(verb, flags->seed, &options.seed))
        return RS_EXIT_USAGE;
    if (flags->mode && !g_strv_contains(rs_mode_names, flags->mode))
        return rs_verb_misuse(verb, "--mode is grid or cards, not \"%s\"", flags->mode);
    if (g_strcmp0(flags->mode, rs_mode_names[RS_MODE_CARDS]) == 0)
        options.mode = RS_MODE_CARDS;
    if (flags->runs &&
        !g_ascii_string_to_unsigned(flags->runs, 10, 1, RS_TRIAL_MAX_RUNS, &runs, NULL))
        return rs_verb_misuse(verb, "--runs takes a whole number from 1 to %d", RS_TRIAL_MAX_RUNS);
    if (flags->at && !rs_text_parse_pair(flags->at, ',', &at.x, &at.y))
        return rs_verb_misuse(verb, "--at takes a cell such as 3,2, not \"%s\"", flags->at);
    gsize good = flags->keys ? strspn(flags->keys, RS_GAME_KEYS " \t\r\n") : 0;
    if (flags->keys && flags->keys[good])
        return rs_verb_misuse(verb, "key %d of --keys is not one of " RS_GAME_KEYS, (int)good + 1);

    g_autoptr(GError) error = NULL;
    g_autoptr(RsCourse) course = rs_course_open(path, flags->at ? &at : NULL, &error);
    if (!course)
        return rs_verb_fail(error);
    return runs ? play_many(course, path, options, (int)runs, flags->json)
                : play_once(course, path, options, flags);
}

static int run(int argc, char **argv)
{
    Flags flags = {0};
    g_auto(RsOptions) options = (const GOptionEntry[]){
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &flags.seed,
         "Seed of the dungeon and the dice (default 1)", "N"},
        {"bot", 0, 0, G_OPTION_ARG_NONE, &flags.bot, "Let the bot play to the end"},
        {"keys", 0, 0, G_OPTION_ARG_FILENAME, &flags.keys, "Play these keys", "KEYS"},
        {"mode", 0, 0, G_OPTION_ARG_FILENAME, &flags.mode, "grid (default) or cards", "MODE"},
        {"peaceful", 0, 0, G_OPTION_ARG_NONE, &flags.peaceful, "Leave monsters and hunger out"},
        {"runs", 0, 0, G_OPTION_ARG_FILENAME, &flags.runs,
         "Let the bot play N seeds, and report wins and deaths", "N"},
        {"at", 0, 0, G_OPTION_ARG_FILENAME, &flags.at, "Start a room on this cell", "X,Y"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &flags.json, "Print the result as JSON"},
        {"graph", 0, 0, G_OPTION_ARG_FILENAME, &flags.graph,
         "Write the last action's event graph as Mermaid", "FILE"},
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &flags.record,
         "Write the keys that replay the game", "FILE"},
        {NULL},
    };
    if (!rs_verb_parse(&rs_verb_play, options, &argc, &argv))
        return RS_EXIT_USAGE;
    const char *wrong = conflict(&flags, argc, argv);
    return wrong ? rs_verb_misuse(&rs_verb_play, "%s", wrong) : play(argv[1], &flags);
}

const RsVerb rs_verb_play = {
    .name = "play",
    .arguments = "RECIPE|ROOM --seed N (--bot | --keys KEYS)",
    .summary = "Playtest a room or a dungeon with no display",
    .details = "Keys: h j k l go west, south, north and east; . waits; 1 to 9 use an item;\n"
               "> skips a level; p switches the monsters off or on. In card mode l moves on\n"
               "and k fights; at a choice, h and l point and k takes. Waiting finds secrets.\n\n"
               "Examples:\n"
               "  roomsmith play hall.room --seed 1 --keys lllj. --json\n"
               "  roomsmith play my.dungeon.json --seed 1 --bot --runs 200 --mode cards\n",
    .run = run,
};
