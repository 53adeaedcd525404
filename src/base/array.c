#include "base/array.h"

static char *element_at(GArray *array, guint place)
{
    return array->data + (gsize)place * g_array_get_element_size(array);
}

static void swap(char *a, char *b, guint size)
{
    for (guint i = 0; a != b && i < size; i++) {
        char byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

void rs_array_remove_if(GArray *array, gboolean (*goes)(gconstpointer element, gconstpointer data),
                        gconstpointer data)
{
    guint kept = 0;
    for (guint i = 0; i < array->len; i++)
        if (!goes(element_at(array, i), data))
            swap(element_at(array, kept++), element_at(array, i), g_array_get_element_size(array));
    g_array_set_size(array, kept);
}

void rs_array_merge(GArray *array, GArray *fresh, GHashFunc hash, GEqualFunc equal)
{
    if (!fresh->len)
        return;
    /* It grows first, so that the set's pointers stay good. */
    guint used = array->len;
    g_array_set_size(array, used + fresh->len);
    g_autoptr(GHashTable) places = g_hash_table_new(hash, equal);
    for (guint i = used; i-- > 0;)
        g_hash_table_add(places, element_at(array, i));
    for (guint i = 0; i < fresh->len; i++) {
        char *place = g_hash_table_lookup(places, element_at(fresh, i));
        place = place ? place : element_at(array, used++);
        swap(place, element_at(fresh, i), g_array_get_element_size(array));
        g_hash_table_add(places, place);
    }
    g_array_set_size(array, used);
    g_array_set_size(fresh, 0);
}
