/* A contact sheet: one PNG with a labelled card for each room, its themes side by side. */
#pragma once

#include "theme/theme.h"

#define RS_CONTACT_SHEET_MAX_SIDE 2048

typedef struct {
    GPtrArray *libraries; /* RsLibrary */
    GPtrArray *themes;    /* RsTheme; may be empty */
    gboolean markers;     /* show the markers too; always so when there is no theme */
    int columns;          /* cards in a row; 0 for a sheet about as wide as a screen is */
    RsPoint size;         /* the most pixels for one picture; 0,0 to suit the rooms */
    int jobs;             /* 0 for one a core */
} RsContactSheet;

/* Writes the sheet, a row of cards at a time, and never over one of its sources. A room that
 * cannot be read gets an empty card. Returns what went wrong (GError): empty when nothing did. */
GPtrArray *rs_contact_sheet_write(const RsContactSheet *sheet, const char *path);
