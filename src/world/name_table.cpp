#include "world/name_table.hpp"

namespace trowel {

std::uint32_t NameTable::acquire(const std::string& name) {
    const auto entry = by_name_.try_emplace(name).first;
    Use& use = entry->second;
    if (use.count++ > 0) {
        return use.number;
    }
    if (free_numbers_.empty()) {
        use.number = static_cast<std::uint32_t>(by_number_.size());
        by_number_.push_back(entry);
    } else {
        use.number = free_numbers_.back();
        free_numbers_.pop_back();
        by_number_[use.number] = entry;
    }
    return use.number;
}

void NameTable::release(std::uint32_t number) {
    if (--by_number_[number]->second.count == 0) {
        by_name_.erase(by_number_[number]);
        free_numbers_.push_back(number);
    }
}

}  // namespace trowel
