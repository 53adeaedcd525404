/* A draft: the copy of an unsaved document that survives a crash, and its file format. */
#pragma once

#include <glib.h>

typedef struct RsDraft RsDraft;

/* It owns its strings. */
struct RsDraft {
    char *kind;    /* the class of its document */
    char *path;    /* the document's file */
    char *root;    /* of the library that it was edited in, or NULL */
    char *origin;  /* rs_draft_checksum() of the file that the edits stem from */
    char *text;    /* the content */
    char *markers; /* the marker set that a room's text is written in, or NULL */
    guint64 time;  /* when its file was written, if it was read from one */

    /* Where printing is slow: `finish` sets the content from `copy` and frees that, on any thread.
     */
    void (*finish)(RsDraft *draft);
    gpointer copy;
};

RsDraft *rs_draft_new(const char *kind, const char *path, const char *root);
void rs_draft_free(RsDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsDraft, rs_draft_free)

/* "" for NULL, which stands for no file. The caller frees it. */
char *rs_draft_checksum(GBytes *bytes);
RsDraft *rs_draft_load(const char *file, GError **error);
gboolean rs_draft_save(RsDraft *draft, const char *file, GError **error);
