/* Edits to a graph's JSON, in place. Each first writes every node out as an object with the place
 * at which it is drawn, and then changes only the keys that it is about. Nodes and links are
 * numbered as in the RsDrawnGraph. */
#pragma once

#include "session/recipe/drawn_graph.h"

/* Returns the new node. */
int rs_graph_json_add_node(cJSON *graph, RsPoint at);
/* The nodes after it move up, and its links go. */
void rs_graph_json_remove_node(cJSON *graph, int node);
void rs_graph_json_move_node(cJSON *graph, int node, RsPoint at);
/* Takes `value`; NULL removes the key. Links follow a new "name", and no other node stays the
 * "start" or the "end" if this one is. */
void rs_graph_json_set_node(cJSON *graph, int node, const char *key, cJSON *value);
/* `asks` is tags, or one or more files that end in .room, between commas. */
void rs_graph_json_set_asks(cJSON *graph, int node, const char *asks);
/* One more key, also where the node has one of that name. */
void rs_graph_json_give(cJSON *graph, int node, const char *name);
/* NULL when the node has no such key. */
const cJSON *rs_graph_json_node_value(const cJSON *graph, int node, const char *key);

void rs_graph_json_set_linked(cJSON *graph, int a, int b, gboolean linked);
/* Sets "lock", "one_way", "secret" or "passage". It takes `value`; NULL removes the key. A link
 * with nothing but its ends is written as a pair. */
void rs_graph_json_set_link(cJSON *graph, int link, const char *key, cJSON *value);
void rs_graph_json_reverse_link(cJSON *graph, int link);

/* Forgets where the nodes are drawn. */
void rs_graph_json_tidy(cJSON *graph);
