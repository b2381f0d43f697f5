using System.Runtime.InteropServices;

namespace Trowel;

/// <summary>A copy of a struct that the library has lent.</summary>
internal unsafe interface ISnapshot<TRaw, TSelf>
    where TRaw : unmanaged
{
    /// <summary>Copies the struct. Where one of its lists is as this copy has it, the two share an array.</summary>
    TSelf Read(TRaw* raw);

    bool Same(in TSelf other);
}

/// <summary>Copies what the library lends. Each method is given the last copy, so that what stays the same costs no allocation.</summary>
internal static unsafe class Snapshot
{
    public static T? Copy<T>(T* value)
        where T : unmanaged => value == null ? null : *value;

    public static ReadOnlyArray<T> Copy<T>(T* items, nuint count, ReadOnlyArray<T> before)
        where T : unmanaged
    {
        var lent = new ReadOnlySpan<T>(items, checked((int)count));
        return MemoryMarshal.AsBytes(lent).SequenceEqual(MemoryMarshal.AsBytes(before.Span)) ? before : new(lent.ToArray());
    }

    public static T? Read<TRaw, T>(TRaw* raw, T? before)
        where TRaw : unmanaged
        where T : struct, ISnapshot<TRaw, T> => raw == null ? null : before.GetValueOrDefault().Read(raw);

    public static T Of<TRaw, T>(TRaw* raw, T before)
        where TRaw : unmanaged
        where T : struct, ISnapshot<TRaw, T> => before.Read(raw);

    public static ReadOnlyArray<T> ReadAll<TRaw, T>(TRaw* items, nuint count, ReadOnlyArray<T> before)
        where TRaw : unmanaged
        where T : struct, ISnapshot<TRaw, T>
    {
        T[]? changed = before.Count == (int)count ? null : new T[count];
        for (int index = 0; index < (int)count; index++)
        {
            T old = index < before.Count ? before[index] : default;
            T item = old.Read(items + index);
            changed ??= item.Same(old) ? null : before.Span.ToArray();
            if (changed != null)
            {
                changed[index] = item;
            }
        }
        return changed == null ? before : new(changed);
    }

    public static ReadOnlyArray<string> ReadTexts(byte** texts, nuint count, ReadOnlyArray<string> before)
    {
        string[] read = count == 0 ? [] : new string[count];
        for (int index = 0; index < read.Length; index++)
        {
            read[index] = Utf8.Read(texts[index])!;
        }
        return read.AsSpan().SequenceEqual(before.Span) ? before : new(read);
    }

    public static bool Same<TRaw, T>(T? first, T? second)
        where TRaw : unmanaged
        where T : struct, ISnapshot<TRaw, T> => first is T one && second is T other ? one.Same(other) : first.HasValue == second.HasValue;

    public static bool SameBits<T>(T first, T second)
        where T : unmanaged => new ReadOnlySpan<byte>(&first, sizeof(T)).SequenceEqual(new ReadOnlySpan<byte>(&second, sizeof(T)));

    public static bool SameBits<T>(T? first, T? second)
        where T : unmanaged => first.HasValue == second.HasValue && SameBits(first.GetValueOrDefault(), second.GetValueOrDefault());
}
