#include "geometry/tree_split.hpp"

#include "geometry/lanes.hpp"

#include <glm/vec4.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace trowel {
namespace {

constexpr int bin_count = 16;
constexpr int size_key = 3;
/// What one node's children can hold.
constexpr std::size_t few_items = std::size_t{lane_count} * lane_count;

/// What items can be divided by: x, y, z, and size, which sets a baseplate apart from the bricks at its centre.
glm::vec4 keys_of(const TreeItem& item) {
    return {item.box.center(), item.box.area()};
}

/// Spreads each key's range evenly over the bins.
class Binning {
public:
    explicit Binning(std::span<const TreeItem> items) : low_(keys_of(items.front())) {
        glm::vec4 high = low_;
        for (const TreeItem& item : items) {
            const glm::vec4 keys = keys_of(item);
            low_ = glm::min(low_, keys);
            high = glm::max(high, keys);
        }
        scale_ = (bin_count - 0.01F) / glm::max(high - low_, 1e-20F);
    }

    [[nodiscard]] glm::uvec4 bins_of(const TreeItem& item) const { return glm::ivec4((keys_of(item) - low_) * scale_); }

    /// The least value of a key that is past a bin.
    [[nodiscard]] float end_of(unsigned bin, int key) const {
        return low_[key] + static_cast<float>(bin + 1) / scale_[key];
    }

private:
    glm::vec4 low_;
    glm::vec4 scale_{0};
};

/// A box's low sides and its negated high sides, so that one `min` unites two boxes.
Lanes lanes_of(const Box& box) {
    return Lanes({box.low.x, box.low.y, box.low.z, -box.high.x, -box.high.y, -box.high.z, 0, 0});
}

struct Bin {
    Lanes sides{Box::far_away};
    std::size_t count = 0;

    void include(const Bin& other) {
        sides = min(sides, other.sides);
        count += other.count;
    }

    [[nodiscard]] float cost() const {
        Node::Row row;
        sides.store(row);
        return Box{{row[0], row[1], row[2]}, {-row[3], -row[4], -row[5]}}.area() * static_cast<float>(count);
    }
};

struct Cut {
    int key = 0;
    unsigned last_bin = 0;
    std::size_t count = 0;  ///< Of the items in the first group; 0 if nothing tells the items apart.
    float cost = std::numeric_limits<float>::infinity();
};

void improve_cut(Cut& best, int key, const std::array<Bin, bin_count>& bins) {
    unsigned occupied = 0;
    std::array<float, bin_count> cost_from;
    Bin after;
    for (unsigned bin = 0; bin < bin_count; ++bin) {
        occupied |= (bins[bin].count > 0 ? 1U : 0U) << bin;
    }
    for (unsigned rest = occupied; !std::has_single_bit(rest); rest -= std::bit_floor(rest)) {
        const auto bin = static_cast<unsigned>(std::bit_width(rest)) - 1;
        after.include(bins[bin]);
        cost_from[bin] = after.cost();
    }
    Bin before;
    for (unsigned rest = occupied; !std::has_single_bit(rest); rest &= rest - 1) {
        const unsigned bin = first_lane(rest);
        before.include(bins[bin]);
        const float cost = before.cost() + cost_from[first_lane(rest & (rest - 1))];
        if (cost < best.cost) {
            best = {key, bin, before.count, cost};
        }
    }
}

Cut cheapest_cut(std::span<const TreeItem> items, const Binning& binning) {
    std::array<std::array<Bin, bin_count>, 4> bins{};
    for (const TreeItem& item : items) {
        const glm::uvec4 chosen = binning.bins_of(item);
        const Bin alone{lanes_of(item.box), 1};
        for (unsigned key = 0; key < bins.size(); ++key) {
            bins[key][chosen[static_cast<int>(key)]].include(alone);
        }
    }
    Cut best;
    for (unsigned key = 0; key < bins.size(); ++key) {
        improve_cut(best, static_cast<int>(key), bins[key]);
    }
    return best;
}

/// Moves a cut among a few items so that the first group fills whole nodes, which saves a third of the tree's memory.
std::size_t cut_at_whole_nodes(std::span<TreeItem> items, const Cut& cut) {
    const std::size_t nodes = (cut.count + lane_count / 2) / lane_count;
    const std::size_t count = std::clamp<std::size_t>(nodes, 1, (items.size() - 1) / lane_count) * lane_count;
    std::array<TreeItem, few_items> unsorted;
    std::array<float, few_items> keys;
    for (std::size_t index = 0; index < items.size(); ++index) {
        unsorted[index] = items[index];
        keys[index] = items[index].box.low[cut.key] + items[index].box.high[cut.key];
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
        items[place_in_order(std::span(keys).first(items.size()), index)] = unsorted[index];
    }
    return count;
}

/// Evenly spaced items, and the largest, which may be the one baseplate among a million bricks.
std::vector<TreeItem> sample_of(std::span<const TreeItem> items) {
    const std::size_t count = std::clamp<std::size_t>(items.size() / 8, 48, 1024);
    std::vector<TreeItem> sample(count + 1, items.front());
    for (std::size_t index = 0; index < count; ++index) {
        sample[index] = items[static_cast<std::size_t>(std::uint64_t{index} * items.size() / count)];
    }
    float largest = 0;
    for (const TreeItem& item : items) {
        if (const float area = item.box.area(); area > largest) {
            largest = area;
            sample.back() = item;
        }
    }
    return sample;
}

/// Brings the items whose key is below `end` to the front, and answers how many. Unlike the standard's partition it
/// leaves the same order everywhere, which a later sample depends on, and has no branch to mispredict.
std::size_t partition_below(std::span<TreeItem> items, int key, float end) {
    std::size_t count = 0;
    for (TreeItem& item : items) {
        const bool is_below =
            (key == size_key ? item.box.area() : (item.box.low[key] + item.box.high[key]) * 0.5F) < end;
        std::swap(item, items[count]);
        count += static_cast<std::size_t>(is_below);
    }
    return count;
}

constexpr unsigned bits_per_axis = 10;

/// Puts two zeros after each of ten bits.
std::uint32_t spread_bits(std::uint32_t bits) {
    bits = (bits | (bits << 16U)) & 0x030000FFU;
    bits = (bits | (bits << 8U)) & 0x0300F00FU;
    bits = (bits | (bits << 4U)) & 0x030C30C3U;
    return (bits | (bits << 2U)) & 0x09249249U;
}

struct Coded {
    std::uint32_t code;
    std::uint32_t index;
};

std::vector<Coded> morton_codes(std::span<const TreeItem> items) {
    Box centers;
    for (const TreeItem& item : items) {
        centers.include({item.box.center(), item.box.center()});
    }
    const glm::vec3 size = centers.high - centers.low;
    // Cells are tall, because a selection is mostly swept up and down, and a column is then met or missed as one.
    const glm::vec3 scale =
        glm::vec3{1, 0.25F, 1} * (((1U << bits_per_axis) - 1) / std::max({size.x, size.y, size.z, 1e-20F}));
    std::vector<Coded> coded(items.size());
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        const glm::uvec3 cell = glm::ivec3((items[index].box.center() - centers.low) * scale);
        coded[index] = {(spread_bits(cell.y) << 2U) | (spread_bits(cell.x) << 1U) | spread_bits(cell.z), index};
    }
    return coded;
}

void radix_sort(std::vector<Coded>& coded) {
    constexpr std::uint32_t digits = 1U << bits_per_axis;
    std::vector<Coded> sorted(coded.size());
    for (unsigned shift = 0; shift < 3 * bits_per_axis; shift += bits_per_axis) {
        std::array<std::uint32_t, digits> starts{};
        for (const Coded& entry : coded) {
            ++starts[(entry.code >> shift) % digits];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Coded& entry : coded) {
            sorted[starts[(entry.code >> shift) % digits]++] = entry;
        }
        coded.swap(sorted);
    }
}

}  // namespace

std::size_t split_in_half(std::span<TreeItem> items) {
    std::ranges::sort(items, {}, &TreeItem::item);
    return items.size() / 2;
}

std::size_t split_by_area(std::span<TreeItem> items) {
    const std::vector<TreeItem> sample = items.size() > few_items ? sample_of(items) : std::vector<TreeItem>();
    const std::span<const TreeItem> judged = sample.empty() ? items : std::span(sample);
    const Binning binning(judged);
    const Cut cut = cheapest_cut(judged, binning);
    const bool fits_one_parent = items.size() > lane_count && items.size() <= few_items;
    if (fits_one_parent && cut.key != size_key) {
        return cut_at_whole_nodes(items, cut);
    }
    const std::size_t count = partition_below(items, cut.key, binning.end_of(cut.last_bin, cut.key));
    return count > 0 && count < items.size() ? count : split_in_half(items);
}

std::vector<std::uint32_t> sort_by_morton_code(std::vector<TreeItem>& items) {
    std::vector<Coded> coded = morton_codes(items);
    radix_sort(coded);
    std::vector<TreeItem> sorted;
    std::vector<std::uint32_t> codes;
    sorted.reserve(items.size());
    codes.reserve(items.size());
    for (const Coded& entry : coded) {
        sorted.push_back(items[entry.index]);
        codes.push_back(entry.code);
    }
    items.swap(sorted);
    return codes;
}

std::size_t split_by_code(std::span<const std::uint32_t> codes) {
    const std::uint32_t differing = std::bit_floor(codes.front() ^ codes.back());
    if (differing == 0) {
        return codes.size() / 2;
    }
    const auto cut = std::ranges::partition_point(codes, [&](std::uint32_t code) { return (code & differing) == 0; });
    return static_cast<std::size_t>(cut - codes.begin());
}

}  // namespace trowel
