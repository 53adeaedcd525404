#include "session/theme/theme_marker.h"

#include "session/theme/theme_json.h"

static const char *const collider_words[] = {
    [RS_COLLIDER_AS_NONE] = "none",
    [RS_COLLIDER_AS_FULL] = "full",
    [RS_COLLIDER_AS_RECT] = "rect",
    [RS_COLLIDER_AS_ELLIPSE] = "ellipse",
};

const RsLayout *rs_theme_marker_layout(const RsThemeDocument *document, const char *marker)
{
    const char *name =
        rs_theme_json_text(rs_theme_document_entry(document, "markers", marker), "layout");
    return name ? rs_layout_find(name) : NULL;
}

void rs_theme_marker_place_layout(RsThemeDocument *document, const char *marker,
                                  const RsLayout *layout, const char *sheet, RsPoint cell)
{
    cJSON *entry = rs_theme_document_own_entry(document, "markers", marker);
    if (rs_theme_marker_layout(document, marker) != layout)
        rs_theme_json_drop_drawing(entry);
    rs_json_set(entry, "frames", NULL);
    rs_json_set(entry, "duration", NULL);
    rs_json_set(entry, "inner", NULL);
    rs_json_set(entry, "layout", cJSON_CreateString(layout->name));
    rs_json_set(entry, "sheet", cJSON_CreateString(sheet));
    rs_theme_json_set_pair(entry, "at", cell);
    if (g_str_equal(marker, "wall") && !cJSON_GetObjectItem(entry, "joins"))
        rs_json_set(entry, "joins", cJSON_CreateStringArray((const char *[]){"=wall", "door"}, 2));
    rs_theme_document_commit(document);
}

void rs_theme_marker_place_inner(RsThemeDocument *document, const char *marker, RsPoint cell)
{
    rs_theme_json_set_pair(rs_theme_document_own_entry(document, "markers", marker), "inner", cell);
    rs_theme_document_commit(document);
}

void rs_theme_marker_set_under(RsThemeDocument *document, const char *marker, gboolean floor)
{
    /* "under" must name an entry, though it need not have a tile yet. */
    if (floor && !rs_theme_document_entry(document, "markers", "floor"))
        rs_theme_document_own_entry(document, "markers", "floor");
    rs_json_set(rs_theme_document_own_entry(document, "markers", marker), "under",
                floor ? cJSON_CreateString("floor") : NULL);
}

void rs_theme_marker_clear(RsThemeDocument *document, const char *marker)
{
    cJSON_DeleteItemFromObjectCaseSensitive(cJSON_GetObjectItem(document->parent.json, "markers"),
                                            marker);
    rs_theme_document_commit(document);
}

RsColliderChoice rs_theme_marker_collider(const RsThemeDocument *document, const char *marker,
                                          RsRect *box)
{
    const cJSON *collider =
        cJSON_GetObjectItem(rs_theme_document_entry(document, "markers", marker), "collider");
    *box = (RsRect){0, 0, document->theme->tile_width, document->theme->tile_height};
    if (!collider)
        return RS_COLLIDER_AS_USUAL;
    for (RsColliderChoice choice = RS_COLLIDER_AS_NONE; choice < RS_COLLIDER_AS_OTHER; choice++) {
        if (cJSON_IsString(collider) && rs_text_same(collider->valuestring, collider_words[choice]))
            return choice;
        int sides[4];
        const cJSON *shape =
            cJSON_IsObject(collider) ? cJSON_GetObjectItem(collider, collider_words[choice]) : NULL;
        if (cJSON_GetArraySize(shape) != 4)
            continue;
        for (int i = 0; i < 4; i++)
            sides[i] = cJSON_GetArrayItem(shape, i)->valueint;
        *box = (RsRect){sides[0], sides[1], sides[2], sides[3]};
        return choice;
    }
    return RS_COLLIDER_AS_OTHER;
}

static void set_shape(cJSON *entry, RsColliderChoice choice, RsRect box)
{
    if (!cJSON_IsObject(cJSON_GetObjectItem(entry, "collider")))
        rs_json_set(entry, "collider", cJSON_CreateObject());
    cJSON *shape = cJSON_GetObjectItem(entry, "collider");
    rs_json_set(shape, "polygon", NULL);
    rs_json_set(shape, choice == RS_COLLIDER_AS_RECT ? "ellipse" : "rect", NULL);
    rs_json_set(shape, collider_words[choice],
                cJSON_CreateIntArray((int[]){box.x, box.y, box.width, box.height}, 4));
}

void rs_theme_marker_set_collider(RsThemeDocument *document, const char *marker,
                                  RsColliderChoice choice, RsRect box)
{
    if (choice == RS_COLLIDER_AS_OTHER)
        return;
    cJSON *entry = rs_theme_document_own_entry(document, "markers", marker);
    if (choice == RS_COLLIDER_AS_RECT || choice == RS_COLLIDER_AS_ELLIPSE)
        set_shape(entry, choice, box);
    else
        rs_json_set(entry, "collider",
                    choice == RS_COLLIDER_AS_USUAL ? NULL
                                                   : cJSON_CreateString(collider_words[choice]));
    rs_theme_document_commit(document);
}
