/* Fields in LDtk's JSON: their definitions, and their values on a level or an entity. */
#pragma once

#include "formats/export/ldtk_owners.h"

/* The items of the owner's "fieldDefs". */
void rs_ldtk_write_field_defs(const RsLdtkOwner *owner, RsBuffer *out);
/* "fieldInstances", with all of the owner's fields. One that `properties` lack has no value. */
void rs_ldtk_write_fields(const RsLdtkOwner *owner, const RsProperty *properties, guint count,
                          RsBuffer *out);
