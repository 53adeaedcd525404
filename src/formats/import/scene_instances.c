#include "formats/import/scene_instances.h"

#include "formats/import/scene.h"
#include "io/file.h"

/* What a file counts at least, which bounds the number of instances. */
#define LEAST_BYTES 4096

void rs_scene_instances_clear(RsSceneInstances *instances)
{
    g_clear_slist(&instances->open, g_free);
    g_clear_error(&instances->unread);
}

gboolean rs_scene_instances_count(RsSceneInstances *instances, gsize size, RsErrorPlace from,
                                  GError **error)
{
    instances->bytes += (gint64)size;
    return instances->bytes <= (gint64)RS_FILE_MAX_SIZE ||
           rs_error_at(error, from.file, from.line, from.column,
                       "the instances in %s come to more than %d MB; import their files instead",
                       instances->source->path, RS_FILE_MAX_SIZE >> 20);
}

static gboolean report_cycle(const GSList *open, const char *path, RsErrorPlace from,
                             GError **error)
{
    g_autofree char *first = g_filename_display_basename(path);
    g_autoptr(GString) chain = g_string_new(first);
    for (gboolean is_whole = FALSE; !is_whole; open = open->next) {
        g_autofree char *name = g_filename_display_basename(open->data);
        g_string_prepend(g_string_prepend(chain, " > "), name);
        is_whole = g_str_equal(open->data, path);
    }
    return rs_error_at(error, from.file, from.line, from.column,
                       "this instance makes a file hold itself (%s); remove it", chain->str);
}

gboolean rs_scene_instances_enter(RsSceneInstances *instances, const char *path, gsize size,
                                  RsErrorPlace from, GError **error)
{
    if (!instances->open)
        instances->open =
            g_slist_prepend(NULL, g_canonicalize_filename(instances->source->path, NULL));
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    if (g_slist_find_custom(instances->open, canonical, (GCompareFunc)strcmp))
        return report_cycle(instances->open, canonical, from, error);
    if (g_slist_length(instances->open) > RS_SCENE_MAX_DEPTH)
        return rs_error_at(error, from.file, from.line, from.column,
                           "instances may be nested %d deep", RS_SCENE_MAX_DEPTH);
    instances->open = g_slist_prepend(instances->open, g_steal_pointer(&canonical));
    return rs_scene_instances_count(instances, MAX(size, LEAST_BYTES), from, error);
}

void rs_scene_instances_leave(RsSceneInstances *instances)
{
    g_free(instances->open->data);
    instances->open = g_slist_delete_link(instances->open, instances->open);
}

void rs_scene_instances_miss(RsSceneInstances *instances, RsErrorPlace from, const char *file,
                             const char *cause)
{
    g_autofree char *text =
        g_strdup_printf("the instanced \"%s\" was not read, nor any tiles in it: %s", file, cause);
    rs_source_note(instances->source, "%s", text);
    rs_tally_add(instances->source->left_out, 1, "instanced file", "that could not be read", file);
    if (!instances->unread)
        rs_error_set(&instances->unread, RS_ERROR_INPUT, from, text);
}

gboolean rs_scene_instances_settle_empty(RsSceneInstances *instances, const char *only_part,
                                         GError **error)
{
    instances->source->only_part = only_part;
    if (!instances->unread)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&instances->unread));
    return FALSE;
}
