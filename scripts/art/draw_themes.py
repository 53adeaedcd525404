#!/usr/bin/python3
"""Draws the sheets of the bundled themes: draw_themes.py [NAME]..."""

import sys
from pathlib import Path

import dungeon
import forest
import station
import temple

THEMES = {
    "dungeon": dungeon.draw,
    "forest": forest.draw,
    "station": station.draw,
    "temple": temple.draw,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or THEMES:
        if name not in THEMES:
            sys.exit(f"error: no theme is called {name}; choose from {', '.join(THEMES)}")
        THEMES[name]().save(Path(__file__).resolve().parents[2] / "themes" / name)
