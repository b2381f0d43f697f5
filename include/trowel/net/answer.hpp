#pragma once

#include <trowel/rules/edit_session.hpp>

#include <optional>
#include <span>
#include <vector>

namespace trowel {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// The room's last word on a request. If it is no refusal, the edit is on disk.
struct Answer {
    std::optional<Refusal> refusal{};
    IdRange created{};
    std::vector<std::string> warnings{};  ///< Of a dropped file.
};

inline constexpr std::uint32_t provisional_ids_per_request = 1U << 17U;

/// The names of the objects that a request makes, until the room has answered it. Later requests may use them.
[[nodiscard]] inline IdRange provisional_ids(Sequence sequence) {
    const std::uint64_t before = std::uint64_t{sequence} * provisional_ids_per_request;
    return {ObjectId{static_cast<std::uint64_t>(first_provisional_id) + before}, provisional_ids_per_request};
}

/// The request that a provisional id comes from; 0 for any other id.
[[nodiscard]] inline Sequence sequence_of(ObjectId id) {
    const std::uint64_t index = static_cast<std::uint64_t>(id) - static_cast<std::uint64_t>(first_provisional_id);
    return id < first_provisional_id ? 0 : static_cast<Sequence>(index / provisional_ids_per_request);
}

}  // namespace trowel
