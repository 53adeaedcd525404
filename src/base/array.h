/* What every array needs. */
#pragma once

#include <glib.h>

/* An empty array of `Type` that zeroes new elements, and calls `clear` on those that go. */
#define RS_ARRAY_NEW(Type, clear) rs_array_new(sizeof(Type), (GDestroyNotify)(clear))

/* Points `item` at each element. The array must not grow or shrink meanwhile. */
#define RS_ARRAY_EACH(Type, item, array)                     \
    for (__typeof__(Type) *(item) = (gpointer)(array)->data; \
         (item) && (item) < (Type *)(gpointer)(array)->data + (array)->len; (item)++)

/* The same for a GPtrArray. */
#define RS_PTR_ARRAY_EACH(Type, item, array)                                              \
    for (__typeof__(Type) *(item), **item##_at = (gpointer)(array)->pdata;                \
         item##_at && item##_at < (__typeof__(item##_at))(array)->pdata + (array)->len && \
         ((item) = *item##_at, TRUE);                                                     \
         item##_at++)

static inline GArray *rs_array_new(guint element_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, element_size);
    g_array_set_clear_func(array, clear);
    return array;
}

/* Removes the elements that `goes` says so of, in one pass. The others keep their order. */
void rs_array_remove_if(GArray *array, gboolean (*goes)(gconstpointer element, gconstpointer data),
                        gconstpointer data);

/* Moves the elements of `fresh` into `array`, in their order: each in place of the first that is
 * `equal` to it, or else at the end. That leaves `fresh` empty. Both must come from
 * RS_ARRAY_NEW() with one clear function, which accepts a zeroed element. */
void rs_array_merge(GArray *array, GArray *fresh, GHashFunc hash, GEqualFunc equal);
