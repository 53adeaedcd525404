"""Runs whole processes in a scratch folder, and times them."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import inputs

ROOT = Path(__file__).resolve().parent.parent
PEER_TOOLS = ROOT.parent / "shared" / "tools"
OUT = "<a new, empty folder>"
Command = Sequence[str | Path]


@dataclass
class Row:
    work: str
    measured: str
    target: str = ""
    holds: str = ""


def verdict(holds: bool) -> str:
    return "yes" if holds else "no"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


class Rig:
    def __init__(self, program: Path, scratch: Path, rounds: int) -> None:
        self.program, self.scratch, self.rounds = program, scratch, rounds
        self.folder_count = 0

    def new_folder(self) -> Path:
        """Nothing is deleted between runs: the file system would charge the next run for it."""
        self.folder_count += 1
        folder = self.scratch / f"out-{self.folder_count}"
        folder.mkdir()
        return folder

    def rooms(self, count: int, width: int = 32, height: int = 24) -> Path:
        folder = self.scratch / f"rooms-{count}-{width}x{height}"
        maker = PEER_TOOLS / "make_rooms.py"
        if not folder.exists() and maker.exists() and width * height <= 1024 * 1024:
            self.run([sys.executable, maker, folder, str(count), f"--size={width}x{height}"])
        elif not folder.exists():
            inputs.write_rooms(folder, count, width, height)
        return folder

    def theme(self, rule_count: int = 0) -> Path:
        folder = self.scratch / f"rules-{rule_count}"
        if not folder.exists():
            inputs.write_theme(folder, rule_count)
        return folder

    def export(self, rooms: Path, theme: str | Path, kind: str, out: str | Path = OUT) -> Command:
        return [self.program, "export", rooms, "--theme", theme, "--format", kind, "--out", out]

    def run(self, command: Command) -> float:
        """The seconds from start to exit."""
        words = [self.new_folder() if word == OUT else word for word in command]
        began = time.perf_counter()
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began

    def race(self, *commands: Command) -> list[float]:
        """The best time of each. They take turns, so that a busy moment hits them alike."""
        os.sync()
        rounds = [[self.run(command) for command in commands] for _ in range(self.rounds)]
        return [min(times) for times in zip(*rounds)]

    def peak(self, command: Command) -> tuple[float, float]:
        """Seconds and peak megabytes. GNU time keeps this script's own memory out of the count."""
        report = self.scratch / "peak"
        seconds = self.run(["time", "--format=%M", f"--output={report}", *command])
        return seconds, int(report.read_text()) / 1024

    def tiled(self, rooms: Path) -> float | None:
        """Tiled's best time to re-theme the rooms, without its start-up; None when it is absent."""
        script = PEER_TOOLS / "tiled_baseline.py"
        if not script.exists():
            return None
        times = []
        for _ in range(min(self.rounds, 3)):
            command: Command = [sys.executable, script, "--current", rooms, self.new_folder()]
            lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
            times.append(float(json.loads(lines[-1])["retheme_seconds"]))
        return min(times)
