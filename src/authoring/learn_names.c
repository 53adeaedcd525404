#include "authoring/learn_names.h"

#include "io/file.h"

#define PIECES_A_ROW 16
#define LONGEST_NAME 60

RsLearnNames rs_learn_names_begin(RsLearner *learner, RsLearned *learned, cJSON *theme)
{
    RsLearnNames names = {learner, learned};
    names.sheets = cJSON_AddObjectToObject(theme, "sheets");
    names.tiles = cJSON_AddObjectToObject(theme, "tiles");
    names.sheet_names = g_hash_table_new(g_str_hash, g_str_equal);
    names.tile_names = g_hash_table_new(g_str_hash, g_str_equal);
    names.pieces = g_array_new(FALSE, FALSE, sizeof(int));
    g_hash_table_add(names.tile_names, RS_PIN_BLANK);
    return names;
}

const char *rs_learn_name(RsLearner *learner, GHashTable *taken, const char *wanted)
{
    g_autofree char *valid = g_utf8_make_valid(wanted, -1);
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *at = valid; *at && name->len < LONGEST_NAME; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isalnum(letter))
            g_string_append_unichar(name, g_unichar_tolower(letter));
        else if (name->len && name->str[name->len - 1] != '-')
            g_string_append_c(name, '-');
    }
    if (!name->len || name->str[name->len - 1] == '-')
        name->len ? g_string_truncate(name, name->len - 1) : g_string_append(name, "tile");
    gsize plain = name->len;
    for (int number = 2; g_hash_table_contains(taken, name->str); number++)
        g_string_append_printf(g_string_truncate(name, plain), "-%d", number);
    char *kept = g_string_chunk_insert(learner->strings, name->str);
    g_hash_table_add(taken, kept);
    return kept;
}

static char *file_for(const char *sheet)
{
    g_autofree char *safe = rs_file_safe_name(sheet);
    return g_strconcat(safe, ".png", NULL);
}

const char *rs_learn_names_new_sheet(RsLearnNames *names, const char *wanted, RsImage *image)
{
    const char *name = rs_learn_name(names->learner, names->sheet_names, wanted);
    char *file = file_for(name);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(names->sheets, name), "image", file);
    g_hash_table_insert(names->learned->sheets, file, image);
    return name;
}

const char *rs_learn_names_sheet(RsLearnNames *names, int place)
{
    RsLearnSheet *sheet = &g_array_index(names->learner->sheets, RsLearnSheet, place);
    if (sheet->name)
        return sheet->name;
    sheet->name = rs_learn_names_new_sheet(names, sheet->stem, rs_image_duplicate(sheet->image));
    cJSON *entry = cJSON_GetObjectItemCaseSensitive(names->sheets, sheet->name);
    if (sheet->grid.margin)
        cJSON_AddNumberToObject(entry, "margin", sheet->grid.margin);
    if (sheet->grid.spacing)
        cJSON_AddNumberToObject(entry, "spacing", sheet->grid.spacing);
    return sheet->name;
}

static void spell_frames(RsLearnNames *names, int place, cJSON *tile)
{
    const RsLook *look = rs_learner_look(names->learner, place);
    if (look->sheet < 0 && !names->pieces_sheet)
        names->pieces_sheet = rs_learn_names_new_sheet(names, "pieces", NULL);
    cJSON_AddStringToObject(tile, "sheet",
                            look->sheet < 0 ? names->pieces_sheet
                                            : rs_learn_names_sheet(names, look->sheet));
    cJSON *frames = look->frame_count > 1 ? cJSON_AddArrayToObject(tile, "frames") : NULL;
    gboolean is_even = TRUE;
    for (int i = 0; i < look->frame_count; i++) {
        int next = (int)names->pieces->len;
        RsPoint at =
            look->sheet < 0 ? (RsPoint){next % PIECES_A_ROW, next / PIECES_A_ROW} : look->at[i];
        if (look->sheet < 0)
            g_array_append_val(names->pieces, place);
        cJSON *position = cJSON_CreateIntArray((int[]){at.x, at.y}, 2);
        if (frames)
            cJSON_AddItemToArray(frames, position);
        else
            cJSON_AddItemToObject(tile, "at", position);
        is_even &= !frames || look->durations[i] == look->durations[0];
    }
    if (frames)
        cJSON_AddItemToObject(tile, "duration",
                              is_even ? cJSON_CreateNumber(look->durations[0])
                                      : cJSON_CreateIntArray(look->durations, look->frame_count));
}

const char *rs_learn_names_tile(RsLearnNames *names, int place, const char *wanted)
{
    RsLook *look = rs_learner_look(names->learner, place);
    if (look->name)
        return look->name;
    gboolean has_class = look->class_name && *look->class_name;
    look->name =
        rs_learn_name(names->learner, names->tile_names, has_class ? look->class_name : wanted);
    g_hash_table_insert(names->learner->looks_by_name, g_strdup(look->name),
                        GINT_TO_POINTER(place));
    cJSON *tile = cJSON_AddObjectToObject(names->tiles, look->name);
    spell_frames(names, look->base, tile);
    int degrees = 0;
    const char *flip = rs_turn_spell(look->turn, &degrees);
    if (flip)
        cJSON_AddStringToObject(tile, "flip", flip);
    if (degrees)
        cJSON_AddNumberToObject(tile, "rotate", degrees);
    return look->name;
}

void rs_learn_names_end(RsLearnNames *names)
{
    RsPoint size = names->learner->cell_size;
    int count = (int)names->pieces->len;
    if (count) {
        RsImage *sheet = rs_image_new(MIN(count, PIECES_A_ROW) * size.x,
                                      (count + PIECES_A_ROW - 1) / PIECES_A_ROW * size.y);
        for (int i = 0, frame = 0; i < count; i++) {
            const RsLook *look =
                rs_learner_look(names->learner, g_array_index(names->pieces, int, i));
            rs_image_copy(sheet, i % PIECES_A_ROW * size.x, i / PIECES_A_ROW * size.y, look->frames,
                          (RsRect){0, frame * size.y, size.x, size.y});
            frame = (frame + 1) % look->frame_count;
        }
        g_hash_table_insert(names->learned->sheets, file_for(names->pieces_sheet), sheet);
    }
    g_hash_table_unref(names->sheet_names);
    g_hash_table_unref(names->tile_names);
    g_array_unref(names->pieces);
}
