"""Runs a recipe in headless Chromium on WebGL, a room at a time, from a server on the loopback."""

import base64
import io
import json
import os
import queue
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image
from trial import HERE, ROOT, Json, Trial, run

PACKAGES = ROOT / ".cache/consumers/node_modules"
# A page runs its recipe and probe, reports, and goes on to the next page.
PAGE = """<!doctype html><meta charset="utf-8"><body>
<script type="importmap">%(imports)s</script>
<script>
const room = %(room)s;
const report = body => fetch("/", {method: "POST", body: JSON.stringify(body)})
  .then(() => location.replace(%(next)s));
addEventListener("error", e => report({error: e.message ?? "a script did not load"}), true);
addEventListener("unhandledrejection", e => report({error: String(e.reason?.stack ?? e.reason)}));
</script>
<script type="module">%(code)s</script>"""
FLAGS = """--headless --use-angle=swiftshader --enable-unsafe-swiftshader --no-first-run
--disable-background-networking --disable-component-update --disable-sync --disable-quic
--mute-audio""".split()


def version(package: str) -> str:
    """Of the package, which is installed first where package.json asks for another."""
    wanted, installed = HERE / "package.json", PACKAGES.parent / "installed.json"
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        PACKAGES.parent.mkdir(parents=True, exist_ok=True)
        (PACKAGES.parent / "package.json").write_bytes(wanted.read_bytes())
        run("npm", "install", "--ignore-scripts", "--no-audit", folder=PACKAGES.parent)
        installed.write_bytes(wanted.read_bytes())
    return str(json.loads((PACKAGES / package / "package.json").read_bytes())["version"])


def picture(url: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))


def write_pages(trial: Trial, site: Path, code: str, imports: dict[str, str]) -> None:
    if not (site / "node_modules").exists():
        (site / "node_modules").symlink_to(PACKAGES)
    paths = {name: f"/node_modules/{path}" for name, path in imports.items()}
    paths["jsdom"] = "data:text/javascript,"  # Excalibur's Tiled plugin uses it only in Node
    for number, room in enumerate(trial.rooms):
        data = trial.expected(room)
        width, height = data["width"] * data["tile_size"][0], data["height"] * data["tile_size"][1]
        page = PAGE % {
            "imports": json.dumps({"imports": paths}),
            "room": json.dumps({"width": width, "height": height}),
            "next": json.dumps(f"{number + 1}.html"),
            "code": trial.code_for(code, room),
        }
        (site / f"{number}.html").write_text(page, encoding="utf-8")


def run_recipe(trial: Trial, site: Path, code: str, imports: dict[str, str]) -> dict[str, Json]:
    """Serves `site`, and returns what `code` passes to report() for each room. `imports` names
    each module's file in node_modules."""
    write_pages(trial, site, code, imports)
    reports: queue.Queue[Json] = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *a: Handler(*a, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    profile = trial.project / f"chromium-{server.server_port}"
    # Chromium does not start as root with its sandbox.
    command = ["chromium", *FLAGS, *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    command += [f"--user-data-dir={profile}", f"http://127.0.0.1:{server.server_port}/0.html"]
    chromium = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    results = {}
    try:
        for room in trial.rooms:
            results[room] = reports.get(timeout=120)
            if "error" in results[room]:
                raise RuntimeError(f"{room}: the recipe failed: {results[room]['error']}")
    finally:
        chromium.terminate()
        chromium.wait()
        server.shutdown()
        server.server_close()
    return results
