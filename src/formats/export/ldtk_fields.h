/* Fields in LDtk's JSON: their definitions, their values, and the iids that references hold. */
#pragma once

#include "formats/export/ldtk_owners.h"

/* A level numbers its iids in the order it is written in. */
enum {
    RS_LDTK_LEVEL_IID,
    RS_LDTK_ENTITIES_IID,
    RS_LDTK_FIRST_ENTITY_IID,
};

#define RS_LDTK_PROJECT_IID G_MAXUINT32
#define RS_LDTK_WORLD_IID (G_MAXUINT32 - 1)

/* A UUID, with its quotes, that depends only on the room's name or the project's. */
void rs_ldtk_write_iid(const char *name, guint number, RsBuffer *out);
void rs_ldtk_write_project_iid(const RsExportGroup *group, guint number, RsBuffer *out);

/* The items of the owner's "fieldDefs". */
void rs_ldtk_write_field_defs(const RsLdtkOwner *owner, RsBuffer *out);
/* "fieldInstances", with all of the owner's fields. One that `properties` lack has no value. */
void rs_ldtk_write_fields(RsExportRoom *export, const RsLdtkOwner *owner,
                          const RsProperty *properties, guint count, RsBuffer *out);
