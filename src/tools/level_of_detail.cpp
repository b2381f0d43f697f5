#include "tools/level_of_detail.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace trowel {
namespace {

constexpr double triangles_of_block = 12;

double triangles_within(const DrawnCell& cell, double allowance) {
    const std::array by_detail{cell.cost.full, cell.cost.distant, merged_triangles(cell, allowance)};
    return by_detail.at(static_cast<std::size_t>(detail_within(cell, allowance)));
}

/// The least depth of a trie whose cells are less than half as wide as the member.
int depth_where_large(const DrawnMember& member) {
    const glm::vec3 size = member.box.high - member.box.low;
    const int level = 1 - std::ilogb(std::max({size.x, size.y, size.z}) / static_cast<float>(region_size));
    return std::clamp(3 * level, 1, position_bits + 1);
}

/// The least depth at which they are in different cells.
int depth_where_apart(std::uint64_t first, std::uint64_t second) {
    return std::min(std::countl_zero(first ^ second), position_bits) + 1;
}

/// What drawing a cell takes at each depth of merging, or a little more.
class MergingCosts {
public:
    void add(const DrawnMember& member, const TriangleCost& cost, bool is_translucent) {
        const auto last_key = std::exchange(last_keys_[is_translucent ? 1 : 0], member.key);
        add_from(last_key ? depth_where_apart(*last_key, member.key) : 0, 1, triangles_of_block);
        add_from(depth_where_large(member), member.instances, member.instances * cost.distant);
    }

    [[nodiscard]] int deepest_within(double most_triangles, std::size_t most_instances) const {
        Added total = added_[0];
        for (int depth = 1; depth <= position_bits; ++depth) {
            total.instances += added_[static_cast<std::size_t>(depth)].instances;
            total.triangles += added_[static_cast<std::size_t>(depth)].triangles;
            if (total.triangles > most_triangles || total.instances > most_instances) {
                return depth - 1;
            }
        }
        return position_bits;
    }

private:
    struct Added {
        std::size_t instances;
        double triangles;
    };

    void add_from(int depth, std::size_t instances, double triangles) {
        added_[static_cast<std::size_t>(depth)].instances += instances;
        added_[static_cast<std::size_t>(depth)].triangles += triangles;
    }

    std::array<Added, position_bits + 2> added_{};
    std::array<std::optional<std::uint64_t>, 2> last_keys_;
};

/// Neighbours that become one block, of their mean colour and the material of the largest.
class Clump {
public:
    void add(const DrawnMember& member) {
        const float area = member.box.area();
        box_.include(member.box);
        color_ += area * glm::vec3(member.color[0], member.color[1], member.color[2]);
        area_ += area;
        material_ = area > largest_area_ ? member.material : material_;
        largest_area_ = std::max(largest_area_, area);
    }

    [[nodiscard]] Instance block(float opacity) const {
        const glm::vec3 size = box_.high - box_.low;
        const glm::vec3 center = box_.center();
        const glm::vec3 color = glm::min(color_ / (255 * area_), 1.0F);
        return {.transform = {size.x, 0, 0, 0, 0, size.y, 0, 0, 0, 0, size.z, 0, center.x, center.y, center.z, 1},
                .color = {color.r, color.g, color.b, opacity},
                .reflectance = 0,
                .material = static_cast<float>(material_)};
    }

private:
    Box box_;
    glm::vec3 color_{0};
    float area_ = 0;
    float largest_area_ = 0;
    std::uint8_t material_ = 0;
};

/// Of members in the order of their keys.
std::vector<Instance> blocks_of(std::span<const DrawnMember* const> members, int depth, float opacity) {
    std::vector<Instance> blocks;
    while (!members.empty()) {
        Clump clump;
        for (const std::uint64_t key = members.front()->key;
             !members.empty() && depth < depth_where_apart(key, members.front()->key); members = members.subspan(1)) {
            clump.add(*members.front());
        }
        blocks.push_back(clump.block(opacity));
    }
    return blocks;
}

}  // namespace

/// These are the counts of the three.js view's models.
TriangleCost cost_of(const Look& look) {
    if (!look.model.empty()) {
        return {};
    }
    switch (look.shape) {
    case Shape::ball:
        return {720, 64};
    case Shape::cylinder:
        return {128, 32};
    case Shape::truss:
        return {192, 32};
    case Shape::wedge:
    case Shape::corner_wedge:
        return {8, 8};
    default:
        return {triangles_of_block, triangles_of_block};
    }
}

Detail detail_within(const DrawnCell& cell, double triangles) {
    if (!cell.fits_batches || cell.cost.distant > triangles) {
        return Detail::merged;
    }
    return cell.cost.full > triangles ? Detail::distant : Detail::full;
}

void share_budget(std::span<DrawnCell> cells, double budget) {
    const auto fits = [&](double for_each_weight) {
        const auto add = [&](double sum, const DrawnCell& cell) {
            return sum + triangles_within(cell, cell.weight * for_each_weight);
        };
        return std::accumulate(cells.begin(), cells.end(), 0.0, add) <= budget;
    };
    if (fits(unlimited)) {
        return;
    }
    // A bisection of the exponent, to within a few percent.
    double low = 1e-9;
    for (double high = 1e27; high > 1.03 * low;) {
        const double middle = std::sqrt(low * high);
        (fits(middle) ? low : high) = middle;
    }
    for (DrawnCell& cell : cells) {
        cell.allowance = cell.weight * low;
    }
}

MergedCell merge_cell(const DrawnTrie& trie, DrawnTrie::NodeId node, std::span<const Look> looks,
                      std::span<const TriangleCost> costs, double most_triangles, std::size_t most_instances) {
    constexpr float translucent_opacity = 0.4F;
    MergingCosts merging_costs;
    trie.for_each_member(node, [&](const DrawnMember& member) {
        if (costs[member.look].is_known()) {
            merging_costs.add(member, costs[member.look], looks[member.look].translucent);
        }
    });
    const int depth = merging_costs.deepest_within(most_triangles, most_instances);
    MergedCell merged;
    std::array<std::vector<const DrawnMember*>, 2> small;
    trie.for_each_member(node, [&](const DrawnMember& member) {
        if (depth >= depth_where_large(member) || !costs[member.look].is_known()) {
            merged.large.push_back(member.id);
            merged.triangles += member.instances * costs[member.look].distant;
        } else if (member.material != DrawnMember::invisible) {
            small[looks[member.look].translucent ? 1 : 0].push_back(&member);
        }
    });
    merged.blocks = {blocks_of(small[0], depth, 1), blocks_of(small[1], depth, translucent_opacity)};
    merged.triangles += static_cast<double>(merged.blocks[0].size() + merged.blocks[1].size()) * triangles_of_block;
    return merged;
}

}  // namespace trowel
