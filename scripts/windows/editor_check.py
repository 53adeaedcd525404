"""Drives the editor under Wine with the mouse and the keyboard, and reads the files it writes."""

import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageChops, ImageGrab
from wine import Wine, expect, wait_for

Point = tuple[int, int]
USER = "users/*"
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


CHECKS = [it_has_an_icon_and_no_console]
