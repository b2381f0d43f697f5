namespace Trowel;

/// <summary>Passes the library's queries on to a <see cref="WorldOwner"/>'s obstacles. An overlap test that throws blocks the edit.</summary>
internal static unsafe class ObstacleCallbacks
{
    private static readonly trowel_obstacles s_callbacks = new()
    {
        cast_ray = Callbacks.AddressOf<trowel_obstacles_cast_ray>(OnCastRay),
        overlaps = Callbacks.AddressOf<trowel_obstacles_overlaps>(OnOverlaps),
        sweep = Callbacks.AddressOf<trowel_obstacles_sweep>(OnSweep),
    };

    public static trowel_obstacles For(IntPtr user, double skin) => s_callbacks with { user = user, skin = skin };

    private static IObstacles Of(IntPtr user) => CallbackTargets.Of<IObstacles>(user);

    private static byte Give(Hit? found, Hit* hit)
    {
        *hit = found.GetValueOrDefault();
        return found.HasValue ? (byte)1 : (byte)0;
    }

    [MonoPInvokeCallback(typeof(trowel_obstacles_cast_ray))]
    private static byte OnCastRay(IntPtr user, Ray3* ray, double most, Hit* hit) =>
        Give(Callbacks.Ask((user, ray: *ray, most), static given => Of(given.user).CastRay(given.ray, given.most), null), hit);

    [MonoPInvokeCallback(typeof(trowel_obstacles_overlaps))]
    private static byte OnOverlaps(IntPtr user, Solid* solid) =>
        Callbacks.Ask((user, solid: *solid), static given => Of(given.user).Overlaps(given.solid), true) ? (byte)1 : (byte)0;

    [MonoPInvokeCallback(typeof(trowel_obstacles_sweep))]
    private static byte OnSweep(IntPtr user, Solid* solid, Vec3* way, double most, Hit* hit) =>
        Give(Callbacks.Ask((user, solid: *solid, way: *way, most), static given => Of(given.user).Sweep(given.solid, given.way, given.most), null), hit);
}
