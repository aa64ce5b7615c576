#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/status.hpp"
#include "smooth/problem.hpp"

namespace optlab {

enum class Definiteness : std::uint8_t {
  Zero,
  PositiveDefinite,
  PositiveSemidefinite,
  NegativeDefinite,
  NegativeSemidefinite,
  Indefinite,
  Undefined
};

constexpr auto namesOf(Definiteness /*tag*/) {
  return std::to_array<std::string_view>({"zero", "positive definite", "positive semidefinite",
                                          "negative definite", "negative semidefinite", "indefinite",
                                          "undefined"});
}

enum class PointKind : std::uint8_t { NotCritical, Minimum, Maximum, Saddle, Inconclusive };

constexpr auto namesOf(PointKind /*tag*/) {
  return std::to_array<std::string_view>({"not critical", "minimum", "maximum", "saddle", "inconclusive"});
}

struct Curvature {
  Matrix hessian;
  Vector eigenvalues;  // ascending; empty where the Hessian is not finite
  Definiteness definiteness = Definiteness::Undefined;
};

Curvature curvatureOf(Matrix hessian);

/// Undefined at a kink.
Curvature curvatureAt(Problem& problem, const Vector& x, double sign = 1);

/// How far the quadratic model's critical point is; infinite if it has none.
double newtonDistance(Problem& problem, const Iterate& point);

/// The evidence, if a gradient is short only because it fades, as those of exp(x) and −log(x) do, with no
/// critical point near.
std::optional<Evidence> levellingOff(Problem& problem, const Iterate& point);

/// The second-derivative test at a point that is critical, or nearly so.
PointKind secondDerivativeTest(Problem& problem, const Iterate& point);

/// The same where no entry of the gradient exceeds 1e-5 and a critical point is near, and NotCritical
/// elsewhere.
PointKind classify(Problem& problem, const Iterate& point);

}  // namespace optlab
