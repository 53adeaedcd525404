/* Every problem of the library in the current theme, as `roomsmith check` finds them, and which
 * checks the library switches off. */
#pragma once

#include "editor/workspace.h"

void rs_check_dialog_open(GtkWidget *parent, RsWorkspace *workspace);
