namespace Trowel.Tests;

/// <summary>A room, and a client of it that looks down on the origin with ten pixels to a unit.</summary>
internal sealed class Playing : IDisposable
{
    public const string Huts = "[start]\nwood = 5\n[verbs.wish]\n[pieces.hut]\nlabel = 'Hütte'\ncost = { wood = 3 }";

    private double _now;

    public Playing(string? game = Huts)
    {
        Room = new Room(game, null, RoomOptions.WalksCharacters);
        Ann = Room.Join("ann");
        Client.Replica.Connect(Room, Ann);
        Client.SetView([0.02, 0, 0, 0, 0, 0, -0.01, 0, 0, -0.02, 0, 0, 0, 0, 0, 1], 1000, 1000);
        Play(0.5);
    }

    public Room Room { get; }

    public Client Client { get; } = new();

    public PlayerId Ann { get; }

    public static Part Block(double x, double y = 1, double z = 0) => new(new Solid(new Vec3(x, y, z), new Vec3(2, 2, 2)));

    public static Ray3 Down(double x, double z) => new(new Vec3(x, 50, z), new Vec3(0, -1, 0));

    public void Play(double seconds, Vec3 way = default)
    {
        for (int frame = 0; frame < seconds * 20; frame++)
        {
            Client.Replica.Advance(0.05, way);
            Client.Attend(default);
            Room.Tick(_now += 0.05);
        }
    }

    public void PointAt(double x, double z) => Client.MovePointer(new Pixel(500 + (10 * x), 500 + (10 * z)));

    public Outcome ClickAt(double x, double z)
    {
        PointAt(x, z);
        Client.Press("MouseLeft");
        return Client.Release("MouseLeft");
    }

    public void Dispose()
    {
        Client.Dispose();
        Room.Dispose();
    }
}
