using System.Numerics;

namespace Trowel.Tests;

internal static class Expect
{
    public static void Equal<T>(T expected, T actual)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual))
        {
            throw new InvalidOperationException($"Expected {expected}, and got {actual}");
        }
    }

    public static void Near(Vec3 expected, Vec3 actual, double tolerance = 1e-4) =>
        Equal(expected, ((Vector3)(expected - actual)).Length() <= tolerance ? expected : actual);

    public static ObjectId Ok(Outcome outcome)
    {
        Equal("Ok", outcome.ToString());
        return outcome.Id;
    }

    public static string Throws<T>(Action work)
        where T : Exception
    {
        try
        {
            work();
        }
        catch (T fault)
        {
            return fault.Message;
        }
        throw new InvalidOperationException($"Expected a {typeof(T).Name}");
    }

    public static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}
