#include "session/theme/theme_marker.h"

#include "session/theme/theme_json.h"
#include "session/theme/theme_slot.h"

static gboolean block_has_face(const RsThemeDocument *document, const char *marker)
{
    const RsLayout *layout = rs_theme_slot_layout(document, (RsThemeSlot){marker});
    return layout && layout->face;
}

gboolean rs_theme_marker_has_face(const RsThemeDocument *document, const char *marker)
{
    return rs_theme_slot_entry(document, (RsThemeSlot){marker, .face = TRUE}) ||
           block_has_face(document, marker);
}

void rs_theme_marker_put_on_floor(RsThemeDocument *document, const char *marker)
{
    /* "under" must name an entry, though it need not have a tile yet. */
    if (!rs_theme_document_entry(document, "markers", "floor"))
        rs_theme_document_own_entry(document, "markers", "floor");
    rs_json_set(rs_theme_document_own_entry(document, "markers", marker), "under",
                cJSON_CreateString("floor"));
}

void rs_theme_marker_count_as_ground(RsThemeDocument *document, const char *marker)
{
    cJSON *wall = rs_theme_document_own_entry(document, "markers", "wall");
    if (!cJSON_HasObjectItem(wall, "ground"))
        rs_json_set_strings(wall, "ground", (char *[]){"floor", "pit", NULL});
    cJSON *ground = cJSON_GetObjectItem(wall, "ground");
    for (const cJSON *word = ground->child; word; word = word->next)
        if (g_strcmp0(cJSON_GetStringValue(word), marker) == 0)
            return;
    if (cJSON_IsArray(ground))
        cJSON_AddItemToArray(ground, cJSON_CreateString(marker));
}

void rs_theme_marker_set_like(RsThemeDocument *document, const RsMarkers *markers, int marker)
{
    const RsMarker *own = &markers->markers[marker];
    if (marker < RS_BUILT_IN_MARKERS || own->behaves_as == RS_OUTSIDE ||
        own->behaves_as == RS_FLOOR ||
        cJSON_HasObjectItem(rs_theme_document_entry(document, "markers", own->name), "like"))
        return;
    rs_json_set(rs_theme_document_own_entry(document, "markers", own->name), "like",
                cJSON_CreateString(markers->markers[own->behaves_as].name));
}

void rs_theme_marker_make_known(RsThemeDocument *document, const RsMarkers *markers,
                                const char *word)
{
    word += strspn(word, "!=");
    if (rs_markers_by_name(markers, word) >= RS_BUILT_IN_MARKERS &&
        !rs_theme_document_entry(document, "markers", word))
        rs_theme_document_own_entry(document, "markers", word);
}

/* Whether a set or an "under" may name the marker. */
static gboolean is_named(const cJSON *value, const char *marker)
{
    const char *text = cJSON_GetStringValue(value);
    gboolean found = text && g_str_equal(text + strspn(text, "!="), marker);
    for (const cJSON *child = value->child; child && !found; child = child->next)
        found = is_named(child, marker);
    return found;
}

void rs_theme_marker_clear(RsThemeDocument *document, const char *marker)
{
    cJSON *entries = cJSON_GetObjectItem(document->parent.json, "markers");
    g_autoptr(cJSON) entry = cJSON_DetachItemFromObjectCaseSensitive(entries, marker);
    if (entry && is_named(document->parent.json, marker))
        cJSON_AddObjectToObject(entries, marker);
    rs_theme_document_commit(document);
}

void rs_theme_marker_remove_face(RsThemeDocument *document, const char *marker)
{
    const cJSON *inherited = cJSON_GetObjectItemCaseSensitive(
        cJSON_GetObjectItem(document->inherited, "markers"), marker);
    gboolean would_stay =
        block_has_face(document, marker) || cJSON_HasObjectItem(inherited, "face");
    rs_json_set(rs_theme_document_own_entry(document, "markers", marker), "face",
                would_stay ? cJSON_Parse("{\"height\": 0}") : NULL);
    rs_theme_document_commit(document);
}
