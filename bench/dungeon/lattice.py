"""Random graphs cut from a square lattice, with their nodes shuffled so that no position shows."""

import random

Cell = tuple[int, int]


def square(rooms: int) -> list[Cell]:
    """The fullest square of that many cells: loops are long, and branches lie inside them."""
    side = next(n for n in range(1, rooms + 1) if n * n >= rooms)
    return [(i % side, i // side) for i in range(rooms)]


def blot(rooms: int, chance: random.Random) -> list[Cell]:
    """A ragged patch, grown a cell at a time."""
    cells = [(0, 0)]
    while len(cells) < rooms:
        x, y = chance.choice(cells)
        cell = chance.choice([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])
        if cell not in cells:
            cells.append(cell)
    return cells


def lattice_graph(rooms: int, loops: int, seed: int) -> dict[str, object]:
    """A random spanning tree of a square (even seeds) or a blot (odd), plus `loops` more links."""
    chance = random.Random(seed)
    cells = blot(rooms, chance) if seed % 2 else square(rooms)
    chance.shuffle(cells)
    number = {cell: i for i, cell in enumerate(cells)}
    links = [
        [number[x, y], number[other]]
        for x, y in cells
        for other in ((x + 1, y), (x, y + 1))
        if other in number
    ]
    chance.shuffle(links)
    part = list(range(rooms))
    tree, spare = [], []
    for a, b in links:
        if part[a] == part[b]:
            spare.append([a, b])
        else:
            tree.append([a, b])
            part = [part[a] if p == part[b] else p for p in part]
    chance.shuffle(spare)
    return {"rooms": rooms, "links": tree + spare[:loops]}
