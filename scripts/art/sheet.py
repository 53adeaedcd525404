"""A theme's sheets. Saving them also rewrites the "tiles" and "overlays" of its theme.json."""

import json
import re
from pathlib import Path

from pixels import CELL, Palette, Picture

COLUMNS = 16


class Sheets:
    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self.blocks: dict[str, Picture] = {}  # layouts, a sheet each
        self.files: dict[str, str] = {}  # text to write beside the sheets
        self.overlays: dict[str, dict[str, object]] = {}
        self._tiles: dict[str, dict[str, object]] = {}
        self._sheet = Picture(COLUMNS * CELL, 0)
        self._column = self._row = 0

    def add(self, name: str, *frames: Picture, **keys: object) -> None:
        """Puts a tile on tiles.png; `keys` go into its entry."""
        places = [self._place(frame) for frame in frames]
        entry: dict[str, object] = {"sheet": "tiles"}
        entry["frames" if len(places) > 1 else "at"] = places if len(places) > 1 else places[0]
        size = [frames[0].width // CELL, frames[0].height // CELL]
        if size != [1, 1]:
            entry["size"] = size
        self._tiles[name] = entry | keys

    def add_all(self, pictures: dict[str, Picture], names: str = "") -> None:
        for name in names.split() or pictures:
            self.add(name, pictures[name])

    def inherit(self) -> None:
        """Leaves the tiles so far out of theme.json: the theme that it extends names them."""
        self._tiles.clear()

    def new_row(self) -> None:
        self._column, self._row = 0, self._sheet.height // CELL

    def _place(self, picture: Picture) -> list[int]:
        if self._column + picture.width // CELL > COLUMNS:
            self.new_row()
        place = [self._column, self._row]
        self._sheet.height = max(self._sheet.height, self._row * CELL + picture.height)
        self._sheet.put(picture, self._column * CELL, self._row * CELL)
        self._column += picture.width // CELL
        return place

    def save(self, folder: Path) -> None:
        for name, picture in {"tiles": self._sheet, **self.blocks}.items():
            picture.image(self.palette).save(folder / f"{name}.png", optimize=True)
        for name, text in self.files.items():
            (folder / name).write_text(text, encoding="utf-8")
        path = folder / "theme.json"
        text = path.read_text(encoding="utf-8")
        for key, entries in (("tiles", self._tiles), ("overlays", self.overlays)):
            lines = [f'    "{name}": {json.dumps(entry)}' for name, entry in entries.items()]
            if old := re.search(rf'\n  "{key}": \{{.*?\n  \}}', text, flags=re.DOTALL):
                text = text.replace(old[0], f'\n  "{key}": {{\n' + ",\n".join(lines) + "\n  }")
        path.write_text(text, encoding="utf-8")
