namespace Trowel;

// Aiming, dragging and walking. None of it allocates, except for Grab.
public sealed unsafe partial class World
{
    /// <summary>The first object, scenery or ground that a ray meets.</summary>
    public Hit? CastRay(Ray3 ray)
    {
        Hit hit;
        return Found(trowel_cast_ray(_handle, ray, &hit)) ? hit : null;
    }

    /// <summary>Lays a ghost against the face that a ray meets. An increment of 0 turns snapping off.</summary>
    public Solid? AimPart(Ray3 ray, Vec3 size, Shape shape = Shape.Block, double increment = 0.5)
    {
        var ghost = new Solid(default, size, shape);
        return Found(trowel_aim_part(_handle, ray, increment, &ghost)) ? ghost : null;
    }

    /// <summary>Puts a ghost, which has a name and the turns that the player wants, in the slot that a ray points to.</summary>
    public Piece? AimPiece(Ray3 ray, Piece ghost) => Found(trowel_aim_piece(_handle, ray, &ghost)) ? ghost : null;

    /// <summary>Where a free piece goes for the face or the socket that a ray points to. The turns count presses of Rotate.</summary>
    public Spot? AimFreePiece(Ray3 ray, string name, int turns = 0, bool snaps = true)
    {
        Spot spot;
        return Found(trowel_aim_free_piece(_handle, ray, name, turns, snaps, &spot)) ? spot : null;
    }

    /// <summary>How far the objects can go before they touch something; null if they touch nothing.</summary>
    public double? Sweep(ReadOnlySpan<ObjectId> ids, Vec3 direction, double maxDistance)
    {
        double distance;
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            return Found(trowel_sweep(_handle, first, (nuint)ids.Length, direction, maxDistance, &distance)) ? distance : null;
        }
    }

    /// <summary>Takes hold of objects by a point on them. If they are changed meanwhile, grab again.</summary>
    public Dragger Grab(ReadOnlySpan<ObjectId> ids, Vec3 point)
    {
        IntPtr dragger;
        fixed (ObjectId* first = &Spans.StartOf(ids))
        {
            Check(trowel_dragger_grab(_handle, first, (nuint)ids.Length, point, &dragger));
        }
        return new Dragger(new NativeHandle(dragger, trowel_dragger_destroy), _handle);
    }

    /// <summary>How far a camera can go along a ray, up to what is wanted, and keep a margin clear of everything.</summary>
    public double CameraDistance(Ray3 ray, double wanted, double margin)
    {
        double distance;
        Check(trowel_camera_distance(_handle, ray, wanted, margin, &distance));
        return distance;
    }

    /// <summary>Stands a character at the first free height from these feet up, or lower if there is a surface within a step.</summary>
    public CharacterState Stand(Vec3 feet)
    {
        CharacterState character;
        Check(trowel_character_stand(_handle, feet, &character));
        return character;
    }

    /// <summary>Advances a character one tick along the horizontal part of a way, whose length is the share of full speed.</summary>
    public CharacterState Step(CharacterState character, Vec3 way, bool jumps = false)
    {
        Check(trowel_character_step(_handle, way, jumps, &character));
        return character;
    }
}
