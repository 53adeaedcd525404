/* Errors that name file, place and cause. A GError's message is the whole line that a person
 * reads: "file:line:column: error: what is wrong, and what to do". */
#pragma once

#include <glib.h>

#define RS_ERROR (rs_error_quark())
GQuark rs_error_quark(void);

typedef enum {
    RS_ERROR_INPUT,   /* the content is wrong */
    RS_ERROR_FILE,    /* the file could not be read or written */
    RS_ERROR_CHANGED, /* the file no longer holds what was read from it */
} RsErrorCode;

/* Sets an RS_ERROR_INPUT and returns FALSE. Lines and columns count from 1; a line of 0 leaves the
 * place out, and a NULL `path` the file too. */
gboolean rs_error_at(GError **error, const char *path, int line, int column, const char *format,
                     ...) G_GNUC_PRINTF(5, 6);

/* Sets an RS_ERROR_FILE, "PATH: error: cannot ACTION: REASON", and returns FALSE. */
gboolean rs_error_file(GError **error, const char *path, const char *action, const char *reason);

/* The part of the message after "error: ". It borrows from `error`. */
const char *rs_error_cause(const GError *error);

/* The system's reason at the end of a GLib message, which may name a temporary file before that. It
 * borrows from `error`. */
const char *rs_error_system_reason(const GError *error);

/* Whether one slip of the fingers turns `meant` into `typed`. */
gboolean rs_error_is_typo(const char *typed, const char *meant);

/* What to say after an unknown `name`: `did you mean "x"?` when one of the NULL-terminated `known`
 * is near it, else the first few of them. The caller frees it. */
char *rs_error_suggest(const char *name, const char *const *known);
