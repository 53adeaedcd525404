/* A change to a library's files that is made whole or not at all, and can be undone in the same
 * way. It never writes over a file that it did not expect. session/library/library_plan.h makes
 * them. Each call blocks, and may be made on any one thread. */
#pragma once

#include "batch/journal.h"

/* Where rooms go, below the root, on a disk for which the system has no trash. */
#define RS_LIBRARY_TRASH ".trash"

/* A file or folder that moves, is made (`from` is NULL) or goes (`to` is NULL). */
typedef struct {
    char *from, *to;
    gboolean is_folder; /* one that goes must be empty */
    GBytes *bytes;      /* what a file held when it was made or went */
    gboolean precious;  /* it goes to the trash although `bytes` could make it again */
} RsLibraryStep;

typedef struct {
    char *root;       /* every path lies in or below it */
    char *label;      /* for the designer: "Duplicated 3 rooms" */
    GArray *rewrites; /* RsRewrite: made first and undone last */
    GArray *steps;    /* RsLibraryStep */
    GStrv concerned;  /* paths of rooms that need a look once it is made; or NULL */
    gboolean applied;
} RsLibraryChange;

RsLibraryChange *rs_library_change_new(const char *root, const char *label_format, ...)
    G_GNUC_PRINTF(2, 3);
void rs_library_change_free(RsLibraryChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsLibraryChange, rs_library_change_free)

/* These only add to the plan. */
void rs_library_change_rewrite(RsLibraryChange *change, const char *path, GBytes *before,
                               GBytes *after);
void rs_library_change_create(RsLibraryChange *change, const char *path, GBytes *bytes);
/* With a NULL `to`, into the trash. */
void rs_library_change_move(RsLibraryChange *change, const char *from, const char *to);
/* With a NULL `from` it makes the folder, and with a NULL `to` it removes it. */
void rs_library_change_move_folder(RsLibraryChange *change, const char *from, const char *to);

gboolean rs_library_change_is_empty(const RsLibraryChange *change);
/* Whether it rewrites the file, or moves a folder that holds it. */
gboolean rs_library_change_touches(const RsLibraryChange *change, const char *path);

/* Applies a change that is not applied, and undoes one that is. On failure nothing changes. */
gboolean rs_library_change_toggle(RsLibraryChange *change, GError **error);
