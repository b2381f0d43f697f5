namespace Trowel;

/// <summary>The id of an object or an area. A room and its file never reuse one.</summary>
public enum ObjectId : ulong
{
    None,
}

public enum PlayerId : uint
{
    None,
}

public partial struct Part
{
    /// <summary>A grey, anchored part of this solid.</summary>
    public Part(Solid solid)
    {
        this = trowel_default_part();
        Solid = solid;
    }
}

public partial struct Piece
{
    public Piece(string name, Cell cell = default, int turns = 0) => (Name, Cell, Turns) = (name, cell, turns);
}

public unsafe partial struct Area
{
    /// <summary>A copy of the list of guests.</summary>
    public PlayerId[] Guests
    {
        readonly get
        {
            fixed (uint* guests = _guests)
            {
                return new ReadOnlySpan<PlayerId>(guests, (int)Math.Min(GuestCount, Limits.MaxGuests)).ToArray();
            }
        }
        set
        {
            fixed (uint* guests = _guests)
            {
                value.CopyTo(new Span<PlayerId>(guests, Limits.MaxGuests));
            }
            GuestCount = (uint)value.Length;
        }
    }
}

public partial struct Holder
{
    public static Holder World => default;

    public static implicit operator Holder(PlayerId player) => new() { Player = player };

    public static implicit operator Holder(ObjectId id) => new() { Object = id };
}

public readonly partial struct Field
{
    public Field(string name, bool flag) => (Name, Type, Number) = (name, FieldType.Flag, flag ? 1 : 0);

    public Field(string name, double number) => (Name, Type, Number) = (name, FieldType.Number, number);

    public Field(string name, string text) => (Name, Type, Text) = (name, FieldType.Text, text);

    public Field(string name, ReadOnlySpan<double> numbers) => (Name, Type, Numbers) = (name, FieldType.Numbers, new(numbers.ToArray()));

    public Field(string name, Vec3 vector)
        : this(name, [vector.X, vector.Y, vector.Z])
    {
    }
}

public readonly partial struct Ghost
{
    /// <summary>Why the click or the drag would be refused; null if it is allowed.</summary>
    public Refusal? Refusal => Status == Status.Ok ? null : new Refusal(Status, Detail);
}

public readonly partial struct Binding
{
    public Binding(string control, params string[] keys) => (Control, Keys) = (control, new([.. keys]));
}
