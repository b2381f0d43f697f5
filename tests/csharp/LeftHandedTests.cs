using System.Numerics;

namespace Trowel.Tests;

public static class LeftHandedTests
{
    public static void TrianglesStillFaceOutwardAndConvertBack()
    {
        foreach (Shape shape in Enum.GetValues(typeof(Shape)))
        {
            ShapeVertex[] model = Library.ModelOf(shape);
            LeftHanded.Convert(model);
            for (int first = 0; first < model.Length; first += 3)
            {
                // This is how a left-handed engine works out the normal of a clockwise triangle.
                Vector3 normal = Vector3.Cross(model[first + 1].Position - model[first].Position, model[first + 2].Position - model[first].Position);
                Expect.Equal(true, Vector3.Dot(Vector3.Normalize(normal), model[first].Normal) > 0.9);
            }
            Expect.Equal(shape == Shape.Wedge, model.Where(each => each.Position.Y > 0).All(each => each.Position.Z < 0));
            LeftHanded.Convert(model);
            Expect.Equal(true, model.SequenceEqual(Library.ModelOf(shape)));
        }
    }

    public static void AQuarterTurnAnticlockwiseIsMinusNinetyDegreesThere()
    {
        using var room = new Room();
        ObjectId id = room.Commands.PlacePart(Playing.Block(0)).Id;
        Expect.Ok(room.Commands.Turn([id], new Vec3(0, 1, 0), 90, default));
        var rotation = (Quaternion)LeftHanded.Convert(room.World.GetSolids(id)[0].Rotation);
        Expect.Equal(true, Math.Abs(Quaternion.Dot(rotation, Quaternion.CreateFromAxisAngle(Vector3.UnitY, -MathF.PI / 2))) > 0.9999);
    }

    public static void ATurnedWedgeIsDrawnWhereItsSolidIsAndWhereRaysMeetIt()
    {
        var random = new Random(5);
        float Any() => (float)(random.NextDouble() * 2) - 1;
        for (int round = 0; round < 100; round++)
        {
            using var game = new Playing(null);
            var wanted = new Solid(new Vec3(9 * Any(), 20, 9 * Any()), new Vec3(2, 3, 5), Shape.Wedge) { Rotation = new Quat(Any(), Any(), Any(), Any()) };
            ObjectId id = Expect.Ok(game.Client.Replica.Commands.PlacePart(new Part(LeftHanded.Convert(wanted))));
            Solid solid = LeftHanded.Convert(game.Room.World.GetSolids(id)[0]);
            DrawBatch batch = game.Client.TakeBatches().ToArray()[0];
            LeftHanded.Convert(batch.Instances.Span);
            Matrix4x4 transform = batch.Instances.Span[0].Transform;
            Expect.Equal(true, transform.GetDeterminant() > 0);

            // A point on the slope of the converted model, which rises toward -z.
            var local = new Vector3(0.1f, 0.25f, -0.25f);
            Vec3 drawn = LeftHanded.Convert(batch.Origin) + Vector3.Transform(local, transform);
            Expect.Near(drawn, solid.Position + Vector3.Transform(local * (Vector3)solid.Size, (Quaternion)solid.Rotation));
            Vec3 outward = Vector3.Transform(new Vector3(0, 1, 1), (Quaternion)solid.Rotation);
            Hit hit = LeftHanded.Convert(game.Room.World.CastRay(LeftHanded.Convert(new Ray3(drawn + outward, outward * -1)))!.Value);
            Expect.Near(drawn, hit.Point);
        }
    }

    public static void ALeftHandedCameraPicksWhatItShows()
    {
        using var game = new Playing(null);
        var point = new Vector3(3, 0, 8);
        // As Unity has it: the view reverses z, and the projection is OpenGL's.
        Matrix4x4 view = Matrix4x4.CreateTranslation(0, -5, 10) * Matrix4x4.CreateScale(1, 1, -1);
        Matrix4x4 worldToClip = view * Matrix4x4.CreatePerspectiveFieldOfView(1, 1, 0.5f, 100);
        Vector4 clip = Vector4.Transform(point, worldToClip);
        game.Client.SetView(LeftHanded.ConvertView(worldToClip), 800, 800);
        var pixel = new Pixel(400 * (1 + (clip.X / clip.W)), 400 * (1 - (clip.Y / clip.W)));
        Expect.Near(point, LeftHanded.Convert(game.Client.Pick(pixel)!.Value.Point), 0.001);
    }
}
