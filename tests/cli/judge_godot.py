"""Holds the navigation and the occluders of each scene in a folder to its JSON twin.

Usage: judge_godot.py FOLDER. scripts/consumers has Godot itself walk and draw them.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

from judge_export import Json, godot_sections, load, numbers

Point = tuple[float, float]
Cell = tuple[int, int]


def points(text: str) -> list[Point]:
    values = numbers(text) if not text.endswith("()") else []
    return list(zip(values[::2], values[1::2]))


def polygons(resource: dict[str, str]) -> list[list[Point]]:
    vertices = points(resource["vertices"])
    lists = re.findall(r"PackedInt32Array\(([\d, ]+)\)", resource["polygons"])
    return [[vertices[int(i)] for i in found.split(",")] for found in lists]


def bounds(polygon: list[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*polygon)
    return min(xs), min(ys), max(xs), max(ys)


def islands(neighbours: dict[Json, list[Json]]) -> dict[Json, Json]:
    """For each node, one node of all that it is joined to."""
    found: dict[Json, Json] = {}
    for first in neighbours:
        waiting = [first]
        while waiting:
            node = waiting.pop()
            if node not in found:
                found[node] = first
                waiting += neighbours[node]
    return found


def check_navigation(room: Json, mesh: list[list[Point]], walled: set[Cell]) -> None:
    width, height = room["tile_size"]
    behaviours = {marker["character"]: marker["behaves_as"] for marker in room["marker_set"]}
    cells = {
        (x, y): behaviours[marker]
        for y, row in enumerate(room["markers"])
        for x, marker in enumerate(row)
    }
    free = {cell for cell, does in cells.items() if does in ("floor", "door")} - walled
    for x, y, w, h in (collider["rect"] for collider in room["colliders"]):
        for row in range(y // height, (y + h - 1) // height + 1):
            for column in range(x // width, (x + w - 1) // width + 1):
                if cells.get((column, row)) != "door":
                    free.discard((column, row))

    rim_x, rim_y = width * 3 // 8, height * 3 // 8
    under: dict[Cell, int] = {}
    by_edge = defaultdict(list)
    for number, polygon in enumerate(mesh):
        for edge in zip(polygon, polygon[1:] + polygon[:1]):
            by_edge[frozenset(edge)].append(number)
        left, top, right, bottom = map(int, bounds(polygon))
        for y in range((top - rim_y) // height, (bottom + rim_y - 1) // height + 1):
            for x in range((left - rim_x) // width, (right + rim_x - 1) // width + 1):
                beyond_door = not walled and cells.get((x, y), "outside") == "outside"
                assert (x, y) in free or beyond_door, f"too near to {x},{y}"
                if left < (x + 0.5) * width < right and top < (y + 0.5) * height < bottom:
                    assert under.setdefault((x, y), number) == number
    assert under.keys() == free

    joined: dict[int, list[int]] = {number: [] for number in range(len(mesh))}
    for owners in by_edge.values():
        assert len(owners) <= 2
        joined[owners[0]].append(owners[-1])
        joined[owners[-1]].append(owners[0])
    by_mesh = islands(joined)
    steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
    by_cells = islands({(x, y): [*{(x + i, y + j) for i, j in steps} & free] for x, y in free})
    pairs = {(by_cells[cell], by_mesh[under[cell]]) for cell in free}
    assert len(pairs) == len(set(by_cells.values())) == len({island for _, island in pairs})


def check_scene(path: Path) -> None:
    room, sections = load(path.with_suffix(".json")), godot_sections(path)
    resources = {f'SubResource("{head["id"]}")': body for head, body in sections if "id" in head}
    regions = {
        head["parent"]: polygons(resources[body["navigation_polygon"]])
        for head, body in sections
        if head.get("type") == "NavigationRegion2D"
    }
    doors = [entity for entity in room["entities"] if entity.get("leads_out")]
    assert len(regions) == 1 + len(doors)
    check_navigation(room, sum(regions.values(), []), set())
    check_navigation(room, regions["."], {(x, y) for door in doors for x, y in door["cells"]})

    occluders = [
        bounds(points(resources[body["occluder"]]["polygon"]))
        for head, body in sections
        if head.get("parent") == "Occluders"
    ]
    walls = [collider["rect"] for collider in room["colliders"] if collider["kind"] == "wall"]
    assert occluders == [(x, y, x + w, y + h) for x, y, w, h in walls]


def main() -> None:
    scenes = sorted(Path(sys.argv[1]).rglob("*.tscn"))
    for path in scenes:
        print(path, file=sys.stderr)
        check_scene(path)
    print(f"{len(scenes)} scenes")


if __name__ == "__main__":
    main()
