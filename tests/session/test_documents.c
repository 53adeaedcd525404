#include "painting.h"

#include "io/lock.h"
#include "session/document/documents.h"
#include "session/library/library_markers.h"
#include "session/library/markers_document.h"
#include "session/library/open_library.h"
#include "session/preferences.h"
#include "session/room/history.h"
#include "session/room/review.h"
#include "session/theme/theme_document.h"

#include <glib/gstdio.h>
#include <utime.h>

typedef struct {
    RsDocuments *documents;
    char *library, *path;
    gpointer document;
    int conflicts, troubles;
    char *notice;
    GError *error;
} Work;

static void work_clear(Work *work)
{
    g_clear_object(&work->documents);
    g_free(work->library);
    g_free(work->path);
    g_free(work->notice);
    g_clear_error(&work->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, work_clear)

static void count(int *counter)
{
    ++*counter;
}

static void on_notice(Work *work, const char *text)
{
    work->troubles++;
    g_free(work->notice);
    work->notice = g_strdup(text);
}

/* Ends the editor, as a crash would, and starts the next. Returns how many drafts come back. */
static guint recover(Work *work)
{
    if (!work->library)
        work->library = g_canonicalize_filename("library", NULL);
    g_mkdir(work->library, 0777);
    g_clear_object(&work->documents);
    g_clear_error(&work->error);
    work->documents = rs_documents_new(".");
    g_signal_connect_swapped(work->documents, "conflict", G_CALLBACK(count), &work->conflicts);
    g_signal_connect_swapped(work->documents, "notice", G_CALLBACK(on_notice), work);
    g_autoptr(RsLibrary) library = rs_library_open(work->library, NULL);
    g_autoptr(GPtrArray) found = rs_documents_recover(work->documents, library, &work->error);
    rs_documents_refresh(work->documents);
    work->document = found->len ? found->pdata[0] : NULL;
    return found->len;
}

static guint recover_in_another_editor(const char *folder)
{
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_mkdir(whole, 0777);
    g_autoptr(RsLibrary) library = rs_library_open(whole, NULL);
    g_autoptr(RsDocuments) documents = rs_documents_new(".");
    g_autoptr(GPtrArray) found = rs_documents_recover(documents, library, NULL);
    return found->len;
}

static void open_file(Work *work, GType type, const char *name, const char *text)
{
    recover(work);
    work->path = g_build_filename(work->library, name, NULL);
    write_file(work->path, text);
    work->document = rs_documents_open(work->documents, type, work->path, NULL);
}

static void open_hall(Work *work)
{
    open_file(work, RS_TYPE_ROOM_DOCUMENT, "hall.room", "#.#\n");
}

static void edit_hall(Work *work)
{
    open_hall(work);
    paint_cell(work->document, 1, 0, RS_PIT);
}

#define assert_row(work, row) \
    assert_row_list(rs_room_document_room((work).document), (const char *const[]){(row), NULL})

static void assert_file(const char *path, const char *expected)
{
    g_autofree char *text = read_file(path);
    ck_assert_str_eq(text, expected);
}

START_TEST(a_saved_room_follows_its_file_and_undo_leads_back)
{
    g_auto(Work) work = {0};
    open_hall(&work);
    write_file(work.path, "#S#\n");
    rs_documents_refresh(work.documents);
    assert_row(work, "#S#");
    ck_assert(!rs_document_is_unsaved(work.document));
    rs_document_step(work.document, -1);
    assert_row(work, "#.#");
    ck_assert(rs_document_is_unsaved(work.document));
}
END_TEST

START_TEST(a_broken_file_leaves_the_room_and_is_told_once)
{
    g_auto(Work) work = {0};
    open_hall(&work);
    write_file(work.path, "#?#\n");
    rs_documents_refresh(work.documents);
    rs_documents_refresh(work.documents);
    assert_row(work, "#.#");
    ck_assert_int_eq(work.troubles, 1);
}
END_TEST

START_TEST(a_save_never_replaces_a_change_unasked)
{
    g_auto(Work) work = {0};
    edit_hall(&work);
    write_file(work.path, "#S#\n");
    ck_assert(!rs_documents_save(work.documents, work.document, NULL));
    ck_assert_int_eq(work.conflicts, 1);
    assert_file(work.path, "#S#\n");
    rs_document_keep(work.document);
    ck_assert(rs_documents_save(work.documents, work.document, NULL));
    assert_file(work.path, "#~#\n");
}
END_TEST

START_TEST(a_failed_save_keeps_the_edit_and_its_draft)
{
    g_auto(Work) work = {0};
    edit_hall(&work);
    g_autoptr(GError) error = NULL;
    g_autofree char *impossible = g_build_filename(work.path, "below.room", NULL);
    ck_assert(!rs_document_save_as(work.document, impossible, &error));
    ck_assert_ptr_nonnull(error);
    assert_file(work.path, "#.#\n");
    ck_assert_int_eq(recover(&work), 1);
    assert_row(work, "#~#");
}
END_TEST

START_TEST(a_recovered_room_survives_a_second_crash_and_undoes_to_its_file)
{
    g_auto(Work) work = {0};
    edit_hall(&work);
    ck_assert_int_eq(recover(&work), 1);
    ck_assert_int_eq(recover(&work), 1);
    assert_row(work, "#~#");
    ck_assert_int_eq(work.conflicts, 0);
    rs_document_step(work.document, -1);
    assert_row(work, "#.#");
    ck_assert_int_eq(recover(&work), 0);
}
END_TEST

START_TEST(a_draft_outlives_its_file_and_asks_if_that_changed)
{
    g_auto(Work) work = {0};
    edit_hall(&work);
    write_file(work.path, "#S#\n");
    ck_assert_int_eq(recover(&work), 1);
    ck_assert_int_eq(work.conflicts, 1);
    g_remove(work.path);
    ck_assert_int_eq(recover(&work), 1);
    ck_assert(!rs_documents_save(work.documents, work.document, NULL));
    rs_document_keep(work.document);
    ck_assert(rs_documents_save(work.documents, work.document, NULL));
    g_autofree char *text = read_file(work.path);
    assert_contains(text, "#~#");
}
END_TEST

START_TEST(drafts_of_a_running_editor_or_another_library_are_left_alone)
{
    g_auto(Work) work = {0};
    edit_hall(&work);
    g_clear_object(&work.documents);
    ck_assert_int_eq(recover_in_another_editor("lib"), 0);
    ck_assert_int_eq(recover(&work), 1);
    ck_assert_int_eq(recover_in_another_editor("library"), 0);
}
END_TEST

static void plant_draft(const Work *work, const char *fixture, const char *format)
{
    g_autofree char *sample = read_file(source_path(fixture));
    g_autofree char *uri = g_filename_to_uri(work->library, NULL, NULL);
    g_autoptr(GString) text = g_string_new(sample);
    g_string_replace(text, "file:///library", uri, 1);
    g_string_replace(text, "\"format\": 1", format, 1);
    write_file("drafts/ended/room.draft.json", text->str);
}

START_TEST(a_draft_of_version_1_opens_and_a_newer_one_stays)
{
    g_auto(Work) work = {0};
    open_hall(&work);
    plant_draft(&work, "tests/fixtures/v1/room.draft.json", "\"format\": 3");
    ck_assert_int_eq(recover(&work), 0);
    assert_contains(work.error->message, "room.draft.json");
    ck_assert(g_file_test("drafts/ended/room.draft.json", G_FILE_TEST_EXISTS));
    plant_draft(&work, "tests/fixtures/v1/room.draft.json", "\"format\": 1");
    ck_assert_int_eq(recover(&work), 1);
    ck_assert_int_eq(work.conflicts, 0);
    ck_assert_str_eq(rs_room_document_room(work.document)->name, "Hall");
    assert_row(work, "#~#");
}
END_TEST

START_TEST(a_draft_of_version_1_warns_of_a_newer_marker_set)
{
    g_auto(Work) work = {0};
    write_file("library/markers.json", "{\"markers\": []}");
    open_hall(&work);
    for (int is_older = 0; is_older <= 1; is_older++) {
        plant_draft(&work, "tests/fixtures/v1/room.draft.json", "\"format\": 1");
        if (is_older)
            g_utime("drafts/ended/room.draft.json", &(struct utimbuf){1, 1});
        ck_assert_int_eq(recover(&work), 1);
        ck_assert_int_eq(work.troubles, is_older);
        rs_documents_close(work.documents, work.document);
    }
    assert_contains(work.notice, "may have changed meaning");
}
END_TEST

START_TEST(a_document_is_unsaved_while_its_file_is_gone)
{
    g_auto(Work) work = {0};
    open_file(&work, RS_TYPE_JSON_DOCUMENT, "a.dungeon.json", "{}");
    g_remove(work.path);
    rs_documents_refresh(work.documents);
    ck_assert(rs_document_is_unsaved(work.document));
    write_file(work.path, "{\"n\": 1}");
    rs_documents_refresh(work.documents);
    ck_assert(!rs_document_is_unsaved(work.document) && work.conflicts == 0);
    g_remove(work.path);
    rs_documents_refresh(work.documents);
    ck_assert_int_eq(recover(&work), 1);
    assert_contains(rs_json_document_text(work.document), "\"n\": 1");
}
END_TEST

START_TEST(a_draft_that_cannot_be_written_is_told)
{
    g_auto(Work) work = {0};
    write_file("drafts", "in the way");
    edit_hall(&work);
    RUN_UNTIL(work.troubles == 1);
}
END_TEST

#define MARKER(character, name)                            \
    "{\"character\": \"" character "\", \"name\": \"" name \
    "\", \"colour\": \"#112233\", \"behaves_as\": \"floor\"}"

START_TEST(edits_and_undo_steps_follow_a_changed_marker_set)
{
    g_auto(Work) work = {0};
    write_file("library/markers.json", "{\"markers\": [" MARKER("A", "ash") "]}");
    open_hall(&work);
    paint_cell(work.document, 0, 0, RS_BUILT_IN_MARKERS);
    paint_cell(work.document, 1, 0, RS_BUILT_IN_MARKERS);
    rs_document_step(work.document, -1);
    write_file("library/markers.json",
               "{\"markers\": [" MARKER("B", "bones") ", " MARKER("X", "ash") "]}");
    rs_documents_refresh(work.documents);
    rs_document_step(work.document, 1);
    assert_row(work, "XX#");
    write_file("library/markers.json", "{\"markers\": []}");
    rs_documents_refresh(work.documents);
    assert_row(work, "XX#");
}
END_TEST

#define MARKERS(list) "{\"markers\": [" list "]}"
#define ASH_AND_BONES MARKERS(MARKER("A", "ash") ", " MARKER("B", "bones"))
#define SWAPPED MARKERS(MARKER("A", "bones") ", " MARKER("B", "ash"))

static void paint_ash(Work *work)
{
    write_file("library/markers.json", ASH_AND_BONES);
    open_hall(work);
    paint_cell(work->document, 1, 0, RS_BUILT_IN_MARKERS);
}

START_TEST(a_draft_comes_back_by_the_names_of_its_markers)
{
    g_auto(Work) work = {0};
    paint_ash(&work);
    g_clear_object(&work.documents);
    write_file("library/markers.json", SWAPPED);
    ck_assert_int_eq(recover(&work), 1);
    ck_assert(rs_document_save(work.document, NULL));
    assert_file(work.path, "#B#\n");
}
END_TEST

START_TEST(a_lost_marker_is_told_kept_through_crashes_and_never_saved_as_another)
{
    g_auto(Work) work = {0};
    paint_ash(&work);
    write_file("library/markers.json", MARKERS(MARKER("A", "bones")));
    rs_documents_refresh(work.documents);
    assert_contains(work.notice, "\"ash\"");
    for (int crashes = 1; crashes <= 2; crashes++) {
        ck_assert_int_eq(recover(&work), 1);
        ck_assert_int_eq(work.troubles, 1 + crashes);
        assert_contains(work.notice, "\"ash\"");
    }
    ck_assert(!rs_documents_save(work.documents, work.document, &work.error));
    assert_contains(work.error->message, "\"ash\" at 1,0");
    assert_file(work.path, "#.#\n");
    write_file("library/markers.json", SWAPPED);
    ck_assert(rs_document_save(work.document, NULL));
    assert_file(work.path, "#B#\n");
}
END_TEST

START_TEST(a_saved_room_means_what_its_file_means_under_the_new_set)
{
    g_auto(Work) work = {0};
    write_file("library/markers.json", ASH_AND_BONES);
    open_file(&work, RS_TYPE_ROOM_DOCUMENT, "hall.room", "#A#\n");
    write_file("library/markers.json", SWAPPED);
    rs_documents_refresh(work.documents);
    assert_row(work, "#A#");
    ck_assert(!rs_document_is_unsaved(work.document));
}
END_TEST

START_TEST(a_draft_of_version_2_opens)
{
    g_auto(Work) work = {0};
    write_file("library/markers.json", SWAPPED);
    open_hall(&work);
    plant_draft(&work, "tests/fixtures/v2/room.draft.json", "");
    ck_assert_int_eq(recover(&work), 1);
    ck_assert_int_eq(work.conflicts, 0);
    assert_row(work, "#B#");
}
END_TEST

START_TEST(a_running_editor_of_version_1_keeps_its_drafts)
{
    g_auto(Work) work = {0};
    open_hall(&work);
    plant_draft(&work, "tests/fixtures/v1/room.draft.json", "\"format\": 1");
    write_file("drafts/ended/lock", "");
    RsLock *lock = rs_lock_try("drafts/ended/lock");
    ck_assert_int_eq(recover(&work), 0);
    rs_lock_release(lock);
    ck_assert_int_eq(recover(&work), 1);
    ck_assert(!g_file_test("drafts/ended", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_renamed_room_is_followed_with_its_edits)
{
    g_auto(Work) work = {0};
    edit_hall(&work);
    write_file("library/deep/twin.room", "#.#\n");
    g_rename(work.path, "library/deep/vault.room");
    rs_documents_refresh(work.documents);
    assert_contains(work.notice, "deep/vault.room");
    ck_assert(rs_documents_save(work.documents, work.document, NULL));
    assert_file("library/deep/vault.room", "#~#\n");
    ck_assert(!g_file_test(work.path, G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_deleted_room_is_told_once_and_not_made_again_unasked)
{
    g_auto(Work) work = {0};
    open_hall(&work);
    write_file("library/twin.room", "#.#\n");
    g_remove(work.path);
    rs_documents_refresh(work.documents);
    rs_documents_refresh(work.documents);
    ck_assert_int_eq(work.troubles, 1);
    paint_cell(work.document, 1, 0, RS_PIT);
    ck_assert(!rs_documents_save(work.documents, work.document, NULL));
    ck_assert(work.conflicts == 1 && !g_file_test(work.path, G_FILE_TEST_EXISTS));
    rs_document_keep(work.document);
    ck_assert(rs_documents_save(work.documents, work.document, NULL));
    assert_file(work.path, "#~#\n");
}
END_TEST

static void set_name(Work *work, const char *name)
{
    RsJsonDocument *document = work->document;
    rs_json_set_text(document->json, "name", name);
    rs_json_document_commit(document, NULL);
}

static const char *json_text(const Work *work)
{
    return rs_json_document_text(work->document);
}

START_TEST(a_recipe_recovered_twice_still_knows_that_its_file_changed)
{
    g_auto(Work) work = {0};
    open_file(&work, RS_TYPE_JSON_DOCUMENT, "a.dungeon.json", "{}");
    set_name(&work, "Mine");
    write_file(work.path, "{\"name\": \"Theirs\"}");
    for (int crashes = 1; crashes <= 3; crashes++) {
        ck_assert_int_eq(recover(&work), 1);
        ck_assert_int_eq(work.conflicts, crashes);
    }
    assert_contains(json_text(&work), "Mine");
    ck_assert(!rs_document_save(work.document, NULL));
    assert_file(work.path, "{\"name\": \"Theirs\"}");
}
END_TEST

START_TEST(a_second_editor_leaves_a_running_editors_theme_draft)
{
    g_auto(Work) work = {0};
    open_file(&work, RS_TYPE_THEME_DOCUMENT, "t/theme.json", "{\"name\": \"Old\"}");
    set_name(&work, "Mine");
    ck_assert_int_eq(recover(&work), 1);
    ck_assert_int_eq(recover_in_another_editor("library"), 0);
    ck_assert_int_eq(recover(&work), 1);
    ck_assert_str_eq(RS_THEME_DOCUMENT(work.document)->theme->name, "Mine");
}
END_TEST

START_TEST(a_new_theme_comes_back_and_is_saved_into_its_library)
{
    g_auto(Work) work = {0};
    recover(&work);
    work.document = rs_documents_add(work.documents, rs_theme_document_new("New", work.library));
    set_name(&work, "Mine");
    ck_assert_int_eq(recover(&work), 1);
    ck_assert(rs_documents_save(work.documents, work.document, NULL));
    ck_assert(g_file_test("library/themes/mine/theme.json", G_FILE_TEST_EXISTS));
    ck_assert_int_eq(recover(&work), 0);
}
END_TEST

static void plant_old_draft(const char *fixture, const char *format, GChecksumType type,
                            const char *key)
{
    g_autofree char *sample = read_file(source_path(fixture));
    g_autofree char *digest = g_compute_checksum_for_string(type, key, -1);
    g_autofree char *file = g_strdup_printf(format, digest);
    write_file(file, sample);
}

START_TEST(a_theme_draft_of_version_1_comes_back_once)
{
    g_auto(Work) work = {0};
    write_test_sheet("library/t/sheet.png", 64, 64);
    open_file(&work, RS_TYPE_THEME_DOCUMENT, "t/theme.json", "{\"name\": \"Old\"}");
    plant_old_draft("tests/fixtures/v1/theme-draft.json", "theme-drafts/%.16s.json",
                    G_CHECKSUM_SHA256, work.library);
    ck_assert_int_eq(recover(&work), 1);
    ck_assert_str_eq(RS_THEME_DOCUMENT(work.document)->theme->name, "Stashed");
    ck_assert_int_eq(work.conflicts, 0);
    rs_document_step(work.document, -1);
    ck_assert_int_eq(recover(&work), 0);
}
END_TEST

START_TEST(a_recipe_draft_of_version_1_knows_whether_its_file_changed)
{
    g_auto(Work) work = {0};
    open_file(&work, RS_TYPE_JSON_DOCUMENT, "a.dungeon.json", "{}");
    for (int n = 0; n <= 1; n++) {
        write_file(work.path, n ? "{\"n\": 1}" : "{\"n\": 0}");
        plant_old_draft("tests/fixtures/v1/json-draft.json", "json-drafts/%s", G_CHECKSUM_SHA1,
                        work.path);
        ck_assert_int_eq(recover(&work), 1);
        assert_contains(json_text(&work), "\"n\": 2");
        ck_assert_int_eq(work.conflicts, n);
        rs_documents_close(work.documents, work.document);
    }
}
END_TEST

START_TEST(a_marker_set_that_changed_meanwhile_is_not_planned_over)
{
    write_file("library/markers.json", ASH_AND_BONES);
    g_autoptr(RsMarkers) old = rs_markers_for_folder("library", NULL);
    write_file("library/markers.json", SWAPPED);
    int places[RS_MARKERS_MAX];
    for (int i = 0; i < old->count; i++)
        places[i] = i;
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(
        rs_library_plan_markers("library", old, old->markers, old->count, places, &error));
    assert_contains(error->message, "changed");
}
END_TEST

START_TEST(a_recovered_marker_set_is_not_saved_without_its_rooms)
{
    g_auto(Work) work = {0};
    open_file(&work, RS_TYPE_MARKERS_DOCUMENT, "markers.json", ASH_AND_BONES);
    g_autoptr(RsMarkers) swapped = rs_markers_parse(SWAPPED, strlen(SWAPPED), NULL, NULL);
    rs_markers_document_set(work.document, swapped->markers, swapped->count);
    ck_assert_int_eq(recover(&work), 1);
    g_autoptr(RsMarkers) back = rs_markers_document_edited(work.document, NULL);
    ck_assert(rs_markers_equal(back, swapped));
    ck_assert(!rs_documents_save(work.documents, work.document, &work.error));
    assert_contains(work.error->message, "Edit Markers");
}
END_TEST

START_TEST(the_oldest_undo_steps_go_when_memory_is_used_up)
{
    g_autoptr(RsRoom) room = rs_room_new(RS_ROOM_MAX_SIDE, RS_ROOM_MAX_SIDE, NULL);
    RsHistory *history = rs_history_new(room);
    for (room->seed = 0; room->seed < 10; room->seed++) {
        rs_history_open(history, "Seed");
        rs_history_keep_room(history);
        rs_history_close(history);
    }
    while (rs_history_step_label(history, -1))
        rs_history_step(history, -1);
    ck_assert_int_eq(room->seed, 3);
    ck_assert_int_ne(rs_history_state(history), 0);
    rs_history_free(history);
}
END_TEST

START_TEST(near_problems_show_at_once_and_far_ones_follow)
{
    g_autoptr(RsRoomDocument) document =
        rs_room_document_new(room_from_rows("#####", "#S.E#", "#####"));
    g_autoptr(RsReview) review = rs_review_new();
    rs_review_set(review, document, NULL, 0);
    paint_cell(document, 0, 1, RS_OUTSIDE);
    paint_cell(document, 2, 1, RS_WALL);
    ck_assert_int_eq(rs_problems_codes(review->problems), RS_PROBLEM_BIT(RS_PROBLEM_OPEN_OUTLINE));
    RUN_UNTIL(!rs_review_is_pending(review));
    ck_assert(rs_problems_codes(review->problems) & RS_PROBLEM_BIT(RS_PROBLEM_END_UNREACHABLE));
}
END_TEST

START_TEST(the_open_library_follows_rooms_and_settings)
{
    write_file("library/roomsmith.json", "{\"theme\": \"forest\"}");
    write_file("library/a.room", "#");
    write_file("library/deep/b.room", "#");
    g_autofree char *room = g_canonicalize_filename("library/deep/b.room", NULL);
    g_autoptr(RsOpenLibrary) open_library = rs_open_library_new();
    ck_assert(rs_open_library_open(open_library, room, NULL, NULL));
    ck_assert_str_eq(open_library->theme->id, "forest");
    RUN_UNTIL(open_library->library->entries->len == 2);
    write_file("library/new/c.room", "#");
    RUN_UNTIL(open_library->library->entries->len == 3);
    write_file("library/roomsmith.json", "{\"theme\": \"station\"}");
    RUN_UNTIL(g_str_equal(open_library->theme->id, "station"));
    ck_assert(rs_open_library_set_theme(open_library, "dungeon", NULL));
    g_autofree char *settings = read_file("library/roomsmith.json");
    assert_contains(settings, "dungeon");
}
END_TEST

START_TEST(preferences_of_version_1_come_back_whole_and_a_newer_one_is_kept)
{
    g_autofree char *sample = read_file(source_path("tests/fixtures/v1/editor.json"));
    write_file("editor.json", sample);
    g_autoptr(RsPreferences) preferences = rs_preferences_load("editor.json");
    ck_assert_str_eq(preferences->room, "/my rooms/hall.room");
    g_remove("editor.json");
    ck_assert(rs_preferences_save(preferences, NULL));
    assert_file("editor.json", sample);

    write_file("newer.json", "{\"format\": 2, \"width\": 999}");
    g_autoptr(RsPreferences) newer = rs_preferences_load("newer.json");
    ck_assert_int_eq(newer->width, 1280);
    rs_preferences_save(newer, NULL);
    assert_file("newer.json", "{\"format\": 2, \"width\": 999}");
}
END_TEST

TEST_SUITE(a_draft_of_version_1_warns_of_a_newer_marker_set,
           a_document_is_unsaved_while_its_file_is_gone,
           a_saved_room_follows_its_file_and_undo_leads_back,
           a_broken_file_leaves_the_room_and_is_told_once, a_save_never_replaces_a_change_unasked,
           a_failed_save_keeps_the_edit_and_its_draft,
           a_recovered_room_survives_a_second_crash_and_undoes_to_its_file,
           a_draft_outlives_its_file_and_asks_if_that_changed,
           drafts_of_a_running_editor_or_another_library_are_left_alone,
           a_draft_of_version_1_opens_and_a_newer_one_stays, a_draft_that_cannot_be_written_is_told,
           edits_and_undo_steps_follow_a_changed_marker_set,
           a_draft_comes_back_by_the_names_of_its_markers,
           a_lost_marker_is_told_kept_through_crashes_and_never_saved_as_another,
           a_saved_room_means_what_its_file_means_under_the_new_set, a_draft_of_version_2_opens,
           a_running_editor_of_version_1_keeps_its_drafts,
           a_renamed_room_is_followed_with_its_edits,
           a_deleted_room_is_told_once_and_not_made_again_unasked,
           a_recipe_recovered_twice_still_knows_that_its_file_changed,
           a_second_editor_leaves_a_running_editors_theme_draft,
           a_new_theme_comes_back_and_is_saved_into_its_library,
           a_theme_draft_of_version_1_comes_back_once,
           a_recipe_draft_of_version_1_knows_whether_its_file_changed,
           a_marker_set_that_changed_meanwhile_is_not_planned_over,
           a_recovered_marker_set_is_not_saved_without_its_rooms,
           the_oldest_undo_steps_go_when_memory_is_used_up,
           near_problems_show_at_once_and_far_ones_follow,
           the_open_library_follows_rooms_and_settings,
           preferences_of_version_1_come_back_whole_and_a_newer_one_is_kept)
