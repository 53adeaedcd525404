/* What the files of the Godot importer share.
 *
 * A value is a cJSON node. A number, `true`, `false` or `null` is raw text. A call such as
 * Vector2(1, 2) is an array whose `valuestring` is its name. A PackedByteArray always holds one
 * string, in base64. */
#pragma once

#include "formats/import/scene.h"

/* "[node name=...]" and the values below it. */
typedef struct {
    char *tag;
    int line;
    cJSON *head, *values;
    GHashTable *by_key; /* the members of `values` */
} RsGodotSection;

typedef struct {
    char *path;
    GPtrArray *sections; /* RsGodotSection; there is at least one */
    GHashTable *by_id;   /* "ExtResource 1" or "SubResource 1" -> RsGodotSection */
} RsGodotFile;

/* In godot_text.c. */
RsGodotFile *rs_godot_parse(const char *text, const char *path, GError **error);
void rs_godot_file_free(RsGodotFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGodotFile, rs_godot_file_free)
/* The value of the key that `format` makes; NULL for none, and for a NULL `section`. */
const cJSON *rs_godot_get(const RsGodotSection *section, const char *format, ...)
    G_GNUC_PRINTF(2, 3);
/* A text of the section's head; "" for none. */
const char *rs_godot_head(const RsGodotSection *section, const char *key);
/* The section that an ExtResource() or SubResource() names, or NULL. */
const RsGodotSection *rs_godot_follow(const RsGodotFile *file, const cJSON *reference);
gboolean rs_godot_is_call(const cJSON *value, const char *name);
gboolean rs_godot_flag(const cJSON *value, gboolean otherwise);
RsMapPoint rs_godot_pair(const cJSON *value, double otherwise);
RsPixel rs_godot_colour(const cJSON *value);
/* Appends every `step`th point of a PackedVector2Array, ending with the last, to `points`. */
void rs_godot_points(const cJSON *value, int step, GArray *points);
/* Sets a plain value or a list of them as a property, and counts any other. A NodePath is a
 * reference, by its path from the root; `node` is the path of the node that has it. */
void rs_godot_set_property(RsSource *source, GPtrArray *properties, const char *name,
                           const cJSON *value, const char *node);

/* In godot_tiles.c. The TileSets that a scene uses. */
typedef struct RsGodotTiles RsGodotTiles;
RsGodotTiles *rs_godot_tiles_new(RsSource *source, const RsGodotFile *scene);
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
    const struct RsGodotNode *parent; /* or NULL */
    char *path;                       /* from the root, which is "" */
    RsAffine affine;
    gboolean visible;
    RsPixel tint;
    double z;
    gboolean holds_tiles; /* it is a tile layer, or lies above one */
    gboolean has_children;
} RsGodotNode;

/* In godot_objects.c. Adds the layer of the `nodes` (RsGodotNode) that are objects. `is_ours` is
 * for one of our exports. */
gboolean rs_godot_read_objects(RsSource *source, const RsGodotFile *file, const GPtrArray *nodes,
                               RsAffine to_map, gboolean is_ours, RsTileMap *map, GError **error);
