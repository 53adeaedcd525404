#include "session/theme/theme_collider.h"

#include <math.h>

static gboolean read_four(const cJSON *collider, const char *key, int *numbers)
{
    const cJSON *list = cJSON_GetObjectItem(collider, key);
    for (int i = 0; i < 4 && cJSON_GetArraySize(list) == 4; i++)
        numbers[i] = cJSON_GetArrayItem(list, i)->valueint;
    return cJSON_GetArraySize(list) == 4;
}

RsColliderHandles rs_theme_collider_get(const RsThemeDocument *document, RsThemePart part)
{
    const cJSON *collider = rs_theme_field_value(document, part, "collider/");
    const RsTheme *theme = document->theme;
    int n[4] = {0};
    if (read_four(collider, "inset", n))
        return (RsColliderHandles){
            RS_SHAPE_RECT,
            2,
            {{n[3], n[0]}, {theme->tile_width - n[1], theme->tile_height - n[2]}}};
    gboolean is_round = read_four(collider, "ellipse", n);
    if (is_round || read_four(collider, "rect", n))
        return (RsColliderHandles){is_round ? RS_SHAPE_ELLIPSE : RS_SHAPE_RECT,
                                   2,
                                   {{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}}};
    RsColliderHandles handles = {RS_SHAPE_POLYGON};
    for (const cJSON *at = cJSON_GetArrayItem(cJSON_GetObjectItem(collider, "polygon"), 0);
         at && handles.count < RS_SHAPE_MAX_POINTS; at = at->next)
        if (cJSON_GetArraySize(at) == 2)
            handles.points[handles.count++] =
                (RsPoint){at->child->valueint, at->child->next->valueint};
    return handles;
}

void rs_theme_collider_set(RsThemeDocument *document, RsThemePart part,
                           const RsColliderHandles *handles, gconstpointer drag)
{
    RsPoint from = handles->points[0], to = handles->points[1];
    if (!handles->count ||
        (handles->type != RS_SHAPE_POLYGON && (to.x <= from.x || to.y <= from.y)))
        return;
    cJSON *collider = cJSON_GetObjectItem(rs_theme_part_own(document, part), "collider");
    if (handles->type == RS_SHAPE_POLYGON) {
        cJSON *corners = cJSON_CreateArray();
        for (const RsPoint *at = handles->points; at < handles->points + handles->count; at++)
            cJSON_AddItemToArray(corners, cJSON_CreateIntArray((int[]){at->x, at->y}, 2));
        rs_json_set(collider, "polygon", corners);
    } else if (cJSON_HasObjectItem(collider, "inset")) {
        int sides[] = {MAX(from.y, 0), MAX(document->theme->tile_width - to.x, 0),
                       MAX(document->theme->tile_height - to.y, 0), MAX(from.x, 0)};
        rs_json_set(collider, "inset", cJSON_CreateIntArray(sides, 4));
    } else {
        int box[] = {from.x, from.y, to.x - from.x, to.y - from.y};
        rs_json_set(collider, handles->type == RS_SHAPE_ELLIPSE ? "ellipse" : "rect",
                    cJSON_CreateIntArray(box, 4));
    }
    rs_json_document_commit(&document->parent, drag);
}

static double distance(RsPoint a, RsPoint b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

int rs_theme_collider_grab(RsColliderHandles *handles, RsPoint at, int reach)
{
    RsPoint *points = handles->points;
    int nearest = 0, edge = 0;
    double least = G_MAXDOUBLE;
    for (int i = 0; i < handles->count; i++) {
        RsPoint next = points[(i + 1) % handles->count];
        double detour = distance(points[i], at) + distance(at, next) - distance(points[i], next);
        if (distance(points[i], at) < distance(points[nearest], at))
            nearest = i;
        if (detour < least)
            edge = i + 1;
        least = MIN(least, detour);
    }
    if (handles->count && distance(points[nearest], at) <= reach)
        return nearest;
    if (handles->type != RS_SHAPE_POLYGON || !handles->count ||
        handles->count == RS_SHAPE_MAX_POINTS)
        return -1;
    memmove(points + edge + 1, points + edge, (handles->count++ - edge) * sizeof *points);
    points[edge] = at;
    return edge;
}

void rs_theme_collider_remove(RsColliderHandles *handles, int point)
{
    if (handles->type == RS_SHAPE_POLYGON && handles->count > 3)
        memmove(handles->points + point, handles->points + point + 1,
                (--handles->count - point) * sizeof(RsPoint));
}
