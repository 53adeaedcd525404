"""What a consumer's check is given: a project folder, the recipes, and our own view of a room."""

import json
import math
import os
import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROGRAM = Path(os.environ.get("ROOMSMITH", ROOT / "build/roomsmith")).resolve()
# The names that the recipes are printed with.
RECIPE_THEME, RECIPE_ROOM = "dungeon", "halls/flooded"

Json = Any
Polygon = Sequence[Sequence[float]]


def section(heading: str) -> str:
    """The text of docs/engines.md under a heading, up to the next one of its level."""
    page = (ROOT / "docs/engines.md").read_text(encoding="utf-8")
    found = re.search(rf"^(#+) {re.escape(heading)}\n(.*?)(?=^\1 |^## |\Z)", page, re.M | re.S)
    if not found:
        raise LookupError(f"docs/engines.md has no heading {heading}")
    return found[2]


def recipe(heading: str, language: str, place: int = 0) -> str:
    """A block of code under that heading."""
    return str(re.findall(rf"^```{language}\n(.*?)^```", section(heading), re.M | re.S)[place])


def run(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    if done.returncode != 0:
        raise RuntimeError(f"{shlex.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


@dataclass
class Collider:
    """One or more polygons that do not overlap, in the room's pixels."""

    kind: str
    parts: Sequence[Polygon]

    def measures(self) -> list[float]:
        """Its bounds, its centre of mass, and the side of a square of its area."""
        xs, ys = zip(*(point for part in self.parts for point in part))
        area = middle_x = middle_y = 0.0
        for part in self.parts:
            edges = [(a, b, a[0] * b[1] - b[0] * a[1]) for a, b in zip(part, [*part[1:], part[0]])]
            sign = math.copysign(1, sum(cross for _, _, cross in edges))
            area += sign * sum(cross for _, _, cross in edges) / 2
            middle_x += sign * sum((a[0] + b[0]) * cross for a, b, cross in edges) / 6
            middle_y += sign * sum((a[1] + b[1]) * cross for a, b, cross in edges) / 6
        return [min(xs), min(ys), max(xs), max(ys), middle_x / area, middle_y / area, area**0.5]


@dataclass
class Entity:
    type: str
    x: float  # its middle, in pixels
    y: float
    # As our JSON has them. More than ours is no fault. None: they are not compared.
    properties: Mapping[str, Json] | None = None
    size: Sequence[float] | None = None  # an area's; None: it is not compared


@dataclass
class Seen:
    """What a consumer made of a room. What is None is not compared."""

    picture: Image.Image | None = None
    colliders: list[Collider] | None = None
    entities: list[Entity] | None = None
    on_black: bool = False  # the picture has black where ours is transparent


@dataclass
class Verdict:
    summary: str
    faults: list[str]

    def __str__(self) -> str:
        lines = [f"{'FAIL' if self.faults else 'ok  '} {self.summary}", *self.faults[:10]]
        return "\n       ".join(lines)


def outline(shape: str, x: float, y: float, width: float, height: float) -> Polygon:
    """Of a "rect" or an "ellipse"."""
    if shape == "rect":
        return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    turns = [step * math.tau / 64 for step in range(64)]
    return [(x + width * (1 + math.cos(t)) / 2, y + height * (1 + math.sin(t)) / 2) for t in turns]


def pixels_off(ours: Image.Image, theirs: Image.Image) -> int:
    """The largest difference in one channel, of 255."""
    if ours.size != theirs.size:
        return 255
    both = (image.convert("RGBA").convert("RGBa") for image in (ours, theirs))
    return int(max(ImageChops.difference(*both).tobytes()))


def collider_faults(ours: list[Json], theirs: list[Collider]) -> list[str]:
    left, faults = [(collider.kind, collider.measures()) for collider in theirs], []
    for our in ours:
        points = our.get("points") or outline(our.get("shape", "rect"), *our["rect"])
        wanted = Collider(our["kind"], [points]).measures()
        # Engines make an ellipse of a few corners.
        slack = 0.03 * max(our["rect"][2:]) if our.get("shape") == "ellipse" else 0.01
        for place, (kind, measures) in enumerate(left):
            if kind == our["kind"] and all(abs(a - b) <= slack for a, b in zip(wanted, measures)):
                del left[place]
                break
        else:
            faults.append(f"collider missing: {our}")
    return faults + [f"collider too many: {extra}" for extra in left]


def is_same_entity(our: Json, their: Entity) -> bool:
    return (
        our["type"] == their.type
        and math.dist((our["x"], our["y"]), (their.x, their.y)) <= 0.01
        and (their.size is None or math.dist(our.get("size", (0, 0)), their.size) <= 0.01)
        and all(
            their.properties is None or their.properties.get(name) == value
            for name, value in our["properties"].items()
        )
    )


def entity_faults(ours: list[Json], theirs: list[Entity]) -> list[str]:
    left, faults = list(theirs), []
    for our in ours:
        match = next((their for their in left if is_same_entity(our, their)), None)
        if match:
            left.remove(match)
        else:
            faults.append(f"object missing: {str(our)[:300]}")
    return faults + [f"object too many: {str(extra)[:300]}" for extra in left]


class Trial:
    """One consumer with one theme. `project` is its folder, where `rooms` is the library."""

    def __init__(self, project: Path, library: Path, theme: str) -> None:
        self.project, self.theme = project, theme
        self.ours = project / "expected"
        self.rooms: list[str] = []
        project.mkdir(parents=True)
        (project / "rooms").symlink_to(library)

    def export(self, heading: str, formats: str | None = None) -> Path:
        """Runs the first export command under `heading` with our theme, and returns its folder.
        It also writes the PNG and JSON to compare with, and lists the `rooms`."""
        line = re.findall(r"^ +roomsmith (export .*)", section(heading), re.M)[0]
        words = shlex.split(line)

        def run_with(changes: dict[str, str | None]) -> None:
            pairs = zip(["", *words], words)
            run(PROGRAM, *(changes.get(flag) or word for flag, word in pairs), folder=self.project)

        run_with({"--theme": self.theme, "--format": formats})
        run_with({"--theme": self.theme, "--format": "png,json", "--out": self.ours.name})
        index = json.loads((self.ours / "library.index.json").read_bytes())
        self.rooms = [entry["file"].removesuffix(".json") for entry in index["rooms"]]
        return self.project / words[words.index("--out") + 1]

    def code_for(self, code: str, room: str) -> str:
        """A recipe with our theme and `room` in place of those that it is printed with."""
        return code.replace(RECIPE_THEME, self.theme).replace(RECIPE_ROOM, room)

    def expected(self, room: str) -> Json:
        return json.loads((self.ours / f"{room}.json").read_bytes())

    def judge(self, consumer: str, seen: Mapping[str, Seen], most_off: int = 2) -> Verdict:
        """Compares every room. Renderers round translucent pixels in their own ways."""
        faults = [f"{room}: not seen" for room in self.rooms if room not in seen]
        worst = colliders = entities = 0
        for room, theirs in seen.items():
            ours, found = self.expected(room), []
            if theirs.picture:
                picture = Image.open(self.ours / f"{room}.png").convert("RGBA")
                if theirs.on_black:
                    black = Image.new("RGBA", picture.size, "black")
                    picture = Image.alpha_composite(black, picture)
                off = pixels_off(picture, theirs.picture)
                worst = max(worst, off)
                if off > most_off:
                    theirs.picture.save(self.ours / f"{room}.theirs.png")
                    found.append(f"the picture is off by {off} of 255")
            if theirs.colliders is not None:
                found += collider_faults(ours["colliders"], theirs.colliders)
                colliders += len(theirs.colliders)
            if theirs.entities is not None:
                found += entity_faults(ours["entities"], theirs.entities)
                entities += len(theirs.entities)
            faults += [f"{room}: {fault}" for fault in found]
        counts = f"{len(seen)} rooms, {colliders} colliders, {entities} objects"
        return Verdict(f"{consumer}, {self.theme}: {counts}, pixels off by {worst}", faults)
