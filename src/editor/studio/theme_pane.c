#include "editor/studio/pane.h"
#include "editor/widget.h"
#include "io/text.h"
#include "model/kinds.h"

G_DECLARE_FINAL_TYPE(RsThemePane, rs_theme_pane, RS, THEME_PANE, GtkBox)

struct _RsThemePane {
    GtkBox parent;
    RsStudio *studio;
    GtkBox *theme_place, *kind_place;
    GtkDropDown *kinds;
};

RS_DEFINE_TEMPLATE_TYPE(RsThemePane, rs_theme_pane, GTK_TYPE_BOX)

static void refresh(RsThemePane *self)
{
    RsStudio *studio = self->studio;
    gtk_widget_set_visible(GTK_WIDGET(self), studio->view == RS_STUDIO_THEME);
    const RsKinds *kinds = studio->markers->kinds;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_ptr_array_add(names, "Choose a Kind");
    for (guint i = 0; i < kinds->kinds->len; i++)
        g_ptr_array_add(names, (gpointer)((RsKind *)kinds->kinds->pdata[i])->name);
    const cJSON *entries = cJSON_GetObjectItem(studio->document->view, "kinds");
    for (const cJSON *entry = entries ? entries->child : NULL; entry; entry = entry->next)
        if (entry->string && !rs_kinds_find(kinds, entry->string))
            g_ptr_array_add(names, entry->string);
    rs_pane_offer(self->kinds, (const char *const *)names->pdata, studio->kind);
}

static void on_kind_chosen(RsThemePane *self)
{
    if (!rs_pane_takes_input(self->studio))
        return;
    rs_text_set(&self->studio->kind,
                gtk_drop_down_get_selected(self->kinds) ? rs_pane_chosen(self->kinds) : NULL);
    rs_studio_changed(self->studio);
}

static void rs_theme_pane_class_init(RsThemePaneClass *class)
{
    rs_template(class, "studio_theme_pane.ui");
    rs_template_children(class, RsThemePane, theme_place, kind_place, kinds);
    rs_template_handlers(class, on_kind_chosen);
}

GtkWidget *rs_theme_pane_new(RsStudio *studio)
{
    RsThemePane *self = g_object_new(rs_theme_pane_get_type(), NULL);
    self->studio = studio;
    rs_pane_keep_narrow(self->kinds);
    gtk_box_prepend(self->theme_place,
                    rs_field_form_new(studio, rs_studio_theme, RS_PART_THEME, RS_FORM_PLAIN));
    gtk_box_append(self->kind_place, rs_field_form_new(studio, rs_studio_kind, RS_PART_KIND,
                                                       RS_FORM_PLAIN | RS_FORM_FOLDS));
    rs_follow(self, studio, "changed", refresh);
    return GTK_WIDGET(self);
}
