/* The documents that are open, of every kind. It keeps a draft of each one that has unsaved edits,
 * at most RS_DRAFT_DELAY_MS old, and settles what other programs did to their files.
 *
 * Signals, with the arguments that follow the list:
 *   "settled" (RsDocument *)   That document settled, or came with unsaved edits.
 *   "conflict" (RsDocument *)  It has unsaved edits, and its file changed or went. Answer with
 *                              rs_document_reload() or rs_document_keep().
 *   "notice" (const char *)    A file was renamed or deleted, or cannot be reloaded; a draft cannot
 *                              be written. Each is told once. */
#pragma once

#include "model/library.h"
#include "session/document/document.h"

#define RS_DRAFT_DELAY_MS 1000

#define RS_TYPE_DOCUMENTS (rs_documents_get_type())
G_DECLARE_FINAL_TYPE(RsDocuments, rs_documents, RS, DOCUMENTS, GObject)

/* Documents that are still unsaved when it is freed leave their drafts below the folder `state`. */
RsDocuments *rs_documents_new(const char *state);

/* Paths are absolute. The list owns the documents that these three return. */
gpointer rs_documents_find(RsDocuments *self, GType type, const char *path);
gpointer rs_documents_open(RsDocuments *self, GType type, const char *path, GError **error);
/* Takes a reference to `document`, which may be open already. */
gpointer rs_documents_add(RsDocuments *self, gpointer document);
/* Gives up its edits and its draft. `document` may be NULL, or closed already. */
void rs_documents_close(RsDocuments *self, gpointer document);
/* Those of the subclass `type`, sorted by path. The caller frees the array. */
GPtrArray *rs_documents_unsaved(RsDocuments *self, GType type);

/* When the file changed or went, it emits "conflict" and returns FALSE without an error. */
gboolean rs_documents_save(RsDocuments *self, gpointer document, GError **error);
/* Brings every document up to date with the disk. It follows a room that was renamed within the
 * library that was last recovered. */
void rs_documents_refresh(RsDocuments *self);

/* Opens what ended editors left unsaved in `library`, and returns that for the caller to free.
 * `error` tells of the drafts that cannot be read, which stay where they are. Refresh next, to
 * learn of conflicts. */
GPtrArray *rs_documents_recover(RsDocuments *self, const RsLibrary *library, GError **error);
