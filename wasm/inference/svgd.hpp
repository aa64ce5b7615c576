#pragma once

#include "compute/pair_rule.hpp"
#include "inference/scheme.hpp"

namespace optlab {

/// What the particle at y adds to the velocity of the one at x: k (−∇V(y) + (x − y)/h²), with the kernel
/// k = exp(−‖x − y‖²/2h²). The first part draws x along y's score, and the second pushes it away from y.
template <std::size_t D, class Number>
[[gnu::always_inline]] inline auto steinTerm(const Number* x, const Number* y, const Number* score,
                                             Number precision, auto twoTo) {
  const auto gap = detail::arrayOf<D>([&](std::size_t k) { return x[k] - y[k]; });
  Number squared = gap[0] * gap[0];
  for (std::size_t k = 1; k < D; ++k) squared = squared + gap[k] * gap[k];
  const Number kernel = twoTo(squared * (-0.5 * std::numbers::log2e * precision));
  return detail::arrayOf<D>([&](std::size_t k) { return kernel * (score[k] + precision * gap[k]); });
}

/// With no bandwidth, h² = m²/(2 log(N + 1)), where m follows the median distance between particles.
/// The tallies are the squared move, its product with the move before, and 1/h².
Scheme svgd(const Potential& potential, double rate, int particles, std::optional<double> bandwidth);

}  // namespace optlab
