/* Edits of a kinds.json. Each keeps the file whole: a kind's children and the refs to it follow its
 * name, and defaults follow their types. What is renamed or removed is also listed in the JSON,
 * under RS_KINDS_STEPS, so that undo and drafts carry it; batch/kinds_change.h takes it from there.
 */
#pragma once

#include "io/json.h"
#include "model/kinds.h"

/* A list of {"part", "of", "from", "to"}. `of` holds an enum's name, the kinds that have a field
 * (none for a room's), or the children of a kind. A removal has no `to`. It is never saved. */
#define RS_KINDS_STEPS "$steps"

typedef enum {
    RS_KINDS_ADD,    /* a field has the type `text` */
    RS_KINDS_RENAME, /* to `text` */
    RS_KINDS_REMOVE,
    /* A kind's or a field's `key` becomes `text`, or goes if that is NULL or empty. A field's
     * "type" may end in [] for a list. "on" and "to" have commas, and "size" is "3x2". */
    RS_KINDS_SET,
} RsKindsVerb;

typedef enum {
    RS_KINDS_KIND,
    RS_KINDS_FIELD, /* of the kind `owner`; with NULL, of rooms */
    RS_KINDS_ENUM,
    RS_KINDS_VALUE, /* of the enum `owner` */
} RsKindsPart;

/* "kind", "field", "enum" and "value". */
extern const char *const rs_kinds_part_names[];

/* It borrows its strings. */
typedef struct {
    RsKindsVerb verb;
    RsKindsPart part;
    const char *owner, *name, *text, *key;
} RsKindsEdit;

/* A copy of `json` with the edit made. It is NULL when that would be no valid kinds.json, and the
 * error then has a cause and no place. */
cJSON *rs_kinds_edit_apply(const cJSON *json, const RsKindsEdit *edit, GError **error);
/* What JSON that may list steps declares. */
RsKinds *rs_kinds_edit_read(const cJSON *json, const char *path, GError **error);

/* The entry of a kind, or of one of its fields unless `field` is NULL. With a NULL `kind` it is a
 * room field's. It is NULL for what is only inherited or built in. */
cJSON *rs_kinds_edit_entry(const cJSON *json, const char *kind, const char *field);
/* The enum of that name that the file declares, or NULL. */
const RsEnum *rs_kinds_edit_enum(const RsKinds *kinds, const char *name);

/* For kinds_*.c. Gives `child` the members of `parent` that it lacks, and so within the members
 * "fields" and "properties". */
void rs_kinds_edit_hand_down(const cJSON *parent, cJSON *child);
void rs_kinds_edit_rename_member(cJSON *member, const char *name);
/* A clean value of `field` as JSON. */
cJSON *rs_kinds_edit_value(const RsField *field, const char *clean);
/* Gives the field that `edit` names, which is `field`, another type, list or default. */
gboolean rs_kinds_edit_set_field(cJSON *json, const RsKinds *kinds, const RsField *field,
                                 const RsKindsEdit *edit, GError **error);
gboolean rs_kinds_edit_set_kind(cJSON *entry, const RsKindsEdit *edit, GError **error);
/* The member `key` of `parent`, which is made an empty object if it is not there. */
cJSON *rs_kinds_edit_section(cJSON *parent, const char *key);
