/* A kinds.json as a document. Edit Kinds saves it together with the rooms and themes, as one change
 * of the library; by itself it is saved only where no room needs rewriting. */
#pragma once

#include "batch/kinds_change.h"
#include "session/document/documents.h"
#include "session/document/json_document.h"
#include "session/library/library_change.h"

#define RS_TYPE_KINDS_DOCUMENT (rs_kinds_document_get_type())
G_DECLARE_FINAL_TYPE(RsKindsDocument, rs_kinds_document, RS, KINDS_DOCUMENT, RsJsonDocument)

/* The one in force in `folder`, or a new one in `root`. `documents` owns it. */
RsKindsDocument *rs_kinds_document_open(RsDocuments *documents, const char *folder,
                                        const char *root, GError **error);

/* The kinds as they are edited, borrowed until the next edit; NULL while a reloaded file is not
 * valid. */
const RsKinds *rs_kinds_document_kinds(RsKindsDocument *self);
/* One undo step. An edit that is refused changes nothing. */
gboolean rs_kinds_document_edit(RsKindsDocument *self, const RsKindsEdit *edit, GError **error);
/* Adds a kind, field, enum or value under a name that is free, which the caller frees. */
char *rs_kinds_document_add(RsKindsDocument *self, RsKindsPart part, const char *owner,
                            GError **error);
/* From what the file had to what is edited, for rs_kinds_change_plan(). */
RsKindsChange *rs_kinds_document_change(RsKindsDocument *self, GError **error);

/* What saves `change`, whose plan is `bulk`. */
RsLibraryChange *rs_library_plan_kinds(const RsKindsChange *change, const RsBulk *bulk);
