/* Learns themes from some maps, and judges them by the pixels that they draw for others. An
 * argument picks one part: drawn, real or time. */
#include "authoring/learn.h"

#include "base/hash.h"
#include "formats/import/importer.h"
#include "io/file.h"
#include "io/json.h"
#include "render/render.h"
#include "roll/roll.h"

#include <stdio.h>
#include <sys/resource.h>

#define EXAMPLES 20
#define SPLITS 6
#define ALL_LAYERS "*"
#define TRUE_SEEDS 400
#define VOTING_SEEDS 15
#define TIMED_MAPS 200

static char *program, *scratch;
static gboolean all_hold = TRUE;

static void report(const char *work, char *measured, const char *target, gboolean holds)
{
    printf("%s\t%s\t%s\t%s\n", work, measured, target, *target ? (holds ? "yes" : "no") : "");
    fflush(stdout);
    all_hold &= holds;
    g_free(measured);
}

static void need(gboolean succeeded, const GError *error)
{
    if (!succeeded)
        g_error("%s", error ? error->message : "a step failed");
}

static const char *in_scratch(const char *name)
{
    g_autofree char *path = g_build_filename(scratch, name, NULL);
    return g_intern_string(path);
}

static double child_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/* The processor time that it took. */
#define run(...) run_words((const char *[]){__VA_ARGS__, NULL})
static double run_words(const char **words)
{
    g_autofree char *said = NULL;
    int status = 1;
    double before = child_seconds();
    g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL,
                 NULL, NULL, &said, &status, NULL);
    if (status != 0)
        g_error("%s %s: %s", words[0], words[1], said);
    return child_seconds() - before;
}

/* A hash of each cell's pixels; 0 for a clear cell. It frees the picture. */
static guint32 *cells_of(RsImage *picture, const RsRoom *room)
{
    guint32 *cells = g_new0(guint32, (gsize)room->width * room->height);
    int width = picture->width / room->width, height = picture->height / room->height;
    RS_RECT_EACH (at, rs_image_bounds(picture)) {
        RsPixel pixel = *rs_image_at(picture, at.x, at.y);
        guint32 colour = (guint32)pixel.r << 24 | pixel.g << 16 | pixel.b << 8 | pixel.a;
        if (pixel.a)
            cells[at.y / height * room->width + at.x / width] +=
                rs_hash_cell(colour, at.x % width, at.y % height);
    }
    rs_image_free(picture);
    return cells;
}

static guint32 *draw(const RsRoom *room, const RsTheme *theme, guint32 seed)
{
    RsRoom reseeded = *room;
    reseeded.seed = seed;
    g_autoptr(RsFinished) finished = rs_resolve(&reseeded, theme);
    return cells_of(rs_render(finished, rs_room_bounds(room)), room);
}

static RsLearned *learn(const GArray *examples)
{
    return rs_learn(examples, in_scratch("themes/learned/theme.json"), NULL, NULL);
}

/* The bundled dungeon with its 47-tile walls and pits, variants, doors and shadows, and with rims
 * beside pits in place of its scattered props. */
static void write_true_theme(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsJsonFile) file = rs_json_load("themes/dungeon/theme.json", &error);
    need(file != NULL, error);
    g_autoptr(GString) text =
        g_string_new("{\"format\": 1, \"name\": \"True\", \"extends\": \"dungeon\"");
    for (int stamps = 0; stamps < 2; stamps++) {
        g_string_append(text, stamps ? "], \"stamps\": [" : ", \"rules\": [");
        if (!stamps)
            g_string_append(
                text,
                "{\"name\": \"rim\", \"layer\": \"detail\", \"pattern\": [\"?\", \".\", \"~\"],"
                " \"rotate\": true, \"tile\": \"pebbles\"},");
        RS_JSON_EACH (rule, rs_json_get(rs_json_root(file), stamps ? "stamps" : "rules")) {
            const char *name = rs_json_get(rule, "name").node->valuestring;
            if (!g_str_has_prefix(name, "shadow"))
                g_string_append_printf(text, "{\"name\": \"%s\", \"off\": true},", name);
        }
    }
    need(g_file_set_contents(in_scratch("true.json"), g_string_append(text, "]}")->str, -1, &error),
         error);
}

static gboolean is_judged(const RsRoom *room, int cell)
{
    int behaviour = room->markers->behaves_as[room->cells[cell]];
    return behaviour != RS_OUTSIDE && behaviour != RS_FLOOR;
}

/* Adds the wall, pit and door cells of a room to `counts[0]`, and to `counts[1]` those that
 * `learned` draws as the true theme does for some seed. */
static void judge_room(const RsRoom *room, const RsTheme *truth, const RsTheme *learned,
                       int *counts)
{
    int area = room->width * room->height;
    g_autofree guint32 *ours = draw(room, learned, room->seed);
    g_autofree gboolean *right = g_new0(gboolean, area);
    for (int seed = 0, wrong = 1; seed < TRUE_SEEDS && wrong; seed++) {
        g_autofree guint32 *theirs = draw(room, truth, seed);
        wrong = 0;
        for (int i = 0; i < area; i++) {
            right[i] |= ours[i] == theirs[i];
            wrong += !right[i] && is_judged(room, i);
        }
    }
    for (int i = 0; i < area; i++) {
        counts[0] += is_judged(room, i);
        counts[1] += is_judged(room, i) && right[i];
    }
}

/* The share that is right after learning from the rooms that `split` picks. `files` has theirs. */
static double judge_split(const GPtrArray *rooms, const GPtrArray *files, const RsTheme *truth,
                          guint split)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_free);
    g_autoptr(GArray) examples = g_array_new(FALSE, FALSE, sizeof(RsLearnExample));
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < rooms->len; i++) {
        /* Evenly spread, since the library is sorted by kind of room. */
        if ((i + split) * EXAMPLES % rooms->len >= EXAMPLES) {
            g_ptr_array_add(others, rooms->pdata[i]);
            continue;
        }
        const char *file = files->pdata[i];
        g_autofree char *path = g_strdup_printf("%s/maps/%.*s.tmx", scratch,
                                                (int)(strlen(file) - strlen(RS_ROOM_SUFFIX)), file);
        RsSource *source = rs_source_load(path, (RsSourceChoice){0}, NULL);
        g_ptr_array_add(sources, source);
        const RsSourceGrid *grid = source->grids->pdata[0];
        g_array_append_vals(examples, &(RsLearnExample){rooms->pdata[i], grid->map}, 1);
    }
    g_autoptr(RsLearned) learned = learn(examples);
    int counts[2] = {0, 0};
    RS_PTR_ARRAY_EACH (const RsRoom, room, others)
        judge_room(room, truth, learned->theme, counts);
    return 100.0 * counts[1] / counts[0];
}

static void judge_drawn_maps(void)
{
    write_true_theme();
    run(program, "export", "rooms", "--theme", in_scratch("true.json"), "--format", "tmx", "--out",
        in_scratch("maps"));
    g_autoptr(RsTheme) truth = rs_theme_load(in_scratch("true.json"), NULL);
    g_autoptr(RsLibrary) library = rs_library_open("rooms", NULL);
    g_autoptr(GPtrArray) rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_free);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    RS_ARRAY_EACH (RsLibraryEntry, entry, library->entries) {
        g_autoptr(RsRoom) room = rs_library_load_room(entry, NULL);
        if (!room->is_part) {
            g_ptr_array_add(rooms, rs_roll_own(g_steal_pointer(&room), NULL));
            g_ptr_array_add(files, (gpointer)entry->file);
        }
    }
    double least = 100, most = 0;
    for (guint split = 0; split < SPLITS; split++) {
        double share = judge_split(rooms, files, truth, split);
        least = MIN(least, share);
        most = MAX(most, share);
    }
    report("A 47-tile set with shadows and rims, learned from 20 maps",
           g_strdup_printf("%.1f%% to %.1f%% of wall, pit and door cells in %u other rooms, for %d "
                           "choices of maps",
                           least, most, rooms->len - EXAMPLES, SPLITS),
           "at least 98%", least >= 98);
}

/* A layer of one map: its room, and each cell's pixels. */
typedef struct {
    RsRoom *room;
    const RsTileMap *map;
    guint32 *cells;
    RsRect judged; /* empty for an example */
} Sample;

typedef struct {
    gint64 cells, ours, theirs, rules, entries;
} Score;

static guint32 commonest(const GArray *values)
{
    guint32 best = 0;
    for (guint i = 0, most = 0; values && i < values->len; i++) {
        guint count = 0;
        RS_ARRAY_EACH (const guint32, other, values)
            count += *other == g_array_index(values, guint32, i);
        best = count > most ? g_array_index(values, guint32, i) : best;
        most = MAX(most, count);
    }
    return best;
}

/* The 3x3 markers around a cell, or with no `reach` its own. */
static gpointer table_key(const RsRoom *room, RsPoint cell, int reach)
{
    guint key = 1;
    RS_RECT_EACH (at, rs_rect_grow((RsRect){cell.x, cell.y, 1, 1}, reach))
        key = key * 8 + rs_room_get(room, at.x, at.y);
    return GUINT_TO_POINTER(key);
}

static void add_to_table(GHashTable *table, const Sample *sample)
{
    RS_RECT_EACH (at, rs_room_bounds(sample->room)) {
        for (int reach = 0; reach < 2; reach++) {
            gpointer key = table_key(sample->room, at, reach);
            if (!g_hash_table_contains(table, key))
                g_hash_table_insert(table, key, g_array_new(FALSE, FALSE, sizeof(guint32)));
            g_array_append_val(g_hash_table_lookup(table, key),
                               sample->cells[at.y * sample->map->width + at.x]);
        }
    }
}

/* Each side gives its likeliest tile. The table gives the marker's where it has no entry. */
static void judge_fold(const GArray *known, const Sample *other, Score *score)
{
    g_autoptr(GArray) examples = g_array_new(FALSE, FALSE, sizeof(RsLearnExample));
    g_autoptr(GHashTable) table =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    RS_ARRAY_EACH (const Sample, sample, known) {
        g_array_append_vals(examples, &(RsLearnExample){sample->room, sample->map}, 1);
        add_to_table(table, sample);
    }
    g_autoptr(RsLearned) learned = learn(examples);
    if (!learned)
        return;
    g_autoptr(GPtrArray) drawings = g_ptr_array_new_with_free_func(g_free);
    for (guint32 seed = 0; seed < VOTING_SEEDS; seed++)
        g_ptr_array_add(drawings, draw(other->room, learned->theme, seed));
    RS_RECT_EACH (at, other->judged) {
        int cell = at.y * other->room->width + at.x;
        g_autoptr(GArray) votes = g_array_new(FALSE, FALSE, sizeof(guint32));
        RS_PTR_ARRAY_EACH (const guint32, drawing, drawings)
            g_array_append_val(votes, drawing[cell]);
        const GArray *entry = g_hash_table_lookup(table, table_key(other->room, at, 1));
        entry = entry ? entry : g_hash_table_lookup(table, table_key(other->room, at, 0));
        score->cells++;
        score->ours += commonest(votes) == other->cells[cell];
        score->theirs += commonest(entry) == other->cells[cell];
    }
    /* The entries for wall and floor count as rules, and the table's for no tile do not. */
    score->rules += learned->rule_count + MAX(learned->layout_count, 2);
    g_autoptr(GList) entries = g_hash_table_get_values(table);
    for (const GList *entry = entries; entry; entry = entry->next)
        score->entries += commonest(entry->data) != 0;
}

/* Each map in turn is judged after learning from the others; a lone map's right half, from its
 * left. */
static void judge_layer(GArray *samples, const char *name, Score *score)
{
    g_autoptr(RsMapPictures) pictures = rs_map_pictures_new();
    RS_ARRAY_EACH (Sample, sample, samples) {
        RS_PTR_ARRAY_EACH (RsMapLayer, layer, sample->map->layers)
            layer->visible =
                g_str_equal(name, ALL_LAYERS) || g_str_equal(rs_map_layer_short_name(layer), name);
        g_free(sample->cells);
        sample->cells = cells_of(rs_tile_map_draw(sample->map, pictures, NULL), sample->room);
    }
    for (guint i = 0; i < samples->len; i++) {
        Sample other = g_array_index(samples, Sample, i), half = other;
        g_autoptr(GArray) known = g_array_new(FALSE, FALSE, sizeof(Sample));
        g_array_remove_index(g_array_append_vals(known, samples->data, samples->len), i);
        g_autoptr(RsRoom) left = half.room = rs_room_copy(other.room);
        other.judged = rs_room_bounds(other.room);
        if (!known->len) {
            rs_room_reframe(left, (RsRect){0, 0, left->width / 2, left->height});
            other.judged =
                rs_rect_intersect(other.judged, rs_rect_shift(other.judged, left->width, 0));
            g_array_append_val(known, half);
        }
        judge_fold(known, &other, score);
    }
}

static const struct {
    const char *name, *legend;
    const char *files[5], *layers[5];
    gboolean is_judged_whole; /* as well, since its walls are spread over its layers */
} games[] = {
    {"Quilly Crawler",
     "{\"0\": \"wall\", \"10\": \"floor\", \"12\": \"floor\", \"30\": \"floor\", \"31\": "
     "\"floor\", \"36\": "
     "\"floor\", \"37\": \"floor\","
     " \"38\": \"floor\", \"63\": \"floor\", \"8\": \"floor\", \"15\": \"floor\", \"54\": "
     "\"floor\", \"*\": \"wall\"}",
     {"finished/quilly-crawler/maps/level_1/1.tmx", "finished/quilly-crawler/maps/level_1/2.tmx",
      "finished/quilly-crawler/maps/level_5/1.tmx", "finished/quilly-crawler/maps/tutorial.tmx"},
     {"ground", "foreground"},
     TRUE},
    {"Kenney's sample map",
     "{\"31\": \"floor\", \"32\": \"floor\", \"33\": \"floor\", \"37\": \"floor\", \"38\": "
     "\"floor\", \"39\": \"floor\","
     " \"42\": \"floor\", \"43\": \"floor\", \"49\": \"floor\", \"50\": \"floor\", \"51\": "
     "\"floor\", \"52\": \"floor\","
     " \"53\": \"floor\", \"54\": \"floor\", \"*\": \"wall\"}",
     {"tilesets/kenney-tiny-dungeon/Tiled/sampleMap.tmx"},
     {"Dungeon"}},
    {"LDtk's top-down sample",
     "{\"1\": \"wall\", \"0\": \"floor\"}",
     {"maps/ldtk/Typical_TopDown_example.ldtk"},
     {"Default_floor", "Collisions", "Wall_tops"}},
    {"LDtk's basic sample",
     "{\"1\": \"wall\", \"0\": \"floor\"}",
     {"maps/ldtk/AutoLayers_1_basic.ldtk"},
     {"IntGrid_layer"}},
    {"LDtk's stamps sample",
     "{\"1\": \"wall\", \"0\": \"floor\"}",
     {"maps/ldtk/AutoLayers_2_stamps.ldtk"},
     {"IntGrid"}},
    {"LDtk's assistant sample",
     "{\"1\": \"wall\", \"0\": \"floor\"}",
     {"maps/ldtk/AutoLayers_4_Assistant.ldtk"},
     {"Walls"}},
};

static void clear_sample(Sample *sample)
{
    rs_room_free(sample->room);
    g_free(sample->cells);
}

static void add_samples(const char *file, GPtrArray *sources, GArray *samples)
{
    g_autofree char *path = g_build_filename("../shared/data", file, NULL),
                    *stem = rs_file_stem(file);
    run(program, "import", path, "--legend", in_scratch("legend.json"), "--replace", "--out",
        in_scratch("real"));
    RsSource *source = rs_source_load(path, (RsSourceChoice){0}, NULL);
    g_ptr_array_add(sources, source);
    RS_PTR_ARRAY_EACH (const RsSourceGrid, grid, source->grids) {
        gboolean is_one = source->grids->len == 1;
        g_autofree char *room = g_strdup_printf("%s/real/%s%s%s.room", scratch, stem,
                                                is_one ? "" : "/", is_one ? "" : grid->name);
        g_array_append_vals(samples, &(Sample){rs_room_load(room, NULL, NULL), grid->map}, 1);
    }
}

static char *describe(Score score)
{
    return g_strdup_printf("%.1f%% right with %d rules; the table %.1f%% with %d",
                           100.0 * (double)score.ours / (double)score.cells, (int)score.rules,
                           100.0 * (double)score.theirs / (double)score.cells, (int)score.entries);
}

static void judge_real_maps(void)
{
    const char *work = "All those real maps, against an exact 3x3 table";
    if (!g_file_test("../shared/data/finished", G_FILE_TEST_IS_DIR)) {
        printf("%s\t../shared/data is absent\t\tskipped\n", work);
        return;
    }
    Score all = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autoptr(GPtrArray) sources =
            g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_free);
        g_autoptr(GArray) samples = RS_ARRAY_NEW(Sample, clear_sample);
        need(g_file_set_contents(in_scratch("legend.json"), games[i].legend, -1, NULL), NULL);
        for (const char *const *file = games[i].files; *file; file++)
            add_samples(*file, sources, samples);
        Score score = {0};
        for (const char *const *layer = games[i].layers; *layer; layer++)
            judge_layer(samples, *layer, &score);
        g_autofree char *own = g_strdup_printf("Learning from %s", games[i].name);
        report(own, describe(score), "", TRUE);
        if (games[i].is_judged_whole) {
            Score whole = {0};
            judge_layer(samples, ALL_LAYERS, &whole);
            g_autofree char *together = g_strconcat(own, ", all layers together", NULL);
            report(together, describe(whole), "", TRUE);
        }
        all = (Score){all.cells + score.cells, all.ours + score.ours, all.theirs + score.theirs,
                      all.rules + score.rules, all.entries + score.entries};
    }
    report(work, describe(all), "more right, with under a third as many rules",
           all.ours > all.theirs && all.rules * 3 < all.entries);
}

static void time_learning(void)
{
    g_autofree char *write =
        g_strdup_printf("import sys, pathlib; sys.path[:0] = ['bench']; import inputs; "
                        "inputs.write_rooms(pathlib.Path(sys.argv[1]), %d, 32, 24)",
                        TIMED_MAPS);
    run("/usr/bin/python3", "-B", "-c", write, in_scratch("many"));
    run(program, "export", in_scratch("many"), "--theme", "dungeon", "--format", "tmx", "--out",
        in_scratch("many-maps"));
    double plain = run(program, "import", in_scratch("many-maps"), "--out", in_scratch("plain"));
    double learning = run(program, "import", in_scratch("many-maps"), "--out", in_scratch("taught"),
                          "--learn", "look");
    report("Importing 200 maps with `--learn`, against without",
           g_strdup_printf("%.2f s against %.2f s of processor time: %.1fx", learning, plain,
                           learning / plain),
           "at most 50x", learning <= 50 * plain);
}

int main(int argc, char **argv)
{
    program = rs_file_beside(argv[0], "../roomsmith");
    scratch = g_dir_make_tmp("roomsmith-learn-XXXXXX", NULL);
    if (argc < 2 || g_str_equal(argv[1], "drawn"))
        judge_drawn_maps();
    if (argc < 2 || g_str_equal(argv[1], "real"))
        judge_real_maps();
    if (argc < 2 || g_str_equal(argv[1], "time"))
        time_learning();
    run("rm", "-r", scratch);
    return !all_hold;
}
