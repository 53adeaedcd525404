#include "batch/export.h"
#include "support/support.h"

#include <glib/gstdio.h>

#include "io/png_read.h"
#include "render/render.h"

static RsExport *new_job(const char *formats, RsRoomSource *rooms)
{
    RsExportOptions options = {.out = "out", .jobs = 1, .rooms = rooms};
    ck_assert(rs_formats_parse((const char *const[]){formats, NULL}, &options.formats, NULL));
    return rs_export_new(&options);
}

static void add_library(RsExport *job, const char *const *only)
{
    g_autoptr(RsLibrary) library = rs_library_open("lib", NULL);
    g_autoptr(RsTheme) theme = bundled_theme("dungeon");
    rs_export_add_library(job, library, only);
    rs_export_add_theme(job, theme);
}

static void assert_picture(const char *path, const RsRoom *room, const RsTheme *theme)
{
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    g_autoptr(RsImage) expected = rs_render(finished, rs_room_bounds(room));
    g_autoptr(RsImage) got = rs_png_load(path, NULL);
    assert_same_image(got, expected);
}

static gboolean exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

START_TEST(rooms_with_their_own_themes_go_side_by_side)
{
    g_autoptr(RsRoom) room = room_from_rows("#+#", "#.#", "###");
    g_autoptr(RsTheme) dungeon = bundled_theme("dungeon");
    g_autoptr(RsTheme) forest = bundled_theme("forest");
    g_autoptr(RsExport) job = new_job("png,tmx,ldtk", NULL);
    rs_export_add_room(job, "level-1.room", room, dungeon);
    rs_export_add_room(job, "level-2.room", room, forest);
    rs_export_add_room(job, "level-3.room", room, dungeon);
    g_autoptr(RsExportReport) report = rs_export_run(job, NULL, NULL, NULL);
    ck_assert(report->errors->len == 0 && report->rooms == 3);
    assert_picture("out/level-2.png", room, forest);
    assert_picture("out/level-3.png", room, dungeon);
    ck_assert(exists("out/tilesets/forest.tsx") && exists("out/level-3.ldtk"));
}
END_TEST

START_TEST(unsaved_work_stands_in_for_its_file_in_a_selection)
{
    write_file("lib/a.room", "#\n");
    write_file("lib/b.room", "#\n");
    write_file("lib/c.room", "#\n");
    g_autoptr(RsRoom) unsaved = room_from_rows("#W.");
    g_free(unsaved->path);
    unsaved->path = g_strdup("lib/c.room");
    g_autoptr(GPtrArray) edited = g_ptr_array_new();
    g_ptr_array_add(edited, unsaved);
    g_autoptr(RsRoomSource) rooms = rs_room_source_new(edited);
    g_autoptr(RsExport) job = new_job("png,json", rooms);
    add_library(job, (const char *const[]){"a.room", "c.room", NULL});
    g_autoptr(RsExportReport) report = rs_export_run(job, NULL, NULL, NULL);
    ck_assert(report->errors->len == 0 && report->rooms == 2);
    g_autoptr(RsTheme) theme = bundled_theme("dungeon");
    assert_picture("out/c.png", unsaved, theme);
    ck_assert(!exists("out/b.png") && !exists("out/library.index.json"));
    ck_assert(exists("out/selection.index.json"));
}
END_TEST

START_TEST(no_name_leads_a_write_out_of_the_folder)
{
    g_autoptr(RsRoom) room = room_from_rows("name: ../name", "---", "#");
    g_autoptr(RsTheme) theme = theme_from_text(
        "{'name': '../theme', 'tile_size': [8, 8], 'sheets': {'s': {'image': 'sheet.png'}},"
        " 'tiles': {'a': {'at': [0, 0]}}, 'layers': ['x/../../layer'],"
        " 'markers': {'wall': {'tile': 'a', 'layer': 'x/../../layer'}}}");
    g_autoptr(GBytes) bytes = g_bytes_new_static("x", 1);
    g_autofree char *absolute = g_canonicalize_filename("absolute", NULL);
    g_autoptr(RsExport) job = new_job("csv", NULL);
    rs_export_add_room(job, "fine.room", room, theme);
    rs_export_add_file(job, "a/../../up", bytes, NULL);
    rs_export_add_file(job, absolute, bytes, NULL);
    g_autoptr(RsExportReport) report = rs_export_run(job, NULL, NULL, NULL);
    ck_assert_int_eq(report->errors->len, 2);
    assert_contains(((GError *)report->errors->pdata[0])->message, "leads out of the folder");
    ck_assert(exists("out/fine.x_.._.._layer.csv"));
    g_auto(Run) run = run_program("ls", "-A");
    ck_assert_str_eq(run.out, "out\ntest\n");
}
END_TEST

static void cancel(guint done, guint total, gpointer cancellable)
{
    ck_assert(done == 1 && total == 2);
    g_cancellable_cancel(cancellable);
}

START_TEST(a_cancelled_export_writes_no_partial_index)
{
    write_file("lib/a.room", "#\n");
    write_file("lib/b.room", "#\n");
    g_autoptr(RsExport) job = new_job("json", NULL);
    add_library(job, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(RsExportReport) report = rs_export_run(job, cancellable, cancel, cancellable);
    ck_assert(report->cancelled && report->rooms == 1);
    ck_assert(exists("out/a.json") && !exists("out/b.json") && !exists("out/library.index.json"));
}
END_TEST

static void expect_the_last_room(guint done, guint total, gpointer calls)
{
    if ((*(int *)calls)++ == 0)
        ck_assert(exists("out/c.json") && !exists("out/b.json"));
}

START_TEST(a_room_that_is_put_first_changes_only_the_order)
{
    write_file("lib/a.room", "#\n");
    write_file("lib/b.room", "#\n");
    write_file("lib/c.room", "#.\n");
    write_file("lib/d.room", "#\t#\n");
    g_autoptr(RsLibrary) library = rs_library_open("lib", NULL);
    g_autoptr(GHashTable) first = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(first, rs_library_entry(library, 2)->path);
    g_hash_table_add(first, rs_library_entry(library, 3)->path);
    g_autoptr(RsExport) job = new_job("json", NULL);
    add_library(job, NULL);
    rs_export_put_first(job, first);
    int calls = 0;
    g_autoptr(RsExportReport) report = rs_export_run(job, NULL, expect_the_last_room, &calls);

    ck_assert(calls > 0 && g_rename("out", "hurried") == 0);
    g_autoptr(RsExport) plain_job = new_job("json", NULL);
    add_library(plain_job, NULL);
    g_autoptr(RsExportReport) plain = rs_export_run(plain_job, NULL, NULL, NULL);
    ck_assert(report->errors->len == 1 && report->rooms == 3);
    ck_assert(report->written == plain->written && report->unchanged == 0);
    g_auto(Run) run = run_program("diff", "-r", "out", "hurried");
    ck_assert_msg(run.status == 0, "%s", run.out);
}
END_TEST

TEST_SUITE(a_room_that_is_put_first_changes_only_the_order,
           rooms_with_their_own_themes_go_side_by_side,
           unsaved_work_stands_in_for_its_file_in_a_selection,
           no_name_leads_a_write_out_of_the_folder, a_cancelled_export_writes_no_partial_index)
