namespace Trowel;

/// <summary>The room's final answer to a command, whose new objects have the real ids that run on from the outcome's.</summary>
public delegate void AnswerHandler(uint sequence, Outcome outcome, int count);

/// <summary>One player's copy of what is near them in a room, with their own edits predicted. It needs no game, since the room sends that.</summary>
public sealed unsafe class Replica : WorldOwner
{
    private static readonly trowel_host s_host = new()
    {
        send = Callbacks.AddressOf<trowel_host_send>(OnSend),
        answered = Callbacks.AddressOf<trowel_host_answered>(OnAnswer),
        welcomed = Callbacks.AddressOf<trowel_host_welcomed>(OnWelcome),
    };

    private static readonly IntPtr s_onText = Callbacks.AddressOf<trowel_text_callback>(OnText);
    private static readonly IntPtr s_onLog = Callbacks.AddressOf<trowel_text_callback>(OnLog);

    private MessageSender? _send;

    public Replica()
    {
        IntPtr replica;
        Status status = trowel_replica_create(s_host with { user = User }, &replica);
        Start(Own(status, replica, trowel_replica_destroy));
    }

    /// <summary>Makes a native client, and is its replica.</summary>
    internal Replica(ClientOptions options, out NativeHandle client)
    {
        IntPtr made;
        Status status = trowel_client_create(s_host with { user = User }, (uint)options, &made);
        client = Own(status, made, trowel_client_destroy);
        client.Owner = this;
        Start(client.Borrow(trowel_client_replica(client)));
    }

    public event AnswerHandler? Answered;

    /// <summary>The room has sent its game, which may differ from the last. The changes of its world follow.</summary>
    public event Action? Welcomed;

    /// <summary>The game has told the player something.</summary>
    public event Action<string>? Told;

    /// <summary>An error in the checks of the game's script. Without a handler, it goes to standard error.</summary>
    public event Action<string>? Logged;

    /// <summary>The player's commands.</summary>
    public Commands Commands => new(Handle, trowel_as_replica(Handle));

    public ReplicaState State
    {
        get
        {
            ReplicaState state;
            Check(trowel_replica_get_state(Handle, &state));
            return state;
        }
    }

    /// <summary>Why connecting again is of no use; otherwise null.</summary>
    public string? DisconnectReason => State.IsDismissed ? LastDetail : null;

    /// <summary>Where to draw the character's feet; null if the player has no character.</summary>
    public Vec3? Feet
    {
        get
        {
            Vec3 feet;
            return Found(trowel_replica_feet(Handle, &feet)) ? feet : null;
        }
    }

    /// <summary>A place where something is built, or the origin if nothing is.</summary>
    public Vec3 Home
    {
        get
        {
            Vec3 home;
            Check(trowel_replica_home(Handle, &home));
            return home;
        }
    }

    /// <summary>The connection that ends with the replica.</summary>
    internal IDisposable? Transport { get; set; }

    /// <summary>Connects to a room in this program, which the game still ticks. Disposing of either end, or of the connection, ends it.</summary>
    public Connection Connect(Room room, PlayerId player)
    {
        Transport?.Dispose();
        Connection connection = room.Connect(player, Receive);
        connection.Ended += Disconnect;
        Transport = connection;
        Connect(connection.Receive);
        return connection;
    }

    /// <summary>To be called when a connection opens. After a lost one, the replica sends again what the room never got.</summary>
    public void Connect(MessageSender send)
    {
        _send = send;
        Check(trowel_replica_connect(Handle));
    }

    /// <summary>Gives the replica a message from the room. It may be called from within a callback.</summary>
    public void Receive(ReadOnlySpan<byte> message)
    {
        fixed (byte* first = &Spans.StartOf(message))
        {
            Check(trowel_replica_receive(Handle, first, (nuint)message.Length));
        }
    }

    /// <summary>To be called when the connection is lost. Unanswered edits go on showing, and new ones are refused.</summary>
    public void Disconnect()
    {
        _send = null;
        if (!IsDisposed)
        {
            Check(trowel_replica_disconnect(Handle));
        }
    }

    /// <summary>Has the room send what is near a point, and the kept objects wherever they are. Ten calls a second are enough.</summary>
    public void Attend(Vec3 focus, ReadOnlySpan<ObjectId> kept = default)
    {
        fixed (ObjectId* first = &Spans.StartOf(kept))
        {
            Check(trowel_replica_attend(Handle, focus, first, (nuint)kept.Length));
        }
    }

    /// <summary>Asks for a character with its feet at this point, or with null for none. A game with a reach allows neither.</summary>
    public void Appear(Vec3? feet)
    {
        Vec3 point = feet.GetValueOrDefault();
        Check(trowel_replica_appear(Handle, feet.HasValue ? &point : null));
    }

    /// <summary>Asks for a character at the game's spawn. It does nothing unless the replica is live.</summary>
    public void Respawn() => Check(trowel_replica_respawn(Handle));

    /// <summary>
    /// To be called each frame. It walks the character along the horizontal part of a way, whose length is the share of full
    /// speed, and in a client it runs the animations. The room hears of the walk at the next Attend. True if another frame is due.
    /// </summary>
    public bool Advance(double seconds, Vec3 way = default, bool jumps = false)
    {
        byte isMoving;
        Check(trowel_replica_advance(Handle, seconds, way, jumps, &isMoving));
        return isMoving != 0;
    }

    /// <summary>For a game with its own character controller: sets where a character's feet are, until the room's next update.</summary>
    public void SetCharacter(PlayerId player, Vec3? feet)
    {
        Vec3 point = feet.GetValueOrDefault();
        Check(trowel_replica_set_character(Handle, player, feet.HasValue ? &point : null));
    }

    private protected override void OnDisposing() => Transport?.Dispose();

    private protected override Status SetNativeHook(HookKind kind, IntPtr hook, IntPtr user) => trowel_replica_set_hook(Handle, kind, hook, user);

    private protected override Status SetNativeScenery(ulong key, Solid* solids, nuint count) => trowel_replica_set_scenery(Handle, key, solids, count);

    private protected override Status SetNativeObstacles(trowel_obstacles* obstacles) => trowel_replica_set_obstacles(Handle, obstacles);

    private protected override Status SetNativeWatcher(trowel_watcher watcher) => trowel_replica_watch(Handle, watcher);

    private static Replica ReplicaOf(IntPtr user) => CallbackTargets.Of<Replica>(user);

    [MonoPInvokeCallback(typeof(trowel_host_send))]
    private static void OnSend(IntPtr user, byte* message, nuint size) => Callbacks.Run(
        (user, message: (IntPtr)message, size),
        static given => ReplicaOf(given.user)._send?.Invoke(new ReadOnlySpan<byte>((byte*)given.message, (int)given.size)));

    [MonoPInvokeCallback(typeof(trowel_host_answered))]
    private static void OnAnswer(IntPtr user, uint sequence, Status status, byte* detail, ObjectId first, nuint count) =>
        Callbacks.Run((user, sequence, status, detail: (IntPtr)detail, first, count), static given =>
        {
            Refusal? refusal = given.status == Status.Ok ? null : new Refusal(given.status, Utf8.Read((byte*)given.detail)!);
            ReplicaOf(given.user).Answered?.Invoke(given.sequence, new Outcome(refusal, given.first), (int)given.count);
        });

    [MonoPInvokeCallback(typeof(trowel_host_welcomed))]
    private static void OnWelcome(IntPtr user) => Callbacks.Run(user, static user => ReplicaOf(user).Welcomed?.Invoke());

    [MonoPInvokeCallback(typeof(trowel_text_callback))]
    private static void OnText(IntPtr user, byte* text) =>
        Callbacks.Run((user, text: (IntPtr)text), static given => ReplicaOf(given.user).Told?.Invoke(Utf8.Read((byte*)given.text)!));

    [MonoPInvokeCallback(typeof(trowel_text_callback))]
    private static void OnLog(IntPtr user, byte* text) => Callbacks.Run(
        (user, text: (IntPtr)text),
        static given => (ReplicaOf(given.user).Logged ?? Console.Error.WriteLine)(Utf8.Read((byte*)given.text)!));

    private void Start(NativeHandle handle)
    {
        Adopt(handle, trowel_replica_world(handle));
        Check(trowel_replica_set_listener(handle, s_onText, User));
        Check(trowel_replica_set_log(handle, s_onLog, User));
    }
}
