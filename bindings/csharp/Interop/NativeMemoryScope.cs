using System.Runtime.InteropServices;

namespace Trowel;

/// <summary>Native copies of arguments that hold pointers, until the call has returned.</summary>
internal sealed unsafe class NativeMemoryScope : IDisposable
{
    private readonly List<IntPtr> _blocks = [];

    public byte* Text(string? text) => (byte*)Own(text == null ? IntPtr.Zero : Marshal.StringToCoTaskMemUTF8(Utf8.Whole(text)));

    public T* Array<T>(int count)
        where T : unmanaged => (T*)Own(Marshal.AllocCoTaskMem(checked(Math.Max(count, 1) * sizeof(T))));

    public trowel_attachment_field* Fields(Field[] fields)
    {
        trowel_attachment_field* raw = Array<trowel_attachment_field>(fields.Length);
        for (int index = 0; index < fields.Length; index++)
        {
            Field field = fields[index];
            double* numbers = Array<double>(field.Numbers.Count);
            field.Numbers.Span.CopyTo(new Span<double>(numbers, field.Numbers.Count));
            raw[index] = new()
            {
                name = Text(field.Name),
                type = field.Type,
                number = field.Number,
                text = Text(field.Text),
                numbers = numbers,
                count = (nuint)field.Numbers.Count,
            };
        }
        return raw;
    }

    public void Dispose() => _blocks.ForEach(Marshal.FreeCoTaskMem);

    private IntPtr Own(IntPtr block)
    {
        _blocks.Add(block);
        return block;
    }
}
