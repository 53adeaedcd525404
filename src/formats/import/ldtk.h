/* Reading LDtk's files. */
#pragma once

#include "formats/import/source.h"

/* How far from 0,0 anything may lie, in pixels. */
#define RS_LDTK_MAX_PIXELS 100000000

/* In ldtk_entities.c. Adds the project's enums, entities and level fields to the catalogue. */
gboolean rs_ldtk_read_definitions(RsSource *source, RsJson definitions, GError **error);
/* Sets the fields of a level or an entity in `properties`. `scale` is how many of the map's cells a
 * cell of its layer is. */
gboolean rs_ldtk_read_fields(RsJson owner, double scale, GPtrArray *properties, GError **error);
/* Adds the entities of a layer. `definitions` is absent for a level without its project. */
gboolean rs_ldtk_read_entities(RsSource *source, RsJson definitions, RsJson instance,
                               const RsTileMap *map, RsMapLayer *layer, GError **error);

/* A member that is a number within RS_LDTK_MAX_PIXELS, or else `otherwise`. */
double rs_ldtk_number(RsJson object, const char *key, double otherwise);
/* The item of the list `key` in `definitions` that has this uid; or an absent value. */
RsJson rs_ldtk_definition(RsJson definitions, const char *key, RsJson uid);
