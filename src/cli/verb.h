/* What the verbs of `roomsmith` share. Each verb is one file and one row of the table in main.c. */
#pragma once

#include <glib.h>

enum {
    RS_EXIT_DONE = 0,
    RS_EXIT_BAD_INPUT = 1,
    RS_EXIT_USAGE = 2,
};

/* What a number option holds until it is given. */
#define RS_NOT_GIVEN G_MININT

typedef struct {
    const char *name;
    const char *arguments; /* "PATH... --out DIR" */
    const char *summary;   /* one line */
    const char *details;   /* examples and more, at the end of --help; or NULL */
    /* argv[0] is the verb's name. Returns the exit status. */
    int (*run)(int argc, char **argv);
} RsVerb;

extern const RsVerb rs_verb_check, rs_verb_dungeon, rs_verb_edit, rs_verb_explain, rs_verb_export,
    rs_verb_import, rs_verb_list, rs_verb_play, rs_verb_roll, rs_verb_sheet, rs_verb_theme;

/* A table of options that frees the text parsed into it. Declare it after what it points to. */
typedef const GOptionEntry *RsOptions;
void rs_options_free_values(RsOptions options);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(RsOptions, rs_options_free_values, NULL)

/* Takes the options out of argv, leaving the verb's name and its other arguments, and answers
 * --help. On FALSE it has printed why: return RS_EXIT_USAGE. Use G_OPTION_ARG_FILENAME for all
 * text, which keeps the bytes whatever the locale. */
gboolean rs_verb_parse(const RsVerb *verb, const GOptionEntry *options, int *argc, char ***argv);

/* Prints what is wrong with the command, and returns RS_EXIT_USAGE. */
int rs_verb_misuse(const RsVerb *verb, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same, but it gives FALSE. */
#define rs_verb_refuse(...) (rs_verb_misuse(__VA_ARGS__) == RS_EXIT_DONE)

/* Prints the error, and returns RS_EXIT_BAD_INPUT. */
int rs_verb_fail(const GError *error);
/* Prints each GError, and returns the exit status. */
int rs_verb_report(const GPtrArray *errors);

/* Reads the value of --seed, from 0 to 4294967295; NULL leaves `seed` alone. On FALSE it has
 * printed why: return RS_EXIT_USAGE. */
gboolean rs_verb_parse_seed(const RsVerb *verb, const char *text, guint32 *seed);
