/* Teaching by example: cells that the designer has corrected, and the theme that rules for them
 * would give. The document is not changed until they are accepted. */
#pragma once

#include "model/room.h"
#include "resolve/finished.h"
#include "session/theme/theme_document.h"

typedef enum {
    RS_CORRECTION_TILE,    /* the cell should have the tile on `cells` */
    RS_CORRECTION_NO_TILE, /* it should have nothing on the layer */
    RS_CORRECTION_RIGHT,   /* no new rule may take it */
} RsCorrectionKind;

typedef struct {
    RsCorrectionKind kind;
    const RsRoom *room; /* the teaching's copy */
    RsPoint cell;
    const char *layer, *sheet; /* interned */
    RsRect cells;
} RsCorrection;

typedef struct {
    GArray *corrections; /* RsCorrection */
    GPtrArray *rooms;
    RsTheme *trial; /* the theme with the rules, or NULL */
    RsTheme *base;  /* the one that the trial was made from */
    int rule_count; /* how many it adds */
} RsThemeTeaching;

RsThemeTeaching *rs_theme_teaching_new(void);
void rs_theme_teaching_free(RsThemeTeaching *teaching);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsThemeTeaching, rs_theme_teaching_free)

/* Adds a correction, in the place of an earlier one of that cell. It copies the room. With no
 * `layer`, it takes the one of what it replaces; a tile that is `see_through` goes over an opaque
 * one. */
void rs_theme_teaching_correct(RsThemeTeaching *teaching, const RsThemeDocument *document,
                               RsCorrection correction, gboolean see_through);
/* Makes `trial` from the simplest rules that draw the corrected cells, and all like them. */
gboolean rs_theme_teaching_try(RsThemeTeaching *teaching, RsThemeDocument *document,
                               GError **error);
void rs_theme_teaching_drop_trial(RsThemeTeaching *teaching);
/* Adds the trial's rules and tiles to the document as one undo step, and clears the teaching. */
void rs_theme_teaching_accept(RsThemeTeaching *teaching, RsThemeDocument *document);
void rs_theme_teaching_clear(RsThemeTeaching *teaching);
