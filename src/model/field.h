/* A field: the type that kinds.json gives a value. Values are texts everywhere, and each has one
 * clean form:
 *
 *   int 3    float 1.5    bool true    colour #cc4444 or #cc444480    cell 2,1    path 2,1 6,1
 *   ref gate    an enum's value    any text
 *
 * A list is joined by rs_list_join(), but a list of cells is written as a path is. Errors here have
 * a cause and no place. */
#pragma once

#include "io/buffer.h"
#include "model/move.h"

#include <cJSON.h>

typedef enum {
    RS_FIELD_INT,
    RS_FIELD_FLOAT,
    RS_FIELD_BOOL,
    RS_FIELD_TEXT,
    RS_FIELD_COLOUR,
    RS_FIELD_CELL,
    RS_FIELD_PATH,
    RS_FIELD_REF,
    RS_FIELD_ENUM,
} RsFieldType;

typedef struct {
    const char *name;
    const char *const *values; /* NULL-terminated */
} RsEnum;

typedef struct {
    const char *name;
    RsFieldType type;
    const RsEnum *choices; /* of an enum */
    gboolean is_list, required;
    const char *fallback;  /* the default, in its clean form; or NULL */
    double min, max;       /* of a number; infinite when not given */
    const char *const *to; /* the kinds that a ref may name; NULL for any */
} RsField;

/* "int" to "ref" in the order of RsFieldType, then NULL. */
extern const char *const rs_field_type_names[];
/* north, east, south and west. A value of this enum turns with its room. */
extern const RsEnum rs_enum_direction;

/* One of rs_field_type_names, or the enum's name. */
const char *rs_field_type_name(const RsField *field);
/* The clean form of `text`, or NULL when it is not of the field's type. The caller frees it. */
char *rs_field_clean(const RsField *field, const char *text, GError **error);
/* The same, and NULL too for a number out of range. */
char *rs_field_clean_in_range(const RsField *field, const char *text, GError **error);
/* The items of a clean value: one, unless the field is a list. The caller frees them. */
GStrv rs_field_items(const RsField *field, const char *clean);
/* The reverse, for NULL-terminated `items`. The caller frees it. */
char *rs_field_join(const RsField *field, const char *const *items);

/* A clean value as JSON: a cell is [x, y], a path a list of those, a list a list. */
void rs_field_write_json(const RsField *field, const char *clean, RsBuffer *out);
/* The reverse, for rs_field_clean() to judge. It takes a value's text too. The caller frees it. */
char *rs_field_text_of_json(const RsField *field, const cJSON *json);

/* Whether its values change when their room is moved or turned. */
gboolean rs_field_moves(const RsField *field);
/* Moves the cells or turns the direction in `*text`. Any other value stays, and so does one that is
 * not of its type. `field` may be NULL. */
void rs_field_move(const RsField *field, const RsMove *move, char **text);
/* The field of that name among `fields` (RsField *), or NULL. */
const RsField *rs_fields_find(const GPtrArray *fields, const char *name);
