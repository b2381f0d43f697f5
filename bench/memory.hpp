#pragma once

#include <malloc.h>
#include <unistd.h>

#include <fstream>

namespace trowel::bench {

inline double resident_bytes() {
    malloc_trim(0);
    double total_pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// How much resident memory grows while what `make` gives is alive.
template <class Make>
double bytes_held_by(Make make) {
    const double before = resident_bytes();
    const auto held = make();
    return resident_bytes() - before;
}

}  // namespace trowel::bench
