namespace Trowel;

/// <summary>Holds a copy of one drawing at a time, in arrays that are used again.</summary>
internal sealed unsafe class DrawingBuffer
{
    private DrawBatch[] _batches = [];
    private Instance[] _instances = [];

    public ReadOnlySpan<DrawBatch> Fill(trowel_draw_batch* batches, nuint count)
    {
        int total = 0;
        for (nuint index = 0; index < count; index++)
        {
            total = checked(total + (int)batches[index].instance_count);
        }
        Fit(ref _batches, (int)count);
        Fit(ref _instances, total);
        Memory<Instance> rest = _instances;
        for (int index = 0; index < (int)count; index++)
        {
            int length = (int)batches[index].instance_count;
            new ReadOnlySpan<Instance>(batches[index].instances, length).CopyTo(rest.Span);
            _batches[index] = new DrawBatch(batches[index], rest[..length]);
            rest = rest[length..];
        }
        _batches.AsSpan((int)count).Clear();
        return _batches.AsSpan(0, (int)count);
    }

    public static ReadOnlySpan<T> Copy<T>(T* items, nuint count, ref T[] buffer)
        where T : unmanaged
    {
        Fit(ref buffer, (int)count);
        new ReadOnlySpan<T>(items, (int)count).CopyTo(buffer);
        return buffer.AsSpan(0, (int)count);
    }

    /// <summary>A whole world comes at once, and later edits are small, so a huge array is let go again.</summary>
    private static void Fit<T>(ref T[] array, int length)
    {
        const int AlwaysKept = 1 << 15;
        if (array.Length < length || array.Length > Math.Max(AlwaysKept, 4L * length))
        {
            array = new T[length + (length / 4)];
        }
    }
}
