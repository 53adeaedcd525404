#include "resolve/entities.h"

#include "resolve/resolver.h"

#include <math.h>

static void apply_spawn(RsEntity *entity, const RsSpawn *spawn)
{
    if (!spawn)
        return;
    entity->type = spawn->type ? spawn->type : entity->type;
    entity->x += spawn->offset.x;
    entity->y += spawn->offset.y;
    const cJSON *property;
    cJSON_ArrayForEach (property, spawn->properties)
        rs_entity_set_json(entity, property);
}

/* An ancestor's entry comes first, so that the kind's own wins. `kind` may be NULL. */
static void apply_kind(RsEntity *entity, const RsProgram *program, const RsKind *kind,
                       const char *name)
{
    if (kind && kind->parent)
        apply_kind(entity, program, kind->parent, kind->parent->name);
    const RsKindLook *look = g_hash_table_lookup(program->kinds, name);
    if (!look)
        return;
    apply_spawn(entity, look->spawn);
    entity->scene = look->scene ? look->scene : entity->scene;
    entity->collider = look->collider >= 0 ? look->collider : entity->collider;
}

static const RsSpawn *spawn_of(const RsEntry *entry)
{
    return entry ? entry->spawn : NULL;
}

/* The theme's entity for a marker: its own entry's, else that of the entry it is drawn as, unless
 * the marker set has made it something else. */
static const RsSpawn *marker_spawn(const RsResolver *resolver, guint8 marker)
{
    const RsMarker *painted = &resolver->room->markers->markers[marker];
    const RsSpawn *own = spawn_of(rs_resolver_own_entry(resolver, marker));
    if (own || painted->entity || painted->behaves_as == RS_DOOR)
        return own;
    return spawn_of(resolver->drawn_as[marker]);
}

static void dress(RsEntity *entity, int marker, gconstpointer data)
{
    const RsFinished *finished = data;
    const RsProgram *program = finished->theme->program;
    /* A door of another marker is dressed twice, and is moved by an offset once. */
    gboolean is_again = entity->door.cells && marker != RS_DOOR;
    if (g_hash_table_size(program->kinds) && !(is_again && g_str_equal(entity->type, "door")))
        apply_kind(entity, program, rs_kinds_find(finished->room->markers->kinds, entity->type),
                   entity->type);
    if (marker >= 0)
        apply_spawn(entity, marker_spawn(finished->resolver, marker));
}

static void add_track(GArray *entities, const RsFinished *finished, const RsCell *steps)
{
    for (int i = 0, area = finished->width * finished->height; i < area; i++) {
        if (!steps[i])
            continue;
        const RsStep *step = rs_program_step(finished->theme->program, steps[i] - 1);
        RsEntity entity =
            rs_entity_on(step->spawn->type,
                         (RsRect){i % finished->width, i / finished->width,
                                  MAX(step->footprint.width, 1), MAX(step->footprint.height, 1)});
        dress(&entity, -1, finished);
        apply_spawn(&entity, step->spawn);
        g_array_append_val(entities, entity);
    }
}

static void add_rules(GArray *entities, gconstpointer data)
{
    const RsFinished *finished = data;
    for (int track = 0; track < finished->resolver->track_count; track++)
        if (finished->resolver->spawns[track])
            add_track(entities, finished, finished->resolver->spawns[track]);
}

/* `x` and `y` hold the theme's offset so far. A marker's entity stands on a whole pixel. */
static void place(RsEntity *entity, const RsTheme *theme)
{
    RsBox box = entity->box;
    RsPlace middle = {rs_place_round((box.x + box.width / 2) * theme->tile_width + entity->x),
                      rs_place_round((box.y + box.height / 2) * theme->tile_height + entity->y)};
    entity->x = (int)floor(middle.x);
    entity->y = (int)floor(middle.y);
    entity->middle = entity->object ? middle : (RsPlace){entity->x, entity->y};
}

GArray *rs_finished_entities(const RsFinished *finished)
{
    RsEntityTheme theme = {0, dress, add_rules, finished};
    for (int marker = 0; marker < finished->room->markers->count; marker++)
        theme.markers |= (guint64)(marker_spawn(finished->resolver, marker) != NULL) << marker;
    GArray *entities = rs_room_entities_themed(finished->room, &theme);
    RS_ARRAY_EACH (RsEntity, entity, entities)
        place(entity, finished->theme);
    return entities;
}

RsPlace rs_entity_size(const RsEntity *entity, const RsTheme *theme)
{
    return (RsPlace){rs_place_round(entity->box.width * theme->tile_width),
                     rs_place_round(entity->box.height * theme->tile_height)};
}

GArray *rs_entity_corners(const RsEntity *entity, const RsTheme *theme)
{
    if (entity->shape != RS_OBJECT_POLYGON)
        return NULL;
    RsPlace size = rs_entity_size(entity, theme), middle = entity->middle;
    GArray *corners = g_array_copy(entity->object->points);
    RS_ARRAY_EACH (RsPlace, corner, corners)
        *corner = (RsPlace){rs_place_round(middle.x - size.x / 2 + corner->x * theme->tile_width),
                            rs_place_round(middle.y - size.y / 2 + corner->y * theme->tile_height)};
    return corners;
}

GArray *rs_entity_colliders(const RsEntity *entity, const RsTheme *theme)
{
    if (entity->collider < 0)
        return NULL;
    const RsCollider *collider =
        &g_array_index(theme->program->colliders, RsCollider, entity->collider);
    if (!collider->count)
        return NULL;
    GArray *shapes = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RsShape)),
                                         collider->shapes[RS_TURN_NONE], collider->count);
    RsPoint corner = {(int)lround(entity->box.x * theme->tile_width),
                      (int)lround(entity->box.y * theme->tile_height)};
    RS_ARRAY_EACH (RsShape, shape, shapes) {
        shape->rect = rs_rect_move(shape->rect, corner);
        shape->kind = shape->kind ? shape->kind : "object";
    }
    return shapes;
}
