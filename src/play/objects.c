#include "play/objects.h"

#include "io/text.h"
#include "play/action.h"
#include "play/patrol.h"
#include "play/populate.h"
#include "play/table.h"
#include "play/waves.h"

/* On a marker's entity only a declared field counts: any other property is the user's own. */
static const RsProperty *field_of(const RsEntity *entity, const char *name)
{
    const RsProperty *property = entity ? rs_properties_find(entity->properties, name) : NULL;
    return property && (property->field || entity->object) ? property : NULL;
}

static GStrv items_of(const RsEntity *entity, const char *name)
{
    static const RsField any_list = {.type = RS_FIELD_TEXT, .is_list = TRUE};
    const RsProperty *property = field_of(entity, name);
    return property ? rs_field_items(property->field ? property->field : &any_list, property->text)
                    : NULL;
}

GStrv rs_objects_loot(const RsThing *thing)
{
    return items_of(thing->entity, "holds");
}

static gboolean read_number(const char *text, int *number)
{
    gint64 read = 0;
    if (!g_ascii_string_to_signed(text, 10, G_MININT, G_MAXINT, &read, NULL))
        return FALSE;
    *number = (int)read;
    return TRUE;
}

/* That of its `kind` field, or else of its kind or the nearest ancestor; a fallback comes last. */
static const RsTable *table_for(const RsGameData *data, const RsEntity *entity)
{
    const char *chosen = rs_entity_text(entity, RS_POPULATE_KIND_PROPERTY);
    const RsTable *fallback = NULL;
    const RsKind *kind = entity->kind;
    for (const char *name = entity->type; name; name = kind ? kind->name : NULL) {
        const RsTable *table = rs_game_data_table(data, name);
        if (table && !rs_game_data_is_fallback(data, name) && !rs_game_data_is_rule_table(name))
            return chosen && rs_game_data_table(data, chosen) ? rs_game_data_table(data, chosen)
                                                              : table;
        if (!fallback && rs_game_data_is_fallback(data, name))
            fallback = table;
        kind = kind ? kind->parent : NULL;
    }
    return fallback;
}

/* A point's cell. For an area the one in its middle, or else the first that can be walked. */
static gboolean find_cell(const RsBoard *board, const RsEntity *entity, RsPoint *cell)
{
    RsRect bounds = rs_room_bounds(board->room);
    RsBox box = entity->box;
    *cell = entity->cell;
    if (!entity->object || entity->shape == RS_OBJECT_POINT)
        return rs_rect_contains(bounds, cell->x, cell->y);
    *cell = rs_place_cell((RsPlace){box.x + box.width / 2, box.y + box.height / 2});
    if (rs_board_can_walk(board, *cell) &&
        rs_object_covers(entity->object, cell->x + 0.5, cell->y + 0.5))
        return TRUE;
    RsRect cells = rs_rect_intersect(rs_box_cells(box), bounds);
    RS_RECT_EACH (other, cells) {
        if (rs_board_can_walk(board, other) &&
            rs_object_covers(entity->object, other.x + 0.5, other.y + 0.5)) {
            *cell = other;
            return TRUE;
        }
    }
    return rs_rect_contains(bounds, cell->x, cell->y);
}

static RsThing *make(RsGame *game, const RsThingKind *kind, const RsEntity *entity, RsPoint cell)
{
    RsThing *thing = rs_thing_new(game, kind, cell);
    if (thing) {
        thing->home = cell;
        thing->entity = entity;
    }
    return thing;
}

static void note_inert(RsGame *game, const char *name)
{
    g_hash_table_add(game->inert_names, g_strdup(name));
}

/* Says whether it waits for a wave. */
static gboolean read_fields(RsGame *game, RsThing *thing)
{
    const RsProperty *wave = field_of(thing->entity, "wave");
    const RsProperty *patrol = field_of(thing->entity, "patrol");
    g_auto(GStrv) loot = rs_objects_loot(thing);
    for (char **name = loot; name && *name; name++)
        if (!rs_game_data_table(game->data, *name))
            note_inert(game, *name);
    if (patrol && thing->kind->role == RS_ROLE_MONSTER)
        rs_patrol_add(game, thing, patrol->text);
    int number = 0;
    if (thing->key >= 0 || !wave || !read_number(wave->text, &number))
        return FALSE;
    rs_thing_put(game, thing, RS_ZONE_WAITING);
    rs_waves_enlist(game, thing, number);
    return TRUE;
}

/* A kind that may stand where nobody walks keeps to its own ground. */
static guint64 ground_of(const RsKind *kind, const RsMarkers *markers)
{
    guint64 ground = kind && kind->on ? rs_kind_ground(kind, FALSE, markers, NULL) : 0;
    for (int marker = 0; marker < markers->count; marker++)
        if (ground >> marker & 1 && !rs_markers_walkable(markers, marker))
            return ground;
    return 0;
}

static gboolean spawn_trigger(RsGame *game, const RsEntity *entity, RsPoint cell)
{
    g_auto(GStrv) starts = items_of(entity, "starts");
    RsThing *trigger = NULL;
    for (char **text = starts; text && *text; text++) {
        int number = 0;
        if (!read_number(*text, &number))
            continue;
        if (!trigger)
            trigger = make(game, &game->data->parts[RS_PART_TRIGGER], entity, cell);
        if (trigger)
            rs_waves_tie(game, trigger, number);
    }
    if (trigger && game->options.mode == RS_MODE_CARDS)
        rs_thing_put(game, trigger, RS_ZONE_BOARD);
    return trigger != NULL;
}

/* `first` is its first place among the keys. It is `kind`, unless that is none or a monster. */
static gboolean spawn_key(RsGame *game, int first, const RsThingKind *kind)
{
    const RsGates *gates = game->board->gates;
    const RsKey *key = rs_gates_key(gates, first);
    const RsLockName *name = rs_gates_name(gates, key->name);
    gboolean is_kind = kind && kind->role != RS_ROLE_MONSTER && !kind->is_fallback;
    const RsThingKind *part = &game->data->parts[name->is_lever ? RS_PART_LEVER : RS_PART_KEY];
    RsThing *thing = make(game, is_kind ? kind : part, key->entity, key->entity->cell);
    if (thing) {
        thing->key = first;
        thing->opens = name->is_lever ? NULL : name;
        read_fields(game, thing);
        rs_thing_put(game, thing, RS_ZONE_BOARD);
    }
    return kind && kind->role != RS_ROLE_MONSTER;
}

static void spawn_object(RsGame *game, const RsEntity *entity, int key, guint order)
{
    const RsBoard *board = game->board;
    RsPoint cell;
    if (!find_cell(board, entity, &cell)) {
        note_inert(game, entity->type);
        return;
    }
    const RsTable *table = table_for(game->data, entity);
    RsRandom random =
        rs_random_new(rs_hash_cell(game->options.seed, cell.x, cell.y) + order, game->depth);
    const RsThingKind *kind = rs_table_roll(table, game->depth, &random);
    gboolean works =
        spawn_trigger(game, entity, cell) || key >= 0 ||
        (rs_entity_is(entity, RS_KIND_PASSAGE) && rs_board_has(board, cell, RS_SQUARE_PASSAGE));
    if (key >= 0 && spawn_key(game, key, kind))
        return;
    if (!table && !works) {
        note_inert(game, entity->type);
        g_ptr_array_add(game->inert, (gpointer)entity);
    }
    RsThing *thing = make(game, kind, entity, cell);
    if (!thing)
        return;
    thing->ground = ground_of(entity->kind, board->room->markers);
    if (!read_fields(game, thing))
        rs_action_stand(game, thing);
}

static void dress_marker(RsGame *game, const RsEntity *entity, RsThing *thing, int key)
{
    if (thing && entity->kind) {
        thing->entity = entity;
        read_fields(game, thing);
    }
    if (key >= 0)
        spawn_key(game, key, NULL);
}

void rs_objects_spawn(RsGame *game)
{
    const RsGates *gates = game->board->gates;
    if (!gates)
        return;
    g_autoptr(GHashTable) crowds = g_hash_table_new(NULL, NULL); /* objects so far, by cell */
    int next_key = 0;
    guint next_thing = game->level_start, painted = game->things->len; /* in the same order */
    RS_ARRAY_EACH (const RsEntity, entity, gates->entities) {
        int key = next_key;
        while (next_key < (int)gates->keys->len && rs_gates_key(gates, next_key)->entity == entity)
            next_key++;
        key = next_key > key ? key : -1;
        if (!entity->object) {
            RsThing *thing = next_thing < painted ? game->things->pdata[next_thing] : NULL;
            gboolean is_its =
                thing && !entity->door.cells && rs_point_equal(thing->home, entity->cell);
            next_thing += is_its;
            dress_marker(game, entity, is_its ? thing : NULL, key);
            continue;
        }
        gpointer place = GUINT_TO_POINTER(rs_hash_cell(0, entity->cell.x, entity->cell.y));
        guint order = GPOINTER_TO_UINT(g_hash_table_lookup(crowds, place));
        g_hash_table_insert(crowds, place, GUINT_TO_POINTER(order + 1));
        spawn_object(game, entity, key, order);
    }
    /* A monster with no wave is there from the start, and is in the way as the first wave is. */
    for (guint i = game->level_start; i < game->things->len; i++) {
        RsThing *thing = g_ptr_array_index(game->things, i);
        if (!thing->wave && thing->kind->role == RS_ROLE_MONSTER)
            rs_waves_enlist(game, thing, 1);
    }
    rs_waves_open(game);
}

char *rs_objects_inert_names(const RsGame *game)
{
    guint count = 0;
    g_autofree gpointer *keys = g_hash_table_get_keys_as_array(game->inert_names, &count);
    if (!count)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(names, keys[i]);
    rs_text_sort(names);
    g_ptr_array_add(names, NULL);
    return g_strjoinv(", ", (char **)names->pdata);
}
