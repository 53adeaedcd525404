/* Rolling: from a room with rolls, weighted objects and parts to a plain room. It is a pure
 * function of the room, the parts that it is bound to (model/parts.h) and a seed. */
#pragma once

#include "model/room.h"
#include "roll/choice.h"

/* The plain room, whose `seed` is `seed`. It keeps the room's `path` and `source`, so that it saves
 * with the lines that still hold. It fails at the line of a slot or a `when` that has a fault. */
RsRoom *rs_roll(const RsRoom *room, guint32 seed, GError **error);
/* The same for a room that may have faults, as one that is being edited: such a slot stays empty,
 * and such a `when` holds. */
RsRoom *rs_roll_anyway(const RsRoom *room, guint32 seed);
/* The same with the check's own roller, which leaves no choice open. */
RsRoom *rs_roll_with(const RsRoom *room, RsRoller *roller);

/* Takes `room`, which may be NULL, and gives its roll for its own seed: itself, if it is plain. */
RsRoom *rs_roll_own(RsRoom *room, GError **error);

/* Takes `room`, which may be NULL, and gives the same as rs_roll_own(), faults or not. */
RsRoom *rs_roll_own_anyway(RsRoom *room);
/* For each object of `plain`, a roll of `room`: the place, from 1, of the room's object that it
 * came from; 0 for a part's. The caller frees it. */
guint *rs_roll_object_origins(const RsRoom *room, const RsRoom *plain);

/* Why a slot cannot be filled, or what is wrong with a `when`; or NULL. The caller frees it. */
char *rs_when_fault(const RsRoom *room, const char *when);
char *rs_slot_fault(const RsRoom *room, const RsPartSlot *slot);

/* How many ways its choices can fall. Two of them may look alike. */
double rs_roll_count(const RsRoom *room);
/* "60 possible rooms", or "about 10^14 possible rooms". The caller frees it. */
char *rs_roll_describe_count(const RsRoom *room);
