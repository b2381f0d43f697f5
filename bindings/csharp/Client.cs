using System.Numerics;

namespace Trowel;

/// <summary>
/// A replica, with the editor that works on it and all that there is to draw. Each frame, forward the view and the input,
/// call <see cref="Replica.Advance"/>, and then take what has changed.
/// </summary>
/// <remarks>
/// A key is named by its place, as a browser's KeyboardEvent.code is ("KeyR", "Space"), or is "MouseLeft", "MouseMiddle",
/// "MouseRight" or "Touch". A control is what a key does, such as "rotate".
/// </remarks>
public sealed unsafe partial class Client : IDisposable
{
    private readonly NativeHandle _handle;

    public Client(ClientOptions options = ClientOptions.None)
    {
        Replica = new Replica(options, out _handle);
        Explorer = new Explorer(_handle);
    }

    /// <summary>The client's connection, hooks, character and commands.</summary>
    public Replica Replica { get; }

    public World World => Replica.World;

    public Explorer Explorer { get; }

    /// <summary>Has the room send what is near a point, and shows others what the player has in hand. Ten calls a second are enough.</summary>
    public void Attend(Vec3 focus) => Check(trowel_client_attend(_handle, focus));

    /// <summary>Sets the camera. The matrix is view times projection, as System.Numerics multiplies them.</summary>
    public void SetView(Matrix4x4 worldToClip, double width, double height)
    {
        Span<double> numbers = stackalloc double[16];
        for (int index = 0; index < numbers.Length; index++)
        {
            numbers[index] = ((float*)&worldToClip)[index];
        }
        SetView(numbers, width, height);
    }

    /// <summary>Sets the camera by 16 numbers: projection times view, column by column, with depth from -1 to 1.</summary>
    public void SetView(ReadOnlySpan<double> worldToClip, double width, double height)
    {
        fixed (double* first = &Spans.StartOf(worldToClip[..16]))
        {
            Check(trowel_client_set_view(_handle, first, width, height));
        }
    }

    /// <summary>Moves the pointer, whose pixels count right and down from the viewport's top left corner.</summary>
    public void MovePointer(Pixel pixel, bool isTouch = false) => Check(trowel_client_move_pointer(_handle, pixel, isTouch));

    /// <summary>While the cursor is captured, the aim is from the middle of the viewport.</summary>
    public void SetCursorCaptured(bool isCaptured) => Check(trowel_client_set_cursor_captured(_handle, isCaptured));

    /// <summary>A key or a button has gone down, or repeats. With <paramref name="extends"/>, as for shift, a click adds to the selection.</summary>
    public Outcome Press(string key, bool extends = false) => OutcomeOf(trowel_client_press(_handle, key, extends));

    public Outcome Release(string key) => OutcomeOf(trowel_client_release(_handle, key));

    /// <summary>Triggers a control, as a button on the screen does.</summary>
    public Outcome Work(string control) => OutcomeOf(trowel_client_work(_handle, control));

    /// <summary>Does one of the things that no control does, such as what Escape or Ctrl+Z would.</summary>
    public Outcome Perform(EditorAction action) => OutcomeOf(trowel_client_perform(_handle, action));

    /// <summary>Whether a finger that comes down at this pixel works the tool. Otherwise dragging it moves the camera.</summary>
    public bool CapturesTouch(Pixel pixel)
    {
        byte captures;
        Check(trowel_client_captures_touch(_handle, pixel, &captures));
        return captures != 0;
    }

    /// <summary>What shows at a pixel.</summary>
    public Hit? Pick(Pixel pixel)
    {
        Hit hit;
        return Found(trowel_client_pick(_handle, pixel, &hit)) ? hit : null;
    }

    /// <summary>Every control with its keys. Each connection starts from the game's.</summary>
    public ReadOnlyArray<Binding> GetBindings()
    {
        using var use = new HandleUse(_handle);
        trowel_binding* bindings;
        nuint count;
        Check(trowel_client_bindings(_handle, &bindings, &count));
        return Snapshot.ReadAll(bindings, count, default(ReadOnlyArray<Binding>));
    }

    /// <summary>Applies all the bindings, or is refused if a key is unknown or would work two controls.</summary>
    public Outcome Bind(params Binding[] bindings)
    {
        using var memory = new NativeMemoryScope();
        trowel_binding* raw = memory.Array<trowel_binding>(bindings.Length);
        for (int index = 0; index < bindings.Length; index++)
        {
            ReadOnlyArray<string> keys = bindings[index].Keys;
            raw[index] = new() { control = memory.Text(bindings[index].Control), keys = (byte**)memory.Array<IntPtr>(keys.Count) };
            foreach (string key in keys)
            {
                raw[index].keys[raw[index].key_count++] = memory.Text(key);
            }
        }
        return OutcomeOf(trowel_client_bind(_handle, raw, (nuint)bindings.Length));
    }

    public void Dispose()
    {
        Replica.Dispose();
        _handle.Dispose();
    }
}
