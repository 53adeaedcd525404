/* A theme's layers, the tracks on them, and the output layers that those come to. */
#include "theme/compiler.h"

#define MOST_NAMED_LAYERS 32
#define MOST_TRACKS 200
#define ART_SPAN (2 * RS_ART_REACH + 1)
#define WANTED G_MAXINT8

static const char *const usual_layers[] = {RS_USUAL_LAYERS, NULL};

/* The tracks of one layer, from the bottom. Each dual grid has a track to itself, since its
 * quarters lie on its neighbours' cells. Rules that only spawn take no cell from those that draw.
 */
typedef enum {
    DUAL_UNDER,
    PLAIN,
    DUAL_OVER,
    SPAWNS_ONLY,
    TRACK_KINDS,
} TrackKind;

static int find_layer(const RsCompiler *compiler, const char *name)
{
    for (int i = 0; compiler->layers[i]; i++)
        if (g_ascii_strcasecmp(compiler->layers[i], name) == 0)
            return i;
    return -1;
}

gboolean rs_compiler_read_layers(RsCompiler *compiler)
{
    RsJson value = rs_merged_get(&compiler->root, "layers");
    compiler->layers = g_strdupv((GStrv)usual_layers);
    if (!rs_json_read_strings(value, &compiler->layers, compiler->error))
        return FALSE;
    guint count = g_strv_length(compiler->layers);
    if (count < 1 || count > MOST_NAMED_LAYERS)
        return rs_json_fail(value, compiler->error, "a theme has 1 to %d layers",
                            MOST_NAMED_LAYERS);
    for (guint i = 0; i < count; i++)
        if (!*compiler->layers[i] || find_layer(compiler, compiler->layers[i]) != (int)i)
            return rs_json_fail(value, compiler->error,
                                "every layer needs a name of its own; change \"%s\"",
                                compiler->layers[i]);
    return TRUE;
}

int rs_compiler_usual_layer(const RsCompiler *compiler, const char *name)
{
    int found = find_layer(compiler, name), above = find_layer(compiler, "above");
    if (found >= 0 || g_str_equal(name, "ground"))
        return MAX(found, 0);
    int highest = MAX((above >= 0 ? above : (int)g_strv_length(compiler->layers)) - 1, 0);
    return g_str_equal(name, "walls") ? MIN(1, highest) : highest;
}

gboolean rs_compiler_read_layer(RsCompiler *compiler, RsJson value, int *layer)
{
    return rs_json_read_choice(value, (const char *const *)compiler->layers, layer,
                               compiler->error);
}

static RsTrack *track_at(const RsCompiler *compiler, int place)
{
    return &g_array_index(compiler->program->tracks, RsTrack, place);
}

static int track_for(RsCompiler *compiler, int layer, TrackKind kind)
{
    GArray *tracks = compiler->program->tracks;
    RsTrack track = {.name = rs_program_keep(compiler->program, compiler->layers[layer]),
                     .rank = layer * TRACK_KINDS + (int)kind,
                     .is_dual = kind == DUAL_UNDER || kind == DUAL_OVER};
    for (guint i = 0; !track.is_dual && i < tracks->len; i++)
        if (track_at(compiler, (int)i)->rank == track.rank)
            return (int)i;
    memset(track.layer_at, -1, sizeof track.layer_at);
    return (int)g_array_append_val(tracks, track)->len - 1;
}

static void make_room_for(RsCompiler *compiler, int track, int art_place, RsTurn turn)
{
    const RsArt *art = rs_program_art(compiler->program, art_place);
    for (int i = 0; i < art->count; i++) {
        RsPoint at = rs_turn_point(turn, (RsPoint){art->pieces[i].dx, art->pieces[i].dy}, 1, 1);
        track_at(compiler, track)->layer_at[at.y + RS_ART_REACH][at.x + RS_ART_REACH] = WANTED;
    }
}

static void place_art(RsCompiler *compiler, const RsStep *step, int art)
{
    int parts = MAX(step->footprint.width * step->footprint.height, 1);
    for (int part = 0; part < parts; part++)
        make_room_for(compiler, step->track, art + part, RS_TURN_NONE);
    for (int i = 0; step->by == RS_BY_NOTHING && i < step->pattern_count; i++)
        make_room_for(compiler, step->track, art, step->patterns[i].turn);
    RsArt *placed = &g_array_index(compiler->program->art, RsArt, art);
    if (art && placed->pin_track < 0 && step->kind != RS_STEP_STAMP && step->by != RS_BY_CORNERS)
        placed->pin_track = step->track;
}

static void place_step(RsCompiler *compiler, const RsPendingStep *pending)
{
    RsStep *step = pending->step;
    TrackKind kind = pending->draws ? PLAIN : SPAWNS_ONLY;
    if (step->by == RS_BY_CORNERS)
        kind = pending->under_plain ? DUAL_UNDER : DUAL_OVER;
    step->track = track_for(compiler, pending->layer, kind);
    track_at(compiler, step->track)->has_spawns |= step->spawn != NULL;
    for (int i = 0; i < 256; i++)
        for (int j = 0; step->choices[i] && j < step->choices[i]->count; j++)
            place_art(compiler, step, step->choices[i]->variants[j].art);

    if (step->kind == RS_STEP_MARKER) {
        RsEntry *entry = (RsEntry *)rs_program_entry(compiler->program, step->name);
        int over = MAX(rs_compiler_usual_layer(compiler, "decor"), pending->layer);
        entry->pin_track = kind == PLAIN ? step->track : track_for(compiler, over, PLAIN);
        track_at(compiler, entry->pin_track)->layer_at[RS_ART_REACH][RS_ART_REACH] = WANTED;
    }
}

static int lowest_plain_track(RsCompiler *compiler)
{
    int lowest = -1;
    for (int i = 0; i < (int)compiler->program->tracks->len; i++)
        if (track_at(compiler, i)->rank % TRACK_KINDS == PLAIN &&
            (lowest < 0 || track_at(compiler, i)->rank < track_at(compiler, lowest)->rank))
            lowest = i;
    return lowest >= 0 ? lowest : track_for(compiler, 0, PLAIN);
}

static void place_pins(RsCompiler *compiler)
{
    for (guint i = 0; i < compiler->tiles->len; i++) {
        RsTile *tile = &g_array_index(compiler->tiles, RsTile, i);
        RsArt *art = &g_array_index(compiler->program->art, RsArt, i + 1);
        gboolean opaque = g_array_index(compiler->pieces, RsPiece, tile->piece - 1).opaque;
        if (art->layer >= 0)
            art->pin_track = track_for(compiler, art->layer, PLAIN);
        else if (!tile->used && opaque && art->count == 1)
            art->pin_track = lowest_plain_track(compiler);
        else if (!tile->used)
            art->pin_track = track_for(compiler, rs_compiler_usual_layer(compiler, "decor"), PLAIN);
        tile->pinnable = art->pin_track >= 0;
        if (tile->pinnable)
            make_room_for(compiler, art->pin_track, (int)i + 1, RS_TURN_NONE);
    }
}

/* An output layer to be. The fields of `order` sort it. */
typedef struct {
    int order[5];
    int track;
    RsPoint offset;
    gboolean above;
} Output;

static int compare_outputs(gconstpointer first, gconstpointer second)
{
    const Output *a = first, *b = second;
    for (gsize i = 0; i < G_N_ELEMENTS(a->order); i++)
        if (a->order[i] != b->order[i])
            return a->order[i] - b->order[i];
    return 0;
}

/* Within a track, what reaches in from further south or east is nearer and so drawn later. What
 * rises from the walls upwards goes over all that stands in the cell behind, whatever its layer. */
static Output output_for(const RsCompiler *compiler, int place, RsPoint offset)
{
    const RsTrack *track = track_at(compiler, place);
    int layer = track->rank / TRACK_KINDS, above = find_layer(compiler, "above");
    gboolean is_above = above >= 0 && layer >= above;
    gboolean rises = !is_above && !track->is_dual && offset.y < 0 &&
                     layer >= rs_compiler_usual_layer(compiler, "walls");
    return (Output){{is_above ? 2 : rises, rises ? -offset.y : 0, track->rank * MOST_TRACKS + place,
                     -offset.y, -offset.x},
                    place,
                    offset,
                    is_above || rises};
}

static const char *step_on_track(const RsProgram *program, int track)
{
    guint i = 0;
    while (rs_program_step(program, i)->track != track)
        i++;
    return rs_program_step(program, i)->name;
}

static gboolean is_taken(const RsTheme *theme, const char *name)
{
    for (int i = 0; i < theme->layer_count; i++)
        if (g_ascii_strcasecmp(theme->layers[i].name, name) == 0)
            return TRUE;
    return FALSE;
}

static const char *output_name(RsCompiler *compiler, const Output *output)
{
    const RsTrack *track = track_at(compiler, output->track);
    RsPoint offset = output->offset;
    g_autoptr(GString) name = g_string_new(track->name);
    if (track->is_dual)
        g_string_append_printf(name, "-%s", step_on_track(compiler->program, output->track));
    if (offset.y)
        g_string_append_printf(name, "-%s%d", offset.y < 0 ? "up" : "down", ABS(offset.y));
    if (offset.x)
        g_string_append_printf(name, "-%s%d", offset.x < 0 ? "left" : "right", ABS(offset.x));
    while (is_taken(compiler->theme, name->str))
        g_string_append_c(name, '_');
    return rs_program_keep(compiler->program, name->str);
}

static gboolean list_outputs(RsCompiler *compiler)
{
    RsProgram *program = compiler->program;
    g_autoptr(GArray) outputs = g_array_new(FALSE, FALSE, sizeof(Output));
    for (int track = 0; track < (int)program->tracks->len; track++) {
        for (int i = 0; i < ART_SPAN * ART_SPAN; i++) {
            RsPoint offset = {i % ART_SPAN - RS_ART_REACH, i / ART_SPAN - RS_ART_REACH};
            if (rs_track_layer(track_at(compiler, track), offset.x, offset.y) == WANTED) {
                Output output = output_for(compiler, track, offset);
                g_array_append_val(outputs, output);
            }
        }
    }
    if (outputs->len > RS_THEME_MAX_LAYERS)
        return rs_json_fail(compiler->root.parts[0], compiler->error,
                            "this theme needs %u layers, over the limit of %d, since large tiles "
                            "take one for each cell they reach; make them stamps, or check that "
                            "tile_size fits the sheets",
                            outputs->len, RS_THEME_MAX_LAYERS);
    g_array_sort(outputs, compare_outputs);
    RsTheme *theme = compiler->theme;
    theme->layers = g_new0(RsLayer, outputs->len);
    for (; theme->layer_count < (int)outputs->len; theme->layer_count++) {
        int layer = theme->layer_count;
        const Output *output = &g_array_index(outputs, Output, layer);
        theme->layers[layer] =
            (RsLayer){(char *)output_name(compiler, output), output->above, output->order[1]};
        program->sources[layer].track = output->track;
        program->sources[layer].offset = output->offset;
        track_at(compiler, output->track)
            ->layer_at[output->offset.y + RS_ART_REACH][output->offset.x + RS_ART_REACH] =
            (gint8)layer;
    }
    return TRUE;
}

gboolean rs_compiler_finish_layers(RsCompiler *compiler)
{
    /* Markers first, so that a pin puts a tile where its marker has it. */
    for (int markers = 1; markers >= 0; markers--) {
        RS_ARRAY_EACH (const RsPendingStep, pending, compiler->pending_steps)
            if ((pending->step->kind >= RS_STEP_FACE) == markers)
                place_step(compiler, pending);
    }
    place_pins(compiler);
    return list_outputs(compiler);
}
