#include "session/library/engines.h"

/* Godot pads a TileSet's texture by itself, and pygame draws whole pixels. */
static const RsEngine engines[] = {
    {"unity", "Unity",
     "First install SuperTiled2Unity, set its Default Pixels Per Unit to your tile size, and add "
     "the "
     "layers Walls, Pits and Obstacles. Then export to a folder in Assets, and drag a map into the "
     "scene. The manual’s “engines” page has the door’s script.",
     "unity", 1},
    {"godot", "Godot",
     "Export to a folder in your Godot project, and instance a room’s scene. Add your player to "
     "its "
     "node Actors, with the collision mask 1 (walls) and 2 (pits).",
     "godot", 0},
    {"phaser", "Phaser", "Load a room with tilemapTiledJSON, and its tileset as an image.", "tmj",
     1},
    {"excalibur", "Excalibur", "Load a room with the Tiled plugin’s TiledResource.", "tmx", 1},
    {"pygame", "pygame", "Load a room with pytmx.", "tmx", 0},
    {"ldtk", "LDtk", "One project with a level for each room, for LDtk and its loaders.", "ldtk",
     1},
    {"own", "My Own", "Plain JSON for each room, with an index and one table of tiles.", "json", 1,
     TRUE},
    {"pictures", "Pictures", "A PNG picture of each room.", "png", 0},
};

const RsEngine *rs_engine(int place)
{
    return place < (int)G_N_ELEMENTS(engines) ? &engines[place] : NULL;
}

const RsEngine *rs_engine_find(const char *name)
{
    for (gsize i = 0; name && i < G_N_ELEMENTS(engines); i++)
        if (g_ascii_strcasecmp(name, engines[i].name) == 0)
            return &engines[i];
    return NULL;
}

void rs_engines_start_settings(RsSettings *settings)
{
    settings->has_export_extrude = TRUE;
    settings->export_extrude = 1;
    settings->export_margin = TRUE;
}

void rs_engine_apply(const RsEngine *engine, RsSettings *settings)
{
    rs_engines_start_settings(settings);
    g_free(settings->export_engine);
    settings->export_engine = g_strdup(engine->name);
    g_strfreev(settings->export_formats);
    settings->export_formats = g_strsplit(engine->format, ",", -1);
    settings->export_extrude = engine->extrude;
    settings->export_shared_tiles = engine->shared_tiles;
}
