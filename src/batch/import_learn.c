#include "batch/import_learn.h"

#include "base/error.h"
#include "batch/import_room.h"
#include "io/file.h"
#include "io/png_write.h"
#include "io/text.h"
#include "io/write.h"

RsImportTheme *rs_import_learn(const RsImport *import, const RsLegend *legend,
                               const RsMarkers *markers, const char *out, const char *name,
                               GCancellable *cancellable, GError **error)
{
    g_autofree char *safe = rs_file_safe_name(name);
    if (!g_str_equal(safe, name)) {
        rs_error_at(error, NULL, 0, 0, "\"%s\" cannot name a theme's folder; try \"%s\"", name,
                    safe);
        return NULL;
    }
    g_autoptr(RsImportTheme) theme = g_new0(RsImportTheme, 1);
    g_autoptr(GPtrArray) rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_free);
    g_autoptr(GArray) examples = g_array_new(FALSE, FALSE, sizeof(RsLearnExample));
    theme->examples = g_new(int, import->rooms->len);
    for (guint i = 0; i < import->rooms->len; i++) {
        const RsImportRoom *plan = &g_array_index(import->rooms, RsImportRoom, i);
        theme->examples[i] = -1;
        theme->without_map += !plan->grid->map;
        if (!plan->grid->map)
            continue;
        if (!rs_import_check_mapped(plan->source, legend, error))
            return NULL;
        RsRoom *room = rs_import_make_room(import, i, legend, markers);
        g_ptr_array_add(rooms, room);
        if (rs_import_is_empty_piece(plan, room))
            continue;
        theme->examples[i] = (int)examples->len;
        RsLearnExample example = {
            room, plan->grid->map, {plan->part.x, plan->part.y}, plan->source->path};
        g_array_append_val(examples, example);
    }
    g_autofree char *path = g_build_filename(out, RS_THEMES_FOLDER, name, RS_THEME_FILE, NULL);
    theme->learned = rs_learn(examples, path, cancellable, error);
    return theme->learned ? g_steal_pointer(&theme) : NULL;
}

void rs_import_theme_free(RsImportTheme *theme)
{
    if (!theme)
        return;
    rs_learned_free(theme->learned);
    g_free(theme->examples);
    g_free(theme);
}

void rs_import_theme_pin(const RsImportTheme *theme, guint index, RsRoom *room)
{
    if (theme->examples[index] >= 0)
        rs_learned_pin(theme->learned, theme->examples[index], room);
}

typedef struct {
    char *path;
    GBytes *bytes;
    GBytes *old; /* or NULL */
} File;

static void clear_file(File *file)
{
    g_free(file->path);
    g_bytes_unref(file->bytes);
    g_clear_pointer(&file->old, g_bytes_unref);
}

static void add_file(GArray *files, const RsLearned *learned, const char *name, GBytes *bytes)
{
    File file = {rs_file_beside(learned->theme->path, name), bytes};
    file.old = rs_file_read_bytes(file.path, NULL);
    g_array_append_val(files, file);
}

gboolean rs_import_theme_write(const RsImportTheme *theme, gboolean replace, GError **error)
{
    const RsLearned *learned = theme->learned;
    g_autoptr(GArray) files = RS_ARRAY_NEW(File, clear_file);
    GHashTableIter sheets;
    g_hash_table_iter_init(&sheets, learned->sheets);
    for (gpointer name, image; g_hash_table_iter_next(&sheets, &name, &image);)
        add_file(files, learned, name, rs_png_encode(image));
    char *gaps = rs_learned_draw_gaps(learned);
    add_file(files, learned, RS_GAPS_FILE, g_bytes_new_take(gaps, strlen(gaps)));
    /* Last, so that a theme that is there has its sheets. */
    add_file(files, learned, RS_THEME_FILE, g_bytes_new(learned->text, strlen(learned->text)));
    for (guint i = files->len; !replace && i-- > 0;) {
        const File *file = &g_array_index(files, File, i);
        if (file->old && !g_bytes_equal(file->old, file->bytes))
            return rs_error_at(error, file->path, 0, 0,
                               "a different theme exists here already, and was kept; replace it, "
                               "or learn under another name");
    }
    RS_ARRAY_EACH (const File, file, files)
        if (!(file->old && g_bytes_equal(file->old, file->bytes)) &&
            !rs_write_source(file->path, file->old, file->bytes, error))
            return FALSE;
    return TRUE;
}

char *rs_import_theme_describe(const RsImportTheme *theme, gboolean with_pins)
{
    const RsLearned *learned = theme->learned;
    GString *text = g_string_new(NULL);
    /* Rounded down, so that 100% means all. */
    int permille = (int)(1000 * learned->explained_count / MAX(learned->tile_count, 1));
    g_string_append_printf(text,
                           "Learned the theme \"%s\": %d layout%s and %d rule%s explain %d.%d%% of "
                           "%" G_GINT64_FORMAT " tiles\n",
                           learned->theme->id, learned->layout_count,
                           rs_text_plural(learned->layout_count), learned->rule_count,
                           rs_text_plural(learned->rule_count), permille / 10, permille % 10,
                           learned->tile_count);
    if (learned->pin_count)
        g_string_append_printf(text,
                               with_pins ? "Pinned %" G_GINT64_FORMAT
                                           " that the rules draw otherwise, or as another variant\n"
                                         : "Left out %" G_GINT64_FORMAT
                                           " pins, so the rooms differ from their maps\n",
                               learned->pin_count);
    if (learned->left_out)
        g_string_append_printf(text,
                               "Left out %" G_GINT64_FORMAT " tile%s lying beyond the rooms\n",
                               learned->left_out, learned->left_out == 1 ? "" : "s");
    for (guint i = 0; i < learned->floor_faces->len; i++)
        g_string_append_printf(text, "%s\"%s\"%s",
                               i ? ", "
                                 : "Faces of walls lie on floor here. For fewer pins, begin "
                                   "the legend with these as wall: ",
                               (char *)learned->floor_faces->pdata[i],
                               i + 1 == learned->floor_faces->len ? "\n" : "");
    if (theme->without_map)
        g_string_append_printf(text, "Learned nothing from %u room%s with no tiles\n",
                               theme->without_map, rs_text_plural(theme->without_map));
    g_autofree char *gaps = rs_learned_list_gaps(learned);
    g_autofree char *path = rs_file_beside(learned->theme->path, RS_GAPS_FILE);
    if (*gaps)
        g_string_append_printf(
            text, "%sThe nearest shape that the maps show stands in for each; see %s\n", gaps,
            path);
    return g_string_free(text, FALSE);
}
