/* Runs `import --learn` into out/, and draws rooms in what it learned. */
#pragma once

#include "support/support.h"

/* It returns what the import printed. `flag` may be NULL. */
char *learn(const char *path, const char *legend, const char *flag);
void add_example(const RsRoom *room, int number);
/* Exports the examples in the theme test/, and learns from them with no pins. */
char *learn_from_exports(void);
RsTheme *learned_theme(void);

RsImage *draw(const RsRoom *room, const RsTheme *theme);
RsImage *draw_file(const char *path, const RsTheme *theme);
/* In the theme that was learned. */
RsImage *draw_learned(const char *path);
