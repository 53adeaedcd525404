#include "resolve/finished.h"

#include "resolve/resolver.h"

const RsEntry *rs_resolver_own_entry(const RsResolver *resolver, guint8 marker)
{
    const RsRoom *room = resolver->room;
    const RsEntry *amulet = marker == RS_END && room->end_is_amulet
                                ? rs_program_entry(resolver->program, "amulet")
                                : NULL;
    return amulet ? amulet
                  : rs_program_entry(resolver->program, room->markers->markers[marker].name);
}

/* The name of the entry that would draw the marker, if the theme has it. */
static const char *drawn_name(const RsResolver *resolver, guint8 marker)
{
    const RsMarkers *markers = resolver->room->markers;
    const RsEntry *entry = rs_resolver_own_entry(resolver, marker);
    if (marker == RS_END && entry && !entry->draws)
        entry = rs_program_entry(resolver->program, markers->markers[marker].name);
    return entry && entry->draws ? entry->name : markers->markers[markers->behaves_as[marker]].name;
}

static guint64 bind_set(const RsResolver *resolver, const RsSet *set, const char *const *drawn)
{
    const RsMarkers *markers = resolver->room->markers;
    const guint64 *sets = resolver->sets;
    if (set->kind == RS_SET_EITHER)
        return sets[set->a] | sets[set->b];
    if (set->kind == RS_SET_BOTH || set->kind == RS_SET_EXCEPT)
        return sets[set->a] & (set->kind == RS_SET_BOTH ? sets[set->b] : ~sets[set->b]);
    guint64 members = 0;
    for (int marker = 0; marker < markers->count; marker++) {
        gboolean is_in;
        if (set->kind == RS_SET_BEHAVES)
            is_in = set->a >> markers->behaves_as[marker] & 1;
        else if (set->kind == RS_SET_DRAWN_AS)
            is_in = *set->name == *drawn[marker] && g_str_equal(set->name, drawn[marker]);
        else if (g_str_equal(set->name, "amulet"))
            is_in = marker == RS_END && resolver->room->end_is_amulet;
        else
            is_in = g_str_equal(set->name, markers->markers[marker].name);
        members |= (guint64)is_in << marker;
    }
    return members;
}

static RsResolver *new_resolver(const RsRoom *room, const RsTheme *theme)
{
    const RsProgram *program = theme->program;
    gsize area = (gsize)room->width * room->height;
    RsResolver *resolver = g_new(RsResolver, 1);
    *resolver = (RsResolver){
        .room = room,
        .theme = theme,
        .program = program,
        .sets = g_new(guint64, program->sets->len),
        .doors = program->has_door_roles ? g_new0(guint8, area) : NULL,
        .spawns = g_new0(RsCell *, program->tracks->len),
        .whole = {.seed = room->seed, .origin = room->origin, .tags = g_strdupv(room->tags)},
    };
    const char *drawn[RS_MARKERS_MAX];
    for (int marker = 0; marker < room->markers->count; marker++) {
        drawn[marker] = drawn_name(resolver, marker);
        resolver->drawn_as[marker] = rs_program_entry(program, drawn[marker]);
    }
    for (guint i = 0; i < program->sets->len; i++)
        resolver->sets[i] = bind_set(resolver, &g_array_index(program->sets, RsSet, i), drawn);
    for (int i = 0; i < (int)program->tracks->len; i++)
        if (rs_program_track(program, i)->has_spawns)
            resolver->spawns[i] = g_new0(RsCell, area);
    resolver->track_count = (int)program->tracks->len;
    return resolver;
}

static RsRect bounds_of(const RsFinished *finished)
{
    return (RsRect){0, 0, finished->width, finished->height};
}

static void draw(RsFinished *finished, RsRect anchors)
{
    RsLayerGrids grids = {bounds_of(finished), finished->layers, finished->resolver->spawns};
    rs_resolver_draw(finished->resolver, anchors, &grids);
}

RsFinished *rs_resolve(const RsRoom *room, const RsTheme *theme)
{
    return rs_resolve_within(room, theme, rs_room_bounds(room));
}

RsFinished *rs_finished_new_blank(const RsRoom *room, const RsTheme *theme)
{
    RsFinished *finished = g_new0(RsFinished, 1);
    finished->room = room;
    finished->theme = theme;
    finished->width = room->width;
    finished->height = room->height;
    finished->resolver = new_resolver(room, theme);
    finished->resolver->frame = rs_room_bounds(room);
    for (int layer = 0; layer < theme->layer_count; layer++)
        finished->layers[layer] = g_new0(RsCell, (gsize)room->width * room->height);
    return finished;
}

RsFinished *rs_resolve_within(const RsRoom *room, const RsTheme *theme, RsRect frame)
{
    RsFinished *finished = rs_finished_new_blank(room, theme);
    finished->resolver->frame = frame;
    if (finished->resolver->doors)
        rs_resolver_update_doors(finished->resolver, bounds_of(finished));
    draw(finished, rs_resolver_anchors(finished->resolver));
    return finished;
}

RsRect rs_finished_frame(const RsFinished *finished)
{
    return finished->resolver->frame;
}

/* It touches neither the room nor the theme, which may be gone already. */
void rs_finished_free(RsFinished *finished)
{
    if (!finished)
        return;
    RsResolver *resolver = finished->resolver;
    for (int layer = 0; layer < RS_THEME_MAX_LAYERS && finished->layers[layer]; layer++)
        g_free(finished->layers[layer]);
    for (int track = 0; track < resolver->track_count; track++)
        g_free(resolver->spawns[track]);
    g_free(resolver->spawns);
    g_free(resolver->doors);
    g_free(resolver->sets);
    g_strfreev(resolver->whole.tags);
    g_free(resolver);
    g_free(finished);
}

/* The cells whose art an edit in `changed` can alter. */
static RsRect anchors_near(const RsFinished *finished, RsRect changed)
{
    return rs_rect_intersect(rs_rect_grow(changed, finished->theme->program->reach),
                             rs_resolver_anchors(finished->resolver));
}

/* The cells of a layer that are written from `anchors`. */
static RsRect written_from(const RsFinished *finished, int layer, RsRect anchors)
{
    RsPoint offset = finished->theme->program->sources[layer].offset;
    return rs_rect_intersect(rs_rect_shift(anchors, offset.x, offset.y), bounds_of(finished));
}

static void clear_cells(const RsFinished *finished, RsCell *grid, RsRect cells)
{
    for (int y = cells.y; y < cells.y + cells.height; y++)
        memset(grid + y * finished->width + cells.x, 0, cells.width * sizeof(RsCell));
}

RsRect rs_finished_update(RsFinished *finished, RsRect changed)
{
    RsResolver *resolver = finished->resolver;
    changed = rs_rect_intersect(changed, bounds_of(finished));
    if (rs_rect_is_empty(changed))
        return changed;
    RsRect anchors = anchors_near(finished, changed);
    if (resolver->doors)
        anchors = rs_rect_union(anchors, rs_resolver_update_doors(resolver, changed));

    RsRect redrawn = rs_rect_intersect(anchors, bounds_of(finished));
    for (int track = 0; track < resolver->track_count; track++)
        if (resolver->spawns[track])
            clear_cells(finished, resolver->spawns[track], redrawn);
    for (int layer = 0; layer < finished->theme->layer_count; layer++) {
        RsRect cells = written_from(finished, layer, anchors);
        clear_cells(finished, finished->layers[layer], cells);
        redrawn = rs_rect_union(redrawn, cells);
    }
    draw(finished, anchors);
    return redrawn;
}

gboolean rs_finished_is_drawn(const RsFinished *finished, int x, int y)
{
    for (int layer = 0; layer < finished->theme->layer_count; layer++)
        if (finished->layers[layer][y * finished->width + x])
            return TRUE;
    return FALSE;
}

gboolean rs_finished_shows_marker(const RsFinished *finished, guint8 marker)
{
    const RsResolver *resolver = finished->resolver;
    const RsMarker *own = &finished->room->markers->markers[marker];
    if (resolver->drawn_as[marker] && g_str_equal(resolver->drawn_as[marker]->name, own->name))
        return TRUE;
    for (guint i = 0; i < resolver->program->steps->len; i++) {
        guint64 on = resolver->sets[rs_program_step(resolver->program, i)->on];
        if (on >> marker & 1 && !(on >> own->behaves_as & 1))
            return TRUE;
    }
    return FALSE;
}
