#!/usr/bin/python3
"""Has Phaser draw TMJ exports in headless Chromium, and compares its pictures with our PNGs.

It needs Debian's chromium and npm, and fetches Phaser from npm unless --phaser names a copy.
"""

import argparse
import base64
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops

ROOT = Path(__file__).resolve().parent.parent
PAGE = """<!doctype html><meta charset="utf-8"><body><script src="phaser.js"></script><script>
const rooms = %s, theme = %s;
new Phaser.Game({
  type: Phaser.CANVAS, width: 1, height: 1, pixelArt: true, transparent: true, banner: false,
  audio: {noAudio: true}, fps: {forceSetTimeOut: true},
  scene: {
    preload() {
      this.load.image("tiles", `tilesets/${theme}.png`);
      rooms.forEach(room => this.load.tilemapTiledJSON(room, `${room}.tmj`));
    },
    create() {
      const results = rooms.map(room => {
        const map = this.make.tilemap({key: room});
        const tiles = map.addTilesetImage(theme, "tiles");
        const size = [map.widthInPixels, map.heightInPixels];
        const texture = this.textures.addDynamicTexture(`room ${room}`, ...size);
        for (const layer of map.layers.filter(layer => layer.visible))
          texture.draw(map.createLayer(layer.name, tiles).setSkipCull(true));
        const count = name => map.getObjectLayer(name).objects.length;
        return [texture.canvas.toDataURL(), count("colliders"), count("entities")];
      });
      document.body.textContent = `RESULTS${JSON.stringify(results)}END`;
      this.game.destroy(true);
    },
  },
});
</script>"""


def draw_in_phaser(folder: Path, theme: str, rooms: list[str]) -> list[tuple[str, int, int]]:
    page = folder / "page.html"
    page.write_text(PAGE % (json.dumps(rooms), json.dumps(theme)), encoding="utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--allow-file-access-from-files"]
    flags += ["--disable-background-networking", "--virtual-time-budget=5000", "--dump-dom"]
    command = ["chromium", *flags, f"--user-data-dir={folder / 'profile'}", page.as_uri()]
    run = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)
    found = re.search(r"RESULTS(\[.*\])END", run.stdout)
    if not found:
        sys.exit(f"Phaser drew nothing:\n{run.stderr}")
    return [(picture, colliders, entities) for picture, colliders, entities in json.loads(found[1])]


def compare(folder: Path) -> bool:
    index = json.loads((folder / "library.index.json").read_bytes())
    theme = index["theme"]
    rooms = [entry["file"].removesuffix(".json") for entry in index["rooms"]]
    worst, lost = 0, 0
    for room, (picture, *counts) in zip(rooms, draw_in_phaser(folder, theme, rooms), strict=True):
        theirs = Image.open(io.BytesIO(base64.b64decode(picture.partition(",")[2])))
        ours = Image.open(folder / f"{room}.png")
        both = (image.convert("RGBA").convert("RGBa") for image in (ours, theirs))
        worst = max(worst, max(ImageChops.difference(*both).tobytes()))
        data = json.loads((folder / f"{room}.json").read_bytes())
        lost += counts != [len(data["colliders"]), len(data["entities"])]
    print(f"{theme}: {len(rooms)} rooms, pixels off by at most {worst}/255, {lost} lost objects")
    # A browser rounds translucent pixels its own way.
    return worst <= 2 and lost == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", nargs="?", type=Path, default=ROOT / "rooms")
    parser.add_argument("--theme", action="append", help="every bundled one unless told")
    parser.add_argument("--phaser", type=Path, help="a phaser.js")
    options = parser.parse_args()
    themes = options.theme or sorted(path.parent for path in ROOT.glob("themes/*/theme.json"))
    with tempfile.TemporaryDirectory(prefix="roomsmith-phaser-") as scratch:
        if not options.phaser:
            subprocess.run(["npm", "install", "--prefix", scratch, "phaser@3.90.0"], check=True)
        phaser = options.phaser or Path(scratch, "node_modules/phaser/dist/phaser.js")
        results = []
        for number, theme in enumerate(themes):
            folder = Path(scratch, str(number))
            export = [ROOT / "build" / "roomsmith", "export", options.library, "--quiet"]
            subprocess.run([*export, "-t", theme, "-f", "tmj,png,json", "-o", folder], check=True)
            shutil.copy(phaser, folder / "phaser.js")
            results.append(compare(folder))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
