// Walls up a door of a room that was exported with `roomsmith export --format unity`.
// Put it on the prefab that replaces the type `door`, and call Seal(). See docs/engines.md.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using SuperTiled2Unity;
using UnityEngine;
using UnityEngine.Tilemaps;

public class RoomsmithDoor : MonoBehaviour
{
    // SuperTiled2Unity fills these from the door's properties of the same names.
    public string facing = "";
    public int width;
    public bool leads_out;
    [HideInInspector] public int sealId;
    [HideInInspector] public string sealSteps = "";

    public bool IsSealed { get; private set; }

    // Puts a wall, with its colliders, in place of a door that leads out, and switches this object off.
    public void Seal()
    {
        if (IsSealed || sealSteps == "")
            return;
        IsSealed = true;
        var map = GetComponentsInParent<SuperMap>(true).First();
        var closed = map.GetComponentsInChildren<RoomsmithDoor>(true).Where(door => door.IsSealed).ToList();
        var ids = new HashSet<int>(closed.Select(door => door.sealId));

        // Tiles between doors depend on which are sealed: steps that need more doors come later, and win.
        var tiles = closed.SelectMany(door => door.Steps("tile"))
            .Where(step => ids.IsSupersetOf(Doors(step)))
            .OrderBy(step => Doors(step).Count());
        foreach (var step in tiles)
            SetTile(map, Number(step[2]), Number(step[3]), Number(step[4]), uint.Parse(step[5], CultureInfo.InvariantCulture));
        foreach (var step in Steps("collider"))
            AddCollider(map, step[1], step.Skip(2).Select(text => float.Parse(text, CultureInfo.InvariantCulture)).ToArray());
        gameObject.SetActive(false);
    }

    // "tile DOOR+DOOR LAYER X Y TILE" and "collider PHYSICS-LAYER X Y X Y ...", between semicolons.
    IEnumerable<string[]> Steps(string verb) =>
        sealSteps.Split(';').Select(step => step.Split(' ')).Where(step => step[0] == verb);

    static IEnumerable<int> Doors(string[] step) => step[1].Split('+').Select(Number);

    static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);

    static void SetTile(SuperMap map, int layer, int x, int y, uint id)
    {
        var tilemap = map.GetComponentsInChildren<Tilemap>(true)[layer];
        var cell = new Vector3Int(x, -y, 0);
        tilemap.SetTile(cell, null);
        if (id == 0)
            return;
        // The unseen layer "seal tiles" holds an object for each tile that a seal needs.
        var tile = map.GetComponentsInChildren<SuperObject>(true).First(held => held.m_TileId == (id & 0x1FFFFFFF)).m_SuperTile;
        tilemap.SetTile(cell, tile);
        tilemap.SetTileFlags(cell, TileFlags.None);
        tilemap.SetTransformMatrix(cell, tile.GetTransformMatrix((FlipFlags)(id >> 29), map));
        tilemap.SetTileFlags(cell, TileFlags.LockAll);
    }

    static void AddCollider(SuperMap map, string physicsLayer, float[] pixels)
    {
        var grid = map.GetComponentsInChildren<Grid>(true).First();
        var unit = grid.cellSize.x / map.m_TileWidth;
        var wall = new GameObject("Seal") { layer = Math.Max(LayerMask.NameToLayer(physicsLayer), 0) };
        wall.transform.SetParent(grid.transform, false);
        var corners = Enumerable.Range(0, pixels.Length / 2).Select(i => new Vector2(pixels[2 * i] * unit, -pixels[2 * i + 1] * unit));
        wall.AddComponent<PolygonCollider2D>().points = corners.ToArray();
    }
}
