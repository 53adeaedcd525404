/* An LDtk project with a level for each room. A large library uses LDtk's separate level files. */
#include "base/error.h"
#include "formats/export/exporter.h"
#include "formats/export/grid.h"
#include "formats/export/ldtk_defs.h"
#include "formats/export/ldtk_properties.h"
#include "formats/export/tileset.h"

#define MOST_EMBEDDED_LEVELS 256
#define MOST_CELLS (1024 * 1024)

/* What is the same for all of a project's levels. */
typedef struct {
    GPtrArray *level_names, *layer_names, *markers;
    char *sheet_path;
} Project;

/* A level as it is being written. */
typedef struct {
    RsExportRoom *export;
    const Project *project;
    const RsLdtkOwners *owners;
    RsBuffer *out;
    guint iid_count;
} Level;

static gboolean has_level_files(const RsExportGroup *group)
{
    return group->room_names->len > MOST_EMBEDDED_LEVELS;
}

static gboolean list_suffixes(const RsExportGroup *group, GPtrArray *suffixes, GError **error)
{
    const RsTheme *theme = group->theme;
    if (theme->tile_width != theme->tile_height)
        return rs_error_at(error, theme->path, 0, 0,
                           "LDtk has only square tiles, and this theme's are %dx%d; export it to "
                           "another format",
                           theme->tile_width, theme->tile_height);
    if (has_level_files(group))
        g_ptr_array_add(suffixes, g_strdup(".ldtkl"));
    return TRUE;
}

/* LDtk opens them only from a folder named after the project. */
static GPtrArray *name_files(const RsExportGroup *group)
{
    GPtrArray *names = rs_export_identifiers(group->room_names);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *identifier = names->pdata[i];
        names->pdata[i] = g_strconcat(group->name, "/", identifier, NULL);
    }
    return names;
}

static gboolean check_room(const RsExportRoom *export, GError **error)
{
    if (export->room->width * export->room->height <= MOST_CELLS)
        return TRUE;
    return rs_error_at(error, rs_export_room_source(export), 0, 0,
                       "an LDtk level can have %d cells, and this room is %dx%d; split it, or "
                       "export it to another format",
                       MOST_CELLS, export->room->width, export->room->height);
}

static void add_tilesets(const RsExportGroup *group, GHashTable *files)
{
    const RsTheme *theme = group->theme;
    RsAtlas atlas = rs_ldtk_atlas(group);
    int side = theme->tile_width;
    g_autoptr(RsImage) sheet = rs_image_new(atlas.columns * side, atlas.rows * side);
    for (int i = 0; i < 2 * theme->piece_count; i++) {
        int tile = rs_ldtk_tile(group, i / 2, i % 2);
        rs_image_draw(sheet, tile % atlas.columns * side, tile / atlas.columns * side, theme->atlas,
                      theme->pieces[i / 2].rect, i % 2 ? RS_TURN_DIAGONAL : RS_TURN_NONE);
    }
    g_hash_table_insert(files, rs_ldtk_sheet_path(theme), rs_atlas_encode(&atlas, sheet));
    rs_ldtk_add_unity_tileset(group, files);
}

static gpointer make_project(const RsExportRoom *export)
{
    Project *project = g_new(Project, 1);
    *project = (Project){rs_export_identifiers(export->group->room_names),
                         rs_ldtk_layer_names(export->theme), rs_ldtk_markers(export->group),
                         rs_ldtk_sheet_path(export->theme)};
    return project;
}

static void free_project(gpointer data)
{
    Project *project = data;
    g_ptr_array_unref(project->level_names);
    g_ptr_array_unref(project->layer_names);
    g_ptr_array_unref(project->markers);
    g_free(project->sheet_path);
    g_free(project);
}

static void write_next_iid(Level *level)
{
    rs_buffer_format(level->out, "'iid': ");
    rs_ldtk_write_iid(level->export->name, level->iid_count++, level->out);
}

static void write_entity(Level *level, const RsLdtkOwner *owner, RsRect rect,
                         const RsProperty *properties, guint count)
{
    int side = level->export->theme->tile_width;
    rs_buffer_format(level->out,
                     "\n   {'__identifier': '%s', 'defUid': %d, '__grid': [%d, %d], '__pivot': %s, "
                     "'__tags': %s, '__tile': null, '__smartColor': '%s', '__worldX': null, "
                     "'__worldY': null, 'px': [%d, %d], 'width': %d, 'height': %d, ",
                     owner->identifier, owner->uid, rs_divide_down(rect.x, side),
                     rs_divide_down(rect.y, side),
                     owner->uid == RS_LDTK_COLLIDER_ENTITY ? "[0, 0]" : "[0.5, 0.5]", owner->tags,
                     owner->colour, rect.x, rect.y, rect.width, rect.height);
    write_next_iid(level);
    rs_buffer_text(level->out, ", ");
    rs_ldtk_write_fields(level->export, owner, properties, count, level->out);
    rs_buffer_text(level->out, "}");
}

static void write_entities(Level *level)
{
    const GArray *entities = rs_export_room_entities(level->export);
    int side = level->export->theme->tile_width;
    for (guint i = 0; i < entities->len; i++) {
        const RsEntity *entity = &g_array_index(entities, RsEntity, i);
        RsRect rect = {rs_ldtk_pixels(entity->middle.x), rs_ldtk_pixels(entity->middle.y), side,
                       side};
        if (entity->shape != RS_OBJECT_POINT) {
            rect.width = MAX(rs_ldtk_pixels(entity->box.width * side), 1);
            rect.height = MAX(rs_ldtk_pixels(entity->box.height * side), 1);
        }
        g_autoptr(GArray) fields = rs_ldtk_entity_properties(level->export, i);
        rs_buffer_text(level->out, i ? "," : "");
        write_entity(level, rs_ldtk_owners_find(level->owners, entity->type), rect,
                     (RsProperty *)fields->data, fields->len);
    }
}

static void write_colliders(Level *level)
{
    const GArray *colliders = rs_export_room_colliders(level->export);
    for (guint i = 0; i < colliders->len; i++) {
        const RsShape *shape = &g_array_index(colliders, RsShape, i);
        g_auto(RsBuffer) outline = {0};
        rs_export_shape_outline(shape, &outline);
        RsProperty fields[] = {{"kind", RS_VALUE_STRING, shape->kind},
                               {"shape", RS_VALUE_STRING, rs_buffer_string(&outline)}};
        rs_buffer_text(level->out, i ? "," : "");
        write_entity(level, level->owners->collider, shape->rect, fields, G_N_ELEMENTS(fields));
    }
}

static void write_markers(Level *level)
{
    const RsRoom *room = level->export->room;
    int values[RS_MARKERS_MAX];
    for (int i = 0; i < room->markers->count; i++)
        values[i] = rs_ldtk_marker_value(level->project->markers, room->markers->markers[i].name);
    rs_buffer_text(level->out, "\n");
    rs_export_grid_numbered(room, values, ",\n", level->out);
}

static void write_tiles(Level *level, int layer)
{
    const RsFinished *finished = level->export->finished;
    const RsTheme *theme = finished->theme;
    int side = theme->tile_width;
    RsAtlas atlas = rs_ldtk_atlas(level->export->group);
    const char *comma = "";
    for (int at = 0; at < finished->width * finished->height; at++) {
        RsCell cell = finished->layers[layer][at];
        if (!cell)
            continue;
        RsTurn turn = rs_cell_turn(cell);
        int tile = rs_ldtk_tile(level->export->group, rs_cell_piece(cell) - 1,
                                (turn & RS_TURN_DIAGONAL) != 0);
        RsRect source = rs_atlas_rect(&atlas, tile);
        rs_buffer_format(
            level->out, "%s\n{'px':[%d,%d],'src':[%d,%d],'f':%d,'t':%d,'d':[%d],'a':1}", comma,
            at % finished->width * side, at / finished->width * side, source.x, source.y,
            (turn & RS_TURN_FLIP_X ? 1 : 0) | (turn & RS_TURN_FLIP_Y ? 2 : 0), tile, at);
        comma = ",";
    }
}

static void write_layer(Level *level, const char *identifier, const char *type, int uid)
{
    const RsExportRoom *export = level->export;
    RsBuffer *out = level->out;
    gboolean hidden = uid == RS_LDTK_COLLIDERS_LAYER || uid == RS_LDTK_MARKERS_LAYER;
    rs_buffer_format(out,
                     "%s\n  {'__identifier': '%s', '__type': '%s', '__cWid': %d, '__cHei': %d, "
                     "'__gridSize': %d, '__opacity': 1, '__pxTotalOffsetX': 0, "
                     "'__pxTotalOffsetY': 0, 'levelId': %u, 'layerDefUid': %d, 'pxOffsetX': 0, "
                     "'pxOffsetY': 0, 'visible': %s, 'optionalRules': [], 'seed': 0, "
                     "'overrideTilesetUid': null, 'autoLayerTiles': [], ",
                     uid == RS_LDTK_ENTITIES_LAYER ? "" : ",", identifier, type,
                     export->room->width, export->room->height, export->theme->tile_width,
                     RS_LDTK_FIRST_LEVEL + export->place, uid, hidden ? "false" : "true");
    write_next_iid(level);
    if (uid >= RS_LDTK_FIRST_TILE_LAYER) {
        rs_buffer_format(out, ", '__tilesetDefUid': %d, '__tilesetRelPath': %j, 'gridTiles': [",
                         RS_LDTK_TILESET, level->project->sheet_path);
        write_tiles(level, uid - RS_LDTK_FIRST_TILE_LAYER);
    } else {
        rs_buffer_format(out,
                         ", '__tilesetDefUid': null, '__tilesetRelPath': null, 'gridTiles': [");
    }
    rs_buffer_format(out, "], 'intGridCsv': [");
    if (uid == RS_LDTK_MARKERS_LAYER)
        write_markers(level);
    rs_buffer_format(out, "], 'entityInstances': [");
    if (uid == RS_LDTK_ENTITIES_LAYER)
        write_entities(level);
    if (uid == RS_LDTK_COLLIDERS_LAYER)
        write_colliders(level);
    rs_buffer_text(out, "]}");
}

static void write_layers(Level *level)
{
    rs_buffer_format(level->out, "'externalRelPath': null, 'layerInstances': [");
    write_layer(level, "Entities", "Entities", RS_LDTK_ENTITIES_LAYER);
    write_layer(level, "Colliders", "Entities", RS_LDTK_COLLIDERS_LAYER);
    write_layer(level, "Markers", "IntGrid", RS_LDTK_MARKERS_LAYER);
    for (int i = level->export->theme->layer_count - 1; i >= 0; i--)
        write_layer(level, g_ptr_array_index(level->project->layer_names, i), "Tiles",
                    RS_LDTK_FIRST_TILE_LAYER + i);
    rs_buffer_text(level->out, "]}");
}

/* Writes all of a level but its layers. */
static Level begin_level(RsExportRoom *export, RsBuffer *out)
{
    static const RsExportCache project = {make_project, free_project};
    Level level = {export, rs_export_room_cached(export, &project), export->group->survey, out, 0};
    const RsRoom *room = export->room;
    int side = export->theme->tile_width;
    g_autofree char *colour = g_strdup_printf("#%06X", export->theme->background);
    rs_buffer_format(out,
                     "{'identifier': '%s', 'uid': %u, 'worldX': -1, 'worldY': -1, 'worldDepth': 0, "
                     "'pxWid': %d, 'pxHei': %d, '__bgColor': '%s', 'bgColor': null, "
                     "'useAutoIdentifier': false, 'bgRelPath': null, 'bgPos': null, "
                     "'bgPivotX': 0.5, 'bgPivotY': 0.5, '__smartColor': '#ADADB5', "
                     "'__bgPos': null, '__neighbours': [], ",
                     g_ptr_array_index(level.project->level_names, export->place),
                     RS_LDTK_FIRST_LEVEL + export->place, room->width * side, room->height * side,
                     colour);
    write_next_iid(&level);
    rs_buffer_text(out, ", ");
    g_autoptr(GArray) fields = rs_ldtk_level_properties(export);
    rs_ldtk_write_fields(export, level.owners->level, (RsProperty *)fields->data, fields->len, out);
    rs_buffer_text(out, ",\n  ");
    return level;
}

static void write_room(RsExportRoom *export, guint part, RsBuffer *out)
{
    Level level = begin_level(export, out);
    write_layers(&level);
    rs_buffer_text(out, "\n");
}

/* The level as the project file holds it. */
static gpointer make_entry(RsExportRoom *export)
{
    RsBuffer out = {0};
    Level level = begin_level(export, &out);
    if (has_level_files(export->group)) {
        g_autofree char *path =
            g_strconcat(export->group->name, "/", level.project->level_names->pdata[export->place],
                        ".ldtkl", NULL);
        rs_buffer_format(&out, "'externalRelPath': %j, 'layerInstances': null}", path);
    } else {
        write_layers(&level);
    }
    return rs_buffer_steal(&out);
}

static char *name_index(const RsExportGroup *group)
{
    return g_strconcat(group->name, ".ldtk", NULL);
}

static void write_settings(const RsExportGroup *group, RsBuffer *out)
{
    int side = group->theme->tile_width;
    g_autofree char *colour = g_strdup_printf("#%06X", group->theme->background);
    rs_buffer_format(
        out,
        "{'__header__': {'fileType': 'LDtk Project JSON', 'app': 'LDtk', "
        "'doc': 'https://ldtk.io/json', 'schema': 'https://ldtk.io/files/JSON_SCHEMA.json', "
        "'appAuthor': 'Roomsmith', 'appVersion': '1.5.3', 'url': 'https://ldtk.io'},\n"
        "'jsonVersion': '1.5.3', 'appBuildId': 473702, 'nextUid': %d, 'identifierStyle': 'Free', "
        "'toc': [], 'worldLayout': 'LinearHorizontal', 'worldGridWidth': 256, "
        "'worldGridHeight': 256, 'defaultLevelWidth': 256, 'defaultLevelHeight': 256, "
        "'defaultPivotX': 0, 'defaultPivotY': 0, 'defaultGridSize': %d, "
        "'defaultEntityWidth': %d, 'defaultEntityHeight': %d, 'bgColor': '#40465B', "
        "'defaultLevelBgColor': '%s', 'minifyJson': false, 'externalLevels': %s, "
        "'exportTiled': false, 'simplifiedExport': false, 'imageExportMode': 'None', "
        "'exportLevelBg': true, 'pngFilePattern': null, 'backupOnSave': false, 'backupLimit': 10, "
        "'backupRelPath': null, 'levelNamePattern': 'Level_%%idx', 'tutorialDesc': null, "
        "'customCommands': [], 'flags': [], 'worlds': [], 'iid': ",
        RS_LDTK_NEXT_UID, side, side, side, colour, has_level_files(group) ? "true" : "false");
    rs_ldtk_write_project_iid(group, RS_LDTK_PROJECT_IID, out);
    rs_buffer_format(out, ", 'dummyWorldIid': ");
    rs_ldtk_write_project_iid(group, RS_LDTK_WORLD_IID, out);
}

static void write_index(const RsExportGroup *group, const GPtrArray *entries, RsBuffer *out)
{
    write_settings(group, out);
    rs_buffer_format(out, ",\n'defs': ");
    rs_ldtk_defs_write(group->survey, group, out);
    rs_buffer_format(out, ",\n'levels': [");
    for (guint i = 0; i < entries->len; i++) {
        rs_buffer_text(out, i ? ",\n " : "\n ");
        rs_buffer_bytes(out, entries->pdata[i]);
    }
    rs_buffer_text(out, "\n]}\n");
}

const RsExporter rs_exporter_ldtk = {
    .name = "ldtk",
    .title = "LDtk project",
    .summary = "One project, with a level for each room",
    .list_suffixes = list_suffixes,
    .write_room = write_room,
    .name_files = name_files,
    .survey_room = rs_ldtk_survey_room,
    .join_surveys = rs_ldtk_owners_join,
    .free_survey = rs_ldtk_owners_free,
    .check_room = check_room,
    .add_tilesets = add_tilesets,
    .name_index = name_index,
    .make_entry = make_entry,
    .free_entry = (GDestroyNotify)g_bytes_unref,
    .write_index = write_index,
};
