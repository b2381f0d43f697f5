namespace Trowel;

// What there is to draw. A span lasts until the same method is next called.
public sealed unsafe partial class Client
{
    private readonly DrawingBuffer _batches = new();
    private readonly DrawingBuffer _ghost = new();
    private readonly DrawingBuffer _collapsing = new();
    private readonly DrawingBuffer _layer = new();
    private readonly DrawingBuffer _piece = new();
    private readonly DrawingBuffer _carried = new();
    private Figure[] _figures = [];
    private Builder[] _builders = [];

    /// <summary>The world's batches that have changed since the last call. With an eye, the distance of a large world is drawn coarsely.</summary>
    public ReadOnlySpan<DrawBatch> TakeBatches(Vec3? eye = null)
    {
        using var use = new HandleUse(_handle);
        Vec3 point = eye.GetValueOrDefault();
        trowel_draw_batch* batches;
        nuint count;
        Check(trowel_client_take_batches(_handle, eye.HasValue ? &point : null, &batches, &count));
        return _batches.Fill(batches, count);
    }

    /// <summary>
    /// Gives the ghost's drawing, which <see cref="Ghost.Offset"/> moves, if it has changed since the last call. The colour is
    /// 0xRRGGBB, or null if the objects keep their own.
    /// </summary>
    public bool TakeGhost(out ReadOnlySpan<DrawBatch> drawing, out uint? color)
    {
        using var use = new HandleUse(_handle);
        trowel_draw_batch* batches;
        nuint count;
        int given = -1;
        bool hasChanged = Found(trowel_client_take_ghost(_handle, &batches, &count, &given));
        drawing = hasChanged ? _ghost.Fill(batches, count) : default;
        color = given < 0 ? null : (uint)given;
        return hasChanged;
    }

    /// <summary>Gives the pieces that the edit in hand would bring down, if they have changed since the last call.</summary>
    public bool TakeCollapsing(out ReadOnlySpan<DrawBatch> drawing)
    {
        using var use = new HandleUse(_handle);
        trowel_draw_batch* batches;
        nuint count;
        bool hasChanged = Found(trowel_client_take_collapsing(_handle, &batches, &count));
        drawing = hasChanged ? _collapsing.Fill(batches, count) : default;
        return hasChanged;
    }

    /// <summary>The lights and the signs that matter to a camera at this point, or null if they have not changed since the last call.</summary>
    public LightsAndSigns? TakeLightsAndSigns(Vec3 eye)
    {
        using var use = new HandleUse(_handle);
        trowel_lights_and_signs* lent;
        return Found(trowel_client_take_lights_and_signs(_handle, eye, &lent)) ? Snapshot.Of(lent, default(LightsAndSigns)) : null;
    }

    /// <summary>Gives the other builders nearby, if they have changed since the last call.</summary>
    public bool TakeBuilders(out ReadOnlySpan<Builder> builders)
    {
        using var use = new HandleUse(_handle);
        Builder* lent;
        nuint count;
        bool hasChanged = Found(trowel_client_take_builders(_handle, &lent, &count));
        builders = hasChanged ? DrawingBuffer.Copy(lent, count, ref _builders) : default;
        return hasChanged;
    }

    /// <summary>The characters and the villagers nearby.</summary>
    public ReadOnlySpan<Figure> GetFigures()
    {
        using var use = new HandleUse(_handle);
        Figure* lent;
        nuint count;
        Check(trowel_client_figures(_handle, &lent, &count));
        return DrawingBuffer.Copy(lent, count, ref _figures);
    }

    /// <summary>Draws a layer. Only those of colliders and support use the point.</summary>
    public ReadOnlySpan<DrawBatch> Draw(Layer layer, Vec3 point = default)
    {
        using var use = new HandleUse(_handle);
        trowel_draw_batch* batches;
        nuint count;
        Check(trowel_client_draw(_handle, layer, point, &batches, &count));
        return _layer.Fill(batches, count);
    }

    /// <summary>Draws a piece of the palette unturned, for a picture of it.</summary>
    public ReadOnlySpan<DrawBatch> DrawPiece(string name, string? variant = null)
    {
        using var use = new HandleUse(_handle);
        trowel_draw_batch* batches;
        nuint count;
        Check(trowel_client_draw_piece(_handle, name, variant, &batches, &count));
        return _piece.Fill(batches, count);
    }

    /// <summary>Draws what another builder carries, before its motion.</summary>
    public ReadOnlySpan<DrawBatch> DrawCarried(Builder builder)
    {
        using var use = new HandleUse(_handle);
        trowel_draw_batch* batches;
        nuint count;
        Check(trowel_client_draw_carried(_handle, builder.Connection, &batches, &count));
        return _carried.Fill(batches, count);
    }
}
