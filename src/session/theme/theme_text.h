/* A field's value as a person types it, and back. */
#pragma once

#include "session/theme/theme_field.h"

/* `value` may be NULL. The caller frees the text. */
char *rs_theme_text_print(const RsThemeField *field, const cJSON *value);
/* A new value from text that is not empty. */
cJSON *rs_theme_text_parse(const RsThemeField *field, const char *text, GError **error);
