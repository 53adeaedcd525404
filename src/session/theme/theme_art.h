/* Where a tile or a layout's block lies on its cell, and how it is animated. `art` is a part of the
 * type RS_PART_TILE or RS_PART_BLOCK. Each edit commits. */
#pragma once

#include "session/theme/theme_field.h"

typedef struct {
    RsPoint at; /* column and row */
    int duration;
} RsArtFrame;

/* Its frames (RsArtFrame): one when it is still, and none when it is cut by pixels. */
GArray *rs_theme_art_frames(const RsThemeDocument *document, RsThemePart art);
/* `frames` holds at least one. */
void rs_theme_art_set_frames(RsThemeDocument *document, RsThemePart art, const GArray *frames);
/* Appends a frame for each piece of the art's size in `cells`, row by row. */
void rs_theme_art_add_frames(RsThemeDocument *document, RsThemePart art, RsRect cells);

RsPoint rs_theme_art_offset(const RsThemeDocument *document, RsThemePart art);
/* Moves in a row with one `drag` are one undo step. */
void rs_theme_art_move(RsThemeDocument *document, RsThemePart art, RsPoint offset,
                       gconstpointer drag);

/* Gives the slot a copy of one of its tiles in that tile's place, so that it can differ from the
 * tile's other uses. The caller frees the copy's name. */
char *rs_theme_art_copy(RsThemeDocument *document, RsThemeSlot slot, const char *tile);
