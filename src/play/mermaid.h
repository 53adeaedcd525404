/* The last action's event graph as a Mermaid flowchart. */
#pragma once

#include "play/event.h"

/* "flowchart TD", then one edge a line, from `root` down. The edge to a reaction is marked "will
 * happen". The caller frees it. */
char *rs_mermaid_print(const RsEventGraph *graph);
