/* Drives the real roomsmith-editor, on an Xvfb of its own, with xdotool.
 *
 * A probe that is loaded into the editor lists what is on screen, so tests name controls as a
 * person would. A `name` is the text of a label or entry, a tooltip, a placeholder, an id from a
 * template, or a widget's type; a trailing "*" matches any rest. Only the topmost dialog or menu
 * and what is not covered by a modal one counts.
 *
 * Every call that sends input returns once the editor has handled it. Every wait fails the test
 * after a while, with a list of what is on screen. HOME is "home" in the test's own folder. */
#pragma once

#include "support/support.h"

typedef struct Driver Driver;

/* Starts the editor on `path`, or on nothing when that is NULL, in a window of 1280x720, and waits
 * until it shows. */
Driver *driver_start(const char *path);
/* The same with more environment, NULL-terminated: "GDK_SCALE=2". */
Driver *driver_start_with(const char *path, const char *const *environment);
/* Ends the editor and the display. It fails the test if the editor crashed or printed a warning. */
void driver_stop(Driver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, driver_stop)

/* Ends the editor with SIGKILL. */
void driver_kill(Driver *driver);
/* Waits until the editor has ended by itself, with status 0. */
void driver_wait_exit(Driver *driver);
gboolean driver_has_ended(Driver *driver);
/* Starts it again, on the same display, after either of those. */
void driver_restart(Driver *driver, const char *path);

/* The value of DISPLAY, for other programs. */
const char *driver_display(Driver *driver);

/* Keys as xdotool names them, with spaces between: "ctrl+s", "b 3 Return". */
void driver_keys(Driver *driver, const char *keys);
/* One key, `count` times at the keyboard's repeat rate. */
void driver_hold(Driver *driver, const char *key, int count);
void driver_type(Driver *driver, const char *text);
/* Any xdotool command line, split at spaces: "mousemove 10 20 click 3". */
void driver_xdotool(Driver *driver, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Waits for a control, and gives its place on the screen. */
RsRect driver_find(Driver *driver, const char *name);
/* Waits until it is there and sensitive, and clicks its middle. */
void driver_click(Driver *driver, const char *name);
/* Clicks an entry and types over its text. */
void driver_fill(Driver *driver, const char *name, const char *text);
gboolean driver_shows(Driver *driver, const char *name);
/* The same as of the last input or wait, without looking again. */
gboolean driver_showed(Driver *driver, const char *name);
/* The places of the sensitive controls, as RsRect, whose type matches `wanted`. */
GArray *driver_controls(Driver *driver, const GRegex *wanted);
void driver_wait_gone(Driver *driver, const char *name);
/* Answers the file chooser that is opening. */
void driver_choose_file(Driver *driver, const char *path);

/* The middle of a cell of the largest viewport on the screen. */
RsPoint driver_cell(Driver *driver, int x, int y);
/* Buttons are 1 for left, 2 for middle and 3 for right. */
void driver_click_cell(Driver *driver, int button, int x, int y);
void driver_drag_cells(Driver *driver, int button, int x0, int y0, int x1, int y1);

/* Waits until the file exists and holds `part`, which may be NULL. */
void driver_wait_file(Driver *driver, const char *path, const char *part);
/* Waits for any condition: DRIVER_WAIT(driver, count_files("out") == 3); */
#define DRIVER_WAIT(driver, condition)                         \
    for (gint64 since = g_get_monotonic_time(); !(condition);) \
    driver_keep_waiting((driver), since, #condition)
void driver_keep_waiting(Driver *driver, gint64 since, const char *what);

/* The whole screen. */
RsImage *driver_screenshot(Driver *driver);
/* The colour at a place on the screen, as 0xrrggbb. */
guint32 driver_colour(Driver *driver, RsPoint place);
/* Writes the screen to $ROOMSMITH_SHOTS/NAME.png, if that variable is set. */
void driver_save_shot(Driver *driver, const char *name);
