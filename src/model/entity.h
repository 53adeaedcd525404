/* A room's entities: its doors, what its markers spawn, and its objects, each with an id and typed
 * properties. The editor, the check, the playtest and every export take them from here. */
#pragma once

#include "model/door.h"

/* How a format with only plain types writes a property. */
typedef enum {
    RS_VALUE_STRING,
    RS_VALUE_INT,
    RS_VALUE_FLOAT,
    RS_VALUE_BOOL,
} RsValueType;

typedef struct {
    const char *name;
    RsValueType type; /* a list, and all but numbers and booleans, is a string */
    const char *text; /* the clean form (field.h); a number or boolean as JSON writes it */
    /* NULL when no kind declares it, or its text is not of the field's type. */
    const RsField *field;
    gboolean is_given; /* by the room, and not by a default, the marker or the theme */
    char *owned;       /* private */
} RsProperty;

typedef struct {
    const char *type;       /* "door", "start", a marker's entity, a kind, or the theme's word */
    char *id;               /* unique in the room; see docs/objects.md */
    gboolean id_is_given;   /* only such an id can be referred to */
    const RsKind *kind;     /* or NULL */
    const RsObject *object; /* NULL unless it is one */
    RsPoint cell;           /* where it begins; a door's first cell */
    RsObjectShape shape;    /* a polygon's corners are its object's `points` */
    RsBox box;              /* in cells */
    int facing;             /* an object's or a door's RsDirection, or RS_NO_FACING */
    /* RsProperty, no name twice: the theme's, the room's over them, then the kind's defaults. An
     * end has "kind": "stairs" or "amulet". A door painted with a marker other than `door` has
     * "marker", that marker's name. A ref holds the `id` of its target. */
    GArray *properties;
    RsDoor door; /* `door.cells` is NULL unless it is a door */

    /* What a theme adds: see resolve/entities.h. */
    RsPlace middle;    /* in pixels, plus the theme's offset */
    int x, y;          /* the same, rounded down */
    const char *scene; /* the Godot scene that it stands for, or NULL */
    int collider;      /* private: see rs_entity_colliders() */
} RsEntity;

/* Every entity (RsEntity): doors, then those of markers row by row, then objects in their order.
 * They borrow from the room. */
GArray *rs_room_entities(const RsRoom *room);

/* How a theme takes part. */
typedef struct {
    guint64 markers; /* bit N: the marker in place N gives an entity, though its set names none */
    /* Called before the room's values are applied. `marker` is -1 for an object; a door painted
     * with another marker is dressed as RS_DOOR first. */
    void (*dress)(RsEntity *entity, int marker, gconstpointer data);
    /* Appends its own, made with rs_entity_on(), after all others. */
    void (*add)(GArray *entities, gconstpointer data);
    gconstpointer data;
} RsEntityTheme;

GArray *rs_room_entities_themed(const RsRoom *room, const RsEntityTheme *theme);
RsEntity rs_entity_on(const char *type, RsRect cells);
/* Sets a property from a string, number or boolean, whose key names it and which must last. */
void rs_entity_set_json(RsEntity *entity, const cJSON *value);

/* Each is NULL when there is none. */
const RsProperty *rs_properties_find(const GArray *properties, const char *name);
const char *rs_entity_text(const RsEntity *entity, const char *name);
/* The first with that id. */
const RsEntity *rs_entities_find(const GArray *entities, const char *id);
/* Whether it is of that type, or of that kind or one that extends it. Any door is a "door". */
gboolean rs_entity_is(const RsEntity *entity, const char *name);

/* The room's header lines that are no keys of ours (RsProperty), no name twice, typed where the
 * kinds declare them and with their defaults. They borrow from the room. */
GArray *rs_room_values(const RsRoom *room);
/* A property as JSON, with cells, paths and lists as lists. */
void rs_property_write_json(const RsProperty *property, RsBuffer *out);
