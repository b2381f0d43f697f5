#include "rules/sockets.hpp"

#include "rules/resting.hpp"

namespace trowel {
namespace {

// Wide enough for a position and a rotation that were typed to three decimals.
constexpr double joining_distance = 2 * touch_tolerance;
constexpr double least_joining_alignment = 1 - 1e-5;

}  // namespace

std::vector<PlacedSocket> sockets_of(const Body& body) {
    const Mat3 axes = body.frame.rotation.matrix();
    std::vector<PlacedSocket> sockets;
    sockets.reserve(body.kind->sockets.size());
    for (const PieceSocket& socket : body.kind->sockets) {
        sockets.push_back({body.id, &socket, body.frame.position + axes * socket.position,
                           axes * direction_of(socket.facing).value_or(up)});
    }
    return sockets;
}

bool are_compatible(const PieceSocket& first, const PieceSocket& second) {
    const auto admits = [](const PieceSocket& one, const PieceSocket& other) {
        return one.accepts.empty() || std::ranges::count(one.accepts, other.kind) > 0;
    };
    if (first.accepts.empty() && second.accepts.empty()) {
        return first.kind == second.kind;
    }
    return admits(first, second) && admits(second, first);
}

bool are_joined(const PlacedSocket& first, const PlacedSocket& second) {
    const Vec3 between = second.position - first.position;
    return first.piece != second.piece && glm::dot(between, between) <= joining_distance * joining_distance &&
           -glm::dot(first.facing, second.facing) >= least_joining_alignment &&
           are_compatible(*first.socket, *second.socket);
}

std::vector<ObjectId> pieces_joined_by(const BodyIndex& index, const Body& body) {
    const std::vector<PlacedSocket> own = sockets_of(body);
    std::vector<ObjectId> ids;
    if (own.empty()) {
        return ids;
    }
    Bounds bounds;
    for (const PlacedSocket& socket : own) {
        bounds.include({socket.position, socket.position});
    }
    index.for_each_near(bounds.grown(joining_distance), BodyIndex::Among::pieces_with_sockets, [&](const Body& other) {
        const std::vector<PlacedSocket> others = sockets_of(other);
        if (meets_needs(*body.kind, other) && std::ranges::find_first_of(own, others, are_joined) != own.end()) {
            ids.push_back(other.id);
        }
        return index.meter().spend(others.size() * (1 + own.size() / 8));
    });
    return ids;
}

}  // namespace trowel
