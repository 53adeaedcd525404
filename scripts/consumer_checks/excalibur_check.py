"""Excalibur runs the recipes for TMX, TMJ and LDtk. The colliders are its scene's fixed actors."""

from collections.abc import Iterator

import browser
import tiled_objects
from trial import HERE, Collider, Entity, Json, Seen, Trial, Verdict, recipe

IMPORTS = {
    "excalibur": "excalibur/build/esm/excalibur.js",
    "@excaliburjs/plugin-tiled": "@excaliburjs/plugin-tiled/build/esm/excalibur-tiled.js",
    "@excaliburjs/plugin-ldtk": "@excaliburjs/plugin-ldtk/build/esm/excalibur-ldtk.js",
}


def entities(result: Json) -> list[Entity]:
    if "paths" in result:
        return tiled_objects.entities(result["entities"], result["paths"], result["tile_size"])
    return [Entity(*entity) for entity in result["entities"]]


def check(trial: Trial) -> Iterator[Verdict]:
    probe = (HERE / "excalibur_probe.js").read_text(encoding="utf-8")
    for name, source in (("tmx", "TMX or TMJ"), ("tmj", "TMX or TMJ"), ("ldtk", "LDtk")):
        heading, version = f"Excalibur with {source}", browser.version("excalibur")
        site = trial.export(heading, name).parent
        code = recipe(heading, "js").replace("tmx", name) + probe
        seen = {
            room: Seen(
                browser.picture(result["picture"]),
                [Collider(*body) for body in result["colliders"]],
                entities(result),
                on_black=True,
            )
            for room, result in browser.run_recipe(trial, site, code, IMPORTS).items()
        }
        yield trial.judge(f"Excalibur {version} ({name})", seen)
