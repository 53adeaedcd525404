#include "check/inspection.h"

static gboolean counts(RsInspection *inspection, RsProblemCode code)
{
    if (inspection->off & RS_PROBLEM_BIT(code) ||
        inspection->counts[code] >= RS_PROBLEMS_MAX_OF_CODE)
        return FALSE;
    inspection->counts[code]++;
    return TRUE;
}

void rs_inspection_report(RsInspection *inspection, RsProblemCode code, RsPoint cell,
                          const char *subject, const char *rest)
{
    if (counts(inspection, code))
        rs_problems_add(inspection->problems, code, inspection->room, cell.x, cell.y,
                        "%s at %d,%d %s", subject, cell.x, cell.y, rest);
}

void rs_inspection_report_line(RsInspection *inspection, RsProblemCode code, const RsEntity *entity,
                               RsErrorPlace place, const char *format, ...)
{
    const RsRoom *room = inspection->room;
    if (!counts(inspection, code))
        return;
    g_autoptr(GString) text = g_string_new("the room ");
    RsPoint cell = {-1, -1};
    if (entity) {
        g_string_printf(text, "the %s at %d,%d ", entity->type, entity->cell.x, entity->cell.y);
        cell = rs_rect_nearest(rs_room_bounds(room), entity->cell);
    }
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    RsProblem *problem = rs_problems_add(inspection->problems, code, room, cell.x, cell.y, "%s",
                                         g_strdelimit(text->str, "\r\n", ' '));
    if (entity && entity->object)
        problem->object = entity->object - (const RsObject *)(gpointer)room->objects->data + 1;
    if (place.line && room->source) {
        problem->line = place.line;
        problem->column = place.column;
    }
}

const GArray *rs_inspection_entities(RsInspection *inspection)
{
    if (!inspection->entities)
        inspection->entities = inspection->gates ? g_array_ref(inspection->gates->entities)
                                                 : rs_room_entities(inspection->room);
    return inspection->entities;
}

const RsGates *rs_inspection_gates(RsInspection *inspection)
{
    if (!inspection->gates && rs_room_may_have_gates(inspection->room))
        inspection->gates = rs_gates_new(inspection->room);
    return inspection->gates;
}

static gpointer cell_key(const RsRoom *room, RsPoint cell)
{
    return GINT_TO_POINTER(cell.y * room->width + cell.x);
}

const RsEntity *rs_inspection_entity_at(RsInspection *inspection, RsPoint cell)
{
    const RsRoom *room = inspection->room;
    if (!inspection->entity_at) {
        inspection->entity_at = g_hash_table_new(NULL, NULL);
        const GArray *entities = rs_inspection_entities(inspection);
        RS_ARRAY_EACH (RsEntity, entity, entities) {
            const GArray *cells = entity->door.cells;
            for (guint i = 0; !entity->object && i < (cells ? cells->len : 1); i++)
                g_hash_table_insert(
                    inspection->entity_at,
                    cell_key(room, cells ? g_array_index(cells, RsPoint, i) : entity->cell),
                    entity);
        }
    }
    return rs_rect_contains(rs_room_bounds(room), cell.x, cell.y)
               ? g_hash_table_lookup(inspection->entity_at, cell_key(room, cell))
               : NULL;
}

void rs_inspection_clear(RsInspection *inspection)
{
    g_clear_pointer(&inspection->gates, rs_gates_free);
    g_clear_pointer(&inspection->entity_at, g_hash_table_unref);
    g_clear_pointer(&inspection->entities, g_array_unref);
}
