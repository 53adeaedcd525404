/* CSV: a grid of the markers, a grid for each layer, and a table of everything else. */
#include "formats/export/exporter.h"
#include "formats/export/grid.h"
#include "formats/export/tiled.h"
#include "formats/export/tileset.h"
#include "formats/export/values.h"
#include "model/room_header.h"

enum {
    PART_MARKERS,
    PART_OBJECTS,
    PART_FIRST_LAYER
};

static gboolean list_suffixes(const RsExportGroup *group, GPtrArray *suffixes, GError **error)
{
    g_ptr_array_add(suffixes, g_strdup(".csv"));
    g_ptr_array_add(suffixes, g_strdup(".objects.csv"));
    rs_export_layer_suffixes(group->theme, ".csv", suffixes);
    return TRUE;
}

/* Whether a spreadsheet would run the text, or a reader would take a "'" from it. A plain number
 * is none. */
static gboolean needs_apostrophe(const char *text)
{
    const char *start = text + strspn(text, "' ");
    if (!*start || !strchr("=+-@\t\r\n", *start))
        return FALSE;
    return !g_regex_match_simple("^[+-]([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?\\z", text, 0,
                                 0);
}

static void write_field(const char *text, RsBuffer *out)
{
    g_autofree char *whole = g_utf8_make_valid(text, -1);
    g_autofree char *valid = g_strconcat(needs_apostrophe(whole) ? "'" : "", whole, NULL);
    if (!strpbrk(valid, ",;\"\t\r\n")) {
        rs_buffer_text(out, valid);
        return;
    }
    g_autoptr(GString) doubled = g_string_new(valid);
    g_string_replace(doubled, "\"", "\"\"", 0);
    rs_buffer_format(out, "'%s'", doubled->str);
}

/* One row of the table. `rect` may be NULL. */
static void write_row(const char *what, int id, const char *name, const RsRect *rect,
                      const char *value, RsBuffer *out)
{
    rs_buffer_format(out, "%s,%d,", what, id);
    write_field(name, out);
    if (rect)
        rs_buffer_format(out, ",%d,%d,%d,%d,", rect->x, rect->y, rect->width, rect->height);
    else
        rs_buffer_text(out, ",,,,,");
    write_field(value, out);
    rs_buffer_text(out, "\n");
}

static void write_properties(const char *what, int id, const GArray *properties, RsBuffer *out)
{
    RS_ARRAY_EACH (const RsProperty, property, properties)
        write_row(what, id, property->name, NULL, property->text, out);
}

static void write_collider(const char *what, int id, const RsShape *shape, RsBuffer *out)
{
    g_auto(RsBuffer) value = {0};
    rs_export_shape_outline(shape, &value);
    write_row(what, id, shape->kind, &shape->rect, rs_buffer_string(&value), out);
}

static void write_seal(const RsTheme *theme, const RsSeal *seal, int id, RsBuffer *out)
{
    if (seal->doors) {
        g_auto(RsBuffer) doors = {0};
        rs_buffer_points(&doors, (RsPoint *)seal->doors->data, seal->doors->len, (RsPoint){0});
        write_row("seal-with", id, "", NULL, rs_buffer_string(&doors), out);
    }
    RS_ARRAY_EACH (const RsPatchCell, patch, seal->tiles) {
        g_autofree char *tile = g_strdup_printf("%u", rs_cell_tiled_id(patch->cell));
        write_row(seal->doors ? "seal-with-tile" : "seal-tile", id,
                  theme->layers[patch->layer].name, &(RsRect){patch->x, patch->y, 1, 1}, tile, out);
    }
    RS_ARRAY_EACH (const RsShape, shape, seal->colliders)
        write_collider(seal->doors ? "seal-with-collider" : "seal-collider", id, shape, out);
}

/* Its middle, an area's size and outline, and a row with its id. */
static void write_entity_row(const RsTheme *theme, int id, const RsEntity *entity, RsBuffer *out)
{
    RsPlace size = entity->shape ? rs_entity_size(entity, theme) : (RsPlace){0};
    rs_buffer_format(out, "entity,%d,", id);
    write_field(entity->type, out);
    rs_buffer_format(out, ",%g,%g,%g,%g,", entity->middle.x, entity->middle.y, size.x, size.y);
    g_auto(RsBuffer) outline = {0};
    if (entity->shape == RS_OBJECT_POLYGON)
        rs_export_json_corners(theme, entity, &outline);
    else if (entity->shape)
        rs_buffer_text(&outline, rs_object_shape_name(entity->shape));
    write_field(rs_buffer_string(&outline), out);
    rs_buffer_text(out, "\n");
    write_row("entity-id", id, "", NULL, entity->id, out);
}

static void write_entity(RsExportRoom *export, guint place, RsBuffer *out)
{
    const RsEntity *entity = &g_array_index(rs_export_room_entities(export), RsEntity, place);
    int id = place + 1;
    write_entity_row(export->theme, id, entity, out);
    g_autoptr(GArray) properties =
        rs_export_entity_properties(export, place, RS_PROPERTIES_FIXED | RS_PROPERTIES_OWN);
    write_properties("entity-property", id, properties, out);
    g_autoptr(GArray) colliders = rs_entity_colliders(entity, export->theme);
    for (guint i = 0; colliders && i < colliders->len; i++)
        write_collider("entity-collider", id, &g_array_index(colliders, RsShape, i), out);
    const RsSeal *seal = rs_export_room_seal(export, place);
    if (seal)
        write_seal(export->theme, seal, id, out);
    for (guint i = 0; seal && seal->with && i < seal->with->len; i++)
        write_seal(export->theme, &g_array_index(seal->with, RsSeal, i), id, out);
}

/* What an import needs to make the same room. */
static void write_source(const RsRoom *room, RsBuffer *out)
{
    g_autoptr(GPtrArray) lines = rs_room_header_lines(room, 0);
    g_autoptr(GString) header = g_string_new(rs_room_format(room) == 2 ? "format: 2\n" : "");
    RS_PTR_ARRAY_EACH (const char, line, lines)
        g_string_append_printf(header, "%s\n", line);
    write_row("source", 0, RS_HEADER_PROPERTY, NULL, header->str, out);
    const RsMarkers *set = room->markers;
    g_autofree char *markers = rs_markers_print(set->markers, set->count);
    cJSON_Minify(markers);
    write_row("source", 0, RS_MARKERS_PROPERTY, NULL, markers, out);
    if (!set->kinds->path)
        return;
    g_autofree char *kinds = rs_kinds_print_without_icons(set->kinds);
    cJSON_Minify(kinds);
    write_row("source", 0, RS_KINDS_PROPERTY, NULL, kinds, out);
}

static void write_objects(RsExportRoom *export, RsBuffer *out)
{
    const RsTheme *theme = export->theme;
    const RsMarkers *markers = export->room->markers;
    rs_buffer_text(out, "what,id,name,x,y,width,height,value\n");
    g_autoptr(GArray) properties = rs_export_room_properties(export, RS_PROPERTIES_ALL);
    write_properties("room-property", 0, properties, out);
    g_autofree char *tiles = g_strconcat(export->up, RS_TILESET_FOLDER, theme->id, ".csv", NULL);
    write_row("tileset", 0, theme->id, &(RsRect){0, 0, theme->tile_width, theme->tile_height},
              tiles, out);
    for (int i = 0; i < theme->layer_count; i++)
        write_row("layer", i + 1, theme->layers[i].name, NULL,
                  theme->layers[i].above ? "above" : "", out);
    for (int i = 0; i < markers->count; i++)
        write_row("marker", i, markers->markers[i].name, NULL,
                  markers->markers[markers->behaves_as[i]].name, out);
    const GArray *colliders = rs_export_room_colliders(export);
    for (guint i = 0; i < colliders->len; i++)
        write_collider("collider", i + 1, &g_array_index(colliders, RsShape, i), out);
    for (guint i = 0; i < rs_export_room_entities(export)->len; i++)
        write_entity(export, i, out);
}

static void write_room(RsExportRoom *export, guint part, RsBuffer *out)
{
    if (part == PART_OBJECTS) {
        write_objects(export, out);
        write_source(export->room, out);
        return;
    }
    if (part == PART_MARKERS)
        rs_export_grid_markers(export, 1, "\n", out);
    else
        rs_export_grid_layer(export, part - PART_FIRST_LAYER, "\n", out);
    rs_buffer_text(out, "\n");
}

static void add_tilesets(const RsExportGroup *group, GHashTable *files)
{
    const RsTheme *theme = group->theme;
    RsAtlas atlas = rs_export_atlas(group, &rs_exporter_csv);
    RsBuffer out = {0};
    rs_buffer_text(&out, "id,name,x,y,width,height,frames,duration\n");
    for (int i = 0, first = 0; i < theme->piece_count; i++) {
        const RsPiece *piece = &theme->pieces[i];
        first = i < first + theme->pieces[first].frame_count ? first : i;
        /* A later frame has a time only where the frames' times differ. */
        gboolean timed = piece->frame_count > 1 || !rs_piece_is_even(&theme->pieces[first]);
        RsRect rect = rs_atlas_rect(&atlas, i);
        rs_buffer_format(&out, "%d,", i + 1);
        write_field(piece->name, &out);
        rs_buffer_format(&out, ",%d,%d,%d,%d,%d,%d\n", rect.x, rect.y, rect.width, rect.height,
                         piece->frame_count, timed ? piece->frame_ms : 0);
    }
    rs_export_tileset_add(files, theme->id, ".csv", rs_buffer_steal(&out));
    rs_export_tileset_add_theme(group, files);
}

const RsExporter rs_exporter_csv = {
    .name = "csv",
    .title = "CSV tables",
    .summary = "A grid of numbers for each layer",
    .list_suffixes = list_suffixes,
    .write_room = write_room,
    .add_tilesets = add_tilesets,
};
