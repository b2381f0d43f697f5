using System.Numerics;

namespace Trowel;

/// <summary>
/// Converts between Trowel's right-handed axes and left-handed ones with +y up, such as Unity's, by reversing z. Each
/// method is its own inverse, so the same call converts either way.
/// </summary>
public static class LeftHanded
{
    /// <summary>A point, a direction or a normal. A size needs no converting.</summary>
    public static Vec3 Convert(Vec3 vector) => new(vector.X, vector.Y, -vector.Z);

    public static Quat Convert(Quat rotation) => new(-rotation.X, -rotation.Y, rotation.Z, rotation.W);

    public static Ray3 Convert(Ray3 ray) => new(Convert(ray.Origin), Convert(ray.Direction));

    public static Spot Convert(Spot spot) => new(Convert(spot.Position), Convert(spot.Rotation));

    public static Bounds3 Convert(Bounds3 bounds) =>
        new(new(bounds.Low.X, bounds.Low.Y, -bounds.High.Z), new(bounds.High.X, bounds.High.Y, -bounds.Low.Z));

    /// <summary>A solid, whose shape is then that of the converted model: a wedge rises toward -z.</summary>
    public static Solid Convert(Solid solid) => solid with { Position = Convert(solid.Position), Rotation = Convert(solid.Rotation) };

    public static Hit Convert(Hit hit) => hit with { Point = Convert(hit.Point), Normal = Convert(hit.Normal) };

    public static DragMotion Convert(DragMotion motion) =>
        new() { Rotation = Convert(motion.Rotation), Pivot = Convert(motion.Pivot), Offset = Convert(motion.Offset) };

    /// <summary>The transform of a model that has been converted too. It mirrors nothing that it did not mirror before.</summary>
    public static Matrix4x4 Convert(Matrix4x4 transform) => Reversal * transform * Reversal;

    /// <summary>Converts the instances' transforms in place. Their batch's origin is a point, to be converted as well.</summary>
    public static void Convert(Span<Instance> instances)
    {
        foreach (ref Instance instance in instances)
        {
            instance.Transform = Convert(instance.Transform);
        }
    }

    /// <summary>Converts a list of triangles in place. Their fronts are then clockwise, as a left-handed engine wants them.</summary>
    public static void Convert(Span<ShapeVertex> triangles)
    {
        foreach (ref ShapeVertex vertex in triangles)
        {
            vertex.Position.Z *= -1;
            vertex.Normal.Z *= -1;
        }
        for (int first = 0; first + 2 < triangles.Length; first += 3)
        {
            triangles.Slice(first + 1, 2).Reverse();
        }
    }

    /// <summary>A camera's matrix from the world to clip space, for <see cref="Client.SetView(Matrix4x4, double, double)"/>.</summary>
    public static Matrix4x4 ConvertView(Matrix4x4 worldToClip) => Reversal * worldToClip;

    private static Matrix4x4 Reversal => Matrix4x4.CreateScale(1, 1, -1);
}
