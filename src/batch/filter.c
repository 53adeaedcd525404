#include "batch/filter.h"

#include "io/text.h"

static gboolean in_range(RsRange range, int value)
{
    return !range.set || (value >= range.least && value <= range.most);
}

static gboolean matches_search(const char *search, const RsSummary *summary)
{
    if (!search || !*search)
        return TRUE;
    g_autofree char *tags = g_strjoinv(" ", summary->tags);
    g_autofree char *all = g_strjoin(" ", summary->file, tags, summary->name, NULL);
    g_autofree char *text = rs_text_fold(all);
    g_autofree char *wanted = rs_text_fold(search);
    g_auto(GStrv) words = g_strsplit(wanted, " ", -1);
    for (GStrv word = words; *word; word++)
        if (!strstr(text, *word))
            return FALSE;
    return TRUE;
}

static gboolean matches_folder(const char *folder, const RsSummary *summary)
{
    return !folder || !*folder ||
           (g_str_has_prefix(summary->file, folder) && summary->file[strlen(folder)] == '/');
}

int rs_filter_find_marker(const RsMarkers *markers, const char *word)
{
    int marker = rs_markers_by_name(markers, word);
    if (marker < 0 && g_utf8_validate(word, -1, NULL) && g_utf8_strlen(word, -1) == 1)
        marker = rs_markers_by_character(markers, g_utf8_get_char(word));
    return marker;
}

static gboolean has_marker(const RsSummary *summary, const char *word)
{
    int marker = summary->markers ? rs_filter_find_marker(summary->markers, word) : -1;
    return marker >= 0 && summary->markers_used >> marker & 1;
}

static gboolean has_tag(const RsSummary *summary, const char *word)
{
    return rs_tags_contain(summary->tags, word);
}

static gboolean matches_words(GStrv words, const RsSummary *summary,
                              gboolean (*has)(const RsSummary *, const char *))
{
    for (; words && *words; words++) {
        gboolean negated = (*words)[0] == '!' && (*words)[1];
        if (has(summary, *words + negated) == negated)
            return FALSE;
    }
    return TRUE;
}

static gboolean matches_doors(const RsFilter *filter, const RsSummary *summary)
{
    guint sides = 0;
    gboolean has_width = !filter->door_width.set;
    for (int i = 0; i < summary->exit_count; i++) {
        sides |= 1U << summary->exits[i].facing;
        has_width |= in_range(filter->door_width, summary->exits[i].width);
    }
    return has_width && (sides & filter->door_sides) == filter->door_sides &&
           in_range(filter->doors, summary->exit_count);
}

static gboolean matches_contents(const RsFilter *filter, const RsSummary *summary)
{
    if (!summary->contents)
        return !(filter->kinds && *filter->kinds) && !(filter->where && filter->where->len);
    return rs_contents_match(summary->contents, summary->markers->kinds, filter->kinds,
                             filter->where);
}

gboolean rs_filter_matches(const RsFilter *filter, const RsSummary *summary)
{
    return in_range(filter->width, summary->width) && in_range(filter->height, summary->height) &&
           (!filter->problems || filter->problems & summary->codes) &&
           (!filter->only_faultless || !summary->codes) && matches_doors(filter, summary) &&
           matches_folder(filter->folder, summary) &&
           matches_words(filter->tags, summary, has_tag) &&
           matches_words(filter->markers, summary, has_marker) &&
           matches_contents(filter, summary) && matches_search(filter->search, summary);
}

/* An empty text leaves `bound` alone. */
static gboolean parse_bound(char *text, int *bound)
{
    gint64 value = *bound;
    if (*g_strstrip(text) && !g_ascii_string_to_signed(text, 10, 0, G_MAXINT, &value, NULL))
        return FALSE;
    *bound = (int)value;
    return TRUE;
}

gboolean rs_range_parse(const char *text, RsRange *range)
{
    g_auto(GStrv) ends = g_strsplit_set(text, "-+", 2);
    RsRange read = {TRUE, 0, G_MAXINT};
    if (!strpbrk(text, "0123456789") || !parse_bound(ends[0], &read.least) ||
        !parse_bound(ends[1] ? ends[1] : ends[0], &read.most) || read.least > read.most)
        return FALSE;
    *range = read;
    return TRUE;
}
