/* Waits for a change to the rooms, settings or theme files in some folders. For one thread. */
#pragma once

#include <gio/gio.h>

typedef struct RsWatch RsWatch;

RsWatch *rs_watch_new(void);
void rs_watch_free(RsWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsWatch, rs_watch_free)

/* Watches the folder from now on, but not those below it. What is in a folder may have changed
 * before it was watched, so a new one counts as a change. */
void rs_watch_add_folder(RsWatch *watch, const char *path);
/* The same for the folder that holds the file. */
void rs_watch_add_file(RsWatch *watch, const char *path);

/* Returns once something has changed since it last did, and the changes have paused. */
void rs_watch_wait(RsWatch *watch);
