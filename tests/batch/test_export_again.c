/* An export passes over what has not changed, and must never leave a stale file. */
#include "base/hash.h"
#include "batch/export.h"
#include "io/file.h"
#include "io/system.h"
#include "support/support.h"

#include <fcntl.h>
#include <sys/stat.h>

#define ROOMS 6

typedef struct {
    RsRandom random;
    RsExportOptions options;
} History;

/* Waits until the clock has passed the tick in which files were last changed. */
static void let_files_settle(void)
{
    RsFileStamp stamp;
    write_file("clock", "");
    ck_assert(rs_system_stamp("clock", &stamp));
    while (g_get_real_time() <= stamp.settled)
        g_thread_yield();
}

/* The same size and time of writing, in the same file: only its bytes tell. */
static void overwrite(const char *path, const char *text)
{
    struct stat before;
    if (stat(path, &before) != 0) {
        write_file(path, text);
        return;
    }
    FILE *file = fopen(path, "wb");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
    ck_assert_int_eq(
        utimensat(AT_FDCWD, path, (struct timespec[]){before.st_atim, before.st_mtim}, 0), 0);
}

static void G_GNUC_PRINTF(2, 3) put(const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    overwrite(path, g_strdelimit(text, "'", '"'));
}

static int any(History *history, int count)
{
    return rs_random_between(&history->random, 0, count - 1);
}

static void change_room(History *history, int number)
{
    static const char *const slots[] = {"", "part: 1,1 1x1 tag=bit\n",
                                        "part: 1,1 1x1 room=parts/0\n"};
    g_autofree char *path = g_strdup_printf("lib/%d.room", number);
    put(path, "format: 2\nobject: bat 2,1\n%s---\n##+##\n#.%cx#\n#####\n", slots[number % 3],
        ".~#"[any(history, 3)]);
}

static void change_part(History *history, int number)
{
    g_autofree char *path = g_strdup_printf("lib/parts/%d.room", number);
    put(path, "format: 2\ntags: %s, bit\n---\n%c\n", number && !any(history, 4) ? "hall" : "part",
        ".~#x"[any(history, 4)]);
}

static void change_source(History *history, int which)
{
    int value = any(history, 4);
    if (which == 0)
        put("lib/markers.json", "{'markers': [{'character': 'x', 'name': 'x', 'entity': 'e%d'}]}",
            value);
    else if (which == 1)
        put("lib/kinds.json",
            "{'kinds': {'bat': {'fields': {'n': {'type': 'int', 'default': %d}}}}}", value);
    else if (which == 2)
        put("base/theme.json",
            "{'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {'a': {'at': [%d, 0]}, 'b': {'at': "
            "[0, 1]}},"
            " 'markers': {'wall': {'tile': 'a'}, 'floor': {'tile': '%c'}, 'pit': {'tile': 'b'}, "
            "'door': {'tile': 'b'}}}",
            value, "ab"[any(history, 2)]);
    else if (which == 3)
        put("t/theme.json", "{'extends': '../base', 'kinds': {'bat': {'properties': {'p': %d}}}}",
            value);
    else
        write_test_sheet("base/sheet.png", 64 + 16 * value, 32);
}

static void spoil_output(History *history)
{
    g_autofree char *path =
        g_strdup_printf("out/%d.%s", any(history, ROOMS), any(history, 2) ? "tmx" : "json");
    g_autofree char *text = rs_file_read(path, &(gsize){0}, NULL);
    if (text && any(history, 2)) {
        text[strlen(text) - 1] = ' ';
        overwrite(path, text);
    } else {
        (void)g_remove(path);
    }
}

static void change_something(History *history)
{
    int kind = any(history, 10);
    g_autofree char *other =
        g_strdup_printf(any(history, 2) ? "lib/parts/%d.room" : "lib/%d.room", 1 + any(history, 2));
    if (kind < 2)
        change_room(history, any(history, ROOMS));
    else if (kind < 4)
        change_part(history, any(history, 3));
    else if (kind < 6)
        change_source(history, any(history, 5));
    else if (kind < 8)
        spoil_output(history);
    else if (kind == 8)
        (void)g_remove(other);
    else if (any(history, 2))
        history->options.shared_tiles ^= 1;
    else
        history->options.scale = 1 + any(history, 2);
}

static guint export_to(const History *history, const char *out)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsLibrary) library = rs_library_open("lib", &error);
    g_autoptr(RsTheme) theme = rs_theme_load("t/theme.json", &error);
    assert_ok(error);
    RsExportOptions options = history->options;
    options.out = out;
    g_autoptr(RsExport) job = rs_export_new(&options);
    rs_export_add_theme(job, theme);
    rs_export_add_library(job, library, NULL);
    g_autoptr(RsExportReport) report = rs_export_run(job, NULL, NULL, NULL);
    assert_ok(report->errors->len ? (GError *)report->errors->pdata[0] : NULL);
    return report->current;
}

static History begin(guint32 seed)
{
    History history = {rs_random_new(seed, 0), {.prune = TRUE}};
    ck_assert(rs_formats_parse((const char *const[]){"tmx,json,png", NULL},
                               &history.options.formats, NULL));
    for (int i = 0; i < 5; i++)
        change_source(&history, i);
    for (int i = 0; i < ROOMS; i++)
        change_room(&history, i);
    change_part(&history, 0);
    return history;
}

START_TEST(any_history_gives_the_bytes_of_a_full_export)
{
    History history = begin(1);
    guint current = 0;
    export_to(&history, "out");
    for (int step = 0; step < 120; step++) {
        for (int changes = 1 + any(&history, 2); changes > 0; changes--)
            change_something(&history);
        if (any(&history, 4))
            let_files_settle();
        g_autofree char *full = g_strdup_printf("full-%d", step);
        g_auto(Run) copy = run_program("cp", "-r", "out", full);
        current += export_to(&history, "out");
        ck_assert_uint_eq(export_to(&history, full), 0);
        g_auto(Run) diff = run_program("diff", "-r", "out", full);
        ck_assert_msg(diff.status == 0, "step %d: %.1500s", step, diff.out);
    }
    ck_assert_uint_gt(current, 100);
}
END_TEST

START_TEST(only_the_rooms_that_rest_on_a_change_are_exported_again)
{
    History history = begin(2);
    let_files_settle();
    ck_assert_uint_eq(export_to(&history, "out"), 0);
    ck_assert_uint_eq(export_to(&history, "out"), ROOMS);
    change_room(&history, 0);
    let_files_settle();
    ck_assert_uint_eq(export_to(&history, "out"), ROOMS - 1);
    change_part(&history, 0);
    let_files_settle();
    ck_assert_uint_eq(export_to(&history, "out"), ROOMS / 3);
}
END_TEST

START_TEST(another_program_exports_everything_again)
{
    begin(3);
    let_files_settle();
    g_auto(Run) copy = run_program("cp", built_path("roomsmith"), "other");
    const char *programs[] = {built_path("roomsmith"), built_path("roomsmith"), "./other"};
    for (gsize i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_auto(Run) run = run_program(programs[i], "export", "lib", "-t", "./t", "-f", "tmx", "-o",
                                      "out", "--verbose");
        ck_assert_msg(run.status == 0, "%s", run.err);
        assert_contains(run.out,
                        i == 1 ? "6 of them were up to date" : "0 of them were up to date");
    }
}
END_TEST

TEST_SUITE(any_history_gives_the_bytes_of_a_full_export,
           only_the_rooms_that_rest_on_a_change_are_exported_again,
           another_program_exports_everything_again)
