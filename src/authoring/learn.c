/* The steps of learning, and the pins that make up for what the rules draw otherwise. */
#include "authoring/learner.h"

#include "base/error.h"
#include "resolve/finished.h"

static void clear_sheet(RsLearnSheet *sheet)
{
    g_free(sheet->stem);
}

static void clear_layer(RsLearnLayer *layer)
{
    g_free(layer->name);
    g_free(layer->source);
    g_free(layer->looks);
}

static GHashTable *new_index(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

static RsLearner begin(const GArray *examples, RsPoint cell_size)
{
    RsLearner learner = {
        .examples = examples,
        .cell_size = cell_size,
        .pictures = rs_map_pictures_new(),
        .sheets = RS_ARRAY_NEW(RsLearnSheet, clear_sheet),
        .looks = RS_ARRAY_NEW(RsLook, rs_look_clear),
        .looks_index = new_index(),
        .cuts = new_index(),
        .likeness = g_hash_table_new(NULL, NULL),
        .views = g_array_new(FALSE, FALSE, sizeof(RsView)),
        .cells = g_array_new(FALSE, FALSE, sizeof(RsLearnCell)),
        .layers = RS_ARRAY_NEW(RsLearnLayer, clear_layer),
        .floor_faces = g_ptr_array_new_with_free_func(g_free),
        .lines = g_array_new(FALSE, FALSE, sizeof(RsLearnLine)),
        .rules = RS_ARRAY_NEW(RsLearnRule, rs_learn_rule_clear),
        .strings = g_string_chunk_new(1024),
        .looks_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    RsLook nothing = {rs_image_new(cell_size.x, cell_size.y), 1, .sheet = -1};
    g_array_append_val(learner.looks, nothing);
    return learner;
}

static void clear_learner(RsLearner *learner)
{
    rs_map_pictures_free(learner->pictures);
    g_array_unref(learner->sheets);
    g_array_unref(learner->looks);
    g_hash_table_unref(learner->looks_index);
    g_hash_table_unref(learner->cuts);
    g_hash_table_unref(learner->likeness);
    g_array_unref(learner->views);
    g_array_unref(learner->cells);
    g_array_unref(learner->layers);
    g_ptr_array_unref(learner->floor_faces);
    g_clear_pointer(&learner->face_doors, g_array_unref);
    g_array_unref(learner->lines);
    g_array_unref(learner->rules);
    g_string_chunk_free(learner->strings);
    g_hash_table_unref(learner->looks_by_name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsLearner, clear_learner)

/* By the rooms as they are. The learner's own views may have more walls. */
static void count_explained(RsLearner *learner, RsLearned *learned)
{
    guint index = 0;
    RS_ARRAY_EACH (const RsLearnExample, example, learner->examples) {
        guint8 places[RS_MARKERS_MAX];
        rs_marker_list_add(&learner->markers, example->room, places);
        RS_RECT_EACH (at, rs_room_bounds(example->room)) {
            RsView view = rs_view_of(example->room, places, at);
            view.door = rs_learner_cell_view(learner, index)->door;
            for (int layer = 0; layer < (int)learner->layers->len; layer++) {
                const GArray *choice = rs_learner_choice_for(learner, layer, &view, at.y == 0);
                int look = rs_learner_layer(learner, layer)->looks[index];
                gboolean fits = choice ? rs_choice_has(choice, look) : !look;
                learned->tile_count += look || !fits;
                learned->explained_count += look && fits;
            }
            index++;
        }
    }
}

/* The maps' layer of that name, or NULL for the backdrop. */
static const RsLearnLayer *find_layer(const RsLearner *learner, const char *name)
{
    RS_ARRAY_EACH (const RsLearnLayer, layer, learner->layers)
        if (g_str_equal(layer->name, name))
            return layer;
    return NULL;
}

static void mark_choice(const GArray *choice, gboolean *looks)
{
    for (guint i = 0; choice && i < choice->len; i++)
        looks[g_array_index(choice, RsLookCount, i).look] = TRUE;
}

/* For each look, whether it is nothing or the rules draw it. The others are props. */
static gboolean *find_ruled(const RsLearner *learner)
{
    gboolean *ruled = g_new0(gboolean, learner->looks->len);
    ruled[0] = TRUE;
    RS_ARRAY_EACH (const RsLearnRule, rule, learner->rules) {
        mark_choice(rule->choice, ruled);
        for (int slot = 0; rule->layout && slot < RS_LEARN_SLOTS; slot++)
            mark_choice(rule->layout->choices[slot], ruled);
    }
    return ruled;
}

/* Compares what the resolver draws with the map. `shown` is the look of each piece. */
static GArray *find_pins(const RsLearner *learner, const RsTheme *theme, const int *shown,
                         const gboolean *ruled, const RsRoom *room, guint cell)
{
    GArray *pins = RS_ARRAY_NEW(RsPin, rs_pin_clear);
    g_autoptr(RsRoom) bare = rs_room_copy(room);
    g_array_set_size(bare->pins, 0);
    g_autoptr(RsFinished) finished = rs_resolve(bare, theme);
    const RsLearnLayer *layers[RS_THEME_MAX_LAYERS];
    for (int i = 0; i < theme->layer_count; i++)
        layers[i] = find_layer(learner, theme->layers[i].name);
    RS_RECT_EACH (at, rs_room_bounds(room)) {
        for (int i = 0; i < theme->layer_count; i++) {
            int wanted = layers[i] ? layers[i]->looks[cell] : 0;
            if (shown[rs_cell_piece(finished->layers[i][at.y * room->width + at.x])] == wanted ||
                (!layers[i] && rs_learner_cover(learner, cell)))
                continue;
            const RsLook *look = rs_learner_look(learner, wanted);
            const char *tile = wanted ? rs_learner_look(learner, look->base)->name : RS_PIN_BLANK;
            RsPin pin = rs_pin_copy(
                &(RsPin){at.x, at.y, theme->id, (char *)tile, theme->layers[i].name, look->turn});
            pin.is_loose = ruled[wanted] || (layers[i] && layers[i]->has_lines);
            g_array_append_val(pins, pin);
        }
        cell++;
    }
    return pins;
}

static void pin_examples(const RsLearner *learner, RsLearned *learned)
{
    const RsTheme *theme = learned->theme;
    g_autofree int *shown = g_new0(int, theme->piece_count + 1);
    for (int i = 0; i < theme->piece_count; i++)
        shown[i + 1] = GPOINTER_TO_INT(
            g_hash_table_lookup(learner->looks_by_name, theme->tiles[theme->pieces[i].tile].name));
    g_autofree gboolean *ruled = find_ruled(learner);
    guint cell = 0;
    RS_ARRAY_EACH (const RsLearnExample, example, learner->examples) {
        GArray *pins = find_pins(learner, theme, shown, ruled, example->room, cell);
        g_ptr_array_add(learned->pins, pins);
        learned->pin_count += pins->len;
        cell += example->room->width * example->room->height;
    }
}

RsLearned *rs_learn(const GArray *examples, const char *path, GCancellable *cancellable,
                    GError **error)
{
    const RsLearnExample *first =
        examples->len ? &g_array_index(examples, RsLearnExample, 0) : NULL;
    RsPoint size =
        first ? (RsPoint){first->map->cell_width, first->map->cell_height} : (RsPoint){1, 1};
    if (first && (MIN(size.x, size.y) < 1 || MAX(size.x, size.y) > RS_THEME_MAX_TILE_SIDE)) {
        rs_error_at(error, first->path, 0, 0,
                    "its cells are %dx%d pixels, and a theme's are 1 to %d a side", size.x, size.y,
                    RS_THEME_MAX_TILE_SIDE);
        return NULL;
    }
    g_auto(RsLearner) learner = begin(examples, size);
    if (!rs_learner_read(&learner, error))
        return NULL;
    if (!learner.layers->len) {
        rs_error_at(error, first ? first->path : NULL, 0, 0,
                    "there is no visible tile to learn a theme from; give maps with tile layers "
                    "and their pictures");
        return NULL;
    }
    rs_learner_find_lines(&learner);
    rs_learner_restack(&learner);
    rs_learner_lift_lines(&learner);
    if (!rs_learner_find_rules(&learner, cancellable, error))
        return NULL;
    rs_learner_finish_faces(&learner);
    rs_learner_find_backdrops(&learner);

    g_autoptr(RsLearned) learned = g_new(RsLearned, 1);
    *learned = (RsLearned){
        .sheets =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_image_free),
        .pins = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .gaps = rs_learner_gaps(&learner),
        .left_out = learner.left_out,
        .floor_faces = g_ptr_array_ref(learner.floor_faces),
    };
    count_explained(&learner, learned);
    rs_learner_flatten_fades(&learner);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(folder);
    rs_learner_print(&learner, name, learned);
    learned->theme =
        rs_theme_parse_with(learned->text, strlen(learned->text), path, learned->sheets, error);
    if (!learned->theme)
        return NULL;
    pin_examples(&learner, learned);
    return g_steal_pointer(&learned);
}

void rs_learned_free(RsLearned *learned)
{
    if (!learned)
        return;
    rs_theme_unref(learned->theme);
    g_free(learned->text);
    g_hash_table_unref(learned->sheets);
    g_ptr_array_unref(learned->pins);
    g_array_unref(learned->gaps);
    g_ptr_array_unref(learned->floor_faces);
    g_free(learned);
}

double rs_learned_share(const RsLearned *learned)
{
    return learned->tile_count ? (double)learned->explained_count / (double)learned->tile_count : 1;
}

void rs_learned_pin(const RsLearned *learned, guint example, RsRoom *room)
{
    for (guint i = room->pins->len; i-- > 0;)
        if (rs_theme_is_called(learned->theme, g_array_index(room->pins, RsPin, i).theme))
            g_array_remove_index(room->pins, i);
    const GArray *pins = learned->pins->pdata[example];
    RS_ARRAY_EACH (const RsPin, pin, pins) {
        RsPin copy = rs_pin_copy(pin);
        g_array_append_val(room->pins, copy);
    }
}
