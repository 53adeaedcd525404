/* Tiled's XML maps, for the formats that write them: tmx as they are, and unity with additions. */
#pragma once

#include "formats/export/exporter.h"
#include "formats/export/tiled.h"

typedef struct {
    const RsExporter *exporter;
    const char *tileset_suffix; /* ".tsx" */
    RsTiledWrite write_object;  /* it ends with rs_tmx_write_object() */

    /* The rest may be NULL. */

    /* Adds to the RsTiledProperty of the theme's layer in that place. */
    void (*describe_layer)(RsExportRoom *export, int layer, GArray *properties);
    /* The name of one more object layer, and what writes its objects, taking ids from `next_id`. */
    const char *last_layer;
    void (*write_last_layer)(RsExportRoom *export, guint *next_id, RsBuffer *out);
} RsTmxStyle;

void rs_tmx_add_tilesets(const RsTmxStyle *style, const RsExportGroup *group, GHashTable *files);
void rs_tmx_write_room(const RsTmxStyle *style, RsExportRoom *export, RsBuffer *out);
void rs_tmx_write_object(RsExportRoom *export, RsTiledObject *object, RsBuffer *out);
