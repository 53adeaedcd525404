/* What an exporter is given: one finished room, and the group of rooms that it is written with. */
#pragma once

#include "resolve/finished.h"

/* Rooms that go to one folder in one theme, and share its tileset. */
typedef struct {
    const RsTheme *theme;
    int scale;             /* of PNG pictures */
    gboolean split_layers; /* PNG also gives each layer alone */
    guint room_count;
    const char *lone_room;  /* the room's name when the group is just one room file; else NULL */
    GPtrArray *marker_sets; /* RsMarkers: each one that its rooms use */
} RsExportGroup;

typedef struct RsExportRoom RsExportRoom;
