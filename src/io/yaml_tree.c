#include "io/yaml_tree.h"

#include "base/error.h"

#include <yaml.h>

#define MAX_DEPTH 64

typedef struct {
    cJSON *open[MAX_DEPTH + 1]; /* the first holds the document */
    int depth;
    char *key; /* of the value that comes next in a mapping */
} Tree;

static void add(Tree *tree, cJSON *node)
{
    if (cJSON_IsObject(tree->open[tree->depth]))
        cJSON_AddItemToObject(tree->open[tree->depth], tree->key ? tree->key : "", node);
    else
        cJSON_AddItemToArray(tree->open[tree->depth], node);
    g_clear_pointer(&tree->key, g_free);
}

static gboolean take(Tree *tree, const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT) {
        const char *text = (const char *)event->data.scalar.value;
        if (cJSON_IsObject(tree->open[tree->depth]) && !tree->key)
            tree->key = g_strdup(text);
        else
            add(tree, cJSON_CreateString(text));
    } else if (event->type == YAML_ALIAS_EVENT) {
        add(tree, cJSON_CreateNull());
    } else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        tree->depth--;
    } else if (event->type == YAML_MAPPING_START_EVENT ||
               event->type == YAML_SEQUENCE_START_EVENT) {
        if (tree->depth == MAX_DEPTH)
            return FALSE;
        cJSON *node =
            event->type == YAML_MAPPING_START_EVENT ? cJSON_CreateObject() : cJSON_CreateArray();
        add(tree, node);
        tree->open[++tree->depth] = node;
    }
    return TRUE;
}

cJSON *rs_yaml_parse(const char *text, gsize length, const char *path, int first_line,
                     GError **error)
{
    g_autoptr(cJSON) holder = cJSON_CreateArray();
    Tree tree = {{holder}};
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, length);
    const char *problem = NULL;
    yaml_mark_t mark = {0};
    for (gboolean ended = FALSE; !ended && !problem;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            problem = parser.problem ? parser.problem : "it cannot be read";
            mark = parser.problem_mark;
            break;
        }
        mark = event.start_mark;
        problem = take(&tree, &event)
                      ? NULL
                      : "it is nested too deeply: the limit is " G_STRINGIFY(MAX_DEPTH);
        ended = event.type == YAML_DOCUMENT_END_EVENT || event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    g_free(tree.key);
    if (problem) {
        rs_error_at(error, path, first_line + (int)mark.line, (int)mark.column + 1,
                    "the YAML is damaged: %s", problem);
        return NULL;
    }
    return holder->child ? cJSON_DetachItemFromArray(holder, 0) : cJSON_CreateNull();
}
