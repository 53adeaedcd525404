/* unknown-kind, duplicate-id and object-misplaced: what an object is, and where it stands. */
#include "base/error.h"
#include "check/inspection.h"

static void inspect_kind(RsInspection *inspection, const RsEntity *entity)
{
    const RsKinds *kinds = inspection->room->markers->kinds;
    if (entity->kind && !entity->kind->is_abstract)
        return;
    g_autofree char *hint = rs_kinds_suggest(kinds, entity->type);
    RsErrorPlace place = {.line = entity->object->line, .column = entity->object->column};
    if (entity->kind)
        rs_inspection_report_line(inspection, RS_PROBLEM_UNKNOWN_KIND, entity, place,
                                  "is of an abstract kind; use one that extends it");
    else if (kinds->path)
        rs_inspection_report_line(inspection, RS_PROBLEM_UNKNOWN_KIND, entity, place,
                                  "is of no kind in " RS_KINDS_FILE "; %s", hint);
    else
        rs_inspection_report_line(inspection, RS_PROBLEM_UNKNOWN_KIND, entity, place,
                                  "is of no known kind; declare it in a " RS_KINDS_FILE);
}

static gboolean stands(const RsRoom *room, guint64 ground, RsPoint cell)
{
    /* What lies under a part's outside cells is judged in the rooms that use it. */
    return (ground | (guint64)(room->is_part != 0) << RS_OUTSIDE) >>
               rs_room_get(room, cell.x, cell.y) &
           1;
}

/* The first cell under it that it may not stand on. Of a point that lies between cells, the one
 * where it begins or the one with its middle will do. */
static gboolean find_misfit(const RsRoom *room, const RsEntity *entity, guint64 ground,
                            RsPoint *misfit)
{
    RsBox box = entity->box;
    *misfit = entity->cell;
    if (entity->shape == RS_OBJECT_POINT)
        return !stands(room, ground, entity->cell) &&
               !stands(room, ground, rs_place_cell((RsPlace){box.x + 0.5, box.y + 0.5}));
    guint64 all = G_MAXUINT64 >> (64 - room->markers->count);
    if ((ground & all) == all)
        return FALSE;
    /* One ring of outside stands for all that is beyond the grid. */
    RsRect cells = rs_rect_intersect(rs_box_cells(box), rs_rect_grow(rs_room_bounds(room), 1));
    RS_RECT_EACH (cell, cells) {
        if (!stands(room, ground, cell) &&
            rs_object_covers(entity->object, cell.x + 0.5, cell.y + 0.5)) {
            *misfit = cell;
            return TRUE;
        }
    }
    return rs_rect_is_empty(cells) && !stands(room, ground, entity->cell);
}

static char *advise_on_ground(const RsMarkers *markers, const RsKind *kind, const char *stranger)
{
    if (!stranger)
        return g_strdup(kind->on ? "move it, or change its kind's \"on\""
                                 : "move it, or give its kind an \"on\"");
    const char *known[RS_MARKERS_MAX + 1] = {NULL};
    for (int i = 0; i < markers->count; i++)
        known[i] = markers->markers[i].name;
    g_autofree char *hint = rs_error_suggest(stranger, known);
    return g_strdup_printf("there is no marker \"%s\" here; %s", stranger, hint);
}

static void inspect_ground(RsInspection *inspection, const RsEntity *entity)
{
    const RsRoom *room = inspection->room;
    const RsKind *kind = entity->kind;
    const char *stranger = NULL;
    RsPoint cell;
    if (!kind || !find_misfit(room, entity,
                              rs_kind_ground(kind, entity->shape, room->markers, &stranger), &cell))
        return;
    g_autofree char *on =
        kind->on ? g_strjoinv(", ", (char **)kind->on) : g_strdup("walkable ground");
    g_autofree char *advice = advise_on_ground(room->markers, kind, stranger);
    rs_inspection_report_line(
        inspection, RS_PROBLEM_OBJECT_MISPLACED, entity,
        (RsErrorPlace){.line = entity->object->line, .column = entity->object->column},
        "stands on %s at %d,%d but belongs on %s; %s",
        room->markers->markers[rs_room_get(room, cell.x, cell.y)].name, cell.x, cell.y, on, advice);
}

static void inspect_id(RsInspection *inspection, GHashTable *seen, const char *id,
                       const RsEntity *entity, RsErrorPlace place)
{
    const RsEntity *first = g_hash_table_lookup(seen, id);
    if (!first)
        g_hash_table_insert(seen, (gpointer)id, (gpointer)entity);
    else if (first != entity)
        rs_inspection_report_line(inspection, RS_PROBLEM_DUPLICATE_ID, entity, place,
                                  "has the id \"%s\", as the %s at %d,%d does; change one of them",
                                  id, first->type, first->cell.x, first->cell.y);
}

void rs_inspect_objects(RsInspection *inspection)
{
    const RsRoom *room = inspection->room;
    if (rs_room_format(room) < 2)
        return;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties) {
        const RsEntity *entity = at->is_reserved && g_str_equal(at->key, "id")
                                     ? rs_inspection_entity_at(inspection, (RsPoint){at->x, at->y})
                                     : NULL;
        if (entity)
            inspect_id(inspection, seen, at->value, entity,
                       (RsErrorPlace){.line = at->line, .column = at->column});
    }
    const GArray *entities = rs_inspection_entities(inspection);
    RS_ARRAY_EACH (const RsEntity, entity, entities) {
        const RsObject *object = entity->object;
        if (!object)
            continue;
        inspect_kind(inspection, entity);
        inspect_ground(inspection, entity);
        if (object->id)
            inspect_id(inspection, seen, object->id, entity,
                       (RsErrorPlace){.line = object->line, .column = object->column});
    }
}
