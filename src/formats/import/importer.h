/* Importers. Each turns one kind of file into a source: grids of symbols that mean nothing yet. A
 * legend (formats/import/legend.h) then says which marker each symbol is. An importer is one file
 * and one row of the table in importer.c. */
#pragma once

#include "formats/import/tally.h"
#include "formats/import/tile_map.h"
#include "model/room.h"

/* Limits for one file. A grid with a side over RS_ROOM_MAX_SIDE has to be split. */
#define RS_SOURCE_MAX_SIDE 16384
#define RS_SOURCE_MAX_CELLS (4096 * 4096 * 2)
#define RS_SOURCE_MAX_GRIDS 20000
#define RS_SOURCE_MAX_SYMBOLS 65000
#define RS_SOURCE_MAX_LAYERS 1000
#define RS_SOURCE_MAX_LAYER_CELLS (4096 * 4096 * 12)
#define RS_SOURCE_MAX_TILES 500000
#define RS_SOURCE_MAX_OBJECTS 500000
/* Of one map, layer, tile or object. */
#define RS_SOURCE_MAX_PROPERTIES 1000

/* One kind of cell in a source. */
typedef struct {
    char *key;  /* as a legend names it: "#", "\\*", "17", "#ff8800" */
    char *name; /* a tile's or IntGrid value's name, which a legend may use instead; or NULL */
    /* The marker that the format itself says it is, as in our own exports; or NULL. */
    char *stated;
    char *sign;          /* a tile as any map would name it, "tileset:Wall:12"; or NULL */
    gboolean is_empty;   /* no cell at all, so not part of a legend's rest */
    gboolean hidden;     /* padding, which there is no need to list */
    gboolean is_outcome; /* a cell can come to be it, though none may have it */
    gboolean has_colour;
    guint32 colour;   /* 0xrrggbb, for a swatch */
    int line, column; /* where it first occurs in a text grid; else 0 */
    gint64 count;     /* of cells */
} RsSymbol;

typedef struct {
    char *name; /* tells it from the file's other grids; NULL in a file of one room */
    char *file; /* where it was in the library that we exported, as "halls/flooded"; or NULL */
    int width, height;
    guint16 *cells;           /* row by row, places in the source's `symbols`; 0 is padding */
    RsRoom *header;           /* holds the name, tags and the like; its cells mean nothing */
    gboolean header_is_whole; /* it came from a room, or one of our exports */
    RsTileMap *map;           /* all that a tile format says of it; else NULL */
    GPtrArray *read_layers;   /* RsMapLayer: those of `map` that gave `cells`; else NULL */
    GArray *swaps;            /* RsSwap (formats/import/swaps.h); or NULL */
} RsSourceGrid;

typedef struct {
    char *path;
    GPtrArray *grids;          /* RsSourceGrid */
    GPtrArray *symbols;        /* RsSymbol */
    GPtrArray *layers;         /* char *: the layers that there are to choose from */
    GPtrArray *notes;          /* char *: what was chosen or left out, for the designer to read */
    GHashTable *marker_sets;   /* those that the file carries: their text -> RsMarkers */
    RsMapCatalogue *catalogue; /* what its grids' maps share */
    GPtrArray *kind_sets;      /* RsKinds: those that the file carries */
    RsTally *left_out;         /* what no legend could bring in */
    GHashTable *parts; /* the canonical paths of the tilesets, pictures and so on that it uses */
    /* What the file is, such as "a Tiled tileset", when it only serves another and has no grid. */
    const char *only_part;
    gboolean layers_were_named;
    GHashTable *symbol_places; /* for rs_source_add_map() */
    gint64 cell_count, layer_cell_count;
    int object_count;
} RsSource;

/* What to take from a file. All zero is a good start. */
typedef struct {
    /* The layers of a map, the later covering the earlier. With NULL it is the marker layer of our
     * own exports, or else the first. */
    const char *const *layers;
    gboolean one_grid; /* blank lines in a text grid are rows, and do not part rooms */
    /* An infinite map is the box around the tiles of all layers, not only of those chosen. */
    gboolean every_layer;
    GHashTable *projects; /* from rs_source_projects_new(), or NULL */
} RsSourceChoice;

/* Keeps where Unity's assets and Tiled's projects lie, so that files read together search once. */
GHashTable *rs_source_projects_new(void);

typedef struct {
    const char *extensions; /* "tmx xml" */
    /* Whether the start of a file, as UTF-8 without white space, is of this kind; or NULL. */
    gboolean (*recognises)(const char *start);
    /* Fills `source` with the functions of formats/import/source.h. */
    gboolean (*read)(RsSource *source, const char *bytes, gsize size, RsSourceChoice choice,
                     GError **error);
} RsImporter;

/* Whether the file's extension is one that an importer lists. */
gboolean rs_importers_take(const char *path);

/* Reads a file with the importer that its extension, or else its content, calls for. A source
 * has a grid, unless it is `only_part`. */
RsSource *rs_source_load(const char *path, RsSourceChoice choice, GError **error);
void rs_source_free(RsSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSource, rs_source_free)
