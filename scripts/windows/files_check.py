"""What is particular to files and paths on Windows."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

from wine import Result, Wine, expect, wait_for

PNG = ("-t", "dungeon", "-f", "png")


def expect_done(result: Result) -> bytes:
    expect(result.status == 0, f"status {result.status}: {result.errors!r}")
    return result.out


def expect_refusal(result: Result, words: str) -> None:
    expect(result.status == 1 and words.encode() in result.errors, f'no "{words}" in {result}')


def a_sheet_is_kept_however_it_is_spelled(wine: Wine) -> None:
    folder = wine.library("guard")
    sheet = min((folder / "themes/forest").glob("*.png"))
    before = sheet.read_bytes()
    (wine.drive_c / "linked.png").hardlink_to(sheet)
    for path in (
        f"THEMES\\Forest\\{sheet.name.upper()}",
        f"c:/GUARD/rooms/../themes/forest/{sheet.name}",
        f"Z:{sheet}",
        "..\\linked.png",
    ):
        result = wine.roomsmith(folder, "sheet", "rooms/pits", "-t", "themes/forest", "-o", path)
        expect_refusal(result, "one of the sources")
    shutil.copy(folder / "rooms/halls/elbow.room", folder / f"{sheet.stem.upper()}.room")
    result = wine.roomsmith(
        folder, "export", f"{sheet.stem}.room", *PNG, "-o", "C:\\Guard\\Themes\\FOREST"
    )
    expect_refusal(result, "one of the sources")
    expect(sheet.read_bytes() == before, "the sheet was written over")


def wildcards_are_expanded_in_paths_only(wine: Wine) -> None:
    folder = wine.library("wildcards")
    listed = expect_done(wine.roomsmith(folder, "list", "rooms\\h*s\\C?A*.ROOM"))
    expect(listed == b"rooms/halls/chapel.room\n", f"it listed {listed!r}")
    expect_done(wine.roomsmith(folder / "rooms/pits", "edit", "s*.room", "--set", "name=*"))
    named = [at.stem for at in folder.rglob("*.room") if "name: *\n" in at.read_text()]
    wanted = sorted(at.stem for at in folder.glob("rooms/pits/s*.room"))
    expect(len(wanted) > 1 and sorted(named) == wanted, f"it named {named}")
    expect_refusal(wine.roomsmith(folder, "check", "*.none"), "*.none")


def drives_are_told_apart(wine: Wine) -> None:
    folder = wine.library("drives")
    shutil.copytree(folder / "themes/forest", wine.drive_d / "drives/art")
    export = ("export", "c:rooms\\pits", "-t", "D:\\drives\\art", "-f", "tmx", "-o")
    for out in ("out", "C:\\Drives\\OUT\\", "d:/drives/out"):
        expect_done(wine.roomsmith(folder, *export, out))
    ids = b"".join(at.read_bytes() for at in (folder / "out").rglob("*.ids"))
    expect(b'"D:/drives/art/theme.json"' in ids, f"the theme is remembered as {ids[:200]!r}")
    maps = [(at / "out/spiral.tmx").read_bytes() for at in (folder, wine.drive_d / "drives")]
    expect(maps[0] == maps[1], "the maps differ")


def reserved_names_are_refused_or_changed(wine: Wine) -> None:
    folder = wine.library("reserved")
    for out in ("con", "out/NUL/deep"):
        expect_refusal(wine.roomsmith(folder, "export", "rooms/pits", *PNG, "-o", out), "devices")
    expect_refusal(wine.roomsmith(folder, "sheet", "rooms/pits", "-o", "aux.png"), "devices")
    expect_refusal(wine.roomsmith(folder, "sheet", "rooms/pits", "-o", "ab:c.png"), "cannot hold")
    (folder / "vaults.des").write_text("NAME: con\nMAP\nxxx\nx.x\nxxx\nENDMAP\n")
    expect_done(wine.roomsmith(folder, "import", "vaults.des", "-l", "crawl", "-o", "new"))
    made = [at.name for at in (folder / "new").rglob("*.room")]
    expect(made and "con.room" not in made, f"it made {made}")


def outputs_that_differ_in_case_clash(wine: Wine) -> None:
    folder = wine.library("case")
    shutil.copy(folder / "rooms/halls/elbow.room", folder / "rooms/halls/Spiral.room")
    result = wine.roomsmith(folder, "export", "rooms/halls", "rooms/pits", *PNG, "-o", "out")
    expect_refusal(result, "two outputs have this name")
    export = ("export", "rooms/halls", *PNG, "-o", "out", "--prune")
    expect_done(wine.roomsmith(folder, *export))
    (folder / "rooms/halls/Spiral.room").rename(folder / "rooms/halls/spiral.room")
    expect_done(wine.roomsmith(folder, *export))
    names = [at.name.lower() for at in (folder / "out").iterdir()]
    expect(names.count("spiral.png") == 1, "the renamed room lost its picture")


def edits_at_once_take_turns(wine: Wine) -> None:
    folder = wine.library("lock")
    paths = ["rooms", "ROOMS\\halls", "C:\\lock\\rooms", f"Z:{folder}/rooms/halls"]
    gate = threading.Barrier(len(paths))

    def edit(number: int) -> Result:
        gate.wait()
        return wine.roomsmith(folder, "edit", paths[number], "--add-tag", f"editor{number}")

    with ThreadPoolExecutor(len(paths)) as pool:
        for result in pool.map(edit, range(len(paths))):
            expect_done(result)
    for room in (folder / "rooms/halls").iterdir():
        expect(room.read_text().count("editor") == len(paths), f"{room.name} lost an edit")
    expect(not list(folder.rglob(".roomsmith*")), "files were left behind")


def a_read_only_room_stops_the_whole_edit(wine: Wine) -> None:
    folder = wine.library("read-only")
    (folder / "rooms/pits/spiral.room").chmod(0o444)
    expect_refusal(wine.roomsmith(folder, "edit", "rooms/pits", "--add-tag", "never"), "spiral")
    expect(not any("never" in at.read_text() for at in folder.rglob("*.room")), "some were edited")


def watching_follows_changes(wine: Wine) -> None:
    folder = wine.library("watch")
    halls, out = folder / "rooms/halls", folder / "out/halls"
    with wine.started("roomsmith", folder, "export", "rooms", *PNG, "-o", "out", "-w", "--prune"):
        wait_for("the first export", lambda: list(out.parent.glob(".roomsmith-export*")))
        chapel = (out / "chapel.png").read_bytes()
        shutil.copy(halls / "chapel.room", halls / "elbow.room")
        wait_for("a changed room", lambda: (out / "elbow.png").read_bytes() == chapel)
        (halls / "new").mkdir()
        (halls / "chapel.room").rename(halls / "new/ä.room")
        wait_for("a room in a new folder", (out / "new/ä.png").exists)
        wait_for("pruning", lambda: not (out / "chapel.png").exists())


CHECKS = [
    a_sheet_is_kept_however_it_is_spelled,
    wildcards_are_expanded_in_paths_only,
    drives_are_told_apart,
    reserved_names_are_refused_or_changed,
    outputs_that_differ_in_case_clash,
    edits_at_once_take_turns,
    a_read_only_room_stops_the_whole_edit,
    watching_follows_changes,
]
