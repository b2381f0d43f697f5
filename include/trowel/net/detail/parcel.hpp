#pragma once

#include <trowel/history/query.hpp>
#include <trowel/net/link.hpp>
#include <trowel/world/object.hpp>

#include <map>

namespace trowel {

/// Objects that a server has packed for a client: those of a file that it has read, or those of a world that the client
/// is to draw into a file.
struct Parcel {
    Build build{};
    std::vector<std::string> warnings{};  ///< What was approximated or left out.
    bool is_place = false;                ///< Whether the objects' own coordinates are worth keeping.
    /// How many parts were not taken from each other root of a Roblox place.
    std::map<std::string, std::size_t> elsewhere{};
};

/// Packs a parcel for sending. Each of its objects must be valid in a world.
[[nodiscard]] Bytes encode_parcel(const Parcel& parcel);
[[nodiscard]] std::optional<Parcel> decode_parcel(ByteView bytes);

/// Packs a page's entries and their edits for a client, which needs none of their ids.
[[nodiscard]] Bytes encode_history_page(const HistoryPage& page);
[[nodiscard]] std::optional<HistoryPage> decode_history_page(ByteView bytes);

}  // namespace trowel
