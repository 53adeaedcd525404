/* The real editor in a window of 1280x720, with the cairo renderer and a home of its own.
 *
 * Each run is a new process of this program that runs the editor and watches its frame clock.
 *   Starting   Wall time from spawning it to its first frame, the best of several rounds taken in
 *              turn. The peer is this program showing an empty libadwaita window of that size.
 *   Scrolling  From the first frame on, while the rooms are still being read: steady steps, then
 *              jumps all over the list. A frame costs all that the main thread did since the last.
 *   Painting   A click on the room page's canvas, through the tool, the undo step, the checks and
 *              the resolver to the end of the frame: the main thread's CPU time, as a median.
 *   Dragging   A move of the pointer that holds an object, measured in the same way.
 *   Themes     Every frame from choosing that view, through zooming in to 100% and panning.
 *   Saving     Wall time from Save to the room's new TMX file, with Export on Every Save.
 * The arguments name the parts to run: start, library, paint, drag, themes, save. */
#include "base/hash.h"
#include "editor/application.h"
#include "editor/viewport.h"
#include "io/file.h"

#include <adwaita.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <time.h>

#define START_ROUNDS 7
#define SCROLL_STEPS 300
#define SCROLL_JUMPS 40
#define SCROLL_PIXELS 100
#define CLICKS 41
#define CLICK_PAUSE_MS 60
#define TOUR_STEPS 60
#define SAVES 9
#define DRAG_WIDTH 102
#define DRAG_HEIGHT 52

typedef struct {
    const char *task;
    gint64 spawned;
    GtkWidget *window, *subject;
    GArray *costs;    /* double: milliseconds */
    double since;     /* the main thread's time when the frame began; 0 outside one */
    GSourceFunc step; /* what a viewport gets after each frame */
    char *output;     /* the exported file that a save changes */
    char *exported;   /* what it held before */
    gint64 saved;
} Run;

static double thread_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static int compare_costs(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Prints the median, the greatest and the peak memory in MB. */
G_NORETURN static void finish(Run *run)
{
    g_array_sort(run->costs, compare_costs);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    g_print("%d %d %ld\n", (int)(1e3 * g_array_index(run->costs, double, run->costs->len / 2)),
            (int)(1e3 * g_array_index(run->costs, double, run->costs->len - 1)),
            usage.ru_maxrss / 1024);
    _Exit(0);
}

static GtkWidget *find_shown(GtkWidget *widget, GType type)
{
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
        return widget;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = gtk_widget_get_mapped(child) ? find_shown(child, type) : NULL;
    return found;
}

static gboolean scroll(GtkWidget *grid, GdkFrameClock *clock, gpointer data)
{
    Run *run = data;
    GtkAdjustment *bar = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(grid));
    guint range = (guint)MAX(gtk_adjustment_get_upper(bar) - gtk_adjustment_get_page_size(bar), 1);
    guint step = run->costs->len;
    if (step >= SCROLL_STEPS + SCROLL_JUMPS)
        finish(run);
    gtk_adjustment_set_value(bar, (step < SCROLL_STEPS ? step * SCROLL_PIXELS : rs_hash_mix(step)) %
                                      range);
    return G_SOURCE_CONTINUE;
}

/* Chooses the Themes view, and then zooms in on every third frame and pans on the others. */
static gboolean tour(GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
    Run *run = data;
    RsViewport *view = RS_VIEWPORT(find_shown(canvas, RS_TYPE_VIEWPORT));
    guint step = run->costs->len;
    if (step >= TOUR_STEPS)
        finish(run);
    if (step == 0)
        gtk_widget_activate_action(canvas, "room.view", "s", "themes");
    else if (!gtk_widget_get_next_sibling(GTK_WIDGET(view)))
        g_error("the Themes view did not show");
    else if (step > 8 && step % 3 == 0 && rs_viewport_zoom(view) < 1)
        rs_viewport_zoom_by(view, 1);
    else if (step > 8)
        rs_viewport_pan(view, step % 12 < 6 ? 40 : -40, step % 6 < 3 ? 20 : -20);
    gtk_widget_queue_draw(canvas);
    return G_SOURCE_CONTINUE;
}

static gboolean begin_tour(gpointer data)
{
    Run *run = data;
    run->since = thread_ms();
    gtk_widget_add_tick_callback(run->subject, tour, run, NULL);
    return G_SOURCE_REMOVE;
}

static void paint_cell(Run *run)
{
    int number = (int)run->costs->len;
    RsViewport *view = RS_VIEWPORT(run->subject);
    RsRect shown = rs_viewport_visible(view);
    RsPoint cell = {shown.x + shown.width / 2 - 6 + number % 7 * 2,
                    shown.y + shown.height / 2 - 6 + number / 7 * 2};
    graphene_rect_t area = rs_viewport_area(view, (RsRect){cell.x, cell.y, 1, 1});
    RsPointerEvent event = {RS_POINTER_PRESS, cell, area.origin.x, area.origin.y,
                            GDK_BUTTON_PRIMARY};
    g_signal_emit_by_name(view, "pointer", &event);
    event.phase = RS_POINTER_RELEASE;
    g_signal_emit_by_name(view, "pointer", &event);
    if (!g_str_has_prefix(gtk_window_get_title(GTK_WINDOW(run->window)), "•"))
        g_error("the click painted nothing");
}

static gboolean click(gpointer data)
{
    Run *run = data;
    if (run->costs->len == CLICKS)
        finish(run);
    run->since = thread_ms();
    paint_cell(run);
    return G_SOURCE_REMOVE;
}

static gboolean save(gpointer data);

static gboolean await_export(gpointer data)
{
    Run *run = data;
    g_autofree char *now = NULL;
    if (!g_file_get_contents(run->output, &now, NULL, NULL) || g_str_equal(now, run->exported))
        return G_SOURCE_CONTINUE;
    double elapsed = (g_get_monotonic_time() - run->saved) / 1e3;
    g_array_append_val(run->costs, elapsed);
    if (run->costs->len == SAVES)
        finish(run);
    g_timeout_add(500, save, run);
    return G_SOURCE_REMOVE;
}

/* It waits until the last export has ended, and its dialog is gone. */
static gboolean save(gpointer data)
{
    Run *run = data;
    g_clear_pointer(&run->exported, g_free);
    if (g_list_model_get_n_items(gtk_window_get_toplevels()) > 1 ||
        !g_file_get_contents(run->output, &run->exported, NULL, NULL))
        return G_SOURCE_CONTINUE;
    paint_cell(run);
    run->saved = g_get_monotonic_time();
    gtk_widget_activate_action(run->subject, "room.save", NULL);
    g_timeout_add(1, await_export, run);
    return G_SOURCE_REMOVE;
}

/* Takes the object in the middle of the room, and leads it to and fro. */
static gboolean drag(gpointer data)
{
    Run *run = data;
    int number = (int)run->costs->len;
    RsViewport *view = RS_VIEWPORT(run->subject);
    RsPoint cell = {DRAG_WIDTH / 2 + number % 7, DRAG_HEIGHT / 2 + number / 7};
    graphene_rect_t area = rs_viewport_area(view, (RsRect){cell.x, cell.y, 1, 1});
    RsPointerEvent event = {number ? RS_POINTER_DRAG : RS_POINTER_PRESS, cell,
                            area.origin.x + area.size.width / 2,
                            area.origin.y + area.size.height / 2, GDK_BUTTON_PRIMARY};
    run->since = thread_ms();
    g_signal_emit_by_name(view, "pointer", &event);
    if (number < CLICKS)
        return G_SOURCE_REMOVE;
    event.phase = RS_POINTER_RELEASE;
    g_signal_emit_by_name(view, "pointer", &event);
    if (!g_str_has_prefix(gtk_window_get_title(GTK_WINDOW(run->window)), "•"))
        g_error("the drag moved nothing");
    finish(run);
}

static void on_first_frame(Run *run)
{
    if (g_str_equal(run->task, "scroll")) {
        run->subject = find_shown(run->window, GTK_TYPE_GRID_VIEW);
        run->since = thread_ms();
        gtk_widget_add_tick_callback(run->subject, scroll, run, NULL);
    } else if (g_str_has_prefix(run->task, "paint")) {
        run->subject = find_shown(run->window, RS_TYPE_VIEWPORT);
        if (g_str_equal(run->task, "paint-close"))
            rs_viewport_set_zoom(RS_VIEWPORT(run->subject), 1);
        g_timeout_add(1500, run->step = click, run);
    } else if (g_str_equal(run->task, "drag")) {
        run->subject = find_shown(run->window, RS_TYPE_VIEWPORT);
        gtk_widget_activate_action(run->subject, "room.tool", "s", "object");
        g_timeout_add(1500, run->step = drag, run);
    } else if (g_str_equal(run->task, "themes")) {
        run->subject = gtk_widget_get_parent(find_shown(run->window, RS_TYPE_VIEWPORT));
        g_timeout_add(1500, begin_tour, run);
    } else if (g_str_equal(run->task, "save")) {
        run->subject = find_shown(run->window, RS_TYPE_VIEWPORT);
        g_action_group_activate_action(G_ACTION_GROUP(run->window), "export-on-save", NULL);
        g_timeout_add(1500, save, run);
    } else {
        double elapsed = (g_get_monotonic_time() - run->spawned) / 1e3;
        g_array_append_val(run->costs, elapsed);
        finish(run);
    }
}

static void on_frame(GdkFrameClock *clock, Run *run)
{
    if (!run->subject) {
        if (gtk_widget_get_width(run->window) > 0)
            on_first_frame(run);
    } else if (run->since > 0) {
        double cost = thread_ms() - run->since;
        g_array_append_val(run->costs, cost);
        run->since = RS_IS_VIEWPORT(run->subject) ? 0 : run->since + cost;
        if (RS_IS_VIEWPORT(run->subject))
            g_timeout_add(CLICK_PAUSE_MS, run->step, run);
    }
}

static gboolean watch_window(gpointer data)
{
    Run *run = data;
    GApplication *application = g_application_get_default();
    GList *windows = application ? gtk_application_get_windows(GTK_APPLICATION(application)) : NULL;
    if (!windows || !gtk_widget_get_realized(windows->data))
        return G_SOURCE_CONTINUE;
    run->window = windows->data;
    g_signal_connect(gtk_widget_get_frame_clock(run->window), "after-paint", G_CALLBACK(on_frame),
                     run);
    return G_SOURCE_REMOVE;
}

static void show_empty_window(GtkApplication *application)
{
    GtkWidget *window = adw_application_window_new(application);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), adw_header_bar_new());
    adw_application_window_set_content(ADW_APPLICATION_WINDOW(window), box);
    gtk_window_set_title(GTK_WINDOW(window), "Empty");
    gtk_window_set_default_size(GTK_WINDOW(window), 1280, 720);
    gtk_window_present(GTK_WINDOW(window));
}

static int be_the_editor(char *task, char *spawned, char *path)
{
    Run run = {task, g_ascii_strtoll(spawned, NULL, 10),
               .costs = g_array_new(FALSE, FALSE, sizeof(double))};
    g_autofree char *folder = g_path_get_dirname(path);
    run.output = g_strconcat(folder, "-out/saved.tmx", NULL);
    g_idle_add_full(G_PRIORITY_DEFAULT, watch_window, &run, NULL);
    if (!g_str_equal(task, "empty"))
        return rs_application_run((char *[]){"roomsmith-editor", path, NULL});
    AdwApplication *application = adw_application_new(NULL, G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(show_empty_window), NULL);
    return g_application_run(G_APPLICATION(application), 0, NULL);
}

typedef struct {
    double median, greatest; /* milliseconds */
    int megabytes;
} Result;

static Result measure(const char *program, const char *task, const char *path)
{
    /* No drafts are left for the next run to recover. */
    g_autofree char *state = g_strdup_printf("%s/state-%08x", g_getenv("HOME"), g_random_int());
    g_setenv("XDG_STATE_HOME", state, TRUE);
    g_autofree char *now = g_strdup_printf("%" G_GINT64_FORMAT, g_get_monotonic_time());
    const char *argv[] = {program, "--run", task, now, path, NULL};
    g_autofree char *out = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, 0, NULL, NULL, &out, NULL, &status, NULL) ||
        status != 0 || !*out)
        g_error("the editor failed at \"%s\"", task);
    char *rest = out;
    double median = g_ascii_strtod(rest, &rest) / 1e3, greatest = g_ascii_strtod(rest, &rest) / 1e3;
    return (Result){median, greatest, (int)g_ascii_strtoll(rest, NULL, 10)};
}

static const char *verdict(gboolean holds)
{
    return holds ? "yes" : "no";
}

/* `tasks` and `paths` are ours, then the peer's. */
static void race(const char *program, const char *work, const char *const tasks[2],
                 const char *const paths[2], double most)
{
    double best[2] = {G_MAXDOUBLE, G_MAXDOUBLE};
    for (int i = 0; i < 2 * START_ROUNDS; i++) {
        double time = measure(program, tasks[i % 2], paths[i % 2]).median;
        best[i % 2] = MIN(best[i % 2], time);
    }
    g_print("%s\t%.0f ms against %.0f ms: %.2f times\tAt most %g times\t%s\n", work, best[0],
            best[1], best[0] / best[1], most, verdict(best[0] <= most * best[1]));
}

/* Walls, a door at the top and on the left, and blocks and pits along the edges. */
static void write_room(const char *path, guint number, int width, int height)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "name: Room %u\ntags: set-%u\nseed: %u\n---\n", number, number % 12,
                    number);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            guint32 blot = rs_hash_cell(number, x / 3, y / 3) % 6;
            gboolean is_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            gboolean is_middle = ABS(x - width / 2) < 9 && ABS(y - height / 2) < 9;
            gboolean is_blot = blot < 2 && x % 3 && y % 3 && x > 1 && y > 1 && !is_middle;
            char cell = is_blot ? "#~"[blot] : '.';
            if (is_edge)
                cell = x + y == 3 ? '+' : '#';
            g_string_append_c(text, cell);
        }
        g_string_append_c(text, '\n');
    }
    g_autofree char *folder = g_path_get_dirname(path);
    if (!rs_file_make_folder(folder, NULL) ||
        !g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE,
                                  0666, NULL))
        g_error("cannot write %s", path);
}

static char *write_library(guint count)
{
    char *folder = g_strdup_printf("%s/rooms-%u", g_getenv("HOME"), count);
    gboolean is_there = g_file_test(folder, G_FILE_TEST_EXISTS);
    for (guint i = 0; i < count && !is_there; i++) {
        g_autofree char *path = g_strdup_printf("%s/part-%02u/%05u.room", folder, i / 500, i);
        write_room(path, i, 32, 24);
    }
    return folder;
}

static void bench_start(const char *program)
{
    g_autofree char *rooms = rs_file_bundled("rooms");
    race(program, "Editor start with the bundled library, against an empty libadwaita window",
         (const char *[]){"start", "empty"}, (const char *[]){rooms, ""}, 1.5);
}

static void bench_library(const char *program)
{
    g_autofree char *large = write_library(10000);
    g_autofree char *small = write_library(50);
    race(program, "Editor start with 10,000 rooms, against 50", (const char *[]){"start", "start"},
         (const char *[]){large, small}, 2);
    Result many = measure(program, "scroll", large), few = measure(program, "scroll", small);
    g_print("Editor memory after scrolling through 10,000 rooms\t%d MB\tUnder 250 MB\t%s\n",
            many.megabytes, verdict(many.megabytes < 250));
    g_print(
        "A frame while scrolling 10,000 rooms, against 50\t%.1f ms against %.1f ms: %.2f times; "
        "the longest %.0f ms\tAt most 2 times, and none over 100 ms\t%s\n",
        many.median, few.median, many.median / few.median, many.greatest,
        verdict(many.median <= 2 * few.median && many.greatest <= 100));
}

static void bench_paint(const char *program)
{
    g_autofree char *large = g_strconcat(g_getenv("HOME"), "/large/a.room", NULL);
    g_autofree char *small = g_strconcat(g_getenv("HOME"), "/small/a.room", NULL);
    write_room(large, 1, 1024, 1024);
    write_room(small, 1, 32, 24);
    const char *tasks[] = {"paint-fitted", "paint-close"}, *zooms[] = {"fitted", "at 100%"};
    for (int i = 0; i < 2; i++) {
        double ours = measure(program, tasks[i], large).median;
        double peer = measure(program, tasks[i], small).median;
        g_print("One painted cell to its pixels, %s: 1024x1024 against 32x24\t%.1f ms against %.1f "
                "ms: %.2f times\tAt most 2 times, and under 4.2 ms\t%s\n",
                zooms[i], ours, peer, ours / peer,
                verdict(ours <= 2 * peer && ours < 1000.0 / 240));
    }
}

/* One object in the middle, and the others on a cell each. All of them show. */
static double measure_drag(const char *program, int count)
{
    g_autofree char *path = g_strdup_printf("%s/objects-%d/a.room", g_getenv("HOME"), count);
    g_autofree char *kinds = g_strdup_printf("%s/objects-%d/kinds.json", g_getenv("HOME"), count);
    g_autoptr(GString) text = g_string_new("format: 2\n");
    for (int i = 0; i < count; i++)
        g_string_append_printf(
            text, "object: grunt %d,%d wave=%d\n", 1 + (DRAG_WIDTH / 2 - 1 + i) % (DRAG_WIDTH - 2),
            1 + (DRAG_HEIGHT / 2 - 1 + i / (DRAG_WIDTH - 2)) % (DRAG_HEIGHT - 2), 1 + i % 3);
    g_autofree char *plain = NULL;
    write_room(path, 1, DRAG_WIDTH, DRAG_HEIGHT);
    if (!g_file_get_contents(path, &plain, NULL, NULL) ||
        !g_file_set_contents(path, g_string_append(text, plain)->str, -1, NULL) ||
        !g_file_set_contents(kinds,
                             "{\"format\": 1, \"kinds\": {\"grunt\": "
                             "{\"on\": \"any\", \"fields\": {\"wave\": \"int\"}}}}",
                             -1, NULL))
        g_error("cannot write %s", path);
    return measure(program, "drag", path).median;
}

static void bench_drag(const char *program)
{
    double ours = measure_drag(program, 5000), peer = measure_drag(program, 1);
    g_print(
        "A frame while an object is dragged among 5,000, against alone\t%.1f ms against %.1f ms: "
        "%.2f times\tUnder 4.2 ms\t%s\n",
        ours, peer, ours / peer, verdict(ours < 1000.0 / 240));
}

static void bench_themes(const char *program)
{
    g_autofree char *path = g_strconcat(g_getenv("HOME"), "/huge/a.room", NULL);
    write_room(path, 1, 4096, 4096);
    Result ours = measure(program, "themes", path);
    g_print(
        "The longest frame in the Themes view of a 4096x4096 room\t%.0f ms; the median %.0f ms; "
        "%d MB\tNone over 100 ms\t%s\n",
        ours.greatest, ours.median, ours.megabytes, verdict(ours.greatest <= 100));
}

/* The room that is saved is the last of its library. */
static double measure_save(const char *program, guint count)
{
    g_autofree char *folder = write_library(count);
    g_autofree char *path = g_strconcat(folder, "/saved.room", NULL);
    g_autofree char *settings = g_strconcat(folder, "/roomsmith.json", NULL);
    g_autofree char *text = g_strdup_printf(
        "{\"export\": {\"formats\": [\"tmx\"], \"out\": \"../rooms-%u-out\"}}", count);
    write_room(path, 1, 32, 24);
    if (!g_file_set_contents(settings, text, -1, NULL))
        g_error("cannot write %s", settings);
    return measure(program, "save", path).median;
}

static void bench_save(const char *program)
{
    double ours = measure_save(program, 10000), peer = measure_save(program, 50);
    g_print(
        "Export on Every Save, from a save to its file: 10,000 rooms against 50\t%.0f ms against "
        "%.0f ms: %.2f times\tAt most 2 times\t%s\n",
        ours, peer, ours / peer, verdict(ours <= 2 * peer));
}

static void remove_tree(const char *path)
{
    g_autoptr(GDir) folder =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_remove(path);
}

int main(int argc, char **argv)
{
    if (argc == 5 && g_str_equal(argv[1], "--run"))
        return be_the_editor(argv[2], argv[3], argv[4]);

    g_autofree char *home = g_dir_make_tmp("roomsmith-bench-XXXXXX", NULL);
    const char *environment[][2] = {
        {"HOME", home},
        {"XDG_RUNTIME_DIR", home},
        {"XDG_DATA_HOME", home},
        {"XDG_CONFIG_HOME", home},
        {"XDG_CACHE_HOME", home},
        {"GDK_BACKEND", "x11"},
        {"GSK_RENDERER", "cairo"},
        {"GTK_A11Y", "none"},
        {"GDK_DEBUG", "gl-disable"},
        {"GIO_USE_VFS", "local"},
        {"GSETTINGS_BACKEND", "memory"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(environment); i++)
        g_setenv(environment[i][0], environment[i][1], TRUE);
    const struct {
        const char *name;
        void (*run)(const char *program);
    } parts[] = {{"start", bench_start}, {"library", bench_library}, {"paint", bench_paint},
                 {"drag", bench_drag},   {"themes", bench_themes},   {"save", bench_save}};
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (argc == 1 || g_strv_contains((const char *const *)argv, parts[i].name))
            parts[i].run(argv[0]);
    }
    remove_tree(home);
    return 0;
}
