/* What several formats say alike about a room: its properties and its entities', and the JSON for
 * colliders and seals. */
#pragma once

#include "formats/export/export_room.h"
#include "io/buffer.h"

/* The properties by which an import knows our own exports. */
#define RS_HEADER_PROPERTY "roomsmith:header"
#define RS_MARKERS_PROPERTY "roomsmith:markers"

/* Which properties to list. */
typedef enum {
    RS_PROPERTIES_OWN = 1, /* a room's fields and unknown keys; an entity's properties */
    RS_PROPERTIES_FIXED =
        2, /* a room's name, tags and seed; a door's facing, width and so on; an object's facing */
    RS_PROPERTIES_SEAL = 4, /* a door's seal, as JSON in a string */
    RS_PROPERTIES_ALL = 7,
} RsPropertyKinds;

/* Arrays of RsProperty with no name twice. The caller frees the array; its text lasts until the
 * room ends. */
GArray *rs_export_room_properties(RsExportRoom *export, RsPropertyKinds kinds);
GArray *rs_export_entity_properties(RsExportRoom *export, guint entity, RsPropertyKinds kinds);

/* The room's header lines but for its objects, from which an import makes the same room. They last
 * until it ends. */
const char *rs_export_room_header(RsExportRoom *export);
/* Its kinds.json on one line, borrowed. */
const char *rs_export_room_kinds(RsExportRoom *export);
/* An entity's middle and size in pixels, "x,y w,h", by which an import tells that it was moved. A
 * point has no size. The text lasts until the room ends. */
const char *rs_export_entity_place(RsExportRoom *export, const RsEntity *entity);
/* All of the room's properties and its header, as a Tiled map has them. */
GArray *rs_export_map_properties(RsExportRoom *export);

/* "string", "int", "float" or "bool". */
const char *rs_value_type_name(RsValueType type);
/* Writes "rect", "ellipse" or a polygon's points. */
void rs_export_shape_outline(const RsShape *shape, RsBuffer *out);
/* Adds ".LAYER" + `extension` for each of the theme's layers. */
void rs_export_layer_suffixes(const RsTheme *theme, const char *extension, GPtrArray *suffixes);

/* JSON, each on one line. */
/* A list, a cell or a path is its text, as in a format with plain types only. */
void rs_export_json_value(const RsProperty *property, RsBuffer *out);
/* With lists as lists. */
void rs_export_json_properties(const GArray *properties, RsBuffer *out);
void rs_export_json_strings(GStrv strings, RsBuffer *out);

/* A polygon's rs_entity_corners(), as a list of [x, y]. */
void rs_export_json_corners(const RsTheme *theme, const RsEntity *entity, RsBuffer *out);

void rs_export_json_collider(const RsShape *shape, RsBuffer *out);
void rs_export_json_seal(const RsTheme *theme, const RsSeal *seal, RsBuffer *out);
/* The list in its `with`, which must not be NULL. */
void rs_export_json_seal_with(const RsTheme *theme, const RsSeal *seal, RsBuffer *out);

/* `name` in letters, digits and "_" only, with no digit first. The caller frees it. */
char *rs_export_identifier(const char *name);
/* The same for each of `names`, numbered where two would be alike. The array frees them. */
GPtrArray *rs_export_identifiers(const GPtrArray *names);
/* The same for the theme's layers, none of them like one of the NULL-terminated `taken`. */
GPtrArray *rs_export_layer_identifiers(const RsTheme *theme, const char *const *taken);
