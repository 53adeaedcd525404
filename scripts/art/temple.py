"""Temple: painted sandstone half buried in dunes. It extends the dungeon."""

import math
from functools import partial

import blocks
import dungeon
from fittings import leaf_left
from overlays import add_overlays
from pixels import CELL, Picture, box, edge, grown, moved, oval, read_grids, shrunk
from sheet import Sheets

# fmt: off
PALETTE = dungeon.PALETTE | {
    "K": "1a0f1c", "k": "351c2a",
    "0": "482636", "1": "63343c", "L": "673640", "Q": "703c44", "R": "7a4348", "2": "8a483e",
    "3": "b06444", "4": "d48e56", "5": "efc582", "6": "fdebb8",
    "a": "8a6252", "b": "bd9d7a", "c": "d3b890", "F": "cdb089", "d": "dfc7a0", "e": "f7e8c0",
    "A": "5a3a3c", "B": "96664e", "C": "c49868", "D": "e6c896", "E": "fdf0cc",
    "G": "dcb070", "H": "edcc88", "I": "f8e2a8", "M": "7fb3a0",
    "t": "17596e", "u": "1f8f98", "v": "45c2b4", "w": "bff5dc",
    "q": "1d2c5c", "r": "2b4a8c", "s": "e2593c",
    "f": "3d5c3c", "g": "5c8040", "h": "86a648", "i": "b8c860",
    "j": "c9b9a0", "l": "fbf3dc",
    ",": "5a244850", ";": "5a244830", "*": "fff0a83c", "+": "ffd98020",
}
# fmt: on
GRIDS = read_grids("props", "dungeon", "temple")


def roof(mask: int) -> Picture:
    """A pale parapet around a dark roof."""
    solid = blocks.cells(mask)
    parapet, inside = shrunk(solid), shrunk(solid, 4)
    tile = Picture(ink="k").bevel(parapet, "456")
    tile.fill(grown(inside), "3").shade(inside, GRIDS["bedrock"].at)
    return tile.fill(edge(inside, 0, -2) | edge(inside, -1, 0), "0")


def face(mask: int) -> Picture:
    solid = blocks.cells(mask)
    tile = Picture().shade(solid, GRIDS["masonry"].at)
    if not mask & blocks.N:
        tile.put(GRIDS["cornice"])
    if not mask & blocks.S:
        tile.rect(0, 14, CELL, 1, "1").rect(0, 15, CELL, 1, "k")
    tile.shade(edge(solid, -2, 0), tile.swapped("2345", "3456").at)
    tile.shade(edge(solid, 2, 0), tile.swapped("3456", "2345").at)
    return tile.fill(edge(solid, -1, 0) | edge(solid, 1, 0), "k")


def dune(corners: int, marks: str = "wind") -> Picture:
    sand = blocks.patch(corners, 0.68, 0.04)
    tile = Picture().fill(moved(sand, 0, 1), ";").fill(sand, "H")
    tile.fill(edge(sand, 0, -1) | edge(sand, -1, 0), "I").fill(edge(sand, 0, 1), "G")
    return tile.shade(shrunk(sand, 2), GRIDS[marks].at)


def mosaic() -> Picture:
    """A faded sun, three cells across."""
    sun = Picture(48, 48)
    for radius, ink in ((22, "b"), (21, "e"), (19, "M"), (17, "e"), (16, "d")):
        sun.fill(oval(24, 24, radius, radius), ink)
    for x, y in oval(24, 24, 15, 15):
        dx, dy = x - 23.5, y - 23.5
        if math.hypot(dx, dy) < 15.5 - 18 * abs(
            (math.atan2(dy, dx) * 8 / math.tau + 0.5) % 1 - 0.5
        ):
            sun.fill([(x, y)], "4")
    return sun.fill(oval(24, 24, 7, 7), "e").fill(oval(24, 24, 5.5, 5.5), "M")


def wang_tileset(extras: list[float]) -> str:
    """The Tiled tileset of sand.png: a dual grid, then full tiles with those probabilities."""
    masks = [mask for row in blocks.DUAL_GRID for mask in row] + [170] * len(extras)
    ids = [",".join(str(2 - (m >> i & 1) if i % 2 else 0) for i in range(8)) for m in masks]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<tileset version="1.8" name="Sand" tilewidth="16" tileheight="16" tilecount="20"'
        ' columns="4">',
        ' <image source="sand.png" width="64" height="80"/>',
        *(f' <tile id="{16 + i}" probability="{p}"/>' for i, p in enumerate(extras)),
        " <wangsets>",
        '  <wangset name="Dunes" type="corner" tile="6">',
        '   <wangcolor name="Sand" color="#ebc97f" tile="6" probability="1"/>',
        '   <wangcolor name="Paving" color="#8a6252" tile="12" probability="1"/>',
        *(f'   <wangtile tileid="{i}" wangid="{wang}"/>' for i, wang in enumerate(ids)),
        "  </wangset>",
        " </wangsets>",
        "</tileset>",
    ]
    return "\n".join(lines) + "\n"


def door_front(width: int, kind: str) -> Picture:
    door = Picture(width, CELL, "k").bevel(box(0, 1, width, 14), "456")
    inks = "qrr" if kind == "locked" else "tuv"
    door.rect(2, 4, width - 4, 11, "k")
    for x in range(0, width, CELL):
        left, right = max(x, 3), min(x + CELL, width - 3)
        door.bevel(box(left, 5, right - left, 10), inks)
        emblem = GRIDS[{"north": "sun", "south": "bars", "locked": "padlock"}[kind]]
        door.put(emblem, (left + right - emblem.width) // 2, 10 - emblem.height // 2)
        door.put(GRIDS["wings"], x + 2, 1)
    return door


def door_side(height: int, kind: str) -> Picture:
    door, x = Picture(CELL, height), leaf_left(kind, 8)
    door.shade(box(0, 0, CELL, height), lambda i, j: "3" if j % 8 == 7 else "4")
    door.rect(x + 8, 0, 2, height, "2").rect(x, 0, 8, height, "k")
    for y in range(0, height, CELL):
        door.bevel(box(x + 1, y, 6, CELL), "qrr" if kind == "locked" else "tuv")
        door.rect(x + 1, y + 1, 6, 1, "y").rect(x + 1, y + 14, 6, 1, "x")
        emblem = GRIDS["padlock" if kind == "locked" else "sun"]
        door.put(emblem, x + 4 - emblem.width // 2, y + 8 - emblem.height // 2)
    return door


def draw() -> Sheets:
    sheets = Sheets(PALETTE)
    a4 = [blocks.block(blocks.A2, roof), blocks.block(blocks.FACE, face)]
    sheets.blocks["walls"] = blocks.stacked(a4)
    dungeon.add_ground_blocks(sheets, GRIDS, "0y122")
    extras = {"calm": 2.0, "breeze": 1.0, "shards": 0.1, "tracks": 0.1}
    full = blocks.beside([*map(partial(dune, 170), extras)])
    sheets.blocks["sand"] = blocks.stacked([blocks.block(blocks.DUAL_GRID, dune), full])
    sheets.files["sand.tsx"] = wang_tileset(list(extras.values()))
    dungeon.add_tiles(sheets, GRIDS, (door_front, door_side))
    sheets.inherit()
    sheets.add("sun-mosaic", mosaic())
    sheets.add_all(GRIDS, "palm glyph-eye glyph-bird glyph-ankh")
    add_overlays(sheets, lambda mask: (roof if mask & blocks.N else face)(mask))
    return sheets
