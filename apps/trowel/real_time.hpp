#pragma once

#include <trowel/history/time.hpp>

namespace trowel::app {

[[nodiscard]] inline Timestamp real_time() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

}  // namespace trowel::app
