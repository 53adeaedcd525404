#include "roll/possible.h"

#include "roll/roll.h"
#include "roll/throw.h"

#define OUTSIDE ((guint64)1 << RS_OUTSIDE)
/* What a throw, and an object, cost beside their cells. */
#define THROW_WORK 60
#define ITEM_WORK 10
#define SAMPLE_WORK 2000000

typedef struct {
    const RsMarkers *markers;
    RsRoller roller;
    RsPossible *result;
    gboolean parts;
    gint64 most_work;
} Survey;

typedef struct {
    guint64 *markers;
    int *open;
} Grid;

static void clear_grid(Grid *grid)
{
    g_free(grid->markers);
    g_free(grid->open);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, clear_grid)

static Grid survey_room(Survey *survey, const RsRoom *room, const RsPart *part, guint64 key,
                        guint64 owner);

static void list_object(Survey *survey, RsThrow *throw, const RsObject *object, guint64 owner)
{
    RsThrownObject thrown = rs_throw_object(throw, object);
    g_autoptr(GArray) kinds = thrown.kinds;
    RsPossibleItem item = {RS_ITEM_OBJECT, thrown.key, owner, thrown.open,
                           object->box,    object,     NULL,  G_MAXUINT64};
    for (guint i = 0; i < (kinds ? kinds->len : 1); i++) {
        if (!(thrown.allowed >> i & 1))
            continue;
        const RsKind *kind = rs_kinds_find(
            survey->markers->kinds, kinds ? g_array_index(kinds, RsOdds, i).name : object->kind);
        gboolean is_area = object->shape || (kind && kind->is_area);
        item.ground &= kind ? rs_kind_ground(kind, is_area, survey->markers, NULL) : G_MAXUINT64;
        item.is_point |= !is_area;
    }
    if (thrown.allowed)
        g_array_append_val(survey->result->items, item);
}

/* Adds what the part, turned so, can put on the cells of its slot to `over`. */
static void lay(Grid *over, const Grid *part, const RsRoom *room, RsTurn turn, int width)
{
    RsPoint first = rs_turn_point(turn, (RsPoint){0, 0}, room->width, room->height);
    RsPoint across = rs_turn_point(turn, (RsPoint){1, 0}, 1, 1),
            down = rs_turn_point(turn, (RsPoint){0, 1}, 1, 1);
    for (int y = 0, from = 0; y < room->height; y++) {
        int to = (first.y + y * down.y) * width + first.x + y * down.x;
        for (int x = 0; x < room->width; x++, from++, to += across.y * width + across.x) {
            over->markers[to] |= part->markers[from];
            over->open[to] = part->open[from];
        }
    }
}

static void survey_part(Survey *survey, const RsPartSlot *slot, const RsThrownSlot *thrown,
                        const RsPart *part, Grid *over)
{
    GArray *items = survey->result->items;
    guint first = items->len;
    const RsRoom *room = part->room;
    g_auto(Grid) grid =
        survey_room(survey, room, part, rs_thrown_slot_key(thrown, part), thrown->key);
    guint8 turns = thrown->turns & rs_part_turns(part, slot);
    for (RsTurn turn = 0; turn < 8; turn++) {
        if (!(turns >> turn & 1))
            continue;
        lay(over, &grid, room, turn, slot->cells.width);
        survey->result->work += (gint64)room->width * room->height / 4;
        RsMove move = {turn, room->width, room->height, {slot->cells.x, slot->cells.y}};
        for (guint i = first; thrown->open < 0 && i < items->len; i++) {
            RsPossibleItem *item = &g_array_index(items, RsPossibleItem, i);
            item->box = rs_move_box(&move, item->box);
        }
    }
    gboolean has_items = items->len > first;
    if (thrown->open >= 0)
        g_array_set_size(items, first);
    RsPossibleItem *last =
        items->len ? &g_array_index(items, RsPossibleItem, items->len - 1) : NULL;
    if (has_items && !(last && last->key == thrown->key))
        g_array_append_vals(items, &(RsPossibleItem){RS_ITEM_SLOT, thrown->key, 0, thrown->open},
                            1);
}

static void survey_slot(Survey *survey, RsThrow *throw, const RsPartSlot *slot, Grid *grid,
                        guint64 owner)
{
    RsThrownSlot thrown = rs_throw_slot(throw, slot);
    if (!thrown.may_be_filled)
        return;
    RsRect cells = slot->cells;
    gsize area = (gsize)cells.width * cells.height;
    g_auto(Grid) over = {g_new0(guint64, area), g_new0(int, area)};
    for (guint i = 0; i < slot->parts->len && survey->result->work <= survey->most_work; i++)
        if (thrown.part == RS_OPEN || thrown.part == (int)i)
            survey_part(survey, slot, &thrown, slot->parts->pdata[i], &over);
    GArray *items = survey->result->items;
    if (items->len && g_array_index(items, RsPossibleItem, items->len - 1).key == thrown.key)
        g_array_index(items, RsPossibleItem, items->len - 1).owner = owner;

    for (gsize i = 0; i < area; i++) {
        gsize at = (cells.y + i / cells.width) * throw->room->width + cells.x + i % cells.width;
        if (over.markers[i] == OUTSIDE)
            continue;
        gboolean shows = thrown.may_be_empty || over.markers[i] & OUTSIDE;
        grid->markers[at] = (over.markers[i] & ~OUTSIDE) | (shows ? grid->markers[at] : 0);
        grid->open[at] = thrown.open >= 0 ? thrown.open : over.open[i];
    }
}

/* `part` is the one whose room it is, or NULL. */
static Grid survey_room(Survey *survey, const RsRoom *room, const RsPart *part, guint64 key,
                        guint64 owner)
{
    gsize area = (gsize)room->width * room->height;
    Grid grid = {g_new(guint64, area), g_new(int, area)};
    guint8 places[RS_MARKERS_MAX];
    if (part)
        rs_part_places(part, survey->markers, places);
    for (gsize i = 0; i < area; i++)
        grid.markers[i] = (guint64)1 << (part ? places[room->cells[i]] : room->cells[i]);
    memset(grid.open, 0xff, area * sizeof(int));
    survey->result->work += THROW_WORK + (gint64)area +
                            (gint64)room->rolled->len * room->rolls->len / 4 +
                            ITEM_WORK * (gint64)(room->objects->len + room->properties->len);
    g_auto(RsThrow) throw;
    rs_throw_init(&throw, room, survey->markers, &survey->roller, key);
    for (guint i = 0; i < room->rolled->len; i++) {
        const RsRolledCell *cell = &g_array_index(room->rolled, RsRolledCell, i);
        if (throw.cells[i].markers) {
            grid.markers[cell->y * room->width + cell->x] = throw.cells[i].markers;
            grid.open[cell->y * room->width + cell->x] = throw.cells[i].open;
        }
    }
    RS_ARRAY_EACH (const RsObject, object, room->objects)
        list_object(survey, &throw, object, owner);
    for (guint i = 0; i < room->properties->len; i++) {
        const RsCellProperty *at = &g_array_index(room->properties, RsCellProperty, i);
        RsPossibleItem item = {RS_ITEM_PROPERTY,
                               rs_choice_key(key, G_MAXUINT32, (int)i, 0),
                               owner,
                               -1,
                               {at->x, at->y, 1, 1},
                               NULL,
                               at};
        if (rs_rect_contains(rs_room_bounds(room), at->x, at->y))
            g_array_append_val(survey->result->items, item);
    }
    for (guint i = 0;
         survey->parts && i < room->slots->len && survey->result->work <= survey->most_work; i++)
        survey_slot(survey, &throw, &g_array_index(room->slots, RsPartSlot, i), &grid, owner);
    return grid;
}

RsPossible *rs_possible_new(const RsRoom *room, GHashTable *fixed, gboolean parts, gint64 most_work)
{
    RsPossible *possible = g_new(RsPossible, 1);
    *possible = (RsPossible){room->width, room->height,
                             .choices = g_array_sized_new(FALSE, FALSE, sizeof(RsOpenChoice), 32),
                             .items = g_array_new(FALSE, FALSE, sizeof(RsPossibleItem))};
    Survey survey = {
        room->markers, {.fixed = fixed, .open = possible->choices}, possible, parts, most_work};
    Grid grid = survey_room(&survey, room, NULL, 0, 0);
    possible->markers = grid.markers;
    possible->open = grid.open;
    return possible;
}

void rs_possible_free(RsPossible *possible)
{
    g_free(possible->markers);
    g_free(possible->open);
    g_array_unref(possible->choices);
    g_array_unref(possible->items);
    g_free(possible);
}

RsRoom *rs_possible_sample(const RsRoom *room)
{
    RsRoom *sample = rs_roll_anyway(room, room->seed);
    int area = room->width * room->height;
    g_autoptr(RsPossible) possible =
        area <= SAMPLE_WORK ? rs_possible_new(room, NULL, TRUE, SAMPLE_WORK) : NULL;
    guint64 shown = OUTSIDE;
    for (int i = 0; possible && i < area; i++) {
        guint64 own = (guint64)1 << sample->cells[i], missing = possible->markers[i] & ~shown;
        if (missing && shown & own)
            sample->cells[i] = __builtin_ctzll(missing);
        shown |= (guint64)1 << sample->cells[i];
    }
    return sample;
}
