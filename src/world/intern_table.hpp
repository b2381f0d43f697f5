#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace trowel {

/// Keeps each value once, under a number, for as long as it is used.
template <class Value>
class InternTable {
public:
    InternTable() = default;
    ~InternTable() = default;
    // A copy would point into the original.
    InternTable(const InternTable&) = delete;
    InternTable& operator=(const InternTable&) = delete;
    InternTable(InternTable&&) noexcept = default;
    InternTable& operator=(InternTable&&) noexcept = default;

    [[nodiscard]] std::uint32_t acquire(const Value& value) {
        // Neighbours mostly have the same.
        if (!latest_ || (*this)[*latest_] != value) {
            latest_ = number_for(value);
        }
        ++by_number_[*latest_]->second.count;
        return *latest_;
    }

    void release(std::uint32_t number) {
        if (--by_number_[number]->second.count == 0) {
            by_value_.erase(by_number_[number]);
            free_numbers_.push_back(number);
            latest_.reset();
        }
    }

    [[nodiscard]] const Value& operator[](std::uint32_t number) const { return by_number_[number]->first; }

private:
    struct Use {
        std::uint32_t number = 0;
        std::uint32_t count = 0;
    };
    using Values = std::map<Value, Use>;

    [[nodiscard]] std::uint32_t number_for(const Value& value) {
        const auto [entry, is_new] = by_value_.try_emplace(value);
        if (is_new) {
            if (free_numbers_.empty()) {
                free_numbers_.push_back(static_cast<std::uint32_t>(by_number_.size()));
                by_number_.emplace_back();
            }
            entry->second.number = free_numbers_.back();
            free_numbers_.pop_back();
            by_number_[entry->second.number] = entry;
        }
        return entry->second.number;
    }

    Values by_value_;
    std::vector<typename Values::iterator> by_number_;
    std::vector<std::uint32_t> free_numbers_;
    std::optional<std::uint32_t> latest_;
};

}  // namespace trowel
