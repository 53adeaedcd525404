"""Reads an export as an engine would, with none of Roomsmith's code, and compares it with the PNG.

Usage: judge_export.py json|tiled|csv|ldtk|godot FOLDER [SCHEMAS]. The folder holds that format, png
and json. It prints the orientations met and the number of rooms judged.
"""

import csv
import json
import re
import struct
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import jsonschema
from PIL import Image, ImageChops

FLIP_X, FLIP_Y, DIAGONAL = 4, 2, 1
Json = Any


@dataclass
class Room:
    """What a format says about a room. What it cannot say stays None."""

    tiles: list[tuple[int, int, Path, int, int, int]] = field(default_factory=list)
    name: str | None = None
    markers: list[str] | None = None
    colliders: list[tuple[str, int, int]] | None = None
    entities: list[tuple[str, int, int]] | None = None
    seal_sizes: list[int] | None = None
    animated: bool | None = None


def load(path: Path) -> Json:
    return json.loads(path.read_text(encoding="utf-8"))


def validate(value: Json, schema: Json) -> None:
    jsonschema.Draft7Validator(schema).validate(value)


def grid_tiles(
    cells: list[int], width: int, image: Path, places: list[list[int]]
) -> Iterator[tuple[int, int, Path, int, int, int]]:
    for at, cell in enumerate(cells):
        if cell:
            left, top = places[(cell & 0x1FFFFFFF) - 1][:2]
            yield at % width, at // width, image, left, top, cell >> 29


def read_json(path: Path) -> Room:
    data = load(path)
    names = {marker["character"]: marker["name"] for marker in data["marker_set"]}
    room = Room(
        name=data["name"],
        markers=[names[character] for row in data["markers"] for character in row],
        colliders=[(c["kind"], c["rect"][0], c["rect"][1]) for c in data["colliders"]],
        entities=[(e["type"], e["x"], e["y"]) for e in data["entities"]],
        seal_sizes=[len(e["seal"]["tiles"]) for e in data["entities"] if e.get("leads_out")],
        animated=any("frames" in tile for tile in data["tiles"]),
    )
    image = path.parent / data["tiles"][0]["image"]
    places = [tile["rect"] for tile in data["tiles"]]
    for layer in data["layers"]:
        room.tiles += grid_tiles(layer["cells"], data["width"], image, places)
    return room


def read_tmx(path: Path) -> Room:
    """Only the data: Tiled itself judges the picture."""
    root = ElementTree.parse(path).getroot()
    theme, markers = (
        ElementTree.parse(path.parent / tileset.attrib["source"])
        for tileset in root.findall("tileset")
    )
    first = int(root.findall("tileset")[1].attrib["firstgid"])
    names = {first + int(t.attrib["id"]): t.attrib["type"] for t in markers.findall("tile")}
    cells = root.findtext("layer[@name='markers']/data", "").split(",")

    def objects(layer: str) -> list[tuple[str, int, int]]:
        found = root.findall(f"objectgroup[@name='{layer}']/object")
        return [(o.attrib["type"], int(o.attrib["x"]), int(o.attrib["y"])) for o in found]

    def values(pattern: str) -> list[str]:
        return [found.attrib["value"] for found in root.findall(pattern)]

    return Room(
        name=values("properties/property[@name='name']")[0],
        markers=[names[int(cell)] if int(cell) else "outside" for cell in cells],
        colliders=objects("colliders"),
        entities=objects("entities"),
        seal_sizes=[len(json.loads(s)["tiles"]) for s in values(".//property[@name='seal']")],
        animated=theme.find("tile/animation/frame") is not None,
    )


def read_tmj(path: Path) -> Room:
    data = load(path)
    layers = {layer["name"]: layer for layer in data["layers"]}
    theme, markers = data["tilesets"]
    names = {markers["firstgid"] + tile["id"]: tile["type"] for tile in markers["tiles"]}
    entities = layers["entities"]["objects"]
    seals = [p["value"] for e in entities for p in e["properties"] if p["name"] == "seal"]
    return Room(
        name=next(p["value"] for p in data["properties"] if p["name"] == "name"),
        markers=[names[cell] if cell else "outside" for cell in layers["markers"]["data"]],
        colliders=[(o["type"], o["x"], o["y"]) for o in layers["colliders"]["objects"]],
        entities=[(o["type"], o["x"], o["y"]) for o in entities],
        seal_sizes=[len(json.loads(seal)["tiles"]) for seal in seals],
        animated=any("animation" in tile for tile in theme["tiles"]),
    )


def table(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def read_csv(path: Path) -> Room:
    rows = table(path.with_suffix(".objects.csv"))[1:]

    def having(what: str) -> list[list[str]]:
        return [row for row in rows if row[0] == what]

    names = {row[1]: row[2] for row in having("marker")}
    sealed = [row[1] for row in having("seal-tile")]
    tileset = path.parent / having("tileset")[0][7]
    tiles = table(tileset)[1:]
    room = Room(
        name=next(row[7] for row in having("room-property") if row[2] == "name"),
        markers=[names[cell] for row in table(path) for cell in row],
        colliders=[(row[2], int(row[3]), int(row[4])) for row in having("collider")],
        entities=[(row[2], int(row[3]), int(row[4])) for row in having("entity")],
        seal_sizes=[
            sealed.count(row[1])
            for row in having("entity-property")
            if (row[2], row[7]) == ("leads_out", "true")
        ],
        animated=any(int(tile[6]) > 1 for tile in tiles),
    )
    places = [[int(tile[2]), int(tile[3])] for tile in tiles]
    for layer in having("layer"):
        grid = table(path.with_suffix(f".{layer[2]}.csv"))
        cells = [int(cell) for row in grid for cell in row]
        room.tiles += grid_tiles(cells, len(grid[0]), tileset.with_suffix(".png"), places)
    return room


def ldtk_fields(owner: Json, definitions: Json) -> dict[str, Json]:
    known = {definition["uid"]: definition for definition in definitions}
    assert len({definition["identifier"] for definition in definitions}) == len(definitions)
    assert [instance["defUid"] for instance in owner["fieldInstances"]] == list(known)
    given = [instance for instance in owner["fieldInstances"] if instance["realEditorValues"]]
    return {instance["__identifier"]: instance["__value"] for instance in given}


def read_ldtk_level(level: Json, defs: Json, folder: Path) -> tuple[str, Room]:
    layers = {layer["__identifier"]: layer for layer in level["layerInstances"]}
    assert [layer["layerDefUid"] for layer in layers.values()] == [d["uid"] for d in defs["layers"]]
    kinds = {entity["uid"]: entity["fieldDefs"] for entity in defs["entities"]}
    entities, colliders = (
        [(e, ldtk_fields(e, kinds[e["defUid"]])) for e in layers[name]["entityInstances"]]
        for name in ("Entities", "Colliders")
    )
    names = {v["value"]: v["identifier"] for d in defs["layers"] for v in d["intGridValues"]}
    own = ldtk_fields(level, defs["levelFields"])
    tileset = defs["tilesets"][0]
    room = Room(
        name=own["name"],
        markers=[names[v] if v else "outside" for v in layers["Markers"]["intGridCsv"]],
        colliders=[(fields["kind"], e["px"][0], e["px"][1]) for e, fields in colliders],
        entities=[(e["__identifier"], e["px"][0], e["px"][1]) for e, _ in entities],
        seal_sizes=[len(json.loads(f["seal"])["tiles"]) for _, f in entities if "seal" in f],
        animated=bool(tileset["customData"]),
    )
    for layer in reversed(level["layerInstances"]):
        side = layer["__gridSize"]
        for tile in layer["gridTiles"]:
            y, x = divmod(tile["d"][0], layer["__cWid"])
            top, left = (side * place for place in divmod(tile["t"], tileset["__cWid"]))
            assert (tile["px"], tile["src"]) == ([x * side, y * side], [left, top])
            turn = (FLIP_X if tile["f"] & 1 else 0) | (FLIP_Y if tile["f"] & 2 else 0)
            room.tiles.append((x, y, folder / layer["__tilesetRelPath"], left, top, turn))
    return own["roomsmith_file"], room


def read_ldtk(folder: Path, schemas: list[Path]) -> dict[str, Room]:
    project = load(folder / "library.ldtk")
    external = project["externalLevels"]
    levels = [load(folder / v["externalRelPath"]) if external else v for v in project["levels"]]
    for schema in schemas:
        validate(project, load(schema))
        validate(dict(project, levels=levels[:3]), load(schema))
    iids = re.findall(r'"iid": "([^"]*)"', json.dumps(levels))
    assert len(set(iids)) == len(iids)
    assert len({level["identifier"] for level in levels}) == len(levels)
    return dict(read_ldtk_level(level, project["defs"], folder) for level in levels)


def godot_sections(path: Path) -> list[tuple[dict[str, str], dict[str, str]]]:
    """Each section's attributes and properties."""
    sections: list[tuple[dict[str, str], dict[str, str]]] = []
    for line in filter(None, path.read_text(encoding="utf-8").split("\n")):
        if line.startswith("["):
            attributes = re.findall(r'(\w+)=("(?:[^"\\]|\\.)*")', line)
            sections.append(({key: json.loads(value) for key, value in attributes}, {}))
        else:
            key, value = line.split(" = ", 1)
            sections[-1][1][key] = value
    return sections


def numbers(call: str) -> list[float]:
    return [float(number) for number in call.partition("(")[2].rstrip(")").split(",")]


def godot_cells(layer: dict[str, str]) -> Iterator[tuple[int, ...]]:
    data = bytes(map(int, numbers(layer["tile_map_data"])))
    assert data[:2] == b"\0\0"
    return struct.iter_unpack("<6H", data[2:])


def read_godot(path: Path) -> Room:
    sections = godot_sections(path)
    tileset, marker_set = (path.parent / head["path"] for head, _ in sections if "path" in head)
    _, (texture, _), (_, atlas), _ = godot_sections(tileset)
    assert (marker_set.parent / godot_sections(marker_set)[1][0]["path"]).exists()
    image = tileset.parent / texture["path"]
    width, height = map(int, numbers(atlas["texture_region_size"]))
    frames = [re.match(r"(\d+):(\d+)/animation_frame_([1-9]\d*)/", key) for key in atlas]
    for x, y, frame in (map(int, match.groups()) for match in frames if match):
        assert f"{x + frame}:{y}/0" not in atlas
        assert (x + frame + 1) * width <= Image.open(image).width

    (_, root), *nodes = (section for section in sections if "name" in section[0])
    columns, rows = map(int, numbers(root["metadata/size"]))
    room = Room(name=json.loads(root["metadata/properties"])["name"], animated=any(frames))
    room.markers, room.colliders = ["outside"] * columns * rows, []
    room.entities, room.seal_sizes = [], []
    known: dict[str, dict[str, str]] = {".": root}
    for head, body in nodes:
        parent = known[head["parent"]]
        own_path = f"{head['parent']}/{head['name']}".removeprefix("./")
        assert known.setdefault(own_path, body) is body
        if head["name"] == "Markers":
            for x, y, _, column, _, _ in godot_cells(body):
                room.markers[y * columns + x] = json.loads(body["metadata/names"])[column]
        elif head["type"] == "TileMapLayer":
            for x, y, source, column, row, flips in godot_cells(body):
                assert source == 0 and f"{column}:{row}/0" in atlas
                bits = ((4096, FLIP_X), (8192, FLIP_Y), (16384, DIAGONAL))
                turn = sum(ours for theirs, ours in bits if flips & theirs)
                room.tiles.append((x, y, image, column * width, row * height, turn))
        elif "metadata/kind" in parent:
            points = numbers(body["polygon"])
            kind = json.loads(parent["metadata/kind"])
            room.colliders.append((kind, int(min(points[::2])), int(min(points[1::2]))))
        elif head["type"] == "Marker2D":
            x, y = map(int, numbers(body["position"]))
            room.entities.append((json.loads(body["metadata/type"]), x, y))
            if "metadata/seal_tiles" in body:
                room.seal_sizes.append(body["metadata/seal_tiles"].count('["'))
    return room


def check_picture(room: Room, expected: Path, size: list[int]) -> None:
    wanted = Image.open(expected).convert("RGBA")
    drawn = Image.new("RGBA", wanted.size)
    sheets = {path: Image.open(path).convert("RGBA") for path in {tile[2] for tile in room.tiles}}
    flips = (DIAGONAL, "TRANSPOSE"), (FLIP_X, "FLIP_LEFT_RIGHT"), (FLIP_Y, "FLIP_TOP_BOTTOM")
    for x, y, image, left, top, turn in room.tiles:
        tile = sheets[image].crop((left, top, left + size[0], top + size[1]))
        for bit, flip in flips:
            tile = tile.transpose(Image.Transpose[flip]) if turn & bit else tile
        drawn.alpha_composite(tile, (x * size[0], y * size[1]))
    # Blending may round the other way.
    difference = ImageChops.difference(drawn.convert("RGBa"), wanted.convert("RGBa"))
    assert max(difference.tobytes()) <= 2, f"{expected} differs"


def check_facts(room: Room, expected: Room) -> None:
    assert room.name == expected.name
    assert room.markers == expected.markers
    assert sorted(room.colliders or []) == sorted(expected.colliders or [])
    assert room.entities == expected.entities
    assert room.seal_sizes == expected.seal_sizes
    assert room.animated == expected.animated


def check_index(index: Json, folder: Path, schemas: Path) -> None:
    validate(index, load(schemas / "library-index.schema.json"))
    for entry in index["rooms"]:
        data = load(folder / entry["file"])
        validate(data, load(schemas / "finished-room.schema.json"))
        doors = [entity for entity in data["entities"] if entity.get("leads_out")]
        assert [door["cells"] for door in doors] == [door["cells"] for door in entry["doors"]]
        assert all(entry[key] == data[key] for key in ("name", "tags", "width", "height"))


def main() -> None:
    kind, folder, schemas = sys.argv[1], Path(sys.argv[2]), [Path(p) for p in sys.argv[3:]]
    index = load(folder / "library.index.json")
    levels = read_ldtk(folder, schemas) if kind == "ldtk" else {}
    if kind == "json":
        check_index(index, folder, schemas[0])
    turns: set[int] = set()
    for entry in index["rooms"]:
        path = folder / entry["file"]
        expected = room = read_json(path)
        if kind == "tiled":
            check_facts(read_tmx(path.with_suffix(".tmx")), expected)
            check_facts(read_tmj(path.with_suffix(".tmj")), expected)
        elif kind == "csv":
            room = read_csv(path.with_suffix(".csv"))
        elif kind == "godot":
            room = read_godot(path.with_suffix(".tscn"))
        elif kind == "ldtk":
            room = levels[entry["file"].removesuffix(".json")]
        check_facts(room, expected)
        check_picture(room, path.with_suffix(".png"), index["tile_size"])
        turns |= {tile[5] for tile in expected.tiles}
    print(f"{len(turns)} orientations in {len(index['rooms'])} rooms")


if __name__ == "__main__":
    main()
