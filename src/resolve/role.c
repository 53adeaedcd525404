#include "resolve/role.h"

#include "resolve/resolver.h"
#include "theme/layout.h"

/* The mask of the neighbours whose behaviour is a bit of `behaviours`. */
static int mask_of(const RsRoom *room, RsPoint cell, guint behaviours)
{
    int mask = 0;
    for (int i = 0; i < 8; i++) {
        RsPoint near = rs_point_add(cell, rs_layout_neighbours[i]);
        mask |= (int)(behaviours >> rs_room_behaviour(room, near.x, near.y) & 1) << i;
    }
    return mask;
}

RsCellRole rs_role_in_room(const RsRoom *room, RsPoint cell)
{
    guint8 behaviour = rs_room_behaviour(room, cell.x, cell.y);
    if (behaviour == RS_DOOR)
        return (RsCellRole){.family = RS_ROLES_DOOR, .situation = rs_door_situation(room, cell)};
    if (behaviour == RS_WALL)
        return (RsCellRole){.family = RS_ROLES_WALL,
                            .situation = mask_of(room, cell, 1U << RS_FLOOR | 1U << RS_PIT)};
    return (RsCellRole){.family = RS_ROLES_EDGE, .situation = mask_of(room, cell, 1U << behaviour)};
}

/* The step of the entry that the cell's marker is drawn as, or of its face; else NULL. */
static const RsStep *find_step(const RsResolver *resolver, RsPoint cell)
{
    const RsEntry *entry = resolver->drawn_as[rs_room_get(resolver->room, cell.x, cell.y)];
    const GPtrArray *steps = resolver->program->steps;
    for (guint i = steps->len; entry && i-- > 0;) {
        const RsStep *step = steps->pdata[i];
        if (step->kind < RS_STEP_FACE)
            break;
        gboolean is_its = g_str_has_prefix(step->name, entry->name) &&
                          g_str_equal(step->name + strlen(entry->name),
                                      step->kind == RS_STEP_FACE ? ".face" : "");
        if (is_its && rs_plain_matches(resolver, step, cell.x, cell.y, NULL))
            return step;
    }
    return NULL;
}

static const char *after(const RsChoice *choice, const char *prefix)
{
    return choice && choice->label && g_str_has_prefix(choice->label, prefix)
               ? choice->label + strlen(prefix)
               : NULL;
}

RsCellRole rs_role_at(const RsFinished *finished, RsPoint cell)
{
    const RsResolver *resolver = finished->resolver;
    const RsStep *step = find_step(resolver, cell);
    RsCellRole found = {0};
    if (!step || step->by == RS_BY_NOTHING)
        found = rs_role_in_room(finished->room, cell);
    if (!step)
        return found;
    found.entry = resolver->drawn_as[rs_room_get(finished->room, cell.x, cell.y)]->name;
    found.layer = rs_program_track(resolver->program, step->track)->name;
    found.face = step->kind == RS_STEP_FACE;
    const RsChoice *choice = step->choices[0];
    if (step->by != RS_BY_NOTHING) {
        found.family = step->by == RS_BY_GROUND ? RS_ROLES_WALL
                       : step->by == RS_BY_DOOR ? RS_ROLES_DOOR
                                                : RS_ROLES_EDGE;
        found.situation = rs_plain_situation(resolver, step, cell.x, cell.y);
        choice = step->choices[found.situation];
    } else if (step->face.height) {
        RsStep by_roles = *step;
        by_roles.by = found.face ? RS_BY_JOINS : RS_BY_GROUND;
        found.family = found.face ? RS_ROLES_EDGE : RS_ROLES_WALL;
        found.situation = rs_plain_situation(resolver, &by_roles, cell.x, cell.y);
    }
    found.has_tile = choice != NULL;
    found.role = after(choice, "role ");
    found.slot = after(choice, "slot ");
    return found;
}

gboolean rs_role_is_replaced(const RsFinished *finished, RsPoint cell)
{
    const RsResolver *resolver = finished->resolver;
    const RsStep *own = find_step(resolver, cell);
    if (!own)
        return rs_finished_is_drawn(finished, cell.x, cell.y);
    g_autoptr(GArray) pins = rs_resolver_pins(resolver, (RsRect){cell.x, cell.y, 1, 1});
    RS_ARRAY_EACH (const RsPlacedPin, pin, pins)
        if (pin->track == own->track)
            return TRUE;
    g_autoptr(GString) why = g_string_new(NULL);
    for (int i = 0; rs_program_step(resolver->program, i)->kind < RS_STEP_FACE; i++)
        if (rs_program_step(resolver->program, i)->track == own->track &&
            rs_plain_try(resolver, i, cell.x, cell.y, why).applies)
            return TRUE;
    return FALSE;
}
