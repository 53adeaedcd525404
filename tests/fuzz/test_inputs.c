/* Replays inputs/: the seeds that fuzzing starts from, and every input that once found a fault. */
#include "io/file.h"
#include "support/support.h"
#include "targets.h"

START_TEST(seeds_are_taken_and_no_kept_input_breaks_a_promise)
{
    fuzz_set_stage();
    for (const FuzzTarget *target = fuzz_targets(); target->name; target++) {
        g_autofree char *folder =
            g_build_filename(source_path("tests/fuzz/inputs"), target->name, NULL);
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        ck_assert_msg(listing, "%s has no seed", target->name);
        for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing)) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            gsize size;
            g_autofree char *bytes = rs_file_read(path, &size, NULL);
            g_autoptr(GError) error = NULL;
            if (g_str_has_prefix(name, "seed"))
                ck_assert_msg(target->run(bytes, size, target->file, &error), "%s: %s", path,
                              error->message);
            else
                fuzz_run(target, bytes, size);
        }
    }
}
END_TEST

TEST_SUITE(seeds_are_taken_and_no_kept_input_breaks_a_promise)
