#pragma once

#include <vector>

#include "core/window.hpp"

namespace optlab {

/// Momentum on a quadratic whose curvatures run from 1 to `condition`.
struct MomentumAnalysis {
  double condition = 1;
  bool looksAhead = false;  // Nesterov's method, not the heavy ball

  /// The factor by which each step shrinks the error, in the long run. It diverges above 1.
  double contraction(double rate, double beta) const;

  /// The rate and β with the smallest contraction.
  Vector best() const;

  /// Round contractions between the best and 1, for contours.
  std::vector<double> levels() const;

  /// Contractions over a window of (rate, β), top row first; NaN where it diverges.
  Matrix map(Window window, int cells) const;
};

}  // namespace optlab
