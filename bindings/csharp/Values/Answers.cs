namespace Trowel;

/// <summary>Why an edit is refused: an ordinary answer, which a player can be shown. A refused edit changes nothing.</summary>
/// <param name="reason">A status from <see cref="Status.Invalid"/> to <see cref="Status.Unsupported"/>.</param>
/// <param name="detail">The cause, of up to 64 characters.</param>
public readonly struct Refusal(Status reason, string detail = "")
{
    public Status Reason { get; } = reason;

    public string Detail { get; } = detail;

    public override string ToString() => string.IsNullOrEmpty(Detail) ? $"{Reason}" : $"{Reason}: {Detail}";
}

/// <summary>The answer to an edit.</summary>
public readonly struct Outcome
{
    internal Outcome(Refusal? refusal, ObjectId id) => (Refusal, Id) = (refusal, id);

    public bool Ok => Refusal == null;

    public Refusal? Refusal { get; }

    /// <summary>The first object or area that the edit made. A replica's is provisional, until the room answers.</summary>
    public ObjectId Id { get; }

    public override string ToString() => Refusal?.ToString() ?? "Ok";
}

/// <summary>What a hook, a verb or a procedure answers. A refusal and an outcome both convert to one.</summary>
public readonly struct Verdict
{
    private Verdict(Status status, string? detail) => (Status, Detail) = (status, detail);

    /// <summary>Objects to nothing, and leaves the edit to the game file's rules.</summary>
    public static Verdict Pass => default;

    /// <summary>Overrules the game file's rules of access. Only <see cref="WorldOwner.CheckAccess"/> may answer this.</summary>
    public static Verdict Allow => new(Status.Allow, null);

    internal Status Status { get; }

    internal string? Detail { get; }

    public static implicit operator Verdict(Refusal refusal) => new(refusal.Reason, refusal.Detail);

    public static implicit operator Verdict(Outcome outcome) => outcome.Refusal is Refusal refusal ? refusal : Pass;
}

/// <summary>Makes edits that are carried out whole, or with a refusal not at all.</summary>
public delegate Verdict Procedure();

/// <summary>Takes a message of Trowel's protocol, which is valid only during the call.</summary>
public delegate void MessageSender(ReadOnlySpan<byte> message);
