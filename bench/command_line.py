"""The benchmarks of `roomsmith export` and `roomsmith check`."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import inputs
from rig import OUT, ROOT, Rig, Row, duration, verdict

RASTERIZER_SAMPLE = 50


def at_most(work: str, ours: float, peer: float, most: float) -> Row:
    measured = f"{duration(ours)} against {duration(peer)}: {ours / peer:.1f}x the time"
    return Row(work, measured, f"at most {most}x", verdict(ours <= most * peer))


def at_least(work: str, ours: float, peer: float | None, least: float) -> Row:
    if peer is None:
        return Row(work, f"{duration(ours)}; the peer is absent", f"at least {least}x", "skipped")
    measured = f"{duration(ours)} against {duration(peer)}: {peer / ours:.3g}x as fast"
    return Row(work, measured, f"at least {least}x", verdict(peer >= least * ours))


def under(work: str, run: tuple[float, float], megabytes: int) -> Row:
    measured = f"{run[1]:.0f} MB, in {duration(run[0])}"
    return Row(work, measured, f"under {megabytes} MB", verdict(run[1] < megabytes))


def bundled_themes() -> list[str]:
    return sorted(path.parent.name for path in ROOT.glob("themes/*/theme.json"))


def tmx(rig: Rig) -> Iterator[Row]:
    rooms, result = rig.rooms(1000), rig.new_folder()
    rig.run(rig.export(rooms, rig.theme(), "tmx", result))
    ours, copy = rig.race(rig.export(rooms, rig.theme(), "tmx"), ["cp", "-r", result, OUT])
    yield at_least("1,000 rooms to TMX, against Tiled 1.12", ours, rig.tiled(rooms), 60)
    yield at_most("The same, against `cp -r` of the result", ours, copy, 3)


def edit(room: Path) -> None:
    """Turns a corner of the floor into a pit, or back into floor."""
    rows = room.read_text().splitlines()
    rows[-2] = rows[-2][0] + ("~" if rows[-2][1] == "." else ".") + rows[-2][2:]
    room.write_text("\n".join(rows) + "\n")


def own_copy(rig: Rig, count: int) -> Path:
    return Path(shutil.copytree(rig.rooms(count), rig.new_folder() / "rooms"))


def again(rig: Rig) -> Iterator[Row]:
    rooms = own_copy(rig, 4000)
    for kind in ("tmx", "png"):
        firsts, seconds = [], []
        for room in sorted(rooms.glob("*.room"))[: rig.rounds]:
            command = rig.export(rooms, rig.theme(), kind, rig.new_folder())
            firsts.append(rig.run(command))
            edit(room)
            seconds.append(rig.run(command))
        first, second = min(firsts), min(seconds)
        measured = f"{duration(second)} against {duration(first)}: {second / first:.0%}"
        work = f"4,000 rooms again after one changed, {kind.upper()}"
        yield Row(work, measured, "at most 10%", verdict(second <= first / 10))


def watch_delay(rig: Rig, count: int) -> float:
    """The best time from saving the last room to its new file."""
    rooms, out = own_copy(rig, count), rig.new_folder()
    room = max(rooms.glob("*.room"))
    result = out / room.with_suffix(".tmx").name
    command = [*rig.export(rooms, rig.theme(), "tmx", out), "--watch"]
    delays = []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as watcher:
        assert watcher.stderr and b"Watching" in watcher.stderr.readline()
        for _ in range(rig.rounds):
            time.sleep(0.3)
            before, began = result.stat().st_mtime_ns, time.perf_counter()
            edit(room)
            while result.stat().st_mtime_ns == before:
                time.sleep(0.001)
            delays.append(time.perf_counter() - began)
        watcher.terminate()
    return min(delays)


def watch(rig: Rig) -> Iterator[Row]:
    work = "`--watch`, from a save to its file: 10,000 rooms against 50"
    yield at_most(work, watch_delay(rig, 10000), watch_delay(rig, 50), 2)


def objects(rig: Rig) -> Iterator[Row]:
    rooms, filled = rig.rooms(1000), rig.new_folder()
    inputs.add_objects(rooms, filled, 30)
    some, none = rig.race(*(rig.export(folder, rig.theme(), "tmx") for folder in (filled, rooms)))
    yield at_most("1,000 rooms with 30 objects each against none, TMX", some, none, 2)


def rolls(rig: Rig) -> Iterator[Row]:
    rolling, plain = rig.new_folder(), rig.new_folder()
    unrolled = rig.new_folder() / "rooms"
    inputs.write_rooms(unrolled, 1000, 32, 24)
    inputs.add_rolls(unrolled, rolling)
    for room in sorted(rolling.glob("*.room")):
        rig.run([rig.program, "roll", room, "--out", plain])
    work = "1,000 rooms with five rolls and two parts each against their plain rolls"
    ours, peer = rig.race(*(rig.export(folder, rig.theme(), "tmx") for folder in (rolling, plain)))
    yield at_most(f"{work}, TMX", ours, peer, 1.5)
    ours, peer = rig.race([rig.program, "check", rolling], [rig.program, "check", plain])
    yield at_most("The same, `check`", ours, peer, 10)


def large(rig: Rig) -> Iterator[Row]:
    room = rig.rooms(1, 1024, 1024)
    (ours,) = rig.race(rig.export(room, rig.theme(), "tmx"))
    yield at_least("One 1024x1024 room to TMX, against Tiled", ours, rig.tiled(room), 50)


def against_rasterizer(rig: Rig, theme: str | Path, label: str) -> Iterator[Row]:
    rooms, result = rig.rooms(1000), rig.new_folder()
    (ours,) = rig.race(rig.export(rooms, theme, "png"))
    work = f"1,000 rooms to PNG ({label}), against `tmxrasterizer`"
    if not shutil.which("tmxrasterizer"):
        yield at_least(work, ours, None, 30)
        return
    rig.run(rig.export(rooms, theme, "png,tmx", result))
    os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_RUNTIME_DIR=str(rig.scratch))
    maps = sorted(result.glob("*.tmx"))[:RASTERIZER_SAMPLE]
    peer = sum(rig.run(["tmxrasterizer", path, path.with_suffix(".peer.png")]) for path in maps)
    yield at_least(work, ours, peer * 1000 / len(maps), 30)
    mine, theirs = (
        sum(path.with_suffix(suffix).stat().st_size for path in maps) / len(maps) / 1000
        for suffix in (".png", ".peer.png")
    )
    measured = f"{mine:.1f} kB against {theirs:.1f} kB: {mine / theirs:.2f}x the size"
    yield Row("Those files", measured, "at most 2x", verdict(mine <= 2 * theirs))


def png(rig: Rig) -> Iterator[Row]:
    yield from against_rasterizer(rig, rig.theme(), "plain theme")
    yield from against_rasterizer(rig, "dungeon", "`dungeon`")


def jobs(rig: Rig) -> Iterator[Row]:
    command = rig.export(rig.rooms(1000), rig.theme(), "png")
    two, one = rig.race([*command, "--jobs=2"], [*command, "--jobs=1"])
    yield at_least("Two jobs against one, PNG", two, one, 1.7)
    command = rig.export(rig.rooms(1, 4096, 4096), rig.theme(), "png")
    two, one = (rig.run([*command, f"--jobs={count}"]) for count in (2, 1))
    yield at_least("The same for one 4096x4096 room", two, one, 1.7)


def themes(rig: Rig) -> Iterator[Row]:
    rooms, names = rig.rooms(1000), bundled_themes()
    plain, few, many, *bundled = rig.race(
        *(rig.export(rooms, rig.theme(count), "tmx") for count in (0, 20, 200)),
        *(rig.export(rooms, name, "tmx") for name in names),
    )
    slowest, name = max(zip(bundled, names))
    yield at_most(f"The heaviest bundled theme (`{name}`) against plain, TMX", slowest, plain, 4)
    yield at_most("200 rules against 20, TMX", many, few, 3)


def scaling(rig: Rig) -> Iterator[Row]:
    libraries = rig.rooms(10000), rig.rooms(1000), rig.rooms(1, 1024, 1024), rig.rooms(1, 324, 324)
    many, few, big, small = rig.race(*(rig.export(r, rig.theme(), "tmx") for r in libraries))
    yield at_most("10,000 rooms against 1,000, TMX", many, few, 12)
    yield at_most("A 1024x1024 room against a 324x324 one, TMX", big, small, 12)


def memory(rig: Rig) -> Iterator[Row]:
    every = rig.export(rig.rooms(10000), "dungeon", "tmx,png")
    yield under("10,000 rooms to TMX and PNG (`dungeon`)", rig.peak(every), 100)
    huge = rig.rooms(1, 4096, 4096)
    run, name = max(
        ((rig.peak(rig.export(huge, name, "tmx")), name) for name in bundled_themes()),
        key=lambda result: result[0][1],
    )
    yield under(f"A 4096x4096 room to TMX (`{name}`)", run, 1000)
    picture = rig.export(huge, rig.theme(), "png")
    yield under("A 4096x4096 room to PNG (plain theme)", rig.peak(picture), 1000)


def check(rig: Rig) -> Iterator[Row]:
    rooms = rig.rooms(10000)
    ours, peer = rig.race([rig.program, "check", rooms], ["cat", *sorted(rooms.iterdir())])
    yield at_most("`check` of 10,000 rooms, against `cat`", ours, peer, 3)


BENCHMARKS: list[Callable[[Rig], Iterator[Row]]] = [
    tmx,
    again,
    watch,
    objects,
    rolls,
    png,
    large,
    themes,
    scaling,
    memory,
    jobs,
    check,
]
