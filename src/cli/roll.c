#include "roll/roll.h"

#include "batch/dungeon_export.h"
#include "cli/sheet_options.h"
#include "cli/verb.h"

#include <stdio.h>

static int write_rolls(const char *path, const char *seed_text, int runs, const char *out)
{
    g_autoptr(GError) error = NULL;
    guint32 seed = 0;
    if (!rs_verb_parse_seed(&rs_verb_roll, seed_text, &seed))
        return RS_EXIT_USAGE;
    g_autoptr(RsRoom) room = rs_room_load(path, NULL, &error);
    if (!room)
        return rs_verb_fail(error);
    g_autoptr(RsExport) job = rs_export_new(&(RsExportOptions){out});
    rs_export_add_rolls(job, room, seed_text ? seed : room->seed, runs);
    g_autoptr(RsExportReport) report = rs_export_run(job, NULL, NULL, NULL);
    if (rs_sheet_options_report(report) != RS_EXIT_DONE)
        return RS_EXIT_BAD_INPUT;
    g_autofree char *count = rs_roll_describe_count(room);
    printf("%s: %d of %s\n", out, runs, count);
    return RS_EXIT_DONE;
}

static int run(int argc, char **argv)
{
    const RsVerb *verb = &rs_verb_roll;
    char *seed = NULL, *out = NULL;
    int runs = 1;
    g_auto(RsOptions) options = (const GOptionEntry[]){
        {"seed", 's', 0, G_OPTION_ARG_FILENAME, &seed,
         "The seed, or the first one (the room's own)", "N"},
        {"runs", 0, 0, G_OPTION_ARG_INT, &runs, "How many seeds from it on (1)", "K"},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "The folder to write to", "DIR"},
        {NULL},
    };
    if (!rs_verb_parse(verb, options, &argc, &argv))
        return RS_EXIT_USAGE;
    if (argc != 2)
        return rs_verb_misuse(verb, "name one room");
    if (runs < 1 || runs > RS_EXPORT_MAX_ROLLS)
        return rs_verb_misuse(verb, "--runs is from 1 to %d", RS_EXPORT_MAX_ROLLS);
    if (!out || !*out)
        return rs_verb_misuse(verb, "say where to write, with --out DIR");
    return write_rolls(argv[1], seed, runs, out);
}

const RsVerb rs_verb_roll = {
    "roll",
    "ROOM --seed N [--runs K] --out DIR",
    "Roll a room and its parts into plain rooms",
    "Writes NAME-SEED.room, with the marker set and kinds that it needs.\n\n"
    "  roomsmith roll halls/altar.room --seed 1 --runs 12 --out rolled",
    run,
};
