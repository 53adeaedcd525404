/* What every suite shares. A suite is one file that ends with TEST_SUITE(). */
#pragma once

#include "base/image.h"
#include "model/room.h"
#include "theme/theme.h"

#include <check.h>

/* Runs the listed tests, each in its own process and its own empty current folder, and prints
 * "PROGRAM: N passed, N failed". CK_RUN_CASE=a_test_name runs one. */
#define TEST_SUITE(...)                                        \
    int main(int argc, char **argv)                            \
    {                                                          \
        const TTest *tests[] = {__VA_ARGS__};                  \
        return run_suite(argv[0], tests, G_N_ELEMENTS(tests)); \
    }
int run_suite(const char *program, const TTest *const *tests, int count);

/* Ends the test as skipped, with the reason. */
G_NORETURN void skip_test(const char *reason);

/* Paths that stay valid until the test ends. */
const char *source_path(const char *relative);
const char *built_path(const char *relative);
/* Below ../shared. It skips the test when the file is not there. */
const char *shared_path(const char *relative);
/* Skips the test when the program is not installed. */
void need_program(const char *name);

/* Writes a file, and the folders above it. */
void write_file(const char *path, const char *text);
/* The caller frees it. */
char *read_file(const char *path);
void assert_file_has(const char *path, const char *part);

/* A room with the bundled marker set; the rows may begin with header lines and "---". */
#define room_from_rows(...) room_from_row_list((const char *const[]){__VA_ARGS__, NULL})
RsRoom *room_from_row_list(const char *const *rows);
/* Saves it as the editor does, over the file that it was read from or as a new one. */
gboolean save_room(const RsRoom *room, const char *path, GError **error);
/* The value of an `at:` line, or NULL. */
const char *property_at(const RsRoom *room, int x, int y, const char *key);
/* A seeded jumble of the first `marker_count` markers, in blots. */
RsRoom *random_room(guint32 seed, int width, int height, int marker_count);
RsTheme *bundled_theme(const char *name);

void write_png(const RsImage *image, const char *path);
/* Writes a sheet on which every pixel differs, so that a wrong tile or turn shows. */
void write_test_sheet(const char *path, int width, int height);
/* Compiles JSON, in which ' stands for ", as "test/theme.json". Beside it lies "sheet.png", a test
 * sheet of 256x256. */
RsTheme *theme_from_text(const char *text);
RsTheme *try_theme_from_text(const char *text, GError **error);

typedef struct {
    int status; /* the exit status, or 128 plus the signal */
    char *out, *err;
} Run;
void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* g_auto(Run) run = run_roomsmith("check", "a.room"); */
#define run_program(...) run_argv((const char *const[]){__VA_ARGS__, NULL})
#define run_roomsmith(...) run_program(built_path("roomsmith"), __VA_ARGS__)
Run run_argv(const char *const *argv);

#define assert_ok(error) ck_assert_msg((error) == NULL, "%s", (error) ? (error)->message : "")
#define assert_contains(text, part) \
    ck_assert_msg(strstr((text), (part)), "\"%s\" is not in: %.2000s", (part), (text))
/* The colour of a transparent pixel does not count. */
void assert_same_image(const RsImage *got, const RsImage *expected);
