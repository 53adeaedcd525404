/* A library's settings: its roomsmith.json. */
#pragma once

#include <glib.h>

#define RS_SETTINGS_FILE "roomsmith.json"
#define RS_EXPORT_MAX_SCALE 64
#define RS_EXPORT_MAX_EXTRUDE 16

/* Strings and lists belong to the settings, and are NULL where the file is silent. Paths are as
 * written: relative to the library's root. */
typedef struct {
    char *theme;
    GStrv checks_off;
    GStrv export_themes;
    GStrv export_formats;
    char *export_out;
    int export_scale; /* 1 by default */
    gboolean export_split_layers;
    gboolean export_prune;
    gboolean has_export_extrude;
    int export_extrude;
    gboolean export_margin; /* "auto" */
    gboolean export_shared_tiles;
    char *export_engine; /* the Export dialog's first choice */
} RsSettings;

/* Sets what the file names. After a failure too, the caller clears `settings`. */
gboolean rs_settings_load(RsSettings *settings, const char *path, GError **error);
/* The file keeps its comments and layout. One that can no longer be read is not written over. */
gboolean rs_settings_save(const RsSettings *settings, const char *path, GError **error);
void rs_settings_clear(RsSettings *settings);
