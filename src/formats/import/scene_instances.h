/* What Unity's and Godot's readers share in following an instance to its prefab or scene. */
#pragma once

#include "base/error.h"
#include "formats/import/source.h"

/* All zero but for `source` is a good start. */
typedef struct {
    RsSource *source;
    GSList *open;   /* the canonical paths of the files being unpacked, the innermost first */
    gint64 bytes;   /* of all that was unpacked, as if it stood in the source */
    GError *unread; /* about the first instance whose file could not be read, or NULL */
} RsSceneInstances;

void rs_scene_instances_clear(RsSceneInstances *instances);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsSceneInstances, rs_scene_instances_clear)

/* Opens the file of the instance at `from`, and counts its size. It fails on a file that holds
 * itself, and past the limits. */
gboolean rs_scene_instances_enter(RsSceneInstances *instances, const char *path, gsize size,
                                  RsErrorPlace from, GError **error);
void rs_scene_instances_leave(RsSceneInstances *instances);
gboolean rs_scene_instances_count(RsSceneInstances *instances, gsize size, RsErrorPlace from,
                                  GError **error);
/* Notes and counts that the instance's `file` could not be read. */
void rs_scene_instances_miss(RsSceneInstances *instances, RsErrorPlace from, const char *file,
                             const char *cause);
/* For a source in which no tiles were found. It fails if a file that might have them was missed,
 * and otherwise makes the source `only_part`. */
gboolean rs_scene_instances_settle_empty(RsSceneInstances *instances, const char *only_part,
                                         GError **error);
