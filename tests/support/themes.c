/* Themes for tests. */
#include "support.h"

RsTheme *bundled_theme(const char *name)
{
    g_autoptr(GError) error = NULL;
    RsTheme *theme = rs_theme_open(name, NULL, &error);
    assert_ok(error);
    return theme;
}

RsTheme *try_theme_from_text(const char *text, GError **error)
{
    if (!g_file_test("test/sheet.png", G_FILE_TEST_EXISTS))
        write_test_sheet("test/sheet.png", 256, 256);
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    write_file("test/" RS_THEME_FILE, json);
    return rs_theme_load("test/" RS_THEME_FILE, error);
}

RsTheme *theme_from_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    RsTheme *theme = try_theme_from_text(text, &error);
    assert_ok(error);
    return theme;
}
