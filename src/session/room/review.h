/* A document's problems, kept up to date while it is painted. Those that the neighbouring cells
 * decide follow at once; the rest follow from a check of the whole room on another thread.
 *
 * The signal "changed" says that the list is different, and "roll-changed" that another roll is to
 * be shown. */
#pragma once

#include "check/problem.h"
#include "session/room/room_document.h"
#include "theme/theme.h"

#define RS_TYPE_REVIEW (rs_review_get_type())
G_DECLARE_FINAL_TYPE(RsReview, rs_review, RS, REVIEW, GObject)

/* Read the fields freely; change them through the functions. */
struct _RsReview {
    GObject parent;
    RsRoomDocument *document;
    RsTheme *theme;
    RsProblemSet off;
    GArray *problems;   /* RsProblem, row by row; valid until "changed" */
    int width, height;  /* of the room that they are about */
    guint32 rerolls;    /* the roll to show is that of the room's seed plus this, */
    RsExample *example; /* unless there is a problem's; that goes with the next edit */
    guint timer;
    gboolean running;
    gboolean outdated; /* the room changed after the running check took its copy */
};

RsReview *rs_review_new(void);
/* Keeps references. Either may be NULL. `off` is the library's switched-off codes. */
void rs_review_set(RsReview *self, RsRoomDocument *document, const RsTheme *theme,
                   RsProblemSet off);

/* Shows the roll that has a problem; for NULL, the usual one again. */
void rs_review_show_example(RsReview *self, RsExample *example);
void rs_review_set_rerolls(RsReview *self, guint32 rerolls);

/* Whether a check of the whole room is still to come. */
gboolean rs_review_is_pending(RsReview *self);
