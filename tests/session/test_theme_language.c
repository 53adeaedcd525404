/* The studio's fields, sample, review and teaching, judged by the compiler and the resolver. */
#include "render/render.h"
#include "resolve/role.h"
#include "session/theme/studio.h"
#include "session/theme/theme_art.h"
#include "session/theme/theme_pattern.h"
#include "session/theme/theme_sample.h"
#include "session/theme/theme_text.h"
#include "support/support.h"

#define PLAIN                                                                                  \
    "'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {'a': {'at': [0, 0]}, 'b': {'at': [1, " \
    "0]}},"                                                                                    \
    "'markers': {'wall': {'tile': 'a'}, 'floor': {'tile': 'b'}, 'pit': {'tile': 'b'}, "        \
    "'door': {'tile': 'b'}, 'obstacle': {'tile': 'b'}}"

/* ' stands for ". */
static RsStudio *open_studio(const char *members)
{
    g_autofree char *text = g_strdelimit(g_strconcat("{", members, "}", NULL), "'", '"');
    write_file("t/theme.json", text);
    write_test_sheet("t/sheet.png", 256, 128);
    g_autoptr(RsMarkers) markers = rs_markers_for_folder(source_path("rooms"), NULL);
    RsStudio *studio = rs_studio_new(markers);
    g_autoptr(GError) error = NULL;
    RsThemeDocument *document = rs_theme_document_open("t/theme.json", &error);
    assert_ok(error);
    rs_studio_set_document(studio, document);
    return studio;
}

static gboolean set_field(RsStudio *studio, RsThemePart part, const char *key, const char *text)
{
    return rs_theme_field_set(studio->document, studio->markers, part,
                              rs_theme_field_find(part.type, key), text, NULL);
}

static void assert_reads_back(const RsThemeDocument *document, RsThemePart part)
{
    for (const RsThemeField *field = rs_theme_fields(); field->label; field++) {
        const cJSON *value = rs_theme_field_value(document, part, field->key);
        g_autofree char *text = rs_theme_text_print(field, value);
        if (!*text || !(field->parts & part.type) || field->type == RS_THEME_FIELD_SHAPE)
            continue;
        g_autoptr(cJSON) read = rs_theme_text_parse(field, text, NULL);
        gboolean was_short = cJSON_IsArray(read) && !cJSON_IsArray(value);
        ck_assert_msg(read && cJSON_Compare(was_short ? read->child : read, value, TRUE), "%s: %s",
                      field->key, text);
    }
}

START_TEST(every_field_of_the_bundled_themes_reads_back_from_its_text)
{
    g_auto(GStrv) names = rs_theme_list(NULL);
    for (GStrv name = names; *name; name++) {
        g_autofree char *path = rs_theme_find(*name, NULL, NULL);
        g_autoptr(RsThemeDocument) document = rs_theme_document_open(path, NULL);
        assert_reads_back(document, (RsThemePart){RS_PART_THEME});
        for (int rule = 0; rule < rs_theme_rule_count(document); rule++)
            assert_reads_back(
                document,
                (RsThemePart){rs_theme_rule_is_stamp(document, rule) ? RS_PART_STAMP : RS_PART_RULE,
                              {.rule = rule}});
        const cJSON *entry = NULL;
        cJSON_ArrayForEach (entry, cJSON_GetObjectItem(document->view, "markers"))
            assert_reads_back(document, (RsThemePart){RS_PART_MARKER, {entry->string}});
        cJSON_ArrayForEach (entry, cJSON_GetObjectItem(document->view, "tiles"))
            assert_reads_back(document, (RsThemePart){RS_PART_TILE, .name = entry->string});
    }
}
END_TEST

START_TEST(properties_keep_their_types_and_bad_text_changes_nothing)
{
    g_autoptr(RsStudio) studio = open_studio(
        PLAIN ", 'rules': [{'name': 'r', 'entity': {'type': 'x', 'properties': {'a b': "
              "'12', 'c': 12.5, 'd': 'true', 'e': false, 'f': 'x=\\\"1\\\",\\n', 'g': ''}}}]");
    rs_studio_select_rule(studio, 0);
    RsThemePart rule = rs_studio_entry(studio);
    assert_reads_back(studio->document, rule);
    const char *const bad[][2] = {{"entity/properties", "a"},
                                  {"entity/properties", "a=1 b=2"},
                                  {"entity/properties", "a=1, a=2"},
                                  {"entity/properties", "a=\"x"},
                                  {"every", "1 2 3"},
                                  {"every", "1.5"},
                                  {"chance", "101"},
                                  {"name", ""}};
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        ck_assert_msg(!set_field(studio, rule, bad[i][0], bad[i][1]), "%s", bad[i][1]);
    ck_assert(!rs_document_is_unsaved(studio->document));
}
END_TEST

START_TEST(a_renamed_rule_takes_its_layouts_tiles_along)
{
    g_autoptr(RsStudio) studio = open_studio(
        PLAIN ", 'rules': [{'name': 'moss', 'layout': 'sides-4x4', 'at': [4, 0], "
              "'slots': {'85': {'moss.85': 3, 'a': 1}}}, {'name': 'b', 'tile': 'moss.0'}]");
    rs_studio_select_rule(studio, 0);
    ck_assert(!set_field(studio, rs_studio_entry(studio), "name", "b"));
    ck_assert(set_field(studio, rs_studio_entry(studio), "name", "lichen"));
    assert_ok(studio->document->error);
    ck_assert(rs_theme_tile(studio->document->theme, "lichen.0")->used);
}
END_TEST

START_TEST(rewriting_a_pattern_changes_no_cell_of_a_bundled_theme)
{
    g_auto(GStrv) names = rs_theme_list(NULL);
    g_autoptr(RsRoom) room = random_room(3, 40, 30, RS_BUILT_IN_MARKERS);
    for (GStrv name = names; *name; name++) {
        g_autofree char *path = rs_theme_find(*name, NULL, NULL);
        g_autoptr(RsThemeDocument) document = rs_theme_document_open(path, NULL);
        g_autoptr(RsTheme) theme = rs_theme_ref(document->theme);
        for (int rule = 0; rule < rs_theme_rule_count(document); rule++)
            if (rule % 5 == 0 || rs_theme_rule_is_stamp(document, rule))
                rs_theme_pattern_write(document, rule, (RsRect){0}, "?");
        assert_ok(document->error);
        g_autoptr(RsFinished) before = rs_resolve(room, theme);
        g_autoptr(RsFinished) after = rs_resolve(room, document->theme);
        g_autoptr(RsImage) expected = rs_render(before, rs_room_bounds(room));
        g_autoptr(RsImage) got = rs_render(after, rs_room_bounds(room));
        assert_same_image(got, expected);
    }
}
END_TEST

START_TEST(a_copy_of_a_tile_is_adjusted_alone_and_a_strip_becomes_frames)
{
    g_autoptr(RsStudio) studio = open_studio(PLAIN);
    rs_studio_select_marker(studio, RS_DOOR);
    g_autofree char *copy = rs_theme_art_copy(studio->document, studio->slot, "b");
    rs_studio_select_tile(studio, copy);
    rs_studio_pick(studio, (RsRect){1, 0, 4, 1}, RS_PICK_FRAME);
    const RsTheme *theme = studio->document->theme;
    ck_assert_int_eq(theme->pieces[rs_theme_tile(theme, copy)->piece - 1].frame_count, 4);
    ck_assert_int_eq(theme->pieces[rs_theme_tile(theme, "b")->piece - 1].frame_count, 1);
    ck_assert(set_field(studio, rs_studio_art(studio), "rect", "35 2 9 20"));
    assert_ok(studio->document->error);
    ck_assert(set_field(studio, rs_studio_art(studio), "rect", ""));
    assert_ok(studio->document->error);
}
END_TEST

START_TEST(the_sample_has_every_marker_and_every_hard_shape)
{
    g_autoptr(GString) text = g_string_new("{\"markers\": [");
    for (int i = RS_BUILT_IN_MARKERS; i < RS_MARKERS_MAX; i++)
        g_string_append_printf(
            text, "{\"character\": \"\\u%x\", \"name\": \"m%d\", \"behaves_as\": \"%s\"},",
            0x4e00 + i, i, (const char *[]){"door", "wall", "pit", "floor"}[i % 4]);
    g_string_append(text, "]}");
    g_autoptr(GError) error = NULL;
    g_autoptr(RsMarkers) many = rs_markers_parse(text->str, text->len, "markers.json", &error);
    assert_ok(error);
    g_autoptr(RsRoom) crowded = rs_theme_sample_new(many);
    for (int marker = 0; marker < many->count; marker++)
        ck_assert(rs_room_find_next(crowded, marker, &(RsPoint){-1, 0}));

    g_autoptr(RsMarkers) few = rs_markers_new_built_in();
    g_autoptr(RsRoom) room = rs_theme_sample_new(few);
    g_autoptr(GString) shown = g_string_new(" ");
    RS_RECT_EACH (cell, rs_room_bounds(room)) {
        guint8 marker = rs_room_get(room, cell.x, cell.y);
        RsCellRole role = rs_role_in_room(room, cell);
        g_auto(GStrv) roles = rs_roles_for(role.family, role.situation);
        if (marker == RS_WALL || marker == RS_PIT || marker == RS_DOOR)
            g_string_append_printf(shown, "%d:%s ", role.family, roles[0]);
    }
    g_autoptr(GString) missing = g_string_new(NULL);
    for (RsRoleFamily family = RS_ROLES_WALL; family <= RS_ROLES_DOOR; family++) {
        g_auto(GStrv) all = rs_roles_list(family);
        for (GStrv role = all; role[1]; role++) {
            g_autofree char *word = g_strdup_printf(" %d:%s ", family, *role);
            gboolean is_rare = g_str_has_prefix(*role, "passage") &&
                               !g_str_has_suffix(*role, "horizontal") &&
                               !g_str_has_suffix(*role, "vertical");
            if (!is_rare && !strstr(shown->str, word))
                g_string_append(missing, word);
        }
    }
    ck_assert_str_eq(missing->str, "");
}
END_TEST

static char *review(const char *members)
{
    g_autoptr(RsStudio) studio = open_studio(members);
    g_autoptr(RsLibrary) library = rs_library_open("lib", NULL);
    g_autoptr(RsThemeReview) review =
        rs_theme_review_new(library, NULL, studio->document->theme, NULL);
    rs_theme_review_run(review, NULL);
    GString *text = g_string_new(NULL);
    RS_ARRAY_EACH (const RsFallback, fallback, review->fallbacks) {
        g_autofree char *title = rs_fallback_title(fallback);
        g_string_append_printf(text, "%s %u %s; ", title, fallback->cells,
                               fallback->drawn_as ? fallback->drawn_as : "-");
    }
    g_string_append_printf(text, "%u unread", review->unread);
    return g_string_free(text, FALSE);
}

START_TEST(the_review_counts_what_falls_back_unless_a_rule_or_pin_draws_it)
{
    write_file(
        "lib/markers.json",
        "{\"markers\": [{\"character\": \"^\", \"name\": \"spikes\", \"behaves_as\": \"floor\"}]}");
    write_file("lib/a.room", "pin: 0,0 t a\n---\n#####\n.^^.~\n####.\n.....\n");
    write_file("lib/broken.room", "#?#\n");
    g_autofree char *found = review(
        "'sheets': {'s': {'image': 'sheet.png'}}, 'tiles': {'a': {'at': [0, 0]}}, 'markers': {"
        "'floor': {'roles': {'default': 'a', 'north': 'a', 'south': 'a', 'horizontal': 'a', "
        "'end-west': 'a', 'end-east': 'a', 'end-north': 'a', 'south-east': 'a'}}, "
        "'wall': {'roles': {'default': 'a', 'south': 'a'}}},"
        "'rules': [{'pattern': ['#', '~'], 'centre': [0, 0], 'layer': 'walls', 'tile': 'a'}]");
    ck_assert_str_eq(found,
                     "wall: north 3 default; wall: horizontal 3 south; spikes 2 floor; pit 1 -; "
                     "wall: end-east 1 south; 1 unread");
}
END_TEST

/* A correction of any cell must reach each cell of that role in rooms that it never saw. */
START_TEST(one_corrected_wall_teaches_its_whole_role_and_no_other)
{
    g_autoptr(RsStudio) studio = open_studio(PLAIN);
    rs_studio_show_view(studio, RS_STUDIO_TEACH);
    g_autoptr(RsRoom) other =
        room_from_rows("#########+###", "#...........#", "#.####..O...#", "#.####......+",
                       "#.####.####.#", "#...........#", "#############");
    const RsPoint cells[] = {{6, 1}, {0, 15}, {6, 25}, {0, 1}, {14, 5}, {15, 7}, {11, 10}};
    for (gsize i = 0; i < G_N_ELEMENTS(cells); i++) {
        rs_theme_teaching_clear(studio->teaching);
        studio->cell = cells[i];
        ck_assert_int_eq(rs_room_get(studio->room, cells[i].x, cells[i].y), RS_WALL);
        rs_studio_pick(studio, (RsRect){5, 5, 1, 1}, RS_PICK_REPLACE);
        rs_studio_try_corrections(studio);
        const RsTheme *trial = studio->teaching->trial;
        ck_assert_msg(trial && !rs_document_is_unsaved(studio->document), "cell %d", (int)i);
        int taught =
            rs_roles_plainest(RS_ROLES_WALL, rs_role_in_room(studio->room, cells[i]).situation);
        g_autoptr(RsFinished) finished = rs_resolve(other, trial);
        RS_RECT_EACH (at, rs_room_bounds(other)) {
            gboolean is_alike =
                rs_room_get(other, at.x, at.y) == RS_WALL &&
                rs_roles_plainest(RS_ROLES_WALL, rs_role_in_room(other, at).situation) == taught;
            ck_assert_msg(rs_role_is_replaced(finished, at) == is_alike, "cell %d at %d,%d", (int)i,
                          at.x, at.y);
        }
    }
}
END_TEST

TEST_SUITE(every_field_of_the_bundled_themes_reads_back_from_its_text,
           properties_keep_their_types_and_bad_text_changes_nothing,
           a_renamed_rule_takes_its_layouts_tiles_along,
           rewriting_a_pattern_changes_no_cell_of_a_bundled_theme,
           a_copy_of_a_tile_is_adjusted_alone_and_a_strip_becomes_frames,
           the_sample_has_every_marker_and_every_hard_shape,
           the_review_counts_what_falls_back_unless_a_rule_or_pin_draws_it,
           one_corrected_wall_teaches_its_whole_role_and_no_other)
