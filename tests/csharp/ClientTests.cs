namespace Trowel.Tests;

public static class ClientTests
{
    public static void APieceIsChosenPricedDrawnPlacedAndRefused()
    {
        using var game = new Playing();
        Client client = game.Client;
        PieceKind hut = client.World.GetPalette().Single();
        Expect.Equal(("Hütte", "wood", 3), (hut.Label, hut.Price[0].Trait, hut.Price[0].Value));
        client.HoldNew(hut.Name);
        game.PointAt(5, 7);
        Expect.Equal((true, 1, 0xFFFFFFu), (client.TakeGhost(out ReadOnlySpan<DrawBatch> ghost, out uint? color), ghost.Length, color));
        Expect.Ok(game.ClickAt(5, 7));
        DrawBatch batch = client.TakeBatches().ToArray().Single(each => each.Instances.Length == 1);
        Expect.Near(new Vec3(5, 1, 7), batch.Origin + batch.Instances.Span[0].Transform.Translation);
        Expect.Equal(Status.NoResource, game.ClickAt(-5, 7).Refusal?.Reason);
        Expect.Equal((Status.NoResource, 2), (client.GetState().Ghost?.Refusal?.Reason, client.GetInventory().Balances[0].Value));
    }

    public static void PartsAreSelectedEditedListedAndUndone()
    {
        using var game = new Playing(null);
        Client client = game.Client;
        Expect.Ok(client.ChangeSettings(new Field("material", "brick")));
        Expect.Ok(client.Bind(new Binding("build_parts", "Numpad1", "Numpad2")));
        client.Press("Numpad2");
        Expect.Ok(game.ClickAt(0, 0));
        client.Perform(EditorAction.SelectAll);
        client.SetTool(EditorTool.Translate);
        ClientState kept = client.GetState();
        Pixel tip = kept.Handles[0].Path[1];
        Expect.Ok(client.Adjust(Axis.X, 4));
        Expect.Equal((tip.X, tip.X + 40), (kept.Handles[0].Path[1].X, client.GetState().Handles[0].Path[1].X));
        Expect.Ok(client.Repeat(new Vec3(0, 0, 1), 2));
        client.Perform(EditorAction.SelectAll);
        Expect.Ok(client.Group("Row"));
        Expect.Equal(("Row", 1, 3u), (client.Explorer.GetRows(0, 9, out int total)[0].Label, total, client.GetSelection().Parts));
        Expect.Equal("brick", Library.Materials[game.Room.World.GetObject((ObjectId)3)!.Value.Part.Material]);
        client.Perform(EditorAction.Undo);
        client.Perform(EditorAction.Undo);
        Expect.Equal(1, game.Room.World.GetIds().Length);
    }

    public static void ACharacterWalks()
    {
        using var game = new Playing();
        game.Room.Commands.PlacePart(Playing.Block(5));
        game.Client.Replica.Respawn();
        game.Play(2, new Vec3(1, 0, 0));
        Expect.Near(new Vec3(3.7, 0, 0), game.Client.GetFigures().ToArray()[0].Feet, 0.01);
        Expect.Near(new Vec3(3.7, 0, 0), game.Room.World.GetPlayers()[0].Feet!.Value, 0.01);
    }

    public static void AFramesAimAndJudgeAllocateNothing()
    {
        using var game = new Playing();
        game.Room.CheckPlace = game.Client.Replica.CheckPlace = edit => edit.Bounds.Low.X > 0 ? new Refusal(Status.Blocked, "East") : Verdict.Pass;
        game.Client.HoldNew("hut");
        var hut = new Piece("hut");
        int refused = 0;
        void Frames()
        {
            for (int frame = 0; frame < 1000; frame++)
            {
                double x = (frame % 40) - 19.5;
                Commands dry = game.Room.As(game.Ann).Dry;
                refused += dry.PlacePiece(game.Room.World.AimPiece(Playing.Down(x, 1), hut)!.Value).Ok ? 0 : 1;
                refused += dry.PlacePart(new Part(game.Room.World.AimPart(Playing.Down(x, 1), new Vec3(1, 1, 1))!.Value)).Ok ? 0 : 1;
                game.PointAt(x, 1);
                game.Client.Replica.Advance(0.01);
                refused += game.Client.GetState().Ghost!.Value.Detail.Length > 0 ? 1 : 0;
                game.Client.TakeGhost(out _, out _);
                game.Client.TakeBatches();
            }
        }
        Frames();
        long before = GC.GetAllocatedBytesForCurrentThread();
        Frames();
        long after = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new byte[100_000]);
        Expect.Equal((0, true), (after - before, GC.GetAllocatedBytesForCurrentThread() > after));
        Expect.Equal(2 * 25 * (18 + 19 + 18), refused);
    }
}
