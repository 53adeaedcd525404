#include "session/theme/pin_tile.h"

#include "base/error.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_save.h"
#include "session/theme/theme_sheet.h"

static const char *find_pinnable(const RsThemeDocument *document, const char *sheet, RsRect cells)
{
    const cJSON *tiles = cJSON_GetObjectItem(document->view, "tiles");
    for (const cJSON *entry = tiles ? tiles->child : NULL; entry; entry = entry->next) {
        RsRect own = rs_theme_sheet_cells_of(entry);
        const RsTile *tile = rs_theme_tile(document->theme, entry->string);
        if (tile && tile->pinnable && memcmp(&own, &cells, sizeof own) == 0 &&
            !cJSON_HasObjectItem(entry, "flip") && !cJSON_HasObjectItem(entry, "rotate") &&
            g_strcmp0(rs_theme_sheet_of(document, entry), sheet) == 0)
            return entry->string;
    }
    return NULL;
}

static char *add_tile(RsThemeDocument *document, const char *sheet, RsRect cells)
{
    g_autofree char *stem = g_strdup_printf("%s-%d-%d", sheet, cells.x, cells.y);
    char *name = rs_theme_document_free_name(document, "tiles", stem);
    cJSON *entry = rs_theme_document_own_entry(document, "tiles", name);
    cJSON_AddStringToObject(entry, "sheet", sheet);
    rs_theme_json_set_pair(entry, "at", (RsPoint){cells.x, cells.y});
    if (cells.width * cells.height > 1)
        rs_theme_json_set_pair(entry, "size", (RsPoint){cells.width, cells.height});
    rs_theme_document_commit(document);
    return name;
}

char *rs_pin_tile_find(RsSession *session, const char *sheet, RsRect cells, gboolean *added,
                       GError **error)
{
    g_autoptr(GObject) own =
        (GObject *)rs_theme_document_open(rs_session_theme(session)->path, error);
    RsThemeDocument *document = (RsThemeDocument *)own;
    const char *known = document ? find_pinnable(document, sheet, cells) : NULL;
    *added = FALSE;
    if (!document || known)
        return g_strdup(known);
    RsDocument *open =
        rs_documents_find(session->documents, RS_TYPE_THEME_DOCUMENT, RS_DOCUMENT(document)->path);
    if (open && rs_document_is_unsaved(open)) {
        rs_error_at(error, NULL, 0, 0,
                    "the theme needs a new tile for this; save it in the studio first");
        return NULL;
    }
    const char *root = rs_session_library(session)->root;
    RS_DOCUMENT(document)->root = g_strdup(root);
    g_autofree char *name = add_tile(document, sheet, cells);
    if (!rs_document_save(document, error))
        return NULL;
    *added = TRUE;
    g_autofree char *spec = rs_theme_save_spec(document, root);
    rs_session_set_theme(session, spec);
    rs_documents_refresh(session->documents);
    return g_steal_pointer(&name);
}
