#pragma once

#include <cstdint>

namespace trowel::app {

/// Three quarters of what the machine has, or of what this process's control group may use if that is less.
[[nodiscard]] std::uint64_t default_memory_limit_mib();

/// Gives the memory that has been freed back to the system, so that it no longer counts as resident.
void release_free_memory();

}  // namespace trowel::app
