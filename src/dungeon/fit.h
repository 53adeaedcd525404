/* Finds a room a place on a site, linked to rooms that are already there. */
#pragma once

#include "dungeon/corridor.h"
#include "dungeon/stock.h"

/* The most links that one room may have. */
#define RS_MAX_DEGREE 32
#define RS_MAX_OFFERS 12

typedef struct {
    const RsStockRoom *room;
    int cost; /* of taking it rather than another; a step of corridor costs 2 */
} RsOffer;

/* The cheapest offers so far. A zeroed one is empty. */
typedef struct {
    int count;
    RsOffer offers[RS_MAX_OFFERS];
} RsShortlist;

void rs_shortlist_offer(RsShortlist *list, const RsStockRoom *room, int cost);

/* A link that is still to be made, for which a door should be kept. */
typedef struct {
    RsPoint towards; /* the centre of the room to come */
    int reach;       /* from the door to that centre, at best */
    guint64 widths;  /* that its doors may have */
} RsWish;

typedef struct {
    int count;
    RsWish wishes[RS_MAX_DEGREE];
} RsWishes;

typedef struct {
    int node, link;
    RsWishes wishes; /* its own, this link aside */
} RsNeighbour;

/* The orientations that a level allows. */
typedef struct {
    int count;
    RsTurn turns[8];
} RsTurns;

typedef struct {
    int node;
    RsShortlist rooms;
    RsTurns turns;
    RsPoint aim; /* where its centre should be */
    int spread;  /* how far from there to look at first */
    int rounds;  /* how long to go on looking, each time further out */
    RsWishes wishes;
    int neighbour_count;
    RsNeighbour *neighbours;
} RsFit;

/* Adds the room and the corridors to all of its neighbours, or leaves the site as it was. */
gboolean rs_fit_room(RsSite *site, const RsFit *fit, RsRandom *random);
