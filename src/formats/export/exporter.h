/* The export formats. Each is one file and one row of the table in exporter.c. An exporter only
 * makes bytes; batch/export.h names the files and writes them. */
#pragma once

#include "formats/export/export_room.h"
#include "io/buffer.h"

/* A set of formats: bit N is rs_exporter(N). */
typedef guint32 RsFormats;

typedef struct {
    const char *name;    /* as --format takes it: "tmx" */
    const char *title;   /* "Tiled map (XML)" */
    const char *summary; /* who reads it, in a few words */

    /* What follows a room's name in its one file, such as ".tmx"... */
    const char *suffix;
    /* ...or, with NULL, this adds each of its suffixes for the array to free. It fails when the
     * format cannot hold the group's theme. */
    gboolean (*list_suffixes)(const RsExportGroup *group, GPtrArray *suffixes, GError **error);
    /* Writes the room's file for the suffix in place `part`. */
    void (*write_room)(RsExportRoom *room, guint part, RsBuffer *out);

    /* The rest may be NULL or 0. */

    /* Pixels of extrusion when the user names none. Such a format gets a sheet of its own. */
    int extrude;

    /* The names that go before the suffixes, where those are not the rooms' own. */
    GPtrArray *(*name_files)(const RsExportGroup *group);
    /* For a format that must know all rooms before it writes one. What these make of the rooms that
     * could be read, in order, is the group's `survey`. One format may have them. */
    gpointer (*survey_room)(RsExportRoom *room);
    gpointer (*join_surveys)(const RsExportGroup *group, const GPtrArray *surveys);
    GDestroyNotify free_survey;

    /* Fails when the format cannot hold the room. */
    gboolean (*check_room)(const RsExportRoom *room, GError **error);
    /* Adds the files that the rooms refer to, from name (below the group's folder) to GBytes. */
    void (*add_tilesets)(const RsExportGroup *group, GHashTable *files);

    /* The name of one file about all of the group's rooms, or NULL when this group gets none. */
    char *(*name_index)(const RsExportGroup *group);
    gpointer (*make_entry)(RsExportRoom *room);
    GDestroyNotify free_entry;
    /* `entries` holds what make_entry() made of each room that could be read, in order. */
    void (*write_index)(const RsExportGroup *group, const GPtrArray *entries, RsBuffer *out);
} RsExporter;

extern const RsExporter rs_exporter_png, rs_exporter_json, rs_exporter_tmx, rs_exporter_tmj,
    rs_exporter_ldtk, rs_exporter_godot, rs_exporter_csv, rs_exporter_unity;

/* NULL beyond the last. */
const RsExporter *rs_exporter(int place);

/* Adds the formats named in `names`, each of which may be a list such as "png,tmx". The error's
 * cause names the nearest format. */
gboolean rs_formats_parse(const char *const *names, RsFormats *formats, GError **error);
