/* Where a body can walk in a room, as the convex polygons of Godot's navigation regions. */
#pragma once

#include "formats/export/export_room.h"
#include "io/buffer.h"

/* Writes a NavigationPolygon resource for the room, with the id "navigation", and one for each door
 * that leads out, "navigation_N" for the entity in place N - 1. The room's own is that of the room
 * with those doors walled up. All keep 3/8 of a cell from what cannot be walked. */
void rs_godot_write_navigation(RsExportRoom *export, RsBuffer *out);
