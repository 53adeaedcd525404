/* How an importer fills a source. The errors set here name no place: the importer, which knows it,
 * passes their cause on. */
#pragma once

#include "formats/import/importer.h"
#include "io/json.h"

/* It begins with symbol 0, padding. */
RsSource *rs_source_new(const char *path);

static inline RsSymbol *rs_source_symbol(const RsSource *source, guint place)
{
    return g_ptr_array_index(source->symbols, place);
}

/* Appends a symbol, and takes `key`. NULL past the limit. */
RsSymbol *rs_source_add_symbol(RsSource *source, char *key, GError **error);
/* How a legend names a character. The caller frees it. */
char *rs_symbol_key(gunichar character);
/* Makes the symbol one that stands for no cell: outside, unless a legend names it. */
void rs_symbol_set_empty(RsSymbol *symbol);

/* Whether a grid of this size is within the limits, after `cells_before` others. */
gboolean rs_source_check_size(gint64 width, gint64 height, gint64 cells_before, GError **error);
/* Appends a grid of padding. `name` may be NULL. NULL past the limits. */
RsSourceGrid *rs_source_add_grid(RsSource *source, const char *name, gint64 width, gint64 height,
                                 GError **error);

/* In source_map.c. Appends the grid of a map, and takes the map. The grid holds the tiles, or else
 * the values, of the layers that `choice` asks for. A map whose width is 0 gets the box around its
 * tiles. The error has a place only when it is a layer's `problem`. */
RsSourceGrid *rs_source_add_map(RsSource *source, const char *name, RsTileMap *map,
                                RsSourceChoice choice, GError **error);
/* How legends name a tile: its number in the map, or else its sign. The caller frees these. */
char *rs_symbol_tile_key(const RsMapTile *tile);
char *rs_symbol_tile_sign(const RsMapTile *tile);
/* A tile's name, and the marker that it says it is; borrowed, or NULL. */
const char *rs_symbol_tile_name(const RsMapTile *tile);
const char *rs_symbol_tile_marker(const RsMapTile *tile);
/* Whether the error that is set still needs its place. */
gboolean rs_source_error_has_no_place(GError *const *error);

/* These count a layer's cells, and an object, against the limits. */
gboolean rs_source_count_layer(RsSource *source, gint64 width, gint64 height, GError **error);
gboolean rs_source_count_object(RsSource *source, GError **error);
/* The path that `reference` means in the file `owner`, which is added to the source's `parts`. The
 * caller frees it. */
char *rs_source_add_part(RsSource *source, const char *owner, const char *reference);

/* Adds a note, once. */
void rs_source_note(RsSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The places (guint) among `layers`, each "group/name" or "name", of those that `choice` asks for.
 * Layers that share a name are all taken. `kind` is what the format calls them. It lists them in
 * the source, and notes a choice it made. */
GArray *rs_source_choose_layers(RsSource *source, GPtrArray *layers, const char *kind,
                                RsSourceChoice choice, GError **error);

/* Takes a map's or level's property that is about the room: its name or tags, or the
 * header, file or marker set that our exports carry. Any other, and a NULL `key` or `value`, is
 * ignored. */
void rs_source_take_property(RsSource *source, RsSourceGrid *grid, const char *key,
                             const char *value);
/* Keeps the marker set that is this markers.json text. */
void rs_source_take_markers(RsSource *source, const char *text);

/* Whether rs_source_take_property() has a use for the key. */
gboolean rs_source_takes_property(const char *key);

/* A JSON value as a property holds it; NULL for null. The caller frees it. */
char *rs_source_value_text(RsJson value);

/* The member `key` if it is a string, else NULL. */
static inline const char *rs_source_text(RsJson object, const char *key)
{
    return cJSON_GetStringValue(rs_json_get(object, key).node);
}
