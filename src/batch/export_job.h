/* What the files behind batch/export.h share: the job as it was filled in, and its plan. */
#pragma once

#include "batch/export.h"
#include "batch/export_ids.h"

typedef struct {
    char *file;         /* "halls/flooded.room" */
    char *name;         /* "halls/flooded" */
    char *path;         /* to read and to name in messages; NULL for a room that has no file */
    RsMarkers *markers; /* NULL when `problem` is set */
    GError *problem;    /* why it cannot be read */
    RsRoom *room;       /* when it is in memory */
    RsTheme *theme;     /* when it has its own */
    RsParts *parts;     /* of its library; the job owns them */
    gboolean in_folder; /* so it is passed over if it is a part */
    gboolean is_passed_over, used_parts; /* known once it is read */
    gboolean is_first;
    gboolean has_seed;
    guint32 seed;
} RsExportItem;

typedef struct {
    char *name;
    GBytes *bytes;
    char *room_file; /* or NULL */
    GBytes *earlier; /* an earlier output of this name that no record lists; or NULL */
} RsExportFile;

struct RsExport {
    RsExportOptions options;
    GPtrArray *themes;   /* RsTheme */
    GPtrArray *tile_ids; /* RsTileIds, once it is planned */
    GPtrArray *items;    /* RsExportItem */
    GPtrArray *files;    /* RsExportFile */
    GPtrArray *sources;  /* the paths of its themes' files, and of a dungeon's marker set */
    GPtrArray *folders;  /* of its libraries */
    GPtrArray *parts;    /* RsParts, of its libraries */
    GError *problem;     /* why it must not run; or NULL */
    gboolean has_whole_folder, has_selection;
    gboolean lacks_parts; /* some rooms below a library's root are not among its items */
};

/* One of the files that each of a group's rooms gets. */
typedef struct {
    const RsExporter *exporter;
    guint part;
    char *suffix;
    GPtrArray *names; /* what goes before it, for each room */
} RsExportPart;

/* One file about all of a group's rooms. */
typedef struct {
    const RsExporter *exporter;
    char *name;         /* below the job's folder */
    GPtrArray *entries; /* one for each room, to be filled in */
} RsExportIndex;

typedef struct {
    RsExportGroup shown; /* to exporters */
    char *prefix;        /* "" or "THEME/" */
    GPtrArray *items;    /* RsExportItem, borrowed */
    RsFormats formats;   /* those that can hold its theme */
    GArray *parts;       /* RsExportPart */
    GArray *indexes;     /* RsExportIndex */
} RsPlannedGroup;

/* Reads and rolls the item's room. It gives NULL and no error for a part that is passed over. */
RsRoom *rs_export_item_load(const RsExport *job, RsExportItem *item, GError **error);

/* The job's groups (RsPlannedGroup). Their tilesets are added to the job's `files`. What rules out
 * a format is added to the report's errors; so are two outputs with one name and tile ids that
 * cannot be kept, and then the result is NULL. */
GPtrArray *rs_export_plan(RsExport *job, RsExportReport *report);
