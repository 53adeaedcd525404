/* The program roomsmith-editor: one process, one window, one library. */
#pragma once

/* Returns the exit status. */
int rs_application_run(char **argv);
