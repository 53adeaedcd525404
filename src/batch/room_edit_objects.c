/* Sets a field on many objects, and makes objects of markers. */
#include "base/error.h"
#include "batch/filter.h"
#include "batch/room_edit.h"

static const RsKind *find_kind(const RsRoom *room, const char *name, GError **error)
{
    const RsKind *kind = rs_kinds_find(room->markers->kinds, name);
    g_autofree char *hint = kind ? NULL : rs_kinds_suggest(room->markers->kinds, name);
    if (!kind)
        rs_error_at(error, room->path, 0, 0, "\"%s\" is not a kind of kinds.json; %s", name, hint);
    return kind;
}

/* The one of an object's kinds, which may be "grunt*3|eel", that the edit is meant for. */
static const RsKind *match(const RsRoomEdit *edit, const RsKinds *kinds, const RsObject *object)
{
    g_auto(GStrv) names = g_strsplit(object->kind, "|", -1);
    for (GStrv name = names; *name; name++) {
        const RsKind *kind = rs_kinds_find(kinds, g_strdelimit(*name, "*", '\0'));
        if (rs_kind_is(kind, edit->word) &&
            rs_conditions_pick_object(edit->where, kinds, kind, object))
            return kind;
    }
    return NULL;
}

static const RsField *find_field(const RsKind *kind, const char *name)
{
    static const RsField facing = {"facing", RS_FIELD_ENUM, &rs_enum_direction};
    return g_str_equal(name, facing.name) ? &facing : rs_kind_field(kind, name);
}

static gboolean clean_value(const RsRoomEdit *edit, const RsRoom *room, const RsKind *kind,
                            char **clean, GError **error)
{
    const RsField *field = find_field(kind, edit->field);
    g_autofree char *hint = field ? NULL : rs_fields_suggest(kind->fields, edit->field);
    if (g_str_equal(edit->field, "id"))
        return rs_error_at(error, room->path, 0, 0, "an id belongs to one object alone");
    if (!field)
        return rs_error_at(error, room->path, 0, 0, "%s has no field \"%s\"; %s", kind->name,
                           edit->field, hint);
    if (!g_utf8_validate(edit->other, -1, NULL))
        return rs_error_at(error, room->path, 0, 0, "a field's value must be UTF-8 text");
    return !*edit->other || (*clean = rs_field_clean_in_range(field, edit->other, error)) ||
           rs_error_locate(error, room->path, 0, 0);
}

gboolean rs_room_edit_set_field(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                GError **error)
{
    const RsKinds *kinds = room->markers->kinds;
    const RsKind *named = find_kind(room, edit->word, error);
    g_autofree char *tried = NULL;
    if (!named || !clean_value(edit, room, named, &tried, error))
        return FALSE;
    RS_ARRAY_EACH (RsObject, object, room->objects) {
        const RsKind *kind = match(edit, kinds, object);
        g_autofree char *clean = NULL;
        if (kind && !clean_value(edit, room, kind, &clean, error))
            return FALSE;
        if (kind)
            rs_object_set(object, edit->field, clean);
    }
    return TRUE;
}

/* The commonest of the `allowed` markers around a cell, where a side counts for more than a corner;
 * or -1. */
static int ground_around(const RsRoom *room, RsPoint cell, guint64 allowed)
{
    int votes[RS_MARKERS_MAX] = {0}, best = -1;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            int marker = rs_room_get(room, cell.x + dx, cell.y + dy);
            if (!(allowed >> marker & 1))
                continue;
            votes[marker] += dx && dy ? 1 : 2;
            best = best < 0 || votes[marker] > votes[best] ? marker : best;
        }
    }
    return best;
}

/* Fills `cells` (RsPoint) from their edge inwards, and leaves in it those that nothing reaches. */
static void spread_ground(RsRoom *room, GArray *cells, guint64 allowed)
{
    g_autofree int *found = g_new(int, cells->len);
    for (guint before = 0; cells->len != before;) {
        before = cells->len;
        for (guint i = 0; i < before; i++)
            found[i] = ground_around(room, g_array_index(cells, RsPoint, i), allowed);
        guint left = 0;
        for (guint i = 0; i < before; i++) {
            RsPoint cell = g_array_index(cells, RsPoint, i);
            if (found[i] >= 0)
                rs_room_set(room, cell.x, cell.y, found[i]);
            else
                g_array_index(cells, RsPoint, left++) = cell;
        }
        g_array_set_size(cells, left);
    }
}

/* With no ground that the kind can stand on beside it, a cell gets the first such marker. */
static void fill_ground(RsRoom *room, GArray *cells, int from, const RsKind *kind)
{
    const RsMarkers *markers = room->markers;
    guint64 allowed = rs_kind_ground(kind, kind->is_area, markers, NULL);
    int last_resort = -1;
    for (int i = 0; i < markers->count; i++) {
        gboolean is_alike = markers->behaves_as[i] == markers->behaves_as[from];
        /* A kind that may stand anywhere is no reason to open or close a way. */
        gboolean is_ground = is_alike || (kind->on && !(allowed >> markers->behaves_as[from] & 1) &&
                                          rs_behaviour_is_ground(markers->behaves_as[i]));
        if (i == from || markers->markers[i].entity || !is_ground)
            allowed &= ~((guint64)1 << i);
        else if (last_resort < 0 && allowed >> i & 1)
            last_resort = i;
    }
    spread_ground(room, cells, allowed);
    RS_ARRAY_EACH (const RsPoint, cell, cells)
        rs_room_set(room, cell->x, cell->y,
                    last_resort < 0 ? markers->behaves_as[from] : last_resort);
}

static void take_properties(RsRoom *room, RsObject *object, RsPoint cell, GPtrArray *notes)
{
    for (guint i = 0; i < room->properties->len;) {
        const RsCellProperty *at = &g_array_index(room->properties, RsCellProperty, i);
        gboolean is_here = at->x == cell.x && at->y == cell.y;
        if (is_here && !g_str_equal(at->key, "when")) {
            rs_object_set(object, at->key, at->value);
            g_array_remove_index(room->properties, i);
            continue;
        }
        if (is_here)
            rs_room_edit_note(notes, room, at->line, at->column,
                              "\"when\" cannot be an object's field, and stays in its at: line");
        i++;
    }
}

static gboolean is_rolled(const RsRoom *room, RsPoint cell)
{
    RS_ARRAY_EACH (const RsRolledCell, rolled, room->rolled)
        if (rolled->x == cell.x && rolled->y == cell.y)
            return TRUE;
    return FALSE;
}

static void note_rolls(const RsRoom *room, const char *marker, GPtrArray *notes)
{
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls)
        RS_ARRAY_EACH (const RsOdds, outcome, roll->outcomes)
            if (g_str_equal(outcome->name, marker))
                rs_room_edit_note(
                    notes, room, roll->line, roll->column,
                    "this roll still gives the marker; use an object such as grunt|nothing");
}

gboolean rs_room_edit_make_objects(const RsRoomEdit *edit, RsRoom *room, GPtrArray *notes,
                                   GError **error)
{
    int from;
    if (!rs_room_edit_find_marker(room, edit->word, &from, error))
        return FALSE;
    const RsMarker *marker = &room->markers->markers[from];
    if (from < RS_BUILT_IN_MARKERS || marker->behaves_as == RS_DOOR)
        return rs_error_at(error, room->path, 0, 0,
                           "\"%s\" is built in or a door, and must stay a marker", marker->name);
    const char *own = marker->entity ? marker->entity : marker->name;
    const RsKind *kind = find_kind(room, edit->other ? edit->other : own, error);
    if (!kind)
        return FALSE;
    if (kind->is_abstract)
        return rs_error_at(error, room->path, 0, 0, "%s is abstract; name a kind that extends it",
                           kind->name);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(RsPoint));
    for (RsPoint cell = {-1, 0}; rs_room_find_next(room, from, &cell);) {
        if (is_rolled(room, cell))
            continue;
        RsObject object = rs_object_new(kind->name, (RsPlace){cell.x, cell.y});
        take_properties(room, &object, cell, notes);
        g_array_append_val(room->objects, object);
        g_array_append_val(cells, cell);
    }
    fill_ground(room, cells, from, kind);
    note_rolls(room, marker->name, notes);
    return TRUE;
}
