#!/usr/bin/python3
"""How often and how fast the architects succeed: dungeon_bench.py BUILD_FOLDER [SEEDS [RUNS]]

Each seed is one run of `roomsmith dungeon`, with rotation on, timed as the CPU time of the whole
process: start-up, reading the library and writing the files included. dungeon/checker.py then
judges the files. A graph's time is held against that of a level of one room from the same library.
The `grow` row times 10 seeds in one process, so that start-up does not flatter the ratio. Each
bundled recipe is built and proven for RUNS seeds, and the checker judges the first SEEDS of them.
"""

import json
import resource
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent / "dungeon"))
from checker import find_fault  # noqa: E402
from lattice import lattice_graph  # noqa: E402

PROJECT = Path(__file__).resolve().parent.parent
FOLDERS = (above / "shared" for above in PROJECT.parents)
SHARED = next((folder for folder in FOLDERS if (folder / "cases").is_dir()), None)


@dataclass
class Row:
    title: str
    library: str
    corridor: list[int]


ANY_DOOR, FIXED = "data/graphs/rooms-any-door", "cases/fixed-doors"
ROWS = [
    Row("any door", ANY_DOOR, [0, 0]),
    Row("any door", ANY_DOOR, [2, 2]),
    Row("fixed doors", FIXED, [2, 8]),
]
TIMED_GRAPHS = ("17vertices", "41vertices")
# The most time, against a level of one room.
GRAPH_TIMES, LATTICE_TIMES = 2.5, 10


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Bench:
    program: Path
    scratch: Path
    seeds: int

    def write_recipe(self, library: Path, level: dict[str, object], seed: int = 0) -> Path:
        recipe = self.scratch / f"{seed}.dungeon.json"
        recipe.write_text(json.dumps({"library": str(library), "rotate": True, "levels": [level]}))
        return recipe

    def run(self, *arguments: object) -> tuple[bool, float]:
        before = cpu_of_children()
        command = [str(part) for part in (self.program, "dungeon", *arguments)]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            print(run.stderr, end="", file=sys.stderr)
        return run.returncode == 0, cpu_of_children() - before

    def build(self, library: Path, levels: list[dict[str, object]]) -> list[tuple[bool, float]]:
        """For each level, with its place as the seed: whether it is sound, and its CPU seconds."""
        recipes = [self.write_recipe(library, level, seed) for seed, level in enumerate(levels)]
        return self.judge(recipes)

    def time_one_room(self, library: Path) -> float:
        recipe = self.write_recipe(library, {"graph": {"rooms": 1}})
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            runs = [self.run(recipe, "--out", Path(folder, str(n))) for n in range(self.seeds)]
        return sum(seconds for _, seconds in runs) / self.seeds

    def judge(self, recipes: list[Path]) -> list[tuple[bool, float]]:
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            outs = [Path(folder, str(seed)) for seed in range(len(recipes))]
            runs = [self.run(r, "--seed", o.name, "--out", o) for r, o in zip(recipes, outs)]
            with ProcessPoolExecutor() as judges:
                faults = list(judges.map(find_fault, recipes, outs, chunksize=10))
        for seed, fault in enumerate(faults):
            if fault:
                print(f"seed {seed}: {fault}", file=sys.stderr)
        return [(built and not fault, seconds) for (built, seconds), fault in zip(runs, faults)]


def report(work: str, measured: str, target: str, met: bool) -> None:
    print(work, measured, target, "yes" if met else "no", sep="\t", flush=True)


def measure_row(bench: Bench, shared: Path, row: Row) -> None:
    sound, means = {}, {}
    for path in sorted((shared / "data/graphs").glob("*.json")):
        graph = json.loads(path.read_text())
        if "links" in graph:
            level = {"graph": graph, "corridor": row.corridor}
            runs = bench.build(shared / row.library, [level] * bench.seeds)
            sound[path.stem] = sum(ok for ok, _ in runs)
            means[path.stem] = sum(seconds for _, seconds in runs) / bench.seeds
    one = bench.time_one_room(shared / row.library)
    speeds = "; ".join(
        f"{name[:2]} rooms {means[name] * 1000:.1f} ms, {means[name] / one:.1f}x"
        for name in TIMED_GRAPHS
    )
    worst = min(sound.values())
    report(
        f"Dungeon graphs, {row.title}, corridor {row.corridor}",
        f"worst of {len(sound)} graphs {worst} of {bench.seeds} seeds; {speeds}",
        f"Every seed, at most {GRAPH_TIMES} times one room",
        worst == bench.seeds and max(means[name] for name in TIMED_GRAPHS) <= GRAPH_TIMES * one,
    )


def measure_lattices(bench: Bench, shared: Path) -> None:
    graphs = [lattice_graph(100, 15, seed) for seed in range(bench.seeds)]
    runs = bench.build(shared / FIXED, [{"graph": g, "corridor": [2, 24]} for g in graphs])
    sound, mean = sum(ok for ok, _ in runs), sum(seconds for _, seconds in runs) / bench.seeds
    times = mean / bench.time_one_room(shared / FIXED)
    report(
        "Lattice graphs of 100 rooms and 15 loops, fixed doors, corridor [2, 24]",
        f"{sound} of {bench.seeds} graphs; {mean * 1000:.1f} ms, {times:.1f}x",
        f"Every graph, at most {LATTICE_TIMES} times one room",
        sound == bench.seeds and times <= LATTICE_TIMES,
    )


def measure_growth(bench: Bench) -> None:
    seconds, sound = {}, True
    for rooms in (1, 100, 1000):
        level: dict[str, object] = {"architect": "grow", "rooms": rooms}
        recipe = bench.write_recipe(PROJECT / "rooms", level)
        runs = [bench.run(recipe, "--runs", 10) for _ in range(3)]
        seconds[rooms] = min(time for _, time in runs) / 10
        sound &= all(ok for ok, _ in runs) and bench.build(PROJECT / "rooms", [level])[0][0]
    small, large = seconds[100] - seconds[1], seconds[1000] - seconds[1]
    report(
        "`grow`, 1,000 rooms against 100",
        f"{large * 1000:.1f} ms, {small * 1000:.1f} ms, {large / small:.1f}x",
        "At most 15 times",
        sound and large <= 15 * small,
    )


def measure_recipes(bench: Bench, runs: int) -> None:
    recipes = sorted((PROJECT / "rooms").glob("*.dungeon.json"))
    built, sound = [], []
    for recipe in recipes:
        command = [str(bench.program), "dungeon", str(recipe), "--runs", str(runs), "--json"]
        survey = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
        built.append(runs - survey["failures"])
        sound.append(sum(ok for ok, _ in bench.judge([recipe] * bench.seeds)))
    report(
        f"The {len(recipes)} bundled recipes",
        f"at worst {min(built):,} of {runs:,} seeds built and proven, "
        f"and {min(sound)} of {bench.seeds} sound to the checker",
        "Every seed",
        min(built) == runs and min(sound) == bench.seeds,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        seeds = int(sys.argv[2]) if len(sys.argv) > 2 else 100
        bench = Bench(Path(sys.argv[1]).resolve() / "roomsmith", Path(scratch), seeds)
        if SHARED:
            for row in ROWS:
                measure_row(bench, SHARED, row)
            measure_lattices(bench, SHARED)
        else:
            print("Dungeon graphs", "../shared is missing", "", "skipped", sep="\t")
        measure_growth(bench)
        measure_recipes(bench, int(sys.argv[3]) if len(sys.argv) > 3 else 10000)


if __name__ == "__main__":
    main()
