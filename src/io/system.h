/* What files and folders need of the operating system. system_unix.c and system_windows.c each
 * give all of it. A path has "/" between its parts on every system, and the caller frees each one
 * that is returned. */
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <glib.h>

/* RS_OPEN_FLAGS go with every g_open(): bytes pass unchanged, and a named pipe does not block. */
#ifdef G_OS_WIN32
#define RS_OPEN_FLAGS (O_BINARY | O_NOINHERIT)
#define EDQUOT ENOSPC
#else
#define RS_OPEN_FLAGS (O_NONBLOCK | O_CLOEXEC)
#endif

/* Text that is the same for a file by whichever path, letter case or link it is reached. NULL when
 * there is no such file. */
char *rs_system_identity(const char *path);
/* When the file was last written, in microseconds; 0 for no file. */
guint64 rs_system_time(const char *path);
/* What differs after any change to a file, even one that puts its time back... */
typedef struct {
    guint64 numbers[4];
    gint64 settled; /* ...if that comes after this g_get_real_time(), a clock tick after the last */
} RsFileStamp;

/* FALSE for no file. */
gboolean rs_system_stamp(const char *path, RsFileStamp *stamp);
/* A file system's clock lags by a tick, and one with whole seconds by two of them. */
static inline gint64 rs_system_settled(gint64 changed)
{
    return changed +
           (changed % G_USEC_PER_SEC ? 20 * G_TIME_SPAN_MILLISECOND : 2 * G_TIME_SPAN_SECOND);
}

/* The absolute path with every link followed; NULL when there is no such file. */
char *rs_system_real_path(const char *path);
/* The absolute path with its links kept, in the letter case that the folders list. */
char *rs_system_listed_path(const char *path);
/* Whether two names in one folder mean the same file; and a hash for tables of such names. */
gboolean rs_system_same_name(gconstpointer a, gconstpointer b);
guint rs_system_hash_name(gconstpointer name);
/* Why no file or folder can be made by this path, such as for a device's name; else NULL. */
const char *rs_system_path_problem(const char *path);

/* The running program's file, or NULL. On Windows it is the DLL's, for a game that loads that. */
char *rs_system_program(void);
/* Where a person's first library goes. It may not exist yet. */
char *rs_system_libraries_folder(void);

/* Renames `staged` over `target`, so that a crash leaves one of the two whole. Sets errno. */
gboolean rs_system_replace(const char *staged, const char *target);
/* Makes renames in `folder` last, where the file system can. */
void rs_system_sync_folder(const char *folder);

/* Opens a file in `folder` that has no name yet, for writing; -1 where there are no such files. */
int rs_system_open_nameless(const char *folder);
/* Gives such a file a name that is free. Sets errno. */
gboolean rs_system_name_file(int file, const char *path);

/* Locks a file or folder without waiting; FALSE when it is locked. Closing `*file` releases it.
 * That is -1 where nothing can be locked. */
gboolean rs_system_lock(const char *path, gboolean shared, int *file);

typedef enum {
    RS_TRASH_DONE,
    RS_TRASH_NONE,    /* there is no trash for this place */
    RS_TRASH_REFUSED, /* the system asked, and the person said no */
} RsTrashResult;

RsTrashResult rs_system_trash(const char *path);

/* Shows a file or folder as a double-click would. FALSE where that is left to the toolkit. */
gboolean rs_system_show(const char *path);
