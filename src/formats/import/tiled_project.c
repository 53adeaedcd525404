/* The classes of a Tiled project. A map leaves out every property that has its class's default. */
#include "base/error.h"
#include "formats/import/tiled.h"

#define FOLDERS_SEARCHED 5
#define DEEPEST 8

/* The folder's project, the first by name, or NULL. `projects` keeps the answer. */
static const char *project_in(GHashTable *projects, const char *folder)
{
    g_autofree char *key = g_strconcat("tiled:", folder, NULL);
    GHashTable *found = g_hash_table_lookup(projects, key);
    if (!found) {
        found = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
        g_hash_table_insert(projects, g_steal_pointer(&key), found);
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));) {
            const char *first = g_hash_table_lookup(found, "name");
            if (g_str_has_suffix(name, ".tiled-project") && (!first || strcmp(name, first) < 0))
                g_hash_table_insert(found, "name", g_strdup(name));
        }
    }
    return g_hash_table_lookup(found, "name");
}

static RsTiledNode open_project(RsTiledReader *reader)
{
    g_autoptr(GHashTable) projects =
        reader->projects ? g_hash_table_ref(reader->projects) : rs_source_projects_new();
    g_autofree char *path = g_canonicalize_filename(reader->source->path, NULL);
    const char *name = NULL;
    for (int i = 0; !name && i < FOLDERS_SEARCHED; i++) {
        g_autofree char *below = path;
        path = g_path_get_dirname(below);
        name = project_in(projects, path);
    }
    if (!name)
        return (RsTiledNode){0};
    g_autofree char *file = g_build_filename(path, name, NULL);
    g_autoptr(GError) problem = NULL;
    RsTiledNode project = rs_tiled_open(reader, reader->root, file, &problem);
    if (problem)
        rs_source_note(reader->source, "the defaults of its classes are missing: %s",
                       problem->message);
    rs_tally_add(reader->source->left_out, problem != NULL, "use",
                 "of a project that could not be read", name);
    return project;
}

/* `budget` is how many more members may be read, since classes can hold each other. */
static gboolean read_class(RsTiledNode project, const char *name, const char *prefix, int depth,
                           int *budget, GPtrArray *defaults, GError **error)
{
    RS_TILED_EACH (type, project, NULL, "propertyTypes") {
        if (g_strcmp0(rs_tiled_text(type, "name"), name) != 0)
            continue;
        RS_TILED_EACH (member, type, NULL, "members") {
            if (depth == DEEPEST || (*budget)-- == 0)
                return rs_tiled_fail(member, "this class holds itself, or too many others", error);
            g_autofree char *whole = g_strconcat(prefix, rs_tiled_text(member, "name"), NULL);
            g_autofree char *inner = g_strconcat(whole, ".", NULL);
            gboolean is_class = g_strcmp0(rs_tiled_text(member, "type"), "class") == 0;
            if ((is_class && !read_class(project, rs_tiled_text(member, "propertyType"), inner,
                                         depth + 1, budget, defaults, error)) ||
                !rs_tiled_property(member, whole, defaults, error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean rs_tiled_add_defaults(RsTiledReader *reader, const char *class_name, GPtrArray *properties,
                               GError **error)
{
    if (!class_name)
        return TRUE;
    if (g_hash_table_size(reader->defaults) == 0)
        reader->project = open_project(reader);
    GPtrArray *defaults = g_hash_table_lookup(reader->defaults, class_name);
    if (!defaults) {
        defaults = rs_map_properties_new();
        g_hash_table_insert(reader->defaults, g_strdup(class_name), defaults);
        if (!read_class(reader->project, class_name, "", 0, &(int){RS_SOURCE_MAX_PROPERTIES},
                        defaults, error))
            return FALSE;
    }
    rs_map_properties_inherit(properties, defaults);
    return TRUE;
}
