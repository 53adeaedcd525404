"""Runs real engines on our exports, with each recipe's code as docs/engines.md prints it, and
compares their pictures, colliders and objects with ours. $ROOMSMITH names another program to try.
"""

import argparse
import importlib
import shutil
import sys
import tempfile
from pathlib import Path

from trial import HERE, ROOT, Trial

# A consumer is a file NAME_check.py, with `def check(trial: Trial) -> Iterator[Verdict]`.
CONSUMERS = sorted(path.stem.removesuffix("_check") for path in HERE.glob("*_check.py"))


def make_library(source: Path, most: int, folder: Path) -> None:
    """`most` rooms spread over `source`, and the sample room, which has every kind of thing."""
    shutil.copytree(source, folder)
    rooms = sorted(folder.rglob("*.room"))
    for room in set(rooms) - {rooms[i * len(rooms) // most] for i in range(most) if rooms}:
        room.unlink()
    shutil.copytree(HERE / "sample", folder / "sample")


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/consumers", description=__doc__)
    parser.add_argument("consumer", nargs="*", help=f"{', '.join(CONSUMERS)}; default: all")
    parser.add_argument("--library", type=Path, default=ROOT / "rooms")
    parser.add_argument("--rooms", type=int, default=8, help="how many of them; default: 8")
    parser.add_argument("--theme", action="append", help="default: the bundled ones and `shapes`")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the projects in")
    options = parser.parse_args()
    for name in set(options.consumer) - set(CONSUMERS):
        parser.error(f"unknown consumer {name}; there are {', '.join(CONSUMERS)}")
    bundled = sorted(path.parent.name for path in ROOT.glob("themes/*/theme.json"))
    failed = False
    with tempfile.TemporaryDirectory(prefix="roomsmith-consumers-") as scratch:
        top = (options.keep or Path(scratch)).resolve()
        make_library(options.library, options.rooms, top / "rooms")
        shutil.copytree(HERE / "shapes", top / "rooms/themes/shapes")
        for name in options.consumer or CONSUMERS:
            for theme in options.theme or [*bundled, "shapes"]:
                trial = Trial(top / name / theme, top / "rooms", theme)
                for verdict in importlib.import_module(f"{name}_check").check(trial):
                    print(verdict, flush=True)
                    failed |= bool(verdict.faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
