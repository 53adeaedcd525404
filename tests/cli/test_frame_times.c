#include "support/support.h"

static void write_theme(const char *duration)
{
    write_test_sheet("t/s.png", 64, 16);
    g_autofree char *text = g_strdup_printf(
        "{'format': 1, 'sheets': {'s': {'image': 's.png'}}, 'markers': {'floor': {'tile': 'eye'}},"
        " 'tiles': {'eye': {'frames': [[0, 0], [1, 0]], 'duration': %s}}}",
        duration);
    write_file("t/theme.json", g_strdelimit(text, "'", '"'));
    write_file("r.room", "..\n");
}

START_TEST(every_export_keeps_the_time_of_each_frame)
{
    static const char *const formats[][3] = {
        {"tmx", "duration=\"900\"", "duration=\"100\""},
        {"tmj", "\"duration\": 900", "\"duration\": 100"},
        {"json", "\"duration\": 900", "\"durations\": [900, 100]"},
        {"ldtk", "\\\"duration\\\": 900", "\\\"durations\\\": [900, 100]"},
        {"godot", "frame_0/duration = 0.9", "frame_1/duration = 0.1"},
        {"csv", ",2,900", ",1,100"},
    };
    write_theme("[900, 100]");
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        const char *format = formats[i][0];
        g_auto(Run) run = run_roomsmith("export", "r.room", "--theme", "./t", "--format", format,
                                        "--out", format);
        ck_assert_msg(run.status == 0, "%s", run.err);
        for (int frame = 1; frame <= 2; frame++) {
            g_auto(Run) found = run_program("grep", "-rqF", formats[i][frame], format);
            ck_assert_msg(found.status == 0, "%s lacks %s", format, formats[i][frame]);
        }
    }
}
END_TEST

START_TEST(a_list_of_times_must_fit_the_frames)
{
    write_theme("[900, 100, 5]");
    g_auto(Run) run = run_roomsmith("check", "r.room", "--theme", "./t");
    assert_contains(run.err, "lists 3 times for 2 frames");
}
END_TEST

TEST_SUITE(every_export_keeps_the_time_of_each_frame, a_list_of_times_must_fit_the_frames)
