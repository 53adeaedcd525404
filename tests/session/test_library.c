#include "support/support.h"

#include "session/library/library_markers.h"
#include "session/library/library_plan.h"

#include <glib/gstdio.h>

#define HALL "name: Hall\nmood: grim\n---\n#+#\n#.#\n###\n"
#define CELL "###\n#.#\n###\n"
#define POND "####\n#WX#\n####\n"
#define MARKERS                                                                             \
    "{\"format\": 1, \"markers\": ["                                                        \
    "{\"character\": \"W\", \"name\": \"water\", \"colour\": \"#0000ff\", \"behaves_as\": " \
    "\"pit\"},"                                                                             \
    "{\"character\": \"X\", \"name\": \"box\", \"colour\": \"#ff0000\", \"behaves_as\": "   \
    "\"wall\"}]}"

typedef struct {
    RsLibrary *library;
    GPtrArray *rooms;
    const char *root;
} Sample;

static void sample_clear(Sample *sample)
{
    g_ptr_array_unref(sample->rooms);
    rs_library_free(sample->library);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

/* Every room in "lib", which has a.room and b.room. The system's trash is in the test's folder. */
static Sample open_sample(void)
{
    g_autofree char *data = g_canonicalize_filename("data", NULL);
    g_setenv("XDG_DATA_HOME", data, TRUE);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    write_file("lib/roomsmith.json", "{}");
    write_file("lib/a.room", HALL);
    write_file("lib/b.room", CELL);
    g_autofree char *root = g_canonicalize_filename("lib", NULL);
    Sample sample = {rs_library_open(root, NULL), g_ptr_array_new()};
    for (guint i = 0; i < sample.library->entries->len; i++)
        g_ptr_array_add(sample.rooms, (gpointer)rs_library_entry(sample.library, i));
    sample.root = sample.library->root;
    return sample;
}

static void toggle(RsLibraryChange *change)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_nonnull(change);
    rs_library_change_toggle(change, &error);
    assert_ok(error);
}

static void assert_refused(RsLibraryChange *change, const char *cause)
{
    g_autoptr(GError) error = NULL;
    ck_assert(!rs_library_change_toggle(change, &error));
    assert_contains(error->message, cause);
}

static void assert_file(const char *path, const char *expected)
{
    g_autofree char *text = read_file(path);
    ck_assert_str_eq(text, expected);
}

static void assert_rooms(const char *expected)
{
    g_autoptr(RsLibrary) library = rs_library_open("lib", NULL);
    g_autoptr(GString) files = g_string_new(NULL);
    for (guint i = 0; i < library->entries->len; i++)
        g_string_append_printf(files, i ? " %s" : "%s", rs_library_entry(library, i)->file);
    ck_assert_str_eq(files->str, expected);
}

static void assert_as_at_first(void)
{
    assert_rooms("a.room b.room");
    assert_file("lib/a.room", HALL);
    assert_file("lib/b.room", CELL);
}

static void assert_trashed(const char *name, const char *expected)
{
    g_autofree char *in_system = g_build_filename("data/Trash/files", name, NULL);
    g_autofree char *in_library = g_build_filename("lib", RS_LIBRARY_TRASH, name, NULL);
    assert_file(g_file_test(in_system, G_FILE_TEST_EXISTS) ? in_system : in_library, expected);
}

START_TEST(any_name_gives_a_harmless_file)
{
    const char *cases[][2] = {{"Flooded Hall!", "flooded-hall"},
                              {"../../etc", "etc"},
                              {"King's  Rest", "kings-rest"},
                              {"部屋 1", "部屋-1"},
                              {"/.:", "room"},
                              {"", "room"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *stem = rs_library_stem_for(cases[i][0]);
        ck_assert_str_eq(stem, cases[i][1]);
    }
}
END_TEST

START_TEST(patterns_keep_the_old_name_or_number_the_rooms)
{
    g_autofree char *alone = rs_library_name_from_pattern(" Cave\n", "Hall", 0, 1);
    g_autofree char *numbered = rs_library_name_from_pattern("Cave", "Hall", 2, 12);
    g_autofree char *kept = rs_library_name_from_pattern("{n}. Old {name}", "{n}", 2, 5);
    ck_assert_str_eq(alone, "Cave");
    ck_assert_str_eq(numbered, "Cave 03");
    ck_assert_str_eq(kept, "3. Old {n}");
}
END_TEST

START_TEST(a_new_room_is_empty_and_replaces_nothing)
{
    g_auto(Sample) sample = open_sample();
    g_autoptr(RsLibraryChange) change = rs_library_plan_new_room(sample.root, sample.root, "A", 7);
    toggle(change);
    g_autoptr(RsRoom) room = rs_room_load("lib/a-2.room", NULL, NULL);
    ck_assert_str_eq(room->name, "A");
    ck_assert_int_eq(room->seed, 7);
    ck_assert_int_eq(room->width, RS_NEW_ROOM_WIDTH);
    toggle(change);
    assert_as_at_first();
}
END_TEST

START_TEST(undoing_a_new_room_loses_nothing_painted_since)
{
    g_auto(Sample) sample = open_sample();
    g_autoptr(RsLibraryChange) change = rs_library_plan_new_room(sample.root, sample.root, "C", 0);
    toggle(change);
    write_file("lib/c.room", CELL);
    toggle(change);
    assert_as_at_first();
    assert_trashed("c.room", CELL);
    toggle(change);
    assert_file("lib/c.room", CELL);
}
END_TEST

START_TEST(duplicates_differ_only_in_name)
{
    g_auto(Sample) sample = open_sample();
    g_autoptr(RsLibraryChange) first = rs_library_plan_duplicate(sample.root, sample.rooms, NULL);
    toggle(first);
    g_autoptr(RsLibraryChange) second = rs_library_plan_duplicate(sample.root, sample.rooms, NULL);
    toggle(second);
    ck_assert_str_eq(second->label, "Duplicated 2 rooms");
    assert_file("lib/a-copy-2.room", "name: Hall copy 2\nmood: grim\n---\n#+#\n#.#\n###\n");
    assert_file("lib/b-copy.room", CELL);
    toggle(second);
    toggle(first);
    assert_as_at_first();
}
END_TEST

START_TEST(a_copy_of_a_copy_is_numbered)
{
    write_file("lib/a-copy.room", "name: Hall copy\n---\n#\n");
    write_file("lib/a-copy-2.room", "name: Hall copy 2\n---\n#\n");
    g_auto(Sample) sample = open_sample();
    g_autoptr(RsLibraryChange) change = rs_library_plan_duplicate(sample.root, sample.rooms, NULL);
    toggle(change);
    assert_file("lib/a-copy-3.room", "name: Hall copy 3\n---\n#\n");
    assert_file("lib/a-copy-4.room", "name: Hall copy 4\n---\n#\n");
}
END_TEST

START_TEST(renaming_changes_header_and_file_and_comes_back)
{
    g_auto(Sample) sample = open_sample();
    g_autoptr(RsLibraryChange) change =
        rs_library_plan_rename(sample.root, sample.rooms, "Old {name}", TRUE, NULL);
    toggle(change);
    assert_rooms("old-b.room old-hall.room");
    assert_file("lib/old-hall.room", "name: Old Hall\nmood: grim\n---\n#+#\n#.#\n###\n");
    toggle(change);
    assert_as_at_first();
}
END_TEST

START_TEST(no_two_names_differ_only_in_letter_case)
{
    g_auto(Sample) sample = open_sample();
    write_file("lib/CAVE.room", CELL);
    write_file("lib/Old/c.room", CELL);
    g_autoptr(RsLibraryChange) room = rs_library_plan_new_room(sample.root, sample.root, "Cave", 1);
    toggle(room);
    g_autoptr(RsLibraryChange) twin = rs_library_plan_new_folder(sample.root, sample.root, "old");
    assert_refused(twin, "Old: error: cannot create it");
    g_autofree char *folder = g_build_filename(sample.root, "Old", NULL);
    g_autoptr(RsLibraryChange) renamed =
        rs_library_plan_rename_folder(sample.root, folder, "old", NULL);
    toggle(renamed);
    assert_rooms("CAVE.room a.room b.room cave-2.room old/c.room");
}
END_TEST

START_TEST(a_change_that_meets_a_file_in_its_way_changes_nothing)
{
    g_auto(Sample) sample = open_sample();
    g_autoptr(RsLibraryChange) change =
        rs_library_plan_rename(sample.root, sample.rooms, "Cave", TRUE, NULL);
    write_file("lib/cave-2.room", POND);
    assert_refused(change, "cave-2.room: error: this name is taken");
    assert_file("lib/cave-2.room", POND);
    g_remove("lib/cave-2.room");
    assert_as_at_first();
}
END_TEST

START_TEST(undo_refuses_to_wipe_out_a_later_edit)
{
    g_auto(Sample) sample = open_sample();
    g_autoptr(RsLibraryChange) change =
        rs_library_plan_rename(sample.root, sample.rooms, "Cave", TRUE, NULL);
    toggle(change);
    write_file("lib/cave-2.room", HALL);
    assert_refused(change, "error");
    assert_rooms("cave-1.room cave-2.room");
    assert_file("lib/cave-2.room", HALL);
}
END_TEST

START_TEST(trashed_rooms_are_in_the_trash_and_come_back)
{
    g_auto(Sample) sample = open_sample();
    g_autoptr(RsLibraryChange) change = rs_library_plan_trash(sample.root, sample.rooms);
    toggle(change);
    assert_rooms("");
    assert_trashed("a.room", HALL);
    toggle(change);
    assert_as_at_first();
}
END_TEST

START_TEST(without_a_system_trash_the_library_keeps_its_own)
{
    write_file("data", "a file where the trash would be");
    g_auto(Sample) sample = open_sample();
    g_autoptr(RsLibraryChange) change = rs_library_plan_trash(sample.root, sample.rooms);
    for (int i = 0; i < 3; i++)
        toggle(change);
    assert_rooms("");
    assert_file("lib/" RS_LIBRARY_TRASH "/a.room", HALL);
    assert_file("lib/" RS_LIBRARY_TRASH "/2-a.room", HALL);
}
END_TEST

START_TEST(rooms_move_into_a_new_folder_which_can_be_renamed)
{
    g_auto(Sample) sample = open_sample();
    g_autoptr(RsLibraryChange) made = rs_library_plan_new_folder(sample.root, sample.root, "old");
    toggle(made);
    g_autofree char *folder = g_build_filename(sample.root, "old", NULL);
    g_autoptr(RsLibraryChange) moved =
        rs_library_plan_move(sample.root, sample.rooms, folder, NULL);
    toggle(moved);
    g_autoptr(RsLibraryChange) removed = rs_library_plan_remove_folder(sample.root, folder);
    assert_refused(removed, "cannot remove");
    g_autoptr(RsLibraryChange) renamed =
        rs_library_plan_rename_folder(sample.root, folder, "new", NULL);
    toggle(renamed);
    assert_rooms("new/a.room new/b.room");
    toggle(renamed);
    toggle(moved);
    toggle(made);
    assert_as_at_first();
    ck_assert(!g_file_test(folder, G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_room_does_not_move_to_where_it_cannot_be_read)
{
    write_file("lib/wet/markers.json", MARKERS);
    write_file("lib/wet/pond.room", POND);
    g_auto(Sample) sample = open_sample();
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_library_plan_move(sample.root, sample.rooms, sample.root, &error));
    assert_contains(error->message, "pond.room: error: that folder has another marker set");
}
END_TEST

#define TWO_MARKERS(first, second, behaviour)                                                  \
    "{\"markers\": [{\"character\": \"a\", \"name\": \"" first "\", \"colour\": \"#000000\", " \
    "\"behaves_as\": \"" behaviour "\"}, {\"character\": \"b\", \"name\": \"" second "\", "    \
    "\"colour\": \"#000000\", \"behaves_as\": \"" behaviour "\"}]}"

START_TEST(a_room_keeps_its_meaning_under_another_marker_set)
{
    write_file("lib/wet/markers.json", TWO_MARKERS("water", "lava", "pit"));
    write_file("lib/wet/pond.room", "#aab#\r\n");
    write_file("lib/hot/markers.json", TWO_MARKERS("lava", "water", "pit"));
    write_file("lib/dry/markers.json", TWO_MARKERS("water", "lava", "floor"));
    g_autoptr(RsLibrary) library = rs_library_open("lib", NULL);
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    g_ptr_array_add(rooms, (gpointer)rs_library_entry(library, 0));
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_library_plan_move("lib", rooms, "lib/dry", &error));
    assert_contains(error->message, "\"water\" behaves differently");
    g_autoptr(RsLibraryChange) moved = rs_library_plan_move("lib", rooms, "lib/hot", NULL);
    toggle(moved);
    g_autofree char *there = read_file("lib/hot/pond.room");
    ck_assert_str_eq(there, "#bba#\r\n");
    toggle(moved);
    g_autofree char *back = read_file("lib/wet/pond.room");
    ck_assert_str_eq(back, "#aab#\r\n");
}
END_TEST

START_TEST(a_room_is_printed_for_the_marker_set_where_it_goes)
{
    write_file("lib/markers.json", TWO_MARKERS("water", "lava", "pit"));
    write_file("lib/pond.room", "#aab#\n");
    g_autoptr(RsRoom) room = rs_room_load("lib/pond.room", NULL, NULL);
    write_file("lib/markers.json", TWO_MARKERS("lava", "water", "pit"));
    g_autoptr(GBytes) swapped = rs_room_print_checked(room, room->path, NULL);
    ck_assert_mem_eq(g_bytes_get_data(swapped, NULL), "#bba#\n", 6);
    write_file("lib/markers.json", TWO_MARKERS("water", "acid", "pit"));
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_room_print_checked(room, room->path, &error));
    assert_contains(error->message, "pond.room: error: the marker \"lava\" at 3,0 is not in");
}
END_TEST

START_TEST(rooms_follow_a_marker_to_its_new_character_or_its_behaviour)
{
    write_file("lib/markers.json", MARKERS);
    write_file("lib/pond.room", POND);
    g_auto(Sample) sample = open_sample();
    const RsMarkers *old = rs_library_entry(sample.library, 0)->markers;
    RsMarker markers[8];
    memcpy(markers, old->markers, sizeof markers);
    markers[7].character = 'X';
    const int places[] = {0, 1, 2, 3, 4, 5, 6, 7, -1};
    g_autoptr(RsLibraryChange) change =
        rs_library_plan_markers(sample.root, old, markers, 8, places, NULL);
    toggle(change);
    assert_file("lib/pond.room", "####\n#X##\n####\n");
    assert_file("lib/a.room", HALL);
    g_autoptr(RsRoom) room = rs_room_load("lib/pond.room", NULL, NULL);
    ck_assert_str_eq(room->markers->markers[rs_room_get(room, 1, 1)].name, "water");
    toggle(change);
    assert_file("lib/pond.room", POND);
    assert_file("lib/markers.json", MARKERS);
}
END_TEST

START_TEST(the_first_custom_marker_makes_the_file_and_a_clash_is_refused)
{
    g_auto(Sample) sample = open_sample();
    const RsMarkers *old = rs_library_entry(sample.library, 0)->markers;
    RsMarker markers[8];
    memcpy(markers, old->markers, sizeof markers);
    markers[7] = (RsMarker){'#', "lava", 0xff4400, RS_PIT};
    const int places[] = {0, 1, 2, 3, 4, 5, 6};
    ck_assert_ptr_null(rs_library_plan_markers(sample.root, old, markers, 8, places, NULL));
    markers[7].character = 'L';
    g_autoptr(RsLibraryChange) change =
        rs_library_plan_markers(sample.root, old, markers, 8, places, NULL);
    toggle(change);
    g_autoptr(RsMarkers) saved = rs_markers_for_folder("lib", NULL);
    ck_assert_int_eq(rs_markers_by_name(saved, "lava"), 7);
}
END_TEST

TEST_SUITE(no_two_names_differ_only_in_letter_case,
           a_room_keeps_its_meaning_under_another_marker_set,
           a_room_is_printed_for_the_marker_set_where_it_goes, any_name_gives_a_harmless_file,
           patterns_keep_the_old_name_or_number_the_rooms, a_new_room_is_empty_and_replaces_nothing,
           undoing_a_new_room_loses_nothing_painted_since, duplicates_differ_only_in_name,
           a_copy_of_a_copy_is_numbered, renaming_changes_header_and_file_and_comes_back,
           a_change_that_meets_a_file_in_its_way_changes_nothing,
           undo_refuses_to_wipe_out_a_later_edit, trashed_rooms_are_in_the_trash_and_come_back,
           without_a_system_trash_the_library_keeps_its_own,
           rooms_move_into_a_new_folder_which_can_be_renamed,
           a_room_does_not_move_to_where_it_cannot_be_read,
           rooms_follow_a_marker_to_its_new_character_or_its_behaviour,
           the_first_custom_marker_makes_the_file_and_a_clash_is_refused)
