#include "dungeon/node_options.h"

#include "dungeon/where.h"

static char *print_filter(RsJson node)
{
    GString *filter = g_string_new(NULL);
    for (const char *const *key = (const char *const[]){"rooms", "avoid", "where", NULL}; *key;
         key++) {
        const cJSON *value = rs_json_get(node, *key).node;
        g_autofree char *text = value ? rs_json_print(value) : NULL;
        g_string_append_printf(filter, "%s\n", text ? text : "");
    }
    return g_string_free(filter, FALSE);
}

gboolean rs_node_options_read(RsNodeOptions *options, RsJson node, const RsPlan *plan,
                              GError **error)
{
    gboolean rotate = rs_plan_number(plan, &rs_setting_rotate);
    gboolean flip = rs_plan_number(plan, &rs_setting_flip);
    double chance = 1, spawns = -1;
    g_auto(GStrv) avoid = NULL;
    RsJson rooms = rs_json_get(node, "rooms");
    if (!rs_json_read_number(rs_json_get(node, "chance"), 0, 1, &chance, error) ||
        !rs_json_read_number(rs_json_get(node, "spawns"), 0, 1, &spawns, error) ||
        !rs_json_read_bool(rs_json_get(node, "rotate"), &rotate, error) ||
        !rs_json_read_bool(rs_json_get(node, "flip"), &flip, error) ||
        !rs_json_read_strings(rs_json_get(node, "avoid"), &avoid, error) ||
        !rs_where_check(rs_json_get(node, "where"), plan->stock, error))
        return FALSE;
    if (rooms.node && (rs_json_get(node, "room").node || rs_json_get(node, "tags").node ||
                       rs_json_get(node, "tag").node))
        return rs_json_fail(rooms, error, "a node with \"rooms\" has no \"room\" and no \"tags\"");
    rs_plan_check_avoided(plan, avoid, rs_json_get(node, "avoid"));
    *options =
        (RsNodeOptions){rs_share_new(chance), spawns < 0 ? -1 : rs_share_new(spawns),
                        rs_turns_allowed(rotate, flip), rooms.node != NULL, print_filter(node)};
    return TRUE;
}

void rs_node_options_clear(RsNodeOptions *options)
{
    g_free(options->filter);
}

GPtrArray *rs_node_options_find_rooms(RsJson node, const RsPlan *plan, const char *who,
                                      GError **error)
{
    RsJson list = rs_json_get(node, "rooms");
    g_auto(GStrv) names = NULL;
    if (!rs_json_read_strings(list, &names, error))
        return NULL;
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    for (char **name = names; *name; name++) {
        g_autoptr(GPtrArray) one = rs_plan_find_rooms(plan, *name, NULL, list, who, error);
        if (!one)
            return NULL;
        if (!g_ptr_array_find(rooms, one->pdata[0], NULL))
            g_ptr_array_add(rooms, one->pdata[0]);
    }
    if (rooms->len > 0)
        return g_steal_pointer(&rooms);
    rs_json_fail(list, error, "%s has an empty list of \"rooms\": name one or more", who);
    return NULL;
}

gboolean rs_node_options_filter(RsJson node, GPtrArray *rooms, const char *who, GError **error)
{
    g_auto(GStrv) avoid = NULL;
    rs_json_read_strings(rs_json_get(node, "avoid"), &avoid, NULL);
    for (guint i = rooms->len; i-- > 0;) {
        const RsRoom *room = ((RsStockRoom *)rooms->pdata[i])->room;
        gboolean passes = rs_where_holds(rs_json_get(node, "where"), room);
        for (char **tag = avoid; tag && *tag; tag++)
            passes &= !rs_tags_contain(room->tags, *tag);
        if (!passes)
            g_ptr_array_remove_index(rooms, i);
    }
    return rooms->len > 0 ||
           rs_json_fail(node, error,
                        "%s has no room left after its \"%s\": ease that, or add rooms", who,
                        rs_json_get(node, "where").node ? "where" : "avoid");
}
