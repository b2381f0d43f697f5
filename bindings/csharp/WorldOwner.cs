namespace Trowel;

/// <summary>
/// What a <see cref="Room"/> and a <see cref="Replica"/> share. Use each from one thread at a time. An event's handler may
/// read the world, but not change it. If one throws, the exception comes out of the call that led to it, once that is complete.
/// </summary>
public abstract unsafe partial class WorldOwner : IDisposable
{
    private static readonly IntPtr s_onHook = Callbacks.AddressOf<trowel_hook>(OnHook);

    private readonly (Hook? Hook, IntPtr User)[] _hooks = new (Hook?, IntPtr)[4];
    private NativeHandle? _worldHandle;
    private IntPtr _obstacles;

    private protected WorldOwner() => User = Targets.Add(this);

    public World World { get; private set; } = null!;

    /// <summary>Judges a player's own commands, at both ends of a move. Give a replica the same checks as its room.</summary>
    public Hook? CheckAccess
    {
        get => HookOf(HookKind.CheckAccess);
        set => SetHook(HookKind.CheckAccess, value);
    }

    /// <summary>Judges whatever will stand, once every other check has passed.</summary>
    public Hook? CheckPlace
    {
        get => HookOf(HookKind.CheckPlace);
        set => SetHook(HookKind.CheckPlace, value);
    }

    internal NativeHandle Handle { get; private set; } = null!;

    internal bool IsDisposed { get; private set; }

    internal CallbackTargets Targets { get; } = new();

    private protected IntPtr User { get; }

    /// <summary>
    /// Replaces a set of the game's own solids, to aim at. Put all that stands still under one key, and each body that moves
    /// under its own. Set them in the room and in each replica.
    /// </summary>
    public void SetScenery(ulong key, ReadOnlySpan<Solid> solids)
    {
        fixed (Solid* first = &Spans.StartOf(solids))
        {
            Check(SetNativeScenery(key, first, (nuint)solids.Length));
        }
    }

    /// <summary>
    /// Sets the engine's own queries, or with null removes them. Solids are shrunk by the skin before the engine sees them, so
    /// that what only touches does not count. Call this again when what they find has changed, to have support worked out anew.
    /// </summary>
    public void SetObstacles(IObstacles? obstacles, double skin = 0.001)
    {
        IntPtr user = obstacles == null ? IntPtr.Zero : Targets.Add(obstacles);
        trowel_obstacles callbacks = ObstacleCallbacks.For(user, skin);
        Replace(ref _obstacles, user, SetNativeObstacles(obstacles == null ? null : &callbacks));
    }

    /// <summary>Frees the native memory, and closes any file. Within a callback, that waits until the call has returned.</summary>
    public void Dispose()
    {
        if (IsDisposed)
        {
            return;
        }
        IsDisposed = true;
        try
        {
            OnDisposing();
        }
        finally
        {
            _worldHandle?.Dispose();
            Handle.Dispose();
        }
        GC.SuppressFinalize(this);
    }

    private protected void Adopt(NativeHandle handle, IntPtr world)
    {
        Handle = handle;
        _worldHandle = handle.Borrow(world);
        Handle.Owner = _worldHandle.Owner = this;
        World = new World(_worldHandle);
    }

    /// <summary>The handle of a new native object, or else the exception of its status.</summary>
    internal NativeHandle Own(Status status, IntPtr pointer, Action<IntPtr> destroy)
    {
        var handle = new NativeHandle(pointer, made =>
        {
            destroy(made);
            Targets.Clear();
        });
        if (handle.IsInvalid)
        {
            Targets.Clear();
            Check(status);
        }
        return handle;
    }

    private protected Hook? HookOf(HookKind kind) => _hooks[(int)kind].Hook;

    private protected void SetHook(HookKind kind, Hook? hook)
    {
        IntPtr user = hook == null ? IntPtr.Zero : Targets.Add(Tuple.Create(this, hook));
        Replace(ref _hooks[(int)kind].User, user, SetNativeHook(kind, hook == null ? IntPtr.Zero : s_onHook, user));
        _hooks[(int)kind].Hook = hook;
    }

    /// <summary>Keeps a callback's new target in place of its old one, if the library has taken it.</summary>
    private protected void Replace(ref IntPtr kept, IntPtr given, Status status)
    {
        Targets.Remove(status == Status.Ok ? kept : given);
        kept = status == Status.Ok ? given : kept;
        Check(status);
    }

    /// <summary>Ends the connections.</summary>
    private protected abstract void OnDisposing();

    private protected abstract Status SetNativeHook(HookKind kind, IntPtr hook, IntPtr user);

    private protected abstract Status SetNativeScenery(ulong key, Solid* solids, nuint count);

    private protected abstract Status SetNativeObstacles(trowel_obstacles* obstacles);

    private protected abstract Status SetNativeWatcher(trowel_watcher watcher);

    [MonoPInvokeCallback(typeof(trowel_hook))]
    private static Status OnHook(IntPtr user, trowel_edit* edit) => Callbacks.Judge((user, edit: (IntPtr)edit), static given =>
    {
        (WorldOwner owner, Hook hook) = CallbackTargets.Of<Tuple<WorldOwner, Hook>>(given.user);
        return hook(new Edit((trowel_edit*)given.edit, owner.World));
    });
}
