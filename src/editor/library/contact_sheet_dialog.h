/* Draws rooms on a labelled contact sheet, themes side by side. */
#pragma once

#include "editor/workspace.h"

/* `items` are RsRoomItem. */
void rs_contact_sheet_dialog_open(GtkWidget *parent, RsWorkspace *workspace,
                                  const GPtrArray *items);
