#include "session/theme/theme_teaching.h"

#include "authoring/teach.h"
#include "base/error.h"
#include "resolve/explain.h"
#include "resolve/role.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_rule.h"
#include "session/theme/theme_sample.h"
#include "session/theme/theme_sheet.h"
#include "theme/extends.h"

RsThemeTeaching *rs_theme_teaching_new(void)
{
    RsThemeTeaching *teaching = g_new0(RsThemeTeaching, 1);
    teaching->corrections = g_array_new(FALSE, FALSE, sizeof(RsCorrection));
    teaching->rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_free);
    return teaching;
}

void rs_theme_teaching_drop_trial(RsThemeTeaching *teaching)
{
    g_clear_pointer(&teaching->trial, rs_theme_unref);
    g_clear_pointer(&teaching->base, rs_theme_unref);
}

void rs_theme_teaching_clear(RsThemeTeaching *teaching)
{
    rs_theme_teaching_drop_trial(teaching);
    g_array_set_size(teaching->corrections, 0);
    g_ptr_array_set_size(teaching->rooms, 0);
}

void rs_theme_teaching_free(RsThemeTeaching *teaching)
{
    rs_theme_teaching_drop_trial(teaching);
    g_array_unref(teaching->corrections);
    g_ptr_array_unref(teaching->rooms);
    g_free(teaching);
}

static const RsRoom *keep_room(RsThemeTeaching *teaching, const RsRoom *room)
{
    for (guint i = 0; i < teaching->rooms->len; i++) {
        const RsRoom *kept = teaching->rooms->pdata[i];
        if (g_strcmp0(kept->path, room->path) == 0 && kept->width == room->width &&
            kept->height == room->height &&
            memcmp(kept->cells, room->cells, (gsize)room->width * room->height) == 0)
            return kept;
    }
    g_ptr_array_add(teaching->rooms, rs_room_copy(room));
    return teaching->rooms->pdata[teaching->rooms->len - 1];
}

static const char *guess_layer(const RsThemeDocument *document, const RsCorrection *correction,
                               gboolean see_through)
{
    g_auto(GStrv) layers = rs_theme_rule_layers(document);
    const char *const *known = (const char *const *)layers;
    g_autoptr(RsFinished) finished = rs_resolve(correction->room, document->theme);
    g_autoptr(GArray) verdicts =
        rs_finished_explain(finished, correction->cell.x, correction->cell.y);
    const char *layer = rs_role_at(finished, correction->cell).layer;
    gboolean goes_over = FALSE;
    RS_ARRAY_EACH (const RsVerdict, verdict, verdicts) {
        if (!verdict->cell || !g_strv_contains(known, verdict->layer))
            continue;
        if (correction->kind == RS_CORRECTION_NO_TILE)
            layer = verdict->layer;
        else if (g_strcmp0(verdict->layer, layer) == 0)
            goes_over =
                see_through && document->theme->pieces[rs_cell_piece(verdict->cell) - 1].opaque;
    }
    if (goes_over || !layer)
        layer =
            g_strv_contains(known, "decor") ? "decor" : layers[MAX(g_strv_length(layers), 1) - 1];
    return g_intern_string(layer);
}

void rs_theme_teaching_correct(RsThemeTeaching *teaching, const RsThemeDocument *document,
                               RsCorrection correction, gboolean see_through)
{
    correction.room = keep_room(teaching, correction.room);
    correction.sheet = g_intern_string(correction.sheet);
    correction.layer = correction.layer ? g_intern_string(correction.layer)
                                        : guess_layer(document, &correction, see_through);
    RS_ARRAY_EACH (RsCorrection, earlier, teaching->corrections) {
        if (earlier->room == correction.room && rs_point_equal(earlier->cell, correction.cell)) {
            *earlier = correction;
            return;
        }
    }
    g_array_append_val(teaching->corrections, correction);
}

/* The edits below go into `json` one after another, so each has `view` catch up. */
static void update_view(RsThemeDocument *document)
{
    cJSON_Delete(document->view);
    document->view = rs_extends_flatten(document->parent.json, document->ancestors);
}

static const char *tile_for(RsThemeDocument *document, const RsCorrection *correction)
{
    if (correction->kind != RS_CORRECTION_TILE)
        return correction->kind == RS_CORRECTION_RIGHT ? NULL : "none";
    const RsRoom *room = correction->room;
    guint8 marker = rs_room_get(room, correction->cell.x, correction->cell.y);
    g_autofree char *tile = rs_theme_sheet_tile_at(document, correction->sheet, correction->cells,
                                                   room->markers->markers[marker].name);
    update_view(document);
    return g_intern_string(tile);
}

/* The sample's shapes count as right too, so that a small room does not teach too wide a rule. */
static gboolean add_rules(RsThemeTeaching *teaching, RsThemeDocument *document, const char *layer,
                          GError **error)
{
    g_autoptr(GArray) lessons = g_array_new(FALSE, FALSE, sizeof(RsLesson));
    RS_ARRAY_EACH (const RsCorrection, correction, teaching->corrections) {
        if (correction->kind != RS_CORRECTION_RIGHT && correction->layer != layer)
            continue;
        RsLesson lesson = {correction->room, correction->cell, tile_for(document, correction)};
        g_array_append_val(lessons, lesson);
    }
    g_autoptr(RsRoom) sample = rs_theme_sample_new(((RsRoom *)teaching->rooms->pdata[0])->markers);
    rs_teach_keep_unlike(lessons, sample);
    for (guint i = 0; i < teaching->rooms->len; i++)
        rs_teach_keep_unlike(lessons, teaching->rooms->pdata[i]);
    g_auto(GStrv) markers = NULL;
    g_autoptr(cJSON) rules = rs_teach_rules(lessons, layer, &markers, error);
    if (!rules)
        return FALSE;
    for (char **marker = markers; *marker; marker++)
        if (!rs_theme_document_entry(document, "markers", *marker))
            rs_theme_document_own_entry(document, "markers", *marker);
    for (int left = cJSON_GetArraySize(rules); left-- > 0; teaching->rule_count++) {
        cJSON *rule = cJSON_DetachItemFromArray(rules, left);
        g_autofree char *name =
            rs_theme_document_free_name(document, "rules", rs_theme_json_text(rule, "name"));
        rs_json_set(rule, "name", cJSON_CreateString(name));
        rs_theme_rule_prepend(document, rule);
        update_view(document);
    }
    return TRUE;
}

static gboolean add_all_rules(RsThemeTeaching *teaching, RsThemeDocument *document, GError **error)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    teaching->rule_count = 0;
    RS_ARRAY_EACH (const RsCorrection, correction, teaching->corrections)
        if (correction->kind != RS_CORRECTION_RIGHT &&
            g_hash_table_add(done, (gpointer)correction->layer) &&
            !add_rules(teaching, document, correction->layer, error))
            return FALSE;
    return teaching->rule_count > 0 ||
           rs_error_at(error, NULL, 0, 0, "no cell is corrected yet; pick a tile for one");
}

gboolean rs_theme_teaching_try(RsThemeTeaching *teaching, RsThemeDocument *document, GError **error)
{
    rs_theme_teaching_drop_trial(teaching);
    cJSON *kept = document->parent.json;
    g_autoptr(cJSON) scratch = document->parent.json = cJSON_Duplicate(kept, TRUE);
    g_autofree char *text =
        add_all_rules(teaching, document, error) ? rs_json_print(scratch) : NULL;
    document->parent.json = kept;
    update_view(document);
    if (text)
        teaching->trial = rs_theme_parse(text, strlen(text), RS_DOCUMENT(document)->path, error);
    if (teaching->trial)
        teaching->base = rs_theme_ref(document->theme);
    return teaching->trial != NULL;
}

void rs_theme_teaching_accept(RsThemeTeaching *teaching, RsThemeDocument *document)
{
    if (!teaching->trial)
        return;
    add_all_rules(teaching, document, NULL);
    rs_theme_document_commit(document);
    rs_theme_teaching_clear(teaching);
}
