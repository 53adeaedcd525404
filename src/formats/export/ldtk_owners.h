/* What has fields in an LDtk project: its levels, and each type of entity. LDtk gives every
 * instance all of its owner's fields, so they are gathered from all rooms before one is written. */
#pragma once

#include "formats/export/values.h"

typedef struct {
    char *name;
    RsValueType type; /* one that holds the values of all instances */
    char *identifier;
    int uid;
} RsLdtkField;

typedef struct {
    char *name;
    guint32 colour;
    gboolean is_area;
    GPtrArray *fields;   /* RsLdtkField, in the order they were met */
    GHashTable *by_name; /* the same */
    char *identifier;
    int uid;
} RsLdtkOwner;

typedef struct {
    RsLdtkOwner *level, *collider;
    GPtrArray *entities; /* RsLdtkOwner, in the order they were met */
    GHashTable *by_name; /* the same */
} RsLdtkOwners;

RsLdtkOwners *rs_ldtk_owners_new(void);
void rs_ldtk_owners_free(gpointer owners);

/* The entity of that type. The first adds it if need be, and the second may give NULL. */
RsLdtkOwner *rs_ldtk_owners_add(RsLdtkOwners *owners, const char *type);
const RsLdtkOwner *rs_ldtk_owners_find(const RsLdtkOwners *owners, const char *type);
/* Gives it a field for each of `properties` (RsProperty). */
void rs_ldtk_owner_note(RsLdtkOwner *owner, const GArray *properties);

/* New owners with all that those in `surveys` have. Only these have identifiers and uids. A uid
 * comes from its name, so that it stays while other rooms change. */
gpointer rs_ldtk_owners_join(const RsExportGroup *group, const GPtrArray *surveys);
