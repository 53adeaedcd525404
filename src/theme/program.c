#include "theme/program.h"

static void free_step(gpointer data)
{
    RsStep *step = data;
    g_strfreev(step->tags);
    g_free(step);
}

RsProgram *rs_program_new(void)
{
    RsProgram *program = g_new(RsProgram, 1);
    *program = (RsProgram){
        .sets = g_array_new(FALSE, TRUE, sizeof(RsSet)),
        .art = g_array_new(FALSE, TRUE, sizeof(RsArt)),
        .steps = g_ptr_array_new_with_free_func(free_step),
        .tracks = g_array_new(FALSE, TRUE, sizeof(RsTrack)),
        .entries = g_array_new(FALSE, TRUE, sizeof(RsEntry)),
        .colliders = g_array_new(FALSE, TRUE, sizeof(RsCollider)),
        .tiles_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .kinds = g_hash_table_new(g_str_hash, g_str_equal),
        .sprites = g_hash_table_new(g_str_hash, g_str_equal),
        .overlays = g_hash_table_new(g_str_hash, g_str_equal),
        .strings = g_string_chunk_new(4096),
        .blocks = g_ptr_array_new_with_free_func(g_free),
        .properties = cJSON_CreateArray(),
    };
    RsArt nothing = {.tile = -1, .collider = -1, .pin_track = -1};
    g_array_append_val(program->art, nothing);
    return program;
}

void rs_program_free(RsProgram *program)
{
    g_array_unref(program->sets);
    g_array_unref(program->art);
    g_ptr_array_unref(program->steps);
    g_array_unref(program->tracks);
    g_array_unref(program->entries);
    g_array_unref(program->colliders);
    g_hash_table_unref(program->tiles_by_name);
    g_hash_table_unref(program->kinds);
    g_hash_table_unref(program->sprites);
    g_hash_table_unref(program->overlays);
    g_string_chunk_free(program->strings);
    g_ptr_array_unref(program->blocks);
    cJSON_Delete(program->properties);
    g_free(program);
}

gpointer rs_program_alloc(RsProgram *program, gsize size)
{
    gpointer block = g_malloc0(size);
    g_ptr_array_add(program->blocks, block);
    return block;
}

const char *rs_program_keep(RsProgram *program, const char *text)
{
    return text ? g_string_chunk_insert_const(program->strings, text) : NULL;
}

const RsEntry *rs_program_entry(const RsProgram *program, const char *name)
{
    RS_ARRAY_EACH (const RsEntry, entry, program->entries)
        if (g_str_equal(entry->name, name))
            return entry;
    return NULL;
}
