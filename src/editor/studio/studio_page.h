/* The theme studio's page. It edits the workspace's theme, or a new one begun from a sheet. */
#pragma once

#include "editor/workspace.h"

GtkWidget *rs_studio_page_new(RsWorkspace *workspace);
