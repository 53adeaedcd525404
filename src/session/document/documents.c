#include "session/document/documents.h"

#include "base/error.h"
#include "io/file.h"
#include "io/system.h"
#include "session/document/drafts.h"
#include "session/library/kinds_document.h"
#include "session/library/markers_document.h"
#include "session/room/room_document.h"
#include "session/signal.h"
#include "session/theme/theme_document.h"

/* The kinds of document that a draft can be of. */
static GType (*const kinds[])(void) = {
    rs_room_document_get_type,    rs_json_document_get_type,  rs_theme_document_get_type,
    rs_markers_document_get_type, rs_kinds_document_get_type,
};

typedef struct {
    RsDocuments *documents;
    RsDocument *document;
    char *draft; /* the name of its draft, once it has one */
    gboolean draft_is_due;
    gboolean is_in_doubt; /* recovered with no marker set, under a newer one; yet to be told */
    guint identity;       /* of its file, by which a rename is told */
    char *told;           /* the last news of it, so that none is told twice */
} Slot;

struct _RsDocuments {
    GObject parent;
    GPtrArray *slots;
    RsDrafts *drafts;
    char *folder, *root; /* of the library that was last recovered */
    guint timer;
};

G_DEFINE_FINAL_TYPE(RsDocuments, rs_documents, G_TYPE_OBJECT)

static void slot_free(gpointer data)
{
    Slot *slot = data;
    g_signal_handlers_disconnect_by_data(slot->document, slot);
    g_object_unref(slot->document);
    g_free(slot->draft);
    g_free(slot->told);
    g_free(slot);
}

static Slot *slot_of(RsDocuments *self, gconstpointer document)
{
    for (guint i = 0; i < self->slots->len; i++)
        if (((Slot *)self->slots->pdata[i])->document == document)
            return self->slots->pdata[i];
    return NULL;
}

/* A document belongs to the library in which it was first edited. */
static void name_root(RsDocuments *self, RsDocument *document)
{
    if (!document->root)
        document->root = g_strdup(self->root);
}

static RsDraft *next_draft(Slot *slot)
{
    if (!slot->draft)
        slot->draft = g_uuid_string_random();
    name_root(slot->documents, slot->document);
    return rs_document_draft(slot->document);
}

/* Says whether any was due. */
static gboolean write_due_drafts(RsDocuments *self)
{
    gboolean any = FALSE;
    RS_PTR_ARRAY_EACH (Slot, slot, self->slots) {
        if (slot->draft_is_due && rs_document_is_unsaved(slot->document)) {
            RsDraft *draft = next_draft(slot);
            rs_drafts_write(self->drafts, slot->draft, draft);
            any = TRUE;
        }
        slot->draft_is_due = FALSE;
    }
    return any;
}

static void finalize(GObject *object)
{
    RsDocuments *self = RS_DOCUMENTS(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    write_due_drafts(self);
    g_ptr_array_unref(self->slots);
    rs_drafts_free(self->drafts);
    g_free(self->folder);
    g_free(self->root);
    G_OBJECT_CLASS(rs_documents_parent_class)->finalize(object);
}

static void rs_documents_class_init(RsDocumentsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    RS_SIGNAL(class, "settled", 1, RS_TYPE_DOCUMENT);
    RS_SIGNAL(class, "conflict", 1, RS_TYPE_DOCUMENT);
    RS_SIGNAL(class, "notice", 1, G_TYPE_STRING);
}

static void rs_documents_init(RsDocuments *self)
{
    self->slots = g_ptr_array_new_with_free_func(slot_free);
}

RsDocuments *rs_documents_new(const char *state)
{
    RsDocuments *self = g_object_new(RS_TYPE_DOCUMENTS, NULL);
    self->drafts = rs_drafts_new(state);
    return self;
}

/* It comes once more after the last write, to learn how that went. */
static gboolean on_draft_time(gpointer data)
{
    RsDocuments *self = data;
    g_autoptr(GError) error = rs_drafts_take_error(self->drafts);
    if (error)
        g_signal_emit_by_name(self, "notice", error->message);
    if (write_due_drafts(self))
        return G_SOURCE_CONTINUE;
    self->timer = 0;
    return G_SOURCE_REMOVE;
}

static void want_draft(Slot *slot)
{
    slot->draft_is_due = TRUE;
    if (!slot->documents->timer)
        slot->documents->timer = g_timeout_add(RS_DRAFT_DELAY_MS, on_draft_time, slot->documents);
}

static void drop_draft(Slot *slot)
{
    if (slot->draft)
        rs_drafts_write(slot->documents->drafts, slot->draft, NULL);
    g_clear_pointer(&slot->draft, g_free);
}

/* 0 for no file. */
static guint identity_of(const char *path)
{
    g_autofree char *identity = rs_system_identity(path);
    return identity ? MAX(g_str_hash(identity), 1) : 0;
}

static void on_settled(Slot *slot)
{
    if (rs_document_is_unsaved(slot->document))
        want_draft(slot);
    else
        drop_draft(slot);
    g_signal_emit_by_name(slot->documents, "settled", slot->document);
}

/* A save makes a new file, and may have replaced the file of another document. */
static void on_saved(Slot *slot)
{
    const GPtrArray *slots = slot->documents->slots;
    slot->identity = identity_of(slot->document->path);
    for (guint i = slots->len; i-- > 0;) {
        const Slot *other = slots->pdata[i];
        if (other != slot && g_str_equal(other->document->path, slot->document->path))
            rs_documents_close(slot->documents, other->document);
    }
}

gpointer rs_documents_add(RsDocuments *self, gpointer document)
{
    if (slot_of(self, document)) {
        g_object_unref(document);
        return document;
    }
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){self, document, .identity = identity_of(RS_DOCUMENT(document)->path)};
    g_ptr_array_add(self->slots, slot);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(want_draft), slot);
    g_signal_connect_swapped(document, "settled", G_CALLBACK(on_settled), slot);
    g_signal_connect_swapped(document, "saved", G_CALLBACK(on_saved), slot);
    if (rs_document_is_unsaved(document))
        on_settled(slot);
    return document;
}

gpointer rs_documents_find(RsDocuments *self, GType type, const char *path)
{
    RS_PTR_ARRAY_EACH (const Slot, slot, self->slots)
        if (g_str_equal(slot->document->path, path) &&
            G_TYPE_CHECK_INSTANCE_TYPE(slot->document, type))
            return slot->document;
    return NULL;
}

gpointer rs_documents_open(RsDocuments *self, GType type, const char *path, GError **error)
{
    gpointer document = rs_documents_find(self, type, path);
    if (document)
        return document;
    document = rs_document_open(type, path, error);
    return document ? rs_documents_add(self, document) : NULL;
}

void rs_documents_close(RsDocuments *self, gpointer document)
{
    Slot *slot = slot_of(self, document);
    if (!slot)
        return;
    drop_draft(slot);
    g_ptr_array_remove(self->slots, slot);
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp((*(RsDocument *const *)a)->path, (*(RsDocument *const *)b)->path);
}

GPtrArray *rs_documents_unsaved(RsDocuments *self, GType type)
{
    GPtrArray *unsaved = g_ptr_array_new_with_free_func(g_object_unref);
    RS_PTR_ARRAY_EACH (const Slot, slot, self->slots)
        if (G_TYPE_CHECK_INSTANCE_TYPE(slot->document, type) &&
            rs_document_is_unsaved(slot->document))
            g_ptr_array_add(unsaved, g_object_ref(slot->document));
    g_ptr_array_sort(unsaved, compare_paths);
    return unsaved;
}

gboolean rs_documents_save(RsDocuments *self, gpointer document, GError **error)
{
    g_autoptr(GError) cause = NULL;
    name_root(self, document);
    if (rs_document_save(document, &cause))
        return TRUE;
    if (g_error_matches(cause, RS_ERROR, RS_ERROR_CHANGED))
        g_signal_emit_by_name(self, "conflict", document);
    else
        g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

/* An identity may be used again at once, so the bytes must match too. */
static void follow_rename(Slot *slot)
{
    RsDocument *document = slot->document;
    g_autoptr(RsLibrary) library = rs_library_open(slot->documents->folder, NULL);
    for (guint i = 0; library && i < library->entries->len; i++) {
        const char *path = rs_library_entry(library, i)->path;
        if (identity_of(path) != slot->identity || !rs_file_holds(path, document->source) ||
            rs_documents_find(slot->documents, RS_TYPE_DOCUMENT, path))
            continue;
        g_autofree char *before = g_filename_display_basename(document->path);
        g_autofree char *way = rs_file_relative(library->folder, path);
        g_autofree char *news = g_strdup_printf("“%s” was renamed on disk to “%s”", before, way);
        rs_document_set_path(document, path);
        g_signal_emit_by_name(slot->documents, "notice", news);
        return;
    }
}

/* Does what needs no answer, and returns what there is to tell; or NULL. */
static char *catch_up(RsDocument *document, RsDiskState state)
{
    g_autoptr(GError) error = NULL;
    const RsDocumentClass *class = RS_DOCUMENT_GET_CLASS(document);
    if (state == RS_DISK_GONE) {
        g_autofree char *name = g_filename_display_basename(document->path);
        return g_strdup_printf("“%s” was deleted or moved on disk. It is still open here.", name);
    }
    if (state == RS_DISK_CHANGED && !rs_document_is_unsaved(document))
        rs_document_reload(document, &error);
    else if (class->follow)
        class->follow(document, &error);
    return error ? g_strdup(error->message) : NULL;
}

static void refresh_slot(Slot *slot)
{
    RsDocument *document = slot->document;
    if (slot->identity && document->source && slot->documents->folder &&
        !identity_of(document->path))
        follow_rename(slot);
    RsDiskState state = rs_document_disk_state(document);
    slot->identity = identity_of(document->path);
    g_autofree char *before = slot->told;
    gboolean was_gone = document->gone;
    document->gone =
        FALSE; /* with no edits, a file that is back is reloaded, and none is asked about */
    slot->told = catch_up(document, state);
    gboolean has_edits = rs_document_is_unsaved(document);
    document->gone = state == RS_DISK_GONE;
    if (slot->is_in_doubt) {
        g_autofree char *title = rs_document_title(document);
        g_autofree char *news = g_strdup_printf(
            "Recovered “%s”, but markers.json is newer: its characters may have changed meaning",
            title);
        slot->is_in_doubt = FALSE;
        g_signal_emit_by_name(slot->documents, "notice", news);
    }
    gboolean is_news = slot->told && g_strcmp0(slot->told, before) != 0;
    if (has_edits && (state == RS_DISK_GONE ? is_news : state == RS_DISK_CHANGED))
        g_signal_emit_by_name(slot->documents, "conflict", document);
    else if (is_news)
        g_signal_emit_by_name(slot->documents, "notice", slot->told);
    if (document->gone != was_gone)
        g_signal_emit_by_name(document, "settled");
}

void rs_documents_refresh(RsDocuments *self)
{
    /* Handlers may open and close documents. */
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < self->slots->len; i++)
        g_ptr_array_add(all, g_object_ref(((Slot *)self->slots->pdata[i])->document));
    for (guint i = 0; i < all->len; i++) {
        Slot *slot = slot_of(self, all->pdata[i]);
        if (slot)
            refresh_slot(slot);
    }
}

static GType type_of(const char *kind)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        const RsDocumentClass *class = g_type_class_ref(kinds[i]());
        if (g_str_equal(class->kind, kind))
            return kinds[i]();
    }
    return G_TYPE_INVALID;
}

typedef struct {
    RsDocuments *documents;
    GPtrArray *recovered;
} Recovery;

/* A second draft of one file waits for the next start. */
static gboolean take_draft(const RsDraft *draft, gpointer data, GError **error)
{
    RsDocuments *self = ((Recovery *)data)->documents;
    GType type = type_of(draft->kind);
    if (!type)
        return rs_error_at(error, NULL, 0, 0, "this version knows no \"%s\"", draft->kind);
    RsDocument *open = rs_documents_find(self, type, draft->path);
    if (open && rs_document_is_unsaved(open))
        return FALSE;
    g_autoptr(RsDocument) document = open ? g_object_ref(open) : rs_document_new(type, draft->path);
    rs_document_reload(document, NULL);
    if (!rs_document_restore(document, draft, error))
        return FALSE;
    if (!rs_document_is_unsaved(document))
        return TRUE;
    if (!open)
        rs_documents_add(self, g_object_ref(document));
    g_ptr_array_add(((Recovery *)data)->recovered, g_object_ref(document));
    Slot *slot = slot_of(self, document);
    slot->is_in_doubt =
        type == RS_TYPE_ROOM_DOCUMENT && !draft->markers &&
        rs_file_time(rs_room_document_room(RS_ROOM_DOCUMENT(document))->markers->path) >
            draft->time;
    g_autoptr(RsDraft) own = next_draft(slot);
    return rs_drafts_write_now(self->drafts, slot->draft, own, NULL);
}

GPtrArray *rs_documents_recover(RsDocuments *self, const RsLibrary *library, GError **error)
{
    Recovery recovery = {self, g_ptr_array_new_with_free_func(g_object_unref)};
    rs_text_set(&self->folder, library->folder);
    rs_text_set(&self->root, library->root);
    rs_drafts_recover(self->drafts, library, take_draft, &recovery, error);
    g_ptr_array_sort(recovery.recovered, compare_paths);
    return recovery.recovered;
}
