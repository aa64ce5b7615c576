#pragma once

#include <vector>
#include <xsimd/memory/xsimd_aligned_allocator.hpp>

namespace optlab {

/// Starts on a cache line. WebAssembly's allocator aligns to 8 bytes, so one SIMD load in four could span
/// two.
template <class T>
using AlignedVector = std::vector<T, xsimd::aligned_allocator<T, 64>>;

}  // namespace optlab
