/* What the handles of roomsmith.h are, for the files that implement it. */
#pragma once

#include "api/roomsmith.h"
#include "resolve/finished.h"

typedef struct RsApiEntities RsApiEntities;

struct RoomsmithRoom {
    RsRoom *room;    /* a plain one */
    RsRoom *rolling; /* what it is a roll of, or NULL */
    GHashTable *set; /* with `rolling`: a cell's index -> the marker that it was given */
};

struct RoomsmithFinished {
    RsRoom *room;
    RsTheme *theme;
    RsFinished *finished;
    GArray *colliders; /* RoomsmithCollider */
    RsApiEntities *entities;
};

/* Gives the caller the message, and returns NULL. */
void *rs_api_fail(const GError *cause, char **error);
/* It takes `theme`. */
RoomsmithTheme *rs_api_wrap_theme(RsTheme *theme);

/* `shapes` (RsShape) as an array of RoomsmithCollider. */
GArray *rs_api_colliders(const GArray *shapes);

RsApiEntities *rs_api_entities_new(const RsFinished *finished);
void rs_api_entities_free(RsApiEntities *entities);

static inline gboolean rs_api_within(int index, guint count)
{
    return index >= 0 && (guint)index < count;
}
