/* What a recipe that is being edited gives for one seed: as much as works, and why the rest does
 * not. It never changes once built. */
#pragma once

#include "dungeon/dungeon.h"

typedef struct {
    RsLevel *level; /* NULL when it gave up */
    RsTheme *theme; /* NULL when that does not load */
    GError *error;  /* about either, or NULL */
} RsPreviewLevel;

typedef struct {
    RsRecipe *recipe;   /* NULL when it is refused */
    GError *error;      /* why */
    GArray *levels;     /* RsPreviewLevel */
    RsDungeon *dungeon; /* of the same levels; NULL unless nothing is wrong */
} RsDungeonPreview;

/* Reads `text` as if it were the file `path`. Safe from any thread. */
RsDungeonPreview *rs_dungeon_preview_new(const char *text, const char *path,
                                         const RsRoomSource *rooms, guint32 seed,
                                         GCancellable *cancellable);
void rs_dungeon_preview_unref(RsDungeonPreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDungeonPreview, rs_dungeon_preview_unref)

/* NULL when `preview` is, or has no such level. */
const RsPreviewLevel *rs_dungeon_preview_level(const RsDungeonPreview *preview, int index);

/* The canonical path of a file of the recipe's library. The caller frees it. */
char *rs_dungeon_preview_path(const RsDungeonPreview *preview, const char *file);
