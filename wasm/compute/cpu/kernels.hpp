#pragma once

// The two loops that are nothing but multiplying and adding. In a browser they are built a second time with
// fused multiply-add, as a module of their own, so they use no stack and no globals.
#include <algorithm>
#include <array>
#include <xsimd/xsimd.hpp>

namespace optlab {

static_assert(xsimd::batch<float>::size == 4, "the tiles are laid out for 128-bit lanes");

template <class Batch>
[[gnu::always_inline]] inline Batch multiplyAdd(Batch a, Batch b, Batch c) {
#ifdef __wasm_relaxed_simd__
  return wasm_f32x4_relaxed_madd(a, b, c);
#else
  return c + a * b;
#endif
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

/// Adds a group's rows, times `factors`, into `sums`. Meanwhile the next group comes in from memory, and its
/// products with v then replace the factors.
template <class Scalar>
[[gnu::noinline]] void sweepGroup(const Scalar* group, const Scalar* next, const Scalar* v, Scalar* sums,
                                  int size, Scalar* factors) {
  using Batch = xsimd::batch<Scalar>;
  constexpr std::size_t width = Batch::size;
  const std::array<Batch, groupRows> scales{factors[0], factors[1], factors[2], factors[3]};
  std::array<Batch, groupRows> dots{};
#pragma GCC unroll 1
  for (const Scalar* end = v + size; v != end;
       v += width, sums += width, group += groupRows * width, next += groupRows * width) {
    Batch sum = Batch::load_unaligned(sums);
#pragma GCC unroll 4
    for (int k = 0; k < groupRows; ++k)
      sum = multiplyAdd(Batch::load_unaligned(group + k * width), scales[k], sum);
    sum.store_unaligned(sums);
    const Batch along = Batch::load_unaligned(v);
#pragma GCC unroll 4
    for (int k = 0; k < groupRows; ++k)
      dots[k] = multiplyAdd(Batch::load_unaligned(next + k * width), along, dots[k]);
  }
#pragma GCC unroll 4
  for (int k = 0; k < groupRows; ++k) factors[k] = xsimd::reduce_add(dots[k]);
}

/// The fused forms, where there are any. They round differently, so only large problems use them: small ones,
/// whose numbers the lessons quote, give the same digits on every processor.
extern constinit decltype(&multiplyTile<tileRows>) fastestTile;
extern constinit decltype(&sweepGroup<float>) fastestSweep;

}  // namespace optlab
