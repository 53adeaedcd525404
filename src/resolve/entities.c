#include "resolve/entities.h"

#include "resolve/resolver.h"

typedef struct {
    const RsFinished *finished;
    GArray *entities;
    GHashTable *properties; /* a cell's place in the grid -> GPtrArray of RsCellProperty; or NULL */
} Listing;

static void clear_entity(RsEntity *entity)
{
    cJSON_Delete(entity->properties);
    g_clear_pointer(&entity->door.cells, g_array_unref);
}

/* Takes `value`. Unlike a format's own keys, a property's name keeps its letter case. */
static void set_property(RsEntity *entity, const char *key, cJSON *value)
{
    if (!entity->properties)
        entity->properties = cJSON_CreateObject();
    if (cJSON_GetObjectItemCaseSensitive(entity->properties, key))
        cJSON_ReplaceItemInObjectCaseSensitive(entity->properties, key, value);
    else
        cJSON_AddItemToObject(entity->properties, key, value);
}

static void apply_spawn(RsEntity *entity, const RsSpawn *spawn)
{
    if (!spawn)
        return;
    entity->type = spawn->type ? spawn->type : entity->type;
    entity->x += spawn->offset.x;
    entity->y += spawn->offset.y;
    const cJSON *property;
    cJSON_ArrayForEach (property, spawn->properties)
        set_property(entity, property->string, cJSON_Duplicate(property, FALSE));
}

static GHashTable *index_properties(const RsRoom *room)
{
    if (!room->properties->len)
        return NULL;
    GHashTable *index = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    RS_ARRAY_EACH (RsCellProperty, property, room->properties) {
        if (!rs_rect_contains(rs_room_bounds(room), property->x, property->y))
            continue;
        gpointer cell = GINT_TO_POINTER(property->y * room->width + property->x);
        if (!g_hash_table_contains(index, cell))
            g_hash_table_insert(index, cell, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(index, cell), property);
    }
    return index;
}

static void apply_room_properties(const Listing *listing, RsEntity *entity, RsPoint cell)
{
    if (!listing->properties)
        return;
    const GPtrArray *here = g_hash_table_lookup(
        listing->properties, GINT_TO_POINTER(cell.y * listing->finished->width + cell.x));
    for (guint i = 0; here && i < here->len; i++) {
        const RsCellProperty *property = here->pdata[i];
        set_property(entity, property->key, cJSON_CreateString(property->value));
    }
}

static RsEntity entity_on(const Listing *listing, const char *type, RsRect cells)
{
    const RsTheme *theme = listing->finished->theme;
    return (RsEntity){
        .type = type,
        .cell = {cells.x, cells.y},
        .x = (2 * cells.x + cells.width) * theme->tile_width / 2,
        .y = (2 * cells.y + cells.height) * theme->tile_height / 2,
    };
}

static const RsSpawn *spawn_of(const RsEntry *entry)
{
    return entry ? entry->spawn : NULL;
}

/* Takes the door's cells. */
static void add_door(Listing *listing, RsDoor *door)
{
    const RsRoom *room = listing->finished->room;
    const RsResolver *resolver = listing->finished->resolver;
    guint8 marker = RS_DOOR;
    RS_ARRAY_EACH (const RsPoint, cell, door->cells)
        marker = MAX(marker, rs_room_get(room, cell->x, cell->y));
    const RsMarker *painted = &room->markers->markers[marker];

    RsEntity entity = entity_on(listing, "door", door->bounds);
    entity.cell = g_array_index(door->cells, RsPoint, 0);
    if (room->markers->markers[RS_DOOR].entity)
        entity.type = room->markers->markers[RS_DOOR].entity;
    apply_spawn(&entity, spawn_of(rs_resolver_own_entry(resolver, RS_DOOR)));
    if (marker != RS_DOOR) {
        if (painted->entity && !g_str_equal(painted->entity, "door"))
            entity.type = painted->entity;
        set_property(&entity, "marker", cJSON_CreateString(painted->name));
        apply_spawn(&entity, spawn_of(rs_resolver_own_entry(resolver, marker)));
    }
    RS_ARRAY_EACH (const RsPoint, cell, door->cells)
        apply_room_properties(listing, &entity, *cell);
    entity.door = *door;
    door->cells = NULL;
    g_array_append_val(listing->entities, entity);
}

/* The theme's entity for a marker: its own entry's, else that of the entry it is drawn as, unless
 * the marker set has made it something else. */
static const RsSpawn *marker_spawn(const RsResolver *resolver, guint8 marker)
{
    const RsSpawn *own = spawn_of(rs_resolver_own_entry(resolver, marker));
    if (own || resolver->room->markers->markers[marker].entity)
        return own;
    return spawn_of(resolver->drawn_as[marker]);
}

static void add_marker(Listing *listing, guint8 marker, RsPoint cell)
{
    const RsRoom *room = listing->finished->room;
    const RsMarker *painted = &room->markers->markers[marker];
    RsEntity entity = entity_on(listing, painted->entity ? painted->entity : painted->name,
                                (RsRect){cell.x, cell.y, 1, 1});
    if (marker == RS_END)
        set_property(&entity, "kind",
                     cJSON_CreateString(room->end_is_amulet ? "amulet" : "stairs"));
    apply_spawn(&entity, marker_spawn(listing->finished->resolver, marker));
    apply_room_properties(listing, &entity, cell);
    g_array_append_val(listing->entities, entity);
}

static void add_markers(Listing *listing)
{
    const RsRoom *room = listing->finished->room;
    guint8 spawns[RS_MARKERS_MAX];
    for (int marker = 0; marker < room->markers->count; marker++)
        spawns[marker] = room->markers->behaves_as[marker] != RS_DOOR &&
                         (room->markers->markers[marker].entity ||
                          marker_spawn(listing->finished->resolver, marker));
    const guint8 *cells = room->cells;
    for (int i = 0, area = room->width * room->height; i < area; i++)
        if (spawns[cells[i]])
            add_marker(listing, cells[i], (RsPoint){i % room->width, i / room->width});
}

static void add_rules(Listing *listing, const RsCell *steps)
{
    const RsFinished *finished = listing->finished;
    for (int i = 0, area = finished->width * finished->height; i < area; i++) {
        if (!steps[i])
            continue;
        const RsStep *step = rs_program_step(finished->theme->program, steps[i] - 1);
        RsEntity entity =
            entity_on(listing, NULL,
                      (RsRect){i % finished->width, i / finished->width,
                               MAX(step->footprint.width, 1), MAX(step->footprint.height, 1)});
        apply_spawn(&entity, step->spawn);
        apply_room_properties(listing, &entity, entity.cell);
        g_array_append_val(listing->entities, entity);
    }
}

GArray *rs_finished_entities(const RsFinished *finished)
{
    g_autoptr(GHashTable) properties = index_properties(finished->room);
    Listing listing = {finished, RS_ARRAY_NEW(RsEntity, clear_entity), properties};
    g_autoptr(GArray) doors = rs_room_doors(finished->room);
    for (guint i = 0; i < doors->len; i++)
        add_door(&listing, &g_array_index(doors, RsDoor, i));
    add_markers(&listing);
    for (int track = 0; track < finished->resolver->track_count; track++)
        if (finished->resolver->spawns[track])
            add_rules(&listing, finished->resolver->spawns[track]);
    return listing.entities;
}
