/* `roomsmith`: finds the verb and runs it. */
#include "base/error.h"
#include "cli/verb.h"
#include "io/process.h"

#include <cJSON.h>
#include <locale.h>
#include <stdio.h>

static const RsVerb *const verbs[] = {
    &rs_verb_export, &rs_verb_check,   &rs_verb_list,  &rs_verb_edit,
    &rs_verb_import, &rs_verb_sheet,   &rs_verb_theme, &rs_verb_explain,
    &rs_verb_roll,   &rs_verb_dungeon, &rs_verb_play,
};

static void print_help(FILE *stream)
{
    fputs("Usage: roomsmith VERB [ARGUMENT...]\n\n"
          "Turns rooms painted as markers into finished rooms and dungeons.\n\nVerbs:\n",
          stream);
    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++)
        fprintf(stream, "  %-9s%s\n", verbs[i]->name, verbs[i]->summary);
    fputs("\n`roomsmith VERB --help` lists a verb's options; `roomsmith --version` gives the "
          "version.\nExit status: 0 done, 1 bad input or problems found, 2 wrong usage.\n",
          stream);
}

static int run(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return RS_EXIT_USAGE;
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_help(stdout);
        return RS_EXIT_DONE;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("roomsmith " RS_VERSION);
        return RS_EXIT_DONE;
    }
    const char *names[G_N_ELEMENTS(verbs) + 1] = {NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++) {
        names[i] = verbs[i]->name;
        if (g_str_equal(argv[1], names[i]))
            return verbs[i]->run(argc - 1, argv + 1);
    }
    g_autofree char *hint = rs_error_suggest(argv[1], names);
    fprintf(stderr, "roomsmith: error: unknown verb \"%s\"; %s\n", argv[1], hint);
    return RS_EXIT_USAGE;
}

/* GLib ends the program when it is refused memory. Files are only ever put in place whole. */
static void on_fatal(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
    if (!strstr(message, "failed to allocate")) {
        g_log_default_handler(domain, level, message, data);
        return;
    }
    fputs("roomsmith: error: out of memory; no file is half written. Try --jobs 1, or split the "
          "largest room\n",
          stderr);
    _Exit(RS_EXIT_BAD_INPUT);
}

int main(int argc, char **argv)
{
    argv = rs_process_start(argv);
    /* Only the character set: numbers and sorting must not follow the locale. */
    setlocale(LC_CTYPE, "");
    /* Every path is a local file, so GIO need not look for a desktop's file system daemon. */
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, NULL);
    /* cJSON would carry on without what it could not allocate. */
    cJSON_InitHooks(&(cJSON_Hooks){g_malloc, g_free});
    int status = run((int)g_strv_length(argv), argv);
    if (fflush(stdout) != 0 && status == RS_EXIT_DONE) {
        perror("roomsmith: error: cannot write the output");
        return RS_EXIT_BAD_INPUT;
    }
    return status;
}
