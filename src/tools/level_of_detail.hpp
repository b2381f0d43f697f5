#pragma once

#include "tools/drawn_trie.hpp"

#include <trowel/tools/drawing.hpp>

// Sharing a budget of triangles among the cells of a world, and drawing a cell within its share.
namespace trowel {

/// The triangles of one instance, or of all in a cell.
struct TriangleCost {
    double full = 0;
    double distant = 0;  ///< With the simpler models that a renderer has for round shapes and trusses.

    /// The core knows neither the triangles nor the colours of a game's own models, so those are always drawn in full.
    [[nodiscard]] bool is_known() const { return full > 0; }
};

[[nodiscard]] TriangleCost cost_of(const Look& look);

/// A cell that is drawn as one set of batches.
struct DrawnCell {
    DrawnTrie::NodeId node = 0;
    std::size_t instances = 0;
    TriangleCost cost{};
    bool fits_batches = true;      ///< Whether it has few enough instances of each look to be drawn without merging.
    double distance = 0;           ///< From the eye.
    double weight = unlimited;     ///< Its claim on the budget, beside the other cells'.
    double allowance = unlimited;  ///< In triangles.
};

/// Sets each cell's allowance in proportion to its weight. If all fit the budget in full, none is limited.
void share_budget(std::span<DrawnCell> cells, double budget);

enum class Detail : std::uint8_t { full, distant, merged };

/// The best that the cell can be drawn at with so many triangles.
[[nodiscard]] Detail detail_within(const DrawnCell& cell, double triangles);

/// The triangles to merge the cell into. Merging more finely would look little better, and save little.
[[nodiscard]] inline double merged_triangles(const DrawnCell& cell, double allowance) {
    constexpr double least_saving = 10;
    return std::min(allowance, cell.cost.distant / least_saving);
}

/// A cell's small objects as one block for each group of neighbours.
struct MergedCell {
    std::array<std::vector<Instance>, 2> blocks;  ///< The opaque ones, and then the translucent.
    std::vector<ObjectId> large;                  ///< These are still drawn as themselves.
    double triangles = 0;
};

/// As finely as fits both limits. `looks` and `costs` are indexed by a member's look.
[[nodiscard]] MergedCell merge_cell(const DrawnTrie& trie, DrawnTrie::NodeId node, std::span<const Look> looks,
                                    std::span<const TriangleCost> costs, double most_triangles,
                                    std::size_t most_instances);

}  // namespace trowel
