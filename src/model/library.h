/* A library: a folder of rooms, and the settings in the roomsmith.json that marks its root. */
#pragma once

#include "model/parts.h"
#include "model/settings.h"

/* A folder that holds this file is an export folder, which a scan from above skips. */
#define RS_EXPORT_RECORD ".roomsmith-export"

typedef struct {
    char *file;               /* below the library's `folder`, with "/": "halls/flooded.room" */
    char *path;               /* to open, and to name in messages */
    const RsMarkers *markers; /* NULL when `problem` is set */
    const GError *problem;    /* why its marker set, or the folder `file`, cannot be read */
    RsParts *parts;           /* its library's */
} RsLibraryEntry;

typedef struct {
    char *folder; /* the folder that was opened, or the one that holds the room that was */
    char *root;   /* the nearest folder at or above it with a roomsmith.json, else a markers.json or
                     kinds.json;   else `folder` */
    RsSettings settings;
    GArray *entries;    /* RsLibraryEntry, sorted by the bytes of `file` */
    GPtrArray *folders; /* every folder scanned, as `file` is written; "" for `folder` itself */
    GPtrArray *marker_sets, *problems; /* own what the entries borrow */
    RsParts *parts;                    /* as their files were when a room first needed them */
} RsLibrary;

/* Lists the rooms in the folder `path`, or the one room `path`, without reading them. It follows
 * symbolic links, visits no folder twice, and skips hidden files and export folders. */
RsLibrary *rs_library_open(const char *path, GError **error);
void rs_library_free(RsLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsLibrary, rs_library_free)

static inline const RsLibraryEntry *rs_library_entry(const RsLibrary *library, guint index)
{
    return &g_array_index(library->entries, RsLibraryEntry, index);
}

/* The `root` of a library that is opened at `folder`. The caller frees it. */
char *rs_library_root_of(const char *folder);

/* The room, bound to its parts. Safe from any thread. */
RsRoom *rs_library_load_room(const RsLibraryEntry *entry, GError **error);

/* Writes `library->settings` to the root's roomsmith.json. */
gboolean rs_library_save_settings(const RsLibrary *library, GError **error);

/* The path of the nearest file `name` at or above `folder`, looking no higher than the library's
 * root; or NULL. */
char *rs_library_find_file(const char *folder, const char *name);
