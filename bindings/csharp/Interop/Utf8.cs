using System.Text;

namespace Trowel;

/// <summary>Reads and writes the library's texts. A short one that was read before costs no allocation.</summary>
internal static unsafe class Utf8
{
    private const int LongestRemembered = 256;
    private const int MostRemembered = 4096;

    [ThreadStatic]
    private static Dictionary<int, string>? t_remembered;

    public static string? Read(byte* text) => text == null ? null : Read(text, int.MaxValue);

    public static string Read(byte* text, int most)
    {
        int length = 0;
        int hash = 0;
        for (; length < most && text[length] != 0; length++)
        {
            hash = HashCode.Combine(hash, text[length]);
        }
        var bytes = new ReadOnlySpan<byte>(text, length);
        return length == 0 ? "" : length > LongestRemembered ? Encoding.UTF8.GetString(bytes) : Recall(bytes, hash);
    }

    public static void Write(string value, byte* field, int size)
    {
        if (Encoding.UTF8.GetByteCount(Whole(value)) >= size)
        {
            throw new ArgumentException($"The text must be less than {size} bytes of UTF-8", nameof(value));
        }
        var bytes = new Span<byte>(field, size);
        bytes.Clear();
        Encoding.UTF8.GetBytes(value, bytes);
    }

    /// <summary>C would end the text at a zero, and so take one name for another.</summary>
    public static string Whole(string text) =>
        text.Contains('\0') ? throw new ArgumentException("The text must not have a zero in it", nameof(text)) : text;

    private static string Recall(ReadOnlySpan<byte> bytes, int hash)
    {
        Span<char> characters = stackalloc char[LongestRemembered];
        characters = characters[..Encoding.UTF8.GetChars(bytes, characters)];
        t_remembered ??= [];
        if (t_remembered.TryGetValue(hash, out string? known) && characters.SequenceEqual(known.AsSpan()))
        {
            return known;
        }
        if (t_remembered.Count == MostRemembered)
        {
            t_remembered.Clear();
        }
        return t_remembered[hash] = new string(characters);
    }
}
