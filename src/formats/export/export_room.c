#include "formats/export/export_room.h"

#include "resolve/colliders.h"

typedef struct {
    const RsExportCache *cache;
    gpointer value;
    RsMarkers *markers; /* and `depth`: what a per_place value was made for */
    gsize depth;
} Kept;

static void free_kept(gpointer data)
{
    Kept *kept = data;
    kept->cache->free(kept->value);
    rs_markers_unref(kept->markers);
    g_free(kept);
}

void rs_export_room_begin(RsExportRoom *export, const RsExportGroup *group, guint place,
                          const RsFinished *finished)
{
    if (!export->kept) {
        export->kept = g_hash_table_new_full(NULL, NULL, NULL, free_kept);
        export->strings = g_string_chunk_new(900);
    }
    if (export->group != group)
        g_hash_table_remove_all(export->kept);
    export->group = group;
    export->theme = finished->theme;
    export->room = finished->room;
    export->finished = finished;
    export->place = place;
    RsRect frame = rs_finished_frame(finished);
    export->margin[0] = frame.x;
    export->margin[1] = frame.y;
    export->margin[2] = finished->width - frame.x - frame.width;
    export->margin[3] = finished->height - frame.y - frame.height;
    export->name = g_ptr_array_index(group->room_names, place);

    g_autoptr(GString) up = g_string_new(NULL);
    for (const char *at = export->name; (at = strchr(at, '/')); at++)
        g_string_append(up, "../");
    export->up = g_string_chunk_insert(export->strings, up->str);
}

void rs_export_room_end(RsExportRoom *export)
{
    g_clear_pointer(&export->colliders, g_array_unref);
    g_clear_pointer(&export->entities, g_array_unref);
    g_clear_pointer(&export->seals, g_array_unref);
    g_clear_pointer(&export->seal_places, g_free);
    g_clear_pointer(&export->places_by_id, g_hash_table_unref);
    export->seals_cut = FALSE;
    g_string_chunk_clear(export->strings);
}

void rs_export_room_clear(RsExportRoom *export)
{
    g_clear_pointer(&export->kept, g_hash_table_unref);
    g_clear_pointer(&export->strings, g_string_chunk_free);
}

const GArray *rs_export_room_colliders(RsExportRoom *export)
{
    if (!export->colliders)
        export->colliders = rs_finished_colliders(export->finished, rs_room_bounds(export->room));
    return export->colliders;
}

const GArray *rs_export_room_entities(RsExportRoom *export)
{
    if (!export->entities)
        export->entities = rs_finished_entities(export->finished);
    return export->entities;
}

int rs_export_room_entity_place(RsExportRoom *export, const char *id)
{
    if (!export->places_by_id) {
        const GArray *entities = rs_export_room_entities(export);
        export->places_by_id = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = entities->len; i > 0; i--)
            g_hash_table_insert(export->places_by_id, g_array_index(entities, RsEntity, i - 1).id,
                                GUINT_TO_POINTER(i));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(export->places_by_id, id)) - 1;
}

static void find_seals(RsExportRoom *export, const GArray *entities)
{
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(RsDoor));
    export->seal_places = g_new(guint, entities->len);
    for (guint i = 0; i < entities->len; i++) {
        const RsDoor *door = &g_array_index(entities, RsEntity, i).door;
        export->seal_places[i] = doors->len;
        if (door->cells)
            g_array_append_vals(doors, door, 1);
    }
    gboolean complete = TRUE;
    export->seals = rs_finished_seals(export->finished, doors, &complete);
    export->seals_cut = !complete;
}

const RsSeal *rs_export_room_seal(RsExportRoom *export, guint entity)
{
    const GArray *entities = rs_export_room_entities(export);
    const RsDoor *door = &g_array_index(entities, RsEntity, entity).door;
    if (!door->cells || !door->leads_out)
        return NULL;
    if (!export->seals)
        find_seals(export, entities);
    return &g_array_index(export->seals, RsSeal, export->seal_places[entity]);
}

gpointer rs_export_room_cached(RsExportRoom *export, const RsExportCache *cache)
{
    const RsMarkers *markers = export->room->markers;
    gsize depth = strlen(export->up);
    Kept *kept = g_hash_table_lookup(export->kept, cache);
    if (!kept || (cache->per_place && (kept->markers != markers || kept->depth != depth))) {
        kept = g_new(Kept, 1);
        *kept = (Kept){cache, cache->make(export), rs_markers_ref(markers), depth};
        g_hash_table_insert(export->kept, (gpointer)cache, kept);
    }
    return kept->value;
}

const char *rs_export_room_source(const RsExportRoom *export)
{
    return export->room->path ? export->room->path : export->name;
}
