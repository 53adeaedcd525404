/* The form of Edit Kinds: one kind, one enum, or the fields of rooms. Each control makes one edit
 * of the document. */
#pragma once

#include "editor/dialog.h"
#include "session/library/kinds_document.h"

typedef struct {
    RsDialog *dialog; /* it has the box "page", and shows what is refused */
    RsKindsDocument *document;
    RsKindsPart part; /* RS_KINDS_FIELD stands for the fields of rooms */
    char *name;       /* of the kind or enum, else NULL; it follows a rename */

    /* Private. */
    char *focus; /* the name whose entry gets the focus once the form is filled again */
    guint filler;
    gboolean is_filling;
} RsKindsForm;

void rs_kinds_form_clear(RsKindsForm *form);
/* With `names_it` the name is ready to be typed over. */
void rs_kinds_form_show(RsKindsForm *form, RsKindsPart part, const char *name, gboolean names_it);
/* Hands over what is being typed. */
void rs_kinds_form_commit(RsKindsForm *form);
