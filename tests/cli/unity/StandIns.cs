// The few parts of Unity and SuperTiled2Unity that RoomsmithDoor.cs uses, so that Mono can run it.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class HideInInspector : Attribute { }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Vector3Int
    {
        public int x, y, z;
        public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Matrix4x4 { public uint flips; }

    public static class LayerMask
    {
        public static int NameToLayer(string name) => Array.IndexOf(new[] { "Default", "Walls", "Pits", "Obstacles" }, name);
    }

    public class GameObject
    {
        public readonly List<Component> components = new List<Component>();
        public readonly Transform transform;
        public int layer;
        public bool activeSelf = true;

        public GameObject(string name) { transform = AddComponent<Transform>(); }
        public void SetActive(bool active) => activeSelf = active;

        public T AddComponent<T>() where T : Component, new()
        {
            components.Add(new T { gameObject = this });
            return (T)components.Last();
        }
    }

    public class Component
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;

        IEnumerable<T> Own<T>(bool inactive) => gameObject.components.OfType<T>().Where(_ => inactive || gameObject.activeSelf);

        public T[] GetComponentsInParent<T>(bool inactive) =>
            Own<T>(inactive).Concat(transform.parent?.GetComponentsInParent<T>(inactive) ?? new T[0]).ToArray();

        public T[] GetComponentsInChildren<T>(bool inactive) =>
            Own<T>(inactive).Concat(transform.children.SelectMany(child => child.GetComponentsInChildren<T>(inactive))).ToArray();
    }

    public class Transform : Component
    {
        public readonly List<Transform> children = new List<Transform>();
        public Transform parent;
        public void SetParent(Transform to, bool keepPlace) { parent = to; to.children.Add(this); }
    }

    public class MonoBehaviour : Component { }
    public class Grid : Component { public Vector2 cellSize; }
    public class PolygonCollider2D : Component { public Vector2[] points; }
}

namespace UnityEngine.Tilemaps
{
    public enum TileFlags { None, LockAll }

    // A cell keeps its matrix when it gets another tile, and a locked one takes no new matrix.
    public class Tilemap : Component
    {
        public readonly Dictionary<Vector3Int, uint> cells = new Dictionary<Vector3Int, uint>();
        readonly HashSet<Vector3Int> locked = new HashSet<Vector3Int>();

        public void SetTile(Vector3Int cell, SuperTiled2Unity.SuperTile tile)
        {
            uint old;
            cells.TryGetValue(cell, out old);
            cells.Remove(cell);
            if (tile != null)
                cells[cell] = tile.id | old & 0xE0000000;
        }

        public void SetTileFlags(Vector3Int cell, TileFlags flags)
        {
            locked.Remove(cell);
            if (flags == TileFlags.LockAll)
                locked.Add(cell);
        }

        public void SetTransformMatrix(Vector3Int cell, Matrix4x4 matrix)
        {
            if (!locked.Contains(cell))
                cells[cell] = cells[cell] & 0x1FFFFFFF | matrix.flips;
        }
    }
}

namespace SuperTiled2Unity
{
    public enum FlipFlags { None = 0, Diagonal = 1, Vertical = 2, Horizontal = 4 }

    public class SuperMap : UnityEngine.MonoBehaviour { public int m_TileWidth; }

    public class SuperObject : UnityEngine.MonoBehaviour
    {
        public uint m_TileId;
        public SuperTile m_SuperTile;
    }

    public class SuperTile
    {
        public uint id;

        public UnityEngine.Matrix4x4 GetTransformMatrix(FlipFlags flags, SuperMap map) => new UnityEngine.Matrix4x4
        {
            flips = (flags.HasFlag(FlipFlags.Horizontal) ? 0x80000000 : 0)
                | (flags.HasFlag(FlipFlags.Vertical) ? 0x40000000u : 0)
                | (flags.HasFlag(FlipFlags.Diagonal) ? 0x20000000u : 0),
        };
    }
}
