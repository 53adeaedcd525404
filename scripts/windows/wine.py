"""A Wine prefix and a display of their own, with the package unzipped in them."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
COMPILER = "x86_64-w64-mingw32-gcc-posix"
PATIENCE = 120
SCREEN = "1400x860"
SETTINGS = rf"""REGEDIT4
[HKEY_LOCAL_MACHINE\Software\Microsoft\Windows NT\CurrentVersion\Fonts]
"Tahoma (TrueType)"="tahoma.ttf"
"Tahoma Bold (TrueType)"="tahomabd.ttf"
[HKEY_LOCAL_MACHINE\System\CurrentControlSet\Control\Keyboard Layouts\00000409]
"Layout File"="kbdus.dll"
[HKEY_CURRENT_USER\Software\Wine]
"Version"="win10"
[HKEY_CURRENT_USER\Software\Wine\WineDbg]
"ShowCrashDialog"=dword:00000000
[HKEY_CURRENT_USER\Software\Wine\Explorer]
"Desktop"="Default"
[HKEY_CURRENT_USER\Software\Wine\Explorer\Desktops]
"Default"="{SCREEN}"
"""


class Failure(Exception):
    """Something did not go as it should."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Failure(what)


def wait_for(what: str, condition: Callable[[], object]) -> None:
    end = time.monotonic() + PATIENCE
    while not condition():
        expect(time.monotonic() < end, f"waited in vain for {what}")
        time.sleep(0.2)


@dataclass
class Result:
    status: int
    out: bytes
    errors: bytes


def run(command: list[str | Path], folder: Path, environment: dict[str, str]) -> Result:
    """The output goes to files, since Wine's own processes would hold a pipe open."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
        status = subprocess.call(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=errors,
            timeout=5 * PATIENCE,
        )
        out.seek(0)
        errors.seek(0)
        return Result(status, out.read(), errors.read())


class Wine:
    """`work` holds the prefix, a home folder, the drive D:, and the package."""

    def __init__(self, work: Path, display: str) -> None:
        self.work = work
        self.drive_c = work / "prefix/drive_c"
        self.drive_d = work / "drive_d"
        self.package = self.drive_c / "Spiele & Räume"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(work / "home"),
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            "WINEPREFIX": str(work / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe=d",
        }

    def set_up(self, package: Path) -> None:
        """Wine 8 lacks the system font in DirectWrite, and a keyboard layout's DLL."""
        self.drive_d.mkdir()
        expect(self.run("wineboot", "-i").status == 0, "Wine did not start")
        (self.work / "prefix/dosdevices/d:").symlink_to(self.drive_d)
        for font in Path("/usr/share/wine/fonts").glob("tahoma*.ttf"):
            shutil.copy(font, self.drive_c / "windows/Fonts")
        keyboard = self.drive_c / "windows/system32/kbdus.dll"
        subprocess.check_call([COMPILER, "-shared", HERE / "keyboard_windows.c", "-o", keyboard])
        (self.drive_c / "settings.reg").write_text(SETTINGS)
        expect(self.run("regedit", "C:\\settings.reg").status == 0, "Wine took no settings")
        self.stop()
        subprocess.check_call(["unzip", "-q", package, "-d", self.work])
        (self.work / package.stem).rename(self.package)

    def stop(self) -> None:
        """Ends the processes of this prefix, and no others."""
        for option in ("-k", "-w"):
            subprocess.call(["wineserver", option], env=self.environment)

    def run(self, *command: str | Path, folder: Path | None = None) -> Result:
        return run(["wine", *command], folder or self.work, self.environment)

    def roomsmith(self, folder: Path, *arguments: str) -> Result:
        return self.run(self.package / "roomsmith.exe", *arguments, folder=folder)

    @contextmanager
    def started(
        self, program: str, folder: Path, *arguments: str
    ) -> Iterator[subprocess.Popen[bytes]]:
        """It is killed at the end of the block. What it prints goes to PROGRAM.log."""
        with open(self.work / f"{program}.log", "ab") as log:
            process = subprocess.Popen(
                ["wine", self.package / f"{program}.exe", *arguments],
                cwd=folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            yield process
        finally:
            process.kill()
            process.wait()

    def library(self, name: str) -> Path:
        """A new folder on C: with copies of the bundled `rooms` and `themes`."""
        shutil.copytree(self.package / "share/roomsmith", self.drive_c / name)
        return self.drive_c / name


@contextmanager
def wine_with(package: Path, work: Path) -> Iterator[Wine]:
    shutil.rmtree(work, ignore_errors=True)
    (work / "home/.local/share").mkdir(parents=True)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{SCREEN}x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as display:
        assert display.stdout
        wine = Wine(work, ":" + display.stdout.readline().decode().strip())
        try:
            wine.set_up(package)
            subprocess.check_call(["wineserver", "-p"], env=wine.environment)
            wine.run("wineboot")
            yield wine
        finally:
            wine.stop()
            display.terminate()
