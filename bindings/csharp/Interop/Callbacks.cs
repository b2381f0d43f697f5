using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Trowel;

/// <summary>IL2CPP and Mono's ahead-of-time compiler look for an attribute of this name, in any namespace.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type { get; } = type;
}

/// <summary>
/// Runs the game's code for native code. An exception cannot pass through native frames, so the first one is kept, and
/// thrown again once the outermost call has returned.
/// </summary>
internal static class Callbacks
{
    private static readonly List<Delegate> s_forever = [];

    [ThreadStatic]
    private static int t_depth;

    [ThreadStatic]
    private static ExceptionDispatchInfo? t_fault;

    [ThreadStatic]
    private static List<Procedure>? t_procedures;

    /// <summary>The address of a static method.</summary>
    public static IntPtr AddressOf<T>(T method)
        where T : Delegate
    {
        lock (s_forever)
        {
            s_forever.Add(method);
        }
        return Marshal.GetFunctionPointerForDelegate(method);
    }

    /// <summary>Pass a static lambda, so that nothing is allocated.</summary>
    public static void Run<TState>(TState state, Action<TState> work) =>
        Ask((state, work), static given =>
        {
            given.work(given.state);
            return true;
        }, false);

    /// <summary>What the work gives, or `otherwise` if it threw.</summary>
    public static TResult Ask<TState, TResult>(TState state, Func<TState, TResult> work, TResult otherwise)
    {
        t_depth++;
        try
        {
            return work(state);
        }
        catch (Exception fault)
        {
            t_fault ??= ExceptionDispatchInfo.Capture(fault);
            return otherwise;
        }
        finally
        {
            t_depth--;
        }
    }

    /// <summary>Asks one of the game's rules. One that throws refuses.</summary>
    public static Status Judge<TState>(TState state, Func<TState, Verdict> rule)
    {
        Verdict verdict = Ask(state, rule, new Refusal(Status.Invalid, "A rule failed"));
        return trowel_refuse(verdict.Status, verdict.Detail);
    }

    /// <summary>Numbers a procedure, until the outermost call has returned. A deferred one may never be called.</summary>
    public static IntPtr NumberOf(Procedure procedure)
    {
        (t_procedures ??= []).Add(procedure ?? throw new ArgumentNullException(nameof(procedure)));
        return (IntPtr)(t_procedures.Count - 1);
    }

    public static readonly IntPtr NumberedProcedure = AddressOf<trowel_procedure>(OnProcedure);

    /// <summary>To be called after each native call that may have called back.</summary>
    public static void Finish()
    {
        if (t_depth == 0)
        {
            t_procedures?.Clear();
            ExceptionDispatchInfo? fault = t_fault;
            t_fault = null;
            fault?.Throw();
        }
    }

    [MonoPInvokeCallback(typeof(trowel_procedure))]
    private static Status OnProcedure(IntPtr number) => Judge(number, static number => t_procedures![(int)number]());
}
