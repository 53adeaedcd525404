#include "session/document/document.h"

#include "base/error.h"
#include "io/file.h"
#include "io/text.h"
#include "io/write.h"
#include "session/signal.h"

G_DEFINE_ABSTRACT_TYPE(RsDocument, rs_document, G_TYPE_OBJECT)

static void finalize(GObject *object)
{
    RsDocument *self = RS_DOCUMENT(object);
    g_free(self->path);
    g_free(self->root);
    g_bytes_unref(self->source);
    g_free(self->origin);
    g_clear_error(&self->unreadable);
    G_OBJECT_CLASS(rs_document_parent_class)->finalize(object);
}

static void rs_document_class_init(RsDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    RS_SIGNAL(class, "changed", 1, G_TYPE_POINTER);
    RS_SIGNAL(class, "settled", 0);
    RS_SIGNAL(class, "saved", 0);
}

static void rs_document_init(RsDocument *self)
{
}

gpointer rs_document_new(GType type, const char *path)
{
    RsDocument *self = g_object_new(type, NULL);
    self->path = g_strdup(path);
    return self;
}

gpointer rs_document_open(GType type, const char *path, GError **error)
{
    g_autoptr(RsDocument) self = rs_document_new(type, path);
    return rs_document_reload(self, error) ? g_steal_pointer(&self) : NULL;
}

char *rs_document_title(gpointer document)
{
    return RS_DOCUMENT_GET_CLASS(document)->title(document);
}

void rs_document_set_path(gpointer document, const char *path)
{
    rs_text_set(&RS_DOCUMENT(document)->path, path);
    RS_DOCUMENT(document)->gone = FALSE;
    g_signal_emit_by_name(document, "settled");
}

gboolean rs_document_is_unsaved(gpointer document)
{
    RsDocument *self = document;
    return self->kept || self->gone || RS_DOCUMENT_GET_CLASS(self)->is_edited(self);
}

const char *rs_document_step_label(gpointer document, int steps)
{
    return RS_DOCUMENT_GET_CLASS(document)->step_label(document, steps);
}

void rs_document_step(gpointer document, int steps)
{
    if (rs_document_step_label(document, steps))
        RS_DOCUMENT_GET_CLASS(document)->step(document, steps);
}

RsDiskState rs_document_disk_state(gpointer document)
{
    const RsDocument *self = document;
    if (!g_file_test(self->path, G_FILE_TEST_EXISTS))
        return self->source || self->origin ? RS_DISK_GONE : RS_DISK_SAME;
    g_autoptr(GBytes) now = rs_file_read_bytes(self->path, NULL);
    if (!now) /* A save will say why. */
        return RS_DISK_SAME;
    gboolean same = !self->origin && self->source && g_bytes_equal(now, self->source);
    return same ? RS_DISK_SAME : RS_DISK_CHANGED;
}

/* Takes `bytes`. */
static void take_source(RsDocument *self, GBytes *bytes, gboolean kept)
{
    g_bytes_unref(self->source);
    self->source = bytes;
    self->kept = kept;
    self->gone = FALSE;
    g_clear_pointer(&self->origin, g_free);
    g_clear_error(&self->unreadable);
    if (!kept)
        RS_DOCUMENT_GET_CLASS(self)->mark_saved(self);
    g_signal_emit_by_name(self, "settled");
}

gboolean rs_document_save(gpointer document, GError **error)
{
    RsDocument *self = document;
    if (rs_document_disk_state(self) != RS_DISK_SAME) {
        rs_error_at(error, self->path, 0, 0, "another program has changed or removed it");
        if (error)
            (*error)->code = RS_ERROR_CHANGED;
        return FALSE;
    }
    const RsDocumentClass *class = RS_DOCUMENT_GET_CLASS(self);
    return class->save ? class->save(self, error) : rs_document_save_as(self, self->path, error);
}

gboolean rs_document_save_as(gpointer document, const char *path, GError **error)
{
    RsDocument *self = document;
    g_autoptr(GBytes) now = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !(now = rs_file_read_bytes(path, error)))
        return FALSE;
    GBytes *expected = now && g_strcmp0(path, self->path) == 0 ? self->source : now;
    g_autoptr(GBytes) bytes = RS_DOCUMENT_GET_CLASS(self)->print(self, path, error);
    if (!bytes || !rs_write_source(path, expected, bytes, error))
        return FALSE;
    rs_text_set(&self->path, path);
    take_source(self, g_steal_pointer(&bytes), FALSE);
    g_signal_emit_by_name(self, "saved");
    return TRUE;
}

gboolean rs_document_reload(gpointer document, GError **error)
{
    RsDocument *self = document;
    g_clear_error(&self->unreadable);
    g_autoptr(GBytes) bytes = rs_file_read_bytes(self->path, &self->unreadable);
    if (!bytes || !RS_DOCUMENT_GET_CLASS(self)->load(self, bytes, &self->unreadable)) {
        g_propagate_error(error, g_error_copy(self->unreadable));
        return FALSE;
    }
    take_source(self, g_steal_pointer(&bytes), FALSE);
    return TRUE;
}

void rs_document_keep(gpointer document)
{
    take_source(document, rs_file_read_bytes(RS_DOCUMENT(document)->path, NULL), TRUE);
}

RsDraft *rs_document_draft(gpointer document)
{
    RsDocument *self = document;
    RsDraft *draft = rs_draft_new(RS_DOCUMENT_GET_CLASS(self)->kind, self->path, self->root);
    draft->origin = self->origin ? g_strdup(self->origin) : rs_draft_checksum(self->source);
    RS_DOCUMENT_GET_CLASS(self)->fill_draft(self, draft);
    return draft;
}

gboolean rs_document_restore(gpointer document, const RsDraft *draft, GError **error)
{
    RsDocument *self = document;
    if (!RS_DOCUMENT_GET_CLASS(self)->restore(self, draft, error))
        return FALSE;
    if (!self->source) { /* there is no file, or it does not load */
        self->source = rs_file_read_bytes(self->path, NULL);
        self->kept = TRUE;
        if (!self->source)
            g_clear_error(&self->unreadable);
    }
    g_autofree char *now = rs_draft_checksum(self->source);
    g_free(self->origin);
    self->origin = g_str_equal(now, draft->origin) ? NULL : g_strdup(draft->origin);
    g_signal_emit_by_name(self, "settled");
    return TRUE;
}
