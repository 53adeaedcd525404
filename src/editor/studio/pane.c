#include "editor/studio/pane.h"

#include "editor/display.h"
#include "io/text.h"
#include "roll/roll.h"

gboolean rs_pane_takes_input(const RsStudio *studio)
{
    return studio && studio->document && !studio->announcing;
}

void rs_pane_offer(GtkDropDown *list, const char *const *choices, const char *chosen)
{
    rs_display_choices(list, choices);
    for (guint i = 0; chosen && choices[i]; i++)
        if (g_str_equal(choices[i], chosen))
            gtk_drop_down_set_selected(list, i);
}

const char *rs_pane_chosen(GtkDropDown *list)
{
    GtkStringObject *item = gtk_drop_down_get_selected_item(list);
    return item ? gtk_string_object_get_string(item) : NULL;
}

static void on_setup(GtkSignalListItemFactory *factory, GtkListItem *item, gpointer widest)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                                               GPOINTER_TO_INT(widest), "width-chars",
                                               GPOINTER_TO_INT(widest) / 2, NULL));
}

static void on_bind(GtkSignalListItemFactory *factory, GtkListItem *item, gpointer unused)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

void rs_pane_keep_narrow(GtkDropDown *list)
{
    static const struct {
        const char *property;
        int widest;
    } uses[] = {{"factory", 12}, {"list-factory", 44}};
    for (gsize i = 0; i < G_N_ELEMENTS(uses); i++) {
        g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
        g_signal_connect(factory, "setup", G_CALLBACK(on_setup), GINT_TO_POINTER(uses[i].widest));
        g_signal_connect(factory, "bind", G_CALLBACK(on_bind), NULL);
        g_object_set(list, uses[i].property, factory, NULL);
    }
}

void rs_pane_preview(RsStudio *studio, RsWorkspace *workspace, const RsLibraryEntry *entry,
                     const RsPoint *cell)
{
    g_autoptr(RsRoomSource) source = rs_session_rooms(workspace->session);
    g_autoptr(GError) error = NULL;
    RsRoom *room = rs_room_source_load_entry(source, entry, &error);
    if (room)
        rs_parts_bind(rs_session_parts(workspace->session), room);
    room = rs_roll_own_anyway(room);
    if (room) {
        rs_studio_show_room(studio, room, cell);
        return;
    }
    rs_text_set(&studio->refusal, error->message);
    rs_studio_changed(studio);
}

/* A review does not keep its pane alive. */
typedef struct {
    GWeakRef pane;
    void (*done)(gpointer pane, RsThemeReview *review);
    RsThemeReview *review;
} Reviewing;

static void review_rooms(GTask *task, gpointer source, gpointer review, GCancellable *cancellable)
{
    rs_theme_review_run(review, cancellable);
    g_task_return_boolean(task, TRUE);
}

static void on_reviewed(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Reviewing *reviewing = data;
    g_autoptr(GObject) pane = g_weak_ref_get(&reviewing->pane);
    g_weak_ref_clear(&reviewing->pane);
    if (g_task_propagate_boolean(G_TASK(result), NULL) && pane)
        reviewing->done(pane, reviewing->review);
    else
        rs_theme_review_free(reviewing->review);
}

void rs_pane_cancel(GCancellable **running)
{
    g_cancellable_cancel(*running);
    g_clear_object(running);
}

void rs_pane_review(gpointer pane, RsWorkspace *workspace, const RsTheme *theme,
                    const RsTheme *other, GCancellable **running,
                    void (*done)(gpointer pane, RsThemeReview *review))
{
    rs_pane_cancel(running);
    *running = g_cancellable_new();
    g_autoptr(RsRoomSource) source = rs_session_rooms(workspace->session);
    Reviewing *reviewing = g_new0(Reviewing, 1);
    g_weak_ref_init(&reviewing->pane, pane);
    reviewing->done = done;
    reviewing->review =
        rs_theme_review_new(rs_session_library(workspace->session), source, theme, other);
    g_autoptr(GTask) task = g_task_new(NULL, *running, on_reviewed, reviewing);
    g_task_set_task_data(task, reviewing->review, NULL);
    g_task_run_in_thread(task, review_rooms);
}
