/* Ids, and the references that name them. An entity that was given no id gets one from what it is:
 * "door_8_2" from a cell counted from the origin, "grunt_5f0c1a2e" from an object's own line. So no
 * edit of something else changes it. */
#pragma once

#include "model/entity.h"

/* The ids that the room's lines give (a set of texts that it owns). */
GHashTable *rs_room_given_ids(const RsRoom *room);
/* `wanted`, or "gate_2" and so on where `taken` has it. It is added to `taken`, which owns it. */
const char *rs_ids_take_unique(GHashTable *taken, const char *wanted);
/* The id that the entity was given. One that has none is first given a new one, named for its type,
 * which changes the room. `entity` is of this room. The caller frees it. */
char *rs_room_give_id(RsRoom *room, const RsEntity *entity);

/* What becomes of one target: the id itself, another that lasts, or NULL to cut the reference. */
typedef const char *(*RsRetarget)(const char *id, gpointer data);
/* Passes each target in `*text` through `retarget`, if `field` is a ref. A lone ref that is cut
 * leaves NULL. `field` may be NULL. Returns how many were cut. */
int rs_field_retarget(const RsField *field, char **text, RsRetarget retarget, gpointer data);
/* The same for every ref of the room's objects, properties and fields; those left NULL go. */
void rs_room_retarget(RsRoom *room, RsRetarget retarget, gpointer data);

/* The ids of one list of entities, for entity.c. */
typedef struct RsIds RsIds;
RsIds *rs_ids_new(const RsRoom *room);
void rs_ids_free(RsIds *ids);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsIds, rs_ids_free)
/* The first entity to be given an id gets it. An entity's second id names it too. */
void rs_ids_give(RsIds *ids, RsEntity *entity, const char *id);
void rs_ids_derive(RsIds *ids, RsEntity *entity, const char *type);
/* Makes each ref to a second id hold the first. */
void rs_ids_settle_refs(const RsIds *ids, GArray *entities);
