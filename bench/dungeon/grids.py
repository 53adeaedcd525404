"""Rooms and levels as sets of cells, read straight from their files."""

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

Cell = tuple[int, int]
BUILT_IN = {"#": "wall", ".": "floor", "~": "pit", "+": "door", "S": "floor", "E": "floor"}
# The name of a cell that a roll or a part decides. It counts as the room's own floor.
ROLLED = "?"


@dataclass
class Grid:
    header: dict[str, str]
    width: int
    height: int
    names: dict[Cell, str]  # a marker's character, or its name when markers.json adds it
    kinds: dict[Cell, str]  # what it behaves as; outside is left out

    def of_kind(self, *kinds: str) -> set[Cell]:
        return {cell for cell, kind in self.kinds.items() if kind in kinds}

    def marked(self, name: str) -> list[Cell]:
        return [cell for cell, other in self.names.items() if other == name]


def beside(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def steps_from(
    start: Cell, cells: set[Cell], jumps: dict[Cell, Cell] | None = None
) -> dict[Cell, int]:
    steps = {start: 0}
    queue = [start]
    for cell in queue:
        for other in (*beside(cell), jumps.get(cell, cell)) if jumps else beside(cell):
            if other in cells and other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def parts_of(cells: set[Cell]) -> list[set[Cell]]:
    parts: list[set[Cell]] = []
    left = set(cells)
    while left:
        parts.append(set(steps_from(next(iter(left)), left)))
        left -= parts[-1]
    return parts


def added_markers(folder: Path) -> dict[str, tuple[str, str]]:
    for above in (folder, *folder.parents):
        if (above / "markers.json").exists():
            markers = json.loads((above / "markers.json").read_text("utf-8"))["markers"]
            return {m["character"]: (m["name"], m["behaves_as"]) for m in markers}
    return {}


def read_grid(path: Path) -> Grid:
    lines = path.read_text("utf-8").split("\n")
    split = lines.index("---") if "---" in lines else -1
    header = dict(line.split(": ", 1) for line in lines[: max(split, 0)])
    rows = "\n".join(row for i, row in enumerate(lines) if i > split).rstrip().split("\n")
    width, height = max(map(len, rows)), len(rows)
    if "size" in header:
        width, height = map(int, header["size"].split("x"))
    markers = {c: (c, kind) for c, kind in BUILT_IN.items()} | added_markers(path.resolve().parent)
    notes = [line.split() for line in lines[: max(split, 0)] if header.get("format") == "2"]
    markers |= {c: (ROLLED, "floor") for words in notes if words[0] == "roll:" for c in words[1]}
    cells = {(x, y): markers[c] for y, r in enumerate(rows) for x, c in enumerate(r) if c != " "}
    for words in notes:
        if words[0] == "part:":
            left, top, across, down = map(int, [*words[1].split(","), *words[2].split("x")])
            slot = ((left + x, top + y) for x in range(across) for y in range(down))
            cells |= dict.fromkeys(slot, (ROLLED, "floor"))
    names = {cell: name for cell, (name, _) in cells.items()}
    return Grid(header, width, height, names, {cell: kind for cell, (_, kind) in cells.items()})


@lru_cache(maxsize=None)
def read_turned(path: Path, flipped: bool, rotation: int) -> Grid:
    """The room mirrored from left to right, and then turned clockwise."""
    grid = read_grid(path)
    width, height = grid.width, grid.height
    moves = {(x, y): (width - 1 - x if flipped else x, y) for x, y in grid.names}
    for _ in range(rotation // 90):
        moves = {old: (height - 1 - y, x) for old, (x, y) in moves.items()}
        width, height = height, width
    names = {new: grid.names[old] for old, new in moves.items()}
    return Grid(grid.header, width, height, names, {n: grid.kinds[o] for o, n in moves.items()})
