#include "session/library/markers_document.h"

#include "base/error.h"

struct _RsMarkersDocument {
    RsJsonDocument parent;
};

G_DEFINE_FINAL_TYPE(RsMarkersDocument, rs_markers_document, RS_TYPE_JSON_DOCUMENT)

int rs_markers_find_again(const RsMarkers *old, int place, const RsMarkers *now)
{
    int named =
        place < RS_BUILT_IN_MARKERS ? place : rs_markers_by_name(now, old->markers[place].name);
    if (named >= 0)
        return named;
    int heir = rs_markers_by_character(now, old->markers[place].character);
    gboolean is_renamed = heir >= 0 && now->behaves_as[heir] == old->behaves_as[place] &&
                          rs_markers_by_name(old, now->markers[heir].name) < 0;
    return is_renamed ? heir : -1;
}

RsMarkers *rs_markers_document_edited(RsMarkersDocument *self, GError **error)
{
    const char *text = rs_json_document_text(&self->parent);
    return rs_markers_parse(text, strlen(text), RS_DOCUMENT(self)->path, error);
}

RsMarkers *rs_markers_document_saved(RsMarkersDocument *self, GError **error)
{
    const RsDocument *document = RS_DOCUMENT(self);
    if (!document->source)
        return rs_markers_new_built_in();
    return rs_markers_parse(g_bytes_get_data(document->source, NULL),
                            g_bytes_get_size(document->source), document->path, error);
}

void rs_markers_document_set(RsMarkersDocument *self, const RsMarker *markers, int count)
{
    g_autoptr(GBytes) bytes = rs_markers_reprint(RS_DOCUMENT(self)->path, markers, count);
    g_autoptr(RsJsonFile) file =
        rs_json_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, NULL);
    cJSON_Delete(self->parent.json);
    self->parent.json = cJSON_Duplicate(rs_json_root(file).node, TRUE);
    rs_json_document_commit(&self->parent, self);
}

static gboolean save(RsDocument *document, GError **error)
{
    g_autoptr(RsMarkers) now = rs_markers_document_edited(RS_MARKERS_DOCUMENT(document), error);
    g_autoptr(RsMarkers) old =
        now ? rs_markers_document_saved(RS_MARKERS_DOCUMENT(document), error) : NULL;
    for (int i = RS_BUILT_IN_MARKERS; old && i < old->count; i++) {
        int place = rs_markers_find_again(old, i, now);
        if (place < 0 || now->markers[place].character != old->markers[i].character)
            return rs_error_at(error, document->path, 0, 0,
                               "the rooms with \"%s\" must change too; save it in Edit Markers",
                               old->markers[i].name);
    }
    return old && rs_document_save_as(document, document->path, error);
}

static void rs_markers_document_class_init(RsMarkersDocumentClass *class)
{
    ((RsDocumentClass *)class)->kind = "markers";
    ((RsDocumentClass *)class)->save = save;
}

static void rs_markers_document_init(RsMarkersDocument *self)
{
}
