namespace Trowel.Tests;

/// <summary>Builds in a served world, and prints each thing that happens to it, while the test kills the server and starts others.</summary>
internal static class Reconnecting
{
    public static void Play(Uri link)
    {
        string Refused(Uri address, string? name)
        {
            Task<Admission> signing = Admission.SignInAsync(address, name);
            Expect.Throws<AggregateException>(signing.Wait);
            return ((ServerException)signing.Exception.InnerException).Error;
        }
        Console.WriteLine($"{Refused(link, null)} {Refused(new Uri(link, "."), "Ann")} {Refused(new Uri(link, "#key=wrong"), "Ann")}");
        Admission admission = Admission.SignInAsync(link, "Zoë \"Z\" 城").Result;
        Expect.Equal("Zoë \"Z\" 城", Admission.SignInAsync(admission.Address, null, admission.Cookie).Result.Name);

        using var replica = new Replica();
        using var connection = new ServerConnection(replica, admission);
        Part[] parts = [.. Enumerable.Range(0, 10_000).Select(number => Playing.Block(3 * (number % 100), 1, 3 * (number / 100)))];
        replica.Answered += (sequence, outcome, count) => Console.WriteLine($"answered {outcome} {count}");
        for (bool wasLive = false; connection.EndReason == null; Thread.Sleep(10))
        {
            connection.Poll();
            if (replica.State.IsLive && !wasLive)
            {
                Expect.Ok(replica.Commands.PlaceParts(parts));
            }
            wasLive = replica.State.IsLive;
        }
        Console.WriteLine(connection.EndReason);
    }
}
