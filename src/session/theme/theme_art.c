#include "session/theme/theme_art.h"

#include "session/theme/theme_json.h"
#include "session/theme/theme_sheet.h"

#define USUAL_DURATION 150

GArray *rs_theme_art_frames(const RsThemeDocument *document, RsThemePart art)
{
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(RsArtFrame));
    const cJSON *entry = rs_theme_part_get(document, art);
    const cJSON *list = cJSON_GetObjectItem(entry, "frames");
    const cJSON *times = cJSON_GetObjectItem(entry, "duration");
    int usual = cJSON_IsNumber(times) ? times->valueint : USUAL_DURATION;
    for (const cJSON *at = list ? list->child : NULL; at; at = at->next) {
        const cJSON *time = cJSON_GetArrayItem(times, (int)frames->len);
        if (cJSON_GetArraySize(at) != 2)
            continue;
        RsArtFrame frame = {{at->child->valueint, at->child->next->valueint},
                            time ? time->valueint : usual};
        g_array_append_val(frames, frame);
    }
    RsRect cells = rs_theme_sheet_cells_of(entry);
    if (!list && !rs_rect_is_empty(cells))
        g_array_append_vals(frames, &(RsArtFrame){{cells.x, cells.y}, usual}, 1);
    return frames;
}

void rs_theme_art_set_frames(RsThemeDocument *document, RsThemePart art, const GArray *frames)
{
    cJSON *own = rs_theme_part_own(document, art);
    if (!own)
        return;
    const RsArtFrame *first = &g_array_index(frames, RsArtFrame, 0);
    g_autoptr(cJSON) places = cJSON_CreateArray();
    g_autoptr(cJSON) times = cJSON_CreateArray();
    gboolean is_even = TRUE, is_still = frames->len == 1;
    RS_ARRAY_EACH (const RsArtFrame, frame, frames) {
        cJSON_AddItemToArray(places, cJSON_CreateIntArray((int[]){frame->at.x, frame->at.y}, 2));
        cJSON_AddItemToArray(times, cJSON_CreateNumber(frame->duration));
        is_even &= frame->duration == first->duration;
    }
    rs_json_set(own, "at", is_still ? cJSON_DetachItemFromArray(places, 0) : NULL);
    rs_json_set(own, "frames", is_still ? NULL : g_steal_pointer(&places));
    if (is_even)
        rs_theme_json_set_number(own, "duration", is_still ? USUAL_DURATION : first->duration,
                                 USUAL_DURATION);
    else
        rs_json_set(own, "duration", g_steal_pointer(&times));
    rs_theme_document_commit(document);
}

void rs_theme_art_add_frames(RsThemeDocument *document, RsThemePart art, RsRect cells)
{
    g_autoptr(GArray) frames = rs_theme_art_frames(document, art);
    if (frames->len == 0)
        return;
    RsRect size = rs_theme_sheet_cells_of(rs_theme_part_get(document, art));
    RsArtFrame last = g_array_index(frames, RsArtFrame, frames->len - 1);
    RsRect pieces = {0, 0, MAX(cells.width / size.width, 1), MAX(cells.height / size.height, 1)};
    RS_RECT_EACH (piece, pieces) {
        RsArtFrame frame = {{cells.x + piece.x * size.width, cells.y + piece.y * size.height},
                            last.duration};
        /* A drag over a whole strip begins with the frame that is there already. */
        if (piece.x || piece.y || !rs_point_equal(frame.at, last.at))
            g_array_append_val(frames, frame);
    }
    rs_theme_art_set_frames(document, art, frames);
}

RsPoint rs_theme_art_offset(const RsThemeDocument *document, RsThemePart art)
{
    return rs_theme_json_pair(rs_theme_part_get(document, art), "offset", (RsPoint){0, 0});
}

void rs_theme_art_move(RsThemeDocument *document, RsThemePart art, RsPoint offset,
                       gconstpointer drag)
{
    cJSON *own = rs_point_equal(offset, rs_theme_art_offset(document, art))
                     ? NULL
                     : rs_theme_part_own(document, art);
    if (!own)
        return;
    if (offset.x || offset.y)
        rs_theme_json_set_pair(own, "offset", offset);
    else
        rs_json_set(own, "offset", NULL);
    rs_json_document_commit(&document->parent, drag);
}

char *rs_theme_art_copy(RsThemeDocument *document, RsThemeSlot slot, const char *tile)
{
    char *name = rs_theme_document_free_name(document, "tiles", tile);
    cJSON_AddItemToObject(rs_theme_json_object(document->parent.json, "tiles"), name,
                          cJSON_Duplicate(rs_theme_document_entry(document, "tiles", tile), TRUE));
    g_hash_table_add(document->made_tiles, g_strdup(name));
    rs_theme_slot_replace(document, slot, tile, name);
    return name;
}
