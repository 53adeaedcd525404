"""The stock layouts as blocks of a sheet, each drawn by a function from a mask to its tile."""

import math
from collections.abc import Callable

from pixels import CELL, Area, Picture, box, grown, moved

N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(8))
STEPS = {
    N: (0, -1),
    NE: (1, -1),
    E: (1, 0),
    SE: (1, 1),
    S: (0, 1),
    SW: (-1, 1),
    W: (-1, 0),
    NW: (-1, -1),
}
CORNERS = {NE: N | E, SE: S | E, SW: S | W, NW: N | W}
UNUSED = -1
Masks = list[list[int]]
Painter = Callable[[int], Picture]

BLOB = [
    [0, 4, 92, 124, 116, 80, UNUSED],
    [16, 20, 87, 223, 241, 21, 64],
    [29, 117, 85, 71, 221, 125, 112],
    [31, 253, 113, 28, 127, 247, 209],
    [23, 199, 213, 95, 255, 245, 81],
    [5, 84, 93, 119, 215, 193, 17],
    [UNUSED, 1, 7, 197, 69, 68, 65],
]
GODOT = [
    [16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
    [17, 21, 85, 81, 29, 127, 253, 113, 31, 119, UNUSED, 245],
    [1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
    [0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
]
FOUR_SIDES = [row[:4] for row in GODOT]
DUAL_GRID = [[32, 10, 168, 40], [136, 42, 170, 162], [2, 130, 138, 160], [0, 8, 34, 128]]
BOX = [[28, 124, 112], [31, 255, 241], [7, 199, 193]]
BOX_WITH_INNER = [BOX[0] + [247, 223], BOX[1] + [253, 127], BOX[2] + [UNUSED, UNUSED]]
RING = [[247, 199, 223, 28, 112], [241, UNUSED, 31, 7, 193], [253, 124, 127, UNUSED, UNUSED]]
FACE = [[28, 112], [7, 193]]
A2 = [[0, 85], *FACE]


def block(masks: Masks, paint: Painter) -> Picture:
    picture = Picture(len(masks[0]) * CELL, len(masks) * CELL)
    for row, line in enumerate(masks):
        for column, mask in enumerate(line):
            if mask != UNUSED:
                picture.put(paint(mask), column * CELL, row * CELL)
    return picture


def beside(pictures: list[Picture]) -> Picture:
    strip = Picture(sum(p.width for p in pictures), max(p.height for p in pictures))
    x = 0
    for picture in pictures:
        strip.put(picture, x, 0)
        x += picture.width
    return strip


def animated(masks: Masks, paint: Callable[[int, int], Picture]) -> Picture:
    """Four frames of a block, side by side; `paint` takes a mask and a frame."""
    return beside([block(masks, lambda mask: paint(mask, frame)) for frame in range(4)])


def stacked(pictures: list[Picture]) -> Picture:
    return beside([picture.transposed() for picture in pictures]).transposed()


def cells(mask: int) -> Area:
    """The pixels of a cell and of the neighbours that it joins."""
    steps = [(0, 0)] + [step for bit, step in STEPS.items() if mask & bit]
    return set().union(*(box(dx * CELL, dy * CELL, CELL, CELL) for dx, dy in steps))


def thick(mask: int) -> int:
    """The mask without the neighbours that are joined by a wall only one cell thick."""
    kept = 0
    for corner, sides in CORNERS.items():
        if mask & corner:
            kept |= corner | sides
    return kept


def wall_top(mask: int, face: int) -> Area:
    """What is left of a wall above a face that many pixels high."""
    return cells(mask) & moved(cells(mask), 0, -face)


def within_outline(top: Area) -> Area:
    """A wall's top less a line of pixels on each side but the one where the face begins."""
    narrow = top & moved(top, 1, 0) & moved(top, -1, 0)
    return narrow & moved(narrow, 0, 1)


def patch(corners: int, level: float, ripple: float) -> Area:
    """The pixels of a dual-grid tile, and a few around it, that lie above `level` on a slope from 1
    at its set corners to 0 at the others. `ripple` roughens the edge. It keeps two pixels clear
    of the cells at the other corners."""

    def height(x: int, y: int) -> float:
        u, v = (min(max((n + 0.5) / CELL, 0), 1) for n in (x, y))
        shares = {NW: (1 - u) * (1 - v), NE: u * (1 - v), SW: (1 - u) * v, SE: u * v}
        turn = math.tau / CELL
        wave = math.sin((2 * x + y) * turn) + math.sin((x - 3 * y) * turn + 1)
        return sum(share for bit, share in shares.items() if corners & bit) + ripple * wave

    area = {(x, y) for x, y in box(-2, -2, CELL + 4, CELL + 4) if height(x, y) > level}
    for bit in CORNERS:
        if not corners & bit:
            dx, dy = STEPS[bit]
            area -= grown(grown(box(8 * dx, 8 * dy, CELL, CELL)))
    return area
