"""The command line and the DLL give the same bytes under Wine as on Linux."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

from wine import COMPILER, ROOT, Wine, expect, run

FORMATS = "png,json,tmx,tmj,ldtk,godot,csv"
# Each command's exit status, and its arguments. Later ones read what earlier ones wrote.
COMMANDS = f"""
0 --version
0 export rooms -t dungeon -t forest -t station -t temple -f {FORMATS} -o out/all
0 export rooms/halls -t themes/forest -f png,tmj --split-layers --extrude 1 --scale 2 -o out/some
0 export sample -t dungeon -f {FORMATS} -o out/objects
0 export rooms/encounters -t temple -f unity -o out/unity
0 check rooms --theme forest --json
0 list rooms --long
0 list rooms --json --doors 3+
0 explain rooms/halls/chapel.room --theme dungeon --at 3,3
0 sheet rooms --markers -t dungeon -o out/sheet.png
0 theme new themes/blank --layout dual-grid-4x4
0 theme layouts
0 import out/all/dungeon/halls/chapel.tmx -o imported --legend tiles.json --learn learned
0 import drawn.txt --legend markers -o "Räume 部屋"
0 edit "Räume 部屋" --set "name=Große Höhle 🐉" --add-tag höhle
0 list "Räume 部屋" --search HÖHLE --long
0 export "Räume 部屋" -t themes/blank -f {FORMATS} -o "out/Ausgabe 出力"
0 dungeon rooms/default.dungeon.json --seed 7 -o out/default -f png,tmx,json
0 dungeon rooms/graph.dungeon.json --seed 3 -o out/graph
0 dungeon rooms/cellular.dungeon.json --seed 3 -o out/cellular
0 dungeon rooms/drunkard.dungeon.json --seed 3 -o out/drunkard
0 dungeon rooms/grow.dungeon.json --seed 3 -o out/grow
0 dungeon rooms/scatter.dungeon.json --seed 3 -o out/scatter
0 dungeon rooms/grid.dungeon.json --seed 3 -o out/grid
0 dungeon rooms/keys.dungeon.json --seed 3 -o out/keys
0 dungeon rooms/loops.dungeon.json --seed 3 -o out/loops
0 roll rooms/encounters/baited-chest.room --seed 5 -o out/rolled
0 play rooms/default.dungeon.json --seed 1 --bot --json --record out/keys.txt
0 play rooms/default.dungeon.json --seed 2 --bot --mode cards
0 edit rooms --tag hall --replace pit=floor --add-tag dry
0 export rooms -t dungeon -f png,json -o out/again --prune
1 check missing.room
1 export rooms -t rooms/game.json -f png -o out/none
2 export --no-such-option
"""
INPUTS = {
    "drawn.txt": "###+###\r\n#.....#\r\n#S...E#\r\n#######\r\n",
    "tiles.json": '{"collider": "wall", "*": "floor"}',
}


def files_in(folder: Path) -> dict[Path, bytes]:
    return {at.relative_to(folder): at.read_bytes() for at in folder.rglob("*") if at.is_file()}


def without_times(text: bytes) -> bytes:
    return re.sub(rb"[0-9.]+ m?s\b", b"", text)


def every_output_is_the_same(wine: Wine) -> None:
    there = wine.library("outputs")
    shutil.copytree(ROOT / "tests/fixtures/v2", there / "sample")
    for name, text in INPUTS.items():
        (there / name).write_bytes(text.encode())
    here = shutil.copytree(there, wine.work / "outputs")
    faults = []
    for line in COMMANDS.strip().splitlines():
        status, *arguments = shlex.split(line)
        ours = run([ROOT / "build/roomsmith", *arguments], here, wine.environment)
        theirs = wine.roomsmith(there, *arguments)
        if ours.status != int(status) or theirs.status != int(status):
            faults.append(f"{line}: {ours.status} and {theirs.status}, {theirs.errors[:300]!r}")
        for a, b in ((ours.out, theirs.out), (ours.errors, theirs.errors)):
            if without_times(a) != without_times(b):
                faults.append(f"{line}: {a[:300]!r} on Linux, but {b[:300]!r}")
    linux, windows = files_in(here), files_in(there)
    faults += [
        f"{at} differs" for at in sorted(linux | windows) if linux.get(at) != windows.get(at)
    ]
    expect(not faults, "\n".join(faults[:20]))
    print(f"{len(COMMANDS.strip().splitlines())} commands, {len(linux)} files")


def a_game_gets_the_same_from_the_dll(wine: Wine) -> None:
    folder = wine.library("game")
    source, built = ROOT / "docs/examples/game.c", ROOT / "build/src/api"
    flags = [str(source), f"-I{wine.package}/include", "-lroomsmith", "-o"]
    subprocess.check_call([COMPILER, *flags, wine.package / "game.exe", f"-L{wine.package}/lib"])
    subprocess.check_call(["cc", *flags, folder / "game", f"-L{built}", f"-Wl,-rpath,{built}"])
    arguments = ["rooms/halls/chapel.room", "forest", "rooms/default.dungeon.json"]
    ours = run([folder / "game", *arguments], folder, wine.environment)
    theirs = wine.run(wine.package / "game.exe", *arguments, folder=folder)
    expect(ours.status == theirs.status == 0, f"it failed: {ours.errors!r}, {theirs.errors!r}")
    expect(ours.out == theirs.out.replace(b"\r\n", b"\n"), f"it printed {theirs.out!r}")


CHECKS = [every_output_is_the_same, a_game_gets_the_same_from_the_dll]
