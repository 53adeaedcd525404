/* libroomsmith: load a room and a theme, resolve the room, and assemble dungeons, in a game.
 *
 * Text is UTF-8. Cells count from 0,0 at the top left, and y grows downwards. Everything that is
 * returned as `const` is borrowed from the object it came from. A place out of range gives NULL or
 * 0, and the `_free` functions take NULL.
 *
 * A function with an `error` returns NULL when it fails. Unless `error` is NULL, it then sets
 * `*error` to "file:line:column: error: cause", for the caller to give to roomsmith_free().
 *
 * Threads may share any object that none of them changes. Later releases may add fields to the end
 * of the structs here, so never step from one to the next by pointer arithmetic. */
#ifndef ROOMSMITH_H
#define ROOMSMITH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Of the library in use, such as "1.2.0". */
const char *roomsmith_version(void);
/* For errors and pictures. */
void roomsmith_free(void *memory);

typedef struct {
    int x, y;
} RoomsmithPoint;

typedef struct {
    double x, y;
} RoomsmithPlace;

/* A room: a grid of markers. A dungeon's level is one too. */
typedef struct RoomsmithRoom RoomsmithRoom;

RoomsmithRoom *roomsmith_room_load(const char *path, char **error);
/* Reads a room file's bytes, with the marker set of the folder `library`, or the built-in one. */
RoomsmithRoom *roomsmith_room_parse(const void *bytes, size_t size, const char *library,
                                    char **error);
/* The caller's own, to change and to free. A copy of a level outlives its dungeon. */
RoomsmithRoom *roomsmith_room_copy(const RoomsmithRoom *room);
void roomsmith_room_free(RoomsmithRoom *room);
int roomsmith_room_width(const RoomsmithRoom *room);
int roomsmith_room_height(const RoomsmithRoom *room);
/* The marker's name; beyond the grid it is "outside". */
const char *roomsmith_room_marker(const RoomsmithRoom *room, int x, int y);
bool roomsmith_room_walkable(const RoomsmithRoom *room, int x, int y);
/* False when the cell is beyond the grid, or the room's marker set has no such name. */
bool roomsmith_room_set_marker(RoomsmithRoom *room, int x, int y, const char *marker);
/* Another seed picks other variants, and rolls the room anew; it is loaded as the roll of its own
 * seed. Markers that were set stay. */
void roomsmith_room_set_seed(RoomsmithRoom *room, uint32_t seed);

/* A theme: one atlas of cell-sized tiles, and the layers that every finished room has. */
typedef struct RoomsmithTheme RoomsmithTheme;

typedef struct {
    const char *name;
    int x, y, width, height; /* on the atlas, in pixels */
    int frame_count;         /* 1 when still; else the frames are this tile and those after it */
    int frame_ms;            /* how long this frame shows; each frame has its own */
} RoomsmithTile;

/* Takes a bundled theme's name, a theme folder or a theme file. */
RoomsmithTheme *roomsmith_theme_open(const char *name_or_path, char **error);
void roomsmith_theme_free(RoomsmithTheme *theme);
int roomsmith_theme_tile_width(const RoomsmithTheme *theme);
int roomsmith_theme_tile_height(const RoomsmithTheme *theme);
/* Red, green, blue and straight alpha, a byte each, row by row with no padding. */
const uint8_t *roomsmith_theme_atlas(const RoomsmithTheme *theme, int *width, int *height);
/* The tile of a cell from roomsmith_finished_cell(); NULL for an empty one. */
const RoomsmithTile *roomsmith_theme_tile(const RoomsmithTheme *theme, uint32_t cell);
/* The same, but of an animated tile the frame that shows at `time_ms`. */
const RoomsmithTile *roomsmith_theme_tile_at(const RoomsmithTheme *theme, uint32_t cell,
                                             int64_t time_ms);
/* Layers count from 0, bottom first. */
const char *roomsmith_theme_layer_name(const RoomsmithTheme *theme, int layer);
/* Whether the layer is drawn over the player. */
bool roomsmith_theme_layer_above(const RoomsmithTheme *theme, int layer);

/* A finished room: what a theme makes of a room's markers. */
typedef struct RoomsmithFinished RoomsmithFinished;

/* A cell's top bits, as in Tiled: the diagonal flip is applied first. */
#define ROOMSMITH_FLIP_X 0x80000000U
#define ROOMSMITH_FLIP_Y 0x40000000U
#define ROOMSMITH_FLIP_DIAGONAL 0x20000000U

/* In pixels. */
typedef struct {
    const char *kind;  /* "wall", "pit" or the theme's own word */
    const char *shape; /* "rect", "ellipse" or "polygon" */
    int x, y, width, height;
    int point_count;              /* a polygon's corners... */
    const RoomsmithPoint *points; /* ...counted from x,y */
} RoomsmithCollider;

typedef struct {
    const char
        *type; /* "start", "end", "door", a kind, or a word from the marker set or the theme */
    int x, y;  /* its middle, in whole pixels */
    const char *facing;            /* "north", "east", "south" or "west"; NULL when it has none */
    int width;                     /* a door's run along the wall in cells; 0 for anything else */
    const char *id;                /* unique in the room */
    RoomsmithPoint cell;           /* where it begins */
    RoomsmithPlace middle;         /* in pixels, with any fraction */
    const char *shape;             /* "point", "rect", "ellipse" or "polygon" */
    RoomsmithPlace size;           /* of an area, in pixels; 0,0 for a point */
    int corner_count;              /* a polygon's corners... */
    const RoomsmithPlace *corners; /* ...in the room's pixels */
} RoomsmithEntity;

typedef struct {
    const char *name;
    /* "int", "float", "bool", "text", "colour", "cell", "path", "ref", or an enum's name. What no
     * kind declares is "text". */
    const char *type;
    bool is_list;
    int count; /* of its values: 1, unless it is a list */
} RoomsmithField;

typedef struct {
    const char *text;            /* of any type */
    double number;               /* an int or a float; 0 or 1 for a bool; 0xrrggbbaa for a colour */
    int entity;                  /* the index of a ref's target; else -1 */
    int cell_count;              /* 1 for a cell, any number for a path... */
    const RoomsmithPlace *cells; /* ...in cells */
} RoomsmithValue;

/* As an entity's index, this stands for the room, whose fields are its header's. */
#define ROOMSMITH_ROOM (-2)

/* It cannot fail, and does not need the room or the theme afterwards. */
RoomsmithFinished *roomsmith_resolve(const RoomsmithRoom *room, const RoomsmithTheme *theme);
void roomsmith_finished_free(RoomsmithFinished *finished);
/* 0 for nothing, else a tile counted from 1, under the flip bits. */
uint32_t roomsmith_finished_cell(const RoomsmithFinished *finished, int layer, int x, int y);
const RoomsmithCollider *roomsmith_finished_collider(const RoomsmithFinished *finished, int index);
const RoomsmithEntity *roomsmith_finished_entity(const RoomsmithFinished *finished, int index);
/* A property of the entity at `index` as text, such as "red", "3" or "true"; or NULL. */
const char *roomsmith_finished_entity_property(const RoomsmithFinished *finished, int index,
                                               const char *key);
/* The index of the entity with that id, or -1. */
int roomsmith_finished_find_entity(const RoomsmithFinished *finished, const char *id);
/* Whether the entity is of that kind, or of one that extends it. */
bool roomsmith_finished_entity_is(const RoomsmithFinished *finished, int index, const char *kind);
/* Its properties with their types, counted from 0. */
const RoomsmithField *roomsmith_finished_entity_field(const RoomsmithFinished *finished, int index,
                                                      int field);
/* The value of the property `key`; `item` is 0, or a place in a list. */
const RoomsmithValue *roomsmith_finished_entity_value(const RoomsmithFinished *finished, int index,
                                                      const char *key, int item);
/* The shapes that the theme gives its kind, counted from 0. */
const RoomsmithCollider *roomsmith_finished_entity_collider(const RoomsmithFinished *finished,
                                                            int index, int collider);
/* The whole room in the atlas's pixel format, for the caller to give to roomsmith_free(). NULL when
 * it would have more than 8192 x 8192 pixels. */
uint8_t *roomsmith_finished_render(const RoomsmithFinished *finished, int *width, int *height);

/* A dungeon: the levels that a recipe and a seed give, the same as `roomsmith dungeon` writes. */
typedef struct RoomsmithDungeon RoomsmithDungeon;

RoomsmithDungeon *roomsmith_dungeon_assemble(const char *recipe_path, uint32_t seed, char **error);
void roomsmith_dungeon_free(RoomsmithDungeon *dungeon);
/* Levels count from 0. */
const RoomsmithRoom *roomsmith_dungeon_level(const RoomsmithDungeon *dungeon, int level);
/* Loads the theme that the recipe gives the level, for the caller to free. */
RoomsmithTheme *roomsmith_dungeon_open_theme(const RoomsmithDungeon *dungeon, int level,
                                             char **error);
/* A floor cell, away from the start, where a game may put a monster or an item. */
const RoomsmithPoint *roomsmith_dungeon_spawn(const RoomsmithDungeon *dungeon, int level,
                                              int index);

typedef struct {
    const char *architect, *theme;
    const char *exit; /* "stairs", or "amulet" on the last level */
    RoomsmithPoint start, end;
    /* Of its cell 0,0 from that of the first level, with each start under the end above it. It is
     * 0,0 in a level that was assembled alone. */
    RoomsmithPoint offset;
    int way;   /* the steps from start to end */
    int graph; /* which of the recipe's "graphs" it follows, or -1 */
} RoomsmithLevel;

/* A room where it stands in a level. */
typedef struct {
    int node;         /* its number in the recipe: more than its index, after a node was left out */
    const char *file; /* in the library; NULL for a generated room */
    const char *name; /* of its node, or NULL */
    int x, y, width, height;
    bool flipped;            /* it was mirrored from left to right... */
    int rotation;            /* ...and then turned clockwise by so many degrees */
    const char *const *tags; /* NULL-terminated */
    int stage;               /* when it opens, as in dungeon.json */
} RoomsmithPlacedRoom;

typedef struct {
    int from, to; /* indexes for roomsmith_dungeon_room() */
    int width;
    const char *lock; /* the name of its key, or NULL */
    bool one_way, secret, passage;
    int path_count; /* cell by cell from door to door; a passage has its two cells */
    const RoomsmithPoint *path;
    int gate_count; /* the cells that bar it */
    const RoomsmithPoint *gate;
} RoomsmithLink;

typedef struct {
    const char *name;
    RoomsmithPoint at;
    bool spent; /* it opens one lock, and not every lock of its name */
} RoomsmithKey;

const RoomsmithLevel *roomsmith_dungeon_describe(const RoomsmithDungeon *dungeon, int level);
const RoomsmithPlacedRoom *roomsmith_dungeon_room(const RoomsmithDungeon *dungeon, int level,
                                                  int index);
/* The index of the room that a cell is in; -1 in a corridor, in a cave or outside. */
int roomsmith_dungeon_room_at(const RoomsmithDungeon *dungeon, int level, int x, int y);
const RoomsmithLink *roomsmith_dungeon_link(const RoomsmithDungeon *dungeon, int level, int index);
const RoomsmithKey *roomsmith_dungeon_key(const RoomsmithDungeon *dungeon, int level, int index);

/* A recipe with its library read, from which any number of dungeons can be assembled. They do not
 * need it afterwards. */
typedef struct RoomsmithRecipe RoomsmithRecipe;

RoomsmithRecipe *roomsmith_recipe_load(const char *path, char **error);
/* Reads a recipe's bytes as if they were a file in `folder`, or in the current folder for NULL. */
RoomsmithRecipe *roomsmith_recipe_parse(const void *bytes, size_t size, const char *folder,
                                        char **error);
void roomsmith_recipe_free(RoomsmithRecipe *recipe);
int roomsmith_recipe_level_count(const RoomsmithRecipe *recipe);
RoomsmithDungeon *roomsmith_recipe_assemble(const RoomsmithRecipe *recipe, uint32_t seed,
                                            char **error);
/* A dungeon that has only that level, under the same number and as it is in the whole dungeon. */
RoomsmithDungeon *roomsmith_recipe_assemble_level(const RoomsmithRecipe *recipe, int level,
                                                  uint32_t seed, char **error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
