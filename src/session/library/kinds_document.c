#include "session/library/kinds_document.h"

#include "base/error.h"
#include "session/library/library_plan.h"

struct _RsKindsDocument {
    RsJsonDocument parent;
    RsKinds *kinds;
};

G_DEFINE_FINAL_TYPE(RsKindsDocument, rs_kinds_document, RS_TYPE_JSON_DOCUMENT)

RsKindsDocument *rs_kinds_document_open(RsDocuments *documents, const char *folder,
                                        const char *root, GError **error)
{
    g_autofree char *found = rs_library_find_file(folder, RS_KINDS_FILE);
    g_autofree char *path = g_canonicalize_filename(found ? found : RS_KINDS_FILE, root);
    g_autoptr(RsKinds) valid = found ? rs_kinds_load(path, error) : NULL;
    if (found && !valid)
        return NULL;
    if (!found && !rs_documents_find(documents, RS_TYPE_KINDS_DOCUMENT, path))
        rs_documents_add(documents, rs_json_document_new(RS_TYPE_KINDS_DOCUMENT, path,
                                                         cJSON_Parse("{\"format\": 1}")));
    return rs_documents_open(documents, RS_TYPE_KINDS_DOCUMENT, path, error);
}

const RsKinds *rs_kinds_document_kinds(RsKindsDocument *self)
{
    return self->kinds;
}

gboolean rs_kinds_document_edit(RsKindsDocument *self, const RsKindsEdit *edit, GError **error)
{
    cJSON *json = rs_kinds_edit_apply(self->parent.json, edit, error);
    if (!json)
        return FALSE;
    cJSON_Delete(self->parent.json);
    self->parent.json = json;
    rs_json_document_commit(&self->parent, NULL);
    return TRUE;
}

char *rs_kinds_document_add(RsKindsDocument *self, RsKindsPart part, const char *owner,
                            GError **error)
{
    for (int number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("%s_%d", rs_kinds_part_names[part], number);
        g_autofree char *quoted = g_strdup_printf("\"%s\"", name);
        if (strstr(rs_json_document_text(&self->parent), quoted))
            continue;
        RsKindsEdit edit = {RS_KINDS_ADD, part, owner, name, "int"};
        return rs_kinds_document_edit(self, &edit, error) ? g_steal_pointer(&name) : NULL;
    }
}

RsKindsChange *rs_kinds_document_change(RsKindsDocument *self, GError **error)
{
    const RsDocument *document = RS_DOCUMENT(self);
    g_autoptr(RsKinds) old =
        document->source ? rs_kinds_parse(g_bytes_get_data(document->source, NULL),
                                          g_bytes_get_size(document->source), document->path, error)
                         : rs_kinds_new_built_in();
    return old ? rs_kinds_change_new(old, self->parent.json, document->path, error) : NULL;
}

RsLibraryChange *rs_library_plan_kinds(const RsKindsChange *change, const RsBulk *bulk)
{
    RsLibraryChange *planned = rs_library_plan_bulk(bulk, "Changed");
    guint rooms = rs_bulk_count_rooms(bulk);
    g_free(planned->label);
    planned->label =
        rooms ? g_strdup_printf("Changed the kinds, and %u room%s", rooms, rs_text_plural(rooms))
              : g_strdup("Changed the kinds");
    if (!change->old->path && cJSON_GetArraySize(change->now->json) > 1) {
        g_autoptr(GBytes) bytes = g_bytes_new(change->now->text, strlen(change->now->text));
        rs_library_change_create(planned, change->now->path, bytes);
    }
    return planned;
}

static gboolean save(RsDocument *document, GError **error)
{
    RsKindsDocument *self = RS_KINDS_DOCUMENT(document);
    g_autoptr(RsKindsChange) change = rs_kinds_document_change(self, error);
    if (!change)
        return FALSE;
    if (rs_kinds_change_reaches_rooms(change))
        return rs_error_at(error, document->path, 0, 0,
                           "the rooms must change too; save it in Edit Kinds");
    rs_json_set(self->parent.json, RS_KINDS_STEPS, NULL);
    return rs_document_save_as(document, document->path, error);
}

static void compile(RsJsonDocument *document)
{
    RsKindsDocument *self = RS_KINDS_DOCUMENT(document);
    rs_kinds_unref(self->kinds);
    self->kinds = rs_kinds_edit_read(document->json, document->parent.path, NULL);
}

static void finalize(GObject *object)
{
    rs_kinds_unref(RS_KINDS_DOCUMENT(object)->kinds);
    G_OBJECT_CLASS(rs_kinds_document_parent_class)->finalize(object);
}

static void rs_kinds_document_class_init(RsKindsDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    ((RsDocumentClass *)class)->kind = "kinds";
    ((RsDocumentClass *)class)->save = save;
    ((RsJsonDocumentClass *)class)->compile = compile;
}

static void rs_kinds_document_init(RsKindsDocument *self)
{
}
