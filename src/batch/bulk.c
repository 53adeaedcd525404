#include "batch/bulk.h"

#include "base/parallel.h"
#include "batch/journal_file.h"
#include "check/check.h"
#include "io/text.h"
#include "model/room_header.h"

/* Of the objects that a room gains or loses, a description quotes so many. */
#define MOST_OBJECTS_QUOTED 3

typedef struct {
    RsBulkChange change; /* `file` is NULL when the room stays as it is */
    GPtrArray *notes;
    GError *error;
} Outcome;

typedef struct {
    const GPtrArray *rooms;
    const RsRoomEdit *edits;
    int edit_count;
    Outcome *outcomes;
} Plan;

static void clear_change(RsBulkChange *change)
{
    g_free(change->file);
    g_clear_pointer(&change->markers, rs_markers_unref);
    g_free(change->rewrite.path);
    g_bytes_unref(change->rewrite.before);
    g_bytes_unref(change->rewrite.after);
    g_free(change->description);
}

static void clear_shortfall(RsBulkShortfall *shortfall)
{
    g_free(shortfall->file);
    g_free(shortfall->path);
}

/* The lines of `room` that `other` lacks, apart from those that move with the cells or are tags. */
static void describe_header(GPtrArray *parts, const RsRoom *room, const RsRoom *other,
                            const char *sign)
{
    g_autoptr(GPtrArray) lines = rs_room_header_lines(room, FALSE),
                         others = rs_room_header_lines(other, FALSE);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < others->len; i++)
        g_hash_table_add(known, others->pdata[i]);
    gboolean resized = room->width != other->width || room->height != other->height;
    int objects = 0;
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i], *comma = strchr(line, ',');
        gboolean has_cell = comma && g_ascii_isdigit(comma[-1]) && g_ascii_isdigit(comma[1]);
        if (!g_hash_table_contains(known, line) && !g_str_has_prefix(line, "tags:") &&
            !(resized && has_cell) &&
            (!g_str_has_prefix(line, "object:") || ++objects <= MOST_OBJECTS_QUOTED))
            g_ptr_array_add(parts, g_strconcat(sign, line, NULL));
    }
    if (objects > MOST_OBJECTS_QUOTED)
        g_ptr_array_add(parts, g_strdup_printf("%s%d more", sign, objects - MOST_OBJECTS_QUOTED));
}

static void describe_tags(GPtrArray *parts, GStrv tags, GStrv others, const char *sign)
{
    for (; *tags; tags++)
        if (!rs_tags_contain(others, *tags))
            g_ptr_array_add(parts, g_strconcat(sign, *tags, NULL));
}

/* How far the cells moved as the room grew. */
static RsPoint shift_of(const RsRoom *old, const RsRoom *room)
{
    gboolean resized = old->width != room->width || old->height != room->height;
    return resized ? rs_point_subtract(room->origin, old->origin) : (RsPoint){0, 0};
}

static char *describe(const RsRoom *old, const RsRoom *room)
{
    RsPoint shift = shift_of(old, room);
    int cells = 0;
    for (int y = 0; y < room->height; y++)
        for (int x = 0; x < room->width; x++)
            cells += rs_room_get(room, x, y) != rs_room_get(old, x - shift.x, y - shift.y);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    if (cells > 0)
        g_ptr_array_add(parts, g_strdup_printf("%d cell%s", cells, rs_text_plural(cells)));
    if (old->width != room->width || old->height != room->height)
        g_ptr_array_add(parts, g_strdup_printf("%dx%d to %dx%d", old->width, old->height,
                                               room->width, room->height));
    describe_tags(parts, room->tags, old->tags, "+");
    describe_tags(parts, old->tags, room->tags, "-");
    describe_header(parts, room, old, "+");
    describe_header(parts, old, room, "-");
    g_ptr_array_add(parts, NULL);
    return g_strjoinv(", ", (GStrv)parts->pdata);
}

static void note_new_errors(GPtrArray *notes, const RsRoom *old, const RsRoom *room)
{
    /* Thicker walls can fill the notch that a door opened onto. */
    RsProblemSet serious = rs_problem_set_errors() | RS_PROBLEM_BIT(RS_PROBLEM_DOOR_LEADS_NOWHERE);
    g_autoptr(GArray) problems = rs_check_room(room, ~serious);
    if (problems->len == 0)
        return;
    g_autoptr(GArray) old_problems = rs_check_room(old, ~serious);
    /* A problem may move with the walls, so only their number tells that one is new. */
    int surplus[RS_PROBLEM_CODES] = {0};
    RS_ARRAY_EACH (const RsProblem, problem, problems)
        surplus[problem->code]++;
    RS_ARRAY_EACH (const RsProblem, problem, old_problems)
        surplus[problem->code]--;
    RS_ARRAY_EACH (const RsProblem, problem, problems)
        if (surplus[problem->code] > 0)
            g_ptr_array_add(notes, g_strdup_printf("%s: warning: after this edit, %s [%s]",
                                                   room->path, problem->message,
                                                   rs_problem_kind(problem->code)->code));
}

static void plan_room(guint index, guint worker, gpointer data)
{
    Plan *plan = data;
    Outcome *outcome = &plan->outcomes[index];
    const RsLibraryEntry *entry = plan->rooms->pdata[index];
    outcome->notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(RsRoom) old = rs_library_load_room(entry, &outcome->error);
    if (!old)
        return;
    g_autoptr(RsRoom) room = rs_room_copy(old);
    for (int i = 0; i < plan->edit_count; i++)
        if (!rs_room_edit_apply(&plan->edits[i], room, outcome->notes, &outcome->error))
            return;
    g_autoptr(GBytes) after = rs_room_print_for(room, room->markers, entry->path, &outcome->error);
    gboolean differs = after && !g_bytes_equal(after, old->source);
    gboolean has_other_kinds = !rs_kinds_equal(room->markers->kinds, old->markers->kinds);
    /* Its parts are still the old ones, and are judged when their own turn comes. */
    if (has_other_kinds) {
        g_array_set_size(old->slots, 0);
        g_array_set_size(room->slots, 0);
    }
    if (differs || has_other_kinds)
        note_new_errors(outcome->notes, old, room);
    if (!differs)
        return;
    outcome->change = (RsBulkChange){
        .file = g_strdup(entry->file),
        .markers = rs_markers_ref(room->markers),
        .rewrite = {g_strdup(entry->path), g_bytes_ref(old->source), g_steal_pointer(&after)},
        .description = describe(old, room),
    };
}

RsBulk *rs_bulk_plan(const char *root, const GPtrArray *rooms, const RsRoomEdit *edits,
                     int edit_count, GError **error)
{
    g_autofree Outcome *outcomes = g_new0(Outcome, rooms->len);
    Plan plan = {rooms, edits, edit_count, outcomes};
    rs_parallel_run(rooms->len, 0, plan_room, &plan, NULL);

    g_autoptr(RsBulk) bulk = g_new0(RsBulk, 1);
    bulk->root = g_strdup(root);
    bulk->changes = RS_ARRAY_NEW(RsBulkChange, clear_change);
    bulk->notes = g_ptr_array_new_with_free_func(g_free);
    bulk->shortfalls = RS_ARRAY_NEW(RsBulkShortfall, clear_shortfall);
    gboolean failed = FALSE;
    for (guint i = 0; i < rooms->len; i++) {
        if (outcomes[i].change.file)
            g_array_append_val(bulk->changes, outcomes[i].change);
        const RsLibraryEntry *entry = rooms->pdata[i];
        if (outcomes[i].notes->len > 0)
            g_array_append_vals(bulk->shortfalls,
                                (&(RsBulkShortfall){g_strdup(entry->file), g_strdup(entry->path),
                                                    bulk->notes->len, outcomes[i].notes->len}),
                                1);
        g_ptr_array_extend_and_steal(bulk->notes, outcomes[i].notes);
        if (outcomes[i].error) {
            g_propagate_error(failed ? NULL : error, outcomes[i].error);
            failed = TRUE;
        }
    }
    return failed ? NULL : g_steal_pointer(&bulk);
}

void rs_bulk_free(RsBulk *bulk)
{
    if (!bulk)
        return;
    g_free(bulk->root);
    g_array_unref(bulk->changes);
    g_ptr_array_unref(bulk->notes);
    g_array_unref(bulk->shortfalls);
    g_free(bulk);
}

guint rs_bulk_count_rooms(const RsBulk *bulk)
{
    guint count = 0;
    RS_ARRAY_EACH (const RsBulkChange, change, bulk->changes)
        count += change->markers != NULL;
    return count;
}

static RsRewrite *list_rewrites(const RsBulk *bulk)
{
    RsRewrite *rewrites = g_new(RsRewrite, bulk->changes->len);
    for (guint i = 0; i < bulk->changes->len; i++)
        rewrites[i] = g_array_index(bulk->changes, RsBulkChange, i).rewrite;
    return rewrites;
}

gboolean rs_bulk_keep_undo(const RsBulk *bulk, GError **error)
{
    g_autofree RsRewrite *rewrites = list_rewrites(bulk);
    g_autofree char *path = g_build_filename(bulk->root, RS_BULK_UNDO_FILE, NULL);
    return rs_journal_file_save(path, rewrites, bulk->changes->len, error);
}

gboolean rs_bulk_apply(const RsBulk *bulk, GError **error)
{
    g_autofree RsRewrite *rewrites = list_rewrites(bulk);
    return rs_journal_write(bulk->root, rewrites, bulk->changes->len, error);
}
