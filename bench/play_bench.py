#!/usr/bin/python3
"""The bot's win rates on seeds 1 to 1,000 of each bundled recipe, and the cost of a large deck."""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 1000
MODES = ("grid", "cards")


def wins(program: Path, recipe: Path, mode: str, *flags: str) -> int:
    command = [str(program), "play", str(recipe), "--bot", "--runs", str(RUNS), "--mode", mode]
    done = subprocess.run([*command, "--json", *flags], check=True, capture_output=True)
    return int(json.loads(done.stdout)["wins"])


def report(work: str, measured: str, target: str, met: bool) -> None:
    print(work, measured, target, "yes" if met else "no", sep="\t", flush=True)


def seconds_to_win(program: Path, folder: Path, monsters: int) -> float:
    """The least CPU time of five games through one deck, by a player too strong to die."""
    room = folder / "crowd.room"
    room.write_text("S" + "." * 98 + "E\n" + ("M" * 100 + "\n") * (monsters // 100))
    command = [str(program), "play", str(room), "--bot", "--mode", "cards", "--json"]
    times = []
    for _ in range(5):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run(command, check=True, capture_output=True)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
        if json.loads(done.stdout)["state"] != "victory":
            raise RuntimeError(f"the bot did not get through {monsters} monsters")
    return float(min(times))


def report_crowd(program: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy("rooms/markers.json", folder)
        (folder / "game.json").write_text('{"player": {"health": 1000000, "attack": 50}}')
        few, many = (seconds_to_win(program, folder, count) for count in (10_000, 100_000))
    report(
        "Card mode, a deck of 100,000 monsters against one of 10,000",
        f"{many * 1000:.0f} ms against {few * 1000:.0f} ms: {many / few:.1f}x",
        "at most 15x",
        many <= 15 * few,
    )


def main() -> None:
    program = Path(sys.argv[1]) / "roomsmith"
    report_crowd(program)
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
