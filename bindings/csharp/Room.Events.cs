namespace Trowel;

// What a room tells its game.
public sealed unsafe partial class Room
{
    private static readonly IntPtr s_onEvent = Callbacks.AddressOf<trowel_room_listener_event>(OnEvent);
    private static readonly IntPtr s_onMessage = Callbacks.AddressOf<trowel_room_listener_message>(OnMessage);
    private static readonly IntPtr s_onLog = Callbacks.AddressOf<trowel_text_callback>(OnLog);

    private Action<RoomEvent>? _edited;
    private Action<PlayerId, string>? _told;
    private Action<string>? _logged;
    private trowel_room_listener _listener;

    /// <summary>An object has been placed, moved or removed, and that has been saved.</summary>
    public event Action<RoomEvent>? Edited
    {
        add => Listen(_edited += value);
        remove => Listen(_edited -= value);
    }

    /// <summary>The game has told a player something, or with none all of them.</summary>
    public event Action<PlayerId, string>? Told
    {
        add => Listen(_told += value);
        remove => Listen(_told -= value);
    }

    /// <summary>A warning, such as that the palette has lost pieces, or an error of the game's script, or what that prints.</summary>
    public event Action<string>? Logged
    {
        add => Listen(_logged += value);
        remove => Listen(_logged -= value);
    }

    private static Room RoomOf(IntPtr user) => CallbackTargets.Of<Room>(user);

    [MonoPInvokeCallback(typeof(trowel_room_listener_event))]
    private static void OnEvent(IntPtr user, trowel_event* raw) => Callbacks.Run(
        (user, raw: (IntPtr)raw),
        static given => RoomOf(given.user)._edited?.Invoke(Snapshot.Of((trowel_event*)given.raw, default(RoomEvent))));

    [MonoPInvokeCallback(typeof(trowel_room_listener_message))]
    private static void OnMessage(IntPtr user, PlayerId player, byte* text) => Callbacks.Run(
        (user, player, text: (IntPtr)text),
        static given => RoomOf(given.user)._told?.Invoke(given.player, Utf8.Read((byte*)given.text)!));

    [MonoPInvokeCallback(typeof(trowel_text_callback))]
    private static void OnLog(IntPtr user, byte* text) =>
        Callbacks.Run((user, text: (IntPtr)text), static given => RoomOf(given.user)._logged?.Invoke(Utf8.Read((byte*)given.text)!));

    private void Listen(Delegate? handlers)
    {
        trowel_room_listener wanted = _listener with { user = User, message = s_onMessage };
        wanted.@event = _edited == null ? wanted.@event : s_onEvent;
        wanted.warning = _logged == null ? wanted.warning : s_onLog;
        if (handlers != null && !Snapshot.SameBits(wanted, _listener))
        {
            Check(trowel_room_set_log(Handle, wanted.warning, User));
            Check(trowel_room_listen(Handle, wanted));
            _listener = wanted;
        }
    }
}
