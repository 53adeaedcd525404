#include "support/support.h"

#include "io/monitor.h"

#include <glib/gstdio.h>

static void remember(GHashTable *paths, gpointer seen)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, paths);
    for (gpointer path; g_hash_table_iter_next(&each, &path, NULL);)
        g_hash_table_add(seen, g_path_get_basename(path));
}

/* The test's own time limit ends a wait in vain. */
static void wait_for(GHashTable *seen, const char *name)
{
    while (!g_hash_table_remove(seen, name))
        g_main_context_iteration(NULL, TRUE);
}

START_TEST(a_folder_that_is_made_again_is_still_watched_and_hidden_files_are_not_told_of)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mkdir_with_parents("rooms/caves", 0700);
    RsMonitor *monitor = rs_monitor_new(remember, seen);
    rs_monitor_add_folder(monitor, "rooms");
    rs_monitor_add_folder(monitor, "rooms/caves");
    wait_for(seen, "caves");

    ck_assert(g_rmdir("rooms/caves") == 0 && g_mkdir("rooms/caves", 0700) == 0);
    wait_for(seen, "caves");
    write_file("rooms/caves/.hidden", "");
    write_file("rooms/caves/grotto.room", "#\n");
    wait_for(seen, "grotto.room");
    ck_assert(!g_hash_table_contains(seen, ".hidden"));
    rs_monitor_free(monitor);
}
END_TEST

TEST_SUITE(a_folder_that_is_made_again_is_still_watched_and_hidden_files_are_not_told_of)
