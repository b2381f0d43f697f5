#pragma once

// `Lanes` is eight floats worked on at once. All versions give the same bits.
#ifdef TROWEL_PORTABLE_LANES
#include "geometry/lanes_portable.hpp"
#elif defined(__AVX2__)
#include "geometry/lanes_avx2.hpp"
#elif defined(__wasm_simd128__)
#include "geometry/lanes_wasm.hpp"
#elif defined(__aarch64__) || defined(_M_ARM64)
#include "geometry/lanes_neon.hpp"
#elif defined(__x86_64__) || defined(_M_X64)
#include "geometry/lanes_sse2.hpp"
#else
#include "geometry/lanes_portable.hpp"
#endif
