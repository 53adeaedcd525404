"""A current Tiled draws each map, and saves it as JSON to show the objects that it read."""

import json
from collections.abc import Iterator
from pathlib import Path

import tiled_objects
from PIL import Image
from trial import ROOT, Seen, Trial, Verdict, run

CURRENT = ROOT / "scripts/current"


def open_in_tiled(path: Path) -> Seen:
    picture, saved = path.with_suffix(".tiled.png"), path.with_suffix(".tiled.json")
    run(CURRENT, "tmxrasterizer", path, picture)
    run(CURRENT, "tiled", "--export-map", "json", path, saved)
    data = json.loads(saved.read_bytes())
    layers = {layer["name"]: layer.get("objects") for layer in data["layers"]}
    size = [data["tilewidth"], data["tileheight"]]
    return Seen(
        Image.open(picture).copy(),
        tiled_objects.colliders(layers["colliders"]),
        tiled_objects.entities(layers["entities"], layers.get("paths", []), size),
    )


def check(trial: Trial) -> Iterator[Verdict]:
    version = run(CURRENT, "tiled", "--version").strip()
    for heading, name, suffix in (
        ("Tiled", "tmx", ".tmx"),
        ("Tiled", "tmj", ".tmj"),
        ("Unity", "unity", ".tmx"),
    ):
        folder = trial.export(heading, name)
        seen = {room: open_in_tiled(folder / f"{room}{suffix}") for room in trial.rooms}
        yield trial.judge(f"{version} ({name})", seen)
