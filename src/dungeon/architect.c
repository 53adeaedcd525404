#include "dungeon/architect.h"

#include "dungeon/level_proof.h"
#include "dungeon/locks.h"

const RsArchitect *const rs_architects[] = {
    &rs_architect_graph,
    &rs_architect_grow,
    &rs_architect_scatter,
    &rs_architect_drunkard,
    &rs_architect_cellular,
    &rs_architect_grid,
    NULL,
};

const RsSetting rs_setting_corridor = {
    "corridor",
    "Corridor",
    "The least and most steps from door to door. At 0 two rooms share the wall and the door.",
    RS_SETTING_RANGE,
    .most = 500,
    .usual = {0, 16}};

const RsSetting rs_setting_size = {
    "size",           "Size",     "Width and height, with the border.",
    RS_SETTING_SIZE,  .least = 5, .most = RS_ROOM_MAX_SIDE,
    .usual = {80, 50}};

const RsSetting rs_setting_vaults = {"vaults", "Vaults", "Library rooms to stamp into the cave.",
                                     RS_SETTING_COUNT, .most = 500};

const RsSetting rs_setting_rules = {
    "rules", "Rules", "Which rooms go where, how many of them, and how often.", RS_SETTING_RULES};

const RsSetting rs_setting_rotate = {"rotate", "Turn rooms", "Rooms may be turned by quarters.",
                                     RS_SETTING_SWITCH};

const RsSetting rs_setting_flip = {"flip", "Mirror rooms", "Rooms may be mirrored.",
                                   RS_SETTING_SWITCH};

const RsSetting rs_setting_tags = {"tags", "Only tags", "Use only rooms that have all these tags.",
                                   RS_SETTING_TAGS};

const RsSetting rs_setting_avoid = {"avoid", "Avoid tags",
                                    "Use a room with one of these tags only where it is asked for.",
                                    RS_SETTING_TAGS};

const RsSetting rs_setting_spawns = {
    "spawns",         "Spawn share", "The share of the floor that becomes spawn places.",
    RS_SETTING_SHARE, .most = 1,     .usual = {0.015}};

const RsSetting *const rs_common_settings[] = {
    &rs_setting_rotate, &rs_setting_flip,  &rs_setting_tags,       &rs_setting_avoid,
    &rs_setting_spawns, &rs_setting_spent, &rs_setting_checks_off, NULL,
};

gboolean rs_setting_read_switch(const RsSetting *setting, RsJson json, gboolean *on, GError **error)
{
    const char *word = cJSON_GetStringValue(json.node);
    if (!setting->word || !word)
        return rs_json_read_bool(json, on, error);
    *on = g_ascii_strcasecmp(word, setting->word) == 0;
    return *on || rs_json_fail(json, error, "\"%s\" is \"%s\" or false, not \"%s\"", setting->key,
                               setting->word, word);
}

const RsArchitect *rs_architect_of(const cJSON *level)
{
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(level, "architect"));
    if (!name)
        return cJSON_HasObjectItem(level, "graph") || cJSON_HasObjectItem(level, "graphs")
                   ? &rs_architect_graph
                   : &rs_architect_grow;
    for (const RsArchitect *const *architect = rs_architects; *architect; architect++)
        if (g_ascii_strcasecmp(name, (*architect)->name) == 0)
            return *architect;
    return NULL;
}
