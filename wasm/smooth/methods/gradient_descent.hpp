#pragma once

#include "smooth/rule.hpp"

namespace optlab {

struct GradientDescent {
  double rate;

  /// x ← x − η g, with η = `rate`.
  template <class Number>
  Number step(Number x, Number g, Memory<Number>& /*memory*/) const {
    return x - rate * g;
  }

  /// Along a direction of curvature λ, a step multiplies the error by 1 − ηλ.
  static double stabilityLimit(double curvature) { return 2 / curvature; }
};

}  // namespace optlab
