#!/usr/bin/python3
"""Graphs with keys, and very long ones: proof_bench.py BUILD_FOLDER [SEEDS]

dungeon/checker.py judges each written level, and dungeon/gates.py gives each Zelda graph a verdict
of its own, which must be the program's. The proof is timed in one process by bench-proof.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
from dungeon_bench import ANY_DOOR, PROJECT, SHARED, Bench, report  # noqa: E402
from gates import judge_graph  # noqa: E402
from lattice import lattice_graph  # noqa: E402
from zelda import read_level  # noqa: E402

TIMER = "bench/bench-proof"
CODES = ["unwinnable", "soft-lock"]


def time_proof(bench: Bench, recipe: Path, seeds: int) -> tuple[float, float, str]:
    command = [str(bench.program.parent / TIMER), str(recipe), str(seeds)]
    layout, proof, verdict = subprocess.check_output(command, text=True).split()
    return float(layout) / seeds, float(proof) / seeds, verdict


def measure_zelda(bench: Bench, shared: Path) -> None:
    sound, failing, agreed = [], [], True
    for path in sorted((shared / "data/rooms/vglc-zelda/graphs").glob("*.dot")):
        level = read_level(path)
        verdict = judge_graph(level["graph"], level["spent"])
        if verdict != "sound":
            failing.append(f"{path.stem[-1]} {verdict}")
            level["checks_off"] = [verdict]
        sound.append(sum(ok for ok, _ in bench.build(shared / ANY_DOOR, [level] * bench.seeds)))
        agreed &= time_proof(bench, bench.write_recipe(shared / ANY_DOOR, level), 1)[2] == verdict
    report(
        f"The {len(sound)} Zelda graphs, with keys, locks and link kinds",
        f"at worst {min(sound)} of {bench.seeds} seeds; without secrets: {', '.join(failing)}",
        "Every seed, and the judge's verdicts",
        min(sound) == bench.seeds and agreed,
    )


def graph_with_keys(seed: int) -> dict[str, Any]:
    """60 rooms, with 10 locks on any links and 10 keys in the half that is nearest the start."""
    chance = random.Random(seed)
    pairs: Any = lattice_graph(60, 6, seed)["links"]
    order = [0]
    for node in order:
        order += [a + b - node for a, b in pairs if node in (a, b) and a + b - node not in order]
    rooms: list[dict[str, Any]] = [{} for _ in order]
    rooms[0]["start"] = rooms[order[-1]]["end"] = True
    for node in chance.sample(order[:30], 10):
        rooms[node]["gives"] = ["small"]
    links = [{"from": a, "to": b} for a, b in pairs]
    for link in chance.sample(links, 10):
        link["lock"] = "small"
    return {"rooms": rooms, "links": links}


def measure_proof(bench: Bench) -> None:
    results = []
    for seed in range(bench.seeds):
        level: dict[str, object] = {"graph": graph_with_keys(seed), "spent": ["small"]}
        level["checks_off"] = CODES
        results.append(time_proof(bench, bench.write_recipe(PROJECT / "rooms", level), 5))
    layout, proof, _ = max(results, key=lambda result: result[1] / result[0])
    verdicts = Counter(verdict for _, _, verdict in results)
    report(
        "Proving 60 rooms with 10 spent keys, against laying them out",
        f"worst of {len(results)} graphs {proof * 1000:.2f} ms against {layout * 1000:.2f} ms; "
        + ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()),
        "No longer",
        proof <= layout and "unproven" not in verdicts,
    )


def chain(rooms: int, has_loops: bool) -> dict[str, object]:
    """With loops, one of 3 to 10 rooms begins at every tenth room."""
    chance = random.Random(0)
    links = [[node, node + 1] for node in range(rooms - 1)]
    links += [[node, node + chance.randint(2, 9)] for node in range(0, rooms * has_loops, 10)]
    return {"graph": {"rooms": rooms, "links": links}}


def measure_chain(bench: Bench, has_loops: bool) -> None:
    seconds, built = {}, {}
    for rooms in (100, 1000):
        recipe = bench.write_recipe(PROJECT / "rooms", chain(rooms, has_loops))
        command = [str(bench.program), "dungeon", str(recipe), "--runs", str(bench.seeds), "--json"]
        survey = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
        built[rooms] = bench.seeds - survey["failures"]
        seconds[rooms] = time_proof(bench, recipe, bench.seeds)[0]
    sound = bench.judge([recipe])[0][0]
    times = seconds[1000] / seconds[100]
    report(
        f"A chain of 1,000 rooms{' with 100 loops' if has_loops else ''}, against 100",
        f"{built[1000]} of {bench.seeds} seeds; {seconds[1000] * 1000:.1f} ms, "
        f"{seconds[100] * 1000:.1f} ms, {times:.1f}x",
        "Every seed, at most 30 times",
        sound and built[1000] == bench.seeds and times <= 30,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        seeds = int(sys.argv[2]) if len(sys.argv) > 2 else 20
        bench = Bench(Path(sys.argv[1]).resolve() / "roomsmith", Path(scratch), seeds)
        subprocess.run(["ninja", "-C", sys.argv[1], TIMER], capture_output=True, check=True)
        measure_proof(bench)
        measure_chain(bench, False)
        measure_chain(bench, True)
        if SHARED:
            measure_zelda(bench, SHARED)
        else:
            print("Zelda graphs", "../shared is missing", "", "skipped", sep="\t")


if __name__ == "__main__":
    main()
