#include "formats/import/other_formats.h"

#include "base/error.h"
#include "io/text.h"

#define SNIFFED_BYTES 2048
#define AS_PNG "save it as a PNG with one pixel a cell"
#define AS_TILED "export the map as a Tiled map or as CSV"
#define AS_LDTK "open the project in LDtk, which converts it, and import that"
#define AS_TMX "import the .tmx file, or export it as JSON"

typedef struct {
    const char *name, *advice;
    const char *extensions; /* " ase aseprite ", or NULL */
    gboolean has_maps;
    const char *magic; /* bytes at `offset`, or NULL. It counts only in a binary file. */
    gsize offset;
    const char *start, *words; /* how a text begins, and what it holds near there; or NULL */
    gboolean is_binary;        /* a text with its extension is another format */
} Format;

static const Format formats[] = {
    {"an Aseprite file", AS_PNG ", or export its tilemap as a Tiled map", " ase aseprite ", TRUE,
     "\xe0\xa5", 4},
    {"an Aseprite sheet's description", "make a theme of its picture with `roomsmith theme new`",
     .start = "{", .words = "\"spriteSourceSize\""},
    {"an Ogmo Editor file", AS_LDTK, " ogmo oel oep ", TRUE, .start = "{",
     .words = "\"ogmoVersion\""},
    {"an Ogmo Editor level", AS_LDTK, .start = "{", .words = "\"_eid\""},
    {"an Ogmo Editor level", AS_LDTK, .start = "<level"},
    {"a REXPaint image", "export it from REXPaint as text (.txt)", " xp ", TRUE},
    {"a Unity asset in binary form",
     "set Asset Serialization to Force Text in Unity's editor settings", " unity prefab asset ",
     .is_binary = TRUE},
    {"a Godot file in binary form", "save it as .tscn", " scn ", TRUE, "RSRC"},
    {"a GameMaker file", AS_TILED, " yy yyp gmx ", TRUE},
    {"an RPG Maker map", AS_TILED, " rxdata rvdata rvdata2 lmu ", TRUE, .start = "{",
     .words = "\"autoplayBgm\""},
    {"a Pyxel Edit file", "export its tilemap as a Tiled map", " pyxel ", TRUE},
    {"a Tiled project or world", "import its maps, or the folder that holds them",
     " tiled-project tiled-session world "},
    {"a map that Tiled exported as Lua", AS_TMX, .start = "return", .words = "tiledversion"},
    {"a map that Tiled exported as JavaScript", AS_TMX, .start = "(function",
     .words = "onTileMapLoaded"},
    {"a Godot project's settings", "import its scenes, or the folder that holds them", " godot "},
    {"a finished room in JSON", "import the .room file, or an export in another format",
     .start = "{", .words = "\"marker_set\": ["},
    {"a spreadsheet", "save it as CSV", " xlsx xls ods "},
    {"a JPEG picture", AS_PNG, " jpg jpeg ", .magic = "\xff\xd8\xff"},
    {"a GIF picture", AS_PNG, " gif ", .magic = "GIF8"},
    {"a BMP picture", AS_PNG, " bmp ", .magic = "BM"},
    {"a WebP picture", AS_PNG, " webp ", .magic = "WEBP", .offset = 8},
    {"a layered picture", AS_PNG, " psd xcf kra ", .magic = "8BPS"},
    {"a zip archive", "unpack it, and import what it holds", " zip ", .magic = "PK\x03\x04"},
    {"a gzip file, such as a REXPaint image", "unpack it, or export it from REXPaint as text",
     " gz ", .magic = "\x1f\x8b"},
    {"a YAML file", AS_TILED, " yaml yml meta "},
};

static gboolean has_extension(const Format *format, const char *path)
{
    const char *dot = strrchr(path, '.');
    if (!dot || !format->extensions)
        return FALSE;
    g_autofree char *lower = g_ascii_strdown(dot + 1, -1);
    g_autofree char *word = g_strconcat(" ", lower, " ", NULL);
    return strstr(format->extensions, word) != NULL;
}

gboolean rs_other_formats_have_maps(const char *path)
{
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i].has_maps && has_extension(&formats[i], path))
            return TRUE;
    }
    return FALSE;
}

/* Text in an old code page has no control characters, and is told to be saved as UTF-8. */
static gboolean is_binary(const char *bytes, gsize size)
{
    static const char *const utf32[] = {"\xff\xfe\0\0", "\0\0\xfe\xff"};
    if (size >= 4 && (memcmp(bytes, utf32[0], 4) == 0 || memcmp(bytes, utf32[1], 4) == 0))
        return FALSE;
    gsize controls = 0, zeros = 0, count = MIN(size, SNIFFED_BYTES);
    for (gsize i = 0; i < count; i++) {
        zeros += bytes[i] == 0;
        controls += bytes[i] > 0 && bytes[i] < ' ' && !g_ascii_isspace(bytes[i]);
    }
    if (zeros + controls == 0)
        return FALSE;
    g_autofree char *text = rs_text_decode(bytes, size, NULL, NULL, NULL, NULL);
    if (!text)
        return zeros + controls > 1;
    controls = 0;
    for (gsize i = 0; text[i] && i < SNIFFED_BYTES; i++)
        controls += text[i] > 0 && text[i] < ' ' && !g_ascii_isspace(text[i]);
    return controls > 2;
}

static gboolean has_content(const Format *format, const char *bytes, gsize size, gboolean binary)
{
    if (binary)
        return format->magic && size >= format->offset + strlen(format->magic) &&
               memcmp(bytes + format->offset, format->magic, strlen(format->magic)) == 0;
    g_autofree char *start = g_strndup(bytes, MIN(size, SNIFFED_BYTES));
    const char *text = g_strchug(start + (g_str_has_prefix(start, "\xef\xbb\xbf") ? 3 : 0));
    return format->start && g_str_has_prefix(text, format->start) &&
           (!format->words || strstr(text, format->words));
}

gboolean rs_other_formats_check(const char *path, const char *bytes, gsize size,
                                gboolean expects_text, GError **error)
{
    gboolean binary = is_binary(bytes, size);
    for (int by_content = 0; by_content < 2; by_content++) {
        for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
            if (by_content ? has_content(format, bytes, size, binary)
                           : has_extension(format, path) && (binary || !format->is_binary))
                return rs_error_at(error, path, 0, 0,
                                   "this is %s, which Roomsmith does not read; %s", format->name,
                                   format->advice);
        }
    }
    return !binary || !expects_text ||
           rs_error_at(error, path, 0, 0,
                       "this is a binary file of a kind that Roomsmith does not read; " AS_TILED);
}
