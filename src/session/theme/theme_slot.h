/* A slot: one place in a document that names a tile, or weighted variants of it. */
#pragma once

#include "session/theme/theme_document.h"
#include "theme/layout.h"

typedef enum {
    RS_WAY_TILE,
    RS_WAY_ROLES,
    RS_WAY_LAYOUT,
} RsWay;

/* It borrows its strings. */
typedef struct {
    const char *marker; /* the name of a marker's entry, or NULL for... */
    int rule;           /* ...the rule in this place */
    RsWay way;
    const char *role; /* for roles, the role; for a layout, the mask in decimal */
    gboolean face;    /* it is in the marker's wall face */
} RsThemeSlot;

typedef struct {
    char *tile;
    double weight;
} RsTileWeight;

/* The marker's or rule's entry, or NULL. It borrows from the document's view. */
const cJSON *rs_theme_slot_entry(const RsThemeDocument *document, RsThemeSlot slot);
/* The same in the document's own JSON, to edit and commit; NULL as for rs_theme_rule_own(). */
cJSON *rs_theme_slot_own(RsThemeDocument *document, RsThemeSlot slot);
/* What the entry's tiles are named after: "wall", "wall.face" or a rule's name. The caller frees
 * it. */
char *rs_theme_slot_owner(const RsThemeDocument *document, RsThemeSlot slot);

/* The entry's stock layout, or NULL. */
const RsLayout *rs_theme_slot_layout(const RsThemeDocument *document, RsThemeSlot slot);
/* Draws the entry with the block whose top left is `cell`. */
void rs_theme_slot_place_layout(RsThemeDocument *document, RsThemeSlot slot, const RsLayout *layout,
                                const char *sheet, RsPoint cell);
/* Gives a box layout its 2x2 block of inner corners. */
void rs_theme_slot_place_inner(RsThemeDocument *document, RsThemeSlot slot, RsPoint cell);
/* Adds the block at `cell` to the layout's `variants`, or removes it if it is there. */
void rs_theme_slot_toggle_block(RsThemeDocument *document, RsThemeSlot slot, const char *sheet,
                                RsPoint cell);

/* Its variants (RsTileWeight): none when the entry is drawn in another way or lacks the role. The
 * array frees their names. */
GArray *rs_theme_slot_variants(const RsThemeDocument *document, RsThemeSlot slot);
/* Makes `tile` the only one, and switches the entry to the slot's way. The first role to get a tile
 * gives it to "default" too, so that no cell is left undrawn. */
void rs_theme_slot_set(RsThemeDocument *document, RsThemeSlot slot, const char *tile);
/* Adds a variant or changes its weight; a weight of 0 removes it. */
void rs_theme_slot_weigh(RsThemeDocument *document, RsThemeSlot slot, const char *tile,
                         double weight);
/* Gives the variant `tile`'s place and weight to `other`. */
void rs_theme_slot_replace(RsThemeDocument *document, RsThemeSlot slot, const char *tile,
                           const char *other);
