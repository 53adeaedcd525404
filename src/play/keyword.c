#include "play/keyword.h"

#include "play/game.h"

#define MAX_EFFECTS 32

static const char *const trigger_names[] = {"move",   "wait",  "draw", "discard",
                                            "attack", "death", "use",  NULL};

RsKeyword *rs_keyword_new(const char *name)
{
    RsKeyword *keyword = g_new0(RsKeyword, 1);
    keyword->name = g_strdup(name);
    keyword->effects = g_array_new(FALSE, FALSE, sizeof(RsEffect));
    return keyword;
}

void rs_keyword_free(RsKeyword *keyword)
{
    g_free(keyword->name);
    g_free(keyword->text);
    g_array_unref(keyword->effects);
    g_free(keyword);
}

static gboolean read_trigger(RsKeyword *keyword, RsJson value, GError **error)
{
    int index = 0;
    if (!rs_json_read_choice(value, trigger_names, &index, error))
        return FALSE;
    keyword->triggers |= 1U << index;
    return TRUE;
}

static gboolean read_triggers(RsKeyword *keyword, RsJson value, GError **error)
{
    if (!cJSON_IsArray(value.node))
        return read_trigger(keyword, value, error);
    RS_JSON_EACH (item, value)
        if (!read_trigger(keyword, item, error))
            return FALSE;
    return keyword->triggers || rs_json_fail(value, error, "name at least one trigger");
}

static gboolean read_effects(RsKeyword *keyword, RsGameData *data, RsJson list, GError **error)
{
    if (!rs_json_check_list(list, error))
        return FALSE;
    RS_JSON_EACH (item, list) {
        RsEffect effect;
        if (keyword->effects->len == MAX_EFFECTS)
            return rs_json_fail(item, error, "a keyword has at most %d effects", MAX_EFFECTS);
        if (!rs_effect_read(&effect, data, item, error))
            return FALSE;
        g_array_append_val(keyword->effects, effect);
    }
    return TRUE;
}

gboolean rs_keyword_read(RsKeyword *keyword, RsGameData *data, RsJson json, GError **error)
{
    static const char *const keys[] = {"on",    "effects", "when", "mode", "every",
                                       "range", "chance",  "text", NULL};
    static const char *const whens[] = {"self", "target", "player", "any", NULL};
    g_free(keyword->text);
    g_array_set_size(keyword->effects, 0);
    *keyword = (RsKeyword){keyword->name, .mode = -1, .every = 1, .chance = 1,
                           .effects = keyword->effects};
    int when = RS_WHEN_USUAL;
    gboolean read =
        rs_json_check_object(json, keys, error) && rs_json_require(json, "on", error) &&
        rs_json_require(json, "effects", error) &&
        read_triggers(keyword, rs_json_get(json, "on"), error) &&
        rs_json_read_choice(rs_json_get(json, "when"), whens, &when, error) &&
        rs_json_read_choice(rs_json_get(json, "mode"), rs_mode_names, &keyword->mode, error) &&
        rs_json_read_int(rs_json_get(json, "every"), 1, RS_GAME_MAX_NUMBER, &keyword->every,
                         error) &&
        rs_json_read_int(rs_json_get(json, "range"), 1, RS_GAME_MAX_NUMBER, &keyword->range,
                         error) &&
        rs_json_read_number(rs_json_get(json, "chance"), 0, 1, &keyword->chance, error) &&
        rs_json_read_copy(rs_json_get(json, "text"), &keyword->text, error) &&
        read_effects(keyword, data, rs_json_get(json, "effects"), error);
    keyword->when = when;
    return read;
}

static gboolean holds_in(const RsKeyword *keyword, const RsGame *game)
{
    return keyword->mode < 0 || keyword->mode == (int)game->options.mode;
}

static gboolean concerns(const RsKeyword *keyword, const RsGame *game, const RsThing *owner,
                         const RsEvent *event)
{
    RsWhen when = keyword->when;
    if (when == RS_WHEN_USUAL)
        when = event->type->trigger & (RS_ON_MOVE | RS_ON_WAIT) ? RS_WHEN_PLAYER : RS_WHEN_SELF;
    const gboolean answers[] = {event->subject == owner, event->target == owner,
                                event->subject == game->player, TRUE};
    return answers[when];
}

static gboolean matches(const RsKeyword *keyword, RsGame *game, const RsThing *owner,
                        const RsEvent *event)
{
    return keyword->triggers & event->type->trigger && holds_in(keyword, game) &&
           concerns(keyword, game, owner, event) && game->turns % keyword->every == 0 &&
           (!keyword->range || rs_thing_distance(game, owner) <= keyword->range) &&
           !g_ptr_array_find(game->graph.muted, keyword, NULL) &&
           (keyword->chance >= 1 || rs_random_share(&game->random) < keyword->chance);
}

static void react(RsGame *game, RsEvent *reaction)
{
    const GArray *effects = reaction->keyword->effects;
    for (guint i = 0; i < effects->len; i++)
        rs_effect_add_events(&g_array_index(effects, RsEffect, i), game, reaction);
}

static void add_reactions_of(RsGame *game, RsEvent *event, RsThing *owner)
{
    static const RsEventType reaction = {"{word} ({subject})", react};
    for (guint i = 0; owner && i < owner->kind->keywords->len; i++) {
        const RsKeyword *keyword = g_ptr_array_index(owner->kind->keywords, i);
        if (matches(keyword, game, owner, event))
            rs_event_add(game, event,
                         (RsEvent){&reaction, owner, .word = keyword->name, .keyword = keyword});
    }
}

static void add_bystander(RsGame *game, RsEvent *event, RsThing *thing)
{
    if (thing != event->subject && thing != event->target)
        add_reactions_of(game, event, thing);
}

/* Whether anything carried cares for events that are not its own. Most never does. */
static gboolean inventory_watches(const RsGame *game, const RsEvent *event)
{
    RS_PTR_ARRAY_EACH (const GPtrArray, stack, game->stacks) {
        RsThing stranger = {.kind = ((const RsThing *)stack->pdata[0])->kind};
        RS_PTR_ARRAY_EACH (const RsKeyword, keyword, stranger.kind->keywords)
            if (keyword->triggers & event->type->trigger &&
                concerns(keyword, game, &stranger, event))
                return TRUE;
    }
    return FALSE;
}

void rs_keyword_add_reactions(RsGame *game, RsEvent *event)
{
    add_reactions_of(game, event, event->subject);
    if (event->target != event->subject)
        add_reactions_of(game, event, event->target);
    add_bystander(game, event, game->player);
    guint carried = inventory_watches(game, event) ? game->inventory->len : 0;
    for (guint i = 0; i < carried; i++)
        add_bystander(game, event, g_ptr_array_index(game->inventory, i));
    for (guint i = 0; i < game->in_play->len; i++)
        add_bystander(game, event, g_ptr_array_index(game->in_play, i));
}

const RsEffect *rs_keyword_find_effect(const RsGame *game, const RsThing *thing, RsTrigger trigger,
                                       const RsEffectType *type)
{
    RS_PTR_ARRAY_EACH (const RsKeyword, keyword, thing->kind->keywords) {
        if (!(keyword->triggers & trigger) || !holds_in(keyword, game))
            continue;
        RS_ARRAY_EACH (const RsEffect, effect, keyword->effects)
            if (!type || effect->type == type)
                return effect;
    }
    return NULL;
}

/* "On use: heal 4, bury." for a keyword with no text of its own. */
static void spell_out(GString *text, const RsKeyword *keyword, const RsThing *thing)
{
    const char *separator = "On ";
    for (int i = 0; trigger_names[i]; i++) {
        if (keyword->triggers & 1U << i) {
            g_string_append_printf(text, "%s%s", separator, trigger_names[i]);
            separator = " or ";
        }
    }
    for (guint i = 0; i < keyword->effects->len; i++) {
        const RsEffect *effect = &g_array_index(keyword->effects, RsEffect, i);
        g_string_append_printf(text, "%s %s", i ? "," : ":", effect->type->name);
        if (effect->type->takes_amount)
            g_string_append_printf(text, " %d", rs_effect_amount(effect, thing));
    }
    g_string_append_c(text, '.');
}

static void fill_in(GString *text, const char *field, int value)
{
    g_autofree char *number = g_strdup_printf("%d", value);
    g_string_replace(text, field, number, 0);
}

char *rs_keyword_describe(const RsGame *game, const RsThing *thing)
{
    GString *text = g_string_new(thing->kind->text);
    RS_PTR_ARRAY_EACH (const RsKeyword, keyword, thing->kind->keywords) {
        if (!holds_in(keyword, game) || g_strcmp0(keyword->text, "") == 0)
            continue;
        if (text->len)
            g_string_append_c(text, '\n');
        if (keyword->text)
            g_string_append(text, keyword->text);
        else
            spell_out(text, keyword, thing);
    }
    fill_in(text, "{power}", thing->kind->power);
    fill_in(text, "{attack}", thing->attack);
    fill_in(text, "{health}", thing->health);
    return g_string_free(text, FALSE);
}
