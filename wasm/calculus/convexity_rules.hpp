#pragma once

#include "formula/formula.hpp"

namespace optlab {

/// What the rules of composition prove about a function. Both hold for an affine one.
struct Bend {
  bool isConvex = false;
  bool isConcave = false;

  bool isAffine() const { return isConvex && isConcave; }
};

/// A quadratic part is judged by its Hessian. Failing to prove convexity does not disprove it.
Bend bendOf(const Formula& formula);

}  // namespace optlab
