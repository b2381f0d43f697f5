#pragma once

#include <cstdint>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace trowel {

/// Reserves room in an empty vector that may be very large. A fifth of a large edit's time would otherwise go to faults
/// on the small pages of its lists.
template <class Value>
void reserve_in_huge_pages(std::vector<Value>& values, std::size_t count) {
    values.reserve(count);
#ifdef __linux__
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    if (const std::size_t bytes = count * sizeof(Value); bytes >= 2 * huge_page) {
        auto* start = reinterpret_cast<char*>(values.data());
        const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(start) % huge_page;
        madvise(start + skipped, (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
    }
#endif
}

}  // namespace trowel
