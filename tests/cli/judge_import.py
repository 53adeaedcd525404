"""Imports a collection of other tools' files, and compares each cell with Python's own reading.

Usage: judge_import.py ROOMSMITH DATA, in an empty folder.

The legends give the symbols of a file different markers. Where there are more symbols than
markers, the file is imported once for each digit of a symbol's number, so no mix-up goes unseen.
"""

import base64
import ctypes
import json
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from PIL import Image

ROOMSMITH, DATA = sys.argv[1], Path(sys.argv[2])
MARKERS = {"#": "wall", ".": "floor", "~": "pit", "+": "door", "S": "start", "E": "end"}
Grid = list[list[str | None]]  # None is outside
Chunk = tuple[int, int, int, list[int]]  # x, y, width and tile ids


def read_room(path: Path) -> list[str]:
    header, _, grid = path.read_text().partition("---\n")
    rows = grid.splitlines()
    width, height = max(map(len, rows), default=0), len(rows)
    for line in header.splitlines():
        if line.startswith("size:"):
            width, height = map(int, line[5:].split("x"))
    return [row.ljust(width) for row in rows + [""] * (height - len(rows))]


def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([ROOMSMITH, "import", *arguments], capture_output=True, text=True)


def compare(source: Path, grids: list[Grid], *flags: str) -> None:
    symbols = sorted({cell for grid in grids for row in grid for cell in row if cell})
    divisor = 1
    while divisor == 1 or divisor < len(symbols):
        characters = {s: list(MARKERS)[i // divisor % 6] for i, s in enumerate(symbols)}
        divisor *= 6
        legend = {"\\*" if s == "*" else s: MARKERS[c] for s, c in characters.items()}
        with tempfile.TemporaryDirectory(dir=".") as out:
            Path(out, "legend.json").write_text(json.dumps(legend))
            result = run(source, "--legend", Path(out, "legend.json"), "--out", out, *flags)
            assert result.returncode == 0, result.stderr
            got = [read_room(path) for path in Path(out).rglob("*.room")]
        expected = [
            ["".join(characters[cell] if cell else " " for cell in row) for row in grid]
            for grid in grids
        ]
        assert sorted(got) == sorted(expected), f"{source} {flags} differs"
    print(f"{len(grids)}\t{source.relative_to(DATA)}", *flags)


def text_grid(rows: list[str]) -> Grid:
    width = max(map(len, rows))
    return [[None if cell == " " else cell for cell in row.ljust(width)] for row in rows]


def judge_text() -> None:
    vaults = [path.read_text() for path in (DATA / "rooms/dcss").glob("*/*.txt")]
    assert len(vaults) == 125
    grids = [text_grid([row.rstrip() for row in vault.splitlines()]) for vault in vaults]
    compare(DATA / "rooms/dcss", grids)
    for name, count in ("room_template.txt", 415), ("vault.txt", 161):
        path = DATA / "rooms/angband" / name
        records = [record.splitlines() for record in path.read_text().split("\nname:")[1:]]
        assert len(records) == count
        compare(path, [text_grid([r[2:] for r in lines if r[:2] == "D:"]) for lines in records])
    dungeons = DATA / "rooms/vglc-zelda/dungeons"
    grids = [text_grid(path.read_text().splitlines()) for path in dungeons.glob("*.txt")]
    compare(dungeons, grids)
    pieces = [
        [row[x:][:11] for row in grid[y:][:16]]
        for grid in grids
        for y in range(0, len(grid), 16)
        for x in range(0, len(grid[0]), 11)
    ]
    compare(dungeons, pieces, "--split", "11x16")
    rooms = DATA / "graphs/rooms-any-door"
    compare(rooms, [text_grid(read_room(path)) for path in rooms.glob("*.room")])


def judge_stock_legends() -> None:
    for legend, source in (
        ("crawl", "dcss"),
        ("angband-templates", "angband/room_template.txt"),
        ("angband-vaults", "angband/vault.txt"),
        ("zelda", "vglc-zelda/dungeons"),
    ):
        result = run(DATA / "rooms" / source, "--legend", legend, "--out", legend)
        assert result.returncode == 0, result.stderr


def unpack(text: str, compression: str | None) -> list[int]:
    data = base64.b64decode(text)
    if compression == "zstd":
        buffer = ctypes.create_string_buffer(1 << 20)
        zstd = ctypes.CDLL("libzstd.so.1")
        size = zstd.ZSTD_decompress(buffer, len(buffer), data, len(data))
        data = buffer.raw[:size]
    elif compression:
        data = zlib.decompress(data, 47)
    return list(struct.unpack(f"<{len(data) // 4}I", data))


def tmx_layers(path: Path) -> Iterator[tuple[str, bool, list[Chunk]]]:
    root = ElementTree.parse(path).getroot()
    for layer in root.iter("layer"):
        data = layer.findall("data")[0]
        chunks = []
        for part in data.findall("chunk") or [data]:
            if data.get("encoding") == "csv":
                ids = [int(cell) for cell in (part.text or "").split(",")]
            elif data.get("encoding"):
                ids = unpack(part.text or "", data.get("compression"))
            else:
                ids = [int(tile.get("gid", 0)) for tile in part]
            width = int(part.get("width") or layer.attrib["width"])
            chunks.append((int(part.get("x", 0)), int(part.get("y", 0)), width, ids))
        yield layer.attrib["name"], root.get("infinite") == "1", chunks


def tmj_layers(parent: Any) -> Iterator[tuple[str, bool, list[Chunk]]]:
    for layer in parent.get("layers", []):
        yield from tmj_layers(layer)
        if layer["type"] == "tilelayer":
            chunks = []
            for part in layer.get("chunks", [layer]):
                data = part["data"]
                ids = unpack(data, layer.get("compression")) if isinstance(data, str) else data
                chunks.append((part["x"], part["y"], part["width"], ids))
            yield layer["name"], "chunks" in layer, chunks


def tiled_grid(infinite: bool, chunks: list[Chunk]) -> Grid:
    cells = {
        (x + i % width, y + i // width): tile & 0x0FFFFFFF
        for x, y, width, ids in chunks
        for i, tile in enumerate(ids)
        if tile or not infinite
    }
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    columns = range(min(xs), max(xs) + 1)
    return [
        [str(cells[x, y]) if cells.get((x, y)) else None for x in columns]
        for y in range(min(ys), max(ys) + 1)
    ]


def judge_tiled() -> None:
    paths = [*DATA.rglob("*.tmx"), *DATA.rglob("map.json")]
    assert len(paths) >= 27
    for path in paths:
        is_xml = path.suffix == ".tmx"
        layers = list(tmx_layers(path) if is_xml else tmj_layers(json.loads(path.read_text())))
        for name, infinite, chunks in layers:
            compare(path, [tiled_grid(infinite, chunks)], "--layer", name)
        if not layers:
            result = run(path, "--out", "none")
            assert result.returncode == 1 and "no grid" in result.stderr, result.stderr


def ldtk_grid(level: Any) -> Grid:
    layer = next(layer for layer in level["layerInstances"] if layer["__type"] == "IntGrid")
    cells, width = layer["intGridCsv"], layer["__cWid"]
    return [[str(cells[y * width + x]) for x in range(width)] for y in range(layer["__cHei"])]


def judge_ldtk() -> None:
    paths = list(DATA.rglob("*.ldtk"))
    assert len(paths) >= 5
    for path in paths:
        levels = json.loads(path.read_text())["levels"]
        for i, level in enumerate(levels):
            if level["externalRelPath"]:
                levels[i] = json.loads((path.parent / level["externalRelPath"]).read_text())
        compare(path, [ldtk_grid(level) for level in levels])
    for path in DATA.rglob("*.ldtkl"):
        compare(path, [ldtk_grid(json.loads(path.read_text()))])


def judge_pictures() -> None:
    for name in "basn0g02", "basn3p04", "basi3p02", "tbbn3p08":
        path = DATA / "png" / f"{name}.png"
        image = Image.open(path).convert("RGBA")
        pixels = [[image.getpixel((x, y)) for x in range(32)] for y in range(32)]
        compare(path, [[["#%02x%02x%02x" % p[:3] if p[3] else None for p in r] for r in pixels]])


for judge in judge_text, judge_stock_legends, judge_tiled, judge_ldtk, judge_pictures:
    judge()
