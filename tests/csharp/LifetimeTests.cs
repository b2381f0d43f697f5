namespace Trowel.Tests;

public static class LifetimeTests
{
    public static void CallbacksOutliveCollectionsInTheirMidst()
    {
        using var game = new Playing(null);
        int calls = 0;
        Verdict Collecting()
        {
            calls++;
            Expect.Collect();
            return Verdict.Pass;
        }
        game.Room.CheckPlace = game.Room.OnPlace = game.Client.Replica.CheckPlace = _ => Collecting();
        game.Room.ObjectChanged += (_, _) => Collecting();
        game.Client.Replica.Answered += (_, _, _) => Collecting();
        for (int round = 0; round < 40; round++)
        {
            Expect.Ok(game.Client.Replica.Commands.PlacePart(Playing.Block(3 * round)));
        }
        Expect.Equal((40, true), (game.Room.World.GetIds().Length, calls >= 200));
    }

    public static void AWorldOrCommandsAloneKeepTheirRoomAlive()
    {
        (World world, Commands commands) = OnAnotherThread(() =>
        {
            var room = new Room { CheckPlace = _ => new Refusal(Status.Blocked, "Still here") };
            return (new Room().World, room.Commands);
        });
        Expect.Collect();
        Expect.Equal(50, world.CastRay(Playing.Down(0, 0))?.Distance);
        Expect.Equal("Blocked: Still here", commands.PlacePart(Playing.Block(0)).ToString());
    }

    public static void AForgottenRoomIsCollectedAndLetsGoOfItsFile()
    {
        string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), $"{Guid.NewGuid()}")).FullName;
        string path = Path.Combine(folder, "a.world");
        for (int round = 0; round < 20; round++)
        {
            OnAnotherThread(() =>
            {
                var room = new Room(null, path);
                room.CheckPlace = _ => room.World.GetIds().Length < 100 ? Verdict.Pass : new Refusal(Status.WorldFull);
                new Client().Replica.Connect(room, room.Join("ann"));
                return room.Commands.PlacePart(Playing.Block(0));
            });
            Expect.Collect();
        }
        using (var room = new Room(null, path))
        {
            Expect.Equal(20, room.World.GetIds().Length);
        }
        Directory.Delete(folder, recursive: true);
    }

    public static void DisposingWithinACallbackWaitsAndLaterUseThrows()
    {
        var game = new Playing(null);
        ObjectId id = game.Room.Commands.PlacePart(Playing.Block(0)).Id;
        using Dragger dragger = game.Room.World.Grab([id], default);
        Commands commands = game.Room.Commands;
        game.Room.ObjectChanged += (_, _) => game.Dispose();
        Expect.Ok(commands.PlacePart(Playing.Block(5)));
        Expect.Throws<ObjectDisposedException>(() => commands.Undo());
        Expect.Throws<ObjectDisposedException>(() => dragger.Follow(Playing.Down(0, 0)));
        Expect.Throws<ObjectDisposedException>(() => game.Room.World.GetIds());
        Expect.Throws<ObjectDisposedException>(() => game.Client.GetState());
        game.Dispose();
    }

    public static void DisposingOfAnyEndOfAConnectionEndsTheOthers()
    {
        for (int end = 0; end < 3; end++)
        {
            using var room = new Room();
            using var replica = new Replica();
            using Connection connection = replica.Connect(room, room.Join("ann"));
            room.Tick(0);
            Expect.Equal((true, true), (replica.State.IsLive, room.World.GetPlayers()[0].IsOnline));
            new IDisposable[] { room, replica, connection }[end].Dispose();
            Expect.Equal(false, end != 1 && (replica.State.IsLive || replica.Commands.PlacePart(Playing.Block(0)).Ok));
            if (end != 0)
            {
                room.Tick(1);
                Expect.Equal(false, room.World.GetPlayers()[0].IsOnline);
            }
        }
    }

    public static void AHandlerThatIsAddedWithinACallbackHearsWhatFollows()
    {
        using var room = new Room();
        using var replica = new Replica();
        int heard = 0;
        room.Commands.PlacePart(Playing.Block(0));
        replica.Welcomed += () => replica.ObjectChanged += (_, _) => heard++;
        replica.Connect(room, room.Join("ann"));
        room.Tick(0);
        Expect.Equal(1, heard);
    }

    /// <summary>Mono takes whatever is on a living thread's stack for a reference.</summary>
    private static T OnAnotherThread<T>(Func<T> work)
    {
        T result = default!;
        var thread = new Thread(() => result = work());
        thread.Start();
        thread.Join();
        return result;
    }
}
