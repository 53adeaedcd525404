/* Runs a suite, and gives its tests their files and programs. */
#include "support.h"

#include "test_paths.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define SECONDS_A_TEST 300
#define SKIPPED_NOTE ".skipped"

static char *scratch; /* holds a folder for each test */

static void enter_own_folder(void)
{
    g_autofree char *folder = g_build_filename(scratch, "XXXXXX", NULL);
    ck_assert(g_mkdtemp_full(folder, 0755) && g_chdir(folder) == 0);
    g_unsetenv("PWD");
    /* Or a session would write its preferences and drafts among the developer's own. */
    g_autofree char *state = g_strconcat(folder, "-state", NULL);
    g_setenv("XDG_STATE_HOME", state, TRUE);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
}

void skip_test(const char *reason)
{
    printf("skipped %s: %s\n", tcase_name(), reason);
    fflush(stdout);
    char note[4096];
    g_snprintf(note, sizeof note, "%s/%s" SKIPPED_NOTE, scratch, tcase_name());
    write_file(note, reason);
    mark_point();
    _Exit(EXIT_SUCCESS);
}

/* Returns the number of notes that skipped tests left. */
static int remove_tree(const char *path)
{
    int skipped = g_str_has_suffix(path, SKIPPED_NOTE);
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_chmod(path, 0700);
        g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));) {
            g_autofree char *child = g_build_filename(path, name, NULL);
            skipped += remove_tree(child);
        }
    }
    g_remove(path);
    return skipped;
}

int run_suite(const char *program, const TTest *const *tests, int count)
{
    g_autofree char *name = g_path_get_basename(program);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    scratch = g_dir_make_tmp("roomsmith-test-XXXXXX", NULL);
    g_chmod(scratch, 0755);
    g_autofree char *cache = g_build_filename(scratch, "cache", NULL);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    Suite *suite = suite_create(name);
    for (int i = 0; i < count; i++) {
        TCase *test = tcase_create(tests[i]->name);
        tcase_add_checked_fixture(test, enter_own_folder, NULL);
        tcase_set_timeout(test, SECONDS_A_TEST);
        tcase_add_test(test, tests[i]);
        suite_add_tcase(suite, test);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    TestResult **failures = srunner_failures(runner);
    for (int i = 0; i < failed; i++)
        printf("FAILED %s: %s:%d: %s\n", tr_tcname(failures[i]), tr_lfile(failures[i]),
               tr_lno(failures[i]), tr_msg(failures[i]));
    free(failures);
    srunner_free(runner);
    int skipped = remove_tree(scratch);
    printf("%s: %d passed, %d failed, %d skipped\n", name, run - failed - skipped, failed, skipped);
    return failed || !run ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const char *lasting_path(const char *folder, const char *relative)
{
    g_autofree char *path = g_canonicalize_filename(relative, folder);
    return g_intern_string(path);
}

const char *source_path(const char *relative)
{
    return lasting_path(SOURCE_DIR, relative);
}

const char *built_path(const char *relative)
{
    return lasting_path(BUILD_DIR, relative);
}

const char *shared_path(const char *relative)
{
    const char *path = lasting_path(source_path("../shared"), relative);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        skip_test(g_strdup_printf("../shared/%s is not there", relative));
    return path;
}

void need_program(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    if (!path)
        skip_test(g_strdup_printf("%s is not installed", name));
}

void write_file(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    FILE *file = g_fopen(path, "wb");
    ck_assert_msg(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

char *read_file(const char *path)
{
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    assert_ok(error);
    return text;
}

void run_clear(Run *run)
{
    g_clear_pointer(&run->out, g_free);
    g_clear_pointer(&run->err, g_free);
}

Run run_argv(const char *const *argv)
{
    Run run = {0};
    int status = 0;
    g_autoptr(GError) error = NULL;
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &run.out, &run.err,
                 &status, &error);
    assert_ok(error);
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    /* A sanitizer exits with 1, which a test may expect for another reason. */
    ck_assert_msg(!strstr(run.err, "Sanitizer") && !strstr(run.err, "runtime error:"), "%.3000s",
                  run.err);
    return run;
}

void assert_file_has(const char *path, const char *part)
{
    g_autofree char *text = read_file(path);
    assert_contains(text, part);
}
