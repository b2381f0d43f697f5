namespace Trowel;

/// <summary>One of a game's own rules. It may query the world. One that throws refuses the edit.</summary>
public delegate Verdict Hook(Edit edit);

/// <summary>What a command does to one object, at the place that it leaves or arrives at. It is valid only during the hook.</summary>
public readonly unsafe ref struct Edit
{
    private readonly trowel_edit* _raw;

    internal Edit(trowel_edit* raw, World world)
    {
        _raw = raw;
        World = world;
    }

    public World World { get; }

    /// <summary>The player who asks, or for whom the game acts.</summary>
    public PlayerId Player => _raw->player;

    public Role Role => _raw->role;

    public EditAction Action => _raw->action;

    /// <summary>The object as it stands, or would stand, at this end of the edit.</summary>
    public ref readonly WorldObject Target => ref _raw->@object;

    public Bounds3 Bounds => _raw->bounds;

    /// <summary>The areas that the object reaches into.</summary>
    public ReadOnlySpan<ObjectId> Areas => new(_raw->areas, (int)_raw->area_count);

    /// <summary>Whether some of the object is outside every area.</summary>
    public bool ReachesOutside => _raw->reaches_outside != 0;

    /// <summary>Whether the object arrives at this end of the edit, or else leaves it.</summary>
    public bool IsArriving => _raw->is_arriving != 0;

    /// <summary>Whether the command is an undo or a redo, which reverses its own payments.</summary>
    public bool IsReversal => _raw->is_reversal != 0;

    /// <summary>Whether the object is a free piece that is moved or stored only because of what it rests on.</summary>
    public bool IsCarried => trowel_edit_is_carried(_raw) != 0;

    /// <summary>This edit's place among the command's edits.</summary>
    public int Index => (int)_raw->index;

    /// <summary>How many edits the command has.</summary>
    public int Count => (int)_raw->count;

    /// <summary>Adds to a trait, from a paying hook. It is taken back if the command is refused.</summary>
    public Outcome AddTrait(Holder holder, string name, long amount) =>
        OutcomeOf(trowel_transaction_add_trait(_raw->transaction, holder, name, amount));
}
