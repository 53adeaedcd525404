/* What the editor remembers from one start to the next. */
#pragma once

#include "io/text.h"

#define RS_PREFERENCES_MAX_RECENT 8

typedef struct {
    int width, height;
    int palette_height; /* 0 to fit what it holds */
    gboolean maximized;
    gboolean sidebar, grid, colliders;
    gboolean welcomed; /* how to begin was shown and closed */
    char *view;        /* of the room page */
    char *style;       /* "system", "light" or "dark" */
    char *theme;       /* for a library that names none; or NULL */
    char *room;        /* that showed last; or NULL */
    GPtrArray *recent; /* folders of libraries, the latest first */
    char *path;        /* NULL when the file must be left alone */
} RsPreferences;

/* Never fails: what cannot be read has its default, and a newer format is not written over. */
RsPreferences *rs_preferences_load(const char *path);
gboolean rs_preferences_save(const RsPreferences *preferences, GError **error);
void rs_preferences_free(RsPreferences *preferences);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPreferences, rs_preferences_free)

void rs_preferences_add_recent(RsPreferences *preferences, const char *folder);
