#!/usr/bin/python3
"""Draws the pictures of rooms in docs/images with build/roomsmith. Needs the DejaVu fonts."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import blocks
from pixels import CELL, Picture, box, shrunk

ROOT = Path(__file__).resolve().parents[2]
PAPER, TEXT, ORANGE, FLOOR, PIT = "#1d1b26", "#deddda", "#f28c28", "#d4d4d4", "#454545"
GAP, CAPTION = 20, 32
Panel = tuple[str, Image.Image]

PLAIN_ROOM = """\
####+##########
#.........#####
#.S.......#####
#....~~~......#
+....~~~~.....#
#.....~~~..#..+
#..##.........#
#..##.......E.#
#.............#
#########+#####"""
FULL_ROOM = """\
#######++#########
#OO.......##.C.###
#O..S.....##...###
#.........###L####
#...O...O........#
+.............M..#
#.WWW...~~~~.....#
#.WWWW..~~~~~.^^.+
#..WWW...~~~~....#
#.......OO.....E.#
####+#############"""
ROLES_ROOM = """\
###########
#....#....#
#....#..#.#
#.........#
###..###..#
#....###..#
#....###..#
#.........#
###########"""
WALL_ROLES = """north south east west north-west north-east south-west south-east outer-north-west
outer-north-east outer-south-west outer-south-east horizontal vertical end-north end-south end-east
end-west tee-north tee-south tee-east tee-west cross pillar inside default""".split()


def write(image: Image.Image, x: float, y: float, text: str, size: int, ink: str = TEXT) -> None:
    font = ImageFont.truetype("DejaVuSans-Bold.ttf", size)
    ImageDraw.Draw(image).text((x, y), text, ink, font, anchor="mm", align="center", spacing=2)


def enlarged(image: Image.Image, scale: int = 2) -> Image.Image:
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def export(room: str, theme: str | dict[str, object], kind: str, folder: Path, *more: str) -> Path:
    if isinstance(theme, dict):
        (folder / "theme.json").write_text(json.dumps({"format": 1, **theme}), encoding="utf-8")
        theme = str(folder / "theme.json")
    shutil.copy(ROOT / "rooms" / "markers.json", folder)
    shutil.copy(ROOT / "rooms" / "kinds.json", folder)
    (folder / "a.room").write_text(room + "\n", encoding="utf-8")
    command = [str(ROOT / "build" / "roomsmith"), "export", "a.room", "--theme", theme]
    command += ["--format", kind, "--out", "out", *more]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder / "out" / f"a.{kind}"


def finished(room: str, theme: str | dict[str, object], header: str = "seed: 7") -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        picture = export(f"{header}\n---\n{room}", theme, "png", Path(folder))
        return enlarged(Image.open(picture).convert("RGBA"))


def markers(room: str, cell: int = 2 * CELL) -> Image.Image:
    rows = room.split("\n")
    image = Image.new("RGBA", (len(rows[0]) * cell, len(rows) * cell))
    pen = ImageDraw.Draw(image)
    for column, row in box(0, 0, len(rows[0]), len(rows)):
        marker, x, y = rows[row][column], column * cell, row * cell
        ink = {"#": ORANGE, "+": ORANGE, "~": PIT}.get(marker, FLOOR)
        pen.rectangle((x, y, x + cell - 1, y + cell - 1), ink)
        if marker == "+":
            pen.point([(i, j) for i, j in box(x, y, cell, cell) if (i + j) % 16 < 7], "#ffe2c0")
        pen.line(
            [(x, y + cell - 1), (x, y), (x + cell - 1, y)],
            {FLOOR: "#c2c2c2", PIT: "#3b3b3b"}.get(ink, "#dc7a1c"),
        )
        if marker in "SE":
            ink = "#2e9e57" if marker == "S" else "#d0384a"
            pen.rounded_rectangle((x + 3, y + 3, x + cell - 3, y + cell - 3), 6, ink)
            write(image, x + cell / 2 + 1, y + cell / 2, marker, 20, "white")
    return image


def save(name: str, *rows: list[Panel]) -> None:
    widths = [sum(image.width + GAP for _, image in row) + GAP for row in rows]
    heights = [max(image.height for _, image in row) + CAPTION + GAP // 2 for row in rows]
    page = Image.new("RGBA", (max(widths), sum(heights) + GAP // 2), PAPER)
    for i, row in enumerate(rows):
        x, y = GAP + (page.width - widths[i]) // 2, sum(heights[:i]) + CAPTION
        for caption, image in row:
            write(page, x + image.width / 2, y - 14, caption, 15)
            page.alpha_composite(image, (x, y))
            x += image.width + GAP
    page.convert("RGB").save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)


def diagram(masks: blocks.Masks, corners: bool = False, ink: str = "o") -> Image.Image:
    """A layout's block, with the terrain in orange."""

    def paint(mask: int) -> Picture:
        area = blocks.patch(mask, 0.5, 0) if corners else shrunk(blocks.cells(mask), 4)
        return Picture(ink="g").fill(area, ink)

    palette = {"g": "4a4760", "o": ORANGE[1:], "f": "b85a1c"}
    image = enlarged(blocks.block(masks, paint).image(palette))
    lines = [(x, y) for x, y in box(0, 0, *image.size) if x % 32 == 0 or y % 32 == 0]
    ImageDraw.Draw(image).point(lines, PAPER)
    return image


def padded(image: Image.Image, width: int = 140) -> Image.Image:
    left = (image.width - width) // 2
    return image.crop((left, 0, left + width, image.height))


def draw_layouts() -> None:
    a4 = diagram(blocks.A2 + blocks.FACE)
    a4.paste(diagram(blocks.FACE, ink="f"), (0, 6 * CELL))
    first = [("blob47-7x7", diagram(blocks.BLOB)), ("godot-12x4", diagram(blocks.GODOT))]
    second = [
        ("dual-grid-4x4", diagram(blocks.DUAL_GRID, corners=True)),
        ("box-3x3 and inner", diagram(blocks.BOX_WITH_INNER)),
        ("rpgmaker-a2", padded(diagram(blocks.A2))),
        ("rpgmaker-a4", padded(a4)),
        ("rpgmaker-face", padded(diagram(blocks.FACE, ink="f"))),
    ]
    third = [("ring-5x3", diagram(blocks.RING))]
    save("layouts", [*first, ("sides-4x4", diagram(blocks.FOUR_SIDES))], second + third)


def draw_roles() -> None:
    """The labels are the resolver's own answers, from a theme with a tile named for each role."""
    theme: dict[str, object] = {
        "tile_size": [CELL, CELL],
        "sheets": {"any": {"image": str(ROOT / "themes" / "dungeon" / "walls.png")}},
        "tiles": {role: {"at": [i % 12, 4 + i // 12]} for i, role in enumerate(WALL_ROLES)},
        "markers": {"wall": {"roles": {role: role for role in WALL_ROLES}}},
    }
    with tempfile.TemporaryDirectory() as folder:
        room = json.loads(export(ROLES_ROOM, theme, "json", Path(folder)).read_bytes())
    cell = 68
    image = markers(ROLES_ROOM, cell)
    for i, tile in enumerate(room["layers"][-1]["cells"]):
        if tile:
            y, x = divmod(i, room["width"])
            label = room["tiles"][tile - 1]["name"].replace("-", "-\n")
            write(image, (x + 0.5) * cell, (y + 0.5) * cell, label, 11, "#2a1400")
    save("roles", [("Wall roles", image)])


def draw_rules() -> None:
    theme = json.loads((ROOT / "themes" / "dungeon" / "theme.json").read_bytes())
    steps = {
        "Markers only": (),
        "Patterns: shadows": ("shadow",),
        "Spacing: torches": ("torch",),
        "Noise, chance and tags: the rest": ("",),
    }
    kept: tuple[str, ...] = ()
    panels = []
    for caption, prefixes in steps.items():
        kept += prefixes
        step: dict[str, object] = {"extends": "dungeon"}
        for key in ("rules", "stamps"):
            names = [rule["name"] for rule in theme[key]]
            step[key] = [{"name": name, "off": True} for name in names if not name.startswith(kept)]
        panels.append((caption, finished(PLAIN_ROOM, step, "seed: 7\ntags: treasure")))
    save("rules", panels[:2], panels[2:])


def draw_themes() -> None:
    names = ("dungeon", "forest", "station", "temple")
    plain = [(f"--theme {name}", finished(PLAIN_ROOM, name)) for name in names[:3]]
    save("markers-to-themes", [("You paint markers", markers(PLAIN_ROOM)), plain[0]], plain[1:])
    full = [(name, finished(FULL_ROOM, name)) for name in names]
    save("bundled-themes", full[:2], full[2:])


def example(page: str, place: int = 0) -> tuple[str, str]:
    """The header and the grid of a room that a page prints."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    header, grid = re.findall(r"```text\n([^`]*?)\n---\n([^`]*?)\n```", text)[place]
    return header, grid


def draw_room() -> None:
    header, grid = example("rooms.md")
    themed = [(name, finished(grid, name, header)) for name in ("dungeon", "forest")]
    save("room", [("markers", markers(grid)), *themed])


def draw_objects() -> None:
    header, grid = example("objects.md")
    image, cell = enlarged(finished(grid, "dungeon", header)), 4 * CELL
    pen = ImageDraw.Draw(image)
    for kind, left, top, rest in re.findall(r"object: (\w+) ([\d.]+),([\d.]+)(.*)", header):
        x, y = int(float(left) * cell), int(float(top) * cell)
        if size := re.match(r" (\d+)x(\d+)", rest):
            pen.rectangle((x, y, x + int(size[1]) * cell, y + int(size[2]) * cell), None, ORANGE, 3)
        stops = re.findall(r"(\d+),(\d+)", rest)
        pen.line([((int(i) + 0.5) * cell, (int(j) + 0.5) * cell) for i, j in stops], "#cc4444", 3)
        icon = Image.open(ROOT / "rooms" / "icons" / f"{kind}.png").convert("RGBA")
        image.alpha_composite(enlarged(icon, 3), (x + 8, y + 2))
        write(image, x + cell / 2, y + cell - 9, kind, 12, "white")
    save("objects", [("Five objects", image)])


def draw_rolls() -> None:
    header, grid = example("rolls.md")
    part_header, part = example("rolls.md", 1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "part.room").write_text(f"{part_header}\n---\n{part}\n", encoding="utf-8")
        export(f"seed: 1\n{header}\n---\n{grid}", "dungeon", "png", folder, "--rolls", "4")
        files = [(f"seed {seed}", folder / "out" / f"a-{seed}.png") for seed in range(1, 5)]
        panels = [(seed, enlarged(Image.open(file).convert("RGBA"))) for seed, file in files]
    save("rolls", panels[:2], panels[2:])


def draw_checks() -> None:
    """The codes and cells are those that `roomsmith check` gives."""
    panels = []
    for room in (
        "####.####\n#S......#\n#.......+\n#......E#\n#########",
        "########+\n#S......#\n#.......#\n#......E#\n#########",
        "####+####\n#S...~..#\n#....~..#\n#....~.E#\n#########",
    ):
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "a.room").write_text(room + "\n", encoding="utf-8")
            command = [str(ROOT / "build" / "roomsmith"), "check", folder, "--json"]
            problem = json.loads(subprocess.run(command, capture_output=True).stdout)["problems"][0]
        image, x, y = markers(room), problem["x"] * 2 * CELL, problem["y"] * 2 * CELL
        ImageDraw.Draw(image).rectangle((x, y, x + 2 * CELL - 1, y + 2 * CELL - 1), None, "red", 4)
        panels.append((problem["code"], image))
    save("checks", panels)


def draw_export() -> None:
    header, grid = example("rooms.md")
    with tempfile.TemporaryDirectory() as name:
        text, folder = f"{header}\n---\n{grid}", Path(name)
        room = json.loads(export(text, "dungeon", "json", folder).read_bytes())
        whole = export(text, "dungeon", "png", folder, "--split-layers")
        files = {"finished room": whole}
        for layer in ("ground", "shadows", "walls", "decor"):
            files[layer] = whole.with_suffix(f".{layer}.png")
        panels = [(key, enlarged(Image.open(file).convert("RGBA"))) for key, file in files.items()]
    image = Image.new("RGBA", panels[0][1].size, "#6b6880")
    panels = [(key, Image.alpha_composite(image, layer)) for key, layer in panels]
    for collider in room["colliders"]:
        x, y, width, height = (2 * number for number in collider["rect"])
        ink = "#4a8fe7" if collider["kind"] == "pit" else "#d0384a"
        ImageDraw.Draw(image).rectangle((x, y, x + width - 1, y + height - 1), ink, PAPER, 2)
    save("export", panels[:3], [*panels[3:], ("colliders", image)])


if __name__ == "__main__":
    draw_room()
    draw_objects()
    draw_rolls()
    draw_checks()
    draw_export()
    draw_layouts()
    draw_roles()
    draw_rules()
    draw_themes()
