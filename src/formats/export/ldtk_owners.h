/* What has fields in an LDtk project: its levels, and each type of entity. LDtk gives every
 * instance all of its owner's fields, so they are gathered from all rooms before one is written. */
#pragma once

#include "formats/export/values.h"

typedef struct {
    const RsEnum *declared;
    GPtrArray *values; /* their identifiers */
    char *identifier;
    int uid;
} RsLdtkEnum;

/* Properties of one name are one field, unless kinds give them different types, or only some one.
 */
typedef struct {
    char *name;
    const RsField *declared; /* or NULL */
    RsValueType type;        /* of one that is not declared: it holds the values of all instances */
    const RsLdtkEnum *choices; /* or NULL */
    char *identifier;
    int uid;
} RsLdtkField;

typedef struct {
    char *name;
    const RsKind *kind; /* the first that was met, or NULL */
    gboolean is_area, is_door;
    GPtrArray *fields; /* RsLdtkField, in the order they were met */
    char *identifier;
    int uid;
    char *tags; /* as a JSON list: the names by which a ref may ask for it */
    char colour[8];
} RsLdtkOwner;

typedef struct {
    RsLdtkOwner *level, *collider;
    GPtrArray *entities; /* RsLdtkOwner, in the order they were met */
    GHashTable *by_name; /* the same */
    GPtrArray *enums;    /* RsLdtkEnum */
    GPtrArray *kinds;    /* RsKinds, which the rest borrow from */
} RsLdtkOwners;

/* For a room with those kinds, which may be NULL. */
RsLdtkOwners *rs_ldtk_owners_new(const RsKinds *kinds);
void rs_ldtk_owners_free(gpointer data);

/* Adds the entity's type if need be. */
RsLdtkOwner *rs_ldtk_owners_add(RsLdtkOwners *owners, const RsEntity *entity);
const RsLdtkOwner *rs_ldtk_owners_find(const RsLdtkOwners *owners, const char *type);
/* Gives it a field for each of `properties` (RsProperty). */
void rs_ldtk_owner_note(RsLdtkOwner *owner, const GArray *properties);
/* A GEqualFunc: whether an RsLdtkField is the one for an RsProperty. */
gboolean rs_ldtk_field_holds(gconstpointer holder, gconstpointer held);

/* New owners with all that those in `surveys` have, and every kind that can be placed. Only these
 * have enums, tags, identifiers and uids. A uid comes from its name, so that it stays while other
 * rooms change. */
gpointer rs_ldtk_owners_join(const RsExportGroup *group, const GPtrArray *surveys);
