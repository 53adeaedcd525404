/* The questions and reports that keep work from being lost. */
#pragma once

#include "editor/workspace.h"

#include <adwaita.h>

/* A question with no answers yet, which goes when its window does. `text` is plain text, here and
 * below. */
AdwMessageDialog *rs_prompt_new(GtkWindow *window, const char *heading, const char *text);

void rs_prompt_report(GtkWindow *window, const char *heading, const char *text);
/* Asks what to do about a document whose file changed or went, unless it is asking already. */
void rs_prompt_conflict(GtkWindow *window, RsWorkspace *workspace, RsDocument *document);
/* Says whether there is unsaved work. If so it asks about it, and may then destroy the window. */
gboolean rs_prompt_close(GtkWindow *window, RsWorkspace *workspace);
