/* What an LDtk level and its entities have as fields: their properties, and what an import needs to
 * make the same room again. */
#pragma once

#include "formats/export/export_room.h"

/* Arrays of RsProperty, as in values.h. */
GArray *rs_ldtk_level_properties(RsExportRoom *export);
GArray *rs_ldtk_entity_properties(RsExportRoom *export, guint place);
/* New RsLdtkOwners with the room's entities, and a field for each of those properties. */
gpointer rs_ldtk_survey_room(RsExportRoom *export);
