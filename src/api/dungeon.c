#include "api/handles.h"

#include "base/error.h"
#include "dungeon/dungeon.h"

/* A level with all that is lent out of it. `built` is NULL for one that was not asked for. */
typedef struct {
    RsLevel *built;
    RoomsmithRoom room;
    RoomsmithLevel facts;
    RoomsmithPlacedRoom *rooms;
    RoomsmithLink *links;
    RoomsmithKey *keys;
} Level;

struct RoomsmithRecipe {
    RsRecipe *recipe;
};

struct RoomsmithDungeon {
    RsRecipe *recipe;
    Level *levels; /* one for each of the recipe's */
};

static RoomsmithRecipe *wrap_recipe(RsRecipe *recipe)
{
    return g_memdup2(&(RoomsmithRecipe){recipe}, sizeof(RoomsmithRecipe));
}

RoomsmithRecipe *roomsmith_recipe_load(const char *path, char **error)
{
    g_autoptr(GError) cause = NULL;
    RsRecipe *recipe = rs_recipe_load(path, &cause);
    return recipe ? wrap_recipe(recipe) : rs_api_fail(cause, error);
}

RoomsmithRecipe *roomsmith_recipe_parse(const void *bytes, size_t size, const char *folder,
                                        char **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *path = g_build_filename(folder ? folder : "", "recipe", NULL);
    RsRecipe *recipe = rs_recipe_parse(bytes, size, path, NULL, &cause);
    return recipe ? wrap_recipe(recipe) : rs_api_fail(cause, error);
}

void roomsmith_recipe_free(RoomsmithRecipe *recipe)
{
    if (recipe)
        rs_recipe_unref(recipe->recipe);
    g_free(recipe);
}

int roomsmith_recipe_level_count(const RoomsmithRecipe *recipe)
{
    return (int)recipe->recipe->plans->len;
}

static RoomsmithPoint point_of(RsPoint point)
{
    return (RoomsmithPoint){point.x, point.y};
}

static RoomsmithPlacedRoom describe_room(const RsLevel *level, int node)
{
    static const char *const no_tags[] = {NULL};
    const RsLevelRoom *room = &g_array_index(level->rooms, RsLevelRoom, node);
    const RsPlacement *placed = rs_level_placement(level, node);
    gboolean flipped;
    int quarters = rs_level_room_quarters(room, &flipped);
    return (RoomsmithPlacedRoom){
        .node = rs_level_number(level, node),
        .file = placed->file,
        .name = room->name,
        .x = placed->bounds.x,
        .y = placed->bounds.y,
        .width = placed->bounds.width,
        .height = placed->bounds.height,
        .flipped = flipped,
        .rotation = 90 * quarters,
        .tags = placed->tags ? (const char *const *)placed->tags : no_tags,
        .stage = room->stage,
    };
}

static RoomsmithLink describe_link(const RsLink *link)
{
    return (RoomsmithLink){
        .from = link->from,
        .to = link->to,
        .width = link->width,
        .lock = link->kind.lock,
        .one_way = link->kind.is_one_way,
        .secret = link->kind.is_secret,
        .passage = link->kind.is_passage,
        .path_count = (int)link->path->len,
        .path = (const RoomsmithPoint *)link->path->data,
        .gate_count = (int)link->gate->len,
        .gate = (const RoomsmithPoint *)link->gate->data,
    };
}

/* It takes `built`. */
static Level wrap_level(RsLevel *built, RsPoint offset)
{
    Level level = {built,
                   {built->room},
                   {built->architect, built->theme,
                    built->room->end_is_amulet ? "amulet" : "stairs", point_of(built->start),
                    point_of(built->end), point_of(offset), built->way, built->graph},
                   g_new(RoomsmithPlacedRoom, built->rooms->len),
                   g_new(RoomsmithLink, built->links->len),
                   g_new(RoomsmithKey, built->keys->len)};
    for (guint i = 0; i < built->rooms->len; i++)
        level.rooms[i] = describe_room(built, (int)i);
    for (guint i = 0; i < built->links->len; i++)
        level.links[i] = describe_link(&g_array_index(built->links, RsLink, i));
    for (guint i = 0; i < built->keys->len; i++) {
        const RsLevelKey *key = &g_array_index(built->keys, RsLevelKey, i);
        level.keys[i] = (RoomsmithKey){key->name, point_of(key->at),
                                       rs_tags_contain(built->room->spent, key->name)};
    }
    return level;
}

static RoomsmithDungeon *new_dungeon(RsRecipe *recipe)
{
    RoomsmithDungeon *dungeon = g_new(RoomsmithDungeon, 1);
    *dungeon =
        (RoomsmithDungeon){g_atomic_rc_box_acquire(recipe), g_new0(Level, recipe->plans->len)};
    return dungeon;
}

RoomsmithDungeon *roomsmith_recipe_assemble(const RoomsmithRecipe *recipe, uint32_t seed,
                                            char **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(RsDungeon) built = rs_dungeon_build(recipe->recipe, seed, NULL, &cause);
    if (!built)
        return rs_api_fail(cause, error);
    RoomsmithDungeon *dungeon = new_dungeon(recipe->recipe);
    for (guint i = 0; i < built->levels->len; i++)
        dungeon->levels[i] = wrap_level(rs_dungeon_level(built, i), rs_dungeon_offset(built, i));
    g_ptr_array_set_free_func(built->levels, NULL);
    return dungeon;
}

static gboolean check_level(const RsRecipe *recipe, int level, GError **error)
{
    return rs_api_within(level, recipe->plans->len) ||
           rs_error_at(error, recipe->path, 0, 0, "there is no level %d", level);
}

RoomsmithDungeon *roomsmith_recipe_assemble_level(const RoomsmithRecipe *recipe, int level,
                                                  uint32_t seed, char **error)
{
    g_autoptr(GError) cause = NULL;
    RsLevel *built = check_level(recipe->recipe, level, &cause)
                         ? rs_level_build(recipe->recipe, level, seed, NULL, &cause)
                         : NULL;
    if (!built)
        return rs_api_fail(cause, error);
    RoomsmithDungeon *dungeon = new_dungeon(recipe->recipe);
    dungeon->levels[level] = wrap_level(built, (RsPoint){0, 0});
    return dungeon;
}

RoomsmithDungeon *roomsmith_dungeon_assemble(const char *recipe_path, uint32_t seed, char **error)
{
    RoomsmithRecipe *recipe = roomsmith_recipe_load(recipe_path, error);
    RoomsmithDungeon *dungeon = recipe ? roomsmith_recipe_assemble(recipe, seed, error) : NULL;
    roomsmith_recipe_free(recipe);
    return dungeon;
}

void roomsmith_dungeon_free(RoomsmithDungeon *dungeon)
{
    if (!dungeon)
        return;
    for (guint i = 0; i < dungeon->recipe->plans->len; i++) {
        rs_level_free(dungeon->levels[i].built);
        g_free(dungeon->levels[i].rooms);
        g_free(dungeon->levels[i].links);
        g_free(dungeon->levels[i].keys);
    }
    rs_recipe_unref(dungeon->recipe);
    g_free(dungeon->levels);
    g_free(dungeon);
}

static const Level *find_level(const RoomsmithDungeon *dungeon, int level)
{
    return rs_api_within(level, dungeon->recipe->plans->len) && dungeon->levels[level].built
               ? &dungeon->levels[level]
               : NULL;
}

const RoomsmithRoom *roomsmith_dungeon_level(const RoomsmithDungeon *dungeon, int level)
{
    const Level *found = find_level(dungeon, level);
    return found ? &found->room : NULL;
}

const RoomsmithLevel *roomsmith_dungeon_describe(const RoomsmithDungeon *dungeon, int level)
{
    const Level *found = find_level(dungeon, level);
    return found ? &found->facts : NULL;
}

RoomsmithTheme *roomsmith_dungeon_open_theme(const RoomsmithDungeon *dungeon, int level,
                                             char **error)
{
    g_autoptr(GError) cause = NULL;
    RsTheme *theme = check_level(dungeon->recipe, level, &cause)
                         ? rs_recipe_open_theme(dungeon->recipe, level, &cause)
                         : NULL;
    return theme ? rs_api_wrap_theme(theme) : rs_api_fail(cause, error);
}

const RoomsmithPoint *roomsmith_dungeon_spawn(const RoomsmithDungeon *dungeon, int level, int index)
{
    const Level *found = find_level(dungeon, level);
    return found && rs_api_within(index, found->built->spawns->len)
               ? &g_array_index(found->built->spawns, RoomsmithPoint, index)
               : NULL;
}

const RoomsmithPlacedRoom *roomsmith_dungeon_room(const RoomsmithDungeon *dungeon, int level,
                                                  int index)
{
    const Level *found = find_level(dungeon, level);
    return found && rs_api_within(index, found->built->rooms->len) ? &found->rooms[index] : NULL;
}

int roomsmith_dungeon_room_at(const RoomsmithDungeon *dungeon, int level, int x, int y)
{
    const Level *found = find_level(dungeon, level);
    return found ? rs_level_node_at(found->built, x, y) : -1;
}

const RoomsmithLink *roomsmith_dungeon_link(const RoomsmithDungeon *dungeon, int level, int index)
{
    const Level *found = find_level(dungeon, level);
    return found && rs_api_within(index, found->built->links->len) ? &found->links[index] : NULL;
}

const RoomsmithKey *roomsmith_dungeon_key(const RoomsmithDungeon *dungeon, int level, int index)
{
    const Level *found = find_level(dungeon, level);
    return found && rs_api_within(index, found->built->keys->len) ? &found->keys[index] : NULL;
}
