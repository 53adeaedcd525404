"""Judges a level's gates and keys by its own lines, and a graph by trying every order of play."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Any

from grids import Cell, Grid, steps_from

Json = dict[str, Any]
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
State = tuple[int, frozenset[int], frozenset[int]]


def read_lines(path: Path) -> dict[tuple[str, Cell], dict[str, str]]:
    """The fields of each door ("at"), key and passage, by its cell."""
    found: dict[tuple[str, Cell], dict[str, str]] = {}
    for line in path.read_text("utf-8").split("\n---\n")[0].split("\n"):
        if line.startswith(("at: ", "object: key ", "object: passage ")):
            kind, place, *fields = shlex.split(line.removeprefix("object: "))
            x, y = map(int, place.split(","))
            found.setdefault((kind.rstrip(":"), (x, y)), {}).update(
                (f.partition("=")[0], f.partition("=")[2]) for f in fields
            )
    return found


def passage_fault(link: Json, ends: list[dict[str, str]]) -> bool:
    return (
        any(not end or end["to"] != other.get("id") for end, other in zip(ends, ends[::-1]))
        or any(end.get("lock") != link.get("lock") for end in ends)
        or any(("secret" in end) != ("secret" in link) for end in ends)
        or ["one_way" in end for end in ends] != ["one_way" in link, False]
    )


def faces_its_link(level: Grid, link: Json, way: str, to: Json) -> bool:
    path, (dx, dy) = [(x, y) for x, y in link["path"]], STEPS[way]
    if len(path) > 1:
        first, second = path[:2] if link["path"][0] in link["gate"] else path[-2:]
        return second == (first[0] + dx, first[1] + dy)
    x, y = path[0][0] + dx - to["x"], path[0][1] + dy - to["y"]
    return bool(0 <= x < to["width"] and 0 <= y < to["height"]) and level.kinds.get(
        (path[0][0] + dx, path[0][1] + dy)
    ) in ("floor", "door")


def find_gate_fault(level: Grid, path: Path, entry: Json, plan: Json) -> str | None:
    lines, rooms = read_lines(path), entry["rooms"]
    walkable, doors = level.of_kind("floor", "door"), level.of_kind("door")
    for link in entry["links"]:
        name, cells = f"link {link['from']}-{link['to']}", [(x, y) for x, y in link["path"]]
        gate = {(x, y) for x, y in link["gate"]}
        if bool(gate) != bool({"lock", "one_way", "secret"} & link.keys()):
            return f"{name} has the wrong gate"
        if link.get("passage"):
            if passage_fault(link, [lines.get(("passage", cell), {}) for cell in cells]):
                return f"{name} has the wrong passages"
        elif gate:
            fields = lines.get(("at", min(gate)), {}) | lines.get(("at", max(gate)), {})
            if any(key in link and key not in fields for key in ("one_way", "secret")):
                return f"{name} lacks a field"
            if link.get("lock", fields.get("lock")) != fields.get("lock"):
                return f"{name} has the wrong lock"
            if "one_way" in link:
                if not faces_its_link(level, link, fields["one_way"], rooms[link["to"]]):
                    return f"{name} leads the wrong way"
            if not gate & set(cells) or steps_from(min(gate), doors).keys() - gate:
                return f"{name} is not barred"
    for key in entry["keys"]:
        cell = (key["at"][0], key["at"][1])
        if cell not in walkable or lines.get(("key", cell), {}).get("opens") != key["key"]:
            return f"no key lies at {cell}"
    nodes = plan.get("graph", {}).get("rooms")
    for number, room in enumerate(rooms) if isinstance(nodes, list) else []:
        asked = nodes[number].get("gives", []) if isinstance(nodes[number], dict) else []
        inside = Counter(
            key["key"]
            for key in entry["keys"]
            if 0 <= key["at"][0] - room["x"] < room["width"]
            and 0 <= key["at"][1] - room["y"] < room["height"]
        )
        if Counter(asked) - inside:
            return f"node {number} lacks a key"
    return None


def judge_graph(graph: Json, spent: list[str]) -> str:
    """Gives unwinnable, soft-lock or sound. A node is marked as the start, and one as the end."""
    nodes, links = graph["rooms"], [link for link in graph["links"] if not link.get("secret")]
    keys = [(n, name) for n, node in enumerate(nodes) for name in node.get("gives", [])]
    start, end = (next(n for n, o in enumerate(nodes) if o.get(role)) for role in ("start", "end"))
    # Who can always walk back loses nothing by taking every key.
    is_greedy = not any(link.get("one_way") for link in links)

    def moves(state: State) -> list[State]:
        node, taken, opened = state
        here = [k for k, (n, _) in enumerate(keys) if n == node and k not in taken]
        found = [(node, taken | {k}, opened) for k in here]
        for i, link in enumerate([] if here and is_greedy else links):
            if node != link["from"] and (node != link["to"] or link.get("one_way")):
                continue
            other, lock = link["from"] + link["to"] - node, link.get("lock")
            used = sum(links[j]["lock"] == lock for j in opened)
            if not lock or i in opened:
                found.append((other, taken, opened))
            elif sum(keys[k][1] == lock for k in taken) > used:
                found.append((other, taken, opened | {i} if lock in spent else opened))
        return found

    before: dict[State, list[State]] = {(start, frozenset(), frozenset()): []}
    queue = list(before)
    for state in queue:
        for following in moves(state):
            if following not in before:
                queue.append(following)
            before.setdefault(following, []).append(state)
    queue = [state for state in before if state[0] == end]
    winning = set(queue)
    for state in queue:
        fresh = set(before[state]) - winning
        winning |= fresh
        queue += fresh
    return "unwinnable" if not winning else "soft-lock" if len(winning) < len(before) else "sound"
