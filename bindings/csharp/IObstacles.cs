namespace Trowel;

/// <summary>
/// An engine's own queries, so that builders aim at its meshes and terrain, and are stopped by them. They must not report
/// Trowel's own objects, nor call Trowel. Directions are of unit length, and a distance may be infinite. Of a hit, only the
/// distance and the normal are read.
/// </summary>
public interface IObstacles
{
    /// <summary>The distance to the first surface that the ray enters, and its normal.</summary>
    Hit? CastRay(Ray3 ray, double maxDistance);

    /// <summary>Whether the solid touches or overlaps anything.</summary>
    bool Overlaps(Solid solid);

    /// <summary>How far the solid goes before it touches something, and the normal of that surface. It starts clear of everything.</summary>
    Hit? Sweep(Solid solid, Vec3 direction, double maxDistance);
}
