#include "targets.h"

#include "base/error.h"
#include "batch/export_record.h"
#include "batch/import.h"
#include "batch/journal_file.h"
#include "check/check.h"
#include "dungeon/dungeon.h"
#include "io/file.h"
#include "io/json.h"
#include "io/json_splice.h"
#include "io/png_write.h"
#include "io/text.h"
#include "io/write.h"
#include "io/xml.h"
#include "model/library.h"
#include "model/region.h"
#include "play/game_data.h"
#include "render/render.h"
#include "resolve/colliders.h"
#include "resolve/entities.h"
#include "roll/roll.h"
#include "session/document/documents.h"
#include "session/preferences.h"

#include <glib/gstdio.h>

/* Larger rooms are read but not worked on, which keeps the fuzzer quick. */
#define SMALL 4096

#define SAMPLE_ROOM \
    "tags: a\npin: 2,2 fuzz a\n---\n ###++###\n##S.....#\n+..~~#..+\n#..~~..E#\n####+####\n"

static void put(const char *path, const void *bytes, gsize size)
{
    FILE *file = g_fopen(path, "wb");
    g_assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

/* GLib's own way to stop is a breakpoint, which libFuzzer does not count as a crash. */
static void abort_on_log(const char *domain, GLogLevelFlags level, const char *message,
                         gpointer data)
{
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING)) {
        g_printerr("ERROR: %s\n", message);
        abort();
    }
}

void fuzz_set_stage(void)
{
    g_log_set_default_handler(abort_on_log, NULL);
    g_autoptr(RsImage) sheet = rs_image_new(64, 64);
    for (int i = 0; i < 64 * 60; i++)
        sheet->pixels[i] = rs_pixel_from_colour((guint32)i * 4099);
    g_autoptr(GBytes) png = rs_png_encode(sheet);
    g_assert_true(rs_write_new("sheet.png", png, NULL));
    g_assert_true(rs_file_make_folder("Assets", NULL) &&
                  rs_write_new("Assets/sheet.png", png, NULL));
    put("Assets/project.godot", "", 0);
    put("Assets/b.prefab.meta", "\nguid: dd", strlen("\nguid: dd"));
    const char *square =
        "tags: hall\ndoors: any\n---\n#######\n#.....#\n#.....#\n#.....#\n#######\n";
    put("square.room", square, strlen(square));
    put("sample.room", SAMPLE_ROOM, strlen(SAMPLE_ROOM));
    const char *part =
        "format: 2\ntags: part, altar\nroll: 1 all pit floor\nobject: lever 0,0 id=a\n---\n.1\n";
    put("altar.room", part, strlen(part));
    put(RS_SETTINGS_FILE, "{}", 2);
    g_assert_true(rs_file_make_folder("settings", NULL) && rs_file_make_folder("export", NULL));
}

static RsRoom *reread(const RsRoom *room)
{
    g_autoptr(GBytes) printed = rs_room_print(room);
    g_autoptr(GError) error = NULL;
    RsRoom *read = rs_room_parse(g_bytes_get_data(printed, NULL), g_bytes_get_size(printed),
                                 "again", room->markers, &error);
    g_assert_no_error(error);
    g_assert_cmpint(read->width, ==, room->width);
    g_assert_cmpmem(read->cells, read->width * read->height, room->cells,
                    room->width * room->height);
    g_autofree char *name = g_strdup(room->name ? room->name : "");
    g_autofree char *read_name = g_strdup(read->name ? read->name : "");
    g_assert_cmpstr(g_strstrip(read_name), ==, g_strstrip(name));
    g_assert_cmpuint(read->seed, ==, room->seed);
    return read;
}

static gboolean run_room(const void *bytes, gsize size, const char *file, GError **error)
{
    g_autoptr(RsRoom) room = rs_room_parse(bytes, size, file, NULL, error);
    if (!room || room->width * room->height > SMALL)
        return room != NULL;
    g_autoptr(GBytes) printed = rs_room_print(room);
    g_assert_cmpmem(g_bytes_get_data(printed, NULL), g_bytes_get_size(printed), bytes, size);
    rs_room_set(room, 0, 0, rs_room_get(room, 0, 0) == RS_WALL ? RS_OUTSIDE : RS_WALL);
    rs_room_free(reread(room));
    g_array_unref(rs_room_doors(room));
    rs_room_turn(room, RS_TURN_90);
    g_clear_pointer(&room->source, g_bytes_unref);
    rs_room_free(reread(room));
    return TRUE;
}

static gboolean run_markers(const void *bytes, gsize size, const char *file, GError **error)
{
    g_autoptr(RsMarkers) markers = rs_markers_parse(bytes, size, file, error);
    if (!markers)
        return FALSE;
    g_autofree char *text = rs_markers_print(markers->markers, markers->count);
    g_autoptr(RsMarkers) again = rs_markers_parse(text, strlen(text), file, NULL);
    g_assert_true(again && again->count == markers->count);
    put("reprinted.json", bytes, size);
    RsMarkers edited = *markers;
    edited.count -= edited.count > RS_BUILT_IN_MARKERS + 1;
    edited.markers[edited.count - 1].colour ^= 1;
    edited.markers[RS_DOOR].entity = NULL;
    g_autoptr(GBytes) reprinted =
        rs_markers_reprint("reprinted.json", edited.markers, edited.count);
    g_autoptr(RsMarkers) read = rs_markers_parse(g_bytes_get_data(reprinted, NULL),
                                                 g_bytes_get_size(reprinted), file, NULL);
    g_assert_true(read && rs_markers_equal(read, &edited));
    g_autoptr(RsRoom) room = rs_room_new(1, 1, markers);
    room->cells[0] = (guint8)(markers->count - 1);
    rs_room_free(reread(room));
    return TRUE;
}

/* Checks, lists, copies and turns a room's objects. Every property must be JSON. */
static void use_objects(RsRoom *room)
{
    g_array_unref(rs_check_room(room, 0));
    g_autoptr(GArray) entities = rs_room_entities(room);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    RS_ARRAY_EACH (const RsEntity, entity, entities) {
        g_assert_true(g_hash_table_add(ids, entity->id));
        RS_ARRAY_EACH (const RsProperty, property, entity->properties) {
            g_auto(RsBuffer) json = {0};
            rs_property_write_json(property, &json);
            g_autoptr(cJSON) parsed = cJSON_Parse(rs_buffer_string(&json));
            g_assert_nonnull(parsed);
        }
    }
    g_autoptr(RsRoom) plain = rs_roll_anyway(room, 1);
    g_assert_true(!plain->rolls->len && !plain->slots->len && rs_roll_count(room) >= 1);
    g_autoptr(RsRoom) copy = rs_room_copy(room);
    rs_region_copy(copy, room, &(RsRegion){rs_room_bounds(room), RS_TURN_90, {1, 0}, FALSE, "r_"});
    rs_room_turn(copy, RS_TURN_270);
    g_clear_pointer(&room->source, g_bytes_unref);
    g_autoptr(RsRoom) read = reread(room);
    g_assert_cmpuint(read->objects->len, ==, room->objects->len);
    g_assert_cmpuint(read->rolled->len, ==, room->rolled->len);
    for (guint i = 0; i < room->objects->len; i++) {
        g_autofree char *before = rs_object_line(&g_array_index(room->objects, RsObject, i));
        g_autofree char *after = rs_object_line(&g_array_index(read->objects, RsObject, i));
        g_assert_cmpstr(after, ==, before);
    }
}

static RsRoom *parse_with_kinds(const void *bytes, gsize size, const char *file,
                                const RsKinds *kinds, GError **error)
{
    g_autoptr(RsMarkers) plain = rs_markers_new_built_in();
    g_autoptr(RsMarkers) markers = rs_markers_with_kinds(plain, kinds);
    return rs_room_parse(bytes, size, file, markers, error);
}

static gboolean run_kinds(const void *bytes, gsize size, const char *file, GError **error)
{
    static const char text[] = "format: 2\ndifficulty: 3\nat: 2,0 id=gate\nobject: eel 0,0\n"
                               "object: lever 1,0 opens=gate wave=2 patrol=1,1\n---\n..+\n";
    g_autoptr(RsKinds) kinds = rs_kinds_parse(bytes, size, file, error);
    if (!kinds)
        return FALSE;
    g_autofree char *printed = rs_kinds_print_without_icons(kinds);
    g_autoptr(RsKinds) again = rs_kinds_parse(printed, strlen(printed), file, NULL);
    g_assert_true(again && again->kinds->len == kinds->kinds->len);
    g_autoptr(RsRoom) room = parse_with_kinds(text, strlen(text), file, kinds, NULL);
    use_objects(room);
    return TRUE;
}

static gboolean run_objects(const void *bytes, gsize size, const char *file, GError **error)
{
    static const char json[] =
        "{\"room\": {\"focus\": \"cell\"}, \"kinds\": {\"door\": {\"fields\": {\"view\": "
        "\"cell\"}},"
        "\"trigger\": {\"on\": \"floor\", \"fields\": {\"starts\": \"float\"}},"
        "\"lever\": {\"fields\": {\"opens\": {\"type\": \"ref\", \"required\": true}}},"
        "\"sign\": {\"fields\": {\"lit\": \"bool\", \"tint\": \"colour\", \"points\": "
        "\"direction\","
        "\"pages\": {\"type\": \"int\", \"list\": true}, \"marks\": {\"type\": \"cell\", \"list\": "
        "true},"
        "\"routes\": {\"type\": \"path\", \"list\": true}, \"about\": {\"type\": \"ref\", "
        "\"list\": true}}}}}";
    g_autoptr(RsKinds) kinds = rs_kinds_parse(json, strlen(json), RS_KINDS_FILE, NULL);
    g_autoptr(RsRoom) room = parse_with_kinds(bytes, size, file, kinds, error);
    if (room)
        rs_room_bind_alone(room, NULL);
    if (room && room->width * room->height <= SMALL)
        use_objects(room);
    return room != NULL;
}

static gboolean run_theme(const void *bytes, gsize size, const char *file, GError **error)
{
    g_autoptr(RsTheme) theme = rs_theme_parse(bytes, size, file, error);
    if (!theme)
        return FALSE;
    g_autoptr(RsRoom) room = rs_room_parse(SAMPLE_ROOM, strlen(SAMPLE_ROOM), NULL, NULL, NULL);
    g_autoptr(RsFinished) finished = rs_resolve(room, theme);
    rs_room_set(room, 3, 2, RS_WALL);
    rs_finished_update(finished, (RsRect){3, 2, 1, 1});
    g_autoptr(RsFinished) fresh = rs_resolve(room, theme);
    gsize layer_size = sizeof(RsCell) * room->width * room->height;
    for (int i = 0; i < theme->layer_count; i++)
        g_assert_cmpmem(finished->layers[i], layer_size, fresh->layers[i], layer_size);
    g_array_unref(rs_finished_colliders(finished, rs_room_bounds(room)));
    g_array_unref(rs_finished_entities(finished));
    rs_image_free(rs_render(finished, rs_room_bounds(room)));
    return TRUE;
}

static gboolean asks_for_much(const char *text, gsize size)
{
    for (gsize i = 0, digits = 0; i < size; i++) {
        digits = g_ascii_isdigit(text[i]) ? digits + 1 : 0;
        if (digits > 2 || (digits > 0 && i + 1 < size && g_ascii_tolower(text[i + 1]) == 'e'))
            return TRUE;
    }
    return FALSE;
}

static gboolean run_recipe(const void *bytes, gsize size, const char *file, GError **error)
{
    g_autoptr(RsRecipe) recipe = rs_recipe_parse(bytes, size, file, NULL, error);
    if (!recipe || asks_for_much(bytes, size))
        return recipe != NULL;
    g_autoptr(RsLevel) level = rs_level_build(recipe, 0, 1, NULL, error);
    if (level)
        g_assert_cmpint(rs_room_get(level->room, level->start.x, level->start.y), ==, RS_START);
    return level != NULL;
}

static gboolean run_game_data(const void *bytes, gsize size, const char *file, GError **error)
{
    put(file, bytes, size);
    g_autoptr(RsGameData) data = rs_game_data_load(file, error);
    return data != NULL;
}

static gboolean run_settings(const void *bytes, gsize size, const char *file, GError **error)
{
    put(file, bytes, size);
    g_autoptr(RsLibrary) library = rs_library_open("settings", error);
    return library != NULL;
}

static gboolean run_legend(const void *bytes, gsize size, const char *file, GError **error)
{
    g_autoptr(RsLegend) legend = rs_legend_parse(bytes, size, file, error);
    return legend != NULL;
}

static gboolean run_json(const void *bytes, gsize size, const char *file, GError **error)
{
    g_autoptr(RsJsonFile) json = rs_json_parse(bytes, size, file, error);
    if (!json)
        return FALSE;
    int line, column;
    RS_JSON_EACH (item, rs_json_root(json))
        rs_json_place(item, &line, &column);
    g_autofree char *text = rs_json_print(rs_json_root(json).node);
    g_autoptr(RsJsonFile) again = rs_json_parse(text, strlen(text), file, NULL);
    g_assert_nonnull(again);
    return TRUE;
}

/* The input is a text, a form feed, and the value to write into that text. */
static gboolean run_splice(const void *bytes, gsize size, const char *file, GError **error)
{
    g_autofree char *input = rs_text_decode(bytes, size, file, NULL, NULL, error);
    if (!input)
        return FALSE;
    g_auto(GStrv) halves = g_strsplit(input, "\f", 2);
    const char *text = *input ? halves[0] : "", *value = *input && halves[1] ? halves[1] : "{}";
    g_autoptr(RsJsonFile) old = rs_json_parse(text, strlen(text), file, error);
    g_autoptr(RsJsonFile) wanted = old ? rs_json_parse(value, strlen(value), file, error) : NULL;
    if (!wanted)
        return FALSE;
    g_autofree char *spliced = rs_json_splice(text, rs_json_root(wanted).node);
    g_autoptr(RsJsonFile) read = rs_json_parse(spliced, strlen(spliced), file, NULL);
    g_assert_nonnull(read);
    g_autofree char *got = rs_json_print(rs_json_root(read).node);
    g_autofree char *expected = rs_json_print(rs_json_root(wanted).node);
    g_assert_cmpstr(got, ==, expected);
    g_autofree char *untouched = rs_json_splice(text, rs_json_root(old).node);
    g_assert_cmpstr(untouched, ==, text);
    return TRUE;
}

static gboolean run_journal(const void *bytes, gsize size, const char *file, GError **error)
{
    put(file, bytes, size);
    g_autoptr(GArray) rewrites = rs_journal_file_load(file, error);
    for (guint i = 0; rewrites && i < rewrites->len; i++) {
        g_autofree char *way = rs_file_relative(".", g_array_index(rewrites, RsRewrite, i).path);
        g_assert_true(!g_str_equal(way, "..") && !g_str_has_prefix(way, "../"));
    }
    return rewrites != NULL;
}

static gboolean run_export_record(const void *bytes, gsize size, const char *file, GError **error)
{
    put(file, bytes, size);
    g_autoptr(RsExportRecord) record = rs_export_record_open("export", FALSE, error);
    if (!record)
        return FALSE;
    g_autoptr(RsOutputFolder) folder = rs_output_folder_open("export", NULL);
    g_autoptr(RsOutput) output = rs_output_new(folder);
    g_assert_true(rs_export_record_save(record, output, NULL));
    g_autoptr(RsExportRecord) again = rs_export_record_open("export", FALSE, NULL);
    g_assert_nonnull(again);
    return TRUE;
}

static gboolean run_draft(const void *bytes, gsize size, const char *file, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(file);
    g_assert_true(rs_file_make_folder(folder, NULL));
    put(file, bytes, size);
    g_autoptr(RsDocuments) documents = rs_documents_new(".");
    g_autoptr(GError) cause = NULL;
    g_autoptr(GPtrArray) recovered =
        rs_documents_recover(documents, &(RsLibrary){"/library", "/library"}, &cause);
    if (recovered->len == 0) {
        g_assert_true(!cause || g_file_test(file, G_FILE_TEST_EXISTS));
        return rs_error_file(error, file, "recover it", "it holds no edits in this library");
    }
    rs_documents_close(documents, recovered->pdata[0]);
    return TRUE;
}

static gboolean run_preferences(const void *bytes, gsize size, const char *file, GError **error)
{
    put(file, bytes, size);
    g_autoptr(RsPreferences) preferences = rs_preferences_load(file);
    g_assert_true(rs_preferences_save(preferences, NULL));
    g_autoptr(RsPreferences) again = rs_preferences_load(file);
    g_assert_cmpint(again->width, ==, preferences->width);
    g_assert_cmpstr(again->theme, ==, preferences->theme);
    g_assert_cmpuint(again->recent->len, ==, preferences->recent->len);
    return TRUE;
}

static gboolean run_xml(const void *bytes, gsize size, const char *file, GError **error)
{
    g_autoptr(RsXmlFile) xml = rs_xml_parse(bytes, size, file, error);
    for (const RsXml *at = xml ? xmlDocGetRootElement(xml) : NULL; at;
         at = rs_xml_next(at, NULL) ? rs_xml_next(at, NULL) : rs_xml_child(at, NULL))
        g_assert_true(g_utf8_validate(rs_xml_name(at), -1, NULL) &&
                      g_utf8_validate(rs_xml_text(at), -1, NULL));
    return xml != NULL;
}

static gboolean run_import(const void *bytes, gsize size, const char *file, GError **error)
{
    put(file, bytes, size);
    g_autoptr(RsImport) import =
        rs_import_read((const char *const[]){file, NULL}, &(RsImportOptions){0}, NULL);
    if (import->problems->len > 0) {
        *error = g_error_copy(import->problems->pdata[0]);
        return FALSE;
    }
    g_autoptr(RsLegend) legend = rs_import_guess_legend(import);
    if (rs_import_count_unmapped(import, legend) > 0)
        rs_legend_set(legend, RS_LEGEND_REST, "wall");
    g_autoptr(RsMarkers) markers = rs_import_markers(import, legend, "out", error);
    for (guint i = 0; markers && i < import->rooms->len; i++) {
        const RsImportRoom *plan = &g_array_index(import->rooms, RsImportRoom, i);
        g_assert_true(!strchr("/.", *plan->file) && !strstr(plan->file, "/."));
        if (plan->part.width * plan->part.height <= SMALL) {
            g_autoptr(RsRoom) room = rs_import_make_room(import, i, legend, markers);
            rs_room_free(reread(room));
        }
    }
    return markers != NULL;
}

/* After a form feed, the input is the file that the scene refers to, and after another the prefab
 * or scene that it instances. */
static gboolean run_scene(const void *bytes, gsize size, const char *file, GError **error)
{
    static const char *const others[2][2] = {{"Assets/sheet.png.meta", "Assets/b.prefab"},
                                             {"Assets/a.tres", "Assets/b.tscn"}};
    const char *end = (const char *)bytes + size, *feed = memchr(bytes, '\f', size);
    const gsize length = feed ? (gsize)(feed - (const char *)bytes) : size;
    for (int i = 0; i < 2; i++) {
        const char *start = feed ? feed + 1 : end;
        feed = memchr(start, '\f', end - start);
        put(others[g_str_has_suffix(file, ".tscn")][i], start, (feed ? feed : end) - start);
    }
    return run_import(bytes, length, file, error);
}

/* The input is the project of a map that uses the classes A and B. */
static gboolean run_tiled_project(const void *bytes, gsize size, const char *file, GError **error)
{
    static const char map[] =
        "<map class='B' width='1' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='t'><tile id='0' type='B'/></tileset>"
        "<layer name='floor' class='A'><data encoding='csv'>1</data></layer>"
        "<objectgroup><object type='A'/><object gid='1'/></objectgroup></map>";
    put(file, bytes, size);
    gboolean is_read = run_import(map, strlen(map), "a.tmx", error);
    g_unlink(file);
    return is_read;
}

const FuzzTarget *fuzz_targets(void)
{
    static const FuzzTarget targets[] = {
        {"room", "a.room", run_room},
        {"markers", RS_MARKERS_FILE, run_markers},
        {"kinds", RS_KINDS_FILE, run_kinds},
        {"objects", "a.room", run_objects},
        {"theme", "fuzz.json", run_theme},
        {"recipe", "a.dungeon.json", run_recipe},
        {"game", "game.json", run_game_data},
        {"settings", "settings/" RS_SETTINGS_FILE, run_settings},
        {"legend", "legend.json", run_legend},
        {"json", "a.json", run_json},
        {"splice", "a.json", run_splice},
        {"journal", RS_JOURNAL_FILE, run_journal},
        {"record", "export/" RS_EXPORT_RECORD, run_export_record},
        {"draft", "drafts/ended/a.draft.json", run_draft},
        {"preferences", "editor.json", run_preferences},
        {"xml", "a.xml", run_xml},
        {"text", "a.txt", run_import},
        {"tmx", "a.tmx", run_import},
        {"tmj", "a.tmj", run_import},
        {"tiled_project", "a.tiled-project", run_tiled_project},
        {"ldtk", "a.ldtk", run_import},
        {"png", "a.png", run_import},
        {"csv", "a.csv", run_import},
        {"unity", "Assets/a.prefab", run_scene},
        {"godot", "Assets/a.tscn", run_scene},
        {0},
    };
    return targets;
}

gboolean fuzz_run(const FuzzTarget *target, const void *bytes, gsize size)
{
    g_autoptr(GError) error = NULL;
    gboolean taken = target->run(bytes, size, target->file, &error);
    g_assert_true(taken == !error);
    if (error && (!strstr(error->message, "error: ") || !g_utf8_validate(error->message, -1, NULL)))
        g_error("an unreadable error: %s", error->message);
    return taken;
}
