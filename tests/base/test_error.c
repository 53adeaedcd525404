#include "base/error.h"
#include "support/support.h"

#include <errno.h>

START_TEST(a_copy_keeps_place_and_cause_whatever_the_file_is_called)
{
    g_autoptr(GError) error = NULL;
    rs_error_at(&error, "error: 1:2.room", 3, 4, "no %s", "grid");
    g_autoptr(GError) copy = g_error_copy(error);
    g_clear_error(&error);
    RsErrorPlace place = rs_error_place(copy);
    ck_assert_str_eq(copy->message, "error: 1:2.room:3:4: error: no grid");
    ck_assert_str_eq(rs_error_cause(copy), "no grid");
    ck_assert_str_eq(place.file, "error: 1:2.room");
    ck_assert(place.line == 3 && place.column == 4);
}
END_TEST

START_TEST(an_error_gets_its_place_later)
{
    g_autoptr(GError) error = NULL;
    rs_error_at(&error, NULL, 0, 0, "too wide");
    ck_assert(!rs_error_locate(&error, "a.tmx", 7, 0));
    ck_assert_str_eq(error->message, "a.tmx:7: error: too wide");
    ck_assert(!rs_error_locate(NULL, "a.tmx", 7, 0));
}
END_TEST

START_TEST(the_systems_reason_names_no_file)
{
    g_autoptr(GError) error = NULL;
    ck_assert(!g_file_set_contents("absent/file", "", 0, &error));
    ck_assert_str_eq(rs_error_system_reason(error), g_strerror(ENOENT));
    ck_assert_ptr_null(rs_error_place(error).file);
}
END_TEST

TEST_SUITE(a_copy_keeps_place_and_cause_whatever_the_file_is_called, an_error_gets_its_place_later,
           the_systems_reason_names_no_file)
