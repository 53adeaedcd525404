/* The tree of a scene's nodes, with those of the scenes that it inherits and instances. An instance
 * that has no part in the tiles is not unpacked, and stays one node. */
#include "formats/import/godot.h"

#include "io/text.h"

/* What a node counts against the limit on instances, besides its path. */
#define NODE_BYTES 128

typedef struct {
    RsGodotFile *file; /* NULL when it cannot be read */
    gsize size;
    gboolean holds_tiles;
} Scene;

struct RsGodotTree {
    RsSceneInstances *instances;
    GHashTable *scenes;  /* a path -> Scene */
    GHashTable *by_path; /* RsGodotNode */
    GPtrArray *sections; /* the nodes' shallow copies */
    GPtrArray *nodes;
};

static void scene_free(gpointer data)
{
    rs_godot_file_free(((Scene *)data)->file);
    g_free(data);
}

static void node_free(gpointer data)
{
    RsGodotNode *node = data;
    g_free(node->path);
    g_ptr_array_unref(node->children);
    g_free(node);
}

RsGodotTree *rs_godot_tree_new(RsSceneInstances *instances)
{
    RsGodotTree tree = {
        instances, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, scene_free),
        g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new_with_free_func(g_free),
        g_ptr_array_new_with_free_func(node_free)};
    return g_memdup2(&tree, sizeof tree);
}

void rs_godot_tree_free(RsGodotTree *tree)
{
    g_hash_table_unref(tree->by_path);
    g_hash_table_unref(tree->scenes);
    g_ptr_array_unref(tree->sections);
    g_ptr_array_unref(tree->nodes);
    g_free(tree);
}

static RsErrorPlace place_of(const RsGodotSection *section)
{
    return (RsErrorPlace){section->file->path, section->line, 1};
}

static gboolean is_typed_layer(const RsGodotSection *section)
{
    return g_str_has_prefix(rs_godot_head(section, "type"), "TileMap");
}

static gboolean open_scene(RsGodotTree *tree, const RsGodotSection *section, const Scene **found,
                           GError **error);

static gboolean read_scene(RsGodotTree *tree, Scene *scene, const char *text, const char *path,
                           RsErrorPlace from, GError **error)
{
    if (!rs_scene_instances_enter(tree->instances, path, 0, from, error))
        return FALSE;
    g_autoptr(RsGodotFile) file = rs_godot_parse(text, path, error);
    if (!file)
        return FALSE;
    RS_PTR_ARRAY_EACH (const RsGodotSection, section, file->sections) {
        const Scene *inner = NULL;
        if (!open_scene(tree, section, &inner, error))
            return FALSE;
        scene->holds_tiles |= is_typed_layer(section) || (inner && inner->holds_tiles);
    }
    rs_scene_instances_leave(tree->instances);
    scene->file = g_steal_pointer(&file);
    return TRUE;
}

/* Our exports name the scenes of their objects, which the game has and the export lacks. */
static gboolean is_exported_object(const RsGodotSection *section)
{
    return *rs_godot_head(section, "parent") && rs_godot_get(section, "metadata/properties");
}

/* `*found` stays NULL unless the section is an instance of a scene that can be read. */
static gboolean open_scene(RsGodotTree *tree, const RsGodotSection *section, const Scene **found,
                           GError **error)
{
    const char *name = rs_godot_scene_name(section);
    if (!(g_str_has_suffix(name, "scn") || rs_importers_take(name)) || is_exported_object(section))
        return TRUE;
    g_autofree char *path = rs_godot_find_file(section->file->path, name);
    g_autofree char *key = g_canonicalize_filename(path, NULL);
    Scene *scene = g_hash_table_lookup(tree->scenes, key);
    if (!scene) {
        g_autoptr(GError) problem = NULL;
        gsize size = 0;
        g_autofree char *text =
            g_str_has_suffix(name, ".tscn") ? rs_text_load(path, &size, &problem) : NULL;
        if (!text)
            rs_scene_instances_miss(tree->instances, place_of(section), name,
                                    problem ? rs_error_cause(problem)
                                    : g_str_has_suffix(name, ".scn")
                                        ? "it is binary; save it as .tscn"
                                        : "import that map itself");
        Scene read = {NULL, size};
        if (text && !read_scene(tree, &read, text, path, place_of(section), error))
            return FALSE;
        scene = g_memdup2(&read, sizeof read);
        g_hash_table_insert(tree->scenes, g_steal_pointer(&key), scene);
    }
    *found = scene->file ? scene : NULL;
    return TRUE;
}

static char *join_paths(const char *above, const char *below)
{
    below = g_str_equal(below, ".") ? "" : below;
    return g_strconcat(above, *above && *below ? "/" : "", below, NULL);
}

/* The node at `path`, or the nearest above it: an instance that is not unpacked has no others. */
static RsGodotNode *find_nearest(const RsGodotTree *tree, const char *path)
{
    g_autofree char *at = g_strdup(path);
    for (int depth = 0; depth < RS_SCENE_MAX_DEPTH && !g_hash_table_contains(tree->by_path, at);
         depth++) {
        char *slash = strrchr(at, '/');
        *(slash ? slash : at) = '\0';
    }
    RsGodotNode *node = g_hash_table_lookup(tree->by_path, at);
    return node ? node : tree->nodes->pdata[0];
}

/* Takes `path`. */
static RsGodotNode *add_node(RsGodotTree *tree, RsGodotNode *parent, char *path, double index)
{
    RsGodotNode *node = g_new0(RsGodotNode, 1);
    *node = (RsGodotNode){.parent = parent, .path = path, .children = g_ptr_array_new()};
    g_ptr_array_add(tree->nodes, node);
    g_hash_table_insert(tree->by_path, path, node);
    if (parent)
        g_ptr_array_insert(parent->children,
                           index >= 0 && index < parent->children->len ? (int)index : -1, node);
    return node;
}

/* A section with neither a type nor a scene changes a node that is there already. */
static RsGodotNode *place_node(RsGodotTree *tree, const RsGodotNode *root,
                               const RsGodotSection *section)
{
    g_autofree char *folder = join_paths(root->path, rs_godot_head(section, "parent"));
    g_autofree char *path = join_paths(folder, rs_godot_head(section, "name"));
    RsGodotNode *node = g_hash_table_lookup(tree->by_path, path);
    if (node && node->section && node->section->file != section->file &&
        !*rs_godot_head(section, "type") && !rs_scene_get(section->head, "instance"))
        return node;
    return add_node(tree, find_nearest(tree, folder), g_steal_pointer(&path),
                    rs_scene_number(rs_scene_get(section->head, "index"), -1));
}

/* The paths, from the file's root, of the nodes above its own layers. A root that is inherited
 * counts too. */
static GHashTable *list_holders(const RsGodotFile *file)
{
    GHashTable *holders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_PTR_ARRAY_EACH (const RsGodotSection, section, file->sections) {
        const char *parent = rs_godot_head(section, "parent");
        if (!is_typed_layer(section) && (*parent || !*rs_godot_scene_name(section)))
            continue;
        g_hash_table_add(holders, g_strdup(""));
        int depth = 0;
        for (const char *end = parent; *end++ && depth < RS_SCENE_MAX_DEPTH;) {
            if (*end == '/' || !*end)
                g_hash_table_add(holders, g_strndup(parent, end - parent));
            depth += *end == '/';
        }
    }
    return holders;
}

static gboolean add_scene(RsGodotTree *tree, const RsGodotFile *file, RsGodotNode *root,
                          GError **error)
{
    g_autoptr(GHashTable) holders = list_holders(file);
    gboolean is_root = TRUE;
    RS_PTR_ARRAY_EACH (const RsGodotSection, section, file->sections) {
        if (!g_str_equal(section->tag, "node"))
            continue;
        RsGodotNode *node = is_root ? root : place_node(tree, root, section);
        const char *own = node->path + strlen(root->path);
        gboolean is_needed = g_hash_table_contains(holders, own + (*own == '/'));
        const Scene *scene = NULL;
        if (!open_scene(tree, section, &scene, error) ||
            (root->parent &&
             !rs_scene_instances_count(tree->instances, NODE_BYTES + strlen(node->path),
                                       place_of(section), error)))
            return FALSE;
        if (scene && (is_needed || scene->holds_tiles)) {
            if (!rs_scene_instances_enter(tree->instances, scene->file->path, scene->size,
                                          place_of(section), error) ||
                !add_scene(tree, scene->file, node, error))
                return FALSE;
            rs_scene_instances_leave(tree->instances);
            node->is_unpacked = TRUE;
            /* Beside a room's own layers, one with tiles is a door or a platform too. */
            node->is_object = !is_needed && g_hash_table_size(holders) > 0;
        }
        RsGodotSection *copy = g_memdup2(section, sizeof *section);
        g_ptr_array_add(tree->sections, copy);
        copy->base = node->section;
        node->section = copy;
        is_root = FALSE;
    }
    return TRUE;
}

static void inherit_from_parent(RsGodotNode *node)
{
    const RsGodotSection *section = node->section;
    const RsGodotNode none = {.affine = RS_AFFINE_NONE, TRUE, {255, 255, 255, 255}};
    /* A plain Node has no place, and passes none on. */
    const RsGodotNode *above =
        node->parent && !g_str_equal(rs_godot_head(node->parent->section, "type"), "Node")
            ? node->parent
            : &none;
    RsAffine own = rs_affine_new(rs_godot_pair(rs_godot_get(section, "position"), 0),
                                 rs_scene_number(rs_godot_get(section, "rotation"), 0),
                                 rs_godot_pair(rs_godot_get(section, "scale"), 1));
    node->affine = rs_godot_flag(rs_godot_get(section, "top_level"), FALSE)
                       ? own
                       : rs_affine_join(above->affine, own);
    node->visible = above->visible && rs_godot_flag(rs_godot_get(section, "visible"), TRUE);
    node->tint = rs_godot_tint(above->tint, rs_godot_get(section, "modulate"));
    node->z = rs_scene_number(rs_godot_get(section, "z_index"), 0) +
              (rs_godot_flag(rs_godot_get(section, "z_as_relative"), TRUE) ? above->z : 0);
    /* A layer of a scene that was not read has no type. */
    node->is_layer = is_typed_layer(section) ||
                     (rs_godot_get(section, "tile_map_data") &&
                      !(node->parent && *rs_godot_head(node->parent->section, "type")));
    for (RsGodotNode *at = node; node->is_layer && at && !at->holds_tiles; at = at->parent)
        at->holds_tiles = TRUE;
}

GPtrArray *rs_godot_tree_read(RsGodotTree *tree, const RsGodotFile *file, GError **error)
{
    RsGodotNode *root = add_node(tree, NULL, g_strdup(""), -1);
    if (!add_scene(tree, file, root, error))
        return NULL;
    GPtrArray *nodes = g_ptr_array_new();
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    if (root->section)
        g_ptr_array_add(waiting, root);
    while (waiting->len > 0) {
        RsGodotNode *node = g_ptr_array_steal_index(waiting, waiting->len - 1);
        inherit_from_parent(node);
        g_ptr_array_add(nodes, node);
        for (guint i = node->children->len; i-- > 0;)
            g_ptr_array_add(waiting, node->children->pdata[i]);
    }
    return nodes;
}
