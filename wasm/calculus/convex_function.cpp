#include "calculus/convex_function.hpp"

#include <algorithm>
#include <limits>

#include "formula/grid.hpp"

namespace optlab {
namespace {

/// A function at evenly spaced points, and the worst violation seen among them.
struct Samples {
  Vector xs;
  Vector ys;
  double rounding = 0;
  std::optional<Violation> worst;

  Samples(const Formula& function, double from, double to, Index cells)
      : xs(Vector::LinSpaced(cells + 1, from, to)), ys(valuesAt(function.valueProgram(), xs)) {
    // Cancellation inside the formula can leave far more rounding than its values suggest, as in
    // (1e8 + x) − 1e8. Moving each x by a hair shows how much.
    const double hair = 1e-7 * (to - from) / static_cast<double>(cells);
    const Vector bend = valuesAt(function.valueProgram(), xs.array() + hair) +
                        valuesAt(function.valueProgram(), xs.array() - hair) - 2 * ys;
    std::vector<double> sizes;
    for (const double value : bend) sizes.push_back(std::isfinite(value) ? std::abs(value) : 0);
    std::ranges::sort(sizes);
    rounding = 100 * sizes[sizes.size() * 99 / 100];
  }

  /// Tests point k against the chord from i to j. Returns whether there is such a chord.
  bool test(Index i, Index k, Index j) {
    if (!std::isfinite(ys[i]) || !std::isfinite(ys[j])) return false;
    const double chord = std::lerp(ys[i], ys[j], static_cast<double>(k - i) / static_cast<double>(j - i));
    const double excess = std::isnan(ys[k]) ? std::numeric_limits<double>::infinity() : ys[k] - chord;
    const double doubt =
        rounding + 1e-11 * (std::abs(ys[i]) + std::abs(ys[j]) + std::abs(xs[i]) + std::abs(xs[j]));
    if (excess > doubt && (!worst || excess > worst->excess))
      worst = {.from = xs[i], .to = xs[j], .x = xs[k], .excess = excess};
    return true;
  }
};

}  // namespace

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
