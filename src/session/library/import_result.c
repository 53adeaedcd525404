#include "session/library/import_result.h"

#include "io/file.h"
#include "io/text.h"
#include "model/library.h"

#define MOST_LINES 50

RsImage *rs_import_result_draw(const RsImportRoom *room, RsMapPictures *pictures, GError **error)
{
    const RsTileMap *map = room->grid->map;
    g_autoptr(RsImage) whole = map ? rs_tile_map_draw(map, pictures, error) : NULL;
    if (!whole || rs_image_is_blank(whole))
        return NULL;
    RsRect part = {room->part.x * map->cell_width, room->part.y * map->cell_height,
                   room->part.width * map->cell_width, room->part.height * map->cell_height};
    RsImage *image = rs_image_new(part.width, part.height);
    rs_image_copy(image, 0, 0, whole, part);
    return image;
}

char *rs_import_result_theme_name(const char *path)
{
    g_autofree char *stem = rs_file_stem(path);
    g_autofree char *text = g_utf8_make_valid(stem, -1);
    g_autofree char *lower = g_strdelimit(g_utf8_strdown(text, -1), " ", '-');
    /* Maps are often only numbered. */
    return rs_file_safe_name(lower[strspn(lower, G_CSET_DIGITS "-_")] ? lower : "imported");
}

RsRoom *rs_import_result_sample(guint number)
{
    g_autofree char *folder = rs_file_bundled("rooms");
    g_autoptr(RsLibrary) library = rs_library_open(folder, NULL);
    if (!library || library->entries->len == 0)
        return NULL;
    return rs_room_load(rs_library_entry(library, number % library->entries->len)->path, NULL,
                        NULL);
}

char *rs_import_result_summary(const RsImportTheme *theme)
{
    g_autofree char *text = rs_import_theme_describe(theme, TRUE);
    return g_strdup_printf("%.*s%s", (int)strcspn(text, "\n"), text,
                           theme->learned->floor_faces->len
                               ? "\nSome faces of walls lie on floor, and the rules put faces on "
                                 "walls. As wall they need fewer pins, but cannot be walked behind."
                               : "");
}

/* It takes `lines` (char *). */
static void add_section(GString *text, const char *title, GPtrArray *lines)
{
    if (lines->len > 0)
        g_string_append_printf(text, "%s:\n", title);
    for (guint i = 0; i < MIN(lines->len, MOST_LINES); i++)
        g_string_append_printf(text, "  • %s\n", (const char *)lines->pdata[i]);
    if (lines->len > MOST_LINES)
        g_string_append_printf(text, "  …and %u more\n", lines->len - MOST_LINES);
    g_string_append(text, lines->len > 0 ? "\n" : "");
    g_ptr_array_unref(lines);
}

char *rs_import_result_account(const RsImport *import, const RsImportReport *report,
                               const RsImportTheme *theme, gboolean with_pins)
{
    GString *text = g_string_new(NULL);
    GPtrArray *problems = g_ptr_array_new();
    RS_PTR_ARRAY_EACH (const GError, problem, import->problems)
        g_ptr_array_add(problems, problem->message);
    RS_PTR_ARRAY_EACH (const GError, problem, report->problems)
        g_ptr_array_add(problems, problem->message);
    add_section(text, "Problems", problems);
    add_section(text, "Left out", rs_tally_lines(report->left_out));
    add_section(text, "Changed", rs_tally_lines(report->changed));
    if (text->len == 0 && !theme)
        return g_string_free(text, FALSE);
    GPtrArray *notes = g_ptr_array_new();
    g_ptr_array_extend(notes, report->notes, NULL, NULL);
    RS_PTR_ARRAY_EACH (const RsSource, source, import->sources) {
        RS_PTR_ARRAY_EACH (char, note, source->notes) {
            if (notes->len <= MOST_LINES &&
                !g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
                g_ptr_array_add(notes, note);
        }
    }
    if (text->len == 0)
        g_string_append(text, "Nothing was left out.\n\n");
    add_section(text, "Notes", notes);
    g_autofree char *learned = theme ? rs_import_theme_describe(theme, with_pins) : g_strdup("");
    return g_strchomp(g_string_free(g_string_append(text, learned), FALSE));
}
