/* The "defs" of an exported LDtk project, and the numbers by which its levels refer to them. */
#pragma once

#include "formats/export/ldtk_fields.h"
#include "formats/export/tileset.h"

#include <math.h>

enum {
    RS_LDTK_TILESET = 1,
    RS_LDTK_ENTITIES_LAYER,
    RS_LDTK_COLLIDERS_LAYER,
    RS_LDTK_MARKERS_LAYER,
    RS_LDTK_COLLIDER_ENTITY,
    RS_LDTK_FIRST_TILE_LAYER,
    RS_LDTK_FIRST_LEVEL = 100,
};

/* Above every number in use. */
#define RS_LDTK_NEXT_UID 1100000000

/* LDtk has only whole pixels. */
static inline int rs_ldtk_pixels(double pixels)
{
    return (int)floor(pixels + 0.5);
}

void rs_ldtk_defs_write(const RsLdtkOwners *owners, const RsExportGroup *group, RsBuffer *out);
/* Adds PROJECT/TILESET.ldtkt, without which LDtkToUnity draws no tiles. */
void rs_ldtk_add_unity_tileset(const RsExportGroup *group, GHashTable *files);

/* The identifiers of the theme's layers. */
GPtrArray *rs_ldtk_layer_names(const RsTheme *theme);
/* The RsMarker for each IntGrid value from 0: one of each name in the group's marker sets. */
GPtrArray *rs_ldtk_markers(const RsExportGroup *group);
/* The value for the marker of that name, or -1. */
int rs_ldtk_marker_value(const GPtrArray *markers, const char *name);
/* LDtk flips tiles but does not turn them, so its sheet has a copy of each, flipped on its
 * diagonal. This is the place there of a piece, counted from 0, or of its copy. */
int rs_ldtk_tile(const RsExportGroup *group, int piece, gboolean diagonal);
RsAtlas rs_ldtk_atlas(const RsExportGroup *group);
/* The sheet's path from the project. The caller frees it. */
char *rs_ldtk_sheet_path(const RsTheme *theme);
