#pragma once

#include <optional>

#include "core/linear_algebra.hpp"
#include "formula/formula.hpp"

namespace optlab {

/// At `x`, between `from` and `to`, the function is `excess` above its chord. That is infinite if it is
/// undefined there, for a convex function's domain has no gaps.
struct Violation {
  double from = 0;
  double to = 0;
  double x = 0;
  double excess = 0;
};

/// The worst point on one chord, if any lies above it by more than rounding.
std::optional<Violation> checkChord(const Formula& function, double from, double to);

/// Tries the midpoints of chords of every length in an interval. Finding nothing proves nothing.
struct Hunt {
  int chords = 0;
  std::optional<Violation> counterexample;
};

Hunt huntForCounterexample(const Formula& function, double from, double to);

}  // namespace optlab
