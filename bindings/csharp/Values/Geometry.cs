using System.Numerics;

namespace Trowel;

// What the generated structs of trowel.h have besides their fields.

public partial struct Vec3
{
    public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

    public static implicit operator Vec3(Vector3 vector) => new(vector.X, vector.Y, vector.Z);

    public static explicit operator Vector3(Vec3 vector) => new((float)vector.X, (float)vector.Y, (float)vector.Z);

    public static Vec3 operator +(Vec3 left, Vec3 right) => new(left.X + right.X, left.Y + right.Y, left.Z + right.Z);

    public static Vec3 operator -(Vec3 left, Vec3 right) => new(left.X - right.X, left.Y - right.Y, left.Z - right.Z);

    public static Vec3 operator *(Vec3 vector, double factor) => new(vector.X * factor, vector.Y * factor, vector.Z * factor);

    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
}

public partial struct Quat
{
    public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

    public static Quat Identity => new(0, 0, 0, 1);

    public static implicit operator Quat(Quaternion rotation) => new(rotation.X, rotation.Y, rotation.Z, rotation.W);

    public static explicit operator Quaternion(Quat rotation) => new((float)rotation.X, (float)rotation.Y, (float)rotation.Z, (float)rotation.W);
}

public partial struct Cell
{
    public Cell(int x, int y, int z) => (X, Y, Z) = (x, y, z);

    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
}

public partial struct Pixel
{
    public Pixel(double x, double y) => (X, Y) = (x, y);
}

public partial struct Ray3
{
    public Ray3(Vec3 origin, Vec3 direction) => (Origin, Direction) = (origin, direction);
}

public partial struct Bounds3
{
    public Bounds3(Vec3 low, Vec3 high) => (Low, High) = (low, high);
}

public partial struct Spot
{
    public Spot(Vec3 position, Quat rotation) => (Position, Rotation) = (position, rotation);
}

public partial struct Solid
{
    /// <summary>A solid that is not turned.</summary>
    public Solid(Vec3 position, Vec3 size, Shape shape = Shape.Block) => (Position, Size, Rotation, Shape) = (position, size, Quat.Identity, shape);
}
