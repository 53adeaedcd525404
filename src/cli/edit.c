/* `roomsmith edit` */
#include "base/error.h"
#include "batch/bulk.h"
#include "cli/edit_kinds.h"
#include "cli/query.h"
#include "io/lock.h"
#include "io/text.h"

#include <gio/gio.h>
#include <stdio.h>

#define MAX_THICKENING 16
#define MOST_SECONDS_TO_WAIT 60

typedef struct {
    GStrv replace, add_tags, remove_tags, set, set_fields, to_objects;
    RsEditKinds kinds;
    int widen, thicken;
    gboolean inner_doors, close_outline, reseed, dry_run, finish, take_back, undo;
} Options;

static gboolean add_amount(GArray *edits, RsRoomEditKind kind, const char *flag, int amount,
                           int most)
{
    if (amount == RS_NOT_GIVEN)
        return TRUE;
    if (amount < 1 || amount > most)
        return rs_verb_refuse(&rs_verb_edit, "%s takes a number from 1 to %d", flag, most);
    g_array_append_vals(edits, &(RsRoomEdit){kind, .amount = amount}, 1);
    return TRUE;
}

static gboolean list_object_edits(Options *options, const GArray *where, GArray *edits)
{
    for (GStrv pair = options->to_objects; pair && *pair; pair++) {
        char *equals = **pair ? strchr(*pair + 1, '=') : NULL;
        if (equals)
            *equals = '\0';
        g_array_append_vals(
            edits, &(RsRoomEdit){RS_ROOM_EDIT_MAKE_OBJECTS, *pair, equals ? equals + 1 : NULL}, 1);
    }
    for (GStrv pair = options->set_fields; pair && *pair; pair++) {
        char *equals = strchr(*pair, '='),
             *dot = equals ? g_strrstr_len(*pair, equals - *pair, ".") : NULL;
        if (!dot)
            return rs_verb_refuse(
                &rs_verb_edit,
                "--set-field takes KIND.FIELD=VALUE, such as grunt.wave=2, not \"%s\"", *pair);
        *equals = *dot = '\0';
        RsRoomEdit edit = {RS_ROOM_EDIT_SET_FIELD, *pair, equals + 1, .field = dot + 1,
                           .where = where};
        g_array_append_val(edits, edit);
    }
    return TRUE;
}

static gboolean list_edits(Options *options, GArray *edits)
{
    for (GStrv pair = options->replace; pair && *pair; pair++) {
        /* The first character may be a marker that is itself "=". */
        char *equals = **pair ? strchr(*pair + 1, '=') : NULL;
        if (!equals || !equals[1])
            return rs_verb_refuse(&rs_verb_edit,
                                  "--replace takes OLD=NEW, such as pit=water, not \"%s\"", *pair);
        *equals = '\0';
        g_array_append_vals(edits, &(RsRoomEdit){RS_ROOM_EDIT_REPLACE, *pair, equals + 1}, 1);
    }
    for (GStrv pair = options->set; pair && *pair; pair++) {
        char *equals = strchr(*pair, '=');
        if (!equals || equals == *pair)
            return rs_verb_refuse(&rs_verb_edit,
                                  "--set takes KEY=VALUE, such as doors=any, not \"%s\"", *pair);
        *equals = '\0';
        g_array_append_vals(edits, &(RsRoomEdit){RS_ROOM_EDIT_SET_HEADER, *pair, equals + 1}, 1);
    }
    for (GStrv tag = options->remove_tags; tag && *tag; tag++)
        g_array_append_vals(edits, &(RsRoomEdit){RS_ROOM_EDIT_REMOVE_TAG, *tag}, 1);
    for (GStrv tag = options->add_tags; tag && *tag; tag++)
        g_array_append_vals(edits, &(RsRoomEdit){RS_ROOM_EDIT_ADD_TAG, *tag}, 1);
    if (options->reseed)
        g_array_append_vals(edits, &(RsRoomEdit){RS_ROOM_EDIT_RESEED}, 1);
    if (options->close_outline)
        g_array_append_vals(edits, &(RsRoomEdit){RS_ROOM_EDIT_CLOSE_OUTLINE}, 1);
    if (options->inner_doors && options->widen == RS_NOT_GIVEN)
        return rs_verb_refuse(&rs_verb_edit, "--inner-doors goes with --widen-doors N");
    return add_amount(edits,
                      options->inner_doors ? RS_ROOM_EDIT_WIDEN_ALL_DOORS
                                           : RS_ROOM_EDIT_WIDEN_DOORS,
                      "--widen-doors", options->widen, RS_ROOM_MAX_SIDE) &&
           add_amount(edits, RS_ROOM_EDIT_THICKEN_WALLS, "--thicken-walls", options->thicken,
                      MAX_THICKENING);
}

static int recover(const char *path, RsJournalWay way)
{
    g_autofree char *journal = rs_journal_find(path);
    if (!journal) {
        printf("No bulk edit was interrupted in %s.\n", path);
        return RS_EXIT_DONE;
    }
    g_autoptr(GError) error = NULL;
    guint written = 0;
    if (!rs_journal_recover(journal, way, &written, &error))
        return rs_verb_fail(error);
    printf("%s the interrupted edit: %u file%s changed.\n",
           way == RS_JOURNAL_FINISH ? "Finished" : "Took back", written, rs_text_plural(written));
    return RS_EXIT_DONE;
}

/* The deepest folder that holds every library, which is where a later run looks for a journal. */
static char *find_common_root(const GPtrArray *libraries)
{
    g_autoptr(GFile) common = NULL;
    for (guint i = 0; i < libraries->len; i++) {
        g_autoptr(GFile) root = g_file_new_for_path(((RsLibrary *)libraries->pdata[i])->root);
        if (!common)
            common = g_object_ref(root);
        while (!g_file_equal(root, common) && !g_file_has_prefix(root, common) &&
               g_file_has_parent(common, NULL)) {
            g_autoptr(GFile) below = common;
            common = g_file_get_parent(below);
        }
    }
    return common ? g_file_get_path(common) : NULL;
}

/* NULL when a room cannot be read: nothing says whether the filter would have picked it. */
static GPtrArray *pick_rooms(const RsQuery *query)
{
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    gboolean complete = !query->incomplete;
    for (guint i = 0; i < query->summaries->len; i++) {
        const RsSummary *summary = query->summaries->pdata[i];
        if (!summary->readable) {
            rs_query_print_unreadable(summary);
            complete = FALSE;
        } else if (rs_filter_matches(&query->filter, summary)) {
            g_ptr_array_add(rooms, query->entries->pdata[i]);
        }
    }
    return complete ? g_steal_pointer(&rooms) : NULL;
}

static gboolean apply(const RsBulk *bulk, const Options *options, gboolean keeps_undo,
                      GError **error)
{
    if (!bulk || (!options->dry_run && !rs_bulk_apply(bulk, error)))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    if (keeps_undo && !options->dry_run && bulk->changes->len > 0 &&
        !rs_bulk_keep_undo(bulk, &failure))
        fprintf(stderr, "%s: warning: this edit cannot be undone: %s\n", bulk->root,
                rs_error_cause(failure));
    for (guint i = 0; i < bulk->notes->len; i++)
        fprintf(stderr, "%s\n", (char *)bulk->notes->pdata[i]);
    if (bulk->notes->len > 0)
        fprintf(stderr, "%u warning%s in %u %s%s.\n", bulk->notes->len,
                rs_text_plural(bulk->notes->len), bulk->shortfalls->len,
                rs_bulk_count_rooms(bulk) < bulk->changes->len ? "place" : "room",
                rs_text_plural(bulk->shortfalls->len));
    RS_ARRAY_EACH (const RsBulkChange, change, bulk->changes)
        printf("%s: %s\n", change->rewrite.path, change->description);
    return TRUE;
}

static int edit_kinds(const RsQuery *query, const Options *options)
{
    if (query->incomplete)
        return RS_EXIT_BAD_INPUT;
    g_autoptr(GError) error = NULL;
    g_autoptr(RsBulk) bulk =
        rs_edit_kinds_plan(&options->kinds, query->libraries->pdata[0], &error);
    if (!apply(bulk, options, TRUE, &error))
        return rs_verb_fail(error);
    guint rooms = rs_bulk_count_rooms(bulk), others = bulk->changes->len - rooms;
    printf("%s %u room%s and %u other file%s.\n", options->dry_run ? "Would change" : "Changed",
           rooms, rs_text_plural(rooms), others, rs_text_plural(others));
    return RS_EXIT_DONE;
}

static int undo(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsLibrary) library = rs_library_open(path, &error);
    g_autofree char *journal =
        library ? g_build_filename(library->root, RS_BULK_UNDO_FILE, NULL) : NULL;
    if (journal && !g_file_test(journal, G_FILE_TEST_EXISTS))
        rs_error_at(&error, path, 0, 0, "there is no edit of kinds or objects to undo");
    guint written = 0;
    if (error || !rs_journal_recover(journal, RS_JOURNAL_TAKE_BACK, &written, &error))
        return rs_verb_fail(error);
    printf("Undid the last edit of kinds or objects: %u file%s changed.\n", written,
           rs_text_plural(written));
    return RS_EXIT_DONE;
}

static int edit_rooms(const RsQuery *query, const char *root, const GArray *edits,
                      const Options *options)
{
    g_autoptr(GPtrArray) rooms = pick_rooms(query);
    if (!rooms) {
        puts("No room was changed.");
        return RS_EXIT_BAD_INPUT;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(RsBulk) bulk =
        rs_bulk_plan(root, rooms, (RsRoomEdit *)edits->data, (int)edits->len, &error);
    if (!apply(bulk, options, options->set_fields || options->to_objects, &error))
        return rs_verb_fail(error);
    printf("%s %u of %u room%s.\n", options->dry_run ? "Would change" : "Changed",
           bulk->changes->len, rooms->len, rs_text_plural(rooms->len));
    return RS_EXIT_DONE;
}

static int run(int argc, char **argv)
{
    Options options = {.widen = RS_NOT_GIVEN, .thicken = RS_NOT_GIVEN};
    const GOptionArg many = G_OPTION_ARG_FILENAME_ARRAY, flag = G_OPTION_ARG_NONE;
    const GOptionEntry own[] = {
        {"replace", 0, 0, many, &options.replace, "Replace a marker, by name or character",
         "OLD=NEW"},
        {"add-tag", 0, 0, many, &options.add_tags, "Add a tag", "TAG"},
        {"remove-tag", 0, 0, many, &options.remove_tags, "Remove a tag", "TAG"},
        {"widen-doors", 0, 0, G_OPTION_ARG_INT, &options.widen,
         "Make the doors that lead out at least N wide", "N"},
        {"inner-doors", 0, 0, flag, &options.inner_doors, "Widen the inner doors too", NULL},
        {"close-outline", 0, 0, flag, &options.close_outline,
         "Wall in the floor that touches the outside", NULL},
        {"set", 0, 0, many, &options.set, "Set a header key; an empty value removes it",
         "KEY=VALUE"},
        {"reseed", 0, 0, flag, &options.reseed, "Give each room a new seed of its own", NULL},
        {"thicken-walls", 0, 0, G_OPTION_ARG_INT, &options.thicken,
         "Grow the outline outwards by N cells", "N"},
        {"to-objects", 0, 0, many, &options.to_objects,
         "Turn a marker into objects, on the ground around it", "MARKER[=KIND]"},
        {"set-field", 0, 0, many, &options.set_fields,
         "Set a field on the objects of a kind that meet --where", "KIND.FIELD=VALUE"},
        {"undo", 0, 0, flag, &options.undo, "Undo the last edit of kinds or objects", NULL},
        {"dry-run", 'n', 0, flag, &options.dry_run, "Say what would change, and write nothing",
         NULL},
        {"finish", 0, 0, flag, &options.finish, "Finish an edit that was interrupted", NULL},
        {"take-back", 0, 0, flag, &options.take_back, "Undo an edit that was interrupted", NULL},
    };
    g_autoptr(GArray) table = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(table, own, G_N_ELEMENTS(own));
    rs_edit_kinds_add_options(&options.kinds, table);
    g_auto(RsOptions) entries = (const GOptionEntry *)table->data;
    g_auto(RsQuery) query = {0};
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(RsRoomEdit));
    if (!rs_query_parse(&query, &rs_verb_edit, entries, TRUE, &argc, &argv) ||
        !list_object_edits(&options, query.conditions, edits) || !list_edits(&options, edits))
        return RS_EXIT_USAGE;
    int kind_edits = rs_edit_kinds_count(&options.kinds);
    if (kind_edits < 0)
        return RS_EXIT_USAGE;
    gboolean has_edit = edits->len > 0 || kind_edits > 0;
    if (options.undo && (has_edit || options.dry_run || options.finish || options.take_back))
        return rs_verb_misuse(&rs_verb_edit, "give --undo alone");
    if (options.undo)
        return undo(argv[1]);
    if (kind_edits > 0 && (edits->len > 0 || argc > 2 || rs_query_has_filter(&query)))
        return rs_verb_misuse(&rs_verb_edit, "a change of kinds.json is made in all of its rooms: "
                                             "give one PATH, no filter and no other edit");
    if (options.finish || options.take_back) {
        if (options.finish == options.take_back || has_edit || options.dry_run)
            return rs_verb_misuse(&rs_verb_edit, "give --finish or --take-back alone");
        return recover(argv[1], options.finish ? RS_JOURNAL_FINISH : RS_JOURNAL_TAKE_BACK);
    }
    if (!has_edit)
        return rs_verb_misuse(
            &rs_verb_edit,
            "say what to change: --replace, --add-tag, "
            "--remove-tag, --set, --reseed, --close-outline, --widen-doors, --thicken-walls, "
            "--to-objects, --set-field, or a change of kinds such as --rename-kind");
    if (!rs_query_open(&query, argc, argv))
        return RS_EXIT_BAD_INPUT;
    /* The rooms are read under the lock, so that a second edit plans on what the first wrote. */
    g_autofree char *root = find_common_root(query.libraries);
    g_autoptr(GError) error = NULL;
    G_GNUC_UNUSED g_autoptr(RsLock) lock =
        root && !options.dry_run ? rs_lock_take(root, MOST_SECONDS_TO_WAIT, &error) : NULL;
    if (error)
        return rs_verb_fail(error);
    if (kind_edits > 0)
        return edit_kinds(&query, &options);
    if (!rs_query_load(&query, argc, argv))
        return RS_EXIT_BAD_INPUT;
    return edit_rooms(&query, root, edits, &options);
}

const RsVerb rs_verb_edit = {
    .name = "edit",
    .arguments = "PATH... [FILTER...] EDIT... [--dry-run]",
    .summary = "Change many rooms at once: all of them or none",
    .details = RS_QUERY_FILTER_HELP
    "\nExamples:\n"
    "  roomsmith edit rooms --tag cave --replace pit=water --add-tag flooded --dry-run\n"
    "  roomsmith edit rooms --door-width 1 --widen-doors 2\n"
    "  roomsmith edit imported --close-outline --reseed --set doors=any\n"
    "  roomsmith edit rooms --rename-kind grunt=soldier --rename-field enemy.wave=round\n"
    "  roomsmith edit rooms --where wave=2 --set-field grunt.wave=3\n",
    .run = run,
};
