#pragma once

#include <trowel/world/ids.hpp>

#include <array>
#include <optional>
#include <unordered_map>

namespace trowel {

/// Finds the row that holds an object. Ids are given out in order, so pages of neighbours cost about five bytes an
/// object, and a page goes when its last object does.
class IdMap {
public:
    [[nodiscard]] std::optional<std::uint32_t> find(ObjectId id) const {
        const auto page = pages_.find(page_of(id));
        if (page == pages_.end() || (page->second.present & bit_of(id)) == 0) {
            return std::nullopt;
        }
        return page->second.rows[index_of(id)];
    }

    void set(ObjectId id, std::uint32_t row) {
        Page& page = pages_[page_of(id)];
        page.present |= bit_of(id);
        page.rows[index_of(id)] = row;
    }

    void erase(ObjectId id) {
        Page& page = pages_[page_of(id)];
        page.present &= ~bit_of(id);
        if (page.present == 0) {
            pages_.erase(page_of(id));
        }
    }

private:
    static constexpr std::size_t page_size = 64;

    struct Page {
        std::uint64_t present = 0;
        std::array<std::uint32_t, page_size> rows{};
    };

    static std::uint64_t page_of(ObjectId id) { return static_cast<std::uint64_t>(id) / page_size; }
    static std::size_t index_of(ObjectId id) { return static_cast<std::size_t>(id) % page_size; }
    static std::uint64_t bit_of(ObjectId id) { return std::uint64_t{1} << index_of(id); }

    std::unordered_map<std::uint64_t, Page> pages_;
};

}  // namespace trowel
