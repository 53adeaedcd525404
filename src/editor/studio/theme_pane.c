#include "editor/studio/pane.h"
#include "editor/widget.h"

static void refresh(GtkWidget *pane, RsStudio *studio)
{
    gtk_widget_set_visible(pane, studio->view == RS_STUDIO_THEME);
}

GtkWidget *rs_theme_pane_new(RsStudio *studio)
{
    GtkWidget *form = rs_field_form_new(studio, rs_studio_theme, RS_PART_THEME, RS_FORM_PLAIN);
    gtk_widget_add_css_class(form, "studio-side");
    rs_follow(form, studio, "changed", refresh);
    return form;
}
