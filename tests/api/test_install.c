/* Installs into the test's own folder, and uses only what is there. */
#include "support/support.h"

/* A program that links an instrumented library has to be instrumented too. */
#if defined(__SANITIZE_ADDRESS__)
#define SANITIZE "-fsanitize=address,undefined"
#elif defined(__SANITIZE_THREAD__)
#define SANITIZE "-fsanitize=thread"
#else
#define SANITIZE ""
#endif

/* Runs shell commands that must succeed, and gives what they print. */
static char *shell(const char *commands)
{
    g_auto(Run) run = run_program("bash", "-e", "-o", "pipefail", "-c", commands);
    ck_assert_msg(run.status == 0, "%s\n%.1500s%.1500s", commands, run.out, run.err);
    return g_steal_pointer(&run.out);
}

static void assert_prints(const char *commands, const char *part)
{
    g_autofree char *out = shell(commands);
    assert_contains(out, part);
}

/* Leaves the installation in ./prefix, which is not where it was configured to be. */
static void install(void)
{
    need_program("meson");
    g_setenv("BUILD", built_path("."), TRUE);
    g_setenv("SOURCE", source_path("."), TRUE);
    g_unsetenv("ROOMSMITH_DATA");
    g_unsetenv("LD_LIBRARY_PATH");
    g_free(shell("meson install -C \"$BUILD\" --no-rebuild --quiet --destdir \"$PWD/stage\"\n"
                 "mv \"$(dirname \"$(find stage -path '*/bin/roomsmith')\")\" bin\n"
                 "mv \"$(dirname \"$(find stage -type d -name include)\")\" prefix\n"
                 "mv bin prefix/bin"));
}

START_TEST(the_installed_program_does_the_main_job_with_its_own_data)
{
    install();
    assert_prints("cd prefix/share/roomsmith; cp -r themes/forest themes/only-here; cd ../../..\n"
                  "prefix/bin/roomsmith check prefix/share/roomsmith/rooms\n"
                  "prefix/bin/roomsmith export prefix/share/roomsmith/rooms --theme only-here"
                  " --format png,tmx --out out\n"
                  "test $(find out -name '*.tmx' | wc -l) = $(find \"$SOURCE/rooms\" -name "
                  "'*.room' -not -path '*/parts/*' | wc -l)\n"
                  "test -x prefix/bin/roomsmith-editor && echo done",
                  "done");
}
END_TEST

START_TEST(the_example_builds_against_the_installed_library)
{
    install();
    write_file("a.room", "####\n#SE#\n####\n");
    write_file("a.dungeon.json", "{\"levels\": [{\"architect\": \"cellular\"}]}");
    g_autofree char *out = shell(
        "export PKG_CONFIG_LIBDIR=$(dirname $(find prefix -name roomsmith.pc)) PKG_CONFIG_PATH=\n"
        "ask() { pkg-config --define-variable=prefix=prefix \"$@\" roomsmith; }\n"
        "test $(wc -l < \"$SOURCE/docs/examples/game.c\") -lt 60\n"
        "cc -std=c99 -Wall -Wextra -Werror -pedantic " SANITIZE " \"$SOURCE/docs/examples/game.c\""
        " -o prefix/bin/game $(ask --cflags --libs)\n"
        "LD_LIBRARY_PATH=$(ask --variable=libdir) prefix/bin/game a.room forest a.dungeon.json");
    assert_contains(out, "4x3 cells\n");
    assert_contains(out, "start at 24,24\n");
    assert_contains(out, "Level 1: ");
}
END_TEST

START_TEST(the_library_exports_its_header_and_no_more_and_links_no_gtk)
{
    install();
    g_autofree char *declared = shell("grep -v '^ *[/]\\?\\*' prefix/include/roomsmith.h | grep -o "
                                      "'roomsmith_[a-z_]*(' | tr -d '(' | sort -u");
    g_autofree char *exported =
        shell("nm -D --defined-only $(find prefix -name libroomsmith.so) | cut -d' ' -f3 | sort");
    assert_contains(declared, "roomsmith_resolve\n");
    ck_assert_str_eq(exported, declared);
    g_autofree char *linked =
        shell("ldd prefix/bin/roomsmith $(find prefix -name libroomsmith.so)");
    ck_assert_ptr_null(strstr(linked, "gtk"));
}
END_TEST

START_TEST(the_man_page_and_the_completion_know_the_verbs_and_flags)
{
    install();
    assert_prints("cat prefix/share/man/man1/roomsmith-editor.1", "\\-\\-split=WxH");
    assert_prints(". prefix/share/bash-completion/completions/roomsmith\n"
                  "tab() { COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1))\n"
                  "  _roomsmith \"$1\" \"${@: -1}\" \"${@: -2:1}\"; echo \"${COMPREPLY[*]}\"; }\n"
                  "PATH=$PWD/prefix/bin:$PATH\n"
                  "tab roomsmith imp; tab roomsmith import --l; tab roomsmith export --theme fo",
                  "import\n--legend --layer --learn\nforest\n");
}
END_TEST

START_TEST(the_desktop_knows_rooms_and_the_editor)
{
    need_program("desktop-file-validate");
    need_program("update-mime-database");
    install();
    assert_prints("cd prefix/share; desktop-file-validate applications/*.desktop\n"
                  "test -f icons/hicolor/scalable/apps/$(sed -n 's/^Icon=//p' applications/*).svg\n"
                  "test -f metainfo/app.roomsmith.Roomsmith.metainfo.xml\n"
                  "update-mime-database mime; grep $(sed -n 's/^MimeType=\\(.*\\);/\\1/p' "
                  "applications/*) mime/globs2",
                  ":*.room");
}
END_TEST

TEST_SUITE(the_installed_program_does_the_main_job_with_its_own_data,
           the_example_builds_against_the_installed_library,
           the_library_exports_its_header_and_no_more_and_links_no_gtk,
           the_man_page_and_the_completion_know_the_verbs_and_flags,
           the_desktop_knows_rooms_and_the_editor)
