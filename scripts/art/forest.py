"""Forest: glades of grass and bare earth, walled in by thickets and trees."""

from functools import partial

import blocks
from fittings import add_doors, add_shadows, leaf_left, ripples, twinkling
from overlays import add_overlays
from pixels import CELL, Area, Picture, box, depth, edge, grown, moved, oval
from pixels import read_grids, rounded, shrunk, standing
from sheet import Sheets

# fmt: off
PALETTE = {
    "K": "151220", "J": "221c30", "k": "14212a",
    "0": "14212a", "1": "173538", "2": "1c4c44", "3": "25684c", "4": "368654", "5": "56a55c",
    "6": "8ccb6a",
    "a": "558748", "b": "6a9c4c", "c": "80ae54", "F": "76a651", "d": "9cc462", "e": "c3dc78",
    "A": "3a4156", "B": "5d6878", "C": "869299", "D": "adb8b4", "E": "d8dfd0",
    "m": "3f2830", "n": "6b4034", "o": "9a6340", "p": "c8955a",
    "G": "b39760", "H": "cdb174", "I": "dec78c",
    "x": "c2702c", "y": "f2b63e", "z": "ffec94",
    "q": "742a38", "r": "b8403c", "s": "e8704a",
    "t": "2a6a94", "u": "3a8fb8", "v": "68bcd2", "w": "c4f0ea",
    "f": "25684c", "g": "368654", "h": "56a55c", "i": "8ccb6a",
    "j": "b9ab94", "l": "e9e0c6", "W": "fffdf0", "P": "ee9ab8",
    ",": "0e3a4058", ";": "0e3a402c",
}
# fmt: on
GRIDS = read_grids("props", "forest")
LEAVES = "0123456"
AUTUMN = "0mqrsyz"


def clump(shade: int, kind: int = 0) -> Picture:
    """A bunch of leaves, that many steps darker than in full sun."""
    return GRIDS[f"clump-{kind % 2 + 1}"].swapped(LEAVES, ("1" * shade + "1123456")[:7])


def thicket(mask: int, shift: int = 0) -> Picture:
    """Bunches of leaves on a lattice that runs on into joined cells, darker deep inside."""
    solid = blocks.cells(mask)
    crown, deep = shrunk(solid) & moved(solid, 0, -4), shrunk(solid, 5)
    tile = Picture(3 * CELL, 3 * CELL)
    floor = rounded(shrunk(solid, 2) | shrunk(solid, 2) & crown, 1) | moved(shrunk(solid, 2), 0, 1)
    tile.fill(moved(floor, CELL, CELL), "0")
    for x, y in ((4, 9), (12, 8)):
        if not mask & blocks.S and box(x, y, 4, 1) <= shrunk(solid):
            tile.put(GRIDS["stem"], CELL + x, CELL + y)
    own = [(3, 1), (1, 3), (5, 4)] if shift else [(2, 1), (5, 2), (1, 4)]
    places = [(-5, -6), (11, -6), (1, -7), (5, -5), (-5, 2), (11, 2), *own]
    for i, (x, y) in enumerate([*places, (-5, 10), (11, 10), (1, 9), (5, 11)]):
        bounds = box(x, y, 10, 8)
        if bounds <= crown:
            shade = (2 if (x + y) % 2 else 3) if bounds <= deep else y % CELL // 9
            tile.put(clump(shade, i if (x, y) in own else y), CELL + x, CELL + y)
    return tile.outline().cut(CELL, CELL)


def tree(width: int, height: int, trunk: str, bunches: list[tuple[int, int, int]]) -> Picture:
    body = Picture(width, height)
    body.put(GRIDS[trunk], (width - GRIDS[trunk].width) // 2, height - GRIDS[trunk].height)
    for x, y, shade in bunches:
        body.put(clump(shade, x + y), x, y)
    return standing(body)


def shore(mask: int) -> Area:
    """A hole with round corners and a wandering edge."""
    hole = rounded(shrunk(blocks.cells(mask)), 3)
    bites = {(x, y) for x, y in hole - shrunk(hole) if (x + y) % CELL in (3, 4, 5, 6, 11, 12, 13)}
    return hole - bites


def ravine(mask: int) -> Picture:
    hole, side = shore(mask), GRIDS["cliff"]
    tile = Picture(ink="c").fill(grown(hole), "a").fill(moved(hole, 0, 1) - hole, "e")
    tile.shade(hole, lambda x, y: side.at(x, min(depth(hole, x, y), side.height - 1)))
    return tile.fill(edge(hole, -1, 0) | edge(hole, 1, 0) | edge(hole, 0, 1), "m")


def pond(mask: int, frame: int) -> Picture:
    pool = shore(mask)
    tile = Picture(ink="c").fill(grown(pool), "a").shade(pool, ripples(frame).at)
    tile.fill(edge(pool, 0, -5), "t").fill(pool - shrunk(pool) | edge(pool, 0, -3), "v")
    foam = pool - shrunk(pool) | edge(pool, 0, -3)
    tile.shade(foam, lambda x, y: "w" if (x + y + 2 * frame) % 8 < 4 else ".")
    return tile.fill(edge(pool, 0, -2), "o").fill(edge(pool, 0, -1), "n")


def earth(corners: int, marks: str = "") -> Picture:
    bare = blocks.patch(corners, 0.7, 0.05)
    tile = Picture().fill(grown(bare), "b").fill(bare, "H").fill(edge(bare, 0, -1), "G")
    return tile.shade(shrunk(bare, 2), GRIDS[marks].at) if marks else tile


def meadow(mask: int) -> Picture:
    lush = rounded(blocks.cells(mask), 4)
    fringe = {(x, y) for x, y in lush - shrunk(lush, 2) if (x + 2 * (y // 2)) % 4 < 2}
    return Picture(ink="c").fill(lush - fringe, "F").shade(shrunk(lush), GRIDS["blades"].at)


def gate_front(width: int, kind: str) -> Picture:
    gate = Picture(width, CELL)
    shade, body, light = tuple("qrs" if kind == "locked" else "opI")
    for y in (6, 11):
        gate.rect(1, y, width - 2, 2, "n" if kind != "south" else body)
    for x in range(4, width - 4, 3) if width == CELL else range(5, width - 4, 4):
        gate.rect(x, 4, 2, 10, body).rect(x, 4, 1, 9, light).rect(x, 13, 2, 1, shade)
    if kind == "south":
        gate.rect(1, 8, width - 2, 1, light).rect(1, 9, width - 2, 1, shade)
    gate.outline("m").put(GRIDS["post"], -1, 0).put(GRIDS["post"], width - 4, 0)
    for x in range(0, width, CELL) if kind == "locked" else ():
        gate.put(GRIDS["padlock"], x + 4, 5)
    return Picture(width, CELL, "H").rect(0, 13, width, 3, "G").put(gate)


def gate_side(height: int, kind: str) -> Picture:
    gate, x = Picture(CELL, height), leaf_left(kind, 8) + 1
    trodden = {(i, j) for i, j in box(0, 0, CELL, height) if 0 < i - (j % 8 < 3) < 14}
    gate.fill(grown(trodden), "b").fill(trodden, "H")
    gate.rect(x + 7, 0, 2, height, "G").rect(x - 1, 0, 8, height, "m")
    for left in (0, 3):
        gate.bevel(box(x + left, 0, 3, height), "qrs" if kind == "locked" else "opI")
    for y in range(7, height, CELL):
        gate.rect(x, y, 6, 1, "y").rect(x, y + 1, 6, 1, "x")
    gate.put(GRIDS["stake"], x - 1, -3).put(GRIDS["stake"], x - 1, height - 4)
    for y in range(0, height, CELL) if kind == "locked" else ():
        gate.put(GRIDS["padlock"], x - 1, y + 4)
    return gate


def add_trees(sheets: Sheets) -> None:
    small = tree(
        14, 23, "trunk", [(2, 10, 1), (0, 8, 1), (4, 7, 1), (0, 4, 0), (4, 3, 0), (2, 0, 0)]
    )
    low = [(4, 23, 2), (15, 23, 2), (0, 18, 1), (20, 18, 2), (10, 20, 1), (0, 11, 1), (20, 11, 1)]
    high = [(15, 14, 1), (5, 14, 0), (17, 5, 1), (3, 5, 0), (11, 8, 0), (13, 1, 0), (7, 0, 0)]
    oak = tree(30, 38, "bole", low + high)
    sheets.new_row()
    sheets.add("tree", small)
    sheets.add("tree-autumn", small.swapped(LEAVES, AUTUMN))
    sheets.add("pine", GRIDS["pine"])
    sheets.add("oak", oak)
    sheets.add("oak-autumn", oak.swapped(LEAVES, AUTUMN))
    sheets.add("standing-stone", GRIDS["standing-stone"], offset=[0, -1])
    sheets.add("log", GRIDS["log"])


def draw() -> Sheets:
    sheets = Sheets(PALETTE)
    thickets = [blocks.block(blocks.BLOB, partial(thicket, shift=shift)) for shift in (0, 1)]
    sheets.blocks["thicket"] = blocks.beside(thickets)
    sheets.blocks["ravine"] = blocks.block(blocks.GODOT, ravine)
    sheets.blocks["pond"] = blocks.animated(blocks.A2, pond)
    sheets.blocks["earth"] = blocks.beside(
        [
            blocks.block(blocks.DUAL_GRID, partial(earth, marks=marks))
            for marks in ("", "grit", "stones")
        ]
    )
    sheets.blocks["meadow"] = blocks.block(blocks.BOX_WITH_INNER, meadow)

    sheets.add("grass", Picture(ink="c"))
    for name in ("tuft", "sprigs", "clover"):
        sheets.add(f"grass-{name}", Picture(ink="c").put(GRIDS[name]))
    sheets.add("ravine-mist", Picture(ink="K").put(GRIDS["depths"]))
    add_shadows(sheets, south=2, east=2, leafy=True)
    sheets.add("gloom", Picture(ink=",").rect(0, 0, CELL, 8, "0"))
    sheets.add("gloom-corner", Picture(ink="0").rect(8, 8, 8, 8, ","))
    sheets.add("shadow-full", Picture(ink=","))
    add_doors(sheets, gate_front, gate_side)
    sheets.add_all(GRIDS, "start stairs chest lair boulder stump")
    sheets.add("spikes", GRIDS["spikes"].swapped("kABCDEW", "mnnoplW"))
    sheets.add("amulet", *twinkling(GRIDS["amulet"]), duration=240)
    sheets.add_all(GRIDS, "daisies poppies pinks mushrooms fern coins bones blossom lily")
    wings = [
        Picture().put(GRIDS[f"butterfly-{i % 2 + 1}"], 5, y) for i, y in enumerate((5, 4, 3, 4))
    ]
    sheets.add("butterfly", *[w.fill(oval(8, 13, 2, 1), ";") for w in wings], duration=160)
    add_trees(sheets)
    add_overlays(sheets, thicket)
    return sheets
