/* What names a room, folder, tag, marker, tile or theme, and how it follows a new name: recipes,
 * the library's themes, kinds, settings, and the headers of rooms. */
#pragma once

#include "io/json.h"
#include "model/room.h"
#include "session/library/library_change.h"

typedef struct {
    const char *from, *to;
    const char *path; /* of the room, for a room's name */
} RsRename;

/* Everything is borrowed, and what is not renamed is zero. */
typedef struct {
    GArray *rooms; /* RsRename: their `name:` lines */
    RsRename tag;
    GArray *markers;              /* RsRename */
    const char *markers_path;     /* the set that has them */
    const RsMarkers *new_markers; /* what it becomes */
    RsRename tile;
    const char *theme_path; /* the file of the theme that has the tile, or gets another name */
    const char *theme_name; /* that name, or NULL */
} RsRenames;

/* Adds to `change` the rewrites that keep every reference true, after `renames` and after the moves
 * that `change` has. It fails when a file that mentions an old name cannot be read. */
gboolean rs_references_follow(RsLibraryChange *change, const RsRenames *renames, GError **error);

/* The rest is shared by the references_*.c files. */

typedef struct {
    RsLibraryChange *change;
    const RsRenames *renames;
    GHashTable *moves; /* the new path of each file or folder that moves */
    GPtrArray *themes; /* RsTheme: those that have the renamed tile, theme or markers */
    GPtrArray *words;  /* the old names, folded */
    guint64 kept;      /* bit N: another set still has the old name of marker N of `renames` */
} RsReferences;

/* Where the file or folder at the absolute `path` will be. The caller frees it. */
char *rs_references_moved(const RsReferences *self, const char *path);
/* The new way from the folder `base` to what `way` leads to, or NULL when it stays. The caller
 * frees it. */
char *rs_references_new_way(const RsReferences *self, const char *base, const char *way);
/* The same for a room's file, whose suffix may be left out. */
char *rs_references_new_room_way(const RsReferences *self, const char *base, const char *way);
/* Follows a text or a list of them, in which a tag may come after "!". */
void rs_references_follow_tags(const RsReferences *self, cJSON *tags);
/* Follows `spec`, a theme as `--theme` names it from the folder `base`, or else from the root. */
void rs_references_follow_spec(const RsReferences *self, cJSON *spec, const char *base);
/* The same for the member "theme", whose absence means the default theme. */
void rs_references_follow_chosen_theme(const RsReferences *self, cJSON *object, const char *base);
/* Follows the markers in the set that is the member `key`. */
void rs_references_follow_set(const RsReferences *self, cJSON *object, const char *key);
/* The new name of a tile, or of a layout's slot such as "water.68"; else NULL. The caller frees it.
 */
char *rs_references_new_tile(const RsReferences *self, const char *tile);

/* Each edits the JSON of the file `path`. */
void rs_references_in_recipe(RsReferences *self, cJSON *json, const char *path);
void rs_references_in_theme(RsReferences *self, cJSON *json, const char *path);
/* Says whether it changed the room. */
gboolean rs_references_in_room(const RsReferences *self, RsRoom *room);
