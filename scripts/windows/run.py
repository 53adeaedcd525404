"""Runs the Windows package under Wine. The screenshots stay in build/wine/screenshots."""

import argparse
import sys
from pathlib import Path

import editor_check
import files_check
import outputs_check
from wine import ROOT, Failure, wine_with

PARTS = {
    "outputs": outputs_check.CHECKS,
    "files": files_check.CHECKS,
    "editor": editor_check.CHECKS,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/windows/check", description=__doc__)
    parser.add_argument("zip", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} (all)")
    arguments = parser.parse_args()
    for part in set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {part}")
    failed = 0
    checks = [check for part in arguments.parts or PARTS for check in PARTS[part]]
    with wine_with(arguments.zip.resolve(), ROOT / "build/wine") as wine:
        for check in checks:
            try:
                check(wine)
                print(f"ok {check.__name__}", flush=True)
            except Failure as failure:
                failed += 1
                print(f"FAILED {check.__name__}: {failure}", flush=True)
    print(f"{len(checks) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
