#include "smooth/curvature.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace optlab {
namespace {

constexpr double faint = 1e-8;

Definiteness definitenessOf(const Vector& eigenvalues, double zero) {
  const Index positive = (eigenvalues.array() > zero).count();
  const Index negative = (eigenvalues.array() < -zero).count();
  if (positive > 0 && negative > 0) return Definiteness::Indefinite;
  if (positive == eigenvalues.size()) return Definiteness::PositiveDefinite;
  if (negative == eigenvalues.size()) return Definiteness::NegativeDefinite;
  if (positive > 0) return Definiteness::PositiveSemidefinite;
  return negative > 0 ? Definiteness::NegativeSemidefinite : Definiteness::Zero;
}

/// The test holds at the critical point, not at our approximation of it: x³ has f″ > 0 just right of 0.
/// Where the Hessian is singular at the critical point, a Newton step towards it at least halves an
/// eigenvalue; elsewhere the step is tiny and changes nothing.
bool holdsAtCriticalPoint(Problem& problem, const Iterate& point, const Curvature& here) {
  const Curvature there = curvatureAt(problem, point.x - solveSymmetric(here.hessian, point.gradient));
  if (there.definiteness != here.definiteness) return false;
  const Eigen::ArrayXd kept = there.eigenvalues.array() / here.eigenvalues.array();
  if (here.definiteness == Definiteness::Indefinite) return kept[0] > 0.75 && kept[kept.size() - 1] > 0.75;
  return kept.minCoeff() > 0.75;
}

}  // namespace

Curvature curvatureOf(Matrix hessian) {
  if (!hessian.allFinite()) return {.hessian = std::move(hessian)};
  Vector eigenvalues = symmetricEigenvalues(hessian);
  // Rounding leaves an eigenvalue that should be 0 at some 1e-16 of the largest.
  const double dust = 1e-14 * eigenvalues.cwiseAbs().maxCoeff();
  for (double& each : eigenvalues) each = std::abs(each) > dust ? each : 0;
  const Definiteness definiteness = definitenessOf(eigenvalues, faint);
  return {.hessian = std::move(hessian), .eigenvalues = std::move(eigenvalues), .definiteness = definiteness};
}

Curvature curvatureAt(Problem& problem, const Vector& x, double sign) {
  Curvature here = curvatureOf((problem.hasKinkAt(x) ? NAN : sign) * problem.hessian(x));
  Vector& values = here.eigenvalues;
  if (!(values.array().abs() <= faint && values.array() != 0).any()) return here;
  // A faint eigenvalue is real if it is much the same nearby. That of sin x at π is not.
  const Vector shift = 1e-4 * (1 + x.norm()) * Vector::LinSpaced(x.size(), 0.6, 1);
  const Vector nearby = curvatureOf(sign * problem.hessian(x + shift)).eigenvalues;
  for (Index k = 0; k < values.size(); ++k) {
    const bool isSteady = nearby.size() > 0 && std::abs(nearby[k] / values[k] - 1) < 0.5;
    if (std::abs(values[k]) <= faint && !isSteady) values[k] = 0;
  }
  here.definiteness = definitenessOf(values, 0);
  return here;
}

double newtonDistance(Problem& problem, const Iterate& point) {
  if (point.gradient.isZero(0)) return 0;
  const Matrix hessian = problem.hessian(point.x);
  const Vector step = solveSymmetric(hessian, point.gradient);
  const bool explainsGradient =
      (hessian * step - point.gradient).norm() <= 0.01 * point.gradient.norm() + 1e-15 * hessian.norm();
  return explainsGradient ? step.norm() : std::numeric_limits<double>::infinity();
}

std::optional<Evidence> levellingOff(Problem& problem, const Iterate& point) {
  const double distance = newtonDistance(problem, point);
  Evidence step{"Newton step", distance, 1e-5 * (1 + point.x.norm())};
  if (!std::isfinite(distance) || distance <= step.threshold) return {};
  if (distance > 0.02 * (1 + point.x.norm())) return step;
  // Towards a critical point the steps shrink, if only by a tenth for x¹¹.
  const Iterate next = problem.at(point.x - solveSymmetric(problem.hessian(point.x), point.gradient));
  const double then = newtonDistance(problem, next);
  return std::isfinite(then) && then > 0.97 * distance ? std::optional(step) : std::nullopt;
}

PointKind secondDerivativeTest(Problem& problem, const Iterate& point) {
  const Curvature here = curvatureAt(problem, point.x);
  PointKind kind = PointKind::Inconclusive;
  if (here.definiteness == Definiteness::PositiveDefinite) kind = PointKind::Minimum;
  if (here.definiteness == Definiteness::NegativeDefinite) kind = PointKind::Maximum;
  if (here.definiteness == Definiteness::Indefinite) kind = PointKind::Saddle;
  return kind != PointKind::Inconclusive && holdsAtCriticalPoint(problem, point, here)
             ? kind
             : PointKind::Inconclusive;
}

PointKind classify(Problem& problem, const Iterate& point) {
  const bool critical = point.isFinite() && point.gradient.cwiseAbs().maxCoeff() <= 1e-5 &&
                        newtonDistance(problem, point) <= 1e-4 * (1 + point.x.norm());
  return critical ? secondDerivativeTest(problem, point) : PointKind::NotCritical;
}

}  // namespace optlab
