/* A kill, a full disk and a read-only folder, injected into a bulk edit, a save and an export. This
 * program replaces the C library's write() and rename(), so that a fault strikes at each of those
 * calls in turn, inside GLib too. */
#include "batch/bulk.h"
#include "batch/export.h"
#include "session/library/library_plan.h"
#include "support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#define OLD "name: Hall\n---\n#~#\n"
#define NEW "name: Hall\n---\n#.#\n"
#define NOBODY 65534

typedef enum {
    NO_FAULT,
    KILL,
    DISK_FULL,
    ONE_FAILURE,
    UNPRIVILEGED
} Fault;
typedef enum {
    SUCCEEDED,
    REFUSED,
    KILLED
} Ending;

static const char *const files[] = {"lib/a.room", "lib/b.room", "lib/deep/c.room"};
static Fault fault;
static int calls_left;
/* A text editor, which takes no lock, saves this file once the first room has been replaced. */
static const char *saved_meanwhile;

static gboolean strikes(gboolean needs_space)
{
    int left = g_atomic_int_add(&calls_left, -1);
    if (fault == KILL && left <= 0)
        raise(SIGKILL);
    gboolean fails =
        (fault == DISK_FULL && left <= 0 && needs_space) || (fault == ONE_FAILURE && left == 0);
    errno = fails ? ENOSPC : errno;
    return fails;
}

/* Writes at most 64 bytes a call, so that faults also strike in the middle of a file. */
ssize_t write(int file, const void *bytes, size_t size) // NOLINT(readability-inconsistent-*)
{
    return strikes(TRUE) ? -1 : writev(file, &(struct iovec){(void *)bytes, MIN(size, 64)}, 1);
}

int rename(const char *from, const char *to) // NOLINT(readability-inconsistent-*)
{
    if (saved_meanwhile && g_str_has_suffix(to, ".room"))
        write_file(g_steal_pointer(&saved_meanwhile), "mine");
    return strikes(FALSE) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

static RsBulk *plan_filling_pits(void)
{
    g_autoptr(RsLibrary) library = rs_library_open("lib", NULL);
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    for (guint i = 0; i < library->entries->len; i++)
        g_ptr_array_add(rooms, (gpointer)rs_library_entry(library, i));
    return rs_bulk_plan("lib", rooms, &(RsRoomEdit){RS_ROOM_EDIT_REPLACE, "pit", "floor"}, 1, NULL);
}

static gboolean edit_all(GError **error)
{
    g_autoptr(RsBulk) bulk = plan_filling_pits();
    return rs_bulk_apply(bulk, error);
}

static gboolean save_one(GError **error)
{
    g_autoptr(RsRoom) room = rs_room_load(files[0], NULL, NULL);
    rs_room_set(room, 1, 0, RS_FLOOR);
    return save_room(room, files[0], error);
}

static gboolean take_back(GError **error)
{
    return rs_journal_recover("lib/" RS_JOURNAL_FILE, RS_JOURNAL_TAKE_BACK, NULL, error);
}

/* Runs `work` in a process of its own. A refusal must name `reason`. */
static Ending run_with(Fault injected, int after_calls, gboolean (*work)(GError **),
                       const char *reason)
{
    pid_t child = fork();
    if (child == 0) {
        if (injected == UNPRIVILEGED && geteuid() == 0 && setuid(NOBODY) != 0)
            _Exit(9);
        calls_left = after_calls;
        fault = injected;
        GError *error = NULL;
        _Exit(work(&error) ? SUCCEEDED : strstr(error->message, reason) ? REFUSED : 9);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) <= REFUSED);
    return WIFSIGNALED(status) ? KILLED : (Ending)WEXITSTATUS(status);
}

static void write_old_rooms(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        write_file(files[i], OLD);
}

/* Fails unless every room is the old one or the new one. */
static int count_new_rooms(void)
{
    int count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *text = read_file(files[i]);
        ck_assert_msg(g_str_equal(text, OLD) || g_str_equal(text, NEW), "%s: %s", files[i], text);
        count += g_str_equal(text, NEW);
    }
    return count;
}

static void assert_nothing_left_over(void)
{
    g_auto(Run) run =
        run_program("find", "lib", "-name", ".roomsmith-staged*", "-o", "-name", RS_JOURNAL_FILE);
    ck_assert_str_eq(run.out, "");
}

START_TEST(a_killed_bulk_edit_can_be_finished_or_taken_back)
{
    for (RsJournalWay way = RS_JOURNAL_FINISH; way <= RS_JOURNAL_TAKE_BACK; way++) {
        gboolean saw_a_mixture = FALSE;
        write_old_rooms();
        for (int calls = 0; run_with(KILL, calls, edit_all, "") == KILLED; calls++) {
            int changed = count_new_rooms();
            saw_a_mixture |= changed > 0 && changed < 3;
            g_autofree char *journal = rs_journal_find("lib/deep");
            ck_assert(journal || changed == 0);
            if (journal) {
                ck_assert(!edit_all(NULL));
                ck_assert(rs_journal_recover(journal, way, NULL, NULL));
                ck_assert_int_eq(count_new_rooms(), way == RS_JOURNAL_FINISH ? 3 : 0);
            } else {
                ck_assert(edit_all(NULL));
            }
            assert_nothing_left_over();
            write_old_rooms();
        }
        ck_assert(saw_a_mixture);
        ck_assert_int_eq(count_new_rooms(), 3);
    }
}
END_TEST

static void leave_a_half_done_edit(void)
{
    write_old_rooms();
    for (int calls = 0; count_new_rooms() < 2; calls++) {
        g_unlink("lib/" RS_JOURNAL_FILE);
        write_old_rooms();
        ck_assert_int_eq(run_with(KILL, calls, edit_all, ""), KILLED);
    }
}

START_TEST(a_killed_recovery_can_be_run_again)
{
    leave_a_half_done_edit();
    for (int calls = 0; run_with(KILL, calls, take_back, "") == KILLED; calls++)
        count_new_rooms();
    ck_assert_int_eq(count_new_rooms(), 0);
    assert_nothing_left_over();
}
END_TEST

START_TEST(the_command_line_points_out_an_interrupted_edit_and_finishes_it)
{
    leave_a_half_done_edit();
    g_auto(Run) check = run_roomsmith("check", "lib");
    assert_contains(check.err, "--finish or --take-back");
    g_auto(Run) finish = run_roomsmith("edit", "lib", "--finish");
    assert_contains(finish.out, "1 file changed");
    ck_assert_int_eq(count_new_rooms(), 3);
    assert_nothing_left_over();
}
END_TEST

START_TEST(recovery_keeps_what_was_edited_since)
{
    leave_a_half_done_edit();
    write_file(files[1], "#S#\n");
    g_autoptr(GError) error = NULL;
    ck_assert(!take_back(&error));
    assert_contains(error->message, "b.room: error: this file has changed since");
    g_autofree char *first = read_file(files[0]);
    ck_assert_str_eq(first, NEW);
}
END_TEST

START_TEST(a_full_disk_or_any_failed_call_changes_no_room)
{
    for (Fault injected = DISK_FULL; injected <= ONE_FAILURE; injected++) {
        int calls = 0;
        write_old_rooms();
        for (; run_with(injected, calls, edit_all, "No space left") == REFUSED; calls++) {
            ck_assert_int_eq(count_new_rooms(), 0);
            assert_nothing_left_over();
        }
        ck_assert_int_gt(calls, 6);
        ck_assert_int_eq(count_new_rooms(), 3);
    }
}
END_TEST

static void lock_folder(const char *folder)
{
    write_old_rooms();
    g_auto(Run) run = run_program("chmod", "-R", "a+rwX", "lib");
    ck_assert(run.status == 0 && g_chmod(folder, 0555) == 0);
}

START_TEST(one_read_only_folder_stops_the_whole_edit)
{
    lock_folder("lib/deep");
    ck_assert_int_eq(run_with(UNPRIVILEGED, 0, edit_all, "c.room: error: cannot write it: Perm"),
                     REFUSED);
    ck_assert_int_eq(count_new_rooms(), 0);
    assert_nothing_left_over();
}
END_TEST

START_TEST(a_save_that_is_killed_or_runs_out_of_space_keeps_the_old_room)
{
    for (Fault injected = KILL; injected <= ONE_FAILURE; injected++) {
        int calls = 0;
        write_old_rooms();
        for (; run_with(injected, calls, save_one, "No space left") != SUCCEEDED; calls++)
            ck_assert_int_eq(count_new_rooms(), 0);
        ck_assert_int_gt(calls, 0);
        ck_assert_int_eq(count_new_rooms(), 1);
    }
}
END_TEST

START_TEST(a_save_into_a_read_only_folder_keeps_the_old_room)
{
    lock_folder("lib");
    ck_assert_int_eq(run_with(UNPRIVILEGED, 0, save_one, "Permission denied"), REFUSED);
    ck_assert_int_eq(count_new_rooms(), 0);
}
END_TEST

START_TEST(a_bulk_edit_and_its_undo_keep_links_and_modes)
{
    write_old_rooms();
    ck_assert(g_rename(files[0], "elsewhere.txt") == 0 &&
              symlink("../elsewhere.txt", files[0]) == 0);
    g_chmod(files[1], 0664);
    g_autoptr(RsBulk) bulk = plan_filling_pits();
    ck_assert_int_eq(count_new_rooms(), 0);
    g_autoptr(RsLibraryChange) change = rs_library_plan_bulk(bulk, "Edited");
    ck_assert(rs_library_change_toggle(change, NULL));
    ck_assert_int_eq(count_new_rooms(), 3);
    ck_assert(rs_library_change_toggle(change, NULL));
    ck_assert_int_eq(count_new_rooms(), 0);
    GStatBuf status;
    ck_assert(g_stat(files[1], &status) == 0 && (status.st_mode & 0777) == 0664);
    ck_assert(g_file_test(files[0], G_FILE_TEST_IS_SYMLINK));
}
END_TEST

START_TEST(a_room_that_changed_after_the_preview_stops_the_edit)
{
    write_old_rooms();
    g_autoptr(RsBulk) bulk = plan_filling_pits();
    write_file(files[2], NEW);
    ck_assert(!rs_bulk_apply(bulk, NULL));
    ck_assert_int_eq(count_new_rooms(), 1);
}
END_TEST

START_TEST(a_save_that_lands_during_an_edit_is_kept_and_the_edit_taken_back)
{
    write_old_rooms();
    saved_meanwhile = files[2];
    g_autoptr(GError) error = NULL;
    ck_assert(!edit_all(&error));
    assert_contains(error->message, "c.room: error: this file has changed in the meantime");
    g_autofree char *saved = read_file(files[2]);
    ck_assert_str_eq(saved, "mine");
    write_file(files[2], OLD);
    ck_assert_int_eq(count_new_rooms(), 0);
    assert_nothing_left_over();
}
END_TEST

START_TEST(a_version_1_journal_is_finished)
{
    g_autofree char *journal = read_file(source_path("tests/fixtures/v1/journal.json"));
    write_file("lib/" RS_JOURNAL_FILE, journal);
    write_file("lib/a.room", OLD);
    write_file("lib/new/é 1.room", OLD);
    guint written = 0;
    ck_assert(rs_journal_recover("lib/" RS_JOURNAL_FILE, RS_JOURNAL_FINISH, &written, NULL));
    ck_assert_uint_eq(written, 2);
    g_autofree char *rewritten = read_file("lib/a.room");
    g_autofree char *escaped = read_file("lib/new/é 1.room");
    ck_assert_str_eq(rewritten, NEW);
    ck_assert_str_eq(escaped, NEW);
}
END_TEST

START_TEST(a_journal_cannot_name_a_file_above_its_folder)
{
    write_file("lib/" RS_JOURNAL_FILE, "{\"format\": 1, \"files\": [{\"path\": \"%2E%2E/x\", "
                                       "\"before\": \"Iw==\", \"after\": \"Lg==\"}]}");
    write_file("x", ".");
    ck_assert(!take_back(NULL));
    g_autofree char *text = read_file("x");
    ck_assert_str_eq(text, ".");
}
END_TEST

static gboolean export_all(GError **error)
{
    RsExportOptions options = {.out = "out", .jobs = 1};
    rs_formats_parse((const char *const[]){"png", NULL}, &options.formats, NULL);
    g_autoptr(RsExport) job = rs_export_new(&options);
    g_autoptr(RsLibrary) library = rs_library_open("lib", NULL);
    g_autoptr(RsTheme) theme = rs_theme_open("test", NULL, NULL);
    rs_export_add_library(job, library, NULL);
    rs_export_add_theme(job, theme);
    g_autoptr(RsExportReport) report = rs_export_run(job, NULL, NULL, NULL);
    if (report->errors->len > 0)
        g_propagate_error(error, g_error_copy(report->errors->pdata[0]));
    return report->errors->len == 0;
}

static void run_shell(const char *script)
{
    g_auto(Run) run = run_program("sh", "-ec", script);
    ck_assert_msg(run.status == 0, "%s: %s%s", script, run.out, run.err);
}

/* Leaves an export of the old rooms in old/, without the last, and one of the new in new/. */
static void export_old_and_new(void)
{
    rs_theme_unref(
        theme_from_text("{'tile_size': [2, 2], 'sheets': {'s': {'image': 'sheet.png'}},"
                        " 'tiles': {'a': {'at': [0, 0]}}, 'markers': {'floor': {'tile': 'a'}}}"));
    write_old_rooms();
    ck_assert(export_all(NULL));
    run_shell("rm -r out/deep; mv out old");
    ck_assert(edit_all(NULL) && export_all(NULL));
    run_shell("mv out new");
}

START_TEST(an_export_that_is_killed_or_runs_out_of_space_leaves_only_whole_files)
{
    export_old_and_new();
    for (Fault injected = KILL; injected <= ONE_FAILURE; injected++) {
        int calls = 0;
        for (Ending ending = KILLED; ending != SUCCEEDED; calls++) {
            run_shell("rm -rf out; cp -r old out");
            ending = run_with(injected, calls, export_all, "No space left");
            run_shell("cd out; for f in a.png b.png deep/c.png; do "
                      "cmp -s $f ../old/$f || cmp $f ../new/$f || "
                      "[ $f = deep/c.png -a ! -e $f ]; done");
            if (injected != KILL)
                run_shell("[ -z \"$(find out -name '*.tmp')\" ]");
            g_autoptr(GError) error = NULL;
            export_all(&error);
            assert_ok(error);
            run_shell("diff -r -x '*.tmp' out new");
        }
        ck_assert_int_gt(calls, 8);
    }
    ck_assert_int_eq(count_new_rooms(), G_N_ELEMENTS(files));
}
END_TEST

START_TEST(an_export_into_a_read_only_folder_changes_nothing_there)
{
    export_old_and_new();
    run_shell("cp -r old out; chmod 555 out");
    ck_assert_int_eq(run_with(UNPRIVILEGED, 0, export_all, "out: error: cannot write"), REFUSED);
    run_shell("diff -r old out; chmod 777 out; mkdir -m 555 out/deep");
    ck_assert_int_eq(run_with(UNPRIVILEGED, 0, export_all, "out/deep/c.png: error"), REFUSED);
    run_shell("cmp out/b.png new/b.png");
}
END_TEST

TEST_SUITE(a_save_that_lands_during_an_edit_is_kept_and_the_edit_taken_back,
           a_killed_bulk_edit_can_be_finished_or_taken_back, a_killed_recovery_can_be_run_again,
           the_command_line_points_out_an_interrupted_edit_and_finishes_it,
           recovery_keeps_what_was_edited_since, a_full_disk_or_any_failed_call_changes_no_room,
           one_read_only_folder_stops_the_whole_edit,
           a_save_that_is_killed_or_runs_out_of_space_keeps_the_old_room,
           a_save_into_a_read_only_folder_keeps_the_old_room,
           a_bulk_edit_and_its_undo_keep_links_and_modes,
           a_room_that_changed_after_the_preview_stops_the_edit, a_version_1_journal_is_finished,
           a_journal_cannot_name_a_file_above_its_folder,
           an_export_that_is_killed_or_runs_out_of_space_leaves_only_whole_files,
           an_export_into_a_read_only_folder_changes_nothing_there)
