/* The "defs" of an exported LDtk project, and the numbers by which its levels refer to them. Levels
 * are written before all definitions are known, so a definition's number comes from its name. */
#pragma once

#include "formats/export/tileset.h"
#include "formats/export/values.h"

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

#define RS_LDTK_ENTITY_COLOUR "#F08A24"

/* The owners of the fields that are no entity's. */
#define RS_LDTK_LEVEL "\tlevel"
#define RS_LDTK_COLLIDER "\tcollider"

/* The entities and fields that some levels use. */
typedef struct RsLdtkDefs RsLdtkDefs;

RsLdtkDefs *rs_ldtk_defs_new(void);
void rs_ldtk_defs_free(RsLdtkDefs *defs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsLdtkDefs, rs_ldtk_defs_free)

/* Notes a field of `owner`, or with no `name` the entity itself, and returns its number. `owner` is
 * an entity type or one of the two above, and `name` must be an identifier. */
int rs_ldtk_defs_add(RsLdtkDefs *defs, const char *owner, const char *name, RsValueType type);
void rs_ldtk_defs_merge(RsLdtkDefs *defs, const RsLdtkDefs *more);

void rs_ldtk_defs_write(const RsLdtkDefs *defs, const RsExportGroup *group, RsBuffer *out);

/* "String", "Int", "Float" or "Bool". */
const char *rs_ldtk_type_name(RsValueType type);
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
