using System.Runtime.InteropServices;

namespace Trowel;

/// <summary>The server's side of a world: it has the authoritative copy, and accepts or refuses every edit.</summary>
public sealed unsafe partial class Room : WorldOwner
{
    private static readonly IntPtr s_onVerb = Callbacks.AddressOf<trowel_verb>(OnVerb);
    private static readonly IntPtr s_onTimer = Callbacks.AddressOf<trowel_procedure>(OnTimer);

    private readonly Dictionary<string, IntPtr> _verbs = [];

    /// <summary>Makes a room. It throws <c>InvalidDataException</c> if the game has mistakes, or the file cannot be used.</summary>
    /// <param name="game">The text of a game.toml, or null for flat ground and no pieces.</param>
    /// <param name="path">A world's file, which is made if it is missing. With null, nothing is saved.</param>
    /// <param name="options">What else the room does.</param>
    public Room(string? game = null, string? path = null, RoomOptions options = RoomOptions.None)
    {
        IntPtr room;
        Status status = trowel_room_create(game, path == null ? null : Utf8.Whole(path), (uint)options, &room);
        NativeHandle handle = Own(status, room, trowel_room_destroy);
        Adopt(handle, trowel_room_world(handle));
    }

    /// <summary>The game's own commands, which skip the checks of reach and access.</summary>
    public Commands Commands => new(Handle, trowel_as_game(Handle));

    /// <summary>Is called just after an object has been put down. Take payment here.</summary>
    public Hook? OnPlace
    {
        get => HookOf(HookKind.OnPlace);
        set => SetHook(HookKind.OnPlace, value);
    }

    /// <summary>Is called just before an object is stored or demolished.</summary>
    public Hook? OnRemove
    {
        get => HookOf(HookKind.OnRemove);
        set => SetHook(HookKind.OnRemove, value);
    }

    /// <summary>The commands of a player, judged in full.</summary>
    public Commands As(PlayerId player) => new(Handle, trowel_as_player(Handle, player));

    /// <summary>The game's own commands, with a player who pays and is credited.</summary>
    public Commands For(PlayerId player) => new(Handle, trowel_for_player(Handle, player));

    /// <summary>Adds a player, or gives the player of that name the role and lets them back in if they were removed.</summary>
    public PlayerId Join(string name, Role role = Role.Member)
    {
        PlayerId player;
        Check(trowel_room_join(Handle, Utf8.Whole(name), role, &player));
        return player;
    }

    /// <summary>Sets where a character's feet are, or with null removes it. Reach is measured from there.</summary>
    public void SetCharacter(PlayerId player, Vec3? feet)
    {
        Vec3 point = feet.GetValueOrDefault();
        Check(trowel_room_set_character(Handle, player, feet.HasValue ? &point : null));
    }

    /// <summary>Sets what carries out one of the verbs that the game declares. Null leaves it to the game's script.</summary>
    public void SetVerb(string name, Func<VerbCall, Verdict>? verb)
    {
        IntPtr user = verb == null ? IntPtr.Zero : Targets.Add(verb);
        IntPtr kept = _verbs.GetValueOrDefault(name);
        Replace(ref kept, user, trowel_room_set_verb(Handle, name, verb == null ? IntPtr.Zero : s_onVerb, user));
        _verbs[name] = kept;
    }

    /// <summary>Has a procedure called whenever the game's clock reaches a multiple of these seconds. Add timers before clients connect.</summary>
    public void Every(double seconds, Procedure procedure) => Check(trowel_room_every(Handle, seconds, s_onTimer, Targets.Add(procedure)));

    /// <summary>From within a paying hook, a verb or a procedure: calls this one once that edit is complete.</summary>
    public void Defer(Procedure procedure) => Check(trowel_defer(Handle, Callbacks.NumberedProcedure, Callbacks.NumberOf(procedure)));

    /// <summary>Gives the room the text of the Lua script that its game names. Set the room's own verbs first.</summary>
    public void SetScript(string source) => Check(trowel_room_set_script(Handle, source));

    /// <summary>Replaces the game with a changed one. Replicas stay connected, and are sent it.</summary>
    public void SetGame(string game) => Check(trowel_room_set_game(Handle, game));

    /// <summary>The whole world as a script, for a game that keeps its own saves.</summary>
    public string Save()
    {
        byte* script;
        Check(trowel_room_save_script(Handle, &script));
        return Marshal.PtrToStringUTF8((IntPtr)script);
    }

    /// <summary>Plays a script, such as one from <see cref="Save"/> or a game's starter.jsonl, until a line fails.</summary>
    public void Play(string script) => Check(trowel_room_play_script(Handle, script));

    /// <summary>Admits a replica that plays as this player, whom the caller has authenticated. Messages must arrive whole and in order.</summary>
    public Connection Connect(PlayerId player, MessageSender send) => new(this, player, send);

    /// <summary>Updates the room's replicas, and runs the game's clock. Call it about 25 times a second, with the time in seconds
    /// by any clock that never goes back.</summary>
    public void Tick(double now) => Check(trowel_room_tick(Handle, now));

    /// <summary>Moves the game's clock on by this many ticks, whatever the time, and runs the timers that are due.</summary>
    public void Step(int ticks) => Check(trowel_room_step(Handle, (nuint)ticks));

    private protected override void OnDisposing()
    {
        foreach (Connection connection in Targets.All.OfType<Connection>().ToArray())
        {
            connection.Close("The room has been disposed of");
        }
    }

    private protected override Status SetNativeHook(HookKind kind, IntPtr hook, IntPtr user) => trowel_room_set_hook(Handle, kind, hook, user);

    private protected override Status SetNativeScenery(ulong key, Solid* solids, nuint count) => trowel_room_set_scenery(Handle, key, solids, count);

    private protected override Status SetNativeObstacles(trowel_obstacles* obstacles) => trowel_room_set_obstacles(Handle, obstacles);

    private protected override Status SetNativeWatcher(trowel_watcher watcher) => trowel_room_watch(Handle, watcher);

    [MonoPInvokeCallback(typeof(trowel_verb))]
    private static Status OnVerb(IntPtr user, trowel_verb_call* call) => Callbacks.Judge(
        (user, call: (IntPtr)call),
        static given => CallbackTargets.Of<Func<VerbCall, Verdict>>(given.user)(Snapshot.Of((trowel_verb_call*)given.call, default(VerbCall))));

    [MonoPInvokeCallback(typeof(trowel_procedure))]
    private static Status OnTimer(IntPtr user) => Callbacks.Judge(user, static user => CallbackTargets.Of<Procedure>(user)());
}
