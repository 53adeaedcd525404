#include "play/game_data.h"

#include "io/file.h"
#include "model/library.h"
#include "play/keyword.h"
#include "play/table.h"

#define FORMAT 1
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The sections that hold kinds, by their role. */
static const char *const kind_sections[] = {
    [RS_ROLE_MONSTER] = "monsters",
    [RS_ROLE_ITEM] = "items",
    [RS_ROLE_FEATURE] = "features",
};

static void kind_clear(RsThingKind *kind)
{
    g_free(kind->name);
    g_free(kind->title);
    g_free(kind->sprite);
    g_free(kind->text);
    g_ptr_array_unref(kind->keywords);
}

static void kind_free(gpointer kind)
{
    kind_clear(kind);
    g_free(kind);
}

/* A kind that is named again starts afresh, at the same address: tables already point to it. */
static void kind_reset(RsThingKind *kind, RsKindRole role)
{
    g_free(kind->title);
    g_free(kind->sprite);
    g_free(kind->text);
    g_ptr_array_set_size(kind->keywords, 0);
    *kind = (RsThingKind){
        .name = kind->name,
        .title = g_strdelimit(g_strdup(kind->name), "-_", ' '),
        .sprite = g_strdup(kind->name),
        .role = role,
        .health = 1,
        .attack = role == RS_ROLE_MONSTER,
        .sight = 8,
        .pace = 1,
        .most_in_deck = RS_GAME_MAX_NUMBER,
        .keywords = kind->keywords,
    };
}

static RsThingKind *kind_new(const char *name, RsKindRole role)
{
    RsThingKind *kind = g_new0(RsThingKind, 1);
    kind->name = g_strdup(name);
    kind->keywords = g_ptr_array_new();
    kind_reset(kind, role);
    return kind;
}

static gboolean read_count(RsJson object, const char *key, int least, int *out, GError **error)
{
    return rs_json_read_int(rs_json_get(object, key), least, RS_GAME_MAX_NUMBER, out, error);
}

static gboolean read_kind_keywords(const RsGameData *data, RsThingKind *kind, RsJson list,
                                   GError **error)
{
    if (!rs_json_check_list(list, error))
        return FALSE;
    if (list.node)
        g_ptr_array_set_size(kind->keywords, 0);
    RS_JSON_EACH (item, list) {
        const char *name = NULL;
        if (!rs_json_read_string(item, &name, error))
            return FALSE;
        RsKeyword *keyword = rs_table_find_named(data->keywords, "keyword", name, item, error);
        if (!keyword)
            return FALSE;
        if (g_ptr_array_find(kind->keywords, keyword, NULL))
            return rs_json_fail(item, error, "\"%s\" is listed twice; remove one", name);
        g_ptr_array_add(kind->keywords, keyword);
    }
    return TRUE;
}

/* What the player has in common with every other kind. */
static gboolean read_stats(const RsGameData *data, RsThingKind *kind, RsJson json, GError **error)
{
    return rs_json_read_copy(rs_json_get(json, "sprite"), &kind->sprite, error) &&
           read_count(json, "health", 1, &kind->health, error) &&
           read_count(json, "attack", 0, &kind->attack, error) &&
           read_count(json, "power", 0, &kind->power, error) &&
           rs_json_read_int(rs_json_get(json, "sight"), 1, RS_GAME_MAX_SIGHT, &kind->sight,
                            error) &&
           read_kind_keywords(data, kind, rs_json_get(json, "keywords"), error);
}

static gboolean read_kind(RsGameData *data, RsJson json, GError **error)
{
    RsThingKind *kind = g_hash_table_lookup(data->kinds, json.node->string);
    RsJson upgrade = rs_json_get(json, "upgrade");
    const char *better = NULL;
    if (!rs_json_check_object(json,
                              KEYS("title", "text", "sprite", "health", "attack", "power", "sight",
                                   "pace", "most_in_deck", "keywords", "drops", "upgrade",
                                   "fallback"),
                              error) ||
        !rs_json_read_copy(rs_json_get(json, "title"), &kind->title, error) ||
        !rs_json_read_copy(rs_json_get(json, "text"), &kind->text, error) ||
        !read_stats(data, kind, json, error) || !read_count(json, "pace", 0, &kind->pace, error) ||
        !read_count(json, "most_in_deck", 0, &kind->most_in_deck, error) ||
        !rs_json_read_bool(rs_json_get(json, "fallback"), &kind->is_fallback, error) ||
        !rs_table_read(data, rs_json_get(json, "drops"), &kind->drops, error) ||
        !rs_json_read_string(upgrade, &better, error))
        return FALSE;
    if (better)
        kind->upgrade = rs_table_find_named(data->kinds, "thing", better, upgrade, error);
    return !better || kind->upgrade;
}

static gboolean check_room_for(GHashTable *named, RsJson entry, GError **error)
{
    if (!*entry.node->string || g_str_equal(entry.node->string, "nothing"))
        return rs_json_fail(entry, error, "\"%s\" cannot be a name; choose another",
                            entry.node->string);
    return g_hash_table_size(named) < RS_GAME_MAX_ENTRIES ||
           rs_json_fail(entry, error, "more than %d entries of this sort", RS_GAME_MAX_ENTRIES);
}

static gboolean declare_kind(RsGameData *data, RsJson entry, RsKindRole role, GHashTable *in_file,
                             GError **error)
{
    const char *name = entry.node->string;
    if (!check_room_for(data->kinds, entry, error))
        return FALSE;
    if (!g_hash_table_add(in_file, (gpointer)name))
        return rs_json_fail(entry, error, "\"%s\" is in two sections; rename one", name);
    RsThingKind *kind = g_hash_table_lookup(data->kinds, name);
    if (kind) {
        kind_reset(kind, role);
        return TRUE;
    }
    kind = kind_new(name, role);
    g_hash_table_insert(data->kinds, kind->name, kind);
    if (!rs_game_data_table(data, name)) {
        RsTable *alone = rs_table_new(data);
        rs_table_add(alone, kind);
        g_hash_table_insert(data->tables, g_strdup(name), alone);
    }
    return TRUE;
}

/* Makes every entry of the file exist, so that entries can name each other in any order. */
static gboolean declare(RsGameData *data, RsJson root, GError **error)
{
    g_autoptr(GHashTable) in_file = g_hash_table_new(g_str_hash, g_str_equal);
    for (RsKindRole role = RS_ROLE_MONSTER; role <= RS_ROLE_FEATURE; role++) {
        RsJson section = rs_json_get(root, kind_sections[role]);
        if (!rs_json_check_object(section, NULL, error))
            return FALSE;
        RS_JSON_EACH (entry, section)
            if (!declare_kind(data, entry, role, in_file, error))
                return FALSE;
    }
    RsJson tables = rs_json_get(root, "tables");
    RsJson keywords = rs_json_get(root, "keywords");
    if (!rs_json_check_object(tables, NULL, error) || !rs_json_check_object(keywords, NULL, error))
        return FALSE;
    RS_JSON_EACH (entry, tables) {
        RsTable *table = g_hash_table_lookup(data->tables, entry.node->string);
        if (table)
            g_array_set_size(table->rows, 0);
        else if (check_room_for(data->tables, entry, error))
            g_hash_table_insert(data->tables, g_strdup(entry.node->string), rs_table_new(data));
        else
            return FALSE;
    }
    RS_JSON_EACH (entry, keywords) {
        if (g_hash_table_contains(data->keywords, entry.node->string))
            continue;
        if (!check_room_for(data->keywords, entry, error))
            return FALSE;
        RsKeyword *keyword = rs_keyword_new(entry.node->string);
        g_hash_table_insert(data->keywords, keyword->name, keyword);
    }
    return TRUE;
}

static gboolean define(RsGameData *data, RsJson root, GError **error)
{
    for (RsKindRole role = RS_ROLE_MONSTER; role <= RS_ROLE_FEATURE; role++) {
        RsJson section = rs_json_get(root, kind_sections[role]);
        RS_JSON_EACH (entry, section)
            if (!read_kind(data, entry, error))
                return FALSE;
    }
    RsJson tables = rs_json_get(root, "tables");
    RS_JSON_EACH (entry, tables)
        if (!rs_table_read_rows(g_hash_table_lookup(data->tables, entry.node->string), data, entry,
                                error))
            return FALSE;
    RsJson keywords = rs_json_get(root, "keywords");
    RS_JSON_EACH (entry, keywords)
        if (!rs_keyword_read(g_hash_table_lookup(data->keywords, entry.node->string), data, entry,
                             error))
            return FALSE;
    return TRUE;
}

static gboolean read_settings(RsGameData *data, RsJson root, GError **error)
{
    RsJson player = rs_json_get(root, "player");
    RsJson deeper = rs_json_get(root, "deeper");
    RsJson cards = rs_json_get(root, "cards");
    RsCardRules *rules = &data->cards;
    return rs_json_check_object(
               player, KEYS("sprite", "health", "attack", "power", "sight", "fullness", "keywords"),
               error) &&
           read_stats(data, (RsThingKind *)data->player, player, error) &&
           read_count(player, "fullness", 1, &data->fullness, error) &&
           rs_json_check_object(deeper, KEYS("health", "attack"), error) &&
           rs_json_read_number(rs_json_get(deeper, "health"), 0, 1000, &data->deeper_health,
                               error) &&
           rs_json_read_number(rs_json_get(deeper, "attack"), 0, 1000, &data->deeper_attack,
                               error) &&
           rs_json_check_object(
               cards, KEYS("track", "cells_per_card", "most_floor", "own", "reward_kills"),
               error) &&
           rs_json_read_int(rs_json_get(cards, "track"), 1, 8, &rules->track, error) &&
           read_count(cards, "cells_per_card", 1, &rules->cells_per_card, error) &&
           rs_json_read_int(rs_json_get(cards, "most_floor"), 0, 200, &rules->most_floor, error) &&
           rs_json_read_int(rs_json_get(cards, "own"), 0, 20, &rules->own, error) &&
           read_count(cards, "reward_kills", 1, &rules->reward_kills, error);
}

static gboolean lay_over(RsGameData *data, const char *path, GError **error)
{
    g_autoptr(RsJsonFile) file = rs_json_load(path, error);
    if (!file)
        return FALSE;
    RsJson root = rs_json_root(file);
    return rs_json_check_format(root, FORMAT, error) &&
           rs_json_check_object(root,
                                KEYS("format", "player", "monsters", "items", "features", "tables",
                                     "deeper", "cards", "keywords"),
                                error) &&
           declare(data, root, error) && define(data, root, error) &&
           read_settings(data, root, error);
}

static void make_parts(RsGameData *data)
{
    static const char *const parts[RS_PARTS][2] = {{"key", "Pass: take it."},
                                                   {"lever", "Pass: pull it."},
                                                   {"trigger", "Pass: a wave begins."}};
    for (RsPlayPart part = 0; part < RS_PARTS; part++) {
        g_autofree RsThingKind *kind =
            kind_new(parts[part][0], part == RS_PART_KEY ? RS_ROLE_ITEM : RS_ROLE_FEATURE);
        kind->text = g_strdup(parts[part][1]);
        data->parts[part] = *kind;
    }
}

RsGameData *rs_game_data_load(const char *path, GError **error)
{
    g_autoptr(RsGameData) data = g_atomic_rc_box_new0(RsGameData);
    data->player = kind_new("player", RS_ROLE_PLAYER);
    make_parts(data);
    data->fullness = 1;
    data->cards = (RsCardRules){.track = 1, .cells_per_card = 1, .reward_kills = 1};
    data->kinds = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, kind_free);
    data->tables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    data->keywords =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)rs_keyword_free);
    data->all_tables = g_ptr_array_new_with_free_func((GDestroyNotify)rs_table_free);
    g_autofree char *bundled = rs_file_bundled("rooms/" RS_GAME_FILE);
    if (!lay_over(data, bundled, error) || (path && !lay_over(data, path, error)))
        return NULL;
    return g_steal_pointer(&data);
}

RsGameData *rs_game_data_for_folder(const char *folder, GError **error)
{
    g_autofree char *path = rs_library_find_file(folder, RS_GAME_FILE);
    return rs_game_data_load(path, error);
}

gboolean rs_game_data_is_fallback(const RsGameData *data, const char *name)
{
    const RsThingKind *kind = rs_game_data_kind(data, name);
    const GArray *rows = kind && kind->is_fallback ? rs_game_data_table(data, name)->rows : NULL;
    return rows && rows->len == 1 && g_array_index(rows, RsTableRow, 0).kind == kind;
}

gboolean rs_game_data_is_rule_table(const char *name)
{
    return g_strv_contains(KEYS(RS_TABLE_SPAWN, RS_TABLE_FLOOR, RS_TABLE_REWARD), name);
}

static void data_clear(gpointer pointer)
{
    RsGameData *data = pointer;
    kind_free((gpointer)data->player);
    for (RsPlayPart part = 0; part < RS_PARTS; part++)
        kind_clear(&data->parts[part]);
    g_hash_table_unref(data->kinds);
    g_hash_table_unref(data->tables);
    g_hash_table_unref(data->keywords);
    g_ptr_array_unref(data->all_tables);
}

void rs_game_data_unref(RsGameData *data)
{
    g_atomic_rc_box_release_full(data, data_clear);
}
