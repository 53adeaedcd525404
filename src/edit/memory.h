/* What the editor remembers from one start to the next. */
#pragma once

#include <glib.h>

#define RS_MEMORY_MAX_RECENT 8

typedef struct {
    int width, height;
    gboolean maximized;
    gboolean sidebar, grid, colliders;
    gboolean welcomed; /* how to begin was shown and closed */
    char *view;        /* of the room page */
    char *style;       /* "system", "light" or "dark" */
    char *theme;       /* for a library that names none; or NULL */
    char *room;        /* that showed last; or NULL */
    GPtrArray *recent; /* folders of libraries, the latest first */
    char *path;        /* NULL when the file must be left alone */
} RsMemory;

/* Never fails: what cannot be read has its default, and a newer format is not written over. */
RsMemory *rs_memory_load(const char *path);
gboolean rs_memory_save(const RsMemory *memory, GError **error);
void rs_memory_free(RsMemory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsMemory, rs_memory_free)

void rs_memory_add_recent(RsMemory *memory, const char *folder);
/* Sets one of its strings to a copy of `text`, which may be NULL. */
void rs_memory_set_text(char **field, const char *text);
