#include "support/support.h"

#include "io/monitor.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/inotify.h>
#include <sys/syscall.h>
#include <unistd.h>

static RsMonitor *monitor;
static GHashTable *seen;
static int warnings;
static gboolean no_watches, no_instances;

/* These two stand in for the C library's, and fail as a system does that has run out. */
int inotify_init1(int flags)
{
    errno = EMFILE;
    return no_instances ? -1 : (int)syscall(SYS_inotify_init1, flags);
}

int inotify_add_watch(int fd, const char *name, uint32_t mask)
{
    errno = ENOSPC;
    return no_watches ? -1 : (int)syscall(SYS_inotify_add_watch, fd, name, mask);
}

static void remember(GHashTable *paths, gpointer data)
{
    g_autofree char *here = g_get_current_dir();
    GHashTableIter each;
    g_hash_table_iter_init(&each, paths);
    for (gpointer path; g_hash_table_iter_next(&each, &path, NULL);)
        g_hash_table_add(seen, g_strdup((char *)path + strlen(here) + 1));
    g_autoptr(GError) warning = rs_monitor_take_warning(monitor);
    warnings += warning != NULL;
}

/* The test's own time limit ends a wait in vain. */
static void wait_for(const char *path)
{
    g_hash_table_remove_all(seen);
    while (!g_hash_table_contains(seen, path))
        g_main_context_iteration(NULL, TRUE);
}

static void expect_noticed(const char *path)
{
    write_file(path, "#\n");
    wait_for(path);
}

static void start(void)
{
    seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mkdir_with_parents("game/rooms/caves", 0700);
    monitor = rs_monitor_new(remember, NULL);
    rs_monitor_add_folder(monitor, "game/rooms");
    rs_monitor_add_folder(monitor, "game/rooms/caves");
    wait_for("game/rooms/caves");
}

static void stop(int expected_warnings)
{
    ck_assert_int_eq(warnings, expected_warnings);
    g_clear_pointer(&monitor, rs_monitor_free);
}

START_TEST(a_folder_that_is_made_again_is_still_watched_and_hidden_files_are_not_told_of)
{
    start();
    ck_assert(g_rmdir("game/rooms/caves") == 0 && g_mkdir("game/rooms/caves", 0700) == 0);
    wait_for("game/rooms/caves");
    write_file("game/rooms/caves/.hidden", "");
    expect_noticed("game/rooms/caves/grotto.room");
    ck_assert(!g_hash_table_contains(seen, "game/rooms/caves/.hidden"));
    stop(0);
}
END_TEST

START_TEST(what_a_replaced_folder_holds_has_changed_and_is_watched)
{
    start();
    static const char *const replaced[] = {"game/rooms/caves", "game/rooms", "game"};
    for (gsize i = 0; i < G_N_ELEMENTS(replaced); i++) {
        g_autofree char *old = g_strdup_printf("old-%zu", i);
        ck_assert_int_eq(g_rename(replaced[i], old), 0);
        write_file("game/rooms/caves/grotto.room", "#\n");
        wait_for("game/rooms/caves/grotto.room");
        ck_assert(g_hash_table_contains(seen, "game/rooms/caves"));
        expect_noticed("game/rooms/caves/pool.room");
    }
    stop(0);
}
END_TEST

START_TEST(a_folder_that_comes_back_later_is_watched_again)
{
    start();
    write_file("game/rooms/hall.room", "#\n");
    ck_assert_int_eq(g_rename("game/rooms", "away"), 0);
    wait_for("game/rooms");
    ck_assert_int_eq(g_rename("away", "game/rooms"), 0);
    wait_for("game/rooms/hall.room");
    expect_noticed("game/rooms/caves/pool.room");
    stop(0);
}
END_TEST

START_TEST(a_link_changes_with_its_target)
{
    start();
    write_file("art/sheet.png", "old");
    ck_assert_int_eq(symlink("art/sheet.png", "between"), 0);
    ck_assert_int_eq(symlink("../../between", "game/rooms/link.png"), 0);
    wait_for("game/rooms/link.png");
    write_file("art/sheet.png", "new");
    wait_for("game/rooms/link.png");
    ck_assert_int_eq(g_hash_table_size(seen), 1);
    ck_assert_int_eq(g_remove("art/sheet.png"), 0);
    wait_for("game/rooms/link.png");
    write_file("art/sheet.png", "back");
    wait_for("game/rooms/link.png");
    stop(0);
}
END_TEST

START_TEST(a_folder_with_two_paths_is_told_of_under_both)
{
    start();
    ck_assert_int_eq(symlink("game/rooms", "alias"), 0);
    rs_monitor_add_folder(monitor, "alias");
    expect_noticed("alias/hall.room");
    ck_assert(g_hash_table_contains(seen, "game/rooms/hall.room"));
    stop(0);
}
END_TEST

static void expect_polling(void)
{
    expect_noticed("game/rooms/caves/pool.room");
    write_file("game/rooms/caves/pool.room", "##\n");
    wait_for("game/rooms/caves/pool.room");
    ck_assert_int_eq(g_hash_table_size(seen), 1);
    ck_assert_int_eq(g_remove("game/rooms/caves/pool.room"), 0);
    wait_for("game/rooms/caves/pool.room");
    stop(1);
}

START_TEST(with_no_watches_left_it_warns_once_and_polls)
{
    no_watches = TRUE;
    start();
    expect_polling();
}
END_TEST

START_TEST(with_no_instances_left_it_warns_once_and_polls)
{
    no_instances = TRUE;
    start();
    expect_polling();
}
END_TEST

START_TEST(folders_past_the_most_that_are_watched_are_polled)
{
    start();
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < RS_MONITOR_MAX_FOLDERS; i++) {
        g_autofree char *name = g_strdup_printf("%d", i);
        g_mkdir(name, 0700);
        g_ptr_array_add(folders, g_canonicalize_filename(name, NULL));
    }
    rs_monitor_set_folders(monitor, folders);
    rs_monitor_add_folder(monitor, "game/rooms/caves");
    expect_polling();
}
END_TEST

TEST_SUITE(a_folder_that_is_made_again_is_still_watched_and_hidden_files_are_not_told_of,
           what_a_replaced_folder_holds_has_changed_and_is_watched,
           a_folder_that_comes_back_later_is_watched_again, a_link_changes_with_its_target,
           a_folder_with_two_paths_is_told_of_under_both,
           with_no_watches_left_it_warns_once_and_polls,
           with_no_instances_left_it_warns_once_and_polls,
           folders_past_the_most_that_are_watched_are_polled)
