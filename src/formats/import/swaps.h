/* How a text grid says that its symbols vary: Crawl's SUBST, NSUBST and SHUFFLE lines, and
 * Angband's optional walls. Swaps apply in their order. With a legend they become a room's rolls.
 */
#pragma once

#include "formats/import/importer.h"

/* Of one grid. */
#define RS_SWAPS_MAX 200
#define RS_SWAP_REST (-1)

typedef struct {
    guint16 symbol; /* a place in the source's `symbols` */
    int weight;
} RsSwapOutcome;

/* Some of a swap's cells, and what they become. */
typedef struct {
    int count;        /* or RS_SWAP_REST, which the last share has */
    gboolean is_same; /* all of them get one outcome */
    GArray *outcomes; /* RsSwapOutcome */
} RsSwapShare;

typedef struct {
    GArray *keys;   /* guint16: the symbols that it replaces */
    GArray *shares; /* RsSwapShare */
    /* Above 0 it is a shuffle. Its keys and its one share's outcomes are blocks of this length. */
    guint block;
    /* Unless 0: a legend that tells a key from this symbol turns the grid's swaps off. */
    guint16 like;
} RsSwap;

GArray *rs_swaps_new(void);
/* Each appends an empty one. */
RsSwap *rs_swaps_add(GArray *swaps);
RsSwapShare *rs_swap_add_share(RsSwap *swap, int count, gboolean is_same);

/* Gives `room`, which has the grid's cells, what the grid's swaps make of them. `table` has the
 * marker of each symbol, or -1. `left_out` may be NULL. */
void rs_swaps_apply(const RsSource *source, const RsSourceGrid *grid, const int *table,
                    RsRoom *room, RsTally *left_out);

/* The symbol of a character, or 0. */
typedef guint16 (*RsSwapSymbolFunc)(gunichar character, gpointer data);

/* In swaps_crawl.c. Appends the swaps of a line such as "SUBST: ? = x.", if it is one. */
typedef enum {
    RS_CRAWL_LINE_OTHER,
    RS_CRAWL_LINE_KEPT,
    RS_CRAWL_LINE_UNREAD, /* some of it is not understood, and was passed over */
} RsCrawlLine;
RsCrawlLine rs_swaps_read_crawl(GArray *swaps, const char *line, RsSwapSymbolFunc symbol,
                                gpointer data);
