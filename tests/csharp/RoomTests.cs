namespace Trowel.Tests;

public static class RoomTests
{
    public static void TheManualsGhostAndHook()
    {
        using var room = new Room("[start]\nwood = 5\n[pieces.wall]\nslot = 'wall'\ncost = { wood = 2 }");
        room.CheckPlace = edit => edit.Bounds.High.Z > 10 ? new Refusal(Status.Blocked, "That is the road") : Verdict.Pass;
        PlayerId ann = room.Join("ann");

        // Each frame: your camera gives the ray, and you draw the ghost, in red if it is refused.
        var pointer = new Ray3(new Vec3(1, 20, 1), new Vec3(0, -1, 0));
        if (room.World.AimPiece(pointer, new Piece("wall")) is Piece ghost)
        {
            Refusal? refusal = room.As(ann).Dry.PlacePiece(ghost).Refusal;
            Outcome placed = room.As(ann).PlacePiece(ghost); // On a click.

            Expect.Equal((null, (ObjectId)1), (refusal, placed.Id));
        }
        Expect.Equal(3, room.World.GetNumber(ann, "wood"));
        Expect.Equal("Blocked: That is the road", room.As(ann).PlacePiece(new Piece("wall", new Cell(0, 0, 9))).ToString());
    }

    public static void MisuseThrowsAndNamesItsCause()
    {
        using var room = new Room();
        Expect.Equal(true, Expect.Throws<InvalidDataException>(() => new Room("[pieces").Dispose()).StartsWith("line 1", StringComparison.Ordinal));
        Expect.Throws<ArgumentException>(() => room.World.CastRay(default));
        Expect.Throws<ArgumentException>(() => room.Join("ann\0bob"));
        Expect.Throws<ArgumentException>(() => _ = new Piece(new string('é', 52)));
        Expect.Throws<InvalidOperationException>(() => default(Commands).Undo());
        Expect.Equal(Status.Invalid, room.Commands.Demolish([(ObjectId)7]).Refusal?.Reason);
    }

    public static void AWorldWithAccentsInItsPathIsSavedAndOpened()
    {
        string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), $"château 城 {Guid.NewGuid()}")).FullName;
        string path = Path.Combine(folder, "é.world");
        using (var room = new Room(null, path))
        {
            ObjectId id = Expect.Ok(room.Commands.PlacePart(Playing.Block(0) with { Name = "Tür 🚪" }));
            Expect.Ok(room.Commands.SetProperties([id], new Field("light", true), new Field("light.range", 7)));
            Expect.Ok(room.Commands.SetAttachment([id], "loot", new Field("at", new Vec3(1, 2, 3))));
            Expect.Ok(room.Commands.SetTrait(id, "saga", new string('ß', 2000)));
            Expect.Throws<InvalidDataException>(() => new Room(null, path).Dispose());
        }
        using (var room = new Room(null, path))
        {
            ObjectId id = room.World.GetIds().Single();
            Expect.Equal("Tür 🚪", room.World.GetObject(id)?.Part.Name);
            Expect.Equal(7, room.World.GetProperties([id]).Single(field => field.Name == "light.range").Number);
            Expect.Equal(3, room.World.GetAttachment(id, "loot")[0].Numbers[2]);
            Expect.Equal(2000, room.World.GetTraits(id)[0].Text?.Length);
        }
        Directory.Delete(folder, recursive: true);
    }

    public static void HooksVerbsAndTimersQueryAndMakeConsequences()
    {
        using var game = new Playing();
        Room room = game.Room;
        List<string> heard = [];
        room.Edited += edit => heard.Add($"{edit.Action} {edit.After?.Piece.Name}");
        game.Client.Replica.Told += heard.Add;
        room.CheckPlace = edit => edit.World.CastRay(Playing.Down(9, 9))?.Distance == 50 ? Verdict.Pass : new Refusal(Status.Blocked);
        room.OnPlace = edit =>
        {
            room.Defer(() => room.Commands.AddTrait(Holder.World, "huts", 1));
            return edit.AddTrait(edit.Player, "fame", 2);
        };
        room.SetVerb("wish", call => room.Commands.Run($"{{\"op\":\"tell\",\"text\":{call.Args}}}", out _));
        room.Every(1, () => room.Commands.AddTrait(Holder.World, "seconds", 1));
        game.Play(0.5);
        Expect.Ok(game.Client.Replica.Commands.PlacePiece(new Piece("hut")));
        Expect.Ok(game.Client.Replica.Commands.Act("wish", args: "\"Granted\""));
        game.Play(0.5);
        room.Step(120);
        Expect.Equal("Place hut, Granted", string.Join(", ", heard));
        Expect.Equal((1, 2), (room.World.GetNumber(Holder.World, "huts"), room.World.GetNumber(game.Ann, "fame")));
        Expect.Equal(true, room.World.GetNumber(Holder.World, "seconds") >= 2);

        Outcome batch = room.Commands.Batch(() =>
        {
            room.Commands.PlacePart(Playing.Block(20));
            return new Refusal(Status.NoResource, "No");
        });
        Expect.Equal(("NoResource: No", 1), (batch.ToString(), room.World.GetIds().Length));
    }

    public static void AnExceptionComesOutOfTheCallAndHarmsNothing()
    {
        using var room = new Room();
        room.CheckPlace = edit => edit.Bounds.Low.X > 5 ? throw new TimeoutException("In a hook") : Verdict.Pass;
        room.ObjectChanged += (before, after) => _ = after?.Part.Solid.Position.X < 0 ? throw new TimeoutException("In an event") : before;
        for (int round = 0; round < 1000; round++)
        {
            Expect.Equal("In a hook", Expect.Throws<TimeoutException>(() => room.Commands.PlacePart(Playing.Block(10))));
            Expect.Equal("In an event", Expect.Throws<TimeoutException>(() => room.Commands.PlacePart(Playing.Block(-10))));
        }
        Expect.Ok(room.Commands.PlacePart(Playing.Block(0)));
        Expect.Equal(1001, room.World.GetIds().Length);
    }

    public static void AnEnginesOwnFloorIsAimedAtAndStoodOn()
    {
        using var room = new Room();
        room.SetObstacles(new Plateau());
        Expect.Collect();
        Expect.Equal(6, room.World.AimPart(Playing.Down(0, 0), new Vec3(2, 2, 2))?.Position.Y);
        Expect.Near(new Vec3(0, 5, 0), room.World.Stand(default).Feet, 0.002);
        room.SetObstacles(null);
        Expect.Equal(50, room.World.CastRay(Playing.Down(0, 0))?.Distance);
    }

    /// <summary>All that is below a height of 5, for upright solids.</summary>
    private sealed class Plateau : IObstacles
    {
        public Hit? CastRay(Ray3 ray, double maxDistance) => Sweep(new Solid(ray.Origin, default), ray.Direction, maxDistance);

        public bool Overlaps(Solid solid) => Gap(solid) <= 0;

        public Hit? Sweep(Solid solid, Vec3 direction, double maxDistance) =>
            direction.Y < 0 && Gap(solid) <= -direction.Y * maxDistance ? new Hit { Distance = Gap(solid) / -direction.Y, Normal = new Vec3(0, 1, 0) } : null;

        private static double Gap(Solid solid) => solid.Position.Y - ((solid.Shape == Shape.Cylinder ? solid.Size.X : solid.Size.Y) / 2) - 5;
    }
}
