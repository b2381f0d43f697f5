#include "tools/socket_aim.hpp"

#include "rules/resting.hpp"
#include "rules/sockets.hpp"
#include "world/quantization.hpp"

namespace trowel {
namespace {

/// Two directions whose upward parts differ by no more than this can be made opposite by a turn about the vertical.
constexpr double facing_tolerance = 1e-3;

struct NearSocket {
    PlacedSocket placed;
    Rotation frame;
    bool meets_needs;
    double distance;
};

/// The nearest first, whatever order the tree has them in.
std::vector<NearSocket> sockets_near(const World& world, const PieceKind& kind, const Vec3& point, double distance,
                                     const FreeAimOptions& aim) {
    WorkMeter meter;
    std::vector<NearSocket> found;
    // A little further, to find whatever has joined the furthest.
    const double range = distance + 4 * touch_tolerance;
    const auto add_sockets = [&](const Body& body) {
        for (const PlacedSocket& socket : sockets_of(body)) {
            if (const double gap = glm::distance(socket.position, point); gap <= range) {
                found.push_back({socket, body.frame.rotation, meets_needs(kind, body), gap});
            }
        }
        return true;
    };
    BodyIndex(world, aim.ignored, meter)
        .for_each_near(Bounds{point, point}.grown(range), BodyIndex::Among::pieces_with_sockets, add_sockets);
    // Of two at one point, such as those on either side of a wall's top, the one that faces the aim comes first.
    std::ranges::sort(found, {}, [&](const NearSocket& near) {
        const Vec3 front = near.placed.position + near.placed.facing * (10 * touch_tolerance);
        return std::tuple(glm::distance(front, point), near.placed.piece, near.placed.socket);
    });
    return found;
}

bool is_vertical(const Vec3& facing) {
    return std::abs(facing.x) + std::abs(facing.z) < facing_tolerance;
}

/// The ways in which a piece can join one socket.
class Joinings {
public:
    Joinings(const PieceKind& kind, const NearSocket& target) : target_(target), turn_step_(kind.turn_step) {
        for (const PieceSocket& socket : kind.sockets) {
            const Vec3 facing = direction_of(socket.facing).value_or(up);
            if (are_compatible(socket, *target.placed.socket) &&
                std::abs(facing.y + target.placed.facing.y) < facing_tolerance &&
                is_vertical(facing) == is_vertical(target.placed.facing)) {
                ways_.push_back({socket.position,
                                 is_vertical(facing) ? target.frame : turn_between(facing, -target.placed.facing)});
            }
        }
        // A row of one kind then keeps one rotation.
        const auto likeness = [&](const Spot& way) {
            return quantize((way.rotation * target.frame.inverse()).matrix()[0].x);
        };
        std::ranges::rotate(ways_, std::ranges::max_element(ways_, {}, likeness));
    }

    [[nodiscard]] bool empty() const { return ways_.empty(); }

    /// Each of the piece's sockets in turn. Two that face up and down leave the rotation open, so then each round of
    /// them also turns the piece by a step.
    [[nodiscard]] Spot at(int turns) const {
        const auto count = static_cast<int>(ways_.size());
        const int place = (turns % count + count) % count;
        const Spot& way = ways_[static_cast<std::size_t>(place)];
        const double rounds = (static_cast<double>(turns) - place) / count;
        const Rotation rotation =
            is_vertical(target_.placed.facing) ? Rotation::about(up, turn_step_ * rounds) * way.rotation : way.rotation;
        return {quantize(target_.placed.position - rotation.matrix() * way.position), rotation};
    }

private:
    const NearSocket& target_;
    double turn_step_;
    std::vector<Spot> ways_;  ///< Where each socket is on the piece, and the piece's rotation.
};

}  // namespace

Rotation turn_between(const Vec3& from, const Vec3& to) {
    const Vec3 first = glm::normalize(from * Vec3{1, 0, 1});
    const Vec3 second = glm::normalize(to * Vec3{1, 0, 1});
    const double cosine = glm::dot(first, second);
    const double sine = glm::cross(first, second).y;
    // Both forms have the tangent of half the angle, and each loses its precision where the other is best.
    return Rotation::from_quaternion(cosine >= 0 ? Quaternion(1 + cosine, 0, sine, 0)
                                                 : Quaternion(sine, 0, 1 - cosine, 0))
        .value_or(Rotation());
}

std::optional<Spot> aim_at_socket(const World& world, const PieceKind& kind, const Vec3& point, double distance,
                                  const FreeAimOptions& aim) {
    const std::vector<NearSocket> sockets = sockets_near(world, kind, point, distance, aim);
    for (const NearSocket& target : sockets) {
        const auto has_joined = [&](const NearSocket& other) { return are_joined(target.placed, other.placed); };
        if (target.distance > distance || !target.meets_needs || std::ranges::any_of(sockets, has_joined)) {
            continue;
        }
        if (const Joinings ways(kind, target); !ways.empty()) {
            return ways.at(aim.turns);
        }
    }
    return std::nullopt;
}

}  // namespace trowel
