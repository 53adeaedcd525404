#include "play/thing.h"

#include "play/game.h"

RsThing rs_thing_sample(const RsGame *game, const RsThingKind *kind)
{
    RsThing thing = {
        .kind = kind, .home = {-1, -1}, .health = kind->health, .attack = kind->attack, .key = -1};
    if (kind->role == RS_ROLE_MONSTER) {
        thing.health += (int)(game->data->deeper_health * game->depth);
        thing.attack += (int)(game->data->deeper_attack * game->depth);
    }
    thing.most_health = thing.health;
    return thing;
}

RsThing *rs_thing_new(RsGame *game, const RsThingKind *kind, RsPoint cell)
{
    if (!kind || game->things->len >= RS_GAME_MAX_THINGS)
        return NULL;
    RsThing *thing = g_new(RsThing, 1);
    *thing = rs_thing_sample(game, kind);
    thing->id = (int)game->things->len;
    thing->cell = cell;
    g_ptr_array_add(game->things, thing);
    return thing;
}

static GPtrArray *list_of(RsGame *game, RsZone zone)
{
    GPtrArray *const lists[] = {
        [RS_ZONE_DECK] = game->cards.deck,     [RS_ZONE_TRACK] = game->in_play,
        [RS_ZONE_INVENTORY] = game->inventory, [RS_ZONE_DISCARD] = game->cards.discards,
        [RS_ZONE_GRAVEYARD] = game->graveyard,
    };
    return lists[zone];
}

/* From the end, where a deck's top card is. */
static void remove_from(GPtrArray *list, const RsThing *thing)
{
    for (guint i = list->len; i > 0; i--) {
        if (list->pdata[i - 1] == thing) {
            g_ptr_array_remove_index(list, i - 1);
            return;
        }
    }
}

/* A new and empty one, if it is the first of its kind. */
static GPtrArray *stack_for(RsGame *game, const RsThing *thing)
{
    RS_PTR_ARRAY_EACH (GPtrArray, stack, game->stacks) {
        const RsThing *first = g_ptr_array_index(stack, 0);
        if (first->kind == thing->kind && !first->opens == !thing->opens)
            return stack;
    }
    GPtrArray *stack = g_ptr_array_new();
    g_ptr_array_add(game->stacks, stack);
    return stack;
}

static void unstack(RsGame *game, const RsThing *thing)
{
    GPtrArray *stack = stack_for(game, thing);
    remove_from(stack, thing);
    if (!stack->len)
        g_ptr_array_remove(game->stacks, stack);
}

void rs_thing_put(RsGame *game, RsThing *thing, RsZone zone)
{
    if (thing == game->player)
        return;
    if (thing->zone == RS_ZONE_BOARD) {
        rs_board_lift(game->board, thing);
        remove_from(game->in_play, thing);
    } else if (list_of(game, thing->zone)) {
        remove_from(list_of(game, thing->zone), thing);
    }
    if (thing->zone == RS_ZONE_INVENTORY)
        unstack(game, thing);
    if (zone == RS_ZONE_INVENTORY)
        g_ptr_array_add(stack_for(game, thing), thing);
    if (thing == game->weapon)
        game->weapon = NULL;
    thing->zone = zone;
    if (zone == RS_ZONE_BOARD)
        rs_board_lay(game->board, thing);
    else if (list_of(game, zone))
        g_ptr_array_add(list_of(game, zone), thing);
}

void rs_thing_move(RsGame *game, RsThing *thing, RsPoint cell)
{
    if (thing->zone == RS_ZONE_BOARD)
        rs_board_lift(game->board, thing);
    thing->cell = cell;
    if (thing->zone == RS_ZONE_BOARD)
        rs_board_lay(game->board, thing);
}

char *rs_thing_title(const RsThing *thing)
{
    return thing->opens ? g_strdup_printf("%s %s", thing->opens->name, thing->kind->title)
                        : g_strdup(thing->kind->title);
}

int rs_thing_distance(const RsGame *game, const RsThing *thing)
{
    guint place = 0;
    if (thing->zone == RS_ZONE_BOARD)
        return rs_point_distance(thing->cell, game->player->cell);
    if (thing->zone == RS_ZONE_DECK)
        return (int)game->in_play->len + 1;
    return g_ptr_array_find(game->in_play, thing, &place) ? (int)place + 1 : 0;
}

int rs_thing_strength(const RsGame *game, const RsThing *thing)
{
    return thing->attack + (thing == game->player && game->weapon ? game->weapon->attack : 0);
}

int rs_thing_slots(const RsGame *game, RsSlot slots[RS_INVENTORY_SLOTS])
{
    int used = 0;
    RS_PTR_ARRAY_EACH (const GPtrArray, stack, game->stacks) {
        /* The newest is used first, so that a slot keeps its key while it lasts. */
        RsThing *newest = g_ptr_array_index(stack, stack->len - 1);
        if (used < RS_INVENTORY_SLOTS && !newest->opens)
            slots[used++] = (RsSlot){newest, (int)stack->len};
    }
    return used;
}

gboolean rs_thing_fits(const RsGame *game, const RsThing *thing)
{
    RsSlot slots[RS_INVENTORY_SLOTS];
    int used = rs_thing_slots(game, slots);
    for (int i = 0; i < used; i++)
        if (slots[i].thing->kind == thing->kind)
            return TRUE;
    return used < RS_INVENTORY_SLOTS;
}
