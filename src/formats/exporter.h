/* The export formats. Each is one file and one row of the table in exporter.c. An exporter only
 * makes bytes; batch/export.h names the files and writes them. */
#pragma once

#include "base/buffer.h"
#include "formats/export_room.h"

/* A set of formats: bit N is rs_exporter(N). */
typedef guint32 RsFormats;

typedef struct {
    const char *name;    /* as --format takes it: "tmx" */
    const char *title;   /* "Tiled map (XML)" */
    const char *summary; /* who reads it, in a few words */

    /* Adds what follows a room's name in each of its files, such as ".tmx"; the array frees them.
     * Fails when the format cannot hold the group's theme. */
    gboolean (*list_suffixes)(const RsExportGroup *group, GPtrArray *suffixes, GError **error);
    /* Writes the room's file for the suffix in place `part`. */
    gboolean (*write_room)(RsExportRoom *room, guint part, RsBuffer *out, GError **error);
    /* Adds the files that rooms with these markers refer to, from name (below the group's folder)
     * to GBytes. May be NULL. */
    void (*add_tilesets)(const RsExportGroup *group, const RsMarkers *markers, GHashTable *files);

    /* For a format with one file about all of a group's rooms; else NULL. The name may be NULL
     * too, when this group gets none. `entries` holds what write_entry() made of each room. */
    char *(*name_index)(const RsExportGroup *group);
    void (*write_entry)(RsExportRoom *room, RsBuffer *out);
    void (*write_index)(const RsExportGroup *group, GPtrArray *entries, RsBuffer *out);
} RsExporter;

/* NULL beyond the last. */
const RsExporter *rs_exporter(int place);

/* Adds the formats named in `names`, each of which may be a list such as "png,tmx". The error's
 * cause names the nearest format. */
gboolean rs_formats_parse(const char *const *names, RsFormats *formats, GError **error);
