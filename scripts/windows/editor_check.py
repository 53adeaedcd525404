"""Drives the editor under Wine with the mouse and the keyboard, and reads the files it writes."""

import re
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageChops, ImageGrab
from wine import ROOT, Wine, expect, wait_for

Point = tuple[int, int]
CORNER, MIDDLE, FAR_CORNER = (450, 300), (620, 400), (780, 520)
FIRST_KIND, FIRST_CARD = (1135, 229), (390, 270)
USER = "users/*"
TRASH = "home/.local/share/Trash/files"
DRAFTS = f"{USER}/AppData/Local/roomsmith/drafts/*/*.json"


class Editor:
    def __init__(self, wine: Wine) -> None:
        self.wine = wine

    def screen(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.wine.environment["DISPLAY"])

    def settle(self) -> None:
        """Waits until little on the screen moves. Carets blink, and some tiles are animated."""
        shown = [self.screen()]

        def is_still() -> bool:
            time.sleep(1)
            shown.append(self.screen())
            return moved_share(shown.pop(0), shown[0]) < 0.01

        wait_for("the screen to settle", is_still)

    def do(self, *words: object) -> None:
        subprocess.check_call(["xdotool", *map(str, words)], env=self.wine.environment)
        self.settle()

    def show(self, what: str, *words: object) -> None:
        """Does something that changes much of the screen, and keeps a picture of the result."""
        before = self.screen()
        if words:
            self.do(*words)
        try:
            wait_for(what, lambda: moved_share(before, self.screen()) > 0.05)
            self.settle()
        finally:
            self.keep(what)

    def keep(self, what: str) -> None:
        folder = self.wine.work / "screenshots"
        folder.mkdir(exist_ok=True)
        number = len(list(folder.iterdir())) + 1
        self.screen().save(folder / f"{number:02}-{what.replace(' ', '-')}.png")

    def click(self, place: Point) -> None:
        self.do("mousemove", *place, "sleep", 0.3, "click", 1)

    def drag(self, start: Point, end: Point) -> None:
        self.do("mousemove", *start, "sleep", 0.3, "mousedown", 1)
        self.do("mousemove", *end)
        self.do("mouseup", 1)


def moved_share(a: Image.Image, b: Image.Image) -> float:
    unmoved = ImageChops.difference(a, b).convert("L").histogram()[0]
    return float(1 - unmoved / (a.width * a.height))


@contextmanager
def editor_in(wine: Wine, what: str, *arguments: str) -> Iterator[Editor]:
    """The editor is killed at the end of the block."""
    editor = Editor(wine)
    with wine.started("roomsmith-editor", wine.drive_c, *arguments):
        try:
            wait_for("the window", lambda: editor.screen().getcolors(1000) is None)
            editor.settle()
            editor.keep(what)
            yield editor
        except Exception:
            editor.keep("failure")
            raise
    wait_for("the window to go", lambda: editor.screen().getcolors(1000))


def it_has_an_icon_and_no_console(wine: Wine) -> None:
    program = (wine.package / "roomsmith-editor.exe").read_bytes()
    header = struct.unpack_from("<I", program, 0x3C)[0]
    expect(struct.unpack_from("<H", program, header + 92)[0] == 2, "it is a console program")
    listed = subprocess.check_output(["wrestool", "-l", wine.package / "roomsmith-editor.exe"])
    expect(b"group_icon" in listed, "it has no icon")


def a_first_room_is_painted_saved_exported_played_and_recovered(wine: Wine) -> None:
    with editor_in(wine, "first start") as editor:
        found = list(wine.drive_c.glob(f"{USER}/Documents/Roomsmith/My rooms"))
        expect(found, "the first library is not in Documents")
        library = found[0]
        room = library / "wine-cellar.room"
        editor.show("the name", "key", "ctrl+n")
        editor.do("type", "Wine cellar")
        editor.show("an empty room", "key", "Return")
        wait_for("the new room's file", room.exists)
        editor.drag(CORNER, FAR_CORNER)
        editor.click((MIDDLE[0], CORNER[1]))
        editor.click((MIDDLE[0], FAR_CORNER[1]))
        editor.do("key", "b", "5")
        editor.click((MIDDLE[0] + 80, MIDDLE[1]))
        editor.do("key", "a")
        editor.click(FIRST_KIND)
        editor.click(MIDDLE)
        editor.keep("painted")
        editor.do("key", "ctrl+s")
        wait_for("the save", lambda: "+" in room.read_text())
        saved = room.read_bytes()
        expect(saved.count(b"+") == 2 and b"\r" not in saved, f"it saved {saved!r}")
        expect(re.search(rb"^object", saved, re.M), f"no object is in {saved!r}")

        before = editor.screen()
        editor.show("export", "key", "ctrl+e")
        editor.do("key", "Return")
        wait_for("the export", (library / "export/.roomsmith-export").exists)
        again = wine.work / "exported-on-linux"
        subprocess.check_call([ROOT / "build/roomsmith", "export", library, "-qo", again])
        pictures = [(at / "wine-cellar.png").read_bytes() for at in (library / "export", again)]
        expect(pictures[0] == pictures[1], "the export differs from Linux's")
        wait_for("the dialog to close", lambda: moved_share(before, editor.screen()) < 0.2)
        editor.keep("exported")
        editor.show("play", "key", "F5")
        before = editor.screen()
        editor.do("key", "Down", "Down")
        wait_for("the player to walk", lambda: moved_share(before, editor.screen()) > 0.005)
        editor.keep("played")

        editor.show("the room again", "key", "alt+2")
        editor.do("key", "b", "3")
        editor.click((MIDDLE[0] - 80, MIDDLE[1]))
        wait_for("a draft", lambda: any("~" in at.read_text() for at in wine.drive_c.glob(DRAFTS)))
    expect(room.read_bytes() == saved, "the room changed with no save")
    with editor_in(wine, "recovered") as editor:
        editor.do("key", "ctrl+s")
        wait_for("the recovered pit", lambda: "~" in room.read_text())
        editor.show("the library", "key", "alt+1")
        rooms = set(library.rglob("*.room"))
        editor.click(FIRST_CARD)
        editor.do("key", "Delete")
        wait_for("a room in the trash", lambda: list(wine.work.glob(f"{TRASH}/*.room")))
        expect(len(rooms - set(library.rglob("*.room"))) == 1, "the room is still there")
        editor.keep("trashed")
        editor.do("key", "ctrl+z")
        wait_for("the room to come back", lambda: set(library.rglob("*.room")) == rooms)


CHECKS = [
    it_has_an_icon_and_no_console,
    a_first_room_is_painted_saved_exported_played_and_recovered,
]
