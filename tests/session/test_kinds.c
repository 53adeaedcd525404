#include "support/support.h"

#include "base/error.h"
#include "session/library/kinds_document.h"
#include "session/session.h"

#define KINDS                                                                                     \
    "{\n  // Ours.\n  \"kinds\": {\"a\": {\"fields\": {\"x\": \"int\", \"y\": \"int\"}}, \"b\": " \
    "{}}\n}\n"
#define GRID "---\n####\n+..#\n####\n"
#define ROOM "format: 2\nobject: a 1,1 x=1 y=2\nobject: b 2,1\n" GRID

static RsSession *open_session(void)
{
    RsSession *session = rs_session_new();
    g_autofree char *room = NULL;
    ck_assert(rs_session_open(session, "lib", &room, NULL));
    ck_assert(rs_session_open_room(session, "lib/a.room", NULL));
    return session;
}

static RsSession *start(void)
{
    write_file("lib/kinds.json", KINDS);
    write_file("lib/a.room", ROOM);
    return open_session();
}

static RsKindsDocument *open_kinds(RsSession *session)
{
    const char *root = rs_session_library(session)->root;
    return rs_kinds_document_open(session->documents, root, root, NULL);
}

static void edit(RsKindsDocument *document, RsKindsEdit edit)
{
    g_autoptr(GError) error = NULL;
    rs_kinds_document_edit(document, &edit, &error);
    assert_ok(error);
}

static void toggle(RsSession *session, RsLibraryChange *change)
{
    ck_assert(rs_library_history_begin(session->history, change));
    ck_assert(rs_library_change_toggle(change, NULL));
    rs_library_history_end(session->history, TRUE);
}

static void save_with_rooms(RsSession *session, RsKindsDocument *document)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsKindsChange) change = rs_kinds_document_change(document, NULL);
    g_autoptr(RsBulk) bulk =
        rs_kinds_change_plan(change, rs_session_library(session)->root, &error);
    assert_ok(error);
    rs_documents_close(session->documents, document);
    toggle(session, rs_library_plan_kinds(change, bulk));
}

static void assert_file(const char *path, const char *expected)
{
    g_autofree char *text = read_file(path);
    ck_assert_str_eq(text, expected);
}

START_TEST(names_can_be_swapped_and_open_rooms_follow)
{
    static const char *const swaps[][3] = {{NULL, "a", "t"}, {NULL, "b", "a"}, {"t", "x", "z"},
                                           {NULL, "t", "b"}, {"b", "y", "x"},  {"b", "z", "y"}};
    g_autoptr(RsSession) session = start();
    RsKindsDocument *document = open_kinds(session);
    for (gsize i = 0; i < G_N_ELEMENTS(swaps); i++)
        edit(document, (RsKindsEdit){RS_KINDS_RENAME, swaps[i][0] ? RS_KINDS_FIELD : RS_KINDS_KIND,
                                     swaps[i][0], swaps[i][1], swaps[i][2]});
    edit(document, (RsKindsEdit){RS_KINDS_REMOVE, RS_KINDS_KIND, NULL, "a"});
    rs_document_step(document, -1);
    save_with_rooms(session, document);
    assert_file("lib/a.room", "format: 2\nobject: b 1,1 y=1 x=2\nobject: a 2,1\n" GRID);
    const RsRoom *room = rs_session_room(session);
    ck_assert_str_eq(g_array_index(room->objects, RsObject, 0).kind, "b");
    ck_assert_ptr_nonnull(rs_kind_field(rs_kinds_find(room->markers->kinds, "b"), "x"));
    toggle(session, rs_library_history_to_undo(session->history));
    assert_file("lib/a.room", ROOM);
    assert_file("lib/kinds.json", KINDS);
}
END_TEST

START_TEST(a_draft_remembers_what_was_renamed)
{
    RsSession *first = start();
    edit(open_kinds(first), (RsKindsEdit){RS_KINDS_RENAME, RS_KINDS_KIND, NULL, "a", "orc"});
    rs_session_close(first);
    g_object_unref(first);
    g_autoptr(RsSession) session = open_session();
    g_autoptr(GError) error = NULL;
    ck_assert(!rs_document_save(open_kinds(session), &error));
    assert_contains(error->message, "the rooms must change too");
    save_with_rooms(session, open_kinds(session));
    assert_file("lib/a.room", "format: 2\nobject: orc 1,1 x=1 y=2\nobject: b 2,1\n" GRID);
    g_autofree char *kinds = read_file("lib/kinds.json");
    assert_contains(kinds, "// Ours.\n  \"kinds\": {\"orc\"");
    ck_assert_ptr_null(strstr(kinds, RS_KINDS_STEPS));
}
END_TEST

START_TEST(every_key_can_be_set_and_additions_are_saved_alone)
{
    static const char *const keys[][2] = {
        {"extends", "a"},      {"shape", "area"},  {"size", "3x2"},   {"on", "pit, floor"},
        {"colour", "#102030"}, {"group", "Traps"}, {"icon", "b.png"}, {"scene", "res://b.tscn"}};
    g_autoptr(RsSession) session = start();
    RsKindsDocument *document = open_kinds(session);
    g_autofree char *name = rs_kinds_document_add(document, RS_KINDS_KIND, NULL, NULL);
    edit(document, (RsKindsEdit){RS_KINDS_RENAME, RS_KINDS_KIND, NULL, name, "c"});
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        edit(document,
             (RsKindsEdit){RS_KINDS_SET, RS_KINDS_KIND, NULL, "c", keys[i][1], keys[i][0]});
    edit(document, (RsKindsEdit){RS_KINDS_SET, RS_KINDS_FIELD, "a", "x", "9", "max"});
    edit(document, (RsKindsEdit){RS_KINDS_SET, RS_KINDS_FIELD, "c", "x", "4", "default"});
    RsKindsEdit too_much = {RS_KINDS_SET, RS_KINDS_FIELD, "c", "x", "10", "default"};
    RsKindsEdit circle = {RS_KINDS_SET, RS_KINDS_KIND, NULL, "a", "c", "extends"};
    ck_assert(!rs_kinds_document_edit(document, &too_much, NULL));
    ck_assert(!rs_kinds_document_edit(document, &circle, NULL));
    ck_assert(rs_document_save(document, NULL));
    g_autoptr(RsKinds) kinds = rs_kinds_load("lib/kinds.json", NULL);
    const RsKind *kind = rs_kinds_find(kinds, "c");
    ck_assert(kind->is_area && kind->size.x == 3 && kind->colour == 0x102030);
    ck_assert_str_eq(kind->on[1], "floor");
    ck_assert_str_eq(kind->group, "Traps");
    ck_assert_str_eq(rs_kind_field(kind, "x")->fallback, "4");
    ck_assert(rs_kind_field(kind, "x")->max == 9);
}
END_TEST

static gboolean has_unknown_kind(RsSession *session)
{
    const RsRoomItem *item = rs_session_catalog(session)->items->pdata[0];
    return item->summary && item->summary->codes & RS_PROBLEM_BIT(RS_PROBLEM_UNKNOWN_KIND);
}

START_TEST(a_change_on_disk_reaches_the_library_and_the_room_and_conflicts)
{
    g_autoptr(RsSession) session = start();
    while (rs_catalog_unread(rs_session_catalog(session)) > 0)
        g_main_context_iteration(NULL, TRUE);
    ck_assert(!has_unknown_kind(session));
    RsKindsDocument *document = open_kinds(session);
    edit(document, (RsKindsEdit){RS_KINDS_ADD, RS_KINDS_KIND, NULL, "c"});
    write_file("lib/kinds.json", "{\"kinds\": {\"b\": {}}}");
    while (!has_unknown_kind(session))
        g_main_context_iteration(NULL, TRUE);
    ck_assert_ptr_null(rs_kinds_find(rs_session_room(session)->markers->kinds, "a"));
    g_autoptr(GError) error = NULL;
    ck_assert(!rs_document_save(document, &error));
    ck_assert_int_eq(error->code, RS_ERROR_CHANGED);
}
END_TEST

TEST_SUITE(names_can_be_swapped_and_open_rooms_follow, a_draft_remembers_what_was_renamed,
           every_key_can_be_set_and_additions_are_saved_alone,
           a_change_on_disk_reaches_the_library_and_the_room_and_conflicts)
