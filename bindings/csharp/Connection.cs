namespace Trowel;

/// <summary>The room's end of a game's own transport, from <see cref="Room.Connect"/>. Dispose of it when the transport closes.</summary>
public sealed unsafe class Connection : IDisposable
{
    private static readonly trowel_link s_link = new()
    {
        send = Callbacks.AddressOf<trowel_link_send>(OnSend),
        close = Callbacks.AddressOf<trowel_link_close>(OnClose),
        backlog = Callbacks.AddressOf<trowel_link_backlog>(OnBacklog),
    };

    private readonly Room _room;
    private readonly MessageSender _send;
    private readonly ulong _id;
    private IntPtr _user;

    internal Connection(Room room, PlayerId player, MessageSender send)
    {
        (_room, _send, _user) = (room, send, room.Targets.Add(this));
        ulong id = 0;
        Status status = trowel_room_connect(room.Handle, player, s_link with { user = _user }, &id);
        _id = id;
        if (status != Status.Ok)
        {
            Forget();
        }
        Check(status);
    }

    /// <summary>The room has ended the connection, for this cause. Close the transport once all that was sent has gone.</summary>
    public event Action<string>? Closed;

    /// <summary>It has ended, for whatever cause.</summary>
    internal event Action? Ended;

    /// <summary>How many sent bytes are still queued, as the game last said. While there are many, the room delays what can wait.</summary>
    public int Backlog { get; set; }

    /// <summary>Gives the room a message, unless the connection has ended. It may be called from within a callback.</summary>
    public void Receive(ReadOnlySpan<byte> message)
    {
        if (_user == IntPtr.Zero)
        {
            return;
        }
        fixed (byte* first = &Spans.StartOf(message))
        {
            Check(trowel_room_receive(_room.Handle, _id, first, (nuint)message.Length));
        }
    }

    public void Dispose()
    {
        if (_user != IntPtr.Zero)
        {
            Status status = trowel_room_disconnect(_room.Handle, _id);
            Forget();
            Check(status);
            Ended?.Invoke();
        }
    }

    internal void Close(string cause)
    {
        Dispose();
        Closed?.Invoke(cause);
    }

    private static Connection Of(IntPtr user) => CallbackTargets.Of<Connection>(user);

    [MonoPInvokeCallback(typeof(trowel_link_send))]
    private static void OnSend(IntPtr user, byte* message, nuint size) => Callbacks.Run(
        (user, message: (IntPtr)message, size),
        static given => Of(given.user)._send(new ReadOnlySpan<byte>((byte*)given.message, (int)given.size)));

    [MonoPInvokeCallback(typeof(trowel_link_close))]
    private static void OnClose(IntPtr user, byte* cause) => Callbacks.Run((user, cause: (IntPtr)cause), static given =>
    {
        Connection connection = Of(given.user);
        connection.Forget();
        connection.Ended?.Invoke();
        connection.Closed?.Invoke(Utf8.Read((byte*)given.cause)!);
    });

    [MonoPInvokeCallback(typeof(trowel_link_backlog))]
    private static nuint OnBacklog(IntPtr user) => (nuint)Callbacks.Ask(user, static user => Math.Max(Of(user).Backlog, 0), 0);

    private void Forget()
    {
        _room.Targets.Remove(_user);
        _user = IntPtr.Zero;
    }
}
