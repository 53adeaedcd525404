#include "session/theme/theme_field.h"

#define RULES (RS_PART_RULE | RS_PART_STAMP)
#define ART (RS_PART_TILE | RS_PART_BLOCK)
#define SOLIDS (RS_PART_MARKER | RS_PART_TILE | RS_PART_KIND)
#define SPAWNS (RS_PART_MARKER | RULES)

#define NEIGHBOURS "Layer and Neighbours"
#define FACE "Wall Face"
#define WHERE "Where"
#define PATCHES "Patches"
#define TURN "Turn and Cut"
#define COLLIDER "Collider"
#define ENTITY "Entity"
#define SET_TIP "; =wall is the plain marker alone, and !door takes doors away"
#define PROPERTIES_TIP "Properties, such as radius=48, label=\"north gate\""

/* clang-format off */
static const RsThemeField fields[] = {
    {RS_PART_THEME, NULL, "Cell size", "tile_size", RS_THEME_FIELD_NUMBERS, "16, 16",
     "Width and height of the map’s cells; each sheet keeps its own grid", 2},
    {RS_PART_THEME, NULL, "Layers", "layers", RS_THEME_FIELD_WORDS, "the usual six",
     "Layers from the bottom; “above” and later ones lie over the player", 0, "@layers"},
    {RS_PART_THEME, NULL, "Background", "background", RS_THEME_FIELD_TEXT, "#rrggbb",
     "The colour around a room"},
    {RS_PART_THEME, NULL, "Extends", "extends", RS_THEME_FIELD_TEXT, "nothing",
     "A theme to build on: a bundled one’s name, or ../NAME for one of the library’s"},
    {RS_PART_THEME, NULL, "Sprites", "sprites", RS_THEME_FIELD_PROPERTIES, "player=tile",
     "Tiles that replace the playtest’s sprites"},

    {RULES, NULL, "Name", "name", RS_THEME_FIELD_TEXT, "unnamed",
     "Its name, which also seeds its random choices"},
    {RULES, NULL, "Chance", "chance", RS_THEME_FIELD_PERCENT, "100%", "Chance in percent"},
    {RULES, NULL, "Layer", "layer", RS_THEME_FIELD_CHOICE, "Usual", "Layer to draw on", 0, "@layers"},
    {RULES, WHERE, "On", "on", RS_THEME_FIELD_WORDS, "as usual",
     "The markers that it stands on" SET_TIP, 0, "@sets"},
    {RS_PART_STAMP, WHERE, "Size", "size", RS_THEME_FIELD_NUMBERS, "the tile’s",
     "The columns and rows that the stamp stands on", 2},
    {RS_PART_STAMP, WHERE, "Solid", "solid", RS_THEME_FIELD_FLAG, NULL,
     "It stands on walls or pits only"},
    {RULES, WHERE, "Every", "every", RS_THEME_FIELD_NUMBERS, "1, 1",
     "Only every so many columns and rows", 2},
    {RULES, WHERE, "Starting at", "phase", RS_THEME_FIELD_NUMBERS, "0, 0",
     "The column and row that “every” counts from", 2},
    {RS_PART_RULE, WHERE, "Top row", "top_row", RS_THEME_FIELD_FLAG, NULL,
     "Only where the room has no cell above"},
    {RULES, WHERE, "Room tags", "tags", RS_THEME_FIELD_WORDS, "any room",
     "The room has all of these tags, and none that begin with !"},
    {RS_PART_RULE, WHERE, "Mirrored", "mirror", RS_THEME_FIELD_CHOICE, "No",
     "The pattern also matches mirrored, and the tile with it", 0, "x y xy"},
    {RS_PART_RULE, WHERE, "Turned", "rotate", RS_THEME_FIELD_FLAG, NULL,
     "The pattern also matches in quarter turns, and the tile with it"},
    {RS_PART_RULE, WHERE, "Joins", "joins", RS_THEME_FIELD_WORDS, "its own cells",
     "Markers that its layout or roles also join" SET_TIP, 0, "@sets"},
    {RULES, PATCHES, "Patch size", "noise/size", RS_THEME_FIELD_NUMBERS, "no patches",
     "It applies only in patches of noise about this many cells across", 1},
    {RULES, PATCHES, "Above", "noise/above", RS_THEME_FIELD_PERCENT, "50%",
     "Where the noise is above this; higher gives fewer patches"},
    {RULES, PATCHES, "Below", "noise/below", RS_THEME_FIELD_PERCENT, "100%",
     "Where the noise is below this"},
    {RULES, PATCHES, "Shared as", "noise/name", RS_THEME_FIELD_TEXT, "its own",
     "Rules with one name here share their patches"},

    {RS_PART_MARKER, NEIGHBOURS, "Underneath", "under", RS_THEME_FIELD_CHOICE, "Nothing",
     "The marker to draw beneath", 0, "@entries"},
    {RS_PART_MARKER, NEIGHBOURS, "Layer", "layer", RS_THEME_FIELD_CHOICE, "Usual",
     "The marker’s layer", 0, "@layers"},
    {RS_PART_MARKER, NEIGHBOURS, "Joins", "joins", RS_THEME_FIELD_WORDS, "itself",
     "The markers that count as its neighbours" SET_TIP, 0, "@sets"},
    {RS_PART_MARKER, NEIGHBOURS, "Ground", "ground", RS_THEME_FIELD_WORDS, "floor, pit",
     "The markers that its wall roles take for floor" SET_TIP, 0, "@sets", "roles"},
    {RS_PART_MARKER, NEIGHBOURS, "Like", "like", RS_THEME_FIELD_CHOICE, "Usual",
     "Whose roles and usual layer it has", 0, "wall floor pit door"},
    {RS_PART_MARKER, FACE, "Height", "face/height", RS_THEME_FIELD_NUMBERS, "1",
     "Height of the face in cells, up to 4", 1, NULL, "face"},
    {RS_PART_MARKER, FACE, "Keep the top", "face/keep_top", RS_THEME_FIELD_FLAG, NULL,
     "The northmost cell of a wall always stays top", 0, NULL, "face"},
    {RS_PART_MARKER, FACE, "Layer", "face/layer", RS_THEME_FIELD_CHOICE, "The wall’s",
     "The face’s layer", 0, "@layers", "face"},

    {ART, NULL, "Offset", "offset", RS_THEME_FIELD_NUMBERS, "0, 0",
     "Pixels to the right and down", 2},
    {RS_PART_TILE, TURN, "Flip", "flip", RS_THEME_FIELD_CHOICE, "No", "Flip the tile", 0, "x y xy"},
    {RS_PART_TILE, TURN, "Rotate", "rotate", RS_THEME_FIELD_CHOICE, "No",
     "Rotate the tile clockwise", 0, "90 180 270"},
    {RS_PART_TILE, TURN, "Pixels", "rect", RS_THEME_FIELD_NUMBERS, "x, y, width, height",
     "Cut the tile from these pixels of the sheet, not along its grid", 4},
    {RS_PART_TILE, TURN, "Pins on", "layer", RS_THEME_FIELD_CHOICE, "Usual",
     "The layer that a pin puts it on", 0, "@layers"},

    {RS_PART_KIND, NULL, "Properties", "properties", RS_THEME_FIELD_PROPERTIES, "none", PROPERTIES_TIP},
    {RS_PART_KIND, NULL, "Scene", "scene", RS_THEME_FIELD_TEXT, "res://…",
     "The scene that an engine makes for the kind"},

    {SOLIDS, COLLIDER, "Shape", "collider", RS_THEME_FIELD_SHAPE, "Usual", "Collider shape"},
    {SOLIDS, COLLIDER, "Box", "collider/rect", RS_THEME_FIELD_NUMBERS, "",
     "The rectangle’s left, top, width and height", 4, NULL, "collider/rect"},
    {SOLIDS, COLLIDER, "Box", "collider/ellipse", RS_THEME_FIELD_NUMBERS, "",
     "The ellipse’s left, top, width and height", 4, NULL, "collider/ellipse"},
    {SOLIDS, COLLIDER, "Inset", "collider/inset", RS_THEME_FIELD_NUMBERS, "",
     "Pixels off the top, right, bottom and left, where the side does not join", 4, NULL,
     "collider/inset"},
    {SOLIDS, COLLIDER, "Corners", "collider/polygon", RS_THEME_FIELD_POINTS, "",
     "The polygon’s corners, each x,y", 0, NULL, "collider/polygon"},
    {SOLIDS, COLLIDER, "Shapes", "collider", RS_THEME_FIELD_SHAPES, "",
     "Shapes with ; between, each with its numbers and perhaps a kind: rect 0 0 8 16; ellipse 8 8 8 8 fall"},
    {SOLIDS, COLLIDER, "Kind", "collider/kind", RS_THEME_FIELD_TEXT, "as the marker behaves",
     "The collider’s kind in exports", 0, NULL, "collider/"},

    {SPAWNS, ENTITY, "Type", "entity/type", RS_THEME_FIELD_TEXT, "as usual",
     "The type of entity to spawn"},
    {SPAWNS, ENTITY, "Properties", "entity/properties", RS_THEME_FIELD_PROPERTIES, "none",
     PROPERTIES_TIP},
    {SPAWNS, ENTITY, "Offset", "entity/offset", RS_THEME_FIELD_NUMBERS, "0, 0",
     "The entity’s pixels to the right and down", 2},
    {0},
};
/* clang-format on */

const RsThemeField *rs_theme_fields(void)
{
    return fields;
}

const RsThemeField *rs_theme_field_find(RsThemePartType type, const char *key)
{
    for (const RsThemeField *field = fields; field->label; field++)
        if (field->parts & type && g_str_equal(field->key, key))
            return field;
    return NULL;
}
