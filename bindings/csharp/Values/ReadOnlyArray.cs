using System.Collections;

namespace Trowel;

/// <summary>A list that never changes, and that <c>foreach</c> goes through without allocating.</summary>
public readonly struct ReadOnlyArray<T> : IReadOnlyList<T>
{
    private readonly T[]? _items;

    internal ReadOnlyArray(T[] items) => _items = items;

    public ReadOnlySpan<T> Span => _items;

    public int Count => Span.Length;

    public T this[int index] => (_items ?? [])[index];

    public ArraySegment<T>.Enumerator GetEnumerator() => new ArraySegment<T>(_items ?? []).GetEnumerator();

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    internal bool IsSameArrayAs(ReadOnlyArray<T> other) => _items == other._items;
}
