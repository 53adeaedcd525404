#include "formats/export/ldtk_properties.h"

#include "formats/export/ldtk_owners.h"

static gpointer print_kinds(const RsExportRoom *export)
{
    const RsKinds *kinds = export->room->markers->kinds;
    return kinds->path ? rs_kinds_print_without_icons(kinds) : NULL;
}

static void add_text(RsExportRoom *export, GArray *properties, const char *name, const char *text)
{
    RsProperty property = {name, RS_VALUE_STRING, g_string_chunk_insert(export->strings, text)};
    g_array_prepend_val(properties, property);
}

GArray *rs_ldtk_level_properties(RsExportRoom *export)
{
    static const RsExportCache kept_kinds = {print_kinds, g_free, TRUE};
    const RsMarkers *set = export->room->markers;
    const char *kinds = rs_export_room_cached(export, &kept_kinds);
    g_autofree char *markers = rs_markers_print(set->markers, set->count);
    GArray *properties = rs_export_room_properties(export, RS_PROPERTIES_ALL);
    if (kinds)
        add_text(export, properties, "roomsmith_kinds", kinds);
    add_text(export, properties, "roomsmith_markers", markers);
    add_text(export, properties, "roomsmith_header", rs_export_room_header(export));
    add_text(export, properties, "roomsmith_file", export->name);
    return properties;
}

/* An object also has its line, which holds what LDtk cannot: fractions, a polygon, a default. */
GArray *rs_ldtk_entity_properties(RsExportRoom *export, guint place)
{
    static const RsField facing = {"facing", RS_FIELD_ENUM, &rs_enum_direction};
    const RsEntity *entity = &g_array_index(rs_export_room_entities(export), RsEntity, place);
    GArray *properties = rs_export_entity_properties(export, place, RS_PROPERTIES_ALL);
    if (entity->object && entity->facing != RS_NO_FACING)
        ((RsProperty *)rs_properties_find(properties, "facing"))->field = &facing;
    g_autoptr(GArray) colliders = rs_entity_colliders(entity, export->theme);
    g_auto(RsBuffer) list = {0};
    for (guint i = 0; colliders && i < colliders->len; i++) {
        rs_buffer_text(&list, i ? ", " : "[");
        rs_export_json_collider(&g_array_index(colliders, RsShape, i), &list);
    }
    if (list.length) {
        rs_buffer_text(&list, "]");
        add_text(export, properties, "roomsmith_colliders", rs_buffer_string(&list));
    }
    g_autofree char *line = entity->object ? rs_object_line(entity->object) : NULL;
    if (line)
        add_text(export, properties, "roomsmith_object", line);
    add_text(export, properties, "roomsmith_place", rs_export_entity_place(export, entity));
    add_text(export, properties, "roomsmith_id", entity->id);
    return properties;
}

gpointer rs_ldtk_survey_room(RsExportRoom *export)
{
    RsLdtkOwners *owners = rs_ldtk_owners_new(export->room->markers->kinds);
    g_autoptr(GArray) own = rs_ldtk_level_properties(export);
    rs_ldtk_owner_note(owners->level, own);
    const GArray *entities = rs_export_room_entities(export);
    for (guint i = 0; i < entities->len; i++) {
        g_autoptr(GArray) properties = rs_ldtk_entity_properties(export, i);
        rs_ldtk_owner_note(rs_ldtk_owners_add(owners, &g_array_index(entities, RsEntity, i)),
                           properties);
    }
    return owners;
}
