"""Holds an LDtk project to what LDtk and its loaders need beyond the schema.

Usage: judge_ldtk.py PROJECT [SAMPLE]. With a project that LDtk itself saved, each kind of object
must also have every key that it has there.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Json = Any

# LDtkLoader 1.5.3 and Excalibur's plugin fail without these, although the schema asks for none.
NEEDED = {
    "entities": {"tileRect", "uiTileRect"},
    "intGridValues": {"tile"},
    "levels": {"__bgPos"},
    "entityInstances": {"__worldX", "__worldY"},
}


def load(path: Path) -> Json:
    return json.loads(path.read_text(encoding="utf-8"))


def gather(value: Json, name: str, found: dict[str, list[Json]]) -> dict[str, list[Json]]:
    """Every object, by the key that it lies under."""
    if isinstance(value, list):
        for item in value:
            gather(item, name, found)
    elif isinstance(value, dict):
        found["fieldDefs" if name == "levelFields" else name].append(value)
        for key, item in value.items():
            if key not in ("__value", "autoRuleGroups"):
                gather(item, key, found)
    return found


def check_value(definition: Json, value: Json, editor: Json, places: Json, enums: Json) -> None:
    """Games read `value`, and LDtk reads `editor`."""
    kind = definition["type"]
    if kind == "F_Point":
        wanted = ("V_String", f"{value['cx']},{value['cy']}")
    elif kind == "F_Color":
        wanted = ("V_Int", int(value[1:], 16))
    elif kind == "F_EntityRef":
        assert value == places[value["entityIid"]]
        wanted = ("V_String", value["entityIid"])
    elif kind.startswith("F_Enum("):
        enum = enums[int(kind[7:-1])]
        assert f"LocalEnum.{enum['identifier']}" in definition["__type"]
        assert value in [choice["id"] for choice in enum["values"]]
        wanted = ("V_String", value)
    else:
        types = {"F_Text": (str,), "F_Int": (int,), "F_Float": (int, float), "F_Bool": (bool,)}
        assert type(value) in types[kind]
        wanted = ("V_String" if kind == "F_Text" else f"V_{kind[2:]}", value)
    assert editor == {"id": wanted[0], "params": [wanted[1]]}, (editor, wanted)


def check_fields(owner: Json, definitions: Json, places: Json, enums: Json) -> None:
    assert len({definition["identifier"] for definition in definitions}) == len(definitions)
    assert len(owner["fieldInstances"]) == len(definitions)
    for field, definition in zip(owner["fieldInstances"], definitions):
        assert field["defUid"] == definition["uid"] and field["__type"] == definition["__type"]
        assert field["__identifier"] == definition["identifier"]
        values = field["__value"] if definition["isArray"] else [field["__value"]]
        if field["realEditorValues"]:
            assert len(values) == len(field["realEditorValues"])
        else:
            assert field["__value"] in (None, False, "#000000", [])
        for value, editor in zip(values, field["realEditorValues"]):
            check_value(definition, value, editor, places, enums)


def main() -> None:
    path = Path(sys.argv[1])
    project = load(path)
    defs, levels = project["defs"], project["levels"]
    if project["externalLevels"]:
        for level in levels:
            assert level["externalRelPath"] == f"{path.stem}/{level['identifier']}.ldtkl"
        levels = [load(path.parent / level["externalRelPath"]) for level in levels]
    for tileset in defs["tilesets"]:
        for_unity = load(path.parent / path.stem / f"{tileset['identifier']}.ldtkt")
        assert for_unity == {"Rects": [], "Def": tileset}
        assert (path.parent / tileset["relPath"]).exists()

    found = gather(levels, "levels", gather(project, "project", defaultdict(list)))
    needed = dict(NEEDED)
    for sample in sys.argv[2:]:
        for name, objects in gather(load(Path(sample)), "project", defaultdict(list)).items():
            needed[name] = needed.get(name, set()).union(*objects)
    for name, keys in needed.items():
        for ours in found[name]:
            assert keys <= ours.keys(), f"{name} lacks {keys - ours.keys()}"

    uids = [d["uid"] for name in ("entities", "fieldDefs", "enums", "layers") for d in found[name]]
    assert len(set(uids)) == len(uids) and max(uids) < project["nextUid"]
    assert len({entity["identifier"] for entity in defs["entities"]}) == len(defs["entities"])
    entities = {entity["uid"]: entity for entity in defs["entities"]}
    enums = {enum["uid"]: enum for enum in defs["enums"]}
    for level in levels:
        placed = [(e, layer) for layer in level["layerInstances"] for e in layer["entityInstances"]]
        places = {
            entity["iid"]: {
                "entityIid": entity["iid"],
                "layerIid": layer["iid"],
                "levelIid": level["iid"],
                "worldIid": project["dummyWorldIid"],
            }
            for entity, layer in placed
        }
        assert len(places) == len(placed)
        check_fields(level, defs["levelFields"], places, enums)
        for entity, _ in placed:
            definition = entities[entity["defUid"]]
            assert entity["__identifier"] == definition["identifier"]
            assert entity["__pivot"] == [definition["pivotX"], definition["pivotY"]]
            check_fields(entity, definition["fieldDefs"], places, enums)
    print(f"{len(levels)} levels")


if __name__ == "__main__":
    main()
