#pragma once

#include "rules/bodies.hpp"

// How pieces join at their sockets.
namespace trowel {

/// A socket where it is in the world.
struct PlacedSocket {
    ObjectId piece = ObjectId::none;
    const PieceSocket* socket = nullptr;
    Vec3 position{0};
    Vec3 facing{0};  ///< Of unit length.
};

[[nodiscard]] std::vector<PlacedSocket> sockets_of(const Body& body);

/// A socket with `accepts` joins only those kinds. If neither has any, the two must be of one kind.
[[nodiscard]] bool are_compatible(const PieceSocket& first, const PieceSocket& second);

/// Whether two compatible sockets of different pieces are at one point, and face each other.
[[nodiscard]] bool are_joined(const PlacedSocket& first, const PlacedSocket& second);

/// The pieces that a piece joins and that meet its needs, in no useful order.
[[nodiscard]] std::vector<ObjectId> pieces_joined_by(const BodyIndex& index, const Body& body);

}  // namespace trowel
