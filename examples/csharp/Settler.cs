// Joins a served game by a link, and builds as a player would: by a camera, a pointer and a click.
using System.Numerics;
using Trowel;

namespace Example;

public static class Settler
{
    private const int Pixels = 600;

    public static int Main(string[] args)
    {
        if (args.Length != 2)
        {
            Console.Error.WriteLine("Give a link that `trowel serve` has printed, and a player's name.");
            return 2;
        }
        try
        {
            return PlayAsync(new Uri(args[0]), args[1]).GetAwaiter().GetResult();
        }
        catch (ServerException refusal)
        {
            Console.Error.WriteLine(refusal.Message);
            return 1;
        }
    }

    private static async Task<int> PlayAsync(Uri link, string name)
    {
        Admission admission = await Admission.SignInAsync(link, name);
        using var client = new Client();
        using var connection = new ServerConnection(client.Replica, admission);

        // An engine does this once in each of its own frames.
        async Task PlayUntil(Func<bool> isDone)
        {
            while (!isDone())
            {
                connection.Poll();
                client.Replica.Advance(0.02);
                client.Attend(client.Replica.Feet ?? client.Replica.Home);
                await Task.Delay(20);
                if (connection.EndReason is string reason)
                {
                    throw new ServerException("ended", reason);
                }
            }
        }

        await PlayUntil(() => client.Replica.State.IsLoaded);
        client.Replica.Respawn();
        await PlayUntil(() => client.Replica.Feet != null);

        PieceKind kind = client.World.GetPalette().First(each => each.IsForSale);
        Console.WriteLine($"{admission.Name} is in {client.World.GetGame().Name}, with {Describe(client.GetInventory().Balances)}.");
        Console.WriteLine($"{kind.Label} costs {Describe(kind.Price)}.");

        Outcome? answer = null;
        client.Replica.Answered += (_, outcome, _) => answer = outcome;
        LookDownOn(client, (Vector3)client.Replica.Feet!.Value);
        client.HoldNew(kind.Name);
        if (!ClickWhereAllowed(client))
        {
            Console.Error.WriteLine("There is no room for it here.");
            return 1;
        }
        await PlayUntil(() => answer != null);

        int instances = 0;
        foreach (DrawBatch batch in client.TakeBatches().ToArray())
        {
            instances += batch.Instances.Length;
        }
        Console.WriteLine($"The server answers {answer}, and there are {instances} instances to draw.");
        return answer!.Value.Ok ? 0 : 1;
    }

    private static void LookDownOn(Client client, Vector3 feet)
    {
        Matrix4x4 view = Matrix4x4.CreateLookAt(feet + new Vector3(0, 20, 0), feet, -Vector3.UnitZ);
        Matrix4x4 projection = Matrix4x4.CreatePerspectiveFieldOfView(1, 1, 0.1f, 1000);
        client.SetView(view * projection, Pixels, Pixels);
    }

    private static bool ClickWhereAllowed(Client client)
    {
        for (int step = 0; step < 100; step++)
        {
            client.MovePointer(new Pixel(step % 10 * Pixels / 10, step / 10 * Pixels / 10));
            if (client.GetState().Ghost is { Refusal: null })
            {
                client.Press("MouseLeft");
                return client.Release("MouseLeft").Ok;
            }
        }
        return false;
    }

    private static string Describe(IEnumerable<Amount> amounts) =>
        amounts.Any() ? string.Join(" and ", amounts.Select(each => $"{each.Value} {each.Trait}")) : "nothing";
}
