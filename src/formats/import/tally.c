#include "formats/import/tally.h"

#include "base/array.h"
#include "io/text.h"

#define EXAMPLES_NAMED 6

typedef struct {
    const char *noun, *rest;
    gint64 count;
    GPtrArray *examples; /* one more than are named, to know that there are more */
} Entry;

struct RsTally {
    GArray *entries;
};

static void entry_clear(Entry *entry)
{
    g_ptr_array_unref(entry->examples);
}

RsTally *rs_tally_new(void)
{
    RsTally *tally = g_new0(RsTally, 1);
    tally->entries = RS_ARRAY_NEW(Entry, entry_clear);
    return tally;
}

void rs_tally_free(RsTally *tally)
{
    if (tally)
        g_array_unref(tally->entries);
    g_free(tally);
}

static Entry *find_entry(RsTally *tally, const char *noun, const char *rest)
{
    RS_ARRAY_EACH (Entry, entry, tally->entries) {
        if (g_str_equal(entry->noun, noun) && g_str_equal(entry->rest, rest))
            return entry;
    }
    Entry added = {noun, rest, 0, g_ptr_array_new_with_free_func(g_free)};
    g_array_append_val(tally->entries, added);
    return &g_array_index(tally->entries, Entry, tally->entries->len - 1);
}

static void add_example(Entry *entry, const char *example)
{
    if (example && *example && entry->examples->len <= EXAMPLES_NAMED &&
        !g_ptr_array_find_with_equal_func(entry->examples, example, g_str_equal, NULL))
        g_ptr_array_add(entry->examples, g_strdup(example));
}

void rs_tally_add(RsTally *tally, gint64 count, const char *noun, const char *rest,
                  const char *example)
{
    if (!tally || count <= 0)
        return;
    Entry *entry = find_entry(tally, noun, rest);
    entry->count += count;
    add_example(entry, example);
}

void rs_tally_merge(RsTally *tally, const RsTally *more)
{
    RS_ARRAY_EACH (const Entry, other, more->entries) {
        Entry *entry = find_entry(tally, other->noun, other->rest);
        entry->count += other->count;
        for (guint i = 0; i < other->examples->len; i++)
            add_example(entry, other->examples->pdata[i]);
    }
}

GPtrArray *rs_tally_lines(const RsTally *tally)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    RS_ARRAY_EACH (const Entry, entry, tally->entries) {
        GString *line = g_string_new(NULL);
        g_string_printf(line, "%" G_GINT64_FORMAT " %s", entry->count, entry->noun);
        if (entry->count != 1 && g_str_has_suffix(entry->noun, "y"))
            g_string_append(g_string_truncate(line, line->len - 1), "ie");
        g_string_append_printf(line, "%s%s%s", rs_text_plural(entry->count),
                               *entry->rest ? " " : "", entry->rest);
        for (guint i = 0; i < MIN(entry->examples->len, EXAMPLES_NAMED); i++)
            g_string_append_printf(line, "%s\"%s\"", i ? ", " : " (",
                                   (char *)entry->examples->pdata[i]);
        if (entry->examples->len > 0)
            g_string_append(line, entry->examples->len > EXAMPLES_NAMED ? ", ...)" : ")");
        g_ptr_array_add(lines, g_string_free(line, FALSE));
    }
    return lines;
}
