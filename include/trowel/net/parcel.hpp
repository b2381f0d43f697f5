#pragma once

#include <trowel/net/link.hpp>
#include <trowel/world/object.hpp>

#include <map>

namespace trowel {

/// The objects of a file, on their way from the server that has read it to a page, or a world's on their way to be
/// drawn into one.
struct Parcel {
    Build build{};
    std::vector<std::string> warnings{};  ///< What was approximated or left out.
    bool is_place = false;                ///< Whether its coordinates are worth keeping.
    /// How many parts were not taken from each other root of a Roblox place.
    std::map<std::string, std::size_t> elsewhere{};
};

/// A world could hold each of its objects.
[[nodiscard]] Bytes encode_parcel(const Parcel& parcel);
[[nodiscard]] std::optional<Parcel> decode_parcel(ByteView bytes);

}  // namespace trowel
