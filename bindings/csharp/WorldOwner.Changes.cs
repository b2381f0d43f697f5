namespace Trowel;

// The events by which a game draws its world. One that has no handler costs nothing.
public abstract unsafe partial class WorldOwner
{
    private static readonly trowel_watcher s_watcher = new()
    {
        @object = Callbacks.AddressOf<trowel_watcher_object>(OnObject),
        area = Callbacks.AddressOf<trowel_watcher_area>(OnArea),
        trait = Callbacks.AddressOf<trowel_watcher_trait>(OnTrait),
        player = Callbacks.AddressOf<trowel_watcher_player>(OnPlayer),
    };

    private Action<WorldObject?, WorldObject?>? _objectChanged;
    private Action<ObjectId, Area?, Area?>? _areaChanged;
    private Action<Holder, string>? _traitChanged;
    private Action<PlayerId>? _playerChanged;
    private trowel_watcher _watcher;

    /// <summary>An object as it was, and as it is. What is new has no before, and what is gone no after.</summary>
    public event Action<WorldObject?, WorldObject?>? ObjectChanged
    {
        add => Watch(_objectChanged += value);
        remove => Watch(_objectChanged -= value);
    }

    /// <summary>An area as it was, and as it is.</summary>
    public event Action<ObjectId, Area?, Area?>? AreaChanged
    {
        add => Watch(_areaChanged += value);
        remove => Watch(_areaChanged -= value);
    }

    /// <summary>A trait has changed. A team's is reported for each of its players.</summary>
    public event Action<Holder, string>? TraitChanged
    {
        add => Watch(_traitChanged += value);
        remove => Watch(_traitChanged -= value);
    }

    /// <summary>A player has joined, or has a new role or team.</summary>
    public event Action<PlayerId>? PlayerChanged
    {
        add => Watch(_playerChanged += value);
        remove => Watch(_playerChanged -= value);
    }

    private static WorldOwner Of(IntPtr user) => CallbackTargets.Of<WorldOwner>(user);

    [MonoPInvokeCallback(typeof(trowel_watcher_object))]
    private static void OnObject(IntPtr user, WorldObject* before, WorldObject* after) => Callbacks.Run(
        (user, before: Snapshot.Copy(before), after: Snapshot.Copy(after)),
        static given => Of(given.user)._objectChanged?.Invoke(given.before, given.after));

    [MonoPInvokeCallback(typeof(trowel_watcher_area))]
    private static void OnArea(IntPtr user, ObjectId id, Area* before, Area* after) => Callbacks.Run(
        (user, id, before: Snapshot.Copy(before), after: Snapshot.Copy(after)),
        static given => Of(given.user)._areaChanged?.Invoke(given.id, given.before, given.after));

    [MonoPInvokeCallback(typeof(trowel_watcher_trait))]
    private static void OnTrait(IntPtr user, Holder holder, byte* name) => Callbacks.Run(
        (user, holder, name: (IntPtr)name),
        static given => Of(given.user)._traitChanged?.Invoke(given.holder, Utf8.Read((byte*)given.name)!));

    [MonoPInvokeCallback(typeof(trowel_watcher_player))]
    private static void OnPlayer(IntPtr user, PlayerId player) =>
        Callbacks.Run((user, player), static given => Of(given.user)._playerChanged?.Invoke(given.player));

    /// <summary>The library goes on calling for an event whose handlers have gone, so that one may remove itself.</summary>
    private void Watch(Delegate? handlers)
    {
        trowel_watcher wanted = _watcher with { user = User };
        wanted.@object = _objectChanged == null ? wanted.@object : s_watcher.@object;
        wanted.area = _areaChanged == null ? wanted.area : s_watcher.area;
        wanted.trait = _traitChanged == null ? wanted.trait : s_watcher.trait;
        wanted.player = _playerChanged == null ? wanted.player : s_watcher.player;
        if (handlers != null && !Snapshot.SameBits(wanted, _watcher))
        {
            Check(SetNativeWatcher(wanted));
            _watcher = wanted;
        }
    }
}
