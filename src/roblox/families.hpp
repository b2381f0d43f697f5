#pragma once

#include "roblox/classes.hpp"
#include "roblox/document.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace trowel::roblox {

using Indexes = std::span<const std::uint32_t>;

/// Each of a document's instances by its index, with its kind and its children in order.
class Families {
public:
    explicit Families(const Document& document) : document_(document), by_parent_(document.instances.size()) {
        std::ranges::transform(document.class_names, std::back_inserter(kinds_), kind_of);
        std::iota(by_parent_.begin(), by_parent_.end(), 0U);
        std::ranges::stable_sort(by_parent_, {},
                                 [&](std::uint32_t index) { return std::pair(at(index).parent, at(index).rank); });
    }

    [[nodiscard]] const Instance& at(std::uint32_t index) const { return document_.instances[index]; }
    [[nodiscard]] const std::string& class_at(std::uint32_t index) const { return document_.class_of(at(index)); }
    [[nodiscard]] Kind kind_at(std::uint32_t index) const { return kinds_[at(index).class_index]; }

    [[nodiscard]] Indexes children_of(std::uint32_t parent) const {
        return std::ranges::equal_range(by_parent_, parent, {}, [&](std::uint32_t index) { return at(index).parent; });
    }

private:
    const Document& document_;
    std::vector<Kind> kinds_;  ///< By class.
    std::vector<std::uint32_t> by_parent_;
};

}  // namespace trowel::roblox
