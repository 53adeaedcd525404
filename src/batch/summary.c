#include "batch/summary.h"

#include "base/error.h"
#include "base/parallel.h"
#include "batch/contents.h"
#include "model/door.h"
#include "roll/possible.h"

static RsSummary *new_empty(const RsLibraryEntry *entry, RsProblemSet off)
{
    RsSummary *summary = g_new0(RsSummary, 1);
    summary->file = g_strdup(entry->file);
    summary->path = g_strdup(entry->path);
    summary->off = off;
    return summary;
}

static void keep_exits(RsSummary *summary, const GArray *doors)
{
    summary->exits = g_new(RsExit, doors->len);
    RS_ARRAY_EACH (const RsDoor, door, doors)
        if (door->leads_out && door->has_floor)
            summary->exits[summary->exit_count++] =
                (RsExit){g_array_index(door->cells, RsPoint, 0), door->facing, door->width};
}

static guint64 find_markers_used(const RsRoom *room)
{
    guint64 used = 0;
    for (int marker = 0; marker < room->markers->count; marker++)
        if (memchr(room->cells, marker, (gsize)room->width * room->height))
            used |= G_GUINT64_CONSTANT(1) << marker;
    RS_ARRAY_EACH (const RsRoll, roll, room->rolls) {
        RS_ARRAY_EACH (const RsOdds, outcome, roll->outcomes) {
            int marker = rs_markers_by_name(room->markers, outcome->name);
            used |= marker < 0 ? 0 : G_GUINT64_CONSTANT(1) << marker;
        }
    }
    return used;
}

static GPtrArray *list_parts(const RsRoom *room)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
    rs_room_list_parts(room, parts);
    GHashTableIter each;
    g_hash_table_iter_init(&each, parts);
    for (RsPart *part; g_hash_table_iter_next(&each, (gpointer *)&part, NULL);)
        g_ptr_array_add(paths, g_strdup(part->room->path));
    return paths;
}

static void check_in_theme(RsSummary *summary, const RsRoom *room, const RsTheme *theme)
{
    g_autoptr(RsRoom) rolled = rs_room_rolls(room) ? rs_possible_sample(room) : NULL;
    g_autoptr(RsFinished) finished = rs_resolve(rolled ? rolled : room, theme);
    rs_check_finished(finished, summary->off, summary->problems);
    RS_ARRAY_EACH (const RsPin, pin, room->pins) {
        const RsTile *tile = rs_theme_tile(theme, pin->tile);
        if (!tile || !rs_theme_is_called(theme, pin->theme))
            continue;
        if (!summary->pinned)
            summary->pinned = g_ptr_array_new();
        g_ptr_array_add(summary->pinned, (gpointer)tile);
    }
}

RsSummary *rs_summary_new(const RsLibraryEntry *entry, const RsRoom *room,
                          const RsSummaryOptions *options)
{
    RsSummary *summary =
        new_empty(entry, options->off | rs_problem_set_from_names(room->checks_off));
    summary->readable = TRUE;
    summary->name = g_strdup(room->name);
    summary->tags = g_strdupv(room->tags);
    summary->width = room->width;
    summary->height = room->height;
    summary->doors_any = room->doors_any && !room->is_part;
    summary->is_part = room->is_part;
    summary->rolls = rs_room_rolls(room);
    summary->parts = room->slots->len ? list_parts(room) : NULL;
    summary->markers = rs_markers_ref(room->markers);
    summary->markers_used = find_markers_used(room);
    summary->contents = rs_contents_new(room, summary->markers_used);
    summary->grid_line = room->source ? room->grid_line : 0;

    g_autoptr(GArray) doors = rs_room_doors(room);
    if (!room->is_part)
        keep_exits(summary, doors);
    summary->problems = rs_check_room_and_doors(room, doors, summary->off);
    for (guint i = 0; options->themes && i < options->themes->len; i++)
        check_in_theme(summary, room, options->themes->pdata[i]);
    summary->codes = rs_problems_codes(summary->problems);
    return summary;
}

/* An error about the room's own file gives the problem its line and column. One about another file,
 * such as the marker set, is quoted whole. */
static void add_read_error(GArray *problems, const char *path, const GError *error)
{
    RsErrorPlace place = rs_error_place(error);
    gboolean own = g_strcmp0(place.file, path) == 0;
    RsProblem *problem = rs_problems_add(problems, RS_PROBLEM_UNREADABLE, NULL, -1, -1, "%s%s",
                                         own ? "" : "cannot be read, because of ",
                                         own ? rs_error_cause(error) : error->message);
    if (!own)
        return;
    problem->line = place.line;
    problem->column = place.column;
}

RsSummary *rs_summary_load(const RsLibraryEntry *entry, const RsSummaryOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRoom) room = rs_library_load_room(entry, &error);
    if (room)
        return rs_summary_new(entry, room, options);
    RsSummary *summary = new_empty(entry, options->off);
    summary->tags = g_new0(char *, 1);
    summary->problems = rs_problems_new();
    add_read_error(summary->problems, entry->path, error);
    summary->codes = RS_PROBLEM_BIT(RS_PROBLEM_UNREADABLE);
    return summary;
}

void rs_summary_free(RsSummary *summary)
{
    if (!summary)
        return;
    g_free(summary->file);
    g_free(summary->path);
    g_free(summary->name);
    g_strfreev(summary->tags);
    g_free(summary->exits);
    g_clear_pointer(&summary->parts, g_ptr_array_unref);
    g_bytes_unref(summary->contents);
    g_clear_pointer(&summary->markers, rs_markers_unref);
    g_array_unref(summary->problems);
    g_clear_pointer(&summary->pinned, g_ptr_array_unref);
    g_free(summary);
}

typedef struct {
    const RsLibrary *library;
    RsSummaryOptions options;
    GPtrArray *summaries;
} Load;

static void load_one(guint index, guint worker, gpointer data)
{
    Load *load = data;
    load->summaries->pdata[index] =
        rs_summary_load(rs_library_entry(load->library, index), &load->options);
}

GPtrArray *rs_summaries_load(const RsLibrary *library, GPtrArray *themes, int jobs)
{
    Load load = {library,
                 {rs_problem_set_off_in(&library->settings), themes},
                 g_ptr_array_new_with_free_func((GDestroyNotify)rs_summary_free)};
    g_ptr_array_set_size(load.summaries, (int)library->entries->len);
    rs_parallel_run(library->entries->len, jobs, load_one, &load, NULL);
    return load.summaries;
}

/* Which rooms have a door of one width. */
typedef struct {
    const RsSummary *first;
    gboolean shared;
} WidthOwners;

static void note_width(WidthOwners *owners, const RsSummary *summary)
{
    if (!owners->first)
        owners->first = summary;
    owners->shared |= owners->first != summary;
}

static void forget_unmatched(RsSummary *summary)
{
    for (guint i = summary->problems->len; i-- > 0;)
        if (g_array_index(summary->problems, RsProblem, i).code == RS_PROBLEM_DOOR_WIDTH_UNMATCHED)
            g_array_remove_index(summary->problems, i);
    summary->codes &= ~RS_PROBLEM_BIT(RS_PROBLEM_DOOR_WIDTH_UNMATCHED);
}

static void report_unmatched(RsSummary *summary, const WidthOwners *by_width)
{
    int found = 0;
    for (int i = 0; i < summary->exit_count && found < RS_PROBLEMS_MAX_OF_CODE; i++) {
        const RsExit *door = &summary->exits[i];
        if (by_width[door->width].shared)
            continue;
        RsProblem *problem = rs_problems_add(
            summary->problems, RS_PROBLEM_DOOR_WIDTH_UNMATCHED, NULL, door->cell.x, door->cell.y,
            "the door at %d,%d is %d wide and no other room's is, so no dungeon can link it; "
            "change its width, or give another room such a door",
            door->cell.x, door->cell.y, door->width);
        problem->line = summary->grid_line > 0 ? summary->grid_line + door->cell.y : 0;
        problem->column = door->cell.x + 1;
        found++;
    }
    if (found > 0) {
        rs_problems_sort(summary->problems);
        summary->codes |= RS_PROBLEM_BIT(RS_PROBLEM_DOOR_WIDTH_UNMATCHED);
    }
}

void rs_summaries_match_doors(GPtrArray *summaries)
{
    g_autofree WidthOwners *by_width = g_new0(WidthOwners, RS_ROOM_MAX_SIDE + 1);
    guint readable = 0;
    RS_PTR_ARRAY_EACH (RsSummary, summary, summaries) {
        if (summary->codes & RS_PROBLEM_BIT(RS_PROBLEM_DOOR_WIDTH_UNMATCHED))
            forget_unmatched(summary);
        readable += summary->readable;
        if (summary->doors_any)
            note_width(&by_width[1], summary);
        for (int door = 0; door < summary->exit_count; door++)
            note_width(&by_width[summary->exits[door].width], summary);
    }
    for (guint i = 0; readable > 1 && i < summaries->len; i++) {
        RsSummary *summary = summaries->pdata[i];
        if (!(summary->off & RS_PROBLEM_BIT(RS_PROBLEM_DOOR_WIDTH_UNMATCHED)))
            report_unmatched(summary, by_width);
    }
}
