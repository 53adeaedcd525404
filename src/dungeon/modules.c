#include "dungeon/modules.h"

static RsRect cells_of(const RsModules *modules, RsPoint module)
{
    RsPoint size = modules->module;
    return (RsRect){module.x * size.x, module.y * size.y, size.x, size.y};
}

static gboolean covers(const RsModules *modules, const RsFootprint *footprint, RsPoint module)
{
    for (int i = 0; i < footprint->core_count; i++)
        if (rs_rect_meets(rs_rect_grow(footprint->core[i], 1), cells_of(modules, module)))
            return TRUE;
    return FALSE;
}

static void add_exits(const RsModules *modules, RsModuleShape *shape, RsPoint module)
{
    for (int i = 0; i < shape->footprint->port_count; i++) {
        const RsPort *port = &shape->footprint->ports[i];
        RsModuleDoor exit = {i, module,
                             rs_rect_intersect(rs_port_lanes(port), cells_of(modules, module))};
        if (!rs_rect_is_empty(exit.lanes) &&
            !covers(modules, shape->footprint, rs_point_step(module, port->facing)))
            g_array_append_val(shape->exits, exit);
    }
}

/* Why the room is of no use when so turned, or NULL. */
static const char *measure(const RsModules *modules, const RsFootprint *footprint)
{
    RsPoint module = modules->module;
    RsRect own = {0, 0, footprint->width / module.x, footprint->height / module.y};
    if (footprint->width % module.x || footprint->height % module.y)
        return "its size is not a whole number of modules";
    if (own.width > modules->size.x || own.height > modules->size.y)
        return "it is larger than the grid";
    if (!rs_rect_holds((RsRect){0, 0, footprint->width, footprint->height}, footprint->extent))
        return "it lacks a wall of its own on some side";
    RsModuleShape *shape = rs_modules_shape(modules, footprint->source, footprint->turn);
    *shape = (RsModuleShape){footprint, g_array_new(FALSE, FALSE, sizeof(RsPoint)),
                             g_array_new(FALSE, FALSE, sizeof(RsModuleDoor))};
    RS_RECT_EACH (place, own) {
        if (!covers(modules, footprint, place))
            continue;
        g_array_append_val(shape->modules, place);
        add_exits(modules, shape, place);
    }
    return shape->exits->len ? NULL : "it has no door that leads to another module";
}

RsModules *rs_modules_measure(RsPlan *plan, RsPoint module, RsPoint size)
{
    RsModules *modules = g_new(RsModules, 1);
    int count = plan->stock->count * (int)G_N_ELEMENTS(plan->stock->rooms->footprints);
    *modules = (RsModules){module, size, count, g_new0(RsModuleShape, count)};
    for (int i = 0; i < plan->stock->count; i++) {
        const RsStockRoom *room = &plan->stock->rooms[i];
        const char *why_not = NULL;
        gboolean serves = FALSE;
        for (int t = plan->turns.count; !room->unfit && t-- > 0;) {
            why_not = measure(modules, room->footprints[plan->turns.turns[t]]);
            serves |= !why_not;
        }
        if (!room->unfit && !serves)
            rs_plan_bar(plan, room, why_not);
    }
    return modules;
}

void rs_modules_free(RsModules *modules)
{
    for (int i = 0; i < modules->count; i++) {
        g_clear_pointer(&modules->shapes[i].modules, g_array_unref);
        g_clear_pointer(&modules->shapes[i].exits, g_array_unref);
    }
    g_free(modules->shapes);
    g_free(modules);
}
