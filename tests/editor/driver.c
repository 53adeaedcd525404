#include "driver.h"

#include "io/png_write.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define PATIENCE (40 * G_TIME_SPAN_SECOND)
#define FIRST_NAME 5

struct Driver {
    GPid display, editor;
    char *folder; /* the driver's own files */
    GStrv environment;
    GStrv widgets; /* the probe's last answer */
    gboolean saw_chooser;
};

static char *own_file(const Driver *driver, const char *name)
{
    return g_build_filename(driver->folder, name, NULL);
}

/* A test that fails takes its processes with it. */
static void end_with_parent(gpointer data)
{
    prctl(PR_SET_PDEATHSIG, GPOINTER_TO_INT(data));
}

static void set_variable(Driver *driver, const char *name, const char *value)
{
    driver->environment = g_environ_setenv(driver->environment, name, value, TRUE);
}

static void start_display(Driver *driver, int scale)
{
    g_autofree char *screen = g_strdup_printf("%dx%dx24", 1280 * scale, 720 * scale);
    const char *argv[] = {"Xvfb",     "-displayfd", "1",   "-screen", "0",
                          screen,     "-nolisten",  "tcp", "-fbdir",  driver->folder,
                          "-noreset", "-extension", "GLX", NULL};
    g_autoptr(GError) error = NULL;
    int out = -1;
    g_spawn_async_with_pipes(
        NULL, (char **)argv, NULL,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
        end_with_parent, GINT_TO_POINTER(SIGTERM), &driver->display, NULL, &out, NULL, &error);
    assert_ok(error);
    char name[16] = ":";
    for (int i = 1; i < 15 && read(out, &name[i], 1) == 1 && name[i] != '\n';)
        i++;
    close(out);
    ck_assert_msg(name[1], "Xvfb did not start");
    set_variable(driver, "DISPLAY", g_strchomp(name));
}

static void prepare_environment(Driver *driver)
{
    static const char *const settings[][2] = {
        {"GDK_BACKEND", "x11"},      {"GSK_RENDERER", "cairo"},
        {"GDK_DEBUG", "gl-disable"}, {"GTK_A11Y", "none"},
        {"GIO_USE_VFS", "local"},    {"GSETTINGS_BACKEND", "memory"},
        {"LC_ALL", "C.UTF-8"},       {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"ADW_DISABLE_PORTAL", "1"}, {"GIO_USE_VOLUME_MONITOR", "unix"},
    };
    static const char *const unset[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME",   "XDG_STATE_HOME",
                                        "XDG_CACHE_HOME",  "WAYLAND_DISPLAY", "GDK_SCALE"};
    driver->environment = g_get_environ();
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        set_variable(driver, settings[i][0], settings[i][1]);
    for (gsize i = 0; i < G_N_ELEMENTS(unset); i++)
        driver->environment = g_environ_unsetenv(driver->environment, unset[i]);
    g_autofree char *home = g_canonicalize_filename("home", NULL);
    g_autofree char *answer = own_file(driver, "widgets");
    g_autofree char *module = own_file(driver, "libprobe.so");
    g_autofree char *leaks = g_strconcat("exitcode=0:print_suppressions=0:suppressions=",
                                         source_path("tests/editor/leaks.supp"), NULL);
    g_mkdir(home, 0700);
    ck_assert_msg(g_file_test(built_path("tests/libprobe.so"), G_FILE_TEST_EXISTS),
                  "build tests/libprobe.so first");
    ck_assert_int_eq(symlink(built_path("tests/libprobe.so"), module), 0);
    set_variable(driver, "HOME", home);
    set_variable(driver, "XDG_RUNTIME_DIR", driver->folder);
    set_variable(driver, "GIO_EXTRA_MODULES", driver->folder);
    set_variable(driver, "ROOMSMITH_PROBE", answer);
    set_variable(driver, "LSAN_OPTIONS", leaks);
}

/* check cuts long messages short, so the details go to standard error. */
G_NORETURN static void give_up(Driver *driver, const char *what)
{
    g_autofree char *path = own_file(driver, "log");
    g_autofree char *log = read_file(path);
    g_printerr("--- %s\n%.6000s--- on screen: ", what, log);
    for (char **line = driver->widgets; line && *line && **line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
        for (char **name = fields + FIRST_NAME + 1; *name; name++)
            g_printerr("%.100s | ", *name);
    }
    g_printerr("\n");
    driver_save_shot(driver, "failure");
    ck_abort_msg("%.500s", what);
    abort();
}

/* GLib drops its first table of quarks once it has many, and GTK's file chooser leaks strings.
 * Their stacks end at g_malloc like any other, so no suppression can name them: the table is known
 * by its size, and an editor that showed the chooser is not judged on leaks. */
static void pass_over_toolkit_leaks(const Driver *driver, char *log)
{
    char *report = strstr(log, "ERROR: LeakSanitizer: detected memory leaks");
    if (report && (driver->saw_chooser || !strstr(report, "SUMMARY") ||
                   strstr(report, ": 16384 byte(s) leaked in 1 allocation(s)")))
        *report = '\0';
}

static void check_log(Driver *driver)
{
    g_autofree char *path = own_file(driver, "log");
    g_autofree char *log = read_file(path);
    pass_over_toolkit_leaks(driver, log);
    /* GTK miscounts presses when a popover's grab begins or ends during one, in any program. */
    if (g_regex_match_simple("WARNING(?!.*: Broken accounting of active state for widget )|"
                             "CRITICAL|ERROR|runtime error",
                             log, 0, 0))
        give_up(driver, "the editor printed a warning");
}

gboolean driver_has_ended(Driver *driver)
{
    int status = 0;
    if (driver->editor && waitpid(driver->editor, &status, WNOHANG) == driver->editor) {
        driver->editor = 0;
        if (status != 0)
            give_up(driver, "the editor failed");
    }
    return !driver->editor;
}

static void nap(Driver *driver, gint64 since, const char *what)
{
    if (g_get_monotonic_time() - since > PATIENCE) {
        g_autofree char *text = g_strconcat("waited in vain for ", what, NULL);
        give_up(driver, text);
    }
    g_usleep(5000);
}

/* Waits until the editor has caught up, and learns what it shows. */
static void look(Driver *driver)
{
    g_autofree char *answer = own_file(driver, "widgets");
    g_autofree char *question = own_file(driver, "widgets.ask");
    g_autofree char *list = NULL;
    g_remove(answer);
    g_close(g_creat(question, 0600), NULL);
    gint64 since = g_get_monotonic_time();
    while (!driver_has_ended(driver) && !g_file_get_contents(answer, &list, NULL, NULL))
        nap(driver, since, "the editor to answer");
    driver->saw_chooser |= list && strstr(list, "\tGtkFileChooserWidget");
    g_strfreev(driver->widgets);
    driver->widgets = g_strsplit(list ? list : "", "\n", -1);
    check_log(driver);
}

void driver_keep_waiting(Driver *driver, gint64 since, const char *what)
{
    g_usleep(20000);
    nap(driver, since, what);
    look(driver);
}

void driver_restart(Driver *driver, const char *path)
{
    g_autofree char *log_path = own_file(driver, "log");
    driver->saw_chooser = FALSE;
    int log = g_creat(log_path, 0600);
    const char *argv[] = {built_path("roomsmith-editor"), path, NULL};
    g_autoptr(GError) error = NULL;
    g_spawn_async_with_fds(NULL, (char **)argv, driver->environment, G_SPAWN_DO_NOT_REAP_CHILD,
                           end_with_parent, GINT_TO_POINTER(SIGKILL), &driver->editor, -1, log, log,
                           &error);
    g_close(log, NULL);
    assert_ok(error);
    look(driver);
    look(driver);
}

Driver *driver_start_with(const char *path, const char *const *environment)
{
    need_program("Xvfb");
    need_program("xdotool");
    Driver *driver = g_new0(Driver, 1);
    g_autofree char *name = g_strdup(".driver-XXXXXX");
    driver->folder = g_canonicalize_filename(g_mkdtemp(name), NULL);
    prepare_environment(driver);
    for (; environment && *environment; environment++) {
        g_auto(GStrv) pair = g_strsplit(*environment, "=", 2);
        set_variable(driver, pair[0], pair[1]);
    }
    start_display(driver, g_environ_getenv(driver->environment, "GDK_SCALE") ? 2 : 1);
    driver_restart(driver, path);
    return driver;
}

Driver *driver_start(const char *path)
{
    return driver_start_with(path, NULL);
}

void driver_kill(Driver *driver)
{
    ck_assert(!driver_has_ended(driver));
    check_log(driver);
    kill(driver->editor, SIGKILL);
    waitpid(driver->editor, NULL, 0);
    driver->editor = 0;
}

void driver_wait_exit(Driver *driver)
{
    for (gint64 since = g_get_monotonic_time(); !driver_has_ended(driver);)
        nap(driver, since, "the editor to end");
    check_log(driver);
}

void driver_stop(Driver *driver)
{
    if (!driver_has_ended(driver))
        kill(driver->editor, SIGTERM);
    driver_wait_exit(driver);
    kill(driver->display, SIGTERM);
    waitpid(driver->display, NULL, 0);
    g_strfreev(driver->environment);
    g_strfreev(driver->widgets);
    g_free(driver->folder);
    g_free(driver);
}

const char *driver_display(Driver *driver)
{
    return g_environ_getenv(driver->environment, "DISPLAY");
}

static void send_input(Driver *driver, const char *const *argv)
{
    int status = 0;
    g_autoptr(GError) error = NULL;
    g_spawn_sync(NULL, (char **)argv, driver->environment, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                 NULL, &status, &error);
    assert_ok(error);
    ck_assert_int_eq(status, 0);
    look(driver);
}

void driver_xdotool(Driver *driver, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strconcat("xdotool ", rest, NULL);
    g_auto(GStrv) argv = g_strsplit(line, " ", -1);
    send_input(driver, (const char *const *)argv);
}

void driver_keys(Driver *driver, const char *keys)
{
    g_auto(GStrv) list = g_strsplit(keys, " ", -1);
    for (char **key = list; *key; key++)
        driver_xdotool(driver, "key --delay 0 %s", *key);
}

void driver_hold(Driver *driver, const char *key, int count)
{
    driver_xdotool(driver, "key --delay 0 --repeat %d --repeat-delay 30 %s", count, key);
}

void driver_type(Driver *driver, const char *text)
{
    send_input(driver, (const char *const[]){"xdotool", "type", "--delay", "4", "--", text, NULL});
}

static int number(const char *text)
{
    return (int)g_ascii_strtoll(text, NULL, 10);
}

static gboolean is_called(GStrv fields, const char *name)
{
    gsize length = strlen(name);
    for (char **field = fields + FIRST_NAME; *field; field++)
        if (name[length - 1] == '*' ? strncmp(*field, name, length - 1) == 0
                                    : g_str_equal(*field, name))
            return TRUE;
    return FALSE;
}

static RsRect place_of(GStrv fields)
{
    return (RsRect){number(fields[0]), number(fields[1]), number(fields[2]), number(fields[3])};
}

/* The last one counts: a page's before the header bar's, and a button before its dialog's title. */
static gboolean locate(Driver *driver, const char *name, gboolean sensitive, RsRect *place)
{
    *place = (RsRect){0};
    for (char **line = driver->widgets; *line && **line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
        if (is_called(fields, name) && (!sensitive || number(fields[4])) &&
            !rs_rect_is_empty(place_of(fields)))
            *place = place_of(fields);
    }
    return !rs_rect_is_empty(*place);
}

static RsRect wait_for(Driver *driver, const char *name, gboolean sensitive)
{
    RsRect place;
    look(driver);
    for (gint64 since = g_get_monotonic_time(); !locate(driver, name, sensitive, &place);)
        driver_keep_waiting(driver, since, name);
    return place;
}

RsRect driver_find(Driver *driver, const char *name)
{
    return wait_for(driver, name, FALSE);
}

static void click_at(Driver *driver, int button, int x, int y)
{
    driver_xdotool(driver, "mousemove %d %d mousedown %d mouseup %d", x, y, button, button);
}

void driver_click(Driver *driver, const char *name)
{
    RsRect place = wait_for(driver, name, TRUE);
    click_at(driver, 1, place.x + place.width / 2, place.y + place.height / 2);
}

void driver_fill(Driver *driver, const char *name, const char *text)
{
    RsRect place = wait_for(driver, name, TRUE);
    click_at(driver, 1, place.x + MIN(place.width / 2, 16), place.y + place.height / 2);
    driver_keys(driver, *text ? "ctrl+a" : "ctrl+a BackSpace");
    driver_type(driver, text);
}

gboolean driver_showed(Driver *driver, const char *name)
{
    RsRect place;
    return locate(driver, name, FALSE, &place);
}

gboolean driver_shows(Driver *driver, const char *name)
{
    look(driver);
    return driver_showed(driver, name);
}

GArray *driver_controls(Driver *driver, const GRegex *wanted)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(RsRect));
    for (char **line = driver->widgets; *line && **line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
        RsRect place = rs_rect_intersect(place_of(fields), (RsRect){0, 0, 1280, 720});
        if (number(fields[4]) && !rs_rect_is_empty(place) &&
            g_regex_match(wanted, fields[FIRST_NAME], 0, NULL))
            g_array_append_val(places, place);
    }
    return places;
}

void driver_wait_gone(Driver *driver, const char *name)
{
    for (gint64 since = g_get_monotonic_time(); driver_shows(driver, name);)
        nap(driver, since, name);
}

void driver_choose_file(Driver *driver, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    driver_find(driver, "GtkFileChooserWidget");
    if (!driver_shows(driver, "GtkFileChooserEntry"))
        driver_keys(driver, "ctrl+l");
    driver_fill(driver, "GtkFileChooserEntry", absolute);
    /* Newer choosers leave what they completed behind the cursor. */
    driver_keys(driver, "shift+End Delete");
    /* The chooser ignores Return until it has looked the name up. */
    for (gint64 since = g_get_monotonic_time(); driver_shows(driver, "GtkFileChooserWidget");) {
        driver_keys(driver, "Return");
        for (int i = 0; i < 20 && driver_shows(driver, "GtkFileChooserWidget"); i++)
            driver_keep_waiting(driver, since, "the file chooser to close");
    }
}

RsPoint driver_cell(Driver *driver, int x, int y)
{
    RsPoint middle = {0};
    int largest = 0;
    driver_find(driver, "RsViewport");
    for (char **line = driver->widgets; *line && **line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
        RsRect place = place_of(fields);
        if (!is_called(fields, "RsViewport") || place.width * place.height <= largest)
            continue;
        largest = place.width * place.height;
        g_auto(GStrv) cell = g_strsplit(fields[g_strv_length(fields) - 1], " ", -1);
        middle = (RsPoint){place.x + (int)((number(cell[1]) + (x + 0.5) * number(cell[3])) / 1000),
                           place.y + (int)((number(cell[2]) + (y + 0.5) * number(cell[4])) / 1000)};
    }
    return middle;
}

void driver_click_cell(Driver *driver, int button, int x, int y)
{
    RsPoint at = driver_cell(driver, x, y);
    click_at(driver, button, at.x, at.y);
}

void driver_drag_cells(Driver *driver, int button, int x0, int y0, int x1, int y1)
{
    RsPoint from = driver_cell(driver, x0, y0), to = driver_cell(driver, x1, y1);
    driver_xdotool(driver, "mousemove %d %d mousedown %d mousemove %d %d mouseup %d", from.x,
                   from.y, button, to.x, to.y, button);
}

static gboolean holds(const char *path, const char *part)
{
    g_autofree char *text = NULL;
    if (!part)
        return g_file_test(path, G_FILE_TEST_EXISTS);
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, part);
}

void driver_wait_file(Driver *driver, const char *path, const char *part)
{
    for (gint64 since = g_get_monotonic_time(); !holds(path, part);) {
        g_autofree char *text = NULL;
        g_file_get_contents(path, &text, NULL, NULL);
        g_autofree char *what = g_strdup_printf("%s to hold\n%s\nand not\n%.1000s", path,
                                                part ? part : "anything", text ? text : "nothing");
        driver_keep_waiting(driver, since, what);
    }
    /* A dialog that wrote the file may not have closed yet, and would take the next key. */
    look(driver);
}

/* Xvfb keeps its screen in a file, in the format of xwd. */
RsImage *driver_screenshot(Driver *driver)
{
    enum {
        HEADER_SIZE = 0,
        WIDTH = 4,
        HEIGHT = 5,
        ROW_BYTES = 12,
        COLOURS = 19,
        COLOUR_BYTES = 12,
    };
    g_autofree char *path = own_file(driver, "Xvfb_screen0");
    g_autofree char *dump = read_file(path);
    guint32 header[COLOURS + 1];
    memcpy(header, dump, sizeof header);
    for (gsize i = 0; i < G_N_ELEMENTS(header); i++)
        header[i] = GUINT32_FROM_BE(header[i]);
    const char *rows = dump + header[HEADER_SIZE] + header[COLOURS] * COLOUR_BYTES;
    RsImage *image = rs_image_new(header[WIDTH], header[HEIGHT]);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            guint32 colour = 0;
            memcpy(&colour, rows + y * header[ROW_BYTES] + x * sizeof colour, sizeof colour);
            *rs_image_at(image, x, y) = rs_pixel_from_colour(colour);
        }
    return image;
}

guint32 driver_colour(Driver *driver, RsPoint place)
{
    g_autoptr(RsImage) screen = driver_screenshot(driver);
    RsPixel pixel = *rs_image_at(screen, place.x, place.y);
    return pixel.r << 16 | pixel.g << 8 | pixel.b;
}

void driver_save_shot(Driver *driver, const char *name)
{
    const char *folder = g_getenv("ROOMSMITH_SHOTS");
    if (!folder)
        return;
    g_autofree char *path = g_strdup_printf("%s/%s.png", folder, name);
    g_autoptr(RsImage) screen = driver_screenshot(driver);
    g_mkdir_with_parents(folder, 0777);
    write_png(screen, path);
}
