#pragma once

// `Lanes` is eight floats worked on at once. All three versions give the same bits.
#ifdef __AVX2__
#include "geometry/lanes_avx2.hpp"
#elif defined(__wasm_simd128__)
#include "geometry/lanes_wasm.hpp"
#else
#include "geometry/lanes_portable.hpp"
#endif
