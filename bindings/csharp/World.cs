namespace Trowel;

/// <summary>A room's or a replica's world, to read. A query changes nothing, and a bad argument throws.</summary>
public sealed unsafe partial class World
{
    private readonly NativeHandle _handle;

    internal World(NativeHandle handle) => _handle = handle;

    private delegate Status Lister<T>(T* items, nuint capacity, nuint* count)
        where T : unmanaged;

    /// <summary>The game's clock, in seconds.</summary>
    public double Clock => Time().Seconds;

    /// <summary>The time of day, from 0 to 24.</summary>
    public double Hour => Time().Hour;

    /// <summary>The game. A replica has a default one until it has been welcomed.</summary>
    public GameInfo GetGame()
    {
        trowel_game* game;
        Check(trowel_world_game(_handle, &game));
        return Copied(Snapshot.Of(game, default(GameInfo)));
    }

    /// <summary>All that the game says of each of its pieces.</summary>
    public PieceKind[] GetPalette()
    {
        List<PieceKind> palette = [];
        trowel_piece_kind* kind;
        while (Found(trowel_world_piece_kind(_handle, (nuint)palette.Count, &kind)))
        {
            palette.Add(Snapshot.Of(kind, default(PieceKind)));
        }
        return [.. palette];
    }

    /// <summary>The ids of all objects, stored ones too, in ascending order.</summary>
    public ObjectId[] GetIds() => ListOf<ObjectId>((ids, capacity, count) => trowel_world_ids(_handle, null, ids, capacity, count));

    /// <summary>Writes the ids of the objects whose bounds meet a box, as far as they fit, and returns how many there are.</summary>
    public int Find(Bounds3 box, Span<ObjectId> ids)
    {
        nuint count;
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            Check(trowel_world_ids(_handle, &box, first, (nuint)ids.Length, &count));
        }
        return (int)count;
    }

    public WorldObject? GetObject(ObjectId id)
    {
        WorldObject found;
        return Found(trowel_world_object(_handle, id, &found)) ? found : null;
    }

    /// <summary>What an object collides as, for a game's own physics.</summary>
    public Solid[] GetSolids(ObjectId id) => ListOf<Solid>((solids, capacity, count) => trowel_world_solids(_handle, id, solids, capacity, count));

    /// <summary>Writes the parts of a piece's look, as far as they fit, and returns how many there are.</summary>
    public int GetLook(Piece piece, Span<Part> parts)
    {
        nuint count;
        fixed (Part* first = &Spans.StartOf(parts))
        {
            Check(trowel_world_look(_handle, &piece, first, (nuint)parts.Length, &count));
        }
        return (int)count;
    }

    /// <summary>Where a free piece stands, and the object that it rests on. Null for any other object.</summary>
    public (Spot Spot, ObjectId On)? GetSpot(ObjectId id)
    {
        Spot spot;
        ObjectId on;
        return Found(trowel_world_spot(_handle, id, &spot, &on)) ? (spot, on) : null;
    }

    /// <summary>A piece's support, where 0 is none. Null unless the piece stands, and its kind has support.</summary>
    public int? GetSupport(ObjectId id)
    {
        int value;
        return Found(trowel_world_support(_handle, id, &value)) ? value : null;
    }

    /// <summary>The piece in one of a cell's slots, or none. A wall's turns say which edge.</summary>
    public ObjectId PieceAt(Cell cell, Slot slot, int turns = 0)
    {
        ObjectId id;
        return Found(trowel_world_piece_at(_handle, cell, slot, turns, &id)) ? id : ObjectId.None;
    }

    /// <summary>The properties that the objects share, their lights and signs among them.</summary>
    public ReadOnlyArray<Field> GetProperties(ReadOnlySpan<ObjectId> ids)
    {
        trowel_attachment_field* properties;
        nuint count;
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            Check(trowel_world_properties(_handle, first, (nuint)ids.Length, &properties, &count));
        }
        return Copied(Snapshot.ReadAll(properties, count, default(ReadOnlyArray<Field>)));
    }

    /// <summary>The fields of an object's attachment. There are none if it has no such attachment.</summary>
    public ReadOnlyArray<Field> GetAttachment(ObjectId id, string name)
    {
        trowel_attachment_field[] fields =
            ListOf<trowel_attachment_field>((first, capacity, count) => trowel_world_attachment(_handle, id, name, first, capacity, count));
        fixed (trowel_attachment_field* first = fields)
        {
            return Snapshot.ReadAll(first, (nuint)fields.Length, default(ReadOnlyArray<Field>));
        }
    }

    public ObjectId[] GetAreaIds() => ListOf<ObjectId>((ids, capacity, count) => trowel_world_area_ids(_handle, ids, capacity, count));

    public Area? GetArea(ObjectId id)
    {
        Area area;
        return Found(trowel_world_area(_handle, id, &area)) ? area : null;
    }

    /// <summary>A trait that is a number; 0 if it is missing or a text.</summary>
    public long GetNumber(Holder holder, string name)
    {
        Trait trait;
        return Found(trowel_world_trait(_handle, holder, name, &trait)) ? trait.Number : 0;
    }

    /// <summary>All the traits of a player, an object or the world, in the order of their names.</summary>
    public ReadOnlyArray<NamedTrait> GetTraits(Holder holder) => TraitsOf(holder, null);

    public ReadOnlyArray<NamedTrait> GetTeamTraits(string team) => TraitsOf(Holder.World, team);

    /// <summary>Every player who has ever joined.</summary>
    public ReadOnlyArray<PlayerInfo> GetPlayers()
    {
        trowel_player_info* players;
        nuint count;
        Check(trowel_world_players(_handle, &players, &count));
        return Copied(Snapshot.ReadAll(players, count, default(ReadOnlyArray<PlayerInfo>)));
    }

    /// <summary>The player of that name, or none.</summary>
    public PlayerId PlayerNamed(string name)
    {
        PlayerId player;
        return Found(trowel_world_player(_handle, Utf8.Whole(name), &player)) ? player : PlayerId.None;
    }

    public string? NameOf(PlayerId player) => Utf8.Read(trowel_world_player_name(_handle, player));

    /// <summary>Words a refusal for a player, in the game's own lines.</summary>
    public Explanation Explain(Refusal refusal)
    {
        trowel_explanation* explanation;
        Check(trowel_world_explain(_handle, refusal.Reason, refusal.Detail, &explanation));
        return Copied(Snapshot.Of(explanation, default(Explanation)));
    }

    private static T[] ListOf<T>(Lister<T> list)
        where T : unmanaged
    {
        nuint count;
        T[] items = Found(list(null, 0, &count)) ? new T[count] : [];
        fixed (T* first = items)
        {
            Check(list(first, (nuint)items.Length, null));
        }
        return items;
    }

    /// <summary>The world must not be collected while its loan is being copied.</summary>
    private T Copied<T>(T copy)
    {
        GC.KeepAlive(_handle);
        return copy;
    }

    private ReadOnlyArray<NamedTrait> TraitsOf(Holder holder, string? team)
    {
        trowel_named_trait* traits;
        nuint count;
        Check(trowel_world_traits(_handle, holder, team, &traits, &count));
        return Copied(Snapshot.ReadAll(traits, count, default(ReadOnlyArray<NamedTrait>)));
    }

    private (double Seconds, double Hour) Time()
    {
        double seconds, hour;
        Check(trowel_world_time(_handle, &seconds, &hour));
        return (seconds, hour);
    }
}
