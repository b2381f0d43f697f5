namespace Trowel;

/// <summary>A drag of some objects, from <see cref="World.Grab"/>. It changes nothing.</summary>
public sealed class Dragger : IDisposable
{
    private readonly NativeHandle _handle;
    private readonly NativeHandle _world;

    internal Dragger(NativeHandle handle, NativeHandle world) => (_handle, _world) = (handle, world);

    /// <summary>The offset at which the objects would rest. End the drag by giving it to <see cref="Commands.Translate"/>.</summary>
    public unsafe Vec3 Follow(Ray3 ray, double increment = 0.5)
    {
        using var world = new HandleUse(_world);
        Vec3 offset;
        Check(trowel_dragger_follow(_handle, ray, increment, &offset));
        return offset;
    }

    public void Dispose() => _handle.Dispose();
}
