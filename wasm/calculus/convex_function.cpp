#include "calculus/convex_function.hpp"

#include <algorithm>
#include <limits>

#include "calculus/critical_points.hpp"
#include "formula/grid.hpp"

namespace optlab {
namespace {

/// A function at evenly spaced points, and the worst violation seen among them.
struct Samples {
  Vector xs;
  Vector ys;
  Vector rounding;
  std::optional<Violation> worst;

  Samples(const Formula& function, double from, double to, Index cells)
      : xs(Vector::LinSpaced(cells + 1, from, to)), ys(valuesAt(function.valueProgram(), xs)) {
    // Cancellation inside the formula can leave far more rounding than its values suggest, as in
    // (1e8 + x) − 1e8. Moving each x by a hair shows how much, there and at its neighbours.
    const double hair = 1e-3 * (to - from) / static_cast<double>(cells);
    const Program program = function.valueProgram();
    const Vector bend = valuesAt(program, xs.array() + hair) + valuesAt(program, xs.array() - hair) - 2 * ys;
    const Vector sizes =
        bend.unaryExpr([](double value) { return std::isfinite(value) ? std::abs(value) : 0; });
    rounding.resize(cells + 1);
    for (Index i = 0; i <= cells; ++i) {
      // The second largest, since a cusp bends one point too.
      double largest = 0;
      double second = 0;
      for (const double size : sizes.segment(std::clamp<Index>(i - 15, 0, cells - 30), 31)) {
        second = std::max(second, std::min(size, largest));
        largest = std::max(largest, size);
      }
      rounding[i] = 10 * second;
    }
  }

  /// Tests point k against the chord from i to j. Returns whether there is such a chord.
  bool test(Index i, Index k, Index j) {
    if (!std::isfinite(ys[i]) || !std::isfinite(ys[j])) return false;
    const double chord = std::lerp(ys[i], ys[j], static_cast<double>(k - i) / static_cast<double>(j - i));
    const double excess = std::isnan(ys[k]) ? std::numeric_limits<double>::infinity() : ys[k] - chord;
    const double doubt = rounding[i] + rounding[k] + rounding[j] +
                         1e-11 * (std::abs(ys[i]) + std::abs(ys[j]) + std::abs(xs[i]) + std::abs(xs[j]));
    if (excess > doubt && (!worst || excess > worst->excess))
      worst = {.from = xs[i], .to = xs[j], .x = xs[k], .excess = excess};
    return true;
  }
};

Sides sidesOf(double left, double right) {
  const double gap = left - right;
  if (std::isnan(gap)) return {left, right, NAN};
  const bool isTie = std::isfinite(gap) && std::abs(gap) <= 1e-12 * (1 + std::abs(left));
  return {left, right, isTie ? 0 : std::copysign(1.0, gap)};
}

}  // namespace

ChordReading readChord(const Formula& function, double a, double b) {
  const Derivatives at = derivativesAt(function, Eigen::Vector3d(a, b, (a + b) / 2));
  const Vector& f = at.value;
  return {f.head(2), sidesOf(f[2], (f[0] + f[1]) / 2), sidesOf(f[1], f[0] + at.slope[0] * (b - a))};
}

std::optional<Violation> checkChord(const Formula& function, double from, double to) {
  constexpr Index cells = 400;
  Samples samples(function, from, to, cells);
  for (Index k = 1; k < cells; ++k) samples.test(0, k, cells);
  return samples.worst;
}

Hunt huntForCounterexample(const Formula& function, double from, double to) {
  constexpr Index cells = 1000;
  Samples samples(function, from, to, cells);
  int chords = 0;
  for (Index reach = 1; 2 * reach <= cells; reach += 1 + reach / 4) {
    for (Index k = reach; k + reach <= cells; ++k) chords += samples.test(k - reach, k, k + reach) ? 1 : 0;
  }
  return {.chords = chords, .counterexample = samples.worst};
}

}  // namespace optlab
