#pragma once

#include <array>
#include <numbers>
#include <xsimd/xsimd.hpp>

namespace optlab {

using Lanes = xsimd::batch<float>;
using WordLanes = xsimd::batch<std::uint32_t>;
using IntLanes = xsimd::batch<std::int32_t>;

/// Kept in memory, and from the optimiser: V8 builds a vector constant anew at each use, which costs more
/// than the sums.
// NOLINTBEGIN(modernize-use-std-numbers): one is near log 2, but fitted

[[gnu::used]] inline std::array<float, 9> powerConstants{
    -60, 60, 0x1.8p23F, 1, 0.69314697F, 0.24022243F, 0.05550733F, 0.00967151F, 0.00132647F};
// NOLINTEND(modernize-use-std-numbers)

/// 2ˣ to within 3e-7 of itself, at under half the cost of the library's. Beyond ±60 it is as there, so that
/// no product with it is denormal. With x = n + r, it is 2ⁿ times a minimax polynomial for 2ʳ.
[[gnu::always_inline]] inline Lanes powerOfTwo(Lanes x) {
  const auto& [least, most, rounder, c0, c1, c2, c3, c4, c5] = powerConstants;
  x = xsimd::min(xsimd::max(x, Lanes(least)), Lanes(most));
  const Lanes shifted = x + rounder;  // which leaves n in the low bits
  const Lanes r = x - (shifted - rounder);
  const Lanes square = r * r;
  const Lanes series = (c0 + c1 * r) + square * ((c2 + c3 * r) + square * (c4 + c5 * r));
  return xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::uint32_t>(series) +
                                    (xsimd::bitwise_cast<std::uint32_t>(shifted) << 23));
}

/// Its error is that of `powerOfTwo`, and of one more rounding of x.
[[gnu::always_inline]] inline Lanes exponential(Lanes x) {
  return powerOfTwo(x * std::numbers::log2e_v<float>);
}

}  // namespace optlab
