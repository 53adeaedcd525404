/* Keywords: a trigger and its effects. Things have them; they know nothing of each other. */
#pragma once

#include "play/effect.h"

/* Whose event it must be. In the order of their names in game.json. */
typedef enum {
    RS_WHEN_SELF,   /* the thing with the keyword does it */
    RS_WHEN_TARGET, /* it is done to the thing with the keyword */
    RS_WHEN_PLAYER,
    RS_WHEN_ANY,
    RS_WHEN_USUAL, /* the player's move or wait, and the thing's own for the rest */
} RsWhen;

struct RsKeyword {
    char *name;
    char *text; /* or NULL */
    guint triggers;
    RsWhen when;
    int mode;  /* an RsMode, or -1 for both */
    int every; /* only on every Nth turn */
    int range; /* only this near to the player; 0 for anywhere in play */
    double chance;
    GArray *effects; /* RsEffect */
};

RsKeyword *rs_keyword_new(const char *name);
void rs_keyword_free(RsKeyword *keyword);
/* Replaces all that `keyword` held but its name. */
gboolean rs_keyword_read(RsKeyword *keyword, RsGameData *data, RsJson json, GError **error);

/* Adds a reaction under `event` for each keyword in play that matches it. */
void rs_keyword_add_reactions(RsGame *game, RsEvent *event);

/* The first effect of that type (of any, for NULL) which `trigger` would get from `thing` in this
 * game; or NULL. */
const RsEffect *rs_keyword_find_effect(const RsGame *game, const RsThing *thing, RsTrigger trigger,
                                       const RsEffectType *type);

/* What `thing` does in this game, a line for each keyword, for its card. The caller frees it. */
char *rs_keyword_describe(const RsGame *game, const RsThing *thing);
