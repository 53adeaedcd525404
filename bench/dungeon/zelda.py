"""The Video Game Level Corpus's Zelda graphs as levels of a recipe.

A door that is seen and cannot be passed is no way. One that a fight or a puzzle opens is plain, and
a wall that takes a bomb is a secret. Small keys are spent.
"""

import re
from pathlib import Path
from typing import Any

KEYS = {"k": "small", "K": "boss", "I": "item", "S": "switch"}


def read_level(path: Path) -> dict[str, Any]:
    nodes: dict[int, dict[str, Any]] = {}
    ways: dict[tuple[int, int], set[str]] = {}
    for a, b, label in re.findall(r'(\d+)(?: -> (\d+))? \[label="([^"]*)"', path.read_text()):
        marks = set(re.findall(r"\w", label))
        if not b:
            nodes[int(a)] = {"gives": [KEYS[mark] for mark in KEYS if mark in marks]}
            nodes[int(a)] |= {"start": "s" in marks, "end": marks == {"t"}}
        elif "s" not in marks:
            ways[int(a), int(b)] = marks
    # A room that is only ever seen has no link, and is left out.
    kept = sorted({node for way in ways for node in way})
    links = []
    for (a, b), marks in ways.items():
        if (b, a) in ways and b < a:
            continue
        both = marks | ways.get((b, a), set())
        link: dict[str, Any] = {"from": kept.index(a), "to": kept.index(b)}
        link |= {"lock": KEYS[mark] for mark in KEYS if mark in both}
        link |= {"secret": True} if "b" in both else {}
        links.append(link | ({} if (b, a) in ways else {"one_way": True}))
    graph = {"rooms": [nodes[node] for node in kept], "links": links}
    return {"graph": graph, "spent": ["small"], "passages": "auto"}
