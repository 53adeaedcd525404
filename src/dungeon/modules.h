/* Rooms as `grid` sees them: the modules that each covers, and where its doors lead. */
#pragma once

#include "dungeon/plan.h"

/* A port, as far as it lies in one module and leads to a module that the room does not cover. */
typedef struct {
    int port;
    RsPoint module;
    RsRect lanes; /* in the room's cells */
} RsModuleDoor;

typedef struct {
    const RsFootprint *footprint;
    GArray *modules; /* RsPoint; NULL where the room, so turned, is of no use */
    GArray *exits;
} RsModuleShape;

typedef struct {
    RsPoint module, size; /* in cells, and in modules */
    int count;
    RsModuleShape *shapes;
} RsModules;

/* Measures the plan's stock, and refuses the rooms that are not made of whole modules. */
RsModules *rs_modules_measure(RsPlan *plan, RsPoint module, RsPoint size);
void rs_modules_free(RsModules *modules);

static inline RsModuleShape *rs_modules_shape(const RsModules *modules, const RsStockRoom *room,
                                              RsTurn turn)
{
    return &modules->shapes[room->index * G_N_ELEMENTS(room->footprints) + turn];
}
