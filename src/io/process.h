/* What a program needs of the operating system to start and to end. process_unix.c and
 * process_windows.c each give all of it. */
#pragma once

#include <glib.h>

/* Call it first in main(). It returns the arguments, as the rest of the code takes paths, and makes
 * the standard streams pass UTF-8 unchanged. The arguments last as long as the program. */
char **rs_process_start(char **argv);

/* g_option_context_parse() for those arguments. What is left over are paths. Where the shell leaves
 * "*" and "?" to the program, they are expanded in those. */
gboolean rs_process_parse(GOptionContext *context, int *argc, char ***argv, GError **error);

/* Calls `function` from the main loop when a signal asks the program to end. */
void rs_process_on_terminate(GSourceFunc function, gpointer data);
