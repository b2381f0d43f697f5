using System.Globalization;

namespace Trowel.Tests;

/// <summary>Plays the seeded sequences that the other builds play.</summary>
internal static class Sequence
{
    public static void PrintRepliesAndWorld(string game, string[] lines)
    {
        using var room = new Room(game);
        foreach (string line in lines)
        {
            room.Commands.Run(line, out string reply);
            Console.WriteLine(reply);
        }
        Console.Write(room.Save());
    }

    /// <summary>Plays the steps of sequence.js through the typed methods, with a collection after every hundred.</summary>
    public static string Play(string game, string[] steps)
    {
        using var room = new Room(game);
        for (int index = 0; index < steps.Length; index++)
        {
            string[] words = steps[index].Split(' ');
            double[] numbers = [.. words.Skip(2).Select(word => double.Parse(word, CultureInfo.InvariantCulture))];
            Step(room, words[0], words[1], new Ray3(VectorAt(numbers, 0), VectorAt(numbers, 3)), VectorAt(numbers, 6), (int)numbers[9]);
            if (index % 100 == 0)
            {
                Expect.Collect();
            }
        }
        return room.Save();
    }

    private static Vec3 VectorAt(double[] numbers, int first) => new(numbers[first], numbers[first + 1], numbers[first + 2]);

    private static void Step(Room room, string action, string name, Ray3 ray, Vec3 vector, int number)
    {
        ObjectId[] ids = [(ObjectId)number];
        if (action == "part" && room.World.AimPart(ray, vector, Enum.Parse<Shape>(name.Replace("_", ""), true)) is Solid solid)
        {
            room.Commands.PlacePart(new Part(solid));
        }
        else if (action == "piece" && room.World.AimPiece(ray, new Piece(name, turns: number % 4)) is Piece piece)
        {
            room.Commands.PlacePiece(piece);
        }
        else if (action == "turn")
        {
            room.Commands.Turn(ids, vector, 15 * (number % 24), ray.Origin);
        }
        else if (action == "drag" && room.World.GetObject(ids[0]) != null)
        {
            using Dragger dragger = room.World.Grab(ids, vector);
            room.Commands.Translate(ids, dragger.Follow(ray));
        }
        else if (action == "demolish")
        {
            room.Commands.Demolish(ids);
        }
    }
}
