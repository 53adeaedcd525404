"""Holds our TMX and TMJ to what their consumers' own sources ask of a map, with none of our code.

Usage: judge_consumers.py RULE FOLDER. The folder holds the maps and their JSON.
"""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

Json = Any


def properties(owner: Element) -> dict[str, str]:
    return {p.attrib["name"]: p.attrib["value"] for p in owner.findall("properties/property")}


def imported(root: Element, layer: str = "") -> list[Element]:
    """SuperTiled2Unity makes nothing of a hidden layer or object."""
    groups = [g for g in root.findall("objectgroup") if g.get("visible") != "0"]
    chosen = [group for group in groups if layer in ("", group.get("name"))]
    return [o for group in chosen for o in group.findall("object") if o.get("visible") != "0"]


def tilesets(path: Path, root: Element) -> Iterator[tuple[Element, Image.Image]]:
    for reference in root.findall("tileset"):
        file = path.parent / reference.attrib["source"]
        assert file.suffix == ".tsx"
        tileset = ElementTree.parse(file).getroot()
        source = tileset.findall("image")[0].attrib["source"]
        yield tileset, Image.open(file.parent / source).convert("RGBA")


def arrive(path: Path, root: Element, ours: Json) -> None:
    assert len(imported(root, "colliders")) == len(ours["colliders"]) > 0
    assert [o.get("type") for o in imported(root, "entities")] == [
        entity["type"] for entity in ours["entities"]
    ]
    assert {group.get("opacity") for group in root.findall("objectgroup")} == {"0"}


def tiles(path: Path, root: Element, ours: Json) -> None:
    assert {(d.get("encoding"), d.get("compression")) for d in root.iter("data")} == {("csv", None)}
    for tileset, image in tilesets(path, root):
        count, columns = int(tileset.attrib["tilecount"]), int(tileset.attrib["columns"])
        margin, spacing = int(tileset.get("margin", 0)), int(tileset.get("spacing", 0))
        declared = tileset.findall("image")[0].attrib
        assert image.size == (int(declared["width"]), int(declared["height"]))
        for side, cells, tile in zip(image.size, (columns, count // columns), ours["tile_size"]):
            assert margin + cells * (tile + spacing) - spacing <= side
            # pytmx and Excalibur count the tiles from the picture.
            assert len(range(margin, side + margin - tile + 1, tile + spacing)) == cells
            assert (side + spacing) // (tile + spacing) == cells
        assert all(int(frame.attrib["duration"]) > 0 for frame in tileset.iter("frame"))


def extruded(path: Path, root: Element, ours: Json) -> None:
    tileset, image = next(tilesets(path, root))
    assert (tileset.get("margin"), tileset.get("spacing")) == ("1", "2")
    for way, tile in zip((image, image.transpose(Image.Transpose.TRANSPOSE)), ours["tile_size"]):
        lines = [way.crop((x, 0, x + 1, way.height)).tobytes() for x in range(way.width)]
        assert lines[0 :: tile + 2] == lines[1 :: tile + 2]
        assert lines[tile + 1 :: tile + 2] == lines[tile :: tile + 2]


def physics(path: Path, root: Element, ours: Json) -> None:
    layers = [properties(shape)["unity:layer"] for shape in imported(root, "colliders")]
    names = {"wall": "Walls", "pit": "Pits"}
    assert layers == [names.get(shape["kind"], "Obstacles") for shape in ours["colliders"]]
    assert len(set(layers)) == 3
    # It makes a collider of every shape.
    for shape in imported(root, "entities") + imported(root, "paths"):
        is_trigger = properties(shape).get("unity:IsTrigger") == "true"
        assert is_trigger == (shape.find("point") is None)


def sorting(path: Path, root: Element, ours: Json) -> None:
    shown = [layer for layer in root.findall("layer") if layer.get("visible") != "0"]
    orders = [int(properties(layer)["unity:SortingOrder"]) for layer in shown]
    assert orders == sorted(set(orders)) and orders[0] < 0 < orders[-1] and 0 not in orders
    assert [order > 0 for order in orders] == [layer["above"] for layer in ours["layers"]]


def prefabs(path: Path, root: Element, ours: Json) -> None:
    """It replaces by type in every layer, and keeps objects in a dictionary by id."""
    entities, objects = imported(root, "entities"), imported(root)
    others = {o.attrib["type"] for o in objects if o not in entities}
    assert not others & {entity.attrib["type"] for entity in entities}
    ids = [int(o.attrib["id"]) for o in objects]
    assert len(set(ids)) == len(ids) and max(ids) < int(root.attrib["nextobjectid"])
    assert {int(p.attrib["value"]) for p in root.findall(".//property[@type='object']")} <= set(ids)
    assert all(o.get("width") for o in objects if o.get("gid"))


def pytmx(path: Path, root: Element, ours: Json) -> None:
    """It casts each property by its type, and knows no ellipses."""
    casts: dict[str, Callable[[str], object]] = {"int": int, "float": float, "object": int}
    casts |= {"bool": ("false", "true").index, "color": str, "string": str}
    for entry in root.iter("property"):
        casts[entry.get("type", "string")](entry.attrib["value"])
    named = [o for o in root.iter("object") if properties(o).get("roomsmith:shape") == "ellipse"]
    assert named == root.findall(".//object[ellipse]") != []


def excalibur(path: Path, root: Element, ours: Json) -> None:
    data = json.loads(path.with_suffix(".tmj").read_bytes())
    for key in ("tiledversion", "version", "renderorder", "nextlayerid", "nextobjectid"):
        assert root.attrib[key] == str(data[key])
    types = {"string": str, "color": str, "bool": bool, "int": int, "object": int}
    for layer in data["layers"]:
        assert layer["type"] != "tilelayer" or layer["encoding"] == "csv"
        for owner in (data, layer, *layer.get("objects", [])):
            for entry in owner.get("properties", []):
                assert isinstance(entry["value"], types.get(entry["type"], (int, float)))


def describe(owner: Json, by_id: dict[int, Json]) -> str:
    """An object's shape and its properties, with references followed."""
    points = owner.get("polygon") or owner.get("polyline") or []
    shape = [word for word in ("point", "ellipse", "polygon", "polyline") if word in owner]
    words = [owner["type"], *shape, *(f"{owner[key]:g}" for key in ("x", "y", "width", "height"))]
    words += [f"{point['x']:g},{point['y']:g}" for point in points]
    return " ".join(words + describe_properties(owner, by_id))


def describe_properties(owner: Json, by_id: dict[int, Json]) -> list[str]:
    words = []
    for entry in owner.get("properties", []):
        value = entry["value"]
        if entry["type"] == "object":
            value = f"({describe(dict(by_id[int(value)], properties=[]), by_id)})"
        text = json.dumps(value) if isinstance(value, bool) else value
        if not entry["name"].startswith("roomsmith:"):
            words.append(f"{entry['name']}:{entry.get('propertytype', entry['type'])}={text}")
    return words


def as_json(element: Element) -> Json:
    """A TMX map or object as TMJ has it."""
    item: Json = {key: float(element.get(key, 0)) for key in ("id", "x", "y", "width", "height")}
    item["type"] = element.get("type")
    item["properties"] = [{"type": "string", **p.attrib} for p in element.findall("properties/*")]
    for child in element.findall("*"):
        pairs = (pair.split(",") for pair in child.get("points", "").split())
        item.setdefault(child.tag, [{"x": float(x), "y": float(y)} for x, y in pairs])
    return item


def objects(path: Path, root: Element, ours: Json) -> None:
    defaults = "speed:float=1.5 asleep:bool=false"
    wanted = [
        "grunt point 20 12 0 0 facing:string=west wave:int=2 patrol:object=(roomsmith:path polyline"
        f" 20 12 0 0 0,0 32,0 36,8) drops:loot=heart {defaults}",
        "grunt point 30 76 0 0 wave:int=1 speed:float=0.75 asleep:bool=true"
        " patrol:object=(roomsmith:path point 36 76 0 0)",
        "trigger 8 40 24 16 starts:int=2 tint:color=#803366cc says:string=<Halt> & drop it, é",
        "trigger ellipse 56 64 24 12 tint:color=#ff3366cc",
        "trigger polygon 32 72 0 0 0,0 24,0 24,8 8,8 0,20",
        'lever point 92 12 0 0 opens:object=(door point 44 4 0 0) wakes:string=["chief"]'
        " aims:string=[3, 4]",
        'crate point 68 10 0 0 prefab:string=Crate holds:string=["coins", "heart"]',
        "object 65 10 6 6 entity:object=(crate point 68 10 0 0)",
        "difficulty:int=3",
        "tour:object=(roomsmith:path polyline 12 12 0 0 0,0 80,0 80,64)",
        "boss:object=(grunt point 20 12 0 0)",
    ]
    data = json.loads(path.with_suffix(".tmj").read_bytes())
    in_tmj = [item for layer in data["layers"] for item in layer.get("objects", [])]
    for whole, items in ((data, in_tmj), (as_json(root), list(map(as_json, root.iter("object"))))):
        by_id = {item["id"]: item for item in items}
        found = [describe(item, by_id) for item in items] + describe_properties(whole, by_id)
        assert not set(wanted) - set(found), set(wanted) - set(found)


def sources(path: Path, root: Element, ours: Json) -> None:
    kinds = json.loads(Path("lib/kinds.json").read_bytes())
    assert json.loads(properties(root)["roomsmith:kinds"]) == kinds
    assert "object:" not in properties(root)["roomsmith:header"]
    entities = imported(root, "entities")
    placed = [o for o in entities if "roomsmith:given" in properties(o)]
    assert [o.get("name") for o in placed] == [entity["id"] for entity in ours["entities"][-7:]]
    assert properties(placed[0])["roomsmith:given"] == "id facing wave patrol drops"
    assert [properties(o).get("roomsmith:offset") for o in placed] == [None] * 6 + ["[0, -2]"]
    assert properties(entities[0])["roomsmith:id"] == "gate"


RULES = (arrive, tiles, extruded, physics, sorting, prefabs, objects, sources, pytmx, excalibur)


def main() -> None:
    (rule,) = (rule for rule in RULES if rule.__name__ == sys.argv[1])
    (path,) = Path(sys.argv[2]).rglob("*.tmx")
    rule(
        path, ElementTree.parse(path).getroot(), json.loads(path.with_suffix(".json").read_bytes())
    )


if __name__ == "__main__":
    main()
