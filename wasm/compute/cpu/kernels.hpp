#pragma once

// The two loops that are nothing but multiplying and adding. In a browser they are built a second time with
// fused multiply-add, as a module of their own, so they use no stack and no globals.
#include <algorithm>
#include <array>
#include <xsimd/xsimd.hpp>

namespace optlab {

static_assert(xsimd::batch<float>::size == 4, "the tiles are laid out for 128-bit lanes");

#ifdef __wasm_relaxed_simd__
constexpr bool isFused = true;
#else
constexpr bool isFused = false;
#endif

template <class Batch>
[[gnu::always_inline]] inline Batch multiplyAdd(Batch a, Batch b, Batch c) {
  if constexpr (isFused) {
    return wasm_f32x4_relaxed_madd(a, b, c);
  } else {
    return c + a * b;
  }
}

// Five rows of eight sums, two vectors of b and two more to work in fill the 16 registers of x86.
constexpr int tileRows = 5;
constexpr int tileColumns = 8;
// A strip of b, 16 columns by this depth, stays in the first-level cache.
constexpr int mostDepth = 256;
constexpr int stripColumns = 16;
constexpr int blockStride = mostDepth + 4;

/// `count` rows of a tile become `start`, or what is there if that is null, plus a b. The rows of a are
/// `blockStride` apart, those of b are `stripColumns` apart, and those of the tile are at `result + rows[r]`.
template <int Rows>
[[gnu::noinline]] void multiplyTile(const float* a, const float* b, int depth, const float* start,
                                    float* result, const int* rows, int count) {
  using Lanes = xsimd::batch<float>;
  std::array<std::array<Lanes, 2>, Rows> tile;
#pragma GCC unroll 8
  for (int r = 0; r < Rows; ++r) {
    const float* from = start != nullptr ? start : result + rows[std::min(r, count - 1)];
    tile[r] = {Lanes::load_unaligned(from), Lanes::load_unaligned(from + 4)};
  }
#pragma GCC unroll 1
  for (const float* end = a + depth; a != end; ++a, b += stripColumns) {
    const Lanes left = Lanes::load_unaligned(b);
    const Lanes right = Lanes::load_unaligned(b + 4);
#pragma GCC unroll 8
    for (int r = 0; r < Rows; ++r) {
      const Lanes factor(a[std::ptrdiff_t{r} * blockStride]);
      tile[r] = {multiplyAdd(factor, left, tile[r][0]), multiplyAdd(factor, right, tile[r][1])};
    }
  }
#pragma GCC unroll 8
  for (int r = 0; r < Rows; ++r) {
    if (r == count) break;
    tile[r][0].store_unaligned(result + rows[r]);
    tile[r][1].store_unaligned(result + rows[r] + 4);
  }
}

/// The rows of a group are interleaved, a SIMD vector at a time.
constexpr int groupRows = 4;
/// A row's length is a multiple of this many vectors.
constexpr int sweepVectors = 4;

/// Has a sum worked out here. Left to the compiler, several loads come first, and V8 runs out of registers.
/// Only the fused module keeps this order, so only that one takes several vectors in a pass.
template <class Batch>
[[gnu::always_inline]] inline Batch atOnce(Batch sum) {
  if constexpr (isFused) asm volatile("" : "+r"(sum.data) : : "memory");
  return sum;
}

/// u ← p / Kv and sums += Kᵀu, for `groups` groups of rows that are `size` long. While one group is added
/// into the sums from the cache, the next comes in from memory and is multiplied by v.
template <class Scalar>
[[gnu::noinline]] void sweepRows(const Scalar* matrix, int groups, int size, const Scalar* p, const Scalar* v,
                                 Scalar* u, Scalar* sums) {
  using Batch = xsimd::batch<Scalar>;
  constexpr std::size_t width = Batch::size;
  const std::ptrdiff_t groupSize = std::ptrdiff_t{groupRows} * size;
  std::array<Batch, groupRows> scales{};
  for (int at = 0;; ++at, p += groupRows, u += groupRows) {
    const Scalar* group = matrix + std::max(at - 1, 0) * groupSize;
    const Scalar* next = matrix + std::min(at, groups - 1) * groupSize;
    std::array<Batch, groupRows> dots{};
    Scalar* total = sums;
#pragma GCC unroll 1
    for (const Scalar* entry = v; entry != v + size;) {
#pragma GCC unroll 4
      for (int vector = 0; vector < (isFused ? sweepVectors : 1); ++vector, entry += width, total += width) {
        Batch sum = atOnce(Batch::load_unaligned(total));
#pragma GCC unroll 4
        for (int k = 0; k < groupRows; ++k, group += width)
          sum = atOnce(multiplyAdd(Batch::load_unaligned(group), scales[k], sum));
        sum.store_unaligned(total);
        const Batch along = atOnce(Batch::load_unaligned(entry));
#pragma GCC unroll 4
        for (int k = 0; k < groupRows; ++k, next += width)
          dots[k] = atOnce(multiplyAdd(Batch::load_unaligned(next), along, dots[k]));
      }
    }
    if (at == groups) return;
#pragma GCC unroll 2
    for (std::size_t k = 0; k < groupRows; k += width)
      (Batch::load_unaligned(p + k) / xsimd::haddp(&dots[k])).store_unaligned(u + k);
    scales = {u[0], u[1], u[2], u[3]};
  }
}

/// The fused forms, where there are any. They round differently, so only large problems use them: small ones,
/// whose numbers the lessons quote, give the same digits on every processor.
extern constinit decltype(&multiplyTile<tileRows>) fastestTile;
extern constinit decltype(&sweepRows<float>) fastestSweep;

}  // namespace optlab
