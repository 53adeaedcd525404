"""Phaser 3 and 4 run the recipe on WebGL. The colliders are the bodies in its physics world."""

from collections.abc import Iterator

import browser
import tiled_objects
from trial import HERE, Collider, Seen, Trial, Verdict, recipe


def check(trial: Trial) -> Iterator[Verdict]:
    site = trial.export("Phaser").parent
    code = recipe("Phaser", "js") + (HERE / "phaser_probe.js").read_text(encoding="utf-8")
    for package in ("phaser3", "phaser"):
        name = f"Phaser {browser.version(package)}"
        results = browser.run_recipe(trial, site, code, {"phaser": f"{package}/dist/phaser.esm.js"})
        seen = {
            room: Seen(
                browser.picture(result["picture"]),
                [Collider(*body) for body in result["colliders"]],
                tiled_objects.entities(result["entities"], result["paths"], result["tile_size"]),
                on_black=True,
            )
            for room, result in results.items()
        }
        yield trial.judge(name, seen)
