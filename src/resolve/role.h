/* Which of a theme's marker entries draws a cell, and with which role or slot. */
#pragma once

#include "resolve/finished.h"
#include "theme/roles.h"

typedef struct {
    const char *entry; /* its name, which the theme owns; NULL when no entry draws the cell */
    const char *layer; /* the theme's layer that the entry draws on, or NULL */
    gboolean face;     /* the cell is part of that entry's wall face */
    /* For rs_roles_for(). An entry that has no roles would go by these if it had. */
    RsRoleFamily family;
    int situation;
    gboolean has_tile;
    const char *role; /* the role that gives the tile, or NULL */
    const char *slot; /* or the layout's slot; both are NULL for a plain tile */
} RsCellRole;

/* `cell` is in the room, and is not outside. */
RsCellRole rs_role_at(const RsFinished *finished, RsPoint cell);
/* The family and situation alone, as the markers give them with no theme. */
RsCellRole rs_role_in_room(const RsRoom *room, RsPoint cell);
/* Whether a pin, stamp or rule takes the place of the entry's tile. */
gboolean rs_role_is_replaced(const RsFinished *finished, RsPoint cell);
