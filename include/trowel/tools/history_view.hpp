#pragma once

#include <trowel/history/query.hpp>
#include <trowel/tools/drawing.hpp>

namespace trowel {

/// Objects as they were at some time.
struct PastObjects {
    std::vector<ObjectId> changed{};  ///< Those that have been edited since, in ascending order, for `Client::hide`.
    Drawing drawing{};                ///< Those of them that stood then.
};

/// The objects that the entries edited, as they were before all of them. The entries are newest first.
[[nodiscard]] PastObjects objects_before(std::span<const HistoryEntry> entries, const Grid& grid);

/// Draws the objects at one end of some edits: `&Edit::before` or `&Edit::after`.
[[nodiscard]] Drawing drawing_of(std::span<const Edit> edits, std::optional<Object> Edit::* end, const Grid& grid);

}  // namespace trowel
