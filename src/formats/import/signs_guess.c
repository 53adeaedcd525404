/* Which signs some maps show, and what their words suggest. */
#include "formats/import/signs.h"

#include "formats/import/outlines.h"
#include "formats/import/source.h"

typedef struct {
    const char *marker, *words;
} Meaning;

/* In the order of a legend: what stands on the ground, then what bars the way, then the ground. */
static const Meaning grounds[] = {
    {"door", " door gate doorway "},
    {"wall",
     " wall collision collide collider collidable solid blocked blocking obstacle impassable "},
    {"pit", " pit hole chasm abyss water lava "},
    {"floor", " floor ground "},
    {0},
};
static const Meaning classes[] = {
    {"start", " start player hero playerstart playerspawn startpoint spawnpoint entrance "},
    {"end", " end exit goal finish "},
    {"door", " door gate doorway "},
    {0},
};

static gboolean has_word(const Meaning *meaning, const GString *word)
{
    g_autofree char *spaced = g_strconcat(" ", word->str, " ", NULL);
    g_autofree char *singular = g_strdup_printf(" %.*s ", (int)word->len - 1, word->str);
    return word->len > 0 && (strstr(meaning->words, spaced) || (g_str_has_suffix(word->str, "s") &&
                                                                strstr(meaning->words, singular)));
}

/* The first meaning of a word of the name, or where `whole` of all its letters. */
static const char *guess(const Meaning *meanings, const char *name, gboolean whole)
{
    g_autoptr(GString) word = g_string_new(NULL);
    for (const Meaning *meaning = meanings; meaning->marker; meaning++) {
        for (const char *at = name;; at++) {
            gboolean begins = at > name && g_ascii_isupper(*at) && g_ascii_islower(at[-1]);
            if (!*at || (!whole && (begins || !g_ascii_isalpha(*at)))) {
                if (has_word(meaning, word))
                    return meaning->marker;
                g_string_truncate(word, 0);
            }
            if (!*at)
                break;
            if (g_ascii_isalpha(*at))
                g_string_append_c(word, g_ascii_tolower(*at));
        }
    }
    return NULL;
}

const char *rs_signs_guess_ground(const char *name)
{
    return name ? guess(grounds, name, FALSE) : NULL;
}

/* The layer's own name counts first. A group may be a whole room, such as "WaterCave", so all of
 * its name must be the word. */
static const char *guess_layer(const RsMapLayer *layer)
{
    const char *marker = rs_signs_guess_ground(rs_map_layer_short_name(layer));
    g_auto(GStrv) names = g_strsplit(layer->name, "/", -1);
    for (guint i = g_strv_length(names); !marker && i-- > 0;)
        marker = guess(grounds, names[i], TRUE);
    return marker;
}

/* It takes `key`. */
static void count(GHashTable *signs, char *key, const char *marker, gint64 more)
{
    RsSymbol *sign = g_hash_table_lookup(signs, key);
    if (sign) {
        g_free(key);
    } else {
        sign = g_new0(RsSymbol, 1);
        *sign = (RsSymbol){key, .stated = (char *)marker};
        g_hash_table_insert(signs, key, sign);
    }
    sign->count += more;
}

static void count_tile(GHashTable *signs, const RsMapTile *tile, gint64 uses)
{
    g_autoptr(GPtrArray) keys = rs_signs_of_tile(tile);
    const char *name = rs_symbol_tile_name(tile), *tileset = tile->tileset->name;
    if (*tileset)
        count(signs, g_strconcat("tileset:", tileset, NULL), rs_signs_guess_ground(tileset), uses);
    if (rs_signs_guess_ground(name))
        count(signs, g_strdup(name), rs_signs_guess_ground(name), uses);
    RS_PTR_ARRAY_EACH (const char, key, keys) {
        const char *marker = g_str_equal(key, "collider") ||
                                     (g_str_has_prefix(key, "property:") && !strchr(key, '='))
                                 ? rs_signs_guess_ground(key)
                                 : NULL;
        if (marker)
            count(signs, g_strdup(key), marker, uses);
    }
}

/* Polygons are taken for solid, unless the player and the rest stand within them. Returns TRUE
 * then. */
static gboolean count_outlines(GHashTable *signs, const RsTileMap *map, const RsMapLayer *layer)
{
    int lines = 0, polygons = 0;
    RS_PTR_ARRAY_EACH (const RsMapObject, object, layer->objects) {
        lines += object->shape == RS_MAP_POLYLINE;
        polygons += object->shape == RS_MAP_POLYGON;
    }
    gboolean hold_points = FALSE;
    g_autofree guint8 *shut =
        lines + polygons > 0 ? rs_outlines_shut_off(map, layer, &hold_points) : NULL;
    const gboolean is_wall = g_strcmp0(guess_layer(layer), "wall") == 0;
    if (shut && (hold_points || polygons == 0))
        count(signs, g_strconcat("outlines:", layer->name, NULL), is_wall ? "wall" : NULL,
              lines + polygons);
    return is_wall && hold_points && polygons > 0;
}

static void count_layer(GHashTable *signs, const RsTileMap *map, const RsMapLayer *layer,
                        gint64 *uses)
{
    gint64 tiles = layer->stacked->len;
    for (int i = 0; layer->cells && i < layer->width * layer->height; i++) {
        uses[layer->cells[i].tile]++;
        tiles += layer->cells[i].tile != 0;
    }
    RS_ARRAY_EACH (const RsMapPlacement, placed, layer->stacked)
        uses[placed->cell.tile]++;
    const char *marker = guess_layer(layer);
    if (tiles > 0)
        count(signs, g_strconcat("layer:", layer->name, NULL), marker, tiles);
    const gboolean is_hollow = count_outlines(signs, map, layer);
    RS_PTR_ARRAY_EACH (const RsMapObject, object, layer->objects) {
        const char *name = object->class_name ? object->class_name : object->name;
        gboolean is_area = object->shape != RS_MAP_POINT && object->shape != RS_MAP_POLYLINE;
        if (name)
            count(signs, g_strconcat("object:", name, NULL), guess(classes, name, TRUE), 1);
        if (is_area && !is_hollow && (marker || !name))
            count(signs, g_strconcat("objects:", layer->name, NULL), marker, 1);
    }
}

static int rank_of(const RsSymbol *sign)
{
    int rank = 0;
    if (sign->stated && g_str_has_prefix(sign->key, "object:"))
        return -1;
    while (grounds[rank].marker && g_strcmp0(grounds[rank].marker, sign->stated) != 0)
        rank++;
    /* Water has a collider too, and is no wall. */
    gboolean only_collides = g_str_equal(sign->key, "collider") ||
                             (rank == 1 && g_str_has_prefix(sign->key, "property:"));
    return only_collides ? 5 : rank * 2;
}

static int compare_signs(gconstpointer first, gconstpointer second)
{
    const RsSymbol *a = first, *b = second;
    return rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b) : strcmp(a->key, b->key);
}

static void sign_clear(RsSymbol *sign)
{
    g_free(sign->key);
}

GArray *rs_signs_list(const GPtrArray *sources)
{
    g_autoptr(GHashTable) signs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    RS_PTR_ARRAY_EACH (const RsSource, source, sources) {
        const GPtrArray *tiles = source->catalogue->tiles;
        g_autofree gint64 *uses = g_new0(gint64, tiles->len);
        RS_PTR_ARRAY_EACH (const RsSourceGrid, grid, source->grids) {
            for (guint i = 0; grid->map && i < grid->map->layers->len; i++)
                count_layer(signs, grid->map, grid->map->layers->pdata[i], uses);
        }
        for (guint i = 1; i < tiles->len; i++) {
            if (uses[i] > 0)
                count_tile(signs, tiles->pdata[i], uses[i]);
        }
    }
    GArray *list = RS_ARRAY_NEW(RsSymbol, sign_clear);
    GHashTableIter each;
    g_hash_table_iter_init(&each, signs);
    for (gpointer sign; g_hash_table_iter_next(&each, NULL, &sign);)
        g_array_append_vals(list, sign, 1);
    g_array_sort(list, compare_signs);
    return list;
}
