/* Reads one colour of a Tiled Wang set as a layout. */
#include "theme/compiler.h"

#include "base/error.h"
#include "io/file.h"
#include "io/text.h"
#include "io/xml.h"

#define MOST_COLOURS 255
#define UNSET 0

typedef struct {
    const RsXml *element;
    int id;
    guint8 colours[8]; /* clockwise from north, as the bits of a mask are */
} WangTile;

typedef struct {
    const RsXml *tileset, *set;
    RsLayoutKind kind;
    GArray *tiles; /* WangTile */
    int colour, other;
} Wang;

/* The child `element` that `wanted` names, or the first; `number` counts them from 1. */
static const RsXml *pick(RsCompiler *compiler, const RsXml *parent, const char *element,
                         const char *what, RsJson wanted, RsJson place, int *number)
{
    const char *name = NULL;
    if (!rs_json_read_string(wanted, &name, compiler->error))
        return NULL;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    *number = 0;
    RS_XML_EACH (child, parent, element) {
        const char *own = rs_xml_get(child, "name");
        (*number)++;
        if (!name || (own && rs_text_same(own, name)))
            return child;
        g_strv_builder_add(names, own ? own : "");
    }
    g_auto(GStrv) known = g_strv_builder_end(names);
    if (name)
        rs_json_fail_unknown(wanted, what, name, (const char *const *)known, compiler->error);
    else
        rs_json_fail(place, compiler->error,
                     "this tileset has no %s; add one in Tiled 1.5 or later", what);
    return NULL;
}

static gboolean read_wang_tiles(Wang *wang, GError **error)
{
    RS_XML_EACH (element, wang->set, "wangtile") {
        WangTile tile = {element};
        if (!rs_xml_require(element, "wangid", error) ||
            !rs_xml_read_int(element, "tileid", 0, G_MAXINT, &tile.id, error))
            return FALSE;
        g_auto(GStrv) numbers = g_strsplit(rs_xml_get(element, "wangid"), ",", 9);
        gboolean sound = g_strv_length(numbers) == 8;
        for (int i = 0; sound && i < 8; i++) {
            guint64 colour = 0;
            sound = g_ascii_string_to_unsigned(g_strstrip(numbers[i]), 10, 0, MOST_COLOURS, &colour,
                                               NULL);
            tile.colours[i] = (guint8)colour;
        }
        if (!sound)
            return rs_xml_fail(element, error,
                               "a wangid is eight colour numbers; save the tileset with Tiled 1.5 "
                               "or later");
        g_array_append_val(wang->tiles, tile);
    }
    return TRUE;
}

/* The tile's slot where `other` is the colour around; -1 when it does not belong. */
static int slot_of(const Wang *wang, const WangTile *tile, int other)
{
    int counted = rs_layout_slot(wang->kind, 255), mask = 0;
    for (int bit = 0; bit < 8; bit++) {
        if (!(counted >> bit & 1))
            continue;
        if (tile->colours[bit] == wang->colour)
            mask |= 1 << bit;
        else if (tile->colours[bit] != other)
            return -1;
    }
    gboolean drawn = mask || wang->kind != RS_LAYOUT_CORNERS;
    return drawn && rs_layout_slot(wang->kind, mask) == mask ? mask : -1;
}

static int best_other(const Wang *wang)
{
    int best = UNSET, most = 0;
    for (int other = UNSET; other <= MOST_COLOURS; other++) {
        gboolean met[256] = {FALSE};
        int count = 0;
        for (guint i = 0; i < wang->tiles->len; i++) {
            int slot = slot_of(wang, &g_array_index(wang->tiles, WangTile, i), other);
            if (slot >= 0 && !met[slot]) {
                met[slot] = TRUE;
                count++;
            }
        }
        if (count > most) {
            most = count;
            best = other;
        }
    }
    return best;
}

static gboolean load_sheet(RsCompiler *compiler, const RsXml *tileset, RsJson place, RsSheet *sheet)
{
    GError **error = compiler->error;
    const RsXml *image = rs_xml_child(tileset, "image");
    if (!image)
        return rs_xml_fail(tileset, error, "a theme needs a tileset that is based on one image");
    sheet->name = rs_xml_get(image, "source");
    sheet->tile = (RsPoint){compiler->theme->tile_width, compiler->theme->tile_height};
    if (!rs_xml_require(image, "source", error) ||
        !rs_xml_read_int(tileset, "tilewidth", 1, RS_THEME_MAX_TILE_SIDE, &sheet->tile.x, error) ||
        !rs_xml_read_int(tileset, "tileheight", 1, RS_THEME_MAX_TILE_SIDE, &sheet->tile.y, error) ||
        !rs_xml_read_int(tileset, "margin", 0, RS_THEME_MAX_TILE_SIDE, &sheet->margin, error) ||
        !rs_xml_read_int(tileset, "spacing", 0, RS_THEME_MAX_TILE_SIDE, &sheet->spacing, error))
        return FALSE;
    const char *trans = rs_xml_get(image, "trans");
    g_autofree char *key_text = g_strconcat(trans && *trans == '#' ? "" : "#", trans, NULL);
    guint32 key = 0;
    return rs_compiler_load_sheet(compiler, sheet, rs_xml_path(tileset), sheet->name,
                                  rs_text_parse_colour(key_text, &key) ? &key : NULL, place);
}

static gboolean read_probability(const Wang *wang, int id, double *weight, GError **error)
{
    RS_XML_EACH (tile, wang->tileset, "tile") {
        int own = -1;
        if (!rs_xml_read_int(tile, "id", 0, G_MAXINT, &own, error))
            return FALSE;
        if (own == id)
            return rs_xml_read_number(tile, "probability", 0, RS_WEIGHT_MAX, weight, error);
    }
    return TRUE;
}

static gboolean cut_tiles(RsCompiler *compiler, const RsPendingStep *pending, const Wang *wang,
                          const RsSheet *sheet, RsJson place)
{
    g_auto(RsSlots) slots = {wang->kind};
    RsFrames frames;
    if (!rs_compiler_read_frames(compiler, &pending->source, &frames))
        return FALSE;
    frames.count = 1;
    RsPoint size = rs_sheet_size(sheet);
    gboolean any = FALSE;
    RS_ARRAY_EACH (const WangTile, tile, wang->tiles) {
        int slot = slot_of(wang, tile, wang->other);
        double weight = 1;
        if (slot >= 0 && !read_probability(wang, tile->id, &weight, compiler->error))
            return FALSE;
        if (slot < 0 || weight <= 0)
            continue;
        if (tile->id >= size.x * size.y)
            return rs_xml_fail(tile->element, compiler->error,
                               "tile %d is off the sheet, which has %d columns and %d rows",
                               tile->id, size.x, size.y);
        g_autoptr(GPtrArray) pictures =
            g_ptr_array_new_with_free_func((GDestroyNotify)rs_image_free);
        g_ptr_array_add(pictures,
                        rs_sheet_cut(sheet, (RsRect){tile->id % size.x, tile->id / size.x, 1, 1}));
        int number = slots.variants[slot] ? (int)slots.variants[slot]->len + 1 : 1;
        if (!rs_compiler_add_slot(compiler, pending->step, &slots, slot, number, weight, pictures,
                                  &frames))
            return FALSE;
        any = TRUE;
    }
    rs_compiler_apply_slots(compiler, pending->step, &slots);
    return any || rs_json_fail(place, compiler->error,
                               "the Wang set has no tile of these colours; choose others");
}

static RsXmlFile *load_tileset(RsCompiler *compiler, RsJson source)
{
    static const char *const keys[] = {"tileset", "set", "colour", "other", NULL};
    RsJson file = rs_json_get(source, "tileset");
    const char *written = NULL;
    if (!rs_json_check_object(source, keys, compiler->error) ||
        !rs_json_require(source, "tileset", compiler->error) ||
        !rs_json_read_string(file, &written, compiler->error))
        return NULL;
    g_autofree char *path = rs_file_beside(rs_json_path(source.file), written);
    rs_compiler_note_file(compiler, path);
    g_autoptr(GError) failure = NULL;
    RsXmlFile *xml = rs_xml_load(path, &failure);
    if (g_error_matches(failure, RS_ERROR, RS_ERROR_FILE))
        rs_json_fail(file, compiler->error, "tileset %s: %s", path, rs_error_cause(failure));
    else if (failure)
        g_propagate_error(compiler->error, g_steal_pointer(&failure));
    return xml;
}

static RsLayoutKind kind_of(const RsXml *set)
{
    const char *type = rs_xml_get(set, "type");
    if (g_strcmp0(type, "corner") == 0)
        return RS_LAYOUT_CORNERS;
    return g_strcmp0(type, "edge") == 0 ? RS_LAYOUT_SIDES : RS_LAYOUT_BLOB;
}

gboolean rs_compiler_read_wang(RsCompiler *compiler, RsPendingStep *pending)
{
    RsJson source = rs_merged_get(&pending->source, "wang"), other = rs_json_get(source, "other");
    g_autoptr(RsXmlFile) xml = load_tileset(compiler, source);
    if (!xml)
        return FALSE;
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(WangTile));
    Wang wang = {.tileset = xmlDocGetRootElement(xml), .tiles = tiles};
    int set_number = 0;
    wang.set = pick(compiler, rs_xml_child(wang.tileset, "wangsets"), "wangset", "Wang set",
                    rs_json_get(source, "set"), source, &set_number);
    if (!wang.set ||
        !pick(compiler, wang.set, "wangcolor", "Wang colour", rs_json_get(source, "colour"), source,
              &wang.colour) ||
        !read_wang_tiles(&wang, compiler->error))
        return FALSE;
    wang.kind = kind_of(wang.set);
    if (!other.node)
        wang.other = best_other(&wang);
    else if (!pick(compiler, wang.set, "wangcolor", "Wang colour", other, source, &wang.other))
        return FALSE;

    RsSheet sheet = {0};
    gboolean sound = load_sheet(compiler, wang.tileset, source, &sheet) &&
                     cut_tiles(compiler, pending, &wang, &sheet, source);
    rs_image_free(sheet.image);
    return sound;
}
