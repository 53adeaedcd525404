/* A theme's markers, rules and stamps, compiled for the resolver.
 *
 * All three become steps. A step finds the cells it applies to, and its drawing picks each one's
 * art. Steps lie on tracks, which hold one piece of art a cell: the first step to apply takes the
 * cell. Art is a list of cell-sized pieces, and a track has an output layer for each offset at
 * which its art has one. So every cell of every layer is written from exactly one cell of one
 * track, and any region can be resolved alone. */
#pragma once

#include "theme/theme.h"

/* How far from its cell a pattern can look. */
#define RS_PATTERN_REACH 4
/* How far from its cell a piece of art can lie. */
#define RS_ART_REACH 8
#define RS_FACE_MAX_HEIGHT 4
#define RS_STAMP_MAX_SIDE 8

typedef enum {
    RS_SET_BEHAVES,  /* `a` has a bit for each behaviour */
    RS_SET_NAMED,    /* the marker called `name` */
    RS_SET_DRAWN_AS, /* the markers that the entry called `name` draws */
    RS_SET_EITHER,   /* the sets `a` and `b`, which come earlier in the list */
    RS_SET_BOTH,
    RS_SET_EXCEPT,
} RsSetKind;

/* A set of markers. Which they are depends on the room's marker set. */
typedef struct {
    RsSetKind kind;
    int a, b;
    const char *name;
    const char *label; /* for explanations */
    gboolean names_outside;
} RsSet;

/* The first sets of every program. */
enum {
    RS_SET_ANY,
    RS_SET_OUTSIDE,
    RS_SET_GROUND, /* floor and pit: what a wall's roles look at by default */
};

typedef struct {
    gint8 dx, dy;
    guint16 piece; /* counted from 1 */
} RsArtPiece;

/* Art 0 draws nothing, and art N is tiles[N - 1]. After those come the parts of stamps. */
typedef struct {
    int tile; /* place in the theme's tiles */
    int count;
    RsArtPiece *pieces;
    int collider;  /* place in `colliders`, or -1 */
    int pin_track; /* -1 when it cannot be pinned */
    int layer;     /* the one that its tile names, or -1 */
} RsArt;

typedef struct {
    guint32 limit; /* the highest hash that picks this or an earlier one */
    int art;       /* for a stamp, the first of its parts, row by row */
} RsVariant;

typedef struct {
    const char *label; /* the role or slot; NULL for a plain tile */
    int count;
    RsVariant variants[];
} RsChoice;

/* What picks among a drawing's choices. */
typedef enum {
    RS_BY_NOTHING, /* always choice 0 */
    RS_BY_JOINS,   /* the mask of joined neighbours */
    RS_BY_GROUND,  /* the mask of floor and pit neighbours */
    RS_BY_DOOR,    /* rs_roles_door_situation() */
    RS_BY_CORNERS, /* the four cells around the cell's top left corner */
} RsDrawBy;

typedef struct {
    int dx, dy;
    int set;
} RsTest;

/* A pattern in one orientation. The step's `on` stands for the cell itself. */
typedef struct {
    RsTurn turn;
    int count;
    RsTest *tests;
} RsPattern;

typedef enum {
    RS_STEP_STAMP,
    RS_STEP_RULE,
    RS_STEP_FACE,
    RS_STEP_MARKER,
} RsStepKind;

typedef struct {
    const char *type; /* NULL for the marker set's */
    cJSON *properties;
    RsPoint offset;
} RsSpawn;

typedef struct {
    int size; /* 0 for no noise */
    guint32 salt;
    int above, below; /* of 65536 */
} RsNoise;

/* What decides which cells of a wall are its face. */
typedef struct {
    int height; /* 0 for no face */
    gboolean keep_top;
    int wall; /* the set that is the wall and all it joins */
} RsFace;

typedef struct {
    RsStepKind kind;
    const char *name;
    guint32 salt;
    const char *path;
    int line, column;
    int track;

    int on;
    int pattern_count;
    RsPattern patterns[8];
    gint64 chance; /* of 2^32 */
    RsPoint every, phase;
    gboolean top_row;
    RsNoise noise;
    GStrv tags;       /* or NULL */
    RsFace face;      /* on a face and on the top that goes with it */
    RsRect footprint; /* of a stamp, from the cell that its pattern is about */

    RsDrawBy by;
    int joins;                    /* a set, or -1. Rules and faces also join their own cells. */
    int ground;                   /* the set that wall roles take for floor and pit */
    const RsChoice *choices[256]; /* NULL draws nothing */
    const RsSpawn *spawn;         /* or NULL */
} RsStep;

typedef struct {
    const char *name; /* of the theme's layer that it is on */
    int rank;         /* higher is drawn later */
    gboolean has_spawns;
    gboolean is_dual;
    /* The output layer for each offset, or -1. */
    gint8 layer_at[2 * RS_ART_REACH + 1][2 * RS_ART_REACH + 1];
} RsTrack;

static inline int rs_track_layer(const RsTrack *track, int dx, int dy)
{
    return track->layer_at[dy + RS_ART_REACH][dx + RS_ART_REACH];
}

/* Shapes in each orientation. A NULL `kind` stands for what the cell's marker behaves as. */
typedef struct {
    int count;
    RsShape *shapes[8];
    guint8 inset_sides[8]; /* a bit for each RsDirection that an inset takes something from */
} RsCollider;

/* The first collider of every program covers its cell. */
#define RS_COLLIDER_FULL 0

/* An entry of the theme's "markers". */
typedef struct {
    const char *name;
    gboolean draws;
    int pin_track; /* where an opaque pin hides it, or -1 */
    int collider;  /* or -1 */
    int joins;     /* the set that its art goes on into, or -1 */
    const RsSpawn *spawn;
} RsEntry;

/* An entry of the theme's "kinds". */
typedef struct {
    const RsSpawn *spawn;
    int collider;      /* or -1 */
    const char *scene; /* or NULL */
} RsKindLook;

typedef struct RsProgram {
    GArray *sets;      /* RsSet */
    GArray *art;       /* RsArt */
    GPtrArray *steps;  /* RsStep: stamps, then rules, then faces and markers */
    GArray *tracks;    /* RsTrack */
    GArray *entries;   /* RsEntry */
    GArray *colliders; /* RsCollider */
    /* Where each output layer comes from. */
    struct {
        int track;
        RsPoint offset;
    } sources[RS_THEME_MAX_LAYERS];

    int stamp_count;
    int stamp_reach; /* the longest side of a stamp, less 1 */
    int reach;       /* how far from an edit a track's cell can change */
    gboolean has_dual, has_door_roles, has_tile_colliders, has_insets;
    /* For each piece from 0, the collider of the tile that has it on its own cell; or -1. */
    int *piece_colliders;

    GHashTable *tiles_by_name; /* -> art */
    GHashTable *kinds;         /* name -> RsKindLook */
    GHashTable *overlays;      /* name -> art */
    GHashTable *sprites;       /* name -> piece */
    /* These own what the rest points to. */
    GStringChunk *strings;
    GPtrArray *blocks;
    cJSON *properties;
} RsProgram;

static inline const RsStep *rs_program_step(const RsProgram *program, guint index)
{
    return program->steps->pdata[index];
}

static inline const RsTrack *rs_program_track(const RsProgram *program, int index)
{
    return &g_array_index(program->tracks, RsTrack, index);
}

static inline const RsArt *rs_program_art(const RsProgram *program, int index)
{
    return &g_array_index(program->art, RsArt, index);
}

RsProgram *rs_program_new(void);
void rs_program_free(RsProgram *program);
/* Zeroed memory, and a copy of a string, that last as long as the program. */
gpointer rs_program_alloc(RsProgram *program, gsize size);
const char *rs_program_keep(RsProgram *program, const char *text);
/* The entry of that name, or NULL. */
const RsEntry *rs_program_entry(const RsProgram *program, const char *name);
