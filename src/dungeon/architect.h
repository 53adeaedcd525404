/* An architect makes the markers of one level. Each is one file and one row of the table in
 * architect.c. Its list of settings drives the recipe's reader and the editor's form alike. */
#pragma once

#include "base/hash.h"
#include "dungeon/dungeon.h"
#include "io/json.h"

typedef struct RsPlan RsPlan;

typedef enum {
    RS_SETTING_NUMBER, /* whole */
    RS_SETTING_SIZE,   /* [width, height] */
    RS_SETTING_RANGE,  /* [least, most] */
    RS_SETTING_COUNT,  /* a whole number, or a range from which each seed takes one */
    RS_SETTING_SHARE,  /* from 0 to 1 */
    RS_SETTING_SWITCH,
    RS_SETTING_TAGS,
    RS_SETTING_GRAPH, /* these two are read by the architect itself */
    RS_SETTING_RULES,
} RsSettingKind;

typedef struct {
    const char *key;
    const char *label;
    const char *hint; /* one sentence */
    RsSettingKind kind;
    double least, most;
    double usual[2];  /* the default */
    const char *word; /* what a switch may be written as in place of true, or NULL */
} RsSetting;

typedef struct {
    const char *name;
    const char *summary;
    const RsSetting *const *settings; /* NULL-terminated; rs_common_settings come besides */
    /* Runs once, when the recipe is read, and refuses what no seed could build. */
    gboolean (*prepare)(RsPlan *plan, RsJson level, GError **error);
    /* Gives a closed level whose floor is connected, with `start` on it. Painted starts and ends
     * are still in its grid. It may run on several threads at once. */
    RsLevel *(*build)(const RsPlan *plan, RsRandom *random, GCancellable *cancellable,
                      GError **error);
} RsArchitect;

extern const RsArchitect rs_architect_graph, rs_architect_grow, rs_architect_grid,
    rs_architect_scatter, rs_architect_drunkard, rs_architect_cellular;

/* The table, NULL-terminated. */
extern const RsArchitect *const rs_architects[];

/* Settings that several architects have. */
extern const RsSetting rs_setting_corridor, rs_setting_size, rs_setting_vaults, rs_setting_rules;
/* Settings that every level has, and the NULL-terminated list of them. */
extern const RsSetting rs_setting_rotate, rs_setting_flip, rs_setting_tags, rs_setting_avoid,
    rs_setting_spawns;
extern const RsSetting *const rs_common_settings[];

/* Leaves `on` as it is when `json` is not there. */
gboolean rs_setting_read_switch(const RsSetting *setting, RsJson json, gboolean *on,
                                GError **error);

/* The architect that a level asks for. One that names none has `graph` if it has a graph, and else
 * `grow`. NULL for an unknown name. */
const RsArchitect *rs_architect_of(const cJSON *level);
