#pragma once

#include <algorithm>
#include <cstddef>

namespace trowel {

/// Starts to bring a value into the cache, while other work goes on.
template <class Value>
void prefetch([[maybe_unused]] const Value& value) {
#ifdef __GNUC__
    constexpr std::size_t line = 64;
    const auto* bytes = reinterpret_cast<const char*>(&value);
    for (std::size_t offset = 0; offset < sizeof(Value) + line - std::min(alignof(Value), line); offset += line) {
        __builtin_prefetch(bytes + std::min(offset, sizeof(Value) - 1));
    }
#endif
}

}  // namespace trowel
