#include "session/recipe/key_colours.h"

/* In the order in which they are given out. */
static const struct {
    const char *name;
    guint32 colour;
} palette[] = {{"gold", 0xf6d32d},   {"cyan", 0x5be3e3},   {"pink", 0xff9ecb},
               {"green", 0x57e389},  {"orange", 0xffa348}, {"blue", 0x62a0ea},
               {"purple", 0xc77dff}, {"red", 0xff6b5e},    {"silver", 0xd5d9e0}};

#define COLOURS ((int)G_N_ELEMENTS(palette))

static int named_colour(const char *name)
{
    int place = COLOURS - 1;
    while (place >= 0 && g_ascii_strcasecmp(name, palette[place].name) != 0)
        place--;
    return place;
}

static int least_used(const int *uses)
{
    int best = 0;
    for (int place = 1; place < COLOURS; place++)
        best = uses[place] < uses[best] ? place : best;
    return best;
}

static GStrv list_names(const RsDrawnGraph *drawn, const RsLevel *level)
{
    g_auto(GStrv) own = rs_drawn_graph_key_names(drawn);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_addv(names, (const char **)own);
    if (level) {
        RS_ARRAY_EACH (const RsLevelKey, key, level->keys)
            g_strv_builder_add(names, key->name);
        RS_ARRAY_EACH (const RsLink, link, level->links)
            if (link->kind.lock)
                g_strv_builder_add(names, link->kind.lock);
    }
    return g_strv_builder_end(names);
}

RsKeyColours *rs_key_colours_new(const RsDrawnGraph *drawn, const RsLevel *level)
{
    GHashTable *colours = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) names = list_names(drawn, level);
    int uses[COLOURS] = {0};
    for (int round = 0; round < 2; round++) {
        for (char **name = names; *name; name++) {
            int place = round == 0 ? named_colour(*name) : least_used(uses);
            if (place < 0 || g_hash_table_contains(colours, *name))
                continue;
            uses[place]++;
            g_hash_table_insert(colours, g_strdup(*name), GUINT_TO_POINTER(palette[place].colour));
        }
    }
    return colours;
}

guint32 rs_key_colours_get(RsKeyColours *colours, const char *name)
{
    guint32 colour = name ? GPOINTER_TO_UINT(g_hash_table_lookup(colours, name)) : 0;
    return colour ? colour : 0xffffff;
}
