#pragma once

#include <bit>
#include <cstddef>
#include <vector>

namespace trowel {

/// An array that grows a chunk at a time. A vector of a million records would stall an edit to copy them all.
template <class Value>
class ChunkedArray {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Value& operator[](std::size_t index) { return chunks_[index / chunk_size][index % chunk_size]; }
    [[nodiscard]] const Value& operator[](std::size_t index) const {
        return chunks_[index / chunk_size][index % chunk_size];
    }

    /// Adds default values until it has that many. Those of the first chunk may move, as a vector's do.
    void grow_to(std::size_t size) {
        for (; size_ < size; ++size_) {
            if (size_ % chunk_size == 0) {
                chunks_.emplace_back().reserve(size_ == 0 ? 2 : chunk_size);
            }
            chunks_.back().emplace_back();
        }
    }

private:
    static constexpr std::size_t chunk_size = std::bit_floor((std::size_t{256} << 10U) / sizeof(Value));

    std::vector<std::vector<Value>> chunks_;
    std::size_t size_ = 0;
};

}  // namespace trowel
