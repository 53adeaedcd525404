#include "editor/studio/pane.h"

#include "editor/display.h"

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
