#include "rules/targets.hpp"
#include "script/reading.hpp"
#include "tools/frame.hpp"

#include <trowel/world/face.hpp>

#include <array>

// The operations that line objects up with one another.
namespace trowel::script {
namespace {

/// What `align` and `distribute` share.
struct GivenAlignment {
    std::vector<ObjectId> ids;
    Axis axis;
    AlignSide side;
    bool is_local;

    /// With local axes, it goes by the object's own.
    [[nodiscard]] Vec3 direction(const World& world, ObjectId guide) const {
        guide = guide == ObjectId::none && !ids.empty() ? ids.front() : guide;
        return (is_local ? own_axes_of(world, guide) : Mat3{1})[static_cast<int>(axis)];
    }
};

GivenAlignment read_alignment(Fields& fields) {
    return {read_id_or_ids(fields), fields.required<Axis>("axis"),
            fields.optional<AlignSide>({"side", "By default the middle."}).value_or(AlignSide::middle),
            fields.optional<bool>({"local", "Whether the axis is an object's own: that of `to`, or else of the first."})
                .value_or(false)};
}

Reply align(const Call& call) {
    const GivenAlignment given = read_alignment(call.fields);
    const ObjectId to =
        call.fields.optional<ObjectId>({"to", "An object that stays. If left out, they go by the bounds of them all."})
            .value_or(ObjectId::none);
    call.fields.finish();
    return edit(call, Align{given.ids, given.direction(call.target.world(), to), given.side, to});
}

Reply distribute(const Call& call) {
    const GivenAlignment given = read_alignment(call.fields);
    call.fields.finish();
    return edit(call, Distribute{given.ids, given.direction(call.target.world(), ObjectId::none), given.side});
}

/// Throws `BadValue` unless the object is a part.
Solid solid_of_part(const World& world, ObjectId id) {
    if (const std::optional<Solid> solid = world.solid(id)) {
        return *solid;
    }
    throw BadValue(world.contains(id) ? "That needs a part, and not a piece" : no_such_object(id).detail);
}

Reply extend(const Call& call) {
    Fields& fields = call.fields;
    const auto id = fields.required<ObjectId>("id");
    const auto face = fields.required<PartFace>({"face", "The face that moves."});
    fields.require_any({"to", "point"});
    const auto to = fields.optional<ObjectId>({"to", "The part whose face gives the plane."});
    const Field to_face_field("to_face", "That part's face.");
    const auto to_face = to ? fields.required<PartFace>(to_face_field) : fields.optional<PartFace>(to_face_field);
    const auto point = fields.optional<Vec3>({"point", "With `normal`, the plane, in place of a part's face."});
    const auto normal = point ? fields.required<Vec3>("normal") : fields.optional<Vec3>("normal");
    const auto until = fields.optional<ExtendUntil>(
        {"until", "Which point of the face is to reach a plane that is at an angle. By default the first."});
    if ((to || to_face) && (point || normal)) {
        fields.reject("Give to and to_face, or point and normal");
    }
    fields.finish();

    const World& world = call.target.world();
    const FaceRectangle plane = to && to_face ? face_of(solid_of_part(world, *to), *to_face)
                                              : FaceRectangle{point.value_or(Vec3{0}), normal.value_or(up)};
    return edit(call, Extend{id, box_face_of(solid_of_part(world, id), face).normal, plane.center, plane.normal,
                             until.value_or(ExtendUntil::first)});
}

}  // namespace

std::span<const Operation> aligning_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"align", align, player_edit, "Moves objects along an axis until one side of each is level."},
        {"distribute", distribute, player_edit, "Spaces objects evenly along an axis, between the first and the last."},
        {"extend", extend, player_edit, "Moves one face of a part until it meets the plane of another."},
    });
    return table;
}

}  // namespace trowel::script
