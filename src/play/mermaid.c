#include "play/mermaid.h"

/* Anything that Mermaid or its HTML labels could take for syntax becomes an entity. */
static void append_text(GString *chart, const char *text)
{
    for (const guchar *at = (const guchar *)text; *at; at++) {
        if (*at >= 128 || g_ascii_isalnum(*at) || strchr(" ,.:'-()", *at))
            g_string_append_c(chart, (char)*at);
        else
            g_string_append_printf(chart, "#%d;", g_ascii_iscntrl(*at) ? ' ' : *at);
    }
}

char *rs_mermaid_print(const RsEventGraph *graph)
{
    GString *chart = g_string_new("flowchart TD\n");
    for (const RsEvent *event = rs_event_root(graph); (event = rs_event_next(event));) {
        if (event->parent->id)
            g_string_append_printf(chart, "    e%d", event->parent->id);
        else
            g_string_append(chart, "    root");
        g_string_append_printf(chart, " -->%s e%d[\"", event->keyword ? "|will happen|" : "",
                               event->id);
        g_autofree char *label = rs_event_label(event);
        append_text(chart, label);
        g_string_append(chart, event->phase == RS_PHASE_STOPPED ? " (stopped)\"]\n" : "\"]\n");
    }
    return g_string_free(chart, FALSE);
}
