// Usage: SealDoors.exe FOLDER. N.tmx there is 0.tmx with a wall on each door whose bit is set in N.
// Sealing those doors of 0.tmx, in either order, must give its tiles and colliders.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Xml;
using SuperTiled2Unity;
using UnityEngine;
using UnityEngine.Tilemaps;

static class SealDoors
{
    const float PixelsPerUnit = 4;

    static IEnumerable<XmlElement> All(XmlNode node, string path) => node.SelectNodes(path).Cast<XmlElement>();

    static float Number(string text) => text == "" ? 0 : float.Parse(text, CultureInfo.InvariantCulture);

    static float Number(XmlElement element, string name) => Number(element.GetAttribute(name));

    static T Child<T>(Component parent) where T : Component, new()
    {
        var child = new GameObject("");
        child.transform.SetParent(parent.transform, false);
        return child.AddComponent<T>();
    }

    static void ImportTiles(Tilemap tilemap, XmlElement layer)
    {
        var ids = layer["data"].InnerText.Split(',').Select(uint.Parse).ToArray();
        var width = (int)Number(layer, "width");
        foreach (var at in Enumerable.Range(0, ids.Length).Where(at => ids[at] != 0))
        {
            var cell = new Vector3Int(at % width, -(at / width), 0);
            tilemap.cells[cell] = ids[at];
            tilemap.SetTileFlags(cell, TileFlags.LockAll);
        }
    }

    static void ImportCollider(PolygonCollider2D collider, XmlElement shape)
    {
        float width = Number(shape, "width"), height = Number(shape, "height");
        var corners = shape["polygon"]?.GetAttribute("points").Split(' ', ',').Select(Number).ToArray()
            ?? new[] { 0, 0, width, 0, width, height, 0, height };
        collider.points = Enumerable.Range(0, corners.Length / 2).Select(i => new Vector2(
            (Number(shape, "x") + corners[2 * i]) / PixelsPerUnit,
            -(Number(shape, "y") + corners[2 * i + 1]) / PixelsPerUnit)).ToArray();
        collider.gameObject.layer = LayerMask.NameToLayer(All(shape, "*/*[@name='unity:layer']").Single().GetAttribute("value"));
    }

    // A property reaches only a public field of its name and type.
    static void ImportDoor(RoomsmithDoor door, XmlElement entity)
    {
        var types = new Dictionary<string, Type> { [""] = typeof(string), ["int"] = typeof(int), ["bool"] = typeof(bool) };
        foreach (var property in All(entity, "properties/property"))
        {
            var field = typeof(RoomsmithDoor).GetField(property.GetAttribute("name"));
            if (field != null && field.FieldType == types[property.GetAttribute("type")])
                field.SetValue(door, Convert.ChangeType(property.GetAttribute("value"), field.FieldType));
        }
    }

    static SuperMap Import(string path)
    {
        var file = new XmlDocument();
        file.Load(path);
        var map = new GameObject("").AddComponent<SuperMap>();
        map.m_TileWidth = (int)Number(file["map"], "tilewidth");
        var grid = Child<Grid>(map);
        grid.cellSize.x = map.m_TileWidth / PixelsPerUnit;
        foreach (var layer in All(file, "map/layer[not(@visible='0')]"))
            ImportTiles(Child<Tilemap>(grid), layer);
        foreach (var item in All(file, "map/objectgroup[not(@visible='0')]/object"))
        {
            var id = (uint)Number(item, "gid");
            if (item.GetAttribute("type") == "door")
                ImportDoor(Child<RoomsmithDoor>(grid), item);
            else if (item.ParentNode.Attributes["name"].Value == "colliders")
                ImportCollider(Child<PolygonCollider2D>(grid), item);
            else if (id != 0)
            {
                var held = Child<SuperObject>(grid);
                held.m_TileId = id;
                held.m_SuperTile = new SuperTile { id = id };
            }
        }
        return map;
    }

    static bool Holds(Vector2[] corners, float x, float y) => corners
        .Zip(corners.Skip(1).Concat(corners), (a, b) => (a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
        .Count(crosses => crosses) % 2 == 1;

    // Each tile, and each unit square that a collider covers.
    static HashSet<string> Describe(SuperMap map)
    {
        var facts = new HashSet<string>(map.GetComponentsInChildren<Tilemap>(true).SelectMany((tilemap, layer) =>
            tilemap.cells.Select(cell => $"tile {cell.Value} at {cell.Key.x},{cell.Key.y} on {layer}")));
        foreach (var collider in map.GetComponentsInChildren<PolygonCollider2D>(false))
            for (var y = (int)collider.points.Min(p => p.y) - 1; y <= collider.points.Max(p => p.y); y++)
                for (var x = (int)collider.points.Min(p => p.x); x <= collider.points.Max(p => p.x); x++)
                    if (Holds(collider.points, x + 0.51f, y + 0.52f))
                        facts.Add($"physics layer {collider.gameObject.layer} at {x},{y}");
        return facts;
    }

    static int Main(string[] arguments)
    {
        var count = Directory.GetFiles(arguments[0], "*.tmx").Length;
        for (var mask = 0; mask < count; mask++)
        {
            var wanted = Describe(Import($"{arguments[0]}/{mask}.tmx"));
            foreach (var backwards in new[] { false, true })
            {
                var map = Import($"{arguments[0]}/0.tmx");
                var all = map.GetComponentsInChildren<RoomsmithDoor>(true);
                var chosen = all.Where(door => door.leads_out).Where((door, place) => (mask >> place & 1) == 1).ToList();
                // Sealing twice, or a door within the room, does nothing.
                foreach (var door in (backwards ? Enumerable.Reverse(chosen) : chosen).Concat(chosen).Concat(all.Where(door => !door.leads_out)))
                    door.Seal();
                var faults = Describe(map);
                faults.SymmetricExceptWith(wanted);
                if (all.Any(door => door.IsSealed != chosen.Contains(door) || door.gameObject.activeSelf == door.IsSealed))
                    faults.Add("the wrong doors are sealed");
                if (faults.Count > 0)
                {
                    Console.Error.WriteLine($"{mask}.tmx: {string.Join("; ", faults.Take(8))}");
                    return 1;
                }
            }
        }
        Console.WriteLine($"{count} combinations");
        return 0;
    }
}
