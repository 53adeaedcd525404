/* Writes a markers.json. markers.c reads one. */
#include "model/markers.h"

#include "io/json_original.h"

/* `other` is the key's second spelling, which stays where the entry has it. */
static void set_text(cJSON *entry, const char *key, const char *other, const char *text)
{
    key = other && !cJSON_HasObjectItem(entry, key) && cJSON_HasObjectItem(entry, other) ? other
                                                                                         : key;
    rs_json_set(entry, key, cJSON_CreateString(text));
}

/* Writes the keys in which `marker` differs from `stated`, which is what the entry says now. An
 * empty entry has a NULL `stated`, and says only that the entity is `entity`. */
static void update_entry(cJSON *entry, const RsMarker *marker, const RsMarker *stated,
                         const char *entity, const RsMarkers *built_in)
{
    char character[8] = {0}, colour[8];
    g_unichar_to_utf8(marker->character, character);
    g_snprintf(colour, sizeof colour, "#%06x", marker->colour);
    if (!stated || stated->character != marker->character)
        set_text(entry, "character", "char", character);
    if (!stated || !g_str_equal(stated->name, marker->name))
        set_text(entry, "name", NULL, marker->name);
    if (!stated || stated->colour != marker->colour)
        set_text(entry, "colour", "color", colour);
    if (!stated || stated->behaves_as != marker->behaves_as)
        set_text(entry, "behaves_as", "behaves", built_in->markers[marker->behaves_as].name);
    if (g_strcmp0(marker->entity, stated ? stated->entity : entity) != 0)
        set_text(entry, "entity", NULL, marker->entity ? marker->entity : "");
}

/* NULL for a built-in marker that is as it comes. */
static cJSON *new_entry(const RsMarker *markers, int place, const RsMarkers *built_in)
{
    const RsMarker *stock = place < RS_BUILT_IN_MARKERS ? &built_in->markers[place] : NULL;
    if (stock && stock->colour == markers[place].colour &&
        g_strcmp0(stock->entity, markers[place].entity) == 0)
        return NULL;
    cJSON *entry = cJSON_CreateObject();
    update_entry(entry, &markers[place], NULL, stock ? stock->entity : NULL, built_in);
    return entry;
}

char *rs_markers_print(const RsMarker *markers, int count)
{
    g_autoptr(RsMarkers) built_in = rs_markers_new_built_in();
    g_autoptr(cJSON) root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", 1);
    cJSON *list = cJSON_AddArrayToObject(root, "markers");
    for (int place = RS_WALL; place < count; place++)
        cJSON_AddItemToArray(list, new_entry(markers, place, built_in));
    return rs_json_print(root);
}

/* The place in `old` of the marker that an entry of its file is about. */
static int place_of(const cJSON *entry, const RsMarkers *old)
{
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "name"));
    return rs_markers_by_name(old, name ? name : entry->string);
}

/* Takes the entry for the marker in that place of `old` out of `entries`; or NULL. */
static cJSON *take_entry(cJSON *entries, const RsMarkers *old, int place)
{
    cJSON *entry = entries ? entries->child : NULL;
    while (entry && place_of(entry, old) != place)
        entry = entry->next;
    return cJSON_DetachItemViaPointer(entries, entry);
}

/* The entries for `markers`, as a list or as an object by name like `entries`, of which it takes
 * those that it can use. */
static cJSON *renew_entries(cJSON *entries, const RsMarkers *old, const RsMarker *markers,
                            int count)
{
    g_autoptr(RsMarkers) built_in = rs_markers_new_built_in();
    cJSON *renewed = cJSON_IsObject(entries) ? cJSON_CreateObject() : cJSON_CreateArray();
    for (int place = RS_WALL; place < count; place++) {
        int old_place = rs_markers_by_name(old, markers[place].name);
        cJSON *entry = take_entry(entries, old, old_place);
        if (entry)
            update_entry(entry, &markers[place], &old->markers[old_place], NULL, built_in);
        else
            entry = new_entry(markers, place, built_in);
        if (entry && cJSON_IsObject(renewed))
            cJSON_AddItemToObject(renewed, markers[place].name, entry);
        else
            cJSON_AddItemToArray(renewed, entry);
    }
    return renewed;
}

GBytes *rs_markers_reprint(const char *path, const RsMarker *markers, int count)
{
    g_auto(RsJsonOriginal) original = {0};
    g_autoptr(cJSON) root = rs_json_original_load(&original, path, NULL);
    g_autoptr(RsMarkers) old =
        root ? rs_markers_parse(original.text, strlen(original.text), path, NULL) : NULL;
    if (!old) {
        char *text = rs_markers_print(markers, count);
        return g_bytes_new_take(text, strlen(text));
    }
    rs_json_set(root, "markers",
                renew_entries(cJSON_GetObjectItem(root, "markers"), old, markers, count));
    return rs_json_original_print(&original, root);
}
