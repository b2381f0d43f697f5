namespace Trowel;

// What is in the player's hand, and what is done to the selection.
public sealed unsafe partial class Client
{
    /// <summary>How the tools for pieces behave.</summary>
    public PieceOptions PieceOptions
    {
        get
        {
            PieceOptions options;
            Check(trowel_client_piece_options(_handle, &options));
            return options;
        }
        set => Check(trowel_client_set_piece_options(_handle, &value));
    }

    /// <summary>Switches tool. One that the game has no use for is ignored.</summary>
    public void SetTool(EditorTool tool) => Check(trowel_client_set_tool(_handle, tool));

    /// <summary>Takes a piece of the palette in hand.</summary>
    public void HoldNew(string name, string? variant = null) => Check(trowel_client_hold_new(_handle, name, variant));

    /// <summary>Takes a stored piece in hand. Once it is down, the next like it follows.</summary>
    public Outcome HoldStored(ObjectId id) => OutcomeOf(trowel_client_hold_stored(_handle, id));

    /// <summary>Takes a blueprint in hand, as soon as its objects have been fetched.</summary>
    public Outcome HoldBlueprint(string name) => OutcomeOf(trowel_client_hold_blueprint(_handle, name));

    /// <summary>Sets the variant of the piece in hand.</summary>
    public void SetVariant(string? variant) => Check(trowel_client_set_variant(_handle, variant));

    /// <summary>Sets the height above which the pointer passes through what is built, or with null ends the cut.</summary>
    public void SetCut(double? height)
    {
        double value = height.GetValueOrDefault();
        Check(trowel_client_set_cut(_handle, height.HasValue ? &value : null));
    }

    /// <summary>Changes properties of the part that is built, such as "size", and settings such as "build_increment".</summary>
    public Outcome ChangeSettings(params Field[] settings)
    {
        using var memory = new NativeMemoryScope();
        return OutcomeOf(trowel_client_change_settings(_handle, memory.Fields(settings), (nuint)settings.Length));
    }

    /// <summary>Selects exactly these objects.</summary>
    public void Select(ReadOnlySpan<ObjectId> ids)
    {
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            Check(trowel_client_select(_handle, first, (nuint)ids.Length));
        }
    }

    /// <summary>Sets the selection's properties. With <paramref name="suggests"/>, it only shows as a ghost what that would do.</summary>
    public Outcome SetProperties(ReadOnlySpan<Field> properties, bool suggests = false)
    {
        using var memory = new NativeMemoryScope();
        return OutcomeOf(trowel_client_set_properties(_handle, memory.Fields(properties.ToArray()), (nuint)properties.Length, suggests));
    }

    /// <summary>Adds a row of copies of the selection, with a gap between each and the next.</summary>
    public Outcome Repeat(Vec3 direction, int count, double gap = 0, bool suggests = false) =>
        OutcomeOf(trowel_client_repeat(_handle, direction, count, gap, suggests));

    public Outcome Align(Alignment alignment, bool suggests = false) => OutcomeOf(trowel_client_align(_handle, alignment, suggests));

    /// <summary>Moves, turns or resizes the selection, as the tool's handle on that axis would.</summary>
    public Outcome Adjust(Axis axis, double amount) => OutcomeOf(trowel_client_adjust(_handle, axis, amount));

    /// <summary>Moves the selection as one, so that its middle has this coordinate.</summary>
    public Outcome CenterOn(Axis axis, double coordinate) => OutcomeOf(trowel_client_center_on(_handle, axis, coordinate));

    /// <summary>Scales the selection as one, until its bounds are this long.</summary>
    public Outcome ScaleTo(Axis axis, double length) => OutcomeOf(trowel_client_scale_to(_handle, axis, length));

    /// <summary>Mirrors the paste in hand, or else the selection.</summary>
    public Outcome Mirror(Axis axis) => OutcomeOf(trowel_client_mirror(_handle, axis));

    /// <summary>Makes a group of the selection. With <paramref name="nests"/>, the groups in it are kept within the new one.</summary>
    public Outcome Group(string? name = null, bool nests = false) => OutcomeOf(trowel_client_group(_handle, name, nests));

    public Outcome SaveBlueprint(string name) => OutcomeOf(trowel_client_save_blueprint(_handle, name));

    /// <summary>Sets the point that the selection turns, scales and mirrors about, or with null goes back to its middle.</summary>
    public void SetPivot(Vec3? pivot)
    {
        Vec3 point = pivot.GetValueOrDefault();
        Check(trowel_client_set_pivot(_handle, pivot.HasValue ? &point : null));
    }

    /// <summary>Writes on the piece that <see cref="ClientState.Writing"/> is about, or with null leaves it as it was.</summary>
    public Outcome FinishWriting(string? text) => OutcomeOf(trowel_client_finish_writing(_handle, text));
}
