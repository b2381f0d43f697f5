namespace Trowel;

/// <summary>Copies of one model, to be drawn in one call.</summary>
public readonly struct DrawBatch
{
    private readonly trowel_draw_batch _raw;

    internal unsafe DrawBatch(in trowel_draw_batch raw, Memory<Instance> instances)
    {
        _raw = raw;
        Model = Utf8.Read(raw.model)!;
        Instances = instances;
    }

    /// <summary>Among the world's batches, this one replaces any with the same id. In a drawing it is 0.</summary>
    public uint Id => _raw.id;

    /// <summary>The name of the piece whose glTF model this is. If empty, the model is the shape's.</summary>
    public string Model { get; }

    public Shape Shape => _raw.shape;

    public bool IsTranslucent => _raw.is_translucent != 0;

    /// <summary>Whether this is only the model's swinging node. Without this, it is all the rest.</summary>
    public bool IsSwingingNode => _raw.is_swinging_node != 0;

    /// <summary>Whether <see cref="ClientState.Motion"/> moves it.</summary>
    public bool IsSelected => _raw.is_selected != 0;

    /// <summary>Whether a simpler model would do.</summary>
    public bool IsDistant => _raw.is_distant != 0;

    /// <summary>The batch's only piece, if its kind has a view of its own.</summary>
    public ObjectId Piece => _raw.@object;

    /// <summary>What the instances are measured from, so that floats are enough anywhere in the world.</summary>
    public Vec3 Origin => _raw.origin;

    /// <summary>There are none once the batch is gone. The next call of the method that gave the batch writes over them.</summary>
    public Memory<Instance> Instances { get; }
}
