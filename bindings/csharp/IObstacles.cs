namespace Trowel;

/// <summary>
/// An engine's own queries, so that builders aim at its meshes and terrain, and are stopped by them. They must not report
/// Trowel's own objects, nor call Trowel. Directions are of unit length, and a distance may be infinite. Of a hit, only the
/// distance and the normal are read.
/// </summary>
public interface IObstacles
{
    Hit? CastRay(Ray ray, double maxDistance);

    bool Overlaps(Solid solid);

    /// <summary>How far the solid goes before it touches something, and the normal of that surface.</summary>
    Hit? Sweep(Solid solid, Vec3 direction, double maxDistance);
}
