#!/usr/bin/python3
"""Measures Roomsmith beside its peers, and prints the table of docs/performance.md.

Besides those in command_line.py, each NAME.c and NAME_bench.py in this folder is a benchmark. It
prints a line a figure: work, measurement, target, and yes, no or skipped, with tabs between them.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import astuple
from functools import partial
from pathlib import Path

from command_line import BENCHMARKS
from rig import PEER_TOOLS, ROOT, Command, Rig, Row

PAGE = ROOT / "docs" / "performance.md"
RESULTS = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.DOTALL)


def run_program(source: Path, rig: Rig) -> Iterator[Row]:
    build = rig.program.parent
    command: Command = [sys.executable, source, build]
    if source.suffix == ".c":
        rig.run(["ninja", "-C", build, f"bench/bench-{source.stem}"])
        command = [build / "bench" / f"bench-{source.stem}"]
    if source.stem == "editor":
        command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1000x24", *command]
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    rows = [Row(*line.split("\t")) for line in result.stdout.splitlines() if "\t" in line]
    yield from rows
    if result.returncode != 0 and all(row.holds != "no" for row in rows):
        yield Row(f"`{source.name}`", f"ended with status {result.returncode}", "", "no")


def find_benchmarks() -> dict[str, Callable[[Rig], Iterator[Row]]]:
    found = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    for source in sorted([*ROOT.glob("bench/*.c"), *ROOT.glob("bench/*_bench.py")]):
        found[source.stem.removesuffix("_bench")] = partial(run_program, source)
    return found


def describe_machine() -> str:
    facts = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", facts.read_text() if facts.exists() else "")
    processor = model[1] if model else platform.machine()
    return f"Measured on {os.cpu_count()} cores of {processor}, under {platform.system()}."


def table_line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def main() -> int:
    benchmarks = find_benchmarks()
    parser = argparse.ArgumentParser(description="Measures Roomsmith beside its peers.")
    parser.add_argument("names", nargs="*", help=f"some of: {', '.join(benchmarks)}")
    parser.add_argument("--rounds", type=int, default=7, help="runs of each command")
    parser.add_argument("--write", action="store_true", help=f"put the table in {PAGE.name}")
    options = parser.parse_args()
    if set(options.names) - set(benchmarks) or (options.write and options.names):
        parser.error(f"name some of {', '.join(benchmarks)}; or none, which --write needs")
    if not (PEER_TOOLS / "tiled_baseline.py").exists():
        print(f"{PEER_TOOLS} is absent: the rows against Tiled are skipped.", file=sys.stderr)
    subprocess.run([ROOT / "scripts" / "setup", "test", "bench"], check=True, stdout=sys.stderr)
    subprocess.run([ROOT / "scripts" / "build"], check=True, stdout=sys.stderr)

    print(describe_machine(), "", table_line("Work", "Measured", "Target", "Holds"), sep="\n")
    print("|---|---|---|---|")
    rows = []
    with tempfile.TemporaryDirectory(prefix="roomsmith-bench-") as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        rig = Rig(ROOT / "build" / "roomsmith", Path(scratch), options.rounds)
        for name in options.names or benchmarks:
            for row in benchmarks[name](rig):
                rows.append(row)
                print(table_line(*astuple(row)), flush=True)
    if options.write:
        # The page is for users, so it has no targets.
        lines = [describe_machine(), "", table_line("Work", "Measured"), "|---|---|"]
        lines += [table_line(row.work, row.measured) for row in rows]
        PAGE.write_text(RESULTS.sub(lambda _: "\n".join(lines) + "\n", PAGE.read_text()))
    return int(any(row.holds == "no" for row in rows))


if __name__ == "__main__":
    sys.exit(main())
