"""Godot draws each scene and reports its bodies and entities. It then walks the navigation map,
sorts a sprite with the tall tiles, seals each door by the recipe, and plays the example game."""

import json
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from trial import HERE, PROGRAM, RECIPE_THEME, ROOT, Collider, Entity, Json, Seen, Trial, Verdict
from trial import pixels_off, recipe, run, section

CURRENT = ROOT / "scripts/current"
EXAMPLE = "docs/examples/godot"
TRIED = ["routes", "seals", "tall tiles", "instanced scenes"]
PLAYED = ["stopped by the sealed door", *(f"entered level_{n}" for n in "123"), "took the amulet"]


def godot(*command: str | Path, folder: Path) -> str:
    """Godot exits with 0 after most errors, so its complaints count."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=900)
    if done.returncode != 0 or "ERROR" in done.stderr:
        raise RuntimeError(f"{shlex.join(map(str, command))} failed:\n{done.stderr[:4000]}")
    return done.stdout


def read_room(game: Path, room: str, report: Json) -> Seen:
    return Seen(
        Image.open(game / f"rooms/{room}.png").copy(),
        [Collider(kind, [points]) for kind, points in report["colliders"]],
        [Entity(*entity) for entity in report["entities"]],
    )


def sealed_faults(trial: Trial, game: Path) -> Iterator[str]:
    """With all doors sealed, a scene looks as the room does with walls painted there."""
    walled = trial.project / "walled"
    shutil.copytree(trial.project / "rooms", walled)
    for room in trial.rooms:
        path, data = walled / f"{room}.room", trial.expected(room)
        header, _, grid = path.read_text(encoding="utf-8").rpartition("---\n")
        rows, (left, top, _, _) = [list(r) for r in grid.split("\n")], data.get("margin", [0] * 4)
        for x, y in (cell for e in data["entities"] if e.get("leads_out") for cell in e["cells"]):
            rows[y - top][x - left] = "#"
        path.write_text(header + "---\n" + "\n".join(map("".join, rows)), encoding="utf-8")
    run(PROGRAM, "export", walled, "-t", trial.theme, "-f", "png", "-o", walled / "out")
    for room in trial.rooms:
        paths = walled / f"out/{room}.png", game / f"rooms/{room}.sealed.png"
        if pixels_off(*map(Image.open, paths)) > 2:
            yield f"{room}: sealed, it differs from the room with walls"


def play_example(trial: Trial, version: str) -> Verdict:
    """With the commands that docs/engines.md prints."""
    shutil.copytree(ROOT / EXAMPLE, trial.project / "play" / EXAMPLE)
    shutil.copytree(ROOT / "rooms", trial.project / "play/rooms")
    said = ""
    for line in re.findall(r"^    (\S.*)", section("The example game"), re.M):
        program, *words = shlex.split(line)
        if program == "roomsmith":
            run(PROGRAM, *words, folder=trial.project / "play")
        else:
            said = godot(ROOT / program, *words, folder=trial.project / "play")
    faults = [] if said.splitlines()[-len(PLAYED) :] == PLAYED else [said]
    return Verdict(f"{version}: the example game is played to the amulet", faults)


def check(trial: Trial) -> Iterator[Verdict]:
    version = "Godot " + run(CURRENT, "godot", "--version").partition(".stable")[0]
    game = trial.export("Godot").parent
    shutil.copytree(HERE / "godot", game, dirs_exist_ok=True)
    (game / "grunt.gd").write_text(recipe("Objects in Godot", "gdscript"))
    (game / "recipe.gd").write_text("extends Node\n\n" + recipe("Godot", "gdscript"))
    (game / "rooms.json").write_text(json.dumps(trial.rooms))
    godot(CURRENT, "godot", "--headless", "--import", folder=game)
    probe = ["--audio-driver", "Dummy", "--fixed-fps", "60", "-s", "probe.gd"]
    godot("xvfb-run", "-a", CURRENT, "godot", *probe, folder=game)
    reports = json.loads((game / "report.json").read_bytes())
    yield trial.judge(version, {room: read_room(game, room, reports[room]) for room in reports})

    faults = [f"{room}: {fault}" for room in reports for fault in reports[room]["faults"]]
    faults += sealed_faults(trial, game)
    tried = {what: sum(r["tried"].get(what, 0) for r in reports.values()) for what in TRIED}
    counts = ", ".join(f"{count} {what}" for what, count in tried.items())
    faults += [f"no {what} were tried" for what, count in tried.items() if not count]
    yield Verdict(f"{version}, {trial.theme}: {counts}", faults)
    if trial.theme == RECIPE_THEME:
        yield play_example(trial, version)
