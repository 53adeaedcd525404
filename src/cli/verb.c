#include "cli/verb.h"

#include "base/error.h"
#include "io/process.h"

#include <stdio.h>

void rs_options_free_values(RsOptions options)
{
    for (; options->long_name; options++) {
        if (options->arg == G_OPTION_ARG_FILENAME)
            g_free(*(char **)options->arg_data);
        if (options->arg == G_OPTION_ARG_FILENAME_ARRAY)
            g_strfreev(*(GStrv *)options->arg_data);
    }
}

gboolean rs_verb_parse(const RsVerb *verb, const GOptionEntry *options, int *argc, char ***argv)
{
    g_autofree char *program = g_strconcat("roomsmith ", verb->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(verb->arguments);
    g_option_context_set_summary(context, verb->summary);
    g_option_context_set_description(context, verb->details);
    g_option_context_add_main_entries(context, options, NULL);
    g_autoptr(GError) error = NULL;
    if (!rs_process_parse(context, argc, argv, &error))
        return rs_verb_refuse(verb, "%s", error->message);
    /* GLib leaves "--" in place when an argument after it begins with a dash. */
    for (int i = 1; i < *argc; i++) {
        if (g_str_equal((*argv)[i], "--")) {
            memmove(*argv + i, *argv + i + 1, (*argc - i) * sizeof **argv);
            (*argc)--;
            break;
        }
    }
    return TRUE;
}

int rs_verb_misuse(const RsVerb *verb, const char *format, ...)
{
    g_autofree char *what = RS_FORMAT_ARGUMENTS(format);
    fprintf(stderr, "roomsmith %s: error: %s\nUsage: roomsmith %s %s (--help says more)\n",
            verb->name, what, verb->name, verb->arguments);
    return RS_EXIT_USAGE;
}

int rs_verb_fail(const GError *error)
{
    fprintf(stderr, "%s\n", error->message);
    return RS_EXIT_BAD_INPUT;
}

int rs_verb_report(const GPtrArray *errors)
{
    for (guint i = 0; i < errors->len; i++)
        rs_verb_fail(g_ptr_array_index(errors, i));
    return errors->len > 0 ? RS_EXIT_BAD_INPUT : RS_EXIT_DONE;
}

gboolean rs_verb_parse_seed(const RsVerb *verb, const char *text, guint32 *seed)
{
    guint64 value = *seed;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, &value, NULL))
        return rs_verb_refuse(verb, "--seed takes a whole number from 0 to %u, not \"%s\"",
                              G_MAXUINT32, text);
    *seed = (guint32)value;
    return TRUE;
}
