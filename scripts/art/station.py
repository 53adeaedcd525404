"""Station: white bulkheads on a dark deck, with hatches open to the stars."""

import math
from functools import partial

import blocks
from fittings import add_doors, add_shadows, glow, leaf_left, twinkling
from overlays import add_overlays
from pixels import CELL, Picture, box, depth, edge, grown, oval
from pixels import read_grids, rounded, shrunk
from sheet import Sheets

# fmt: off
PALETTE = {
    "K": "070814", "k": "10142a",
    "0": "1a2140", "1": "28335a", "2": "44547e", "3": "6a7ea6", "4": "a3b4cf", "5": "d3deea",
    "6": "f6fafc",
    "a": "1e3244", "b": "2b465a", "c": "3a5c74", "F": "36566e", "d": "466c84", "e": "6492a4",
    "A": "28335a", "B": "44547e", "C": "6a7ea6", "D": "a3b4cf", "E": "d3deea",
    "m": "6e2c28", "n": "b84c28", "o": "ec7c30", "p": "ffb060",
    "x": "b8822a", "y": "f2c438", "z": "fff0a0",
    "q": "5c1838", "r": "b82c4c", "s": "ff5c64",
    "t": "14608a", "u": "1ea0c4", "v": "4ee0ec", "w": "ccfcf8",
    "f": "14524c", "g": "1e8a58", "h": "48c85c", "i": "b4f474",
    "W": "ffffff", ",": "060a2060", ";": "060a2030", "*": "7cf0f428", "+": "4ee0ec18",
}
# fmt: on
FACE = 9
STRIPES = {
    blocks.N: box(7, 0, 2, 4),
    blocks.E: box(7, 3, 9, 1),
    blocks.S: box(7, 3, 2, 13),
    blocks.W: box(0, 3, 9, 1),
}
GRIDS = read_grids("props", "station")


def bulkhead(mask: int, panels: str = "panels") -> Picture:
    """A chamfered hull with an orange line; a thick one opens on the machinery inside."""
    solid, top = blocks.cells(mask), blocks.wall_top(mask, FACE)
    tile = Picture(ink="k").shade(shrunk(solid), lambda x, y: GRIDS[panels].at(x, y - CELL + FACE))
    cap = blocks.within_outline(top)
    tile.fill(top, "k").fill((cap - rounded(cap, 2)) & edge(cap, 0, 2), "2")
    tile.bevel(rounded(cap, 2), "456")
    thick = blocks.thick(mask)
    stripe = set().union(*(arm for bit, arm in STRIPES.items() if mask & ~thick & bit))
    tile.fill(stripe, "o")
    if not thick:
        return tile.rect(7, 3, 2, 1, "o")
    bay = rounded(shrunk(blocks.wall_top(thick, FACE), 5), 1)
    tile.fill(grown(grown(bay)), "o").fill(grown(bay), "k").shade(bay, GRIDS["plating"].at)
    return tile.fill(edge(bay, 0, -2) | edge(bay, -1, 0), "k")


def hatch(mask: int) -> Picture:
    solid, side = blocks.cells(mask), GRIDS["shaft"]
    hole = shrunk(solid, 3)
    tile = Picture(ink="a").shade(shrunk(solid), lambda x, y: "y" if (x + y) % 8 < 4 else "k")
    tile.shade(hole, lambda x, y: side.at(x, min(depth(hole, x, y), side.height - 1)))
    tile.shade(hole - edge(hole, 0, -9), GRIDS["stars"].at)
    return tile.fill(edge(hole, -1, 0) | edge(hole, 1, 0) | edge(hole, 0, 1), "1")


def coolant(mask: int, frame: int) -> Picture:
    solid = blocks.cells(mask)
    pool = rounded(shrunk(solid, 3), 1)
    tile = Picture(ink="a").bevel(rounded(shrunk(solid), 2), "234").fill(pool, "g")
    tile.put(Picture().shade(shrunk(pool), lambda x, y: GRIDS["current"].at(x - 4 * frame, y)))
    tile.fill(pool - shrunk(pool), "h").fill(edge(pool, 0, -3), "i")
    return tile.fill(edge(pool, 0, -2), "f").fill(edge(pool, 0, -1), "1")


def pipes(mask: int) -> Picture:
    """A valve block with a pipe to each neighbour."""
    run = Picture().shade(box(0, 0, CELL, CELL), GRIDS["pipe"].at)
    tile = Picture()
    for bit, part in ((blocks.W, box(0, 0, 8, CELL)), (blocks.E, box(8, 0, 8, CELL))):
        tile.shade(part if mask & bit else (), run.at)
    for bit, part in ((blocks.N, box(0, 0, CELL, 8)), (blocks.S, box(0, 8, CELL, 8))):
        tile.shade(part if mask & bit else (), run.transposed().at)
    return tile if mask in (17, 68) else tile.put(GRIDS["valve"])


def grating(mask: int) -> Picture:
    inside = shrunk(blocks.cells(mask), 2)
    tile = Picture(ink="b").bevel(shrunk(blocks.cells(mask)), "ddd")
    tile.shade(inside, lambda x, y: "b" if x % 4 and y % 2 else "F")
    return tile.fill(edge(inside, 0, -1), "a")


def door_front(width: int, kind: str) -> Picture:
    door = Picture(width, CELL, "k").bevel(box(0, 1, width, 14), "234")
    inks, lamp = ("qrs", "s") if kind == "locked" else ("nop", "i")
    door.rect(1, 4, width - 2, 11, "k")
    for x in range(0, width, CELL):
        left, right = max(x, 2), min(x + CELL, width - 2)
        door.bevel(box(left, 5, right - left, 10), inks)
        door.shade(box(left, 12, right - left, 2), lambda i, j: "k" if (i + j) % 4 < 2 else "y")
        door.rect(x + 5, 1, 6, 3, "k").rect(x + 6, 2, 4, 1, lamp)
        mark = GRIDS[{"north": "porthole", "south": "louvre", "locked": "padlock"}[kind]]
        door.put(mark, x + 4, 5 if kind == "locked" else 7)
    return door


def door_side(height: int, kind: str) -> Picture:
    door, x = Picture(CELL, height), leaf_left(kind, 8)
    inks, lamp = ("qrs", "s") if kind == "locked" else ("nop", "i")
    door.shade(box(0, 0, CELL, height), lambda i, j: "1" if i % 2 else "2").rect(
        x, 0, 9, height, "k"
    )
    for y in range(0, height, CELL):
        door.bevel(box(x + 1, y, 6, CELL), inks)
        door.shade(box(x + 1, y + 6, 6, 4), lambda i, j: "k" if (i + j) % 4 < 2 else "y")
        if kind == "locked":
            door.put(GRIDS["padlock"], x, y + 4)
    door.rect(x - 1, 0, 10, 2, "k").rect(x - 1, height - 2, 10, 2, "k")
    return door.rect(x + 2, 0, 4, 1, lamp).rect(x + 2, height - 1, 4, 1, lamp)


def plate(ink: str, *parts: tuple[int, int, int, int]) -> Picture:
    tile = Picture(ink="b")
    for part in parts or ((0, 0, 15, 15),):
        tile.fill(box(*part), ink).fill(edge(box(*part), 0, -1) | edge(box(*part), -1, 0), "d")
    return tile


def fan(frame: int) -> Picture:
    housing = Picture(32, 32).bevel(rounded(box(2, 2, 28, 28), 2), "123").outline()
    housing.fill(oval(16, 16, 12, 12), "3").fill(oval(16, 16, 11, 11), "K")
    for x, y in oval(16, 16, 10, 10):
        turn = (math.atan2(y - 15.5, x - 15.5) * 4 / math.tau + frame / 3) % 1
        housing.fill([(x, y)], "3" if turn < 0.15 else "2" if turn < 0.5 else ".")
    return housing.fill(oval(16, 16, 4, 4), "k").bevel(oval(16, 16, 3, 3), "nop")


def pad() -> Picture:
    """Paint on the deck, three cells across."""
    ring = oval(24, 24, 21, 21) - oval(24, 24, 19, 19) - box(21, 0, 6, 48) - box(0, 21, 48, 6)
    mark = Picture(48, 48).fill(ring, "e").fill(oval(24, 24, 12, 12) - oval(24, 24, 11, 11), "e")
    return mark.rect(23, 2, 2, 14, "x").rect(23, 32, 2, 14, "x").put(mark.transposed())


def draw() -> Sheets:
    sheets = Sheets(PALETTE)
    walls = [partial(bulkhead, panels=panels) for panels in ("panels", "panels-vent")]
    sheets.blocks["hull"] = blocks.beside([blocks.block(blocks.BLOB, paint) for paint in walls])
    sheets.blocks["hatch"] = blocks.block(blocks.GODOT, hatch)
    sheets.blocks["coolant"] = blocks.animated(blocks.BOX_WITH_INNER, coolant)
    sheets.blocks["grating"] = blocks.block(blocks.BOX_WITH_INNER, grating)
    sheets.blocks["pipes"] = blocks.block(blocks.FOUR_SIDES, pipes)

    sheets.add("plate", plate("c"))
    sheets.add("plate-riveted", plate("c").put(GRIDS["rivets"]))
    sheets.add("plate-split", plate("F", (0, 0, 15, 7), (0, 8, 15, 7)))
    sheets.add("plate-vent", plate("F").put(GRIDS["vent"]))
    add_shadows(sheets, south=3, east=3)
    for name in ("conduit", "circuit"):
        sheets.add(f"hull-{name}", GRIDS["plating"].copy().put(GRIDS[name]))
    sheets.add("void", Picture(ink="K"))
    sheets.add(
        "void-star", *[Picture(ink="K").put(GRIDS[f"star-{i}"]) for i in "121"], duration=400
    )
    sheets.add("void-planet", Picture(ink="K").put(GRIDS["planet"]))
    add_doors(sheets, door_front, door_side)
    sheets.add_all(GRIDS, "stairs chest lair cargo canister chevrons stud stain cells window sign")
    for name, inks in (("start", "uvw"), ("spikes", "rsW")):
        pulse = GRIDS[name].swapped(inks, inks[1:] + "W")
        sheets.add(name, GRIDS[name], pulse, duration=420)
    sheets.add("amulet", *twinkling(GRIDS["amulet"]), duration=240)
    sheets.add(
        "screen",
        *[GRIDS["screen"].copy().put(GRIDS[f"trace-{i}"], 4, 9) for i in "12"],
        duration=500,
    )
    sheets.add_all(GRIDS, "lamp chest-open astronaut")
    sheets.add("alarm", GRIDS["alarm"], GRIDS["alarm"].swapped("Wsr", "rqq"), duration=450)
    sheets.new_row()
    sheets.add("tank", GRIDS["tank"], collider={"ellipse": [1, 4, 14, 12]})
    sheets.add("fan", *map(fan, range(3)), duration=90)
    sheets.add("lamplight", glow())
    sheets.add("pad", pad())
    add_overlays(sheets, bulkhead, "keycard", "lift")
    return sheets
