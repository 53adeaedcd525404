#include "formats/import/signs.h"

#include "formats/import/outlines.h"
#include "formats/import/source.h"

#include <math.h>

/* A cell is probed at this many points along each side, to see how much of it objects cover. */
#define PROBES 4
#define NO_ENTRY G_MAXINT

typedef struct {
    const RsLegend *legend;
    const RsSource *source;
    const RsTileMap *map;
    RsMarks *marks;
    int *entries;        /* of each cell: the first of the legend's that fits it */
    GHashTable *by_tile; /* RsMapTile -> its entry, plus 1 */
} Marking;

gboolean rs_sign_reads_layers(const char *key)
{
    return g_str_equal(key, "collider") || g_str_has_prefix(key, "tileset:") ||
           g_str_has_prefix(key, "layer:") || g_str_has_prefix(key, "property:") ||
           g_str_has_prefix(key, "objects:") || g_str_has_prefix(key, "outlines:");
}

static gboolean names_a_symbol(const RsSource *source, const char *name)
{
    RS_PTR_ARRAY_EACH (const RsSymbol, symbol, source->symbols) {
        if (g_strcmp0(symbol->name, name) == 0 || (g_str_equal(symbol->key, name) && !symbol->sign))
            return TRUE;
    }
    return FALSE;
}

gboolean rs_signs_read_layers(const RsLegend *legend, const RsSource *source)
{
    if (source && !((const RsSourceGrid *)source->grids->pdata[0])->map)
        return FALSE;
    for (int i = 0; i < rs_legend_count(legend); i++) {
        const char *key = rs_legend_key(legend, i);
        if (rs_sign_reads_layers(key) && rs_legend_get(legend, key) &&
            !(source && names_a_symbol(source, key)))
            return TRUE;
    }
    return FALSE;
}

static void add_key(GPtrArray *keys, const char *prefix, const char *name)
{
    if (name)
        g_ptr_array_add(keys, g_strconcat(prefix, name, NULL));
}

static void add_property_keys(GPtrArray *keys, const GPtrArray *properties)
{
    RS_PTR_ARRAY_EACH (const RsMapProperty, property, properties) {
        const char *value = property->values->len > 0 ? property->values->pdata[0] : "";
        if (g_ascii_strcasecmp(value, "false") != 0 && !g_str_equal(value, "0"))
            add_key(keys, "property:", property->name);
        g_ptr_array_add(keys, g_strdup_printf("property:%s=%s", property->name, value));
    }
}

GPtrArray *rs_signs_of_tile(const RsMapTile *tile)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(keys, rs_symbol_tile_key(tile));
    g_ptr_array_add(keys, rs_symbol_tile_sign(tile));
    add_key(keys, "", rs_symbol_tile_name(tile));
    add_key(keys, "tileset:", tile->tileset->name);
    add_key(keys, "", tile->colliders->len > 0 ? "collider" : NULL);
    add_property_keys(keys, tile->properties);
    return keys;
}

/* A layer is named by itself, with its groups, or by a group that it is in. */
static void add_layer_keys(GPtrArray *keys, const char *prefix, const RsMapLayer *layer)
{
    add_key(keys, prefix, layer->name);
    for (const char *slash = strchr(layer->name, '/'); slash; slash = strchr(slash + 1, '/')) {
        add_key(keys, prefix, slash + 1);
        g_ptr_array_add(keys,
                        g_strdup_printf("%s%.*s", prefix, (int)(slash - layer->name), layer->name));
    }
}

GPtrArray *rs_signs_of_object(const RsMapLayer *layer, const RsMapObject *object)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    add_key(keys, "object:", object->class_name);
    add_key(keys, "object:", object->name);
    add_key(keys, "objects:", object->class_name);
    add_key(keys, "objects:", object->name);
    add_layer_keys(keys, "objects:", layer);
    return keys;
}

static int first_entry(const Marking *marking, const GPtrArray *keys)
{
    int first = NO_ENTRY;
    RS_PTR_ARRAY_EACH (const char, key, keys) {
        int entry = rs_legend_find(marking->legend, key);
        if (entry < 0)
            continue;
        g_hash_table_add(marking->marks->fitted, (gpointer)rs_legend_key(marking->legend, entry));
        first = MIN(first, entry);
    }
    return first;
}

/* A cell's entry is NO_ENTRY while it is empty, and one less once it holds something that nothing
 * fits. */
static void fit(Marking *marking, RsPoint cell, int entry)
{
    const RsTileMap *map = marking->map;
    if (rs_rect_contains((RsRect){0, 0, map->width, map->height}, cell.x, cell.y)) {
        int *first = &marking->entries[cell.y * map->width + cell.x];
        *first = MIN(*first, MIN(entry, NO_ENTRY - 1));
    }
}

static int entry_of_tile(Marking *marking, const RsMapTile *tile)
{
    guint entry = GPOINTER_TO_UINT(g_hash_table_lookup(marking->by_tile, tile));
    if (entry == 0) {
        g_autoptr(GPtrArray) keys = rs_signs_of_tile(tile);
        entry = (guint)first_entry(marking, keys) + 1;
        g_hash_table_insert(marking->by_tile, (gpointer)tile, GUINT_TO_POINTER(entry));
    }
    return (int)(entry - 1);
}

static int entry_of_value(const Marking *marking, const RsMapLayer *layer, guint32 number)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(keys, g_strdup_printf("%u", number));
    RS_ARRAY_EACH (const RsMapValue, value, layer->value_names)
        add_key(keys, "", value->value == (int)number ? value->name : NULL);
    return first_entry(marking, keys);
}

static void read_layer(Marking *marking, const RsMapLayer *layer)
{
    const RsTileMap *map = marking->map;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    add_layer_keys(keys, "layer:", layer);
    add_property_keys(keys, layer->properties);
    const int of_layer = first_entry(marking, keys);
    const RsRect bounds = {0, 0, map->width, map->height};
    RS_RECT_EACH (cell, bounds) {
        int place = rs_map_layer_place(map, layer, cell.x, cell.y);
        guint32 value = place >= 0 && layer->values ? layer->values[place] : 0;
        const RsMapTile *tile =
            place >= 0 && layer->cells ? rs_tile_map_tile(map, layer->cells[place]) : NULL;
        int entry = tile ? entry_of_tile(marking, tile) : NO_ENTRY;
        int of_value = value ? entry_of_value(marking, layer, value) : NO_ENTRY;
        /* The tiles of a value layer are drawn around its values too. */
        if (layer->values ? value != 0 : tile != NULL)
            entry = MIN(entry, MIN(of_value, of_layer));
        if (tile || value)
            fit(marking, cell, entry);
    }
    RS_ARRAY_EACH (const RsMapPlacement, placed, layer->stacked) {
        int entry = entry_of_tile(marking, rs_tile_map_tile(map, placed->cell));
        fit(marking, rs_map_layer_cell(map, layer, placed->at),
            layer->values ? entry : MIN(entry, of_layer));
    }
}

static RsPoint cell_at(const RsTileMap *map, RsMapPoint point)
{
    return (RsPoint){(int)CLAMP(floor(point.x / map->cell_width), -1, map->width),
                     (int)CLAMP(floor(point.y / map->cell_height), -1, map->height)};
}

static RsRect cells_around(const RsTileMap *map, const RsMapObject *object)
{
    RsRect cells = {0};
    for (int corner = 0; corner < 4; corner++) {
        RsMapPoint point = {object->x + (corner & 1) * object->width,
                            object->y + (corner >> 1) * object->height};
        RsPoint cell = cell_at(map, rs_map_object_rotate(object, point));
        cells = rs_rect_union(cells, (RsRect){cell.x, cell.y, 1, 1});
    }
    return rs_rect_intersect(cells, (RsRect){0, 0, map->width, map->height});
}

/* A bit for each of the cell's probes that lies in the object. */
static guint16 probe(const RsTileMap *map, const RsMapObject *object, RsPoint cell)
{
    guint16 bits = 0;
    RS_RECT_EACH (at, ((RsRect){0, 0, PROBES, PROBES}))
        bits = bits << 1 |
               rs_map_object_contains(object, (cell.x + (at.x + 0.5) / PROBES) * map->cell_width,
                                      (cell.y + (at.y + 0.5) / PROBES) * map->cell_height);
    return bits;
}

static void take_cell(Marking *marking, const RsMapObject *object, RsPoint cell, int entry)
{
    const RsTileMap *map = marking->map;
    if (!rs_rect_contains((RsRect){0, 0, map->width, map->height}, cell.x, cell.y))
        return;
    fit(marking, cell, entry);
    if (!g_hash_table_contains(marking->marks->objects, object))
        g_hash_table_insert(marking->marks->objects, (gpointer)object,
                            GINT_TO_POINTER(cell.y * map->width + cell.x + 1));
}

/* Marks the cells that the objects together mostly cover. A point, and one of a class that covers
 * none, takes the cell of its middle. */
static void read_objects(Marking *marking, const GPtrArray *objects, int entry, gboolean by_class)
{
    const RsTileMap *map = marking->map;
    g_autofree guint16 *covered = g_new0(guint16, (gsize)map->width * map->height);
    RS_PTR_ARRAY_EACH (const RsMapObject, object, objects) {
        const RsRect cells = cells_around(map, object);
        RS_RECT_EACH (cell, cells)
            covered[cell.y * map->width + cell.x] |= probe(map, object, cell);
    }
    RS_PTR_ARRAY_EACH (const RsMapObject, object, objects) {
        const RsRect cells = cells_around(map, object);
        RS_RECT_EACH (cell, cells) {
            if (__builtin_popcount(covered[cell.y * map->width + cell.x]) > PROBES * PROBES / 2 &&
                probe(map, object, cell))
                take_cell(marking, object, cell, entry);
        }
        RsMapPoint middle = {object->x + object->width / 2, object->y + object->height / 2};
        if ((by_class || object->shape == RS_MAP_POINT) && object->shape != RS_MAP_POLYLINE &&
            !g_hash_table_contains(marking->marks->objects, object))
            take_cell(marking, object, cell_at(map, rs_map_object_rotate(object, middle)), entry);
    }
}

/* Entry -> the objects (GPtrArray) that it is the first to fit. */
static GHashTable *group_objects(const Marking *marking)
{
    GHashTable *groups = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, marking->map->layers) {
        RS_PTR_ARRAY_EACH (RsMapObject, object, layer->objects) {
            g_autoptr(GPtrArray) keys = rs_signs_of_object(layer, object);
            if (object->class_name && rs_legend_find(marking->legend, object->class_name) >= 0 &&
                !names_a_symbol(marking->source, object->class_name))
                add_key(keys, "", object->class_name);
            gpointer entry = GINT_TO_POINTER(first_entry(marking, keys));
            if (GPOINTER_TO_INT(entry) == NO_ENTRY)
                continue;
            if (!g_hash_table_contains(groups, entry))
                g_hash_table_insert(groups, entry, g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(groups, entry), object);
        }
    }
    return groups;
}

static void read_groups(Marking *marking, GHashTable *groups, gboolean by_class)
{
    for (int entry = 0; entry < rs_legend_count(marking->legend); entry++) {
        const GPtrArray *objects = g_hash_table_lookup(groups, GINT_TO_POINTER(entry));
        if (objects && rs_sign_reads_layers(rs_legend_key(marking->legend, entry)) != by_class)
            read_objects(marking, objects, entry, by_class);
    }
}

static gboolean borders_open(const RsTileMap *map, const guint8 *shut, RsPoint cell)
{
    const RsRect around = rs_rect_intersect((RsRect){cell.x - 1, cell.y - 1, 3, 3},
                                            (RsRect){0, 0, map->width, map->height});
    RS_RECT_EACH (other, around) {
        if (!shut[other.y * map->width + other.x])
            return TRUE;
    }
    return FALSE;
}

/* Empty cells far beyond the lines stay outside. */
static void read_outlines(Marking *marking)
{
    const RsTileMap *map = marking->map;
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, map->layers) {
        g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
        add_layer_keys(keys, "outlines:", layer);
        const int entry = layer->objects->len > 0 ? first_entry(marking, keys) : NO_ENTRY;
        g_autofree guint8 *shut = entry != NO_ENTRY ? rs_outlines_shut_off(map, layer, NULL) : NULL;
        const RsRect bounds = {0, 0, shut ? map->width : 0, shut ? map->height : 0};
        RS_RECT_EACH (cell, bounds) {
            const int place = cell.y * map->width + cell.x;
            if (shut[place] &&
                (marking->entries[place] != NO_ENTRY || borders_open(map, shut, cell)))
                fit(marking, cell, entry);
        }
    }
}

/* Gives the cells that an entry fits its marker, and empties `entries` again. */
static void apply_entries(Marking *marking)
{
    for (int i = 0; i < marking->map->width * marking->map->height; i++) {
        if (marking->entries[i] < NO_ENTRY - 1)
            marking->marks->cells[i] =
                rs_legend_get(marking->legend, rs_legend_key(marking->legend, marking->entries[i]));
        marking->entries[i] = NO_ENTRY;
    }
}

/* A cell that nothing fits is the rest if any layer has something there. */
static void read_layers(Marking *marking, const RsSourceGrid *grid)
{
    const RsSource *source = marking->source;
    const GPtrArray *layers = source->layers_were_named ? grid->read_layers : grid->map->layers;
    RS_PTR_ARRAY_EACH (const RsMapLayer, layer, layers) {
        if (layer->cells || layer->values || layer->stacked->len > 0)
            read_layer(marking, layer);
    }
    for (int i = 0; i < grid->width * grid->height; i++) {
        const RsSymbol *symbol = rs_source_symbol(source, grid->cells[i]);
        const RsSymbol other = {.key = ""};
        gboolean has_other = symbol->is_empty && marking->entries[i] != NO_ENTRY;
        marking->marks->cells[i] = rs_legend_marker(marking->legend, has_other ? &other : symbol);
    }
}

static void list_results(RsMarks *marks, const RsSource *source, const RsSourceGrid *grid)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < grid->width * grid->height; i++) {
        const RsSymbol *symbol = rs_source_symbol(source, grid->cells[i]);
        if (marks->cells[i] && g_hash_table_add(seen, (gpointer)marks->cells[i]))
            g_ptr_array_add(marks->markers, (gpointer)marks->cells[i]);
        else if (!marks->cells[i] && marks->is_whole && g_hash_table_add(seen, (gpointer)symbol))
            g_ptr_array_add(marks->unmapped,
                            symbol->is_empty ? g_strdup("tiles of other layers")
                                             : g_strdup(symbol->sign ? symbol->sign : symbol->key));
    }
}

RsMarks *rs_signs_mark(const RsLegend *legend, const RsSource *source, const RsSourceGrid *grid)
{
    if (!legend || !grid->map)
        return NULL;
    g_autoptr(RsMarks) marks = g_new0(RsMarks, 1);
    marks->is_whole = rs_signs_read_layers(legend, source);
    marks->markers = g_ptr_array_new();
    marks->objects = g_hash_table_new(NULL, NULL);
    marks->fitted = g_hash_table_new(g_str_hash, g_str_equal);
    marks->unmapped = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_tile = g_hash_table_new(NULL, NULL);
    Marking marking = {legend, source, grid->map, marks, NULL, by_tile};
    g_autoptr(GHashTable) groups = group_objects(&marking);
    if (!marks->is_whole && (g_hash_table_size(groups) == 0 || grid->header_is_whole))
        return NULL;
    const int count = grid->width * grid->height;
    g_autofree int *entries = marking.entries = g_new(int, count);
    marks->cells = g_new0(const char *, count);
    for (int i = 0; i < count; i++)
        entries[i] = NO_ENTRY;
    if (marks->is_whole) {
        read_layers(&marking, grid);
        read_outlines(&marking);
        read_groups(&marking, groups, FALSE);
        apply_entries(&marking);
    }
    read_groups(&marking, groups, TRUE);
    apply_entries(&marking);
    list_results(marks, source, grid);
    return g_steal_pointer(&marks);
}

void rs_marks_free(RsMarks *marks)
{
    if (!marks)
        return;
    g_free(marks->cells);
    g_ptr_array_unref(marks->markers);
    g_hash_table_unref(marks->objects);
    g_hash_table_unref(marks->fitted);
    g_ptr_array_unref(marks->unmapped);
    g_free(marks);
}
