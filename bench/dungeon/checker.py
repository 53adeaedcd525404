#!/usr/bin/python3
"""Judges written dungeons by their files alone: checker.py RECIPE FOLDER...

It shares no code with the architects. It prints the first fault of each folder, and exits with 1
if there is any.
"""

import json
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
from gates import find_gate_fault  # noqa: E402
from grids import ROLLED, Cell, Grid, beside, parts_of  # noqa: E402
from grids import read_grid, read_turned, steps_from  # noqa: E402

Json = dict[str, Any]
WALKABLE = ("floor", "door")
THICKEST_WALL = 6


class Fault(Exception):
    pass


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(fault)


@dataclass
class Placed:
    """A library room where it stands in the level."""

    source: Grid
    x: int
    y: int

    def moved(self, cells: set[Cell] | list[Cell]) -> set[Cell]:
        return {(x + self.x, y + self.y) for x, y in cells}

    def kind_at(self, cell: Cell) -> str | None:
        return self.source.kinds.get((cell[0] - self.x, cell[1] - self.y))


def check_closed(level: Grid) -> None:
    inside = level.of_kind("floor", "door", "pit")
    around = inside | {(x + d, y) for x, y in inside for d in (-1, 1)}
    gaps = [(x, v) for x, y in around for v in (y - 1, y, y + 1) if (x, v) not in level.kinds]
    require(not gaps, f"open at {gaps[:1]}")


def check_request(plan: Json, entry: Json, room: Placed) -> None:
    size = (room.source.width, room.source.height)
    require(size == (entry["width"], entry["height"]), f"node {entry['node']} has the wrong size")
    nodes = plan.get("graph", {}).get("rooms")
    asked = nodes[entry["node"]] if isinstance(nodes, list) else {}
    turns = plan | asked
    upright = (0, 180) if entry["flipped"] else (0,)
    require(turns.get("rotate") or entry["rotation"] in upright, "turned")
    require(turns.get("flip") or not entry["flipped"], "mirrored")
    tags = {tag.strip() for tag in room.source.header.get("tags", "").split(",")}
    require(set(asked.get("tags", [])) <= tags, f"node {entry['node']} lacks a tag")
    require(asked.get("room", entry["room"]) == entry["room"], "not the room that was named")
    require(entry["room"] in asked.get("rooms", [entry["room"]]), "not a room that was named")
    require(tags.isdisjoint(asked.get("avoid", [])), f"node {entry['node']} has an avoided tag")
    across, down = plan.get("module", [1, 1])
    require(entry["x"] % across == 0 == entry["y"] % down, f"node {entry['node']} is off the grid")


def check_unchanged(level: Grid, room: Placed, may_open: set[Cell] | None) -> None:
    """Only rolled cells, starts, ends, doors and the walls that a link goes through may differ."""
    for (x, y), name in room.source.names.items():
        cell = (x + room.x, y + room.y)
        if level.names.get(cell) == name or name == ROLLED and cell in level.names:
            continue
        was, now = room.source.kinds[x, y], level.kinds.get(cell)
        opened = now in WALKABLE and (may_open is None or cell in may_open)
        if was == "floor":
            require(now == "floor" and {"S", "E"} & {name, level.names[cell]}, f"floor at {cell}")
        else:
            require(was != "pit" and (now == "wall" or opened), f"{was} at {cell} changed")


def door_width(level: Grid, room: Placed, cell: Cell, outwards: Cell) -> int:
    width = 1
    for sign in (-1, 1):
        x, y = cell
        while True:
            x, y = x + sign * outwards[1], y + sign * outwards[0]
            if room.kind_at((x, y)) != "door" and level.kinds.get((x, y)) not in WALKABLE:
                break
            if room.kind_at((x, y)) is None:
                break
            width += 1
    return width


def check_link(level: Grid, link: Json, rooms: list[Placed], limits: list[int]) -> set[Cell]:
    """Returns the cells that the link may have opened."""
    name = f"link {link['from']}-{link['to']}"
    path: list[Cell] = [(x, y) for x, y in link["path"]]
    require(limits[0] <= len(path) - 1 <= limits[1], f"{name} is {len(path) - 1} steps")
    width, lane = link["width"], (link["width"] - 1) // 2
    for (x, y), (u, v) in zip(path, path[1:]):
        for across in range(-lane, width - lane):
            for a, b in ((x, y), (u, v)):
                cell = (a + across * abs(v - y), b + across * abs(u - x))
                require(level.kinds.get(cell) in WALKABLE, f"{name} is narrow at {cell}")
    opened: set[Cell] = set()
    for node, way in ((link["from"], path), (link["to"], path[::-1])):
        room, (x, y) = rooms[node], way[0]
        require(level.kinds.get((x, y)) == "door" and room.kind_at((x, y)), f"{name} has no door")
        free = [c for c in beside((x, y)) if level.kinds.get(c) in WALKABLE]
        u, v = (way[1:] + [c for c in free if not room.kind_at(c)])[0]
        dx, dy = abs(u - x), abs(v - y)
        require(door_width(level, room, (x, y), (dx, dy)) == width, f"{name} has unequal doors")
        for deep in range(-THICKEST_WALL, THICKEST_WALL + 1):
            for across in range(-lane, width - lane):
                opened.add((x + deep * dx + across * dy, y + deep * dy + across * dx))
    return opened


def check_ways(level: Grid, rooms: list[Placed], links: list[Json]) -> None:
    """Takes the rooms' own floor away: each piece that is left must be exactly one link."""
    walkable = level.of_kind(*WALKABLE)
    owners: dict[Cell, int] = {}
    for node, room in enumerate(rooms):
        inside = room.moved(room.source.of_kind("floor", "pit"))
        require(owners.keys().isdisjoint(inside), f"node {node} overlaps another")
        owners |= dict.fromkeys(inside, node)
    for (x, y), node in owners.items():
        if not owners.get((x + 1, y), node) == node == owners.get((x, y + 1), node):
            raise Fault(f"rooms touch at {x},{y}")
    ends = {tuple(link["path"][0]): link for link in links}
    found = 0
    for piece in parts_of(walkable - owners.keys()):
        touched = {owners[o] for cell in piece for o in beside(cell) if o in owners}
        own = [ends[cell] for cell in piece if cell in ends]
        found += len(own)
        if own:
            require(len(own) == 1, f"links run into each other at {min(piece)}")
            require(touched == {own[0]["from"], own[0]["to"]}, f"a stray way at {min(piece)}")
        else:
            inner = len(touched) == 1 and all(rooms[min(touched)].kind_at(c) for c in piece)
            sides = parts_of({o for cell in piece for o in beside(cell) if o in owners})
            require(not touched or inner and len(sides) > 1, f"an unused door at {min(piece)}")
    require(found == len(links), "a link is missing")


def corridors_of(entry: Json) -> list[Json]:
    return [link for link in entry["links"] if not link.get("passage")]


def passages_of(links: list[Json]) -> dict[Cell, Cell]:
    ends = [[(x, y) for x, y in link["path"]] for link in links if link.get("passage")]
    return {a: b for a, b in ends} | {b: a for a, b in ends}


def check_keys(level: Grid, entry: Json) -> None:
    """Gates alone bar the way: with every key in reach, and no secret, a player wins."""
    (start,), (end,) = level.marked("S"), level.marked("E")
    held: set[str] = set()
    while True:
        shut = [
            k for k in entry["links"] if k.get("secret") or k.get("lock", "") not in held | {""}
        ]
        cells = level.of_kind(*WALKABLE) - {(x, y) for link in shut for x, y in link["gate"]}
        steps = steps_from(start, cells, passages_of(entry["links"]))
        found = {key["key"] for key in entry["keys"] if tuple(key["at"]) in steps}
        if found == held:
            break
        held = found
    require(end in steps, "the keys do not lead to the end")
    past = steps_from(start, level.of_kind(*WALKABLE) - {end}, passages_of(entry["links"]))
    cut_off = [link for link in entry["links"] if tuple(link["path"][-1]) not in past]
    require(all(list(end) in link["path"] for link in cut_off), "the end cuts a room off")


def check_reach(level: Grid, entry: Json, rooms: list[Placed], plan: Json) -> None:
    (start,), (end,) = level.marked("S"), level.marked("E")
    walkable = level.of_kind(*WALKABLE)
    steps = steps_from(start, walkable, passages_of(entry["links"]))
    detour = any(link.get("one_way") for link in entry["links"])
    way = steps.get(end, -1)
    require(way == entry["way"] or detour and 0 < way < entry["way"], "the way to the end is wrong")
    lost = walkable - steps.keys()
    for room in rooms if lost else []:
        parts = [room.moved(part) for part in parts_of(room.source.of_kind(*WALKABLE))]
        require(any(part & steps.keys() for part in parts), "a room cannot be reached")
        lost -= {cell for part in parts if not part & steps.keys() for cell in part}
    require(not lost, f"floor cannot be reached: {sorted(lost)[:1]}")
    painted = any(end in room.moved(room.source.marked("E")) for room in rooms)
    chosen = {"rules", "locks", "secrets", "shortcuts", "descend"} & plan.keys() or isinstance(
        plan.get("graph", {}).get("rooms"), list
    )
    gated = any(link["gate"] or link.get("passage") for link in entry["links"])
    farthest = max(count for cell, count in steps.items() if level.names[cell] in ".E")
    # An end gives way to objects, and keeps out of the corridors of a level with gates.
    yields = gated or "object" in level.header and (entry["links"] or steps[end] >= farthest - 3)
    require(
        painted or chosen or yields or steps[end] == farthest, "the end is not the farthest place"
    )
    for x, y in entry["spawns"]:
        require(steps.get((x, y), 0) > 10 and level.kinds[x, y] == "floor", f"spawn at {x},{y}")


def renumber(entry: Json, plan: Json) -> tuple[Json, Json]:
    """The level and its plan as if the graph that the seed took had only the nodes it kept."""
    graph = plan["graphs"][entry["graph"]] if "graphs" in plan else plan.get("graph", {})
    if not isinstance(graph.get("rooms"), list):
        return entry, plan | ({"graph": graph} if graph else {})
    places = {room["node"]: place for place, room in enumerate(entry["rooms"])}
    for node, asked in enumerate(graph["rooms"]):
        require(node in places or "chance" in asked, f"node {node} is missing")

    def moved(link: Any) -> Any:
        if isinstance(link, list):
            return [places.get(node) for node in link]
        return link | {"from": places.get(link["from"]), "to": places.get(link["to"])}

    links = [moved(link) for link in graph.get("links", [])]
    links = [k for k in links if None not in (k if isinstance(k, list) else (k["from"], k["to"]))]
    rooms = [room | {"node": places[room["node"]]} for room in entry["rooms"]]
    kept = graph | {"rooms": [graph["rooms"][node] for node in places], "links": links}
    return entry | {"rooms": rooms, "links": [moved(k) for k in entry["links"]]}, plan | {
        "graph": kept
    }


def check_shape(level: Grid, entry: Json, plan: Json) -> None:
    require([room["node"] for room in entry["rooms"]] == list(range(len(entry["rooms"]))), "nodes")
    count = plan.get("graph", plan).get("rooms", plan.get("vaults", len(entry["rooms"])))
    count = len(count) if isinstance(count, list) and "graph" in plan else count
    least, most = count if isinstance(count, list) else (count, count)
    require(least <= len(entry["rooms"]) <= most, f"{len(entry['rooms'])} rooms, not {count}")
    pairs = [[link["from"], link["to"]] for link in entry["links"]]
    wanted = plan.get("graph", {}).get("links", pairs)
    require(len(wanted) == len(pairs), "the links are not the graph's")
    for link, asked in zip(entry["links"], wanted):
        asked = dict(zip(("from", "to"), asked)) if isinstance(asked, list) else asked
        require(link | asked == link, "the links are not the graph's")
    require(set(Counter(frozenset(pair) for pair in pairs).values()) <= {1}, "a link is double")
    size = [level.width, level.height]
    if "module" in plan:
        bounds = [count * cells for count, cells in zip(plan["size"], plan["module"])]
        require(size[0] <= bounds[0] and size[1] <= bounds[1], "beyond the grid")
    else:
        require(size == plan.get("size", size), "the wrong size")
    for link in corridors_of(entry):
        path = [(x, y) for x, y in link["path"]]
        require(all(b in beside(a) for a, b in zip(path, path[1:])), "a path jumps")
        require(all(level.kinds.get(cell) in WALKABLE for cell in path), "a path is blocked")


def check_level(level: Grid, entry: Json, plan: Json, library: Path) -> None:
    require(len(level.marked("S")) == 1 == len(level.marked("E")), "not one start and one end")
    require(level.header.get("end", "stairs") == entry["exit"], "the wrong kind of end")
    check_closed(level)
    check_shape(level, entry, plan)
    rooms = []
    for item in entry["rooms"]:
        if item["room"]:
            source = read_turned(library / item["room"], item["flipped"], item["rotation"])
            rooms.append(Placed(source, item["x"], item["y"]))
            check_request(plan, item, rooms[-1])
    may_open: set[Cell] | None = None
    if rooms and "vaults" not in plan:
        limits = plan.get("corridor", [0, 16] if entry["architect"] != "scatter" else [2, 9999])
        may_open = set().union(*(check_link(level, k, rooms, limits) for k in corridors_of(entry)))
        check_ways(level, rooms, corridors_of(entry))
    for room in rooms:
        check_unchanged(level, room, may_open)
    check_reach(level, entry, rooms, plan)
    if "unwinnable" not in plan.get("checks_off", []):
        check_keys(level, entry)


def find_fault(recipe_path: Path, folder: Path) -> str | None:
    if not (folder / "dungeon.json").exists():
        return "nothing was written"
    recipe = json.loads(recipe_path.read_text("utf-8"))
    entries = json.loads((folder / "dungeon.json").read_text("utf-8"))["levels"]
    exits = ["stairs"] * (len(recipe["levels"]) - 1) + ["amulet"]
    if [entry["exit"] for entry in entries] != exits:
        return "the amulet is not on the last level alone"
    library = recipe_path.parent / recipe.get("library", ".")
    for entry, plan in zip(entries, recipe["levels"]):
        try:
            level, (kept, asked) = read_grid(folder / entry["file"]), renumber(entry, recipe | plan)
            check_level(level, kept, asked, library)
            fault_of_gates = find_gate_fault(level, folder / entry["file"], kept, asked)
            require(not fault_of_gates, str(fault_of_gates))
        except Fault as fault:
            return f"{entry['file']}: {fault}"
    return None


def main() -> int:
    faults = 0
    for folder in sys.argv[2:]:
        if fault := find_fault(Path(sys.argv[1]), Path(folder)):
            print(f"{folder}: {fault}")
            faults += 1
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
