using System.Runtime.InteropServices;

namespace Trowel;

/// <summary>Debian's Mono cannot pin or index a read-only span in the usual way, so the binding does neither.</summary>
internal static class Spans
{
    public static ref T StartOf<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

    public static ref T StartOf<T>(Span<T> span) => ref MemoryMarshal.GetReference(span);
}
