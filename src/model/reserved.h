/* The words that format 2 takes for itself. In format 1 they are the user's own, and they stay so
 * when a room moves to format 2: it then says `object (own): ...`, `tags: part (own)` and
 * `at: 4,0 "id"=7`. */
#pragma once

#include "model/field.h"

#define RS_PART_TAG "part"

/* The field of a reserved key of an `at:` line: id, lock, one_way, secret or socket. Else NULL. */
const RsField *rs_reserved_field(const char *key);

typedef gboolean (*RsIsReserved)(const char *word);
gboolean rs_reserved_is_key(const char *word);
gboolean rs_reserved_is_tag(const char *word);

/* How format 2 writes a word of the user's own. The caller frees it. */
char *rs_reserved_escape(const char *word, RsIsReserved is_reserved);
/* The reverse, in place. */
void rs_reserved_unescape(char *word, RsIsReserved is_reserved);
