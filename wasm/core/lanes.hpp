#pragma once

#include <numbers>
#include <xsimd/xsimd.hpp>

namespace optlab {

using Lanes = xsimd::batch<float>;
using WordLanes = xsimd::batch<std::uint32_t>;
using IntLanes = xsimd::batch<std::int32_t>;

/// 2ˣ to within 3e-7 of itself, at under half the cost of the library's. Beyond ±`Most` it is as there.
/// With x = n + r, it is 2ⁿ times a minimax polynomial for 2ʳ.
template <int Most = 60>
[[gnu::always_inline]] inline Lanes powerOfTwo(Lanes x) {
  constexpr float rounder = 0x1.8p23F;  // adding it leaves a whole number in the low bits
  x = xsimd::min(xsimd::max(x, Lanes(-Most)), Lanes(Most));
  const Lanes shifted = x + rounder;
  const Lanes r = x - (shifted - rounder);
  const Lanes square = r * r;
  // NOLINTNEXTLINE(modernize-use-std-numbers): it is near log 2, but fitted
  const Lanes series = (1.0F + 0.69314697F * r) + square * ((0.24022243F + 0.05550733F * r) + square * (0.00967151F + 0.00132647F * r));
  return xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::uint32_t>(series) +
                                    (xsimd::bitwise_cast<std::uint32_t>(shifted) << 23));
}

/// Its error is that of `powerOfTwo`, and of one more rounding of x.
[[gnu::always_inline]] inline Lanes exponential(Lanes x) { return powerOfTwo<125>(x * std::numbers::log2e_v<float>); }

}  // namespace optlab
