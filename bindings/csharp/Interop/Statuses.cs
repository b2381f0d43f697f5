namespace Trowel;

/// <summary>Turns the library's statuses into values and exceptions.</summary>
internal static unsafe class Statuses
{
    public static string LastDetail => Utf8.Read(trowel_last_detail())!;

    /// <summary>For a call that can only work or be misused.</summary>
    public static void Check(Status status) => Found(status);

    /// <summary>For a query: whether it found something.</summary>
    public static bool Found(Status status)
    {
        Callbacks.Finish();
        return status is Status.Ok or Status.Nothing ? status == Status.Ok : throw ExceptionFor(status);
    }

    /// <summary>For an edit, which may be refused.</summary>
    public static Outcome OutcomeOf(Status status, ObjectId* id = null)
    {
        if (status is > Status.Ok and < Status.Nothing)
        {
            var refusal = new Refusal(status, LastDetail);
            Callbacks.Finish();
            return new Outcome(refusal, ObjectId.None);
        }
        Check(status);
        return new Outcome(null, id == null ? ObjectId.None : *id);
    }

    private static Exception ExceptionFor(Status status) => status switch
    {
        Status.Invalid => new ArgumentException(LastDetail),
        Status.BadFile => new InvalidDataException(LastDetail),
        _ => new InvalidOperationException($"{Utf8.Read(trowel_status_name(status))}: {LastDetail}"),
    };
}
