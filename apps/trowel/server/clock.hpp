#pragma once

#include <chrono>

namespace trowel::app {

/// Since some moment in the past.
[[nodiscard]] inline double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace trowel::app
