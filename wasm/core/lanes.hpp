#pragma once

#include <xsimd/xsimd.hpp>

namespace optlab {

using Lanes = xsimd::batch<float>;
using WordLanes = xsimd::batch<std::uint32_t>;
using IntLanes = xsimd::batch<std::int32_t>;

/// eˣ to within 3e-7 of itself, at half the cost of the library's. It is e^±87 beyond ±87.
/// With x = n log 2 + r, it is 2ⁿ times a minimax polynomial for eʳ.
[[gnu::always_inline]] inline Lanes exponential(Lanes x) {
  constexpr float rounder = 0x1.8p23F;  // adding it leaves a whole number in the low bits
  x = xsimd::min(xsimd::max(x, Lanes(-87)), Lanes(87));
  const Lanes shifted = x * 1.44269504F + rounder;
  const Lanes n = shifted - rounder;
  const Lanes r = x - n * 0.693359375F + n * 2.12194440e-4F;
  const Lanes square = r * r;
  const Lanes series = (1.0F + 0.99999970F * r) +
                       square * ((0.49999151F + 0.16667635F * r) + square * (0.04189792F + 0.00829031F * r));
  return xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::uint32_t>(series) +
                                    (xsimd::bitwise_cast<std::uint32_t>(shifted) << 23));
}

}  // namespace optlab
