/* What a recipe that is being edited gives for one seed: as much as works, and why the rest does
 * not. It never changes once built. */
#pragma once

#include "dungeon/dungeon.h"
#include "session/recipe/fault.h"

typedef struct {
    RsLevel *level;      /* NULL when it gave up; one that fails the proof is kept */
    RsTheme *theme;      /* NULL when that does not load */
    GError *error;       /* about either, or NULL */
    RsFault *fault;      /* of `error` */
    GPtrArray *warnings; /* the level's and the recipe's, as sentences */
    GArray *unusable;    /* RsUnusable */
} RsPreviewLevel;

typedef struct {
    RsRecipe *recipe;   /* NULL when it is refused */
    GError *error;      /* why */
    RsFault *fault;     /* of `error` */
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

/* What is wrong with the level at `index`, also when the whole recipe is refused for it; or NULL.
 */
const RsFault *rs_dungeon_preview_fault(const RsDungeonPreview *preview, int index);

/* The steps (RsOrderStep) of a soft-lock, or NULL when `built` is NULL or has none. */
const GArray *rs_preview_level_losing_order(const RsPreviewLevel *built);
/* "2 warnings · 3 rooms cannot be used", or empty. The caller frees it. */
char *rs_preview_level_count_notes(const RsPreviewLevel *built);

/* The canonical path of a file of the recipe's library. The caller frees it. */
char *rs_dungeon_preview_path(const RsDungeonPreview *preview, const char *file);
