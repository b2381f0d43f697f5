using System.Runtime.InteropServices;

namespace Trowel;

/// <summary>Owns a native object, or borrows one that lasts as long as its parent.</summary>
internal sealed class NativeHandle : SafeHandle
{
    private readonly Action<IntPtr> _release;

    public NativeHandle(IntPtr pointer, Action<IntPtr> release)
        : base(IntPtr.Zero, ownsHandle: true)
    {
        _release = release;
        SetHandle(pointer);
    }

    /// <summary>What must not be collected during a call that is given this handle, since callbacks may need it.</summary>
    public object? Owner { get; set; }

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>A handle of something within this object, which keeps this one from being destroyed.</summary>
    public NativeHandle Borrow(IntPtr pointer, Action<IntPtr>? release = null)
    {
        bool isAdded = false;
        DangerousAddRef(ref isAdded);
        return new NativeHandle(pointer, borrowed =>
        {
            release?.Invoke(borrowed);
            DangerousRelease();
        });
    }

    protected override bool ReleaseHandle()
    {
        _release(handle);
        return true;
    }
}
