/* What the files of the Godot importer share.
 *
 * A value is a cJSON node. A number, `true`, `false` or `null` is raw text. A call such as
 * Vector2(1, 2) is an array whose `valuestring` is its name. A PackedByteArray always holds one
 * string, in base64. */
#pragma once

#include "formats/import/scene.h"
#include "formats/import/scene_instances.h"

typedef struct RsGodotFile RsGodotFile;

/* "[node name=...]" and the values below it. */
typedef struct RsGodotSection {
    char *tag;
    const RsGodotFile *file;
    int line;
    cJSON *head, *values;
    GHashTable *by_key; /* the members of `values` */
    /* Of a node: the section of another scene that it overrides, or NULL. */
    const struct RsGodotSection *base;
} RsGodotSection;

struct RsGodotFile {
    char *path;
    GPtrArray *sections; /* RsGodotSection; there is at least one */
    GHashTable *by_id;   /* "ExtResource 1" or "SubResource 1" -> RsGodotSection */
};

/* In godot_text.c. */
RsGodotFile *rs_godot_parse(const char *text, const char *path, GError **error);
void rs_godot_file_free(RsGodotFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGodotFile, rs_godot_file_free)
/* These read a section, and then its bases. The value of the key that `format` makes; NULL for
 * none, and for a NULL `section`. */
const cJSON *rs_godot_get(const RsGodotSection *section, const char *format, ...)
    G_GNUC_PRINTF(2, 3);
/* A text of the section's head; "" for none. */
const char *rs_godot_head(const RsGodotSection *section, const char *key);
/* All its values (cJSON), borrowed. The caller frees the array. */
GPtrArray *rs_godot_values(const RsGodotSection *section);
/* Of one of those that is metadata, and not Godot's own; else NULL. */
const char *rs_godot_metadata_name(const cJSON *value);
/* The resource that its value `key` names, or NULL. */
const RsGodotSection *rs_godot_resource(const RsGodotSection *section, const char *key);
/* The file of the scene that it is an instance of, as "res://bat.tscn"; "" for none. */
const char *rs_godot_scene_name(const RsGodotSection *section);
/* The path that `reference` means in the file `owner`. The caller frees it. */
char *rs_godot_find_file(const char *owner, const char *reference);
/* The section that an ExtResource() or SubResource() names, or NULL. */
const RsGodotSection *rs_godot_follow(const RsGodotFile *file, const cJSON *reference);
gboolean rs_godot_is_call(const cJSON *value, const char *name);
gboolean rs_godot_flag(const cJSON *value, gboolean otherwise);
RsMapPoint rs_godot_pair(const cJSON *value, double otherwise);
/* `tint` times a Color(). */
RsPixel rs_godot_tint(RsPixel tint, const cJSON *value);
/* Appends every `step`th point of a PackedVector2Array, ending with the last, to `points`. */
void rs_godot_points(const cJSON *value, int step, GArray *points);
/* Sets a plain value or a list of them as a property, and counts any other. A NodePath is a
 * reference, by its path from the root; `node` is the path of the node that has it. */
void rs_godot_set_property(RsSource *source, GPtrArray *properties, const char *name,
                           const cJSON *value, const char *node);

/* In godot_tiles.c. The TileSets that a scene uses. */
typedef struct RsGodotTiles RsGodotTiles;
RsGodotTiles *rs_godot_tiles_new(RsSource *source);
void rs_godot_tiles_free(RsGodotTiles *tiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGodotTiles, rs_godot_tiles_free)
/* The TileSet of a node; NULL when it has none, or it cannot be read, which is noted. */
const RsGodotSection *rs_godot_tileset(RsGodotTiles *tiles, const RsGodotSection *node);
/* Appends the node's tiles to `found` (RsSceneTile). `bytes` has twelve for each. */
gboolean rs_godot_read_cells(RsGodotTiles *tiles, const RsGodotSection *node, const guint8 *bytes,
                             gsize size, GArray *found, GError **error);

/* A node, with what it has from those above it. */
typedef struct RsGodotNode {
    const RsGodotSection *section;
    struct RsGodotNode *parent; /* or NULL */
    GPtrArray *children;
    char *path; /* from the root, which is "" */
    RsAffine affine;
    gboolean visible;
    RsPixel tint;
    double z;
    gboolean is_layer;
    gboolean holds_tiles; /* it is a tile layer, or lies above one */
    gboolean is_unpacked; /* an instance that has its scene's nodes */
    gboolean is_object;   /* such an instance is an object besides */
} RsGodotNode;

/* In godot_nodes.c. It owns a scene's nodes, and the scenes that they come from. */
typedef struct RsGodotTree RsGodotTree;
RsGodotTree *rs_godot_tree_new(RsSceneInstances *instances);
void rs_godot_tree_free(RsGodotTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGodotTree, rs_godot_tree_free)
/* The nodes (RsGodotNode) in the order of the tree. The caller frees the array. */
GPtrArray *rs_godot_tree_read(RsGodotTree *tree, const RsGodotFile *file, GError **error);

/* In godot_objects.c. Adds the layer of the `nodes` (RsGodotNode) that are objects. `is_ours` is
 * for one of our exports. */
gboolean rs_godot_read_objects(RsSource *source, const GPtrArray *nodes, RsAffine to_map,
                               gboolean is_ours, RsTileMap *map, GError **error);
