#!/usr/bin/python3
"""The bot's win rates: seeds 1 to 1,000 of each bundled recipe, through `roomsmith play --runs`."""

import json
import subprocess
import sys
from pathlib import Path

RUNS = 1000
MODES = ("grid", "cards")


def wins(program: Path, recipe: Path, mode: str, *flags: str) -> int:
    command = [str(program), "play", str(recipe), "--bot", "--runs", str(RUNS), "--mode", mode]
    done = subprocess.run([*command, "--json", *flags], check=True, capture_output=True)
    return int(json.loads(done.stdout)["wins"])


def report(work: str, measured: str, target: str, met: bool) -> None:
    print(work, measured, target, "yes" if met else "no", sep="\t", flush=True)


def main() -> None:
    program = Path(sys.argv[1]) / "roomsmith"
    recipes = sorted(Path("rooms").glob("*.dungeon.json"))
    for mode in MODES:
        least = min(wins(program, recipe, mode, "--peaceful") for recipe in recipes)
        report(
            f"Peaceful bot, {mode} mode, each of {len(recipes)} bundled recipes",
            f"wins {least:,} of {RUNS:,} at the least",
            "all",
            least == RUNS,
        )
        share = wins(program, Path("rooms/default.dungeon.json"), mode) / RUNS
        report(
            f"Bot against monsters, {mode} mode, default recipe",
            f"wins {share:.1%}",
            "30% to 90%",
            0.3 <= share <= 0.9,
        )


if __name__ == "__main__":
    main()
