/* A Godot scene as it is being written. Its file lists resources before the nodes that use them, so
 * the parts are gathered apart. */
#pragma once

#include "formats/export/export_room.h"
#include "io/buffer.h"

/* The z_index of what lies over the player, and of all that is sorted with tall tiles. */
#define RS_GODOT_ABOVE 10

typedef struct {
    RsExportRoom *export;
    RsBuffer external, resources, root, nodes;
    RsBuffer paths;    /* the children of Paths */
    GPtrArray *scenes; /* the paths of those that it instances */
    guint resource_count, path_count;
} RsGodotScene;

/* godot_shapes.c */

/* A CollisionPolygon2D under the node `parent`. More of its properties may follow. */
void rs_godot_write_polygon(RsGodotScene *scene, const RsShape *shape, guint number,
                            const char *parent);
/* The child Shape of an area at `path`. */
void rs_godot_write_area_shape(RsGodotScene *scene, const RsEntity *area, const char *path);
/* The node Colliders for those RsShapes, under `parent`, which lies at `origin`. NULL is the root.
 */
void rs_godot_write_colliders(RsGodotScene *scene, const GArray *colliders, const char *parent,
                              RsPlace origin);
/* A LightOccluder2D under `parent` for each of `colliders` (RsShape) that is a wall. */
void rs_godot_write_occluders(RsGodotScene *scene, const GArray *colliders, const char *parent);

/* godot.c */

/* A list of `tiles` (RsPatchCell), each a layer's name and the arguments of its set_cell(). */
void rs_godot_write_patch(RsGodotScene *scene, const GArray *tiles);

/* godot_values.c */

/* The node's name, under Entities. The caller frees it. */
char *rs_godot_entity_name(const RsEntity *entity, guint place);
/* The value of an entity's property or the room's. Returns whether it is made of NodePaths. */
gboolean rs_godot_write_value(RsGodotScene *scene, const RsProperty *property, gboolean of_entity,
                              RsBuffer *out);

/* godot_entities.c */

/* The node Entities. */
void rs_godot_write_entities(RsGodotScene *scene);
