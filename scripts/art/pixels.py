"""Pictures made of inks, one character a pixel, and the areas that they are painted through.

Every theme gives the same inks its own colours, so one drawing can serve several. Ramps run from
dark to light:

    K k      void, outline        0123456  wall           abcde  floor        ABCDE  rock, steel
    mnop     wood                 xyz      gold           qrs    red          tuvw   water
    fghi     plants               jlW      bone, white    , ;    shadows      * +    light

Other capitals are a theme's own in-between shades.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path

from PIL import Image

CELL = 16
Point = tuple[int, int]
Area = set[Point]
Palette = dict[str, str]
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def box(x: int, y: int, width: int, height: int) -> Area:
    return {(x + i, y + j) for j in range(height) for i in range(width)}


def oval(x: float, y: float, rx: float, ry: float) -> Area:
    """The pixels whose middles lie in the ellipse around x,y."""
    bounds = box(int(x - rx) - 1, int(y - ry) - 1, int(2 * rx) + 3, int(2 * ry) + 3)
    return {(i, j) for i, j in bounds if ((i + 0.5 - x) / rx) ** 2 + ((j + 0.5 - y) / ry) ** 2 <= 1}


def moved(area: Area, dx: int, dy: int) -> Area:
    return {(x + dx, y + dy) for x, y in area}


def edge(area: Area, dx: int, dy: int) -> Area:
    """The pixels from which a step of dx,dy leaves the area."""
    return area - moved(area, -dx, -dy)


def grown(area: Area) -> Area:
    return area.union(*(moved(area, dx, dy) for dx, dy in SIDES))


def shrunk(area: Area, steps: int = 1) -> Area:
    for _ in range(steps):
        area = area & moved(area, 1, 0) & moved(area, -1, 0)
        area = area & moved(area, 0, 1) & moved(area, 0, -1)
    return area


def rounded(area: Area, steps: int) -> Area:
    """The area with its outer corners cut."""
    core = shrunk(area, steps)
    for _ in range(steps):
        core = grown(core)
    return core


def depth(area: Area, x: int, y: int) -> int:
    """How many pixels of the area lie straight above x,y."""
    count = 0
    while (x, y - count - 1) in area:
        count += 1
    return count


class Picture:
    """Painting methods clip to the picture and return it, so that they chain."""

    def __init__(self, width: int = CELL, height: int = CELL, ink: str = ".") -> None:
        self.width, self.height = width, height
        self.inks: dict[Point, str] = {}
        self.fill(box(0, 0, width, height), ink)

    @property
    def area(self) -> Area:
        return set(self.inks)

    def at(self, x: int, y: int) -> str:
        """The ink at x,y of the picture repeated without end."""
        return self.inks.get((x % self.width, y % self.height), ".")

    def shade(self, area: Iterable[Point], ink_at: Callable[[int, int], str]) -> Picture:
        for x, y in area:
            if 0 <= x < self.width and 0 <= y < self.height and (ink := ink_at(x, y)) != ".":
                self.inks[x, y] = ink
        return self

    def fill(self, area: Iterable[Point], ink: str) -> Picture:
        return self.shade(area, lambda x, y: ink)

    def rect(self, x: int, y: int, width: int, height: int, ink: str) -> Picture:
        return self.fill(box(x, y, width, height), ink)

    def bevel(self, area: Area, inks: str) -> Picture:
        """Fills a raised area lit from the top left; `inks` are its shade, body and light."""
        self.fill(area, inks[1]).fill(edge(area, 0, -1) | edge(area, -1, 0), inks[2])
        return self.fill(edge(area, 0, 1) | edge(area, 1, 0), inks[0])

    def put(self, other: Picture, x: int = 0, y: int = 0) -> Picture:
        return self.shade(moved(other.area, x, y), lambda i, j: other.inks[i - x, j - y])

    def centre(self, other: Picture) -> Picture:
        return self.put(other, (self.width - other.width) // 2, (self.height - other.height) // 2)

    def outline(self, ink: str = "k") -> Picture:
        return self.fill(grown(self.area) - self.area, ink)

    def cut(self, x: int, y: int, width: int = CELL, height: int = CELL) -> Picture:
        return Picture(width, height).put(self, -x, -y)

    def copy(self) -> Picture:
        return self.cut(0, 0, self.width, self.height)

    def swapped(self, old: str, new: str) -> Picture:
        table = str.maketrans(old, new)
        blank = Picture(self.width, self.height)
        return blank.shade(self.area, lambda x, y: self.inks[x, y].translate(table))

    def transposed(self) -> Picture:
        """Turned about the diagonal, which keeps the light at the top left."""
        blank = Picture(self.height, self.width)
        return blank.shade(box(0, 0, self.height, self.width), lambda x, y: self.at(y, x))

    def image(self, palette: Palette) -> Image.Image:
        colours = {ink: bytes.fromhex(code.ljust(8, "f")) for ink, code in palette.items()}
        colours["."] = bytes(4)
        rows = (colours[self.at(x, y)] for y in range(self.height) for x in range(self.width))
        return Image.frombytes("RGBA", (self.width, self.height), b"".join(rows))


def from_rows(rows: list[str]) -> Picture:
    picture = Picture(max(map(len, rows)), len(rows))
    points = ((x, y) for y, row in enumerate(rows) for x in range(len(row)))
    return picture.shade(points, lambda x, y: rows[y][x])


def whole_cells(length: int) -> int:
    return -(-length // CELL) * CELL


def standing(body: Picture) -> Picture:
    """The body outlined, on its shadow, at the bottom of as many cells as it needs."""
    tile = Picture(whole_cells(body.width + 2), whole_cells(body.height + 3))
    tile.put(body, (tile.width - body.width) // 2, tile.height - body.height - 2).outline()
    foot = {(x, y) for x, y in tile.area if y >= tile.height - 7}
    return tile.fill((moved(foot, 1, 1) | moved(foot, 2, 0)) - tile.area, ",")


def read_grids(*names: str) -> dict[str, Picture]:
    """The drawings in grids/NAME.txt, later files winning.

    Drawings stand side by side under a line of their names, and a blank line ends them. A name that
    ends in ! is a prop (see standing), and one that ends in ? is centred in a cell.
    """
    grids = {}
    for name in names:
        text = (Path(__file__).parent / "grids" / f"{name}.txt").read_text(encoding="utf-8")
        for block in text.strip().split("\n\n"):
            heading, *lines = block.split("\n")
            starts = [i for i, c in enumerate(heading) if c != " " and f" {heading}"[i] == " "]
            for start, end, word in zip(starts, [*starts[1:], None], heading.split()):
                picture = from_rows([row for line in lines if (row := line[start:end].strip())])
                if word.endswith("!"):
                    picture = standing(picture)
                elif word.endswith("?"):
                    picture = Picture().centre(picture)
                grids[word.rstrip("!?")] = picture
    return grids
