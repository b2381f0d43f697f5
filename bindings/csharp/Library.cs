namespace Trowel;

/// <summary>What the native library has that belongs to no world.</summary>
public static unsafe class Library
{
    /// <summary>The native library's version, such as "0.2.0".</summary>
    public static string Version => Utf8.Read(trowel_version())!;

    /// <summary>The names of the materials, such as "brick", each at its number.</summary>
    public static ReadOnlyArray<string> Materials { get; } = ReadMaterials();

    /// <summary>
    /// A shape's model, which fills the cube from -0.5 to 0.5: three vertices to a triangle, anticlockwise as seen from
    /// outside.
    /// </summary>
    public static ShapeVertex[] ModelOf(Shape shape)
    {
        ShapeVertex* vertices;
        nuint count;
        Check(trowel_shape_model(shape, &vertices, &count));
        return new ReadOnlySpan<ShapeVertex>(vertices, (int)count).ToArray();
    }

    private static ReadOnlyArray<string> ReadMaterials()
    {
        List<string> names = [];
        while (Utf8.Read(trowel_material_name(names.Count)) is string name)
        {
            names.Add(name);
        }
        return new([.. names]);
    }
}
