/* What a form is about: some objects, the entity on a cell, or the room itself. Each has fields,
 * whose values are read and set as texts. */
#pragma once

#include "model/room.h"

typedef enum {
    RS_OWNER_NONE,
    RS_OWNER_OBJECTS,
    RS_OWNER_CELL,
    RS_OWNER_ROOM,
} RsOwnerType;

typedef struct {
    RsOwnerType type;
    GArray *places; /* guint: in the room's `objects`; or NULL */
    RsPoint cell;   /* counted from the room's origin */
} RsOwner;

/* A copy has its own `places`, which rs_owner_clear() frees. */
RsOwner rs_owner_copy(const RsOwner *owner);
void rs_owner_clear(RsOwner *owner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsOwner, rs_owner_clear)
gboolean rs_owner_equal(const RsOwner *a, const RsOwner *b);

/* Its fields (RsField), which last as long as the room's kinds: the declared ones that all of its
 * objects share, and the built-in ones, such as "id". An object's undeclared value is none. */
GPtrArray *rs_owner_fields(const RsOwner *owner, const RsRoom *room);
/* The value that the room gives, or NULL: also when `*mixed` says that its objects differ. `mixed`
 * may be NULL. The caller frees it. */
char *rs_owner_value(const RsOwner *owner, const RsRoom *room, const RsField *field,
                     gboolean *mixed);
/* A NULL `text` removes the value. References follow a new id. After a failure, whose error is a
 * cause with no place, `room` is to be thrown away. */
gboolean rs_owner_set(const RsOwner *owner, RsRoom *room, const RsField *field, const char *text,
                      GError **error);

/* The keys (borrowed from the room) of its objects' values that their kinds do not declare. */
GPtrArray *rs_owner_stray_keys(const RsOwner *owner, const RsRoom *room);
