using System.Runtime.InteropServices;

namespace Trowel;

/// <summary>
/// The objects that one room's or replica's callbacks are for. Native code knows each by a weak handle, so that it keeps
/// nothing from being collected.
/// </summary>
internal sealed class CallbackTargets
{
    private readonly Dictionary<IntPtr, object> _targets = [];

    public IEnumerable<object> All => _targets.Values;

    public static T Of<T>(IntPtr user) => (T)GCHandle.FromIntPtr(user).Target!;

    public IntPtr Add(object target)
    {
        IntPtr user = GCHandle.ToIntPtr(GCHandle.Alloc(target, GCHandleType.Weak));
        _targets.Add(user, target);
        return user;
    }

    public void Remove(IntPtr user)
    {
        if (_targets.Remove(user))
        {
            GCHandle.FromIntPtr(user).Free();
        }
    }

    public void Clear()
    {
        foreach (IntPtr user in _targets.Keys.ToArray())
        {
            Remove(user);
        }
    }
}
