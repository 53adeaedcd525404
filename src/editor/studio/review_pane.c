#include "editor/display.h"
#include "editor/studio/pane.h"
#include "editor/texture.h"
#include "editor/widget.h"
#include "io/text.h"

#define PICTURE_SIZE 48

G_DECLARE_FINAL_TYPE(RsReviewPane, rs_review_pane, RS, REVIEW_PANE, GtkBox)

struct _RsReviewPane {
    GtkBox parent;
    RsStudio *studio;
    RsWorkspace *workspace;
    GtkLabel *summary;
    GtkCheckButton *borrowed;
    GtkListBox *fallbacks;
    RsTheme *asked; /* the theme of the last review that was begun, while the pane shows */
    GCancellable *running;
    RsThemeReview *review;
};

RS_DEFINE_TEMPLATE_TYPE(RsReviewPane, rs_review_pane, GTK_TYPE_BOX)

static const RsFallback *fallback_of(gpointer widget)
{
    return g_object_get_data(widget, "fallback");
}

static void on_open(RsReviewPane *self, GtkWidget *button)
{
    const RsFallback *fallback = fallback_of(button);
    const RsLibraryEntry *entry = self->review->entries->pdata[fallback->room];
    g_autofree char *path = g_strdup(entry->path);
    RsPoint cell = fallback->cell;
    rs_workspace_open_room(self->workspace, path, &cell);
}

static void on_activated(RsReviewPane *self, GtkListBoxRow *row)
{
    const RsFallback *fallback = fallback_of(row);
    rs_pane_preview(self->studio, self->workspace, self->review->entries->pdata[fallback->room],
                    &fallback->cell);
    rs_studio_select_fallback(self->studio, fallback);
}

static void add_row(RsReviewPane *self, RsFallback *fallback)
{
    g_autoptr(GtkBuilder) builder = rs_build("studio_review_pane_row.ui");
    g_autofree char *title = rs_fallback_title(fallback);
    g_autofree char *detail = rs_fallback_describe(fallback);
    rs_display_text(rs_built(builder, "title"), "%s", title);
    rs_display_text(rs_built(builder, "detail"), "%s", detail);
    if (fallback->picture)
        gtk_box_prepend(rs_built(builder, "content"),
                        rs_texture_widget_new(fallback->picture, rs_image_bounds(fallback->picture),
                                              PICTURE_SIZE));
    g_object_set_data(rs_built(builder, "row"), "fallback", fallback);
    g_object_set_data(rs_built(builder, "open"), "fallback", fallback);
    rs_follow(self, rs_built(builder, "open"), "clicked", on_open);
    gtk_list_box_append(self->fallbacks, rs_built(builder, "row"));
}

static void show_list(RsReviewPane *self)
{
    if (!self->review)
        return;
    rs_display_drop_rows(self->fallbacks, 0);
    guint shown = 0, unread = self->review->unread;
    RS_ARRAY_EACH (RsFallback, fallback, self->review->fallbacks) {
        if (fallback->kind == RS_FALLBACK_BORROWED && !gtk_check_button_get_active(self->borrowed))
            continue;
        add_row(self, fallback);
        shown++;
    }
    g_autofree char *rest =
        unread ? g_strdup_printf("; %u room%s unread", unread, rs_text_plural(unread))
               : g_strdup("");
    if (shown)
        rs_display_text(self->summary, "%u neighbourhood%s to mend%s", shown, rs_text_plural(shown),
                        rest);
    else
        rs_display_text(self->summary, "Nothing falls back%s", rest);
}

static void on_reviewed(gpointer pane, RsThemeReview *review)
{
    RsReviewPane *self = pane;
    RsThemeReview *old = self->review;
    self->review = review;
    show_list(self);
    g_clear_pointer(&old, rs_theme_review_free);
}

static void refresh(RsReviewPane *self)
{
    RsStudio *studio = self->studio;
    gtk_widget_set_visible(GTK_WIDGET(self), studio->view == RS_STUDIO_REVIEW);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || self->asked == studio->document->theme)
        return;
    g_clear_pointer(&self->asked, rs_theme_unref);
    self->asked = rs_theme_ref(studio->document->theme);
    gtk_label_set_text(self->summary, "Reading the library…");
    rs_pane_review(self, self->workspace, self->asked, NULL, &self->running, on_reviewed);
}

/* Rooms may change while it is out of sight. */
static void on_unmap(RsReviewPane *self)
{
    rs_pane_cancel(&self->running);
    g_clear_pointer(&self->asked, rs_theme_unref);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&RS_REVIEW_PANE(object)->review, rs_theme_review_free);
    G_OBJECT_CLASS(rs_review_pane_parent_class)->finalize(object);
}

static void rs_review_pane_class_init(RsReviewPaneClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    rs_template(class, "studio_review_pane.ui");
    rs_template_children(class, RsReviewPane, summary, borrowed, fallbacks);
    rs_template_handlers(class, on_activated, show_list, refresh, on_unmap);
}

GtkWidget *rs_review_pane_new(RsStudio *studio, RsWorkspace *workspace)
{
    RsReviewPane *self = g_object_new(rs_review_pane_get_type(), NULL);
    self->studio = studio;
    self->workspace = workspace;
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
