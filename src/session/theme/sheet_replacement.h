/* Replace Sheet: a document's sheet gets another picture, on which its tiles are found again. The
 * document must not change between planning and applying. */
#pragma once

#include "authoring/sheet_match.h"
#include "session/theme/theme_document.h"

/* A cell that the theme uses, and whose pixels the new sheet lacks. */
typedef struct {
    char *user;     /* the name of a tile, marker or rule that it belongs to */
    RsPoint before; /* on the old sheet */
    RsPoint after;  /* a suggestion, until the caller sets it */
} RsChangedTile;

typedef struct {
    RsThemeDocument *document;
    char *sheet, *path;
    gboolean has_key;
    guint32 key;
    RsSheetMatch *match;
    GHashTable *seen; /* the old cells that were looked for */
    int found;        /* how many of them were found */
    GArray *changed;  /* RsChangedTile */
} RsSheetReplacement;

RsSheetReplacement *rs_sheet_replacement_plan(RsThemeDocument *document, const char *sheet,
                                              const char *path, GError **error);
void rs_sheet_replacement_free(RsSheetReplacement *replacement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSheetReplacement, rs_sheet_replacement_free)

/* As one undo step. It fails, with no change, where a rule or stamp must move that is inherited
 * and has no name to replace it by. */
gboolean rs_sheet_replacement_apply(RsSheetReplacement *replacement, GError **error);
