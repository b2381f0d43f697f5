namespace Trowel;

/// <summary>Keeps a native object from being destroyed during a call that reaches it without its handle.</summary>
internal readonly ref struct HandleUse
{
    private readonly NativeHandle _handle;

    /// <exception cref="ObjectDisposedException">Its owner has been disposed of.</exception>
    public HandleUse(NativeHandle handle)
    {
        bool isAdded = false;
        handle.DangerousAddRef(ref isAdded);
        _handle = handle;
    }

    public void Dispose() => _handle.DangerousRelease();
}
