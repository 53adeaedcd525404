"""The rooms and themes that the benchmarks work on. The same arguments give the same bytes."""

import json
import random
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

TILE = 16


def room_text(number: int, width: int, height: int) -> bytes:
    """A walled room with a door in each wall, and blocks and pits that cut nothing off."""
    chance = random.Random(number)
    rows = [bytearray(b"#" + b"." * (width - 2) + b"#") for _ in range(height)]
    rows[0][:] = rows[-1][:] = b"#" * width
    for top in range(2, height - 6, 5):
        for left in range(2, width - 7, 6):
            across, down = chance.randint(1, 5), chance.randint(1, 4)
            x, y = left + chance.randint(0, 5 - across), top + chance.randint(0, 4 - down)
            marker = ord("~" if (left + top + number) % 4 == 0 else "#")
            for row, column in product(range(y, y + down), range(x, x + across)):
                rows[row][column] = marker
    for side in chance.sample(range(4), chance.randint(1, 4)):
        x, y = chance.randrange(1, width - 1), chance.randrange(1, height - 1)
        x, y = ((x, 0), (x, -1), (0, y), (-1, y))[side]
        rows[y][x] = ord("+")
    return b"\n".join(rows) + b"\n"


def write_rooms(folder: Path, count: int, width: int, height: int) -> None:
    folder.mkdir(parents=True)
    for number in range(1, count + 1):
        (folder / f"room_{number:04d}.room").write_bytes(room_text(number, width, height))


KINDS = {
    "format": 1,
    "enums": {"loot": ["coins", "heart", "key"]},
    "kinds": {
        "enemy": {
            "abstract": True,
            "fields": {"wave": {"type": "int", "default": 1, "min": 1}, "patrol": "path"},
        },
        "grunt": {"extends": "enemy"},
        "trigger": {"shape": "area", "fields": {"starts": "int"}},
        "lever": {"fields": {"opens": {"type": "ref", "required": True}}},
        "chest": {"fields": {"holds": {"type": "loot", "list": True}}},
    },
}


def object_lines(number: int, count: int) -> Iterator[str]:
    """In every ten: a chest, a lever, a trigger, a grunt that patrols and six that stand."""
    chance = random.Random(number)
    for place in range(count):
        x, y, wave = chance.randint(1, 26), chance.randint(1, 20), chance.randint(1, 3)
        special = (
            f'chest {x},{y} id=chest{place} holds="coins, heart"',
            f"lever {x},{y} opens=chest{place - 1}",
            f"trigger {x},{y} 3x2 starts={wave}",
            f'grunt {x},{y} patrol="{x},{y} {x + 4},{y} {x + 4},{y + 2}"',
        )
        plain = f"grunt {x},{y} wave={wave}"
        yield f"object: {special[place % 10] if place % 10 < len(special) else plain}\n"


def add_objects(rooms: Path, folder: Path, count: int) -> None:
    """Copies rooms of 32x24 cells that have no header, with that many objects in each."""
    (folder / "kinds.json").write_text(json.dumps(KINDS))
    for number, path in enumerate(sorted(rooms.glob("*.room"))):
        header = "".join(["format: 2\n", *object_lines(number, count), "---\n"])
        (folder / path.name).write_text(header + path.read_text())


def draw_sheet(path: Path) -> None:
    """48 different wall tiles over a row of plain ones, each a fill and a few marks."""
    sheet = Image.new("RGB", (12 * TILE, 5 * TILE))
    pen = ImageDraw.Draw(sheet)
    for place in range(60):
        x, y = place % 12 * TILE, place // 12 * TILE
        fill = "#4d5568" if place < 48 else ("#bfb08e", "#14141c", "#b5682a")[place % 3]
        pen.rectangle((x, y, x + TILE - 1, y + TILE - 1), fill)
        for bit in range(6):
            if place >> bit & 1:
                left, top = x + 1 + bit % 3 * 5, y + 2 + bit // 3 * 7
                pen.rectangle((left, top, left + 3, top + 3), "#8f98ad")
    sheet.save(path)


def make_rule(number: int) -> dict[str, Any]:
    """A 3x3 or 5x5 pattern about a floor cell or a wall, with a few cells that must match."""
    chance = random.Random(number)
    side = chance.choice((3, 3, 5))
    cells = ["?"] * side * side
    for place in chance.sample(range(side * side), chance.randint(2, 5)):
        cells[place] = chance.choice(("#", "#", ".", ".", "~", "!#"))
    cells[side * side // 2] = chance.choice(".#")
    return {
        "name": f"rule-{number}",
        "layer": ("detail", "shadows", "decor")[number % 3],
        "pattern": ["".join(cells[y * side + x] for x in range(side)) for y in range(side)],
        "chance": chance.choice((0.1, 0.3, 1)),
        "tile": f"decor-{number % 9}",
    }


def write_theme(folder: Path, rule_count: int) -> None:
    """47 wall tiles and plain floor, pit and door, with that many rules on top."""
    names = ["floor", "pit", "door", *(f"decor-{i}" for i in range(min(rule_count, 9)))]
    theme = {
        "format": 1,
        "tile_size": [TILE, TILE],
        "sheets": {"main": {"image": "sheet.png"}},
        "tiles": {name: {"at": [column, 4]} for column, name in enumerate(names)},
        "markers": {
            "wall": {"layout": "godot-12x4", "at": [0, 0]},
            **{name: {"tile": name} for name in names[:3]},
        },
        "rules": [make_rule(number) for number in range(rule_count)],
    }
    folder.mkdir(parents=True)
    draw_sheet(folder / "sheet.png")
    (folder / "theme.json").write_text(json.dumps(theme, indent=1))


ROLLS = """format: 2
roll: 1 each wall floor*3
roll: 2 all pit floor
roll: 3 pick 1-2 wall else floor
roll: 45 shuffle pit floor
roll: 6 each pit wall floor
part: 8,7 5x3 tag=altar turn=any
part: 20,12 5x3 tag=altar chance=0.5
---
"""
# Where blocks of 5x4 cells are painted anew, and with what.
ROLLED_BLOCKS = {
    (2, 2): ["1.1.1", ".....", "1.1.1", "....."],
    (14, 2): ["222..", "222..", ".....", "3.3.3"],
    (2, 12): ["44.55", "44.55", ".....", "6.6.6"],
    (8, 7): ["....."] * 4,
    (20, 12): ["....."] * 4,
}
PARTS = ["---\n#...#\n..~..\n#...#\n", "---\n.###.\n.#...\n.....\n", "---\n~~.~~\n~...~\n.....\n"]


def add_rolls(rooms: Path, folder: Path) -> None:
    """Copies rooms of 32x24 cells that have no header, with five rolls and two parts in each."""
    (folder / "parts").mkdir()
    for number, part in enumerate(PARTS):
        (folder / "parts" / f"{number}.room").write_text("format: 2\ntags: part, altar\n" + part)
    for number, path in enumerate(sorted(rooms.glob("*.room"))):
        rows = path.read_text().splitlines()
        for (left, top), block in ROLLED_BLOCKS.items():
            for y, cells in enumerate(block, top):
                rows[y] = rows[y][:left] + cells + rows[y][left + len(cells) :]
        header = ROLLS.replace("---", f"seed: {number}\n---")
        (folder / path.name).write_text(header + "\n".join(rows) + "\n")
