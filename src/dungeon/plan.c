#include "dungeon/plan.h"

#include "base/error.h"
#include "dungeon/level_proof.h"
#include "dungeon/rules.h"

typedef struct {
    const RsSetting *setting;
    int numbers[2];
    GStrv tags;
} Value;

static void clear_value(gpointer value)
{
    g_strfreev(((Value *)value)->tags);
}

static gboolean read_number(RsJson json, Value *value, GError **error)
{
    gboolean read = rs_json_read_int(json, (int)value->setting->least, (int)value->setting->most,
                                     value->numbers, error);
    value->numbers[1] = value->numbers[0];
    return read;
}

static gboolean read_value(RsJson json, Value *value, GError **error)
{
    const RsSetting *setting = value->setting;
    double share = setting->usual[0];
    switch (setting->kind) {
    case RS_SETTING_NUMBER:
        return read_number(json, value, error);
    case RS_SETTING_COUNT:
        if (!cJSON_IsArray(json.node))
            return read_number(json, value, error);
        G_GNUC_FALLTHROUGH;
    case RS_SETTING_SIZE:
    case RS_SETTING_RANGE:
        return rs_json_read_ints(json, 2, (int)setting->least, (int)setting->most, value->numbers,
                                 error) &&
               (setting->kind == RS_SETTING_SIZE || value->numbers[0] <= value->numbers[1] ||
                rs_json_fail(json, error, "\"%s\" is the least and then the most: write [%d, %d]",
                             setting->key, value->numbers[1], value->numbers[0]));
    case RS_SETTING_SHARE:
        if (!rs_json_read_number(json, setting->least, setting->most, &share, error))
            return FALSE;
        value->numbers[0] = rs_share_new(share);
        return TRUE;
    case RS_SETTING_SWITCH:
        return rs_setting_read_switch(setting, json, value->numbers, error);
    case RS_SETTING_TAGS:
        return rs_json_read_strings(json, &value->tags, error);
    default:
        return TRUE;
    }
}

static RsJson own_or_inherited(RsJson level, RsJson recipe, const char *key)
{
    RsJson own = rs_json_get(level, key);
    return own.node ? own : rs_json_get(recipe, key);
}

static gboolean read_values(RsPlan *plan, const RsSetting *const *settings, RsJson level,
                            RsJson recipe, GError **error)
{
    for (; *settings; settings++) {
        Value value = {*settings, {(int)(*settings)->usual[0], (int)(*settings)->usual[1]}};
        gboolean read =
            read_value(own_or_inherited(level, recipe, (*settings)->key), &value, error);
        g_array_append_val(plan->values, value);
        if (!read)
            return FALSE;
    }
    return TRUE;
}

static void add_keys(GPtrArray *keys, const RsSetting *const *settings)
{
    for (; *settings; settings++)
        if (!g_ptr_array_find_with_equal_func(keys, (*settings)->key, g_str_equal, NULL))
            g_ptr_array_add(keys, (gpointer)(*settings)->key);
}

/* Another architect's setting is only worth a warning: trying one out should be a one-word edit. */
static gboolean check_keys(const RsPlan *plan, RsJson level, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    g_ptr_array_add(keys, "architect");
    g_ptr_array_add(keys, "theme");
    add_keys(keys, plan->architect->settings);
    add_keys(keys, rs_common_settings);
    guint own = keys->len;
    for (const RsArchitect *const *other = rs_architects; *other; other++)
        add_keys(keys, (*other)->settings);
    for (guint i = own; i < keys->len; i++) {
        RsJson idle = rs_json_get(level, keys->pdata[i]);
        if (idle.node)
            rs_plan_warn(plan, idle, "%s has no use for \"%s\"", plan->architect->name,
                         (char *)keys->pdata[i]);
    }
    return rs_json_check_object(level, (const char *const *)keys->pdata, error);
}

static gboolean read_architect(RsPlan *plan, RsJson level, GError **error)
{
    const char *name = NULL;
    if (!rs_json_check_object(level, NULL, error) ||
        !rs_json_read_string(rs_json_get(level, "architect"), &name, error))
        return FALSE;
    plan->architect = rs_architect_of(level.node);
    if (plan->architect)
        return TRUE;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const RsArchitect *const *architect = rs_architects; *architect; architect++)
        g_ptr_array_add(names, (gpointer)(*architect)->name);
    return rs_json_fail_unknown(rs_json_get(level, "architect"), "architect", name,
                                (const char *const *)names->pdata, error);
}

RsTurns rs_turns_allowed(gboolean rotate, gboolean flip)
{
    if (rotate)
        return (RsTurns){flip ? 8 : 4,
                         {RS_TURN_NONE, RS_TURN_90, RS_TURN_180, RS_TURN_270, RS_TURN_FLIP_X,
                          RS_TURN_FLIP_Y, RS_TURN_DIAGONAL, RS_TURN_DIAGONAL | RS_TURN_180}};
    return (RsTurns){flip ? 3 : 1, {RS_TURN_NONE, RS_TURN_FLIP_X, RS_TURN_FLIP_Y}};
}

static gboolean read_plan(RsPlan *plan, RsJson level, RsJson recipe, GError **error)
{
    const char *theme = RS_DEFAULT_THEME;
    if (!read_architect(plan, level, error) || !check_keys(plan, level, error) ||
        !rs_json_read_string(own_or_inherited(level, recipe, "theme"), &theme, error) ||
        !rs_level_check_codes(own_or_inherited(level, recipe, rs_setting_checks_off.key), error) ||
        !read_values(plan, plan->architect->settings, level, recipe, error) ||
        !read_values(plan, rs_common_settings, level, recipe, error))
        return FALSE;
    plan->theme = g_strdup(theme);
    plan->turns = rs_turns_allowed(rs_plan_number(plan, &rs_setting_rotate),
                                   rs_plan_number(plan, &rs_setting_flip));
    return plan->architect->prepare(plan, level, error);
}

RsPlan *rs_plan_read(RsJson level, RsJson recipe, int number, const char *path, RsStock *stock,
                     GPtrArray *warnings, GError **error)
{
    RsPlan *plan = g_new0(RsPlan, 1);
    plan->number = number;
    plan->path = path;
    plan->stock = stock;
    plan->recipe = recipe;
    plan->warnings = warnings;
    plan->needs = g_array_new(FALSE, FALSE, sizeof(RsNeed));
    plan->values = RS_ARRAY_NEW(Value, clear_value);
    rs_json_place(level, &plan->line, &plan->column);
    if (!read_plan(plan, level, recipe, error))
        g_clear_pointer(&plan, rs_plan_free);
    return plan;
}

void rs_plan_free(RsPlan *plan)
{
    if (plan->prepared)
        plan->free_prepared(plan->prepared);
    g_clear_pointer(&plan->pool, g_ptr_array_unref);
    g_clear_pointer(&plan->rules, rs_rules_free);
    g_array_unref(plan->values);
    g_array_unref(plan->needs);
    g_free(plan->is_unusable);
    g_free((gpointer)plan->bars);
    g_free((gpointer)plan->refusals);
    g_free(plan->theme);
    g_free(plan);
}

/* All zero for a setting that the level's architect does not have. */
static Value value_of(const RsPlan *plan, const RsSetting *setting)
{
    for (guint i = 0; i < plan->values->len; i++)
        if (g_array_index(plan->values, Value, i).setting == setting)
            return g_array_index(plan->values, Value, i);
    return (Value){0};
}

int rs_plan_number(const RsPlan *plan, const RsSetting *setting)
{
    return value_of(plan, setting).numbers[0];
}

GStrv rs_plan_tags(const RsPlan *plan, const RsSetting *setting)
{
    return value_of(plan, setting).tags;
}

RsPoint rs_plan_pair(const RsPlan *plan, const RsSetting *setting)
{
    Value value = value_of(plan, setting);
    return (RsPoint){value.numbers[0], value.numbers[1]};
}

int rs_plan_count(const RsPlan *plan, const RsSetting *setting, RsRandom *random)
{
    RsPoint range = rs_plan_pair(plan, setting);
    return range.x < range.y ? rs_random_between(random, range.x, range.y) : range.x;
}

int rs_plan_share_of(const RsPlan *plan, const RsSetting *setting, int whole)
{
    return rs_share_of(rs_plan_number(plan, setting), whole);
}

static gboolean is_avoided(const RsPlan *plan, const RsStockRoom *room, GStrv asked)
{
    for (char **tag = value_of(plan, &rs_setting_avoid).tags; tag && *tag; tag++)
        if (rs_tags_contain(room->room->tags, *tag) && !rs_tags_contain(asked, *tag))
            return TRUE;
    return FALSE;
}

/* Why the recipe itself keeps the room out, or NULL. */
static const char *refusal_of(const RsPlan *plan, const RsStockRoom *room)
{
    if (!room->room)
        return NULL;
    if (room->is_passed_over)
        return room->unfit;
    if (!rs_stock_room_has_tags(room, value_of(plan, &rs_setting_tags).tags))
        return "it lacks a tag that the level wants";
    return is_avoided(plan, room, NULL) ? "it has a tag that the level avoids" : NULL;
}

static void refuse(RsPlan *plan, const RsStockRoom *room, const char *why)
{
    if (plan->refusals[room->index])
        return;
    plan->refusals[room->index] = why;
    plan->is_unusable[room->index] = TRUE;
}

void rs_plan_bar(RsPlan *plan, const RsStockRoom *room, const char *why)
{
    plan->bars[room->index] = why;
    refuse(plan, room, why);
    g_ptr_array_remove(plan->pool, (gpointer)room);
}

void rs_plan_need(RsPlan *plan, const GPtrArray *rooms, int count, int source)
{
    RsNeed need = {rooms, count, source};
    g_array_append_val(plan->needs, need);
}

static char *suggest_tag(const char *tag, GStrv known)
{
    return *known ? rs_error_suggest(tag, (const char *const *)known)
                  : g_strdup("no room has any tag");
}

void rs_plan_check_avoided(const RsPlan *plan, GStrv tags, RsJson where)
{
    g_auto(GStrv) known = tags ? rs_stock_tags(plan->stock) : NULL;
    for (; tags && *tags; tags++) {
        if (rs_tags_contain(known, *tags))
            continue;
        g_autofree char *advice = suggest_tag(*tags, known);
        rs_plan_warn(plan, where, "\"avoid\" names the tag \"%s\", which no room has (%s)", *tags,
                     advice);
    }
}

static gboolean check_tags_exist(const RsPlan *plan, GStrv tags, RsJson where, const char *who,
                                 GError **error)
{
    g_auto(GStrv) known = tags ? rs_stock_tags(plan->stock) : NULL;
    for (; tags && *tags; tags++) {
        if (rs_tags_contain(known, *tags))
            continue;
        g_autofree char *advice = suggest_tag(*tags, known);
        return rs_json_fail(where, error,
                            "%s asks for the tag \"%s\", which no room has: add it to a room or "
                            "ask for another (%s)",
                            who, *tags, advice);
    }
    return TRUE;
}

gboolean rs_plan_take_stock(RsPlan *plan, RsJson level, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!rs_stock_load(plan->stock, &failure)) {
        if (failure->code == RS_ERROR_FILE)
            return rs_plan_fail(plan, error, "the library \"%s\" is needed: %s",
                                plan->stock->folder, rs_error_cause(failure));
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    plan->pool = g_ptr_array_new();
    plan->refusals = g_new0(const char *, plan->stock->count + 1);
    plan->bars = g_new0(const char *, plan->stock->count + 1);
    plan->is_unusable = g_new0(guint8, plan->stock->count + 1);
    for (int i = 0; i < plan->stock->count; i++) {
        RsStockRoom *room = &plan->stock->rooms[i];
        plan->refusals[i] = refusal_of(plan, room);
        plan->bars[i] = room->unfit;
        if (room->capacity == 0)
            refuse(plan, room,
                   room->unfit ? room->unfit : "it has no door that leads out from its floor");
        if (!plan->refusals[i])
            g_ptr_array_add(plan->pool, room);
    }
    rs_plan_check_avoided(plan, value_of(plan, &rs_setting_avoid).tags,
                          own_or_inherited(level, plan->recipe, rs_setting_avoid.key));
    g_autofree char *who = g_strdup_printf("level %d", plan->number);
    RsJson tags = rs_json_get(level, rs_setting_tags.key);
    return check_tags_exist(plan, value_of(plan, &rs_setting_tags).tags, tags.node ? tags : level,
                            who, error);
}

gboolean rs_plan_check_pool(const RsPlan *plan, GError **error)
{
    if (plan->pool->len > 0)
        return TRUE;
    if (plan->stock->count == 0)
        return rs_plan_fail(plan, error,
                            "the library \"%s\" has no rooms: point \"library\" at a folder of "
                            ".room files",
                            plan->stock->folder);
    int example = plan->stock->count - 1;
    for (int i = example; i >= 0; i--)
        example = plan->is_unusable[i] >= plan->is_unusable[example] ? i : example;
    return rs_plan_fail(plan, error,
                        "no room of the library can be used; %s is left out because %s",
                        plan->stock->rooms[example].file, plan->refusals[example]);
}

static gboolean add_named_room(const RsPlan *plan, const char *name, GPtrArray *rooms, RsJson where,
                               const char *who, GError **error)
{
    const RsStockRoom *room = rs_stock_find(plan->stock, name);
    if (room && plan->bars[room->index])
        return rs_json_fail(where, error, "%s asks for %s, which cannot be used: %s", who,
                            room->file, plan->bars[room->index]);
    if (room) {
        g_ptr_array_add(rooms, (gpointer)room);
        return TRUE;
    }
    g_autofree const char **files = g_new0(const char *, plan->stock->count + 1);
    for (int i = 0; i < plan->stock->count; i++)
        files[i] = plan->stock->rooms[i].file;
    g_autofree char *advice = rs_error_suggest(name, files);
    return rs_json_fail(where, error, "%s asks for the room \"%s\", which the library lacks (%s)",
                        who, name, advice);
}

static gboolean add_tagged_rooms(const RsPlan *plan, GStrv tags, GPtrArray *rooms, RsJson where,
                                 const char *who, GError **error)
{
    if (!check_tags_exist(plan, tags, where, who, error))
        return FALSE;
    const RsStockRoom *example = NULL;
    for (int pass = 0; pass < 2 && rooms->len == 0; pass++) {
        for (int i = 0; i < plan->stock->count; i++) {
            const RsStockRoom *room = &plan->stock->rooms[i];
            if (!rs_stock_room_has_tags(room, tags))
                continue;
            example = room;
            if (!plan->bars[i] && (pass > 0 || !is_avoided(plan, room, tags)))
                g_ptr_array_add(rooms, (gpointer)room);
        }
    }
    if (rooms->len > 0)
        return TRUE;
    g_autofree char *list = g_strjoinv("\", \"", tags);
    if (example)
        return rs_json_fail(where, error, "%s asks for \"%s\", but %s cannot be used: %s", who,
                            list, example->file, plan->bars[example->index]);
    return rs_json_fail(where, error,
                        "%s asks for the tags \"%s\", and no room has them all: drop one, or tag a "
                        "room with all",
                        who, list);
}

GPtrArray *rs_plan_find_rooms(const RsPlan *plan, const char *room, GStrv tags, RsJson where,
                              const char *who, GError **error)
{
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    gboolean found = room ? add_named_room(plan, room, rooms, where, who, error)
                          : add_tagged_rooms(plan, tags, rooms, where, who, error);
    return found ? g_steal_pointer(&rooms) : NULL;
}

gboolean rs_plan_fail(const RsPlan *plan, GError **error, const char *format, ...)
{
    g_autofree char *cause = RS_FORMAT_ARGUMENTS(format);
    return rs_error_at(error, plan->path, plan->line, plan->column, "level %d: %s", plan->number,
                       cause);
}

void rs_plan_warn(const RsPlan *plan, RsJson where, const char *format, ...)
{
    int line, column;
    rs_json_place(where, &line, &column);
    g_autofree char *cause = RS_FORMAT_ARGUMENTS(format);
    g_autofree char *warning =
        g_strdup_printf("%s:%d:%d: warning: %s", plan->path, line, column, cause);
    if (!g_ptr_array_find_with_equal_func(plan->warnings, warning, g_str_equal, NULL))
        g_ptr_array_add(plan->warnings, g_steal_pointer(&warning));
}
