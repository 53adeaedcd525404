#include "roll/roll.h"

#include "base/error.h"
#include "model/region.h"
#include "roll/throw.h"

static int lowest_bit(guint64 bits)
{
    return __builtin_ctzll(bits);
}

static RsRoom *roll_room(const RsRoom *room, const RsPart *part, const RsMarkers *markers,
                         RsRoller *roller, guint64 key);

static void roll_objects(RsThrow *throw, RsRoom *plain)
{
    RS_ARRAY_EACH (const RsObject, source, throw->room->objects) {
        RsThrownObject thrown = rs_throw_object(throw, source);
        g_autoptr(GArray) kinds = thrown.kinds;
        if (!thrown.allowed)
            continue;
        RsObject object = rs_object_copy(source);
        g_clear_pointer(&object.when, g_free);
        if (kinds) {
            g_free(object.kind);
            object.kind = g_strdup(g_array_index(kinds, RsOdds, lowest_bit(thrown.allowed)).name);
        }
        g_array_append_val(plain->objects, object);
    }
}

static void fill_slot(RsThrow *throw, const RsPartSlot *slot, RsRoom *plain)
{
    RsThrownSlot thrown = rs_throw_slot(throw, slot);
    if (!thrown.may_be_filled)
        return;
    const RsPart *part = slot->parts->pdata[thrown.part];
    const RsRoom *from = part->room;
    g_autoptr(RsRoom) rolled = NULL;
    if (rs_room_rolls(from) || !rs_markers_and_kinds_equal(from->markers, throw->markers))
        from = rolled =
            roll_room(from, part, throw->markers, throw->roller, rs_thrown_slot_key(&thrown, part));
    RsPoint origin = throw->room->origin;
    char prefix[64];
    g_snprintf(prefix, sizeof prefix, "part_%" G_GINT64_FORMAT "_%" G_GINT64_FORMAT "_",
               (gint64)slot->cells.x - origin.x, (gint64)slot->cells.y - origin.y);
    rs_region_copy(plain, from,
                   &(RsRegion){rs_room_bounds(from),
                               lowest_bit(thrown.turns),
                               {slot->cells.x, slot->cells.y},
                               .id_prefix = prefix});
}

/* `part` is the one whose room it is, or NULL. */
static RsRoom *roll_room(const RsRoom *room, const RsPart *part, const RsMarkers *markers,
                         RsRoller *roller, guint64 key)
{
    RsRoom shell = *room;
    g_autoptr(GArray) nothing = g_array_new(FALSE, FALSE, 1);
    shell.objects = shell.rolls = shell.rolled = shell.slots = nothing;
    RsRoom *plain = rs_room_copy(&shell);
    if (part) {
        guint8 places[RS_MARKERS_MAX];
        rs_part_places(part, markers, places);
        rs_room_set_markers(plain, markers, places);
    }
    g_auto(RsThrow) throw;
    rs_throw_init(&throw, room, markers, roller, key);
    for (guint i = 0; i < room->rolled->len; i++) {
        const RsRolledCell *cell = &g_array_index(room->rolled, RsRolledCell, i);
        if (throw.cells[i].markers)
            rs_room_set(plain, cell->x, cell->y, lowest_bit(throw.cells[i].markers));
    }
    roll_objects(&throw, plain);
    RS_ARRAY_EACH (const RsPartSlot, slot, room->slots)
        fill_slot(&throw, slot, plain);
    return plain;
}

RsRoom *rs_roll_with(const RsRoom *room, RsRoller *roller)
{
    RsRoom *plain = roll_room(room, NULL, room->markers, roller, 0);
    plain->seed = roller->seed;
    return plain;
}

RsRoom *rs_roll_anyway(const RsRoom *room, guint32 seed)
{
    return rs_roll_with(room, &(RsRoller){seed});
}

char *rs_when_fault(const RsRoom *room, const char *when)
{
    g_autoptr(GError) error = NULL;
    if (!when || rs_room_read_when(room, when, &(gunichar){0}, &(guint64){0}, &error))
        return NULL;
    return g_strdup_printf("this has a bad when: %s", rs_error_cause(error));
}

/* The first fault of the room's own lines, and its place; or NULL. */
static char *first_fault(const RsRoom *room, int *line, int *column)
{
    char *fault = NULL;
    for (guint i = 0; !fault && i < room->objects->len; i++) {
        const RsObject *object = &g_array_index(room->objects, RsObject, i);
        fault = rs_when_fault(room, object->when);
        *line = object->line;
        *column = object->column;
    }
    for (guint i = 0; !fault && i < room->slots->len; i++) {
        const RsPartSlot *slot = &g_array_index(room->slots, RsPartSlot, i);
        fault = rs_slot_fault(room, slot);
        *line = slot->line;
        *column = slot->column;
    }
    return fault;
}

char *rs_slot_fault(const RsRoom *room, const RsPartSlot *slot)
{
    if (!rs_rect_holds(rs_room_bounds(room), slot->cells))
        return g_strdup_printf("this part does not fit in the room, which is %dx%d; move it",
                               room->width, room->height);
    if (!slot->parts)
        return g_strdup(slot->fault ? slot->fault
                                    : "a part needs a library, and this room is in none");
    return rs_when_fault(room, slot->when);
}

RsRoom *rs_roll(const RsRoom *room, guint32 seed, GError **error)
{
    int line = 0, column = 0;
    const RsRoom *faulty = room;
    g_autofree char *fault = first_fault(room, &line, &column);
    g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
    rs_room_list_parts(room, parts);
    GHashTableIter each;
    g_hash_table_iter_init(&each, parts);
    for (RsPart *part; !fault && g_hash_table_iter_next(&each, (gpointer *)&part, NULL);)
        fault = first_fault(faulty = part->room, &line, &column);
    if (!fault)
        return rs_roll_anyway(room, seed);
    rs_error_at(error, faulty->path, line, column, "%s", fault);
    return NULL;
}

RsRoom *rs_roll_own(RsRoom *room, GError **error)
{
    if (!room || !rs_room_rolls(room))
        return room;
    g_autoptr(RsRoom) source = room;
    return rs_roll(source, source->seed, error);
}

RsRoom *rs_roll_own_anyway(RsRoom *room)
{
    if (!room || !rs_room_rolls(room))
        return room;
    g_autoptr(RsRoom) source = room;
    return rs_roll_anyway(source, source->seed);
}

static gboolean may_become(const RsObject *source, const RsObject *object)
{
    return source->line == object->line && source->box.x == object->box.x &&
           source->box.y == object->box.y && g_strcmp0(source->id, object->id) == 0 &&
           strstr(source->kind, object->kind);
}

/* The room's own come first, in their order. */
guint *rs_roll_object_origins(const RsRoom *room, const RsRoom *plain)
{
    guint *origins = g_new0(guint, plain->objects->len + 1), next = 0;
    for (guint i = 0; i < room->objects->len && next < plain->objects->len; i++)
        if (may_become(&g_array_index(room->objects, RsObject, i),
                       &g_array_index(plain->objects, RsObject, next)))
            origins[next++] = i + 1;
    return origins;
}
