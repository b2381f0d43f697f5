#include "tools/shown_cells.hpp"

#include <algorithm>

namespace trowel {
namespace {

/// Smaller batches would cost more in draw calls than they save.
constexpr std::size_t least_instances_for_look = 64;
/// In a large world, cells grow so that about this many hold it.
constexpr std::size_t cells_of_large_world = 48;

// A cell's width as a share of its distance. The gap keeps a camera that hovers from splitting and joining it by turns.
constexpr double width_to_split = 0.5;
constexpr double width_to_join = 0.33;

class CellChooser {
public:
    CellChooser(const DrawnObjects& objects, const ShownCells& shown, const std::optional<Vec3>& eye, std::size_t total,
                std::vector<DrawnCell>& cells)
        : objects_(objects),
          shown_(shown),
          eye_(eye),
          largest_(eye ? total / cells_of_large_world : 0),
          cells_(cells) {}

    void choose(DrawnTrie::NodeId id) {
        const DrawnTrie::Node& node = objects_.trie()[id];
        if (node.count == 0) {
            return;
        }
        const glm::vec3 size = node.spread.high - node.spread.low;
        const double width = std::max({size.x, size.y, size.z, 1.0F});
        DrawnCell cell = cell_of(id, width);
        const bool may_be_merged =
            node.count > Batches::most_instances && node.count <= largest_ &&
            std::ranges::all_of(node.looks, [&](const DrawnTrie::LookCount& each) {
                return each.instances <= Batches::most_instances || objects_.costs()[each.look].is_known();
            });
        const bool is_too_full = !cell.fits_batches && !may_be_merged;
        const bool is_too_wide = eye_ && cell.instances > least_instances_for_look * node.looks.size() &&
                                 width > cell.distance * (is_split(node.range) ? width_to_join : width_to_split);
        if (!node.is_leaf() && (is_too_full || is_too_wide)) {
            choose(node.children[0]);
            choose(node.children[1]);
            return;
        }
        cell.fits_batches = cell.fits_batches || node.is_leaf();
        cells_.push_back(cell);
    }

private:
    [[nodiscard]] DrawnCell cell_of(DrawnTrie::NodeId id, double width) const {
        const DrawnTrie::Node& node = objects_.trie()[id];
        DrawnCell cell{id};
        for (const auto& [look, instances] : node.looks) {
            cell.instances += instances;
            cell.cost.full += static_cast<double>(instances) * objects_.costs()[look].full;
            cell.cost.distant += static_cast<double>(instances) * objects_.costs()[look].distant;
            cell.fits_batches = cell.fits_batches && instances <= Batches::most_instances;
        }
        if (eye_) {
            cell.distance = glm::distance(*eye_, glm::clamp(*eye_, Vec3(node.spread.low), Vec3(node.spread.high)));
            // Its objects' area on the screen, and more for being near, where a coarse model is noticed sooner.
            const double distance = std::max(cell.distance, width / 2);
            cell.weight = std::max(node.area, 1e-6F) / (distance * distance * distance);
        }
        return cell;
    }

    [[nodiscard]] bool is_split(const KeyRange& range) const {
        const auto first = shown_.lower_bound(range.first);
        return first != shown_.end() && first->second.range.last <= range.last && first->second.range != range;
    }

    const DrawnObjects& objects_;
    const ShownCells& shown_;
    std::optional<Vec3> eye_;  ///< Within the region.
    std::size_t largest_;
    std::vector<DrawnCell>& cells_;
};

}  // namespace

void choose_cells(const DrawnObjects& objects, DrawnTrie::NodeId root, const ShownCells& shown,
                  const std::optional<Vec3>& eye, std::size_t total, std::vector<DrawnCell>& cells) {
    const Vec3 center = objects.region_of(root).center();
    CellChooser(objects, shown, eye ? std::optional(*eye - center) : std::nullopt, total, cells).choose(root);
}

}  // namespace trowel
