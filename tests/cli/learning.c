#include "learning.h"

#include "render/render.h"

RsTheme *learned_theme(void)
{
    g_autoptr(GError) error = NULL;
    RsTheme *theme = rs_theme_open("out/themes/look", NULL, &error);
    assert_ok(error);
    return theme;
}

RsImage *draw(const RsRoom *room, const RsTheme *theme)
{
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    return rs_render(finished, rs_room_bounds(room));
}

RsImage *draw_file(const char *path, const RsTheme *theme)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRoom) room = rs_room_load(path, NULL, &error);
    assert_ok(error);
    return draw(room, theme);
}

char *learn(const char *path, const char *legend, const char *flag)
{
    write_file("legend.json", legend);
    g_auto(Run) run = run_roomsmith("import", path, "--out", "out", "--legend", "legend.json",
                                    "--learn", "look", flag);
    ck_assert_msg(run.status == 0, "%s: %s", path, run.err);
    return g_strdup(run.out);
}

void add_example(const RsRoom *room, int number)
{
    g_autofree char *path = g_strdup_printf("rooms/%d.room", number);
    ck_assert(save_room(room, path, NULL));
}

char *learn_from_exports(void)
{
    g_auto(Run) export =
        run_roomsmith("export", "rooms", "--theme", "test", "--format", "tmx", "--out", "maps");
    ck_assert_msg(export.status == 0, "%s", export.err);
    return learn("maps", "{}", "--no-pins");
}

RsImage *draw_learned(const char *path)
{
    g_autoptr(RsTheme) theme = learned_theme();
    return draw_file(path, theme);
}
