#include "editor/library/theme_chips.h"

#include "editor/access.h"

static void add_chip(GtkFlowBox *box, const char *spec, gboolean chosen)
{
    g_autofree char *name = g_filename_display_name(spec);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", name, "ellipsize",
                                    PANGO_ELLIPSIZE_START, "max-width-chars", 14, NULL);
    GtkWidget *chip = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", label, "active", chosen, NULL);
    rs_access_name(chip, name);
    g_object_set_data_full(G_OBJECT(chip), "spec", g_strdup(spec), g_free);
    gtk_flow_box_append(box, chip);
    gtk_widget_set_focusable(gtk_widget_get_parent(chip), FALSE);
}

void rs_theme_chips_fill(GtkFlowBox *box, RsWorkspace *workspace, GStrv chosen)
{
    for (int i = 0; chosen && chosen[i]; i++)
        add_chip(box, chosen[i], TRUE);
    g_auto(GStrv) known = rs_session_theme_list(workspace->session);
    for (int i = 0; known[i]; i++) {
        if (!chosen || !g_strv_contains((const char *const *)chosen, known[i]))
            add_chip(box, known[i], FALSE);
    }
}

GStrv rs_theme_chips_chosen(GtkFlowBox *box)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    GtkFlowBoxChild *child;
    for (int i = 0; (child = gtk_flow_box_get_child_at_index(box, i)); i++) {
        GtkWidget *chip = gtk_flow_box_child_get_child(child);
        if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(chip)))
            g_strv_builder_add(builder, g_object_get_data(G_OBJECT(chip), "spec"));
    }
    g_auto(GStrv) chosen = g_strv_builder_end(builder);
    return chosen[0] ? g_steal_pointer(&chosen) : NULL;
}

GStrv rs_theme_chips_or_current(GStrv chosen, RsWorkspace *workspace)
{
    char *current[] = {(char *)workspace->session->open_library->spec, NULL};
    return g_strdupv(chosen && chosen[0] ? chosen : current);
}

GPtrArray *rs_theme_chips_open(GStrv specs, const char *base, GError **error)
{
    g_autoptr(GPtrArray) themes = g_ptr_array_new_with_free_func((GDestroyNotify)rs_theme_unref);
    for (int i = 0; specs[i]; i++) {
        RsTheme *theme = rs_theme_open(specs[i], base, error);
        if (!theme)
            return NULL;
        g_ptr_array_add(themes, theme);
    }
    return g_steal_pointer(&themes);
}
