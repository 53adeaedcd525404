/* Kinds: what objects can be placed, and the fields that they, entities and rooms have. kinds.json
 * declares them, and a room finds them at `room->markers->kinds`. A set never changes once made, so
 * threads may share it, and everything in it borrows from it. */
#pragma once

#include "model/field.h"
#include "model/markers.h"

#define RS_KINDS_FILE "kinds.json"
#define RS_KINDS_MAX 4096
#define RS_KIND_MAX_FIELDS 256

/* Built in. They are kinds of objects only, unless kinds.json names them too. */
#define RS_KIND_KEY "key"
#define RS_KIND_PASSAGE "passage"

/* What a kind does not say is its parent's, but for `is_abstract`. */
typedef struct RsKind RsKind;
struct RsKind {
    const char *name;
    const RsKind *parent;  /* or NULL */
    gboolean is_abstract;  /* only other kinds extend it */
    gboolean is_built_in;  /* and not in kinds.json */
    gboolean is_area;      /* an object of it that gives no size is 1x1, and no point */
    RsPlace size;          /* of a new area */
    const char *const *on; /* the words of its set of markers; NULL for the default */
    guint32 colour;        /* 0xrrggbb */
    const char *icon;      /* a path to open, or NULL */
    const char *group;     /* in the palette, or NULL */
    const char *scene;     /* the Godot scene that it stands for, or NULL */
    GPtrArray *fields;     /* RsField, its ancestors' first */
};

struct RsKinds {
    GPtrArray *kinds; /* RsKind, parents before their children; the built-in ones too */
    GPtrArray *enums; /* RsEnum */
    GPtrArray *room;  /* RsField: those of a room's header */
    char *path;       /* NULL for the built-in set */
    cJSON *json;      /* what the file says */
    char *text;       /* the same, printed */

    /* Private. */
    GHashTable *by_name;
    GPtrArray *blocks;
};

RsKinds *rs_kinds_new_built_in(void);
/* `path` names the bytes in errors, and icons are found from its folder. */
RsKinds *rs_kinds_parse(const void *bytes, gsize size, const char *path, GError **error);
/* The same for JSON in memory. */
RsKinds *rs_kinds_from_json(const cJSON *json, const char *path, GError **error);
RsKinds *rs_kinds_load(const char *path, GError **error);
RsKinds *rs_kinds_ref(const RsKinds *kinds);
void rs_kinds_unref(RsKinds *kinds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsKinds, rs_kinds_unref)

/* Whether two sets say the same. */
gboolean rs_kinds_equal(const RsKinds *a, const RsKinds *b);
/* A set with what `other` declares under names that `kinds` lacks. */
RsKinds *rs_kinds_unite(const RsKinds *kinds, const RsKinds *other, GError **error);
/* A kinds.json for another folder, which has no icons. The caller frees it. */
char *rs_kinds_print_without_icons(const RsKinds *kinds);

/* Each is NULL when there is none. A room's field is found in any letter case, as header keys are.
 */
const RsKind *rs_kinds_find(const RsKinds *kinds, const char *name);
const RsField *rs_kinds_room_field(const RsKinds *kinds, const char *key);
/* The kind that declares the fields of an entity that a marker or a theme gives. */
const RsKind *rs_kinds_find_declared(const RsKinds *kinds, const char *type);
/* What to say after an unknown kind, or field. The caller frees it. */
char *rs_kinds_suggest(const RsKinds *kinds, const char *name);
char *rs_fields_suggest(const GPtrArray *fields, const char *name);

/* Why `name` cannot be a kind's or an enum's, a field's, or a room field's; NULL when it can. */
const char *rs_kinds_refuse_name(const char *name);
const char *rs_kinds_refuse_field_name(const char *name);
const char *rs_kinds_refuse_room_field_name(const char *name);

/* These take a NULL `kind`. */
const RsField *rs_kind_field(const RsKind *kind, const char *name);
/* Whether it or one of its ancestors has that name. */
gboolean rs_kind_is(const RsKind *kind, const char *name);
/* Whether the same values mean the same in both. */
gboolean rs_kind_same_fields(const RsKind *a, const RsKind *b);

/* The markers that it may stand on: bit N is the marker in place N. `unknown`, unless NULL, gets a
 * word of its `on` that names no marker of the set, or NULL. */
guint64 rs_kind_ground(const RsKind *kind, gboolean is_area, const RsMarkers *markers,
                       const char **unknown);
