"""What every theme draws over gates, keys and passages, in its own palette."""

from collections.abc import Callable

from blocks import E, N, S, W
from pixels import CELL, Picture, from_rows, read_grids
from sheet import Sheets

GRIDS = read_grids("overlays")


def mirrored(picture: Picture) -> Picture:
    rows = range(picture.height - 1, -1, -1)
    return from_rows(["".join(picture.at(x, y) for x in range(picture.width)) for y in rows])


def add_overlays(
    sheets: Sheets, wall: Callable[[int], Picture], key: str = "key", way: str = "trapdoor"
) -> None:
    """`wall` draws, for a mask, what a secret door passes for."""
    north = GRIDS["arrow"]
    pictures = {
        "lock": GRIDS["lock"],
        "secret": Picture(ink="k").put(wall(E | W)).put(GRIDS["fracture"]),
        "secret-vertical": Picture(ink="k").put(wall(N | S)).put(GRIDS["fracture"]),
        "one-way-north": north,
        "one-way-east": mirrored(north).transposed(),
        "one-way-south": mirrored(north),
        "one-way-west": north.transposed(),
        "key": GRIDS[key],
        "passage": GRIDS[way],
        "passage-lock": GRIDS[way].copy().put(GRIDS["small-lock"], 4, 4),
        "passage-secret": GRIDS["fracture"],
    }
    sheet = Picture(len(pictures) * CELL, CELL)
    for column, (name, picture) in enumerate(pictures.items()):
        sheet.put(picture, column * CELL, 0)
        sheets.overlays[name] = {"sheet": "overlays", "at": [column, 0]}
    sheets.blocks["overlays"] = sheet
