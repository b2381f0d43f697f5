#include "net/protocol/snapshot_codec.hpp"

#include "wire/codec.hpp"

namespace trowel::wire {
namespace {

constexpr double steps_per_unit = 1000;
constexpr double steps_per_component = 8000;

/// Sends each point as its step from the one before.
class PointCodec {
public:
    void write(Writer& writer, const Vec3& point) {
        for (int axis = 0; axis < 3; ++axis) {
            const double in_sight = std::clamp(point[axis], -3 * max_coordinate, 3 * max_coordinate);
            const auto steps = static_cast<std::uint64_t>(std::llrint(in_sight * steps_per_unit));
            writer.zigzag_delta(last_[axis], steps);
            last_[axis] = steps;
        }
    }

    [[nodiscard]] Vec3 read(Reader& reader) {
        for (int axis = 0; axis < 3; ++axis) {
            last_[axis] = reader.zigzag_delta(last_[axis]);
        }
        const Vec3 point = Vec3(glm::vec<3, std::int64_t>(last_)) / steps_per_unit;
        reader.require(is_in_sight(point));
        return point;
    }

private:
    glm::vec<3, std::uint64_t> last_{0};
};

void write_rotation(Writer& writer, const Rotation& rotation) {
    const Quaternion turn = rotation.quaternion();
    for (const double component : {turn.w, turn.x, turn.y, turn.z}) {
        write(writer, std::llrint(component * steps_per_component));
    }
}

Rotation read_rotation(Reader& reader) {
    const auto component = [&] { return static_cast<double>(static_cast<std::int16_t>(reader.zigzag_delta(0))); };
    const std::array turn{component(), component(), component(), component()};
    return Rotation::from_quaternion({turn[0], turn[1], turn[2], turn[3]}).value_or(Rotation());
}

}  // namespace

template <>
struct Codec<CharacterState> {
    static void write(Writer& writer, const CharacterState& it) { wire::write(writer, it.feet, it.rise, it.footing); }

    static void read(Reader& reader, CharacterState& it) {
        wire::read(reader, it.feet, it.rise, it.footing);
        reader.require(is_in_sight(it.feet) && std::abs(it.rise) <= max_coordinate && it.footing <= Footing::truss);
    }
};

void write_snapshot(Writer& writer, const MotionSnapshot& snapshot) {
    PointCodec points;
    write(writer, snapshot.state, snapshot.inputs_taken, snapshot.others.size());
    for (const auto& [player, feet] : snapshot.others) {
        writer.varint(player);
        points.write(writer, feet);
    }
    writer.varint(snapshot.motion_state.villagers.size());
    for (const Vec3& feet : snapshot.motion_state.villagers) {
        points.write(writer, feet);
    }
    writer.varint(snapshot.motion_state.parts.size());
    std::uint64_t last_id = 0;
    for (const auto& [id, spot] : snapshot.motion_state.parts) {
        writer.zigzag_delta(last_id, static_cast<std::uint64_t>(id));
        last_id = static_cast<std::uint64_t>(id);
        points.write(writer, spot.position);
        write_rotation(writer, spot.rotation);
    }
}

MotionSnapshot read_snapshot(Reader& reader) {
    PointCodec points;
    MotionSnapshot snapshot;
    read(reader, snapshot.state, snapshot.inputs_taken);
    for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
        const auto player = reader.varint<PlayerId>();
        snapshot.others.emplace_back(player, points.read(reader));
    }
    for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
        snapshot.motion_state.villagers.push_back(points.read(reader));
    }
    std::uint64_t id = 0;
    for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
        id = reader.zigzag_delta(id);
        snapshot.motion_state.parts[ObjectId{id}] = {points.read(reader), read_rotation(reader)};
    }
    return snapshot;
}

void write_nav_mesh(Writer& writer, const NavDebugMesh& sketch) {
    PointCodec points;
    writer.varint(sketch.triangles.size());
    for (const Triangle& triangle : sketch.triangles) {
        for (const Vec3& corner : triangle) {
            points.write(writer, corner);
        }
    }
}

NavDebugMesh read_nav_mesh(Reader& reader) {
    PointCodec points;
    NavDebugMesh sketch;
    for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
        sketch.triangles.push_back({points.read(reader), points.read(reader), points.read(reader)});
    }
    return sketch;
}

}  // namespace trowel::wire
