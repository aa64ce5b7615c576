#pragma once

#include "core/linear_algebra.hpp"

namespace optlab {

/// A point, with the function's value and gradient there.
struct Iterate {
  Vector x;
  double value = 0;
  Vector gradient;

  bool isFinite() const { return std::isfinite(value) && x.allFinite() && gradient.allFinite(); }
};

/// A smooth function to minimise. It knows no method.
class Problem {
 public:
  virtual ~Problem() = default;

  /// Fills in the value and gradient at `point.x`.
  virtual void evaluate(Iterate& point) = 0;
  virtual Matrix hessian(const Vector& x) = 0;

  /// Whether the derivatives at x may be only those of one side of a kink.
  virtual bool hasKinkAt(const Vector& /*x*/) const { return false; }

  /// Whether the Hessian is known to be the same everywhere.
  virtual bool isQuadratic() const { return false; }

  /// Whether it is known to be convex.
  virtual bool isConvex() const { return false; }

  Iterate at(const Vector& x) {
    Iterate point{.x = x, .gradient = Vector(x.size())};
    evaluate(point);
    return point;
  }
};

}  // namespace optlab
