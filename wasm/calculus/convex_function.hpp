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

/// The two sides of an inequality that a convex function meets. `sign` is that of left − right: 0 within
/// rounding, and NaN if a side is undefined.
struct Sides {
  double left = 0;
  double right = 0;
  double sign = 0;
};

struct ChordReading {
  Vector ends;    // f(a) and f(b)
  Sides middle;   // f((a + b)/2) ≤ (f(a) + f(b))/2
  Sides tangent;  // f(b) ≥ f(a) + f′(a)(b − a)
};

ChordReading readChord(const Formula& function, double a, double b);

/// Tries the midpoints of chords of every length in an interval. Finding nothing proves nothing.
struct Hunt {
  int chords = 0;
  std::optional<Violation> counterexample;
};

Hunt huntForCounterexample(const Formula& function, double from, double to);

}  // namespace optlab
