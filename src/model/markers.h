/* The marker set: what can be painted. Six markers are built in; markers.json adds and restyles.
 * A set never changes once made, so threads may share it. */
#pragma once

#include <glib.h>

#define RS_MARKERS_FILE "markers.json"
#define RS_MARKERS_MAX 64

/* A room's cell holds a place in its marker set. These places are the same in every set, and the
 * first five are also what a marker can behave as. */
typedef enum {
    RS_OUTSIDE,
    RS_WALL,
    RS_FLOOR,
    RS_PIT,
    RS_DOOR,
    RS_START,
    RS_END,
    RS_BUILT_IN_MARKERS,
} RsBuiltInMarker;

typedef struct {
    gunichar character;
    char *name;
    guint32 colour;    /* 0xrrggbb */
    guint8 behaves_as; /* RS_OUTSIDE to RS_DOOR */
    char *entity;      /* the type of entity that it spawns, or NULL */
} RsMarker;

typedef struct RsKinds RsKinds; /* model/kinds.h */

typedef struct {
    int count;
    RsMarker markers[RS_MARKERS_MAX];
    guint8 behaves_as[RS_MARKERS_MAX]; /* markers[i].behaves_as, packed for inner loops */
    gint8 by_ascii[128];               /* rs_markers_by_character() for ASCII */
    char *path;                        /* NULL for the built-in set */
    RsKinds *kinds;                    /* of the same rooms; never NULL */
} RsMarkers;

RsMarkers *rs_markers_new_built_in(void);
RsMarkers *rs_markers_load(const char *path, GError **error);
RsMarkers *rs_markers_parse(const void *bytes, gsize size, const char *path, GError **error);
/* The set for rooms in `folder`: the nearest markers.json at or above it, up to the library's root
 * where a roomsmith.json marks one; else the built-in set. Its kinds are found in the same way; any
 * other set has the built-in ones. */
RsMarkers *rs_markers_for_folder(const char *folder, GError **error);
/* A new set with the same markers and other kinds. */
RsMarkers *rs_markers_with_kinds(const RsMarkers *markers, const RsKinds *kinds);
RsMarkers *rs_markers_ref(const RsMarkers *markers);
void rs_markers_unref(RsMarkers *markers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsMarkers, rs_markers_unref)

/* The markers.json that gives these `count` markers, outside and the built-in six first. Parse it
 * to learn whether they are valid. The caller frees it. */
char *rs_markers_print(const RsMarker *markers, int count);
/* The same as bytes to replace the file `path` with: it keeps that file's comments, layout and
 * encoding wherever they still hold. There need be no such file. */
GBytes *rs_markers_reprint(const char *path, const RsMarker *markers, int count);

/* A GEqualFunc: whether two sets have the same markers in the same places. */
gboolean rs_markers_equal(gconstpointer first, gconstpointer second);
/* The same, and whether their kinds are equal too. */
gboolean rs_markers_and_kinds_equal(gconstpointer first, gconstpointer second);

/* What a word of a set, such as "walkable", stands for in any letter case: bit N is the behaviour
 * N. It is 0 for any other word. `spelling`, unless NULL, gets the word as the manual has it. */
int rs_markers_behaviours_of_word(const char *word, const char **spelling);

/* A marker's place, or -1. A letter that is no marker stands for the marker in its other case. */
int rs_markers_by_character(const RsMarkers *markers, gunichar character);
/* A marker's place, or -1. "outside" is a name too. */
int rs_markers_by_name(const RsMarkers *markers, const char *name);
/* "# wall, . floor, ...", for messages. The caller frees it. */
char *rs_markers_describe(const RsMarkers *markers);

static inline gboolean rs_markers_walkable(const RsMarkers *markers, guint8 marker)
{
    return markers->behaves_as[marker] == RS_FLOOR || markers->behaves_as[marker] == RS_DOOR;
}

/* Floor or pit: the inside of a room, which doors open onto. */
static inline gboolean rs_behaviour_is_ground(guint8 behaviour)
{
    return behaviour == RS_FLOOR || behaviour == RS_PIT;
}
