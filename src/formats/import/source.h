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

/* Adds a note, once. */
void rs_source_note(RsSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The places (guint) among `layers`, each "group/name" or "name", of those that `choice` asks for.
 * `kind` is what the format calls them. It lists them in the source, and notes a choice it made. */
GArray *rs_source_choose_layers(RsSource *source, GPtrArray *layers, const char *kind,
                                RsSourceChoice choice, GError **error);

/* Takes a map's or level's property that is about the room: its name or tags, or the
 * header, file or marker set that our exports carry. Any other, and a NULL `key` or `value`, is
 * ignored. */
void rs_source_take_property(RsSource *source, RsSourceGrid *grid, const char *key,
                             const char *value);
/* Keeps the marker set that is this markers.json text. */
void rs_source_take_markers(RsSource *source, const char *text);

/* The member `key` if it is a string, else NULL. */
static inline const char *rs_source_text(RsJson object, const char *key)
{
    return cJSON_GetStringValue(rs_json_get(object, key).node);
}
