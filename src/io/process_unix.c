#include "io/process.h"

#include <glib-unix.h>

char **rs_process_start(char **argv)
{
    return argv;
}

gboolean rs_process_parse(GOptionContext *context, int *argc, char ***argv, GError **error)
{
    return g_option_context_parse(context, argc, argv, error);
}

void rs_process_on_terminate(GSourceFunc function, gpointer data)
{
    g_unix_signal_add(SIGTERM, function, data);
    g_unix_signal_add(SIGINT, function, data);
    g_unix_signal_add(SIGHUP, function, data);
}
