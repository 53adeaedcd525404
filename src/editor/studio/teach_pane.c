#include "editor/display.h"
#include "editor/studio/pane.h"
#include "editor/text_list.h"
#include "editor/widget.h"
#include "io/text.h"
#include "session/theme/theme_rule.h"

G_DECLARE_FINAL_TYPE(RsTeachPane, rs_teach_pane, RS, TEACH_PANE, GtkBox)

typedef struct {
    GtkWidget *box, *name, *layer, *remove;
} Row;

struct _RsTeachPane {
    GtkBox parent;
    RsStudio *studio;
    RsWorkspace *workspace;
    GtkWidget *no_tile, *is_right, *everywhere, *outcome, *accept;
    GtkBox *corrections;
    GtkLabel *summary;
    GtkListView *changed_rooms;
    GtkStringList *room_names;
    GArray *rows;   /* Row; those to spare are hidden, so that a control in use never goes away */
    RsTheme *asked; /* the trial of the last review that was begun */
    GCancellable *running;
    RsThemeReview *review; /* of that trial, or NULL */
};

G_DEFINE_FINAL_TYPE(RsTeachPane, rs_teach_pane, GTK_TYPE_BOX)

static void use_row(RsTeachPane *self, GtkWidget *control)
{
    RsStudio *studio = self->studio;
    GArray *corrections = studio->teaching->corrections;
    if (!rs_pane_takes_input(studio))
        return;
    for (guint i = 0; i < corrections->len; i++) {
        const Row *row = &g_array_index(self->rows, Row, i);
        if (control == row->remove)
            g_array_remove_index(corrections, i);
        else if (control == row->layer && rs_pane_chosen(GTK_DROP_DOWN(control)))
            g_array_index(corrections, RsCorrection, i).layer =
                g_intern_string(rs_pane_chosen(GTK_DROP_DOWN(control)));
    }
    rs_studio_corrections_changed(studio);
}

static void on_layer_chosen(RsTeachPane *self, GParamSpec *property, GtkWidget *list)
{
    use_row(self, list);
}

static void add_row(RsTeachPane *self)
{
    g_autoptr(GtkBuilder) builder = rs_build("studio_teach_pane_row.ui");
    Row row = {rs_built(builder, "row"), rs_built(builder, "name"), rs_built(builder, "layer"),
               rs_built(builder, "remove")};
    rs_pane_keep_narrow(GTK_DROP_DOWN(row.layer));
    rs_follow(self, row.layer, "notify::selected", on_layer_chosen);
    rs_follow(self, row.remove, "clicked", use_row);
    gtk_box_append(self->corrections, row.box);
    g_array_append_val(self->rows, row);
}

static void show_corrections(RsTeachPane *self)
{
    const GArray *corrections = self->studio->teaching->corrections;
    g_auto(GStrv) layers = rs_theme_rule_layers(self->studio->document);
    while (self->rows->len < corrections->len)
        add_row(self);
    for (guint i = 0; i < self->rows->len; i++) {
        const Row *row = &g_array_index(self->rows, Row, i);
        gtk_widget_set_visible(row->box, i < corrections->len);
        if (i >= corrections->len)
            continue;
        RsCorrection own = g_array_index(corrections, RsCorrection, i);
        if (own.kind == RS_CORRECTION_TILE)
            rs_display_text(row->name, "%d,%d gets tile %d,%d", own.cell.x, own.cell.y, own.cells.x,
                            own.cells.y);
        else
            rs_display_text(row->name, "%d,%d %s", own.cell.x, own.cell.y,
                            own.kind == RS_CORRECTION_RIGHT ? "was right" : "gets no tile");
        gtk_widget_set_visible(row->layer, own.kind != RS_CORRECTION_RIGHT);
        rs_pane_offer(GTK_DROP_DOWN(row->layer), (const char *const *)layers, own.layer);
    }
}

static void show_changes(RsTeachPane *self)
{
    const RsThemeReview *review = self->review;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; review && i < review->changes->len; i++) {
        RsRoomChange change = g_array_index(review->changes, RsRoomChange, i);
        const RsLibraryEntry *entry = review->entries->pdata[change.room];
        g_ptr_array_add(names, g_strdup_printf("%s\n%u cell%s", entry->file, change.cells,
                                               rs_text_plural(change.cells)));
    }
    rs_text_list_set(self->room_names, names);
    gtk_widget_set_sensitive(self->accept, review != NULL);
    int rules = self->studio->teaching->rule_count;
    if (!review)
        gtk_label_set_text(self->summary, "Reading the library…");
    else
        rs_display_text(self->summary, "%d rule%s %u of %u room%s", rules,
                        rules == 1 ? " changes" : "s change", names->len,
                        review->entries->len - review->unread,
                        rs_text_plural(review->entries->len - review->unread));
}

static void on_reviewed(gpointer pane, RsThemeReview *review)
{
    RS_TEACH_PANE(pane)->review = review;
    show_changes(pane);
}

static void forget_review(RsTeachPane *self)
{
    rs_pane_cancel(&self->running);
    g_clear_pointer(&self->asked, rs_theme_unref);
    g_clear_pointer(&self->review, rs_theme_review_free);
}

static void refresh(RsTeachPane *self)
{
    RsStudio *studio = self->studio;
    const RsThemeTeaching *teaching = studio->teaching;
    gtk_widget_set_visible(GTK_WIDGET(self), studio->view == RS_STUDIO_TEACH);
    show_corrections(self);
    gtk_widget_set_sensitive(self->no_tile, studio->cell.x >= 0);
    gtk_widget_set_sensitive(self->is_right, studio->cell.x >= 0);
    gtk_widget_set_sensitive(self->everywhere, teaching->corrections->len > 0 && !teaching->trial);
    gtk_widget_set_visible(self->outcome, teaching->trial != NULL);
    if (self->asked == teaching->trial)
        return;
    forget_review(self);
    show_changes(self);
    if (!teaching->trial)
        return;
    self->asked = rs_theme_ref(teaching->trial);
    rs_pane_review(self, self->workspace, teaching->base, teaching->trial, &self->running,
                   on_reviewed);
}

static void on_room_activated(RsTeachPane *self, guint place)
{
    RsRoomChange change = g_array_index(self->review->changes, RsRoomChange, place);
    rs_pane_preview(self->studio, self->workspace, self->review->entries->pdata[change.room],
                    &change.first);
}

static void on_mark(RsTeachPane *self, GtkWidget *button)
{
    rs_studio_correct(self->studio,
                      button == self->no_tile ? RS_CORRECTION_NO_TILE : RS_CORRECTION_RIGHT);
}

static void on_everywhere(RsTeachPane *self)
{
    rs_studio_try_corrections(self->studio);
}

static void on_answer(RsTeachPane *self, GtkWidget *button)
{
    if (button == self->accept)
        rs_theme_teaching_accept(self->studio->teaching, self->studio->document);
    else
        rs_theme_teaching_clear(self->studio->teaching);
    rs_studio_show_view(self->studio, RS_STUDIO_TEACH);
}

static void finalize(GObject *object)
{
    forget_review(RS_TEACH_PANE(object));
    g_array_unref(RS_TEACH_PANE(object)->rows);
    G_OBJECT_CLASS(rs_teach_pane_parent_class)->finalize(object);
}

static void rs_teach_pane_class_init(RsTeachPaneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    rs_template(class, "studio_teach_pane.ui");
    rs_template_children(class, RsTeachPane, no_tile, is_right, everywhere, outcome, accept,
                         corrections, summary, changed_rooms);
    rs_template_handlers(class, on_room_activated, on_mark, on_everywhere, on_answer);
}

static void rs_teach_pane_init(RsTeachPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    self->room_names = rs_text_list_attach(self->changed_rooms);
}

GtkWidget *rs_teach_pane_new(RsStudio *studio, RsWorkspace *workspace)
{
    RsTeachPane *self = g_object_new(rs_teach_pane_get_type(), NULL);
    self->studio = studio;
    self->workspace = workspace;
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
