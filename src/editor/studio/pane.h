/* The studio's panes. Each shows an RsStudio, which it borrows, and is refreshed whenever that
 * changes. A refresh sets controls, so their handlers begin by asking rs_pane_takes_input(). */
#pragma once

#include "editor/workspace.h"
#include "session/theme/studio.h"

#include <gtk/gtk.h>

/* A button for each marker, and one for each other view. */
GtkWidget *rs_marker_bar_new(RsStudio *studio);
/* The selected marker or rule, with the next five on its tabs. */
GtkWidget *rs_slot_pane_new(RsStudio *studio);
GtkWidget *rs_pattern_pane_new(RsStudio *studio);
/* Whether it is drawn by one tile, roles or a layout. */
GtkWidget *rs_drawing_pane_new(RsStudio *studio);
/* The selected slot's tiles and their weights. */
GtkWidget *rs_variant_pane_new(RsStudio *studio);
/* The selected tile's offset and animation. */
GtkWidget *rs_art_pane_new(RsStudio *studio);

typedef RsThemePart (*RsPartFunc)(RsStudio *studio);
typedef enum {
    RS_FORM_PLAIN = 1, /* the fields that always show */
    RS_FORM_FOLDS = 2,
} RsFormContent;
/* The fields of whichever part `part` gives, which is of one of the RsThemePartType `types`. */
GtkWidget *rs_field_form_new(RsStudio *studio, RsPartFunc part, guint types, guint content);
/* The selected tile on its cell, to drag. */
GtkWidget *rs_offset_pad_new(RsStudio *studio);
/* A part's collider over that tile, with corners to drag. */
GtkWidget *rs_collider_pad_new(RsStudio *studio, RsPartFunc part);

GtkWidget *rs_theme_pane_new(RsStudio *studio);
GtkWidget *rs_teach_pane_new(RsStudio *studio, RsWorkspace *workspace);
GtkWidget *rs_review_pane_new(RsStudio *studio, RsWorkspace *workspace);
GtkWidget *rs_sheet_pane_new(RsStudio *studio);
GtkWidget *rs_preview_pane_new(RsStudio *studio, RsWorkspace *workspace);

gboolean rs_pane_takes_input(const RsStudio *studio);

/* Gives a drop-down these NULL-terminated choices, and selects `chosen` if it is among them. */
void rs_pane_offer(GtkDropDown *list, const char *const *choices, const char *chosen);
/* The selected choice, borrowed, or NULL. */
const char *rs_pane_chosen(GtkDropDown *list);
/* Cuts a long choice short in the button, so that it cannot widen its pane. */
void rs_pane_keep_narrow(GtkDropDown *list);

/* Shows one of the library's rooms in the preview, or reports why it cannot. */
void rs_pane_preview(RsStudio *studio, RsWorkspace *workspace, const RsLibraryEntry *entry,
                     const RsPoint *cell);
/* Reviews the library on another thread, and hands the review over to `done`. It first cancels
 * `*running`, and then replaces it; `done` is not called for a review that was cancelled. */
void rs_pane_review(gpointer pane, RsWorkspace *workspace, const RsTheme *theme,
                    const RsTheme *other, GCancellable **running,
                    void (*done)(gpointer pane, RsThemeReview *review));
void rs_pane_cancel(GCancellable **running);
