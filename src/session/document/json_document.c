#include "session/document/json_document.h"

#define UNDO_STEPS 500

G_DEFINE_TYPE(RsJsonDocument, rs_json_document, RS_TYPE_DOCUMENT)

const char *rs_json_document_text(const RsJsonDocument *self)
{
    return self->states->len ? self->states->pdata[self->state] : NULL;
}

static void compile(RsJsonDocument *self)
{
    const RsJsonDocumentClass *class = (RsJsonDocumentClass *)G_OBJECT_GET_CLASS(self);
    if (class->compile)
        class->compile(self);
}

static gboolean add_state(RsJsonDocument *self, gconstpointer editor)
{
    g_autofree char *state = rs_json_print(self->json);
    if (g_strcmp0(state, rs_json_document_text(self)) == 0)
        return FALSE;
    gboolean replaces = self->states->len == 0 || (editor && editor == self->editor);
    g_ptr_array_set_size(self->states, (int)self->state + !replaces);
    if (self->states->len > UNDO_STEPS)
        g_ptr_array_remove_index(self->states, 0);
    self->state = self->states->len;
    self->editor = editor;
    g_ptr_array_add(self->states, g_steal_pointer(&state));
    compile(self);
    return TRUE;
}

gboolean rs_json_document_commit(RsJsonDocument *self, gconstpointer editor)
{
    if (!add_state(self, editor))
        return FALSE;
    g_signal_emit_by_name(self, "settled");
    return TRUE;
}

void rs_json_document_forget(RsJsonDocument *self)
{
    g_ptr_array_remove_range(self->states, 0, self->state);
    self->state = 0;
}

static gboolean parse(RsJsonDocument *self, const void *bytes, gsize size, GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_parse(bytes, size, self->parent.path, error);
    if (!file || !rs_json_check_object(rs_json_root(file), NULL, error))
        return FALSE;
    cJSON_Delete(self->json);
    self->json = cJSON_Duplicate(rs_json_root(file).node, TRUE);
    return TRUE;
}

static gboolean replace(RsDocument *document, const void *bytes, gsize size, GError **error)
{
    if (!parse((RsJsonDocument *)document, bytes, size, error))
        return FALSE;
    add_state((RsJsonDocument *)document, NULL);
    g_signal_emit_by_name(document, "changed", NULL);
    return TRUE;
}

static gboolean load(RsDocument *document, GBytes *bytes, GError **error)
{
    return replace(document, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static gboolean restore(RsDocument *document, const RsDraft *draft, GError **error)
{
    return replace(document, draft->text, strlen(draft->text), error);
}

static GBytes *print(RsDocument *document, const char *path, GError **error)
{
    const RsJsonDocument *self = (RsJsonDocument *)document;
    return rs_json_original_print(&self->original, self->json);
}

static void fill_draft(RsDocument *document, RsDraft *draft)
{
    draft->text = g_strdup(rs_json_document_text((RsJsonDocument *)document));
}

static char *title(RsDocument *document)
{
    return g_filename_display_basename(document->path);
}

static const char *step_label(RsDocument *document, int steps)
{
    const RsJsonDocument *self = (RsJsonDocument *)document;
    int state = (int)self->state + steps;
    return state >= 0 && state < (int)self->states->len ? "Edit" : NULL;
}

static void step(RsDocument *document, int steps)
{
    RsJsonDocument *self = (RsJsonDocument *)document;
    self->state += steps;
    self->editor = NULL;
    parse(self, rs_json_document_text(self), strlen(rs_json_document_text(self)), NULL);
    compile(self);
    g_signal_emit_by_name(self, "changed", NULL);
    g_signal_emit_by_name(self, "settled");
}

/* A save may have touched up `json`, which is no step of its own. */
static void mark_saved(RsDocument *document)
{
    RsJsonDocument *self = (RsJsonDocument *)document;
    g_free(self->saved);
    self->saved = rs_json_print(self->json);
    g_free(self->states->pdata[self->state]);
    self->states->pdata[self->state] = g_strdup(self->saved);
    self->editor = NULL;
    rs_json_original_clear(&self->original);
    if (document->source)
        self->original.text = rs_text_decode(g_bytes_get_data(document->source, NULL),
                                             g_bytes_get_size(document->source), NULL,
                                             &self->original.encoding, NULL, NULL);
    compile(self);
}

static gboolean is_edited(RsDocument *document)
{
    const RsJsonDocument *self = (RsJsonDocument *)document;
    return g_strcmp0(self->saved, rs_json_document_text(self)) != 0;
}

gpointer rs_json_document_new(GType type, const char *path, cJSON *json)
{
    RsJsonDocument *self = rs_document_new(type, path);
    self->json = json;
    add_state(self, NULL);
    mark_saved(&self->parent);
    return self;
}

static void finalize(GObject *object)
{
    RsJsonDocument *self = (RsJsonDocument *)object;
    cJSON_Delete(self->json);
    rs_json_original_clear(&self->original);
    g_ptr_array_unref(self->states);
    g_free(self->saved);
    G_OBJECT_CLASS(rs_json_document_parent_class)->finalize(object);
}

static void rs_json_document_class_init(RsJsonDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    class->parent.kind = "json";
    class->parent.title = title;
    class->parent.load = load;
    class->parent.restore = restore;
    class->parent.print = print;
    class->parent.fill_draft = fill_draft;
    class->parent.step_label = step_label;
    class->parent.step = step;
    class->parent.mark_saved = mark_saved;
    class->parent.is_edited = is_edited;
}

static void rs_json_document_init(RsJsonDocument *self)
{
    self->states = g_ptr_array_new_with_free_func(g_free);
}
