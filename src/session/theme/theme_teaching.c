#include "session/theme/theme_teaching.h"

#include "authoring/teach.h"
#include "base/error.h"
#include "resolve/explain.h"
#include "resolve/role.h"
#include "session/theme/likeness.h"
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

/* Interned; NULL for a cell that was right. */
static const char *tile_for(RsThemeDocument *document, const RsCorrection *correction)
{
    if (correction->kind != RS_CORRECTION_TILE)
        return correction->kind == RS_CORRECTION_RIGHT ? NULL : g_intern_static_string("none");
    const RsRoom *room = correction->room;
    guint8 marker = rs_room_get(room, correction->cell.x, correction->cell.y);
    g_autofree char *tile = rs_theme_sheet_tile_at(document, correction->sheet, correction->cells,
                                                   room->markers->markers[marker].name);
    update_view(document);
    return g_intern_string(tile);
}

static gboolean shares_rules(const RsCorrection *first, const RsCorrection *other)
{
    return (other->kind == RS_CORRECTION_RIGHT || other->layer == first->layer) &&
           rs_likeness_holds(first, other->room, other->cell);
}

/* For `first` and the corrections that share its rules. The sample's shapes count too, so that a
 * small room does not teach too wide a rule. */
static GArray *list_lessons(const RsThemeTeaching *teaching, RsThemeDocument *document,
                            const RsCorrection *first, GPtrArray *made_rooms)
{
    RsRoom *sample = rs_theme_sample_new(first->room->markers);
    g_ptr_array_add(made_rooms, sample);
    GArray *lessons = g_array_new(FALSE, FALSE, sizeof(RsLesson));
    const char *tile = tile_for(document, first);
    gboolean all_agree = TRUE;
    RS_ARRAY_EACH (const RsCorrection, other, teaching->corrections) {
        if (!shares_rules(first, other))
            continue;
        RsLesson lesson = {other->room, other->cell, tile_for(document, other)};
        all_agree &= lesson.tile == tile;
        g_array_append_val(lessons, lesson);
    }
    if (all_agree)
        rs_likeness_add_variations(lessons, first, made_rooms);
    guint count = teaching->rooms->len;
    for (guint i = 0; all_agree && i <= count; i++)
        rs_likeness_add_cells(lessons, document->theme, first,
                              i < count ? teaching->rooms->pdata[i] : sample);
    for (guint i = 0; i <= count; i++)
        rs_teach_keep_unlike(lessons, i < count ? teaching->rooms->pdata[i] : sample);
    return lessons;
}

static gboolean add_rules(RsThemeTeaching *teaching, RsThemeDocument *document,
                          const RsCorrection *first, GError **error)
{
    g_autoptr(GPtrArray) made_rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_free);
    g_autoptr(GArray) lessons = list_lessons(teaching, document, first, made_rooms);
    g_auto(GStrv) markers = NULL;
    g_autoptr(cJSON) rules = rs_teach_rules(lessons, first->layer, &markers, error);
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
    const RsCorrection *all = (RsCorrection *)teaching->corrections->data;
    teaching->rule_count = 0;
    for (guint i = 0; i < teaching->corrections->len; i++) {
        gboolean is_first = all[i].kind != RS_CORRECTION_RIGHT;
        for (guint j = 0; is_first && j < i; j++)
            is_first = all[j].kind == RS_CORRECTION_RIGHT || !shares_rules(&all[j], &all[i]);
        if (is_first && !add_rules(teaching, document, &all[i], error))
            return FALSE;
    }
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
