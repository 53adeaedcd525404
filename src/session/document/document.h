/* A file while it is edited: its undo steps, and how it stands to what is on disk. Rooms, themes,
 * recipes and marker sets are subclasses, which supply the content.
 *
 * Signals, with the arguments that follow the document:
 *   "changed" (const RsRect *)  Undo, redo, a reload or a recovery changed the content. A room also
 *                               tells of each edit at once, with its cells; NULL means anything.
 *   "settled" ()                A step ended, was undone or redone, or the document was saved,
 *                               reloaded, kept or renamed.
 *   "saved" ()                  It was written to its file. */
#pragma once

#include "session/document/draft.h"

#include <glib-object.h>

/* Read the fields freely; change them through the functions. */
typedef struct {
    GObject parent;
    char *path;
    char *root;         /* of the library that it is edited in, or NULL */
    GBytes *source;     /* what the file held when last read, saved or kept; NULL for no file */
    char *origin;       /* the checksum of an older file that recovered edits stem from, or NULL */
    gboolean kept;      /* it counts as unsaved, wherever undo leads */
    gboolean gone;      /* its file was last found missing, so it counts as unsaved */
    GError *unreadable; /* why the file could not be reloaded, or NULL */
} RsDocument;

typedef struct {
    GObjectClass parent;
    const char *kind; /* its name in drafts */
    char *(*title)(RsDocument *self);

    /* These two make the content an undo step, or the first content of a blank document. */
    gboolean (*load)(RsDocument *self, GBytes *bytes, GError **error);
    gboolean (*restore)(RsDocument *self, const RsDraft *draft, GError **error);
    /* The bytes for the file `path`. It refuses content that could not be read back. */
    GBytes *(*print)(RsDocument *self, const char *path, GError **error);
    void (*fill_draft)(RsDocument *self, RsDraft *draft);

    const char *(*step_label)(RsDocument *self, int steps);
    void (*step)(RsDocument *self, int steps);
    /* Today's content is that of `source`; and whether it has left that since. */
    void (*mark_saved)(RsDocument *self);
    gboolean (*is_edited)(RsDocument *self);

    /* Optional: a save that is more than rs_document_save_as() to its own path. */
    gboolean (*save)(RsDocument *self, GError **error);
    /* Optional: catches up with the other files that it depends on. */
    gboolean (*follow)(RsDocument *self, GError **error);
} RsDocumentClass;

#define RS_TYPE_DOCUMENT (rs_document_get_type())
#define RS_DOCUMENT(object) G_TYPE_CHECK_INSTANCE_CAST(object, RS_TYPE_DOCUMENT, RsDocument)
#define RS_DOCUMENT_GET_CLASS(object) \
    G_TYPE_INSTANCE_GET_CLASS(object, RS_TYPE_DOCUMENT, RsDocumentClass)
GType rs_document_get_type(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDocument, g_object_unref)

/* A blank document of the subclass `type`. It is of no use before it has content. */
gpointer rs_document_new(GType type, const char *path);
gpointer rs_document_open(GType type, const char *path, GError **error);

/* Below, `document` is any RsDocument. */

/* What the designer calls it. The caller frees it. */
char *rs_document_title(gpointer document);
/* After its file was renamed. */
void rs_document_set_path(gpointer document, const char *path);
gboolean rs_document_is_unsaved(gpointer document);

/* `steps` is -1 for undo and 1 for redo. The label is NULL when there is no such step. */
const char *rs_document_step_label(gpointer document, int steps);
void rs_document_step(gpointer document, int steps);

typedef enum {
    RS_DISK_SAME,
    RS_DISK_CHANGED,
    RS_DISK_GONE,
} RsDiskState;

/* Whether the file is still the one that the content stems from. */
RsDiskState rs_document_disk_state(gpointer document);
/* It fails with RS_ERROR_CHANGED when the file changed or went. No failure loses an edit. */
gboolean rs_document_save(gpointer document, GError **error);
/* Saves it as `path`, which it belongs to from then on. Another file there is replaced. */
gboolean rs_document_save_as(gpointer document, const char *path, GError **error);
/* Takes what the file holds now, as a step that can be undone. A failure sets `unreadable`. */
gboolean rs_document_reload(gpointer document, GError **error);
/* Keeps the content although the file changed or went: the next save goes ahead. */
void rs_document_keep(gpointer document);

/* For the caller to free. */
RsDraft *rs_document_draft(gpointer document);
/* Takes the draft's content as a step that can be undone. */
gboolean rs_document_restore(gpointer document, const RsDraft *draft, GError **error);
