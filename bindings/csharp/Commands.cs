namespace Trowel;

/// <summary>
/// The edits that one asker can make. In a room, an outcome that is ok is done and saved. In a replica it is predicted and
/// sent. Within a paying hook, a verb or a procedure, a room's edits are consequences.
/// </summary>
public readonly unsafe struct Commands
{
    private readonly NativeHandle? _handle;
    private readonly trowel_asker _asker;

    internal Commands(NativeHandle handle, trowel_asker asker)
    {
        _handle = handle;
        _asker = asker;
    }

    /// <summary>The same commands, only judged: for the colour of a ghost. They change nothing.</summary>
    public Commands Dry => new(_handle!, trowel_dry(_asker));

    public Outcome PlacePart(Part part) => PlaceParts(new ReadOnlySpan<Part>(&part, 1));

    /// <summary>Places all the parts or none. Their ids run on from the outcome's.</summary>
    public Outcome PlaceParts(ReadOnlySpan<Part> parts)
    {
        using var use = Hold();
        ObjectId made;
        fixed (Part* first = &Spans.StartOf(parts))
        {
            return OutcomeOf(trowel_place_parts(_asker, first, (nuint)parts.Length, &made), &made);
        }
    }

    public Outcome PlacePiece(Piece piece)
    {
        using var use = Hold();
        ObjectId made;
        return OutcomeOf(trowel_place_piece(_asker, &piece, &made), &made);
    }

    public Outcome PlaceFreePiece(string name, Spot spot, string? variant = null)
    {
        using var use = Hold();
        ObjectId made;
        return OutcomeOf(trowel_place_free_piece(_asker, name, variant, spot, &made), &made);
    }

    /// <summary>Moves a piece that stands, or takes one out of storage.</summary>
    public Outcome MovePiece(ObjectId id, Cell cell, int turns)
    {
        using var use = Hold();
        return OutcomeOf(trowel_move_piece(_asker, id, cell, turns));
    }

    /// <summary>Moves a free piece that stands, or takes one out of storage.</summary>
    public Outcome MovePiece(ObjectId id, Spot spot)
    {
        using var use = Hold();
        return OutcomeOf(trowel_move_free_piece(_asker, id, spot));
    }

    /// <summary>Takes a piece out of storage, and refuses one that stands.</summary>
    public Outcome RetrievePiece(ObjectId id, Cell cell, int turns)
    {
        using var use = Hold();
        return OutcomeOf(trowel_retrieve_piece(_asker, id, cell, turns));
    }

    /// <summary>Takes a free piece out of storage, and refuses one that stands.</summary>
    public Outcome RetrievePiece(ObjectId id, Spot spot)
    {
        using var use = Hold();
        return OutcomeOf(trowel_retrieve_free_piece(_asker, id, spot));
    }

    public Outcome Translate(ReadOnlySpan<ObjectId> ids, Vec3 offset)
    {
        using var use = Hold();
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            return OutcomeOf(trowel_translate(_asker, first, (nuint)ids.Length, offset));
        }
    }

    /// <summary>Turns objects about a pivot, anticlockwise as seen from the tip of the axis.</summary>
    public Outcome Turn(ReadOnlySpan<ObjectId> ids, Vec3 axis, double degrees, Vec3 pivot)
    {
        using var use = Hold();
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            return OutcomeOf(trowel_turn(_asker, first, (nuint)ids.Length, axis, degrees, pivot));
        }
    }

    /// <summary>Moves outward the side of each part that faces a direction.</summary>
    public Outcome Resize(ReadOnlySpan<ObjectId> ids, Vec3 direction, double distance)
    {
        using var use = Hold();
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            return OutcomeOf(trowel_resize(_asker, first, (nuint)ids.Length, direction, distance));
        }
    }

    public Outcome Store(ReadOnlySpan<ObjectId> ids)
    {
        using var use = Hold();
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            return OutcomeOf(trowel_store(_asker, first, (nuint)ids.Length));
        }
    }

    public Outcome Demolish(ReadOnlySpan<ObjectId> ids)
    {
        using var use = Hold();
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            return OutcomeOf(trowel_demolish(_asker, first, (nuint)ids.Length));
        }
    }

    /// <summary>Sets properties of parts, and the variant and the sign of pieces.</summary>
    public Outcome SetProperties(ReadOnlySpan<ObjectId> ids, params Field[] properties)
    {
        using var use = Hold();
        using var memory = new NativeMemoryScope();
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            return OutcomeOf(trowel_set_properties(_asker, first, (nuint)ids.Length, memory.Fields(properties), (nuint)properties.Length));
        }
    }

    /// <summary>Gives each object an attachment, in place of any of that name.</summary>
    public Outcome SetAttachment(ReadOnlySpan<ObjectId> ids, string name, params Field[] fields)
    {
        using var use = Hold();
        using var memory = new NativeMemoryScope();
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            return OutcomeOf(trowel_set_attachment(_asker, first, (nuint)ids.Length, name, memory.Fields(fields), (nuint)fields.Length));
        }
    }

    public Outcome RemoveAttachment(ReadOnlySpan<ObjectId> ids, string name)
    {
        using var use = Hold();
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            return OutcomeOf(trowel_remove_attachment(_asker, first, (nuint)ids.Length, name));
        }
    }

    /// <summary>Opens or shuts a door.</summary>
    public Outcome Use(ObjectId id)
    {
        using var use = Hold();
        return OutcomeOf(trowel_use(_asker, id));
    }

    /// <summary>Uses one of the game's verbs. The arguments are JSON.</summary>
    public Outcome Act(string verb, ObjectId id = ObjectId.None, string? args = null)
    {
        using var use = Hold();
        return OutcomeOf(trowel_act(_asker, verb, id, args));
    }

    /// <summary>Makes an area, or replaces the one with this id.</summary>
    public Outcome SetArea(Area area, ObjectId id = ObjectId.None)
    {
        using var use = Hold();
        ObjectId made;
        return OutcomeOf(trowel_set_area(_asker, id, &area, &made), &made);
    }

    public Outcome SetGuest(ObjectId area, PlayerId guest, bool isAdmitted = true)
    {
        using var use = Hold();
        return OutcomeOf(trowel_set_guest(_asker, area, guest, isAdmitted));
    }

    public Outcome RemoveArea(ObjectId id)
    {
        using var use = Hold();
        return OutcomeOf(trowel_remove_area(_asker, id));
    }

    /// <summary>Sets a trait. Only the game may ask for this, or for any other edit of traits and teams.</summary>
    public Outcome SetTrait(Holder holder, string name, long number) => SetTrait(holder, null, name, number, null);

    public Outcome SetTrait(Holder holder, string name, string text) => SetTrait(holder, null, name, 0, text);

    public Outcome SetTeamTrait(string team, string name, long number) => SetTrait(Holder.World, team, name, number, null);

    public Outcome SetTeamTrait(string team, string name, string text) => SetTrait(Holder.World, team, name, 0, text);

    /// <summary>Adds to a trait that is a number. One that is missing counts as 0.</summary>
    public Outcome AddTrait(Holder holder, string name, long amount)
    {
        using var use = Hold();
        return OutcomeOf(trowel_add_trait(_asker, holder, name, amount));
    }

    /// <summary>Takes a trait back to its default.</summary>
    public Outcome RemoveTrait(Holder holder, string name)
    {
        using var use = Hold();
        return OutcomeOf(trowel_set_trait(_asker, holder, name, null));
    }

    /// <summary>Puts a player in a team, or with null in none.</summary>
    public Outcome SetTeam(PlayerId player, string? team)
    {
        using var use = Hold();
        return OutcomeOf(trowel_set_team(_asker, player, team));
    }

    /// <summary>Takes health from pieces. Only the game may ask for this.</summary>
    public Outcome Damage(ReadOnlySpan<ObjectId> ids, long amount)
    {
        using var use = Hold();
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            return OutcomeOf(trowel_damage(_asker, first, (nuint)ids.Length, amount));
        }
    }

    /// <summary>Takes health from every piece within a radius. Only the game may ask for this.</summary>
    public Outcome Damage(Vec3 position, double radius, long amount)
    {
        using var use = Hold();
        return OutcomeOf(trowel_damage_within(_asker, position, radius, amount));
    }

    public Outcome Repair(ObjectId id)
    {
        using var use = Hold();
        return OutcomeOf(trowel_repair(_asker, id));
    }

    public Outcome Upgrade(ObjectId id, string name)
    {
        using var use = Hold();
        return OutcomeOf(trowel_upgrade(_asker, id, name));
    }

    public Outcome Undo()
    {
        using var use = Hold();
        return OutcomeOf(trowel_undo(_asker));
    }

    public Outcome Redo()
    {
        using var use = Hold();
        return OutcomeOf(trowel_redo(_asker));
    }

    /// <summary>Calls the procedure, whose edits are carried out whole or not at all. As a player's, they are one step of undo.</summary>
    public Outcome Batch(Procedure procedure)
    {
        using var use = Hold();
        return OutcomeOf(trowel_batch(_asker, Callbacks.NumberedProcedure, Callbacks.NumberOf(procedure)));
    }

    /// <summary>Runs one line of JSON as <c>trowel run</c> takes it, for any other operation. The reply is JSON too.</summary>
    public Outcome Run(string line, out string reply)
    {
        using var use = Hold();
        byte* text;
        Outcome outcome = OutcomeOf(trowel_run(_asker, line, &text));
        reply = Utf8.Read(text)!;
        return outcome;
    }

    private Outcome SetTrait(Holder holder, string? team, string name, long number, string? text)
    {
        using var use = Hold();
        using var memory = new NativeMemoryScope();
        var trait = new trowel_named_trait { name = memory.Text(name), number = number, text = memory.Text(text) };
        return OutcomeOf(trowel_set_named_trait(_asker, holder, team, &trait));
    }

    private HandleUse Hold() => new(_handle ?? throw new InvalidOperationException("These commands are of no room or replica"));
}
