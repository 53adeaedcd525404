/* Legends for well-known collections of text grids. They use only the built-in markers. */
#include "formats/import/legend.h"
#include "formats/import/source.h"

const RsStockLegend *rs_stock_legends(void)
{
    static const RsStockLegend legends[] = {
        {
            "crawl",
            "Dungeon Crawl Stone Soup vaults",
            {[RS_OUTSIDE] = " ",
             [RS_WALL] = "xXcvbmnotG",
             [RS_PIT] = "wl",
             [RS_DOOR] = "+=@",
             [RS_START] = "{"},
            "floor",
        },
        {
            "angband-templates",
            "Angband's room_template.txt",
            {[RS_OUTSIDE] = " ", [RS_WALL] = "%#", [RS_FLOOR] = ".^x(89[", [RS_DOOR] = "+)123456"},
        },
        {
            "angband-vaults",
            "Angband's vault.txt",
            {[RS_OUTSIDE] = " ", [RS_WALL] = "%#@*", [RS_PIT] = "`", [RS_DOOR] = "+"},
            "floor",
        },
        {
            "zelda",
            "Zelda dungeons of the Video Game Level Corpus",
            {[RS_OUTSIDE] = "-",
             [RS_WALL] = "WBI",
             [RS_FLOOR] = "FMOS",
             [RS_PIT] = "P",
             [RS_DOOR] = "D"},
        },
        {
            "markers",
            "Grids typed with Roomsmith's own six characters",
            {" ", "#", ".", "~", "+", "S", "E"},
        },
        {0},
    };
    return legends;
}

RsLegend *rs_legend_new_stock(const RsStockLegend *stock)
{
    g_autoptr(RsMarkers) built_in = rs_markers_new_built_in();
    RsLegend *legend = rs_legend_new();
    for (int marker = 0; marker < RS_BUILT_IN_MARKERS; marker++) {
        for (const char *at = stock->characters[marker]; at && *at; at++) {
            g_autofree char *key = rs_symbol_key((guchar)*at);
            rs_legend_set(legend, key, built_in->markers[marker].name);
        }
    }
    if (stock->rest)
        rs_legend_set(legend, RS_LEGEND_REST, stock->rest);
    return legend;
}
