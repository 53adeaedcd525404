/* What an exporter is given: one finished room, and the group of rooms that it is written with. */
#pragma once

#include "resolve/entities.h"
#include "resolve/seals.h"

/* Each format is extruded as its row of the table says. */
#define RS_EXTRUDE_DEFAULT (-1)

/* Rooms that go to one folder in one theme, and share its tileset. */
typedef struct {
    /* As the folder knows it: its id names the tileset, and its pieces have the numbers that
     * earlier exports gave out, with `retired` ones among them. */
    const RsTheme *theme;
    int first_pieces;       /* how many it had in the folder's first export */
    int extrude;            /* or RS_EXTRUDE_DEFAULT; read it through rs_export_atlas() */
    gboolean margin;        /* rooms are grown to hold the art that overhangs them */
    gboolean shared_tiles;  /* JSON has the table of tiles in a file of its own */
    int jobs;               /* that may share one huge picture; 0 for one a core */
    int scale;              /* of PNG pictures */
    gboolean split_layers;  /* PNG also gives each layer alone */
    const char *name;       /* "library", "selection" for a part of one, or a lone room's name */
    gboolean lone;          /* just one room was asked for */
    GPtrArray *room_names;  /* "halls/flooded" */
    GPtrArray *marker_sets; /* RsMarkers: each one that its rooms use */
    gpointer survey;        /* see RsExporter */
} RsExportGroup;

/* One thread uses one of these for room after room, so that what is worked out for a room serves
 * all of its formats, and what is worked out for a group all of its rooms. */
typedef struct {
    const RsExportGroup *group;
    const RsTheme *theme;
    const RsRoom *room;
    const RsFinished *finished;
    guint place;             /* in the group */
    const char *name;        /* "halls/flooded" */
    const char *rolled_from; /* "halls/flooded.room" for one of several rolls; else NULL */
    const char *up;          /* from the room's folder to the group's: "" or "../../" */
    GStringChunk *strings;   /* emptied after each room */
    /* The cells that were added to the left, top, right and bottom. `room` and `finished` have them
     * already, and everything in them has moved. */
    int margin[4];
    gboolean seals_cut; /* its doors have more combinations than seals were worked out for */

    /* Private. */
    GArray *colliders, *entities, *seals;
    guint *seal_places; /* for each entity */
    GHashTable *kept, *places_by_id;
} RsExportRoom;

/* `export` starts zeroed. It borrows `finished` and `group` until rs_export_room_end(). */
void rs_export_room_begin(RsExportRoom *export, const RsExportGroup *group, guint place,
                          const RsFinished *finished);
void rs_export_room_end(RsExportRoom *export);
void rs_export_room_clear(RsExportRoom *export);

/* These belong to `export`, until the room ends. */
const GArray *rs_export_room_colliders(RsExportRoom *export);
const GArray *rs_export_room_entities(RsExportRoom *export);
/* The place of the first entity with that id, or -1. */
int rs_export_room_entity_place(RsExportRoom *export, const char *id);
/* For the entity in that place; NULL unless it is a door that leads out. */
const RsSeal *rs_export_room_seal(RsExportRoom *export, guint entity);

/* Something that an exporter works out once for many rooms. */
typedef struct {
    gpointer (*make)(const RsExportRoom *export);
    GDestroyNotify free;
    gboolean per_place; /* it depends on the room's marker set and `up`, not only on the group */
} RsExportCache;

/* What `cache` makes. It belongs to `export`, until the room ends. */
gpointer rs_export_room_cached(RsExportRoom *export, const RsExportCache *cache);

/* The file to name in a message about the room. */
const char *rs_export_room_source(const RsExportRoom *export);
