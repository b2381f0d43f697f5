#pragma once

#include "geometry/chunked_array.hpp"

#include <cstdint>

namespace trowel {

/// Values that only some records have, under numbers that are used again. The number 0 is always a default value.
template <class Value>
class Pool {
public:
    Pool() { values_.grow_to(1); }

    [[nodiscard]] const Value& operator[](std::uint32_t number) const { return values_[number]; }

    [[nodiscard]] std::uint32_t add(const Value& value) {
        if (value == Value()) {
            return 0;
        }
        if (free_numbers_.empty()) {
            free_numbers_.push_back(static_cast<std::uint32_t>(values_.size()));
            values_.grow_to(values_.size() + 1);
        }
        const std::uint32_t number = free_numbers_.back();
        free_numbers_.pop_back();
        values_[number] = value;
        return number;
    }

    void remove(std::uint32_t number) {
        if (number != 0) {
            free_numbers_.push_back(number);
        }
    }

private:
    ChunkedArray<Value> values_;
    std::vector<std::uint32_t> free_numbers_;
};

}  // namespace trowel
