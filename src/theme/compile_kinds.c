/* The entries of a theme's "kinds": what it adds to the entities of a kind. */
#include "theme/compiler.h"

static gboolean read_look(RsCompiler *compiler, RsJson value, RsKindLook *look)
{
    static const char *const keys[] = {"type", "properties", "offset", "collider", "scene", NULL};
    if (!rs_json_check_object(value, keys, compiler->error) ||
        !rs_compiler_read_spawn_keys(compiler, value, &look->spawn) ||
        !rs_compiler_read_collider(compiler, rs_json_get(value, "collider"), &look->collider) ||
        !rs_json_read_string(rs_json_get(value, "scene"), &look->scene, compiler->error))
        return FALSE;
    look->scene = rs_program_keep(compiler->program, look->scene);
    return TRUE;
}

gboolean rs_compiler_read_kinds(RsCompiler *compiler)
{
    g_autoptr(GArray) entries = rs_compiler_members(compiler, "kinds");
    for (guint i = 0; entries && i < entries->len; i++) {
        const RsMerged *entry = &g_array_index(entries, RsMerged, i);
        RsKindLook *look = rs_program_alloc(compiler->program, sizeof *look);
        look->collider = -1;
        if (!read_look(compiler, entry->parts[0], look))
            return FALSE;
        g_hash_table_insert(compiler->program->kinds,
                            (gpointer)rs_program_keep(compiler->program, entry->name), look);
    }
    return entries != NULL;
}
