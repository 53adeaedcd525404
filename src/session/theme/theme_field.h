/* The keys of the theme language that are edited as a form: one table, read and written as text. */
#pragma once

#include "session/theme/theme_slot.h"

typedef enum {
    RS_PART_THEME = 1,
    RS_PART_MARKER = 2,
    RS_PART_RULE = 4,
    RS_PART_STAMP = 8,
    RS_PART_TILE = 16,
    RS_PART_BLOCK = 32, /* a slot's entry, as a layout */
    RS_PART_KIND = 64,
} RsThemePartType;

/* One object of a theme. It borrows its strings. */
typedef struct {
    RsThemePartType type; /* 0 for none */
    RsThemeSlot slot;     /* of a marker, rule, stamp or block */
    const char *name;     /* of a tile or kind */
} RsThemePart;

/* It borrows from the document's view; NULL when the theme says nothing about the part yet. */
const cJSON *rs_theme_part_get(const RsThemeDocument *document, RsThemePart part);
/* The same in the document's own JSON, to edit and commit; NULL as for rs_theme_rule_own(). */
cJSON *rs_theme_part_own(RsThemeDocument *document, RsThemePart part);

typedef enum {
    RS_THEME_FIELD_TEXT,
    RS_THEME_FIELD_FLAG,       /* "yes", or empty */
    RS_THEME_FIELD_CHOICE,     /* one of its choices, of which the first is for no value */
    RS_THEME_FIELD_WORDS,      /* "wall, door"; its choices are suggestions */
    RS_THEME_FIELD_NUMBERS,    /* `count` whole numbers: "4, 1" */
    RS_THEME_FIELD_PERCENT,    /* stored from 0 to 1 */
    RS_THEME_FIELD_POINTS,     /* "0,4 16,4 8,16" */
    RS_THEME_FIELD_PROPERTIES, /* radius=48, label="a, b" */
    RS_THEME_FIELD_SHAPE,      /* a choice among the forms of a collider */
    RS_THEME_FIELD_SHAPES,     /* "rect 0 0 8 16; ellipse 8 8 8 8 fall"; it shows only for a list */
} RsThemeFieldType;

typedef struct {
    guint parts;       /* the RsThemePartType that have it */
    const char *group; /* the fold that it lies in; NULL for a field that always shows */
    const char *label;
    const char *key; /* "noise/size" is a key of a member */
    RsThemeFieldType type;
    const char *usual; /* what no value means */
    const char *tip;
    int count;
    const char *choices; /* with spaces between; @layers, @entries and @sets are the theme's */
    const char *needs;   /* it shows only while the part has this key */
} RsThemeField;

/* The table ends with a NULL label. */
const RsThemeField *rs_theme_fields(void);
/* The field for `key` in parts of that type, or NULL. */
const RsThemeField *rs_theme_field_find(RsThemePartType type, const char *key);
gboolean rs_theme_field_applies(const RsThemeDocument *document, RsThemePart part,
                                const RsThemeField *field);

/* The value, borrowed, or NULL. */
const cJSON *rs_theme_field_value(const RsThemeDocument *document, RsThemePart part,
                                  const char *key);
/* The caller frees the list. */
GStrv rs_theme_field_choices(const RsThemeDocument *document, const RsMarkers *markers,
                             const RsThemeField *field);
/* Empty when it has no value. The caller frees it. */
char *rs_theme_field_get(const RsThemeDocument *document, RsThemePart part,
                         const RsThemeField *field);
/* One undo step; empty text removes the value. It fails, and changes nothing, when the text is not
 * of the field's type. A value that the theme cannot have becomes the document's `error`. */
gboolean rs_theme_field_set(RsThemeDocument *document, const RsMarkers *markers, RsThemePart part,
                            const RsThemeField *field, const char *text, GError **error);
