#pragma once

#include <trowel/world/ids.hpp>

#include <bitset>
#include <map>
#include <vector>

namespace trowel {

/// Neighbours in a world are mostly neighbours in id, so this takes a few bits an object.
class IdSet {
public:
    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] bool contains(ObjectId id) const {
        const auto page = pages_.find(page_of(id));
        return page != pages_.end() && page->second[index_of(id)];
    }

    /// False if it was there already.
    bool insert(ObjectId id) {
        auto bit = pages_[page_of(id)][index_of(id)];
        const bool is_new = !bit;
        bit = true;
        size_ += is_new ? 1 : 0;
        return is_new;
    }

    /// False if it was not there.
    bool erase(ObjectId id) {
        const auto page = pages_.find(page_of(id));
        if (page == pages_.end() || !page->second[index_of(id)]) {
            return false;
        }
        if (page->second.reset(index_of(id)).none()) {
            pages_.erase(page);
        }
        --size_;
        return true;
    }

    void insert_all(const IdSet& others) {
        for (const auto& [page, their_bits] : others.pages_) {
            auto& bits = pages_[page];
            size_ += (their_bits & ~bits).count();
            bits |= their_bits;
        }
    }

    /// Removes the lowest few hundred ids at most, and gives them. The set is not empty.
    [[nodiscard]] std::vector<ObjectId> take_lowest() {
        const auto page = pages_.extract(pages_.begin());
        std::vector<ObjectId> ids;
        for (std::size_t index = 0; index < page_size; ++index) {
            if (page.mapped()[index]) {
                ids.push_back(ObjectId{page.key() * page_size + index});
            }
        }
        size_ -= ids.size();
        return ids;
    }

private:
    static constexpr std::size_t page_size = 512;

    static std::uint64_t page_of(ObjectId id) { return static_cast<std::uint64_t>(id) / page_size; }
    static std::size_t index_of(ObjectId id) { return static_cast<std::size_t>(id) % page_size; }

    std::map<std::uint64_t, std::bitset<page_size>> pages_;
    std::size_t size_ = 0;
};

}  // namespace trowel
