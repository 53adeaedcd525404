"""Dungeon: cold masonry around warm flagstones, lit by torches."""

from functools import partial

import blocks
from fittings import Doors, add_doors, add_shadows, glow, leaf_left, paving, ripples, twinkling
from overlays import add_overlays
from pixels import CELL, Picture, box, depth, edge, grown, read_grids, rounded, shrunk
from sheet import Sheets

# fmt: off
PALETTE = {
    "K": "0c0a14", "k": "1a1626",
    "0": "201d33", "1": "2f2d49", "L": "363554", "Q": "282640",
    "2": "444668", "3": "5a6185", "4": "7682a3", "5": "97a5bf", "6": "c2cddb",
    "a": "4a353c", "b": "684f4c", "c": "80655a", "F": "7a5f56", "d": "8c7162", "e": "b09478",
    "A": "32304c", "B": "5a6185", "C": "7682a3", "D": "97a5bf", "E": "c2cddb",
    "m": "4a2629", "n": "7a4030", "o": "a8643a", "p": "d39552",
    "x": "b8692a", "y": "eeb03c", "z": "ffe98a",
    "q": "5e1f38", "r": "8c2c42", "s": "d9534a",
    "t": "1c3f63", "u": "26628a", "v": "4396b3", "w": "a0e0e0",
    "f": "445440", "g": "5a7444", "h": "7c944c", "i": "9db35c",
    "j": "a8998a", "l": "dbd0b8", "W": "fffbea",
    ",": "140c2858", ";": "140c2830", "*": "ffb8503c", "+": "ff9a3c20",
}
# fmt: on
FACE = 10
GRIDS = read_grids("props", "dungeon")


def wall(mask: int, bricks: str = "bricks") -> Picture:
    """Capstones over a brick face; where the wall is thick they only edge a mass of dark rock."""
    solid, top = blocks.cells(mask), blocks.wall_top(mask, FACE)
    tile = Picture().shade(solid - top, lambda x, y: GRIDS[bricks].at(x, y - CELL + FACE))
    cap = blocks.within_outline(top)
    tile.fill(top, "k").shade(cap, GRIDS["capstones"].at)
    tile.fill(edge(cap, 0, -1) | edge(cap, -1, 0), "6").fill(edge(cap, 0, 1) | edge(cap, 1, 0), "4")
    tile.fill((edge(cap, 0, -1) | edge(cap, -1, 0)) & JOINTS, "4")
    if blocks.thick(mask):
        rock = shrunk(blocks.wall_top(blocks.thick(mask), FACE), 5)
        tile.fill(grown(rock), "3").shade(rock, GRIDS["bedrock"].at)
        tile.fill(edge(rock, 0, -2) | edge(rock, -2, 0), "0")
    return tile.fill(solid - shrunk(solid), "k")


JOINTS = {point for point, ink in GRIDS["capstones"].inks.items() if ink == "3"}


def pit(mask: int, side: Picture) -> Picture:
    hole = rounded(shrunk(blocks.cells(mask)), 1)
    tile = Picture(ink="b").fill(grown(hole), "e").fill(hole, "K")
    tile.shade(hole, lambda x, y: side.at(x, min(depth(hole, x, y), side.height - 1)))
    return tile.fill(edge(hole, -1, 0) | edge(hole, 1, 0) | edge(hole, 0, 1), "k")


def water(mask: int, frame: int, side: Picture) -> Picture:
    pool = rounded(shrunk(blocks.cells(mask)), 1)
    tile = Picture(ink="b").fill(grown(pool), "e").shade(pool, ripples(frame).at)
    tile.fill(edge(pool, 0, -6) | edge(pool, -2, 0), "t").fill(edge(pool, 0, -4), "v")
    tile.shade(edge(pool, 0, -4), lambda x, y: "w" if (x + 2 * frame) % 8 < 3 else ".")
    tile.shade(edge(pool, 0, -3), lambda x, y: side.at(x, depth(pool, x, y)))
    return tile.fill(edge(pool, -1, 0) | edge(pool, 1, 0) | edge(pool, 0, 1), "t")


def carpet(mask: int, hem: str, weave: Picture) -> Picture:
    """The inks of `hem` run inwards."""
    tile = Picture()
    for step, ink in enumerate(hem):
        tile.fill(shrunk(blocks.cells(mask), step + 2), ink)
    return tile.shade(shrunk(blocks.cells(mask), 7), weave.at)


def door_front(width: int, kind: str) -> Picture:
    door = Picture(width, CELL, "k").bevel(box(0, 1, width, 14), "345")
    door.rect(0, 1, width, 1, "6").fill({(x, y) for x in range(5, width, 5) for y in (1, 2)}, "3")
    leaf = rounded(box(2, 4, width - 4, 20), 2) & box(0, 0, width, 15)
    planks = "rsrq" if kind == "locked" else "opon"
    door.fill(grown(leaf), "k").shade(leaf, lambda x, y: planks[(x + 1) % 4])
    door.fill(edge(leaf, 0, -1), planks[3])
    for y in (7, 12):
        door.shade(leaf & box(0, y, width, 1), lambda x, _: "D" if x % 4 == 0 else "A")
    if kind == "south":
        door.fill(leaf & box(0, 9, width, 2), "m").rect(1, 9, width - 2, 1, "C")
    seams = range(CELL, width, CELL)
    for x in seams:
        door.rect(x - 1, 4, 1, 11, "m")
    for x in range(0, width, CELL):
        if kind == "locked":
            door.put(GRIDS["padlock"], x + 4, 6)
        elif kind == "north":
            door.put(GRIDS["ring"], x + (3 if x else 9), 8)
    return door


def door_side(height: int, kind: str) -> Picture:
    door, x = Picture(CELL, height), leaf_left(kind, 8)
    planks = "qrs" if kind == "locked" else "nop"
    door.shade(box(0, 0, CELL, height), lambda i, j: "2" if j % 8 == 7 else "3")
    door.rect(x + 8, 0, 2, height, "1").rect(x, 0, 8, height, "k")
    for left in (1, 4):
        door.bevel(box(x + left, 0, 3, height), planks)
    for y in range(3, height, 8):
        door.rect(x + 1, y, 6, 2, "A").rect(x + 1, y, 6, 1, "C").rect(x + 2, y, 1, 1, "E")
    for y in range(0, height, CELL):
        if kind == "locked":
            door.put(GRIDS["padlock"], x, y + 4)
        else:
            door.put(GRIDS["ring"], x + (6 if kind == "west" else -2), y + 6)
    return door


def floors(grids: dict[str, Picture]) -> dict[str, Picture]:
    slab = paving((0, 0, 16, 16, "c"))
    halves = paving((0, 0, 16, 8, "c"), (0, 8, 16, 8, "F"))
    mixed = paving((0, 0, 9, 16, "F"), (9, 0, 7, 7, "c"), (9, 7, 7, 9, "c"))
    setts = paving((0, 0, 8, 8, "c"), (8, 0, 8, 8, "F"), (0, 8, 8, 8, "F"), (8, 8, 8, 8, "c"))
    return {
        "slab": slab,
        "slab-worn": paving((0, 0, 16, 16, "F")).put(grids["wear"]),
        "slab-halves": halves,
        "slab-mixed": mixed,
        "slab-setts": setts,
        "slab-cracked": slab.copy().put(grids["crack"]),
        "slab-mossy": setts.copy().put(grids["moss"]),
        "slab-damp": halves.copy().put(grids["moss-light"]),
    }


def add_ground_blocks(sheets: Sheets, grids: dict[str, Picture], hem: str) -> None:
    side = grids["pit-side"]
    sheets.blocks["pit"] = blocks.block(blocks.BLOB, partial(pit, side=side))
    sheets.blocks["water"] = blocks.animated(blocks.A2, partial(water, side=side))
    paint = partial(carpet, hem=hem, weave=grids["weave"])
    sheets.blocks["carpet"] = blocks.block(blocks.BOX_WITH_INNER, paint)


def add_tiles(sheets: Sheets, grids: dict[str, Picture], doors: Doors) -> None:
    """The tiles of the dungeon, and in the same places those of a theme that extends it."""
    sheets.add_all(floors(grids))
    add_shadows(sheets, south=4, east=3)
    for name in ("boulders", "fissure", "ore"):
        sheets.add(
            f"rock-{name}",
            Picture().shade(box(0, 0, CELL, CELL), grids["bedrock"].at).put(grids[name]),
        )
    add_doors(sheets, *doors)
    sheets.add_all(grids, "start stairs spikes chest lair barrel crate urn")
    sheets.add("amulet", *twinkling(grids["amulet"]), duration=240)
    sheets.add_all(grids, "bones skull pebbles drain coins cobweb banner chains grate ivy")
    flames = [Picture().put(grids["sconce"], 5, 8).put(grids[f"flame-{i}"], 5, 1) for i in "123"]
    sheets.add("torch", *flames, duration=140)
    for i, part in enumerate(("left", "middle", "right")):
        sheets.add(f"table-{part}", grids["table"].cut(i * CELL, 0))
    sheets.new_row()
    sheets.add("column", grids["column"])
    bowl = Picture(CELL, 2 * CELL).put(grids["brazier"], 0, CELL)
    fires = [bowl.copy().put(grids[f"flame-{i}"], 5, 15) for i in "213"]
    sheets.add("brazier", *fires, duration=140, collider={"ellipse": [2, 4, 12, 12]})
    sheets.add("tomb", grids["tomb"])
    sheets.add("torchlight", glow())


def draw() -> Sheets:
    sheets = Sheets(PALETTE)
    walls = [partial(wall, bricks=bricks) for bricks in ("bricks", "bricks-worn")]
    sheets.blocks["walls"] = blocks.stacked([blocks.block(blocks.GODOT, paint) for paint in walls])
    add_ground_blocks(sheets, GRIDS, "qxqrr")
    add_tiles(sheets, GRIDS, (door_front, door_side))
    add_overlays(sheets, wall)
    return sheets
