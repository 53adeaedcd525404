/* The words of a room's header lines. Double quotes keep blanks in a word, and within them a
 * backslash escapes \, ", n and r. */
#pragma once

#include "model/value.h"

/* Splits off the next word, or gives NULL. `equals`, unless NULL, gets the place of its first "="
 * outside quotes, or -1. The caller frees it. */
char *rs_words_take(const char **text, int *equals);
/* Splits off "X,Y", which may have spaces around its comma. */
gboolean rs_words_take_cell(const char **text, int *x, int *y);
/* Splits off `key=value`, whose texts the caller then owns. Words with no "=" belong to the value
 * before them: `text=Keep out`. */
gboolean rs_words_take_value(const char **text, RsValue *value);
/* Whether every quote that opens is closed. */
gboolean rs_words_quotes_close(const char *text);

/* In quotes where it needs them. */
void rs_words_append(GString *line, const char *word);
/* Appends ` key=value`. */
void rs_words_append_value(GString *line, const char *key, const char *value);
