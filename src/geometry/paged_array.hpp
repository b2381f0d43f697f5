#pragma once

#include <bit>
#include <cstddef>
#include <vector>

namespace trowel {

/// An array that grows a page at a time. A vector of a million records would stall an edit to copy them all.
template <class Value>
class PagedArray {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Value& operator[](std::size_t index) { return pages_[index / page_size][index % page_size]; }
    [[nodiscard]] const Value& operator[](std::size_t index) const {
        return pages_[index / page_size][index % page_size];
    }

    /// Adds default values until it has that many. Those of the first page may move, as a vector's do.
    void grow_to(std::size_t size) {
        for (; size_ < size; ++size_) {
            if (size_ % page_size == 0) {
                pages_.emplace_back().reserve(size_ == 0 ? 2 : page_size);
            }
            pages_.back().emplace_back();
        }
    }

private:
    static constexpr std::size_t page_size = std::bit_floor((std::size_t{256} << 10U) / sizeof(Value));

    std::vector<std::vector<Value>> pages_;
    std::size_t size_ = 0;
};

}  // namespace trowel
