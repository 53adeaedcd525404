"""What every theme draws the same way: door sets, floor shadows, paving, ripples and light."""

from collections.abc import Callable

from pixels import CELL, Picture, box, edge, oval, rounded
from sheet import Sheets

# Each draws a whole door that many pixels long: "north", "south" or "locked" from the front, and
# "east", "west", "vertical" or "locked" from above.
DoorPainter = Callable[[int, str], Picture]
Doors = tuple[DoorPainter, DoorPainter]


def add_doors(sheets: Sheets, front: DoorPainter, side: DoorPainter) -> None:
    sheets.new_row()
    for kind in ("north", "south", "locked"):
        name = "locked-horizontal" if kind == "locked" else f"door-{kind}"
        sheets.add(name, front(CELL, kind))
        for i, part in enumerate(("left", "middle", "right")):
            sheets.add(f"{name}-{part}", front(3 * CELL, kind).cut(i * CELL, 0))
    for kind in ("locked", "east", "west", "vertical"):
        name = "locked-vertical" if kind == "locked" else f"door-{kind}"
        sheets.add(name, side(CELL, kind))
        for i, part in enumerate(("top", "middle", "bottom")):
            sheets.add(f"{name}-{part}", side(3 * CELL, kind).cut(0, i * CELL))
    sill = Picture(ink=";").rect(0, 6, CELL, 1, ",").rect(0, 14, CELL, 1, ",")
    sheets.add("passage-horizontal", sill)
    sheets.add("passage-vertical", sill.transposed())


def leaf_left(kind: str, width: int) -> int:
    """Where a leaf seen from above begins: towards the outside, or in the middle of its cell."""
    return {"west": 2, "east": CELL - width - 2}.get(kind, (CELL - width) // 2)


def add_shadows(sheets: Sheets, south: int, east: int, leafy: bool = False) -> None:
    """The shadows that walls throw that many pixels to the south and east."""
    north, west = box(0, 0, CELL, south), box(0, 0, east, CELL)
    if leafy:
        north |= {
            (x, south + y) for x in range(CELL) for y in range((0, 1, 2, 2, 2, 1, 0, 0)[x % 8])
        }
        west |= {(east, y) for y in range(CELL) if 1 < y % 8 < 7}
    areas = {
        "corner": north | west,
        "north": north,
        "north-end": {(x, y) for x, y in north if x >= y},
        "west": west,
        "west-end": {(x, y) for x, y in west if y >= x + 3},
        "tip": north & west,
    }
    sheets.add_all({f"shadow-{name}": Picture().fill(area, ",") for name, area in areas.items()})


def paving(*stones: tuple[int, int, int, int, str]) -> Picture:
    """Flagstones, each a rectangle and an ink, with a joint to its right and below."""
    tile = Picture(ink="b")
    for x, y, width, height, ink in stones:
        stone = rounded(box(x, y, width - 1, height - 1), 1)
        tile.fill(stone, ink).fill(edge(stone, 0, -1), "d")
    return tile


def ripples(frame: int) -> Picture:
    """Open water: two crests that swell and fade in turn over four frames."""
    water = Picture(ink="u")
    for x, y, phase in ((2, 3, 0), (10, 11, 2)):
        age = (frame + phase) % 4
        water.rect(x + (1, 0, 1, 3)[age], y, (2, 4, 4, 1)[age], 1, "v")
        if age in (1, 2):
            water.rect(x + age + 2, y + 1, 2, 1, "v")
    return water


def glow() -> Picture:
    """The light of a lamp on a wall's face and the floor below it, three cells by two."""
    return Picture(48, 32).fill(oval(24, 18, 21, 14), "+").fill(oval(24, 14, 12, 9), "*")


def twinkling(picture: Picture) -> list[Picture]:
    """The picture at rest, then with a glint in three places in turn."""
    glints = [box(x - 1, y, 3, 1) | box(x, y - 1, 1, 3) for x, y in ((5, 7), (10, 10), (9, 2))]
    return [picture] + [picture.copy().fill(glint, "W") for glint in glints]
