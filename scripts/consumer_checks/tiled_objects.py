"""Tiled's objects, as its JSON and the loaders give them, turned into what our JSON says."""

import json

from trial import Collider, Entity, Json, Polygon, outline


def corners(item: Json) -> Polygon:
    points = item.get("polygon") or item.get("polyline")
    if points:
        return [(item["x"] + point["x"], item["y"] + point["y"]) for point in points]
    shape = "ellipse" if item.get("ellipse") else "rect"
    return outline(shape, item["x"], item["y"], item.get("width", 0), item.get("height", 0))


def colliders(items: list[Json]) -> list[Collider]:
    return [Collider(item["type"], [corners(item)]) for item in items]


def properties(item: Json) -> dict[str, Json]:
    return {entry["name"]: entry for entry in item.get("properties") or []}


def value(entry: Json, by_id: dict[int, Json], tile_size: list[int]) -> Json:
    plain = entry["value"]
    if entry["type"] == "color":
        return "#" + plain[3:] + plain[1:3].replace("ff", "")
    if entry["type"] == "string" and plain.startswith("["):
        return json.loads(plain)
    if entry["type"] != "object":
        return plain
    target = by_id[plain]
    if target["type"] == "roomsmith:path":
        points = corners(target) if target.get("polyline") else [(target["x"], target["y"])]
        return [[x / tile_size[0] - 0.5, y / tile_size[1] - 0.5] for x, y in points]
    return properties(target).get("roomsmith:id", {"value": target["name"]})["value"]


def entities(items: list[Json], paths: list[Json], tile_size: list[int]) -> list[Entity]:
    by_id, found = {item["id"]: item for item in items + paths}, []
    for item in items:
        xs, ys = zip(*corners(item))
        own = {name: value(entry, by_id, tile_size) for name, entry in properties(item).items()}
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        found.append(Entity(item["type"], *middle, own, (max(xs) - min(xs), max(ys) - min(ys))))
    return found
