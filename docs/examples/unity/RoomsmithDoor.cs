// Walls up a door of a room that was exported with `roomsmith export --format unity`.
// Put it on the prefab that replaces the type `door`, and call Seal(). See docs/engines.md.
using System;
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
    [HideInInspector] public string sealSteps = "";

    public bool IsSealed { get; private set; }

    // Puts a wall, with its colliders, in place of a door that leads out, and switches this object off.
    public void Seal()
    {
        if (IsSealed || sealSteps == "")
            return;
        IsSealed = true;
        var map = GetComponentsInParent<SuperMap>(true).First();
        var closed = map.GetComponentsInChildren<RoomsmithDoor>(true)
            .Where(door => door.IsSealed).Select(door => door.Steps()[0][1]).ToList();
        var applies = true;
        foreach (var step in Steps())
        {
            if (step[0] == "with")
                applies = step.Skip(1).All(closed.Contains);
            else if (applies && step[0] == "tile")
                SetTile(map, Number(step[1]), Number(step[2]), Number(step[3]), uint.Parse(step[4], CultureInfo.InvariantCulture));
            else if (applies && step[0] == "collider")
                AddCollider(map, step[1], step.Skip(2).Select(text => float.Parse(text, CultureInfo.InvariantCulture)).ToArray());
        }
        gameObject.SetActive(false);
    }

    // Between semicolons: "door NAME", then any of "tile LAYER X Y TILE" and "collider PHYSICS-LAYER X Y X Y ...".
    // The steps after "with NAME NAME ..." count only if those doors are sealed too.
    string[][] Steps() => sealSteps.Split(';').Select(step => step.Split(' ')).ToArray();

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
