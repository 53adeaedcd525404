/* Errors that name file, place and cause. A GError's message is the whole line that a person
 * reads: "file:line:column: error: what is wrong, and what to do". Code reads the parts with
 * rs_error_place() and rs_error_cause(), never from the message. */
#pragma once

#include "base/array.h"

/* In a function like printf(): the text that `format` and the arguments after it make. The caller
 * frees it. */
#define RS_FORMAT_ARGUMENTS(format)                            \
    G_GNUC_EXTENSION({                                         \
        va_list arguments;                                     \
        va_start(arguments, format);                           \
        char *formatted = g_strdup_vprintf(format, arguments); \
        va_end(arguments);                                     \
        formatted;                                             \
    })

#define RS_ERROR (rs_error_quark())
GQuark rs_error_quark(void);

typedef enum {
    RS_ERROR_INPUT,   /* the content is wrong */
    RS_ERROR_FILE,    /* the file could not be read or written */
    RS_ERROR_CHANGED, /* the file no longer holds what was read from it */
} RsErrorCode;

/* Lines and columns count from 1. A part that is NULL or 0 is left out of the message. */
typedef struct {
    const char *file;
    int line, column;
} RsErrorPlace;

/* Sets an error and returns FALSE. */
gboolean rs_error_set(GError **error, RsErrorCode code, RsErrorPlace place, const char *cause);

/* Sets an RS_ERROR_INPUT and returns FALSE. */
gboolean rs_error_at(GError **error, const char *path, int line, int column, const char *format,
                     ...) G_GNUC_PRINTF(5, 6);

/* Sets an RS_ERROR_FILE, "PATH: error: cannot ACTION: REASON", and returns FALSE. */
gboolean rs_error_file(GError **error, const char *path, const char *action, const char *reason);

/* Gives the error that is already set this place, and returns FALSE. */
gboolean rs_error_locate(GError **error, const char *path, int line, int column);

/* Both borrow from `error`. An error of another domain has no place, and its message as cause. */
RsErrorPlace rs_error_place(const GError *error);
const char *rs_error_cause(const GError *error);

/* The system's words for a GFileError, whose message may name a temporary file. Where the code
 * tells nothing it is that message, borrowed. */
const char *rs_error_system_reason(const GError *error);

/* Whether one slip of the fingers turns `meant` into `typed`. */
gboolean rs_error_is_typo(const char *typed, const char *meant);

/* What to say after an unknown `name`: `did you mean "x"?` when one of the NULL-terminated `known`
 * is near it, else the first few of them. The caller frees it. */
char *rs_error_suggest(const char *name, const char *const *known);
