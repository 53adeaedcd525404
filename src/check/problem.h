/* A problem: something wrong with a room or a theme, with a stable code and a place. */
#pragma once

#include "model/room.h"
#include "model/settings.h"

typedef enum {
    RS_PROBLEM_UNREADABLE,
    RS_PROBLEM_OPEN_OUTLINE,
    RS_PROBLEM_DOOR_IN_CORNER,
    RS_PROBLEM_DOOR_LEADS_NOWHERE,
    RS_PROBLEM_DOOR_UNREACHABLE,
    RS_PROBLEM_END_UNREACHABLE,
    RS_PROBLEM_FLOOR_UNREACHABLE,
    RS_PROBLEM_SEVERAL_STARTS,
    RS_PROBLEM_DOOR_WIDTH_UNMATCHED,
    RS_PROBLEM_CELL_UNDRAWN,
    RS_PROBLEM_PIN_STALE,
    RS_PROBLEM_ART_CLIPPED,
    RS_PROBLEM_MARKER_UNTHEMED,
    RS_PROBLEM_COLLIDER_GAPS,
    RS_PROBLEM_TILE_UNUSED,
    RS_PROBLEM_UNKNOWN_CHECK,
    RS_PROBLEM_UNKNOWN_KIND,
    RS_PROBLEM_BAD_FIELD,
    RS_PROBLEM_DANGLING_REF,
    RS_PROBLEM_DUPLICATE_ID,
    RS_PROBLEM_OBJECT_MISPLACED,
    RS_PROBLEM_OBJECT_UNREACHABLE,
    RS_PROBLEM_NEEDS_FORMAT_2,
    RS_PROBLEM_BAD_PART,
    RS_PROBLEM_ROLL_ON_OUTLINE,
    RS_PROBLEM_ROLL_UNPROVEN,
    RS_PROBLEM_UNWINNABLE,
    RS_PROBLEM_SOFT_LOCK,
    RS_PROBLEM_UNPROVEN,
    RS_PROBLEM_NEVER_ENTERED,
    RS_PROBLEM_MISSPELT_KEY,
    RS_PROBLEM_MISSPELT_LIST,
    RS_PROBLEM_PROPERTY_UNUSED,
    RS_PROBLEM_CODES,
} RsProblemCode;

/* A set of codes: bit N is code N. */
typedef guint64 RsProblemSet;
#define RS_PROBLEM_BIT(code) ((RsProblemSet)1 << (code))

typedef struct {
    const char *code;  /* "open-outline" */
    const char *title; /* "Open outline" */
    gboolean is_error; /* else a warning */
} RsProblemKind;

/* One roll of a room, which the problems that it has share. */
typedef struct {
    RsRoom *room; /* a plain one */
} RsExample;

/* Takes `room`. */
RsExample *rs_example_new(RsRoom *room);
RsExample *rs_example_ref(RsExample *example);
void rs_example_unref(RsExample *example);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsExample, rs_example_unref)

typedef struct {
    RsProblemCode code;
    int x, y;           /* the cell; -1,-1 for a problem that is not on one */
    int line, column;   /* in the file as it was read, from 1; 0 when unknown */
    char *message;      /* what is wrong, and how to mend it */
    guint object;       /* the place, from 1, of the room's object that it is about; else 0 */
    RsExample *example; /* when only some rolls have it; else NULL */
} RsProblem;

/* A list keeps at most this many problems of one code. */
#define RS_PROBLEMS_MAX_OF_CODE 1000

const RsProblemKind *rs_problem_kind(RsProblemCode code);
/* The code of that name in any letter case, or -1. */
int rs_problem_code_find(const char *name);
/* What to say after an unknown code. The caller frees it. */
char *rs_problem_code_suggest(const char *name);
/* The known codes among `names`, which may be NULL: a library's or a room's `checks_off`.
 * `unreadable` cannot be switched off, and is left out. */
RsProblemSet rs_problem_set_from_names(GStrv names);
/* What a library does not check: its `checks_off`, and `art-clipped` when it exports margins. */
RsProblemSet rs_problem_set_off_in(const RsSettings *settings);
/* The codes that are errors. */
RsProblemSet rs_problem_set_errors(void);

/* An empty array of RsProblem that frees their messages. */
GArray *rs_problems_new(void);
/* Adds a problem on the cell x,y, and returns it. `room`, which may be NULL, gives its line. */
RsProblem *rs_problems_add(GArray *problems, RsProblemCode code, const RsRoom *room, int x, int y,
                           const char *format, ...) G_GNUC_PRINTF(6, 7);
/* Row by row, then by code. */
void rs_problems_sort(GArray *problems);
/* The codes that occur. */
RsProblemSet rs_problems_codes(const GArray *problems);

/* "PATH:LINE:COLUMN: error: MESSAGE [CODE]", and under it the rows of a small example. The caller
 * frees it. */
char *rs_problem_print(const RsProblem *problem, const char *path);
