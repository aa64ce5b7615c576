#include "constrained/nonlinear/slide.hpp"

#include <utility>

namespace optlab {
namespace {

/// Along a path that keeps to the held constraints, f changes as the Lagrangian does.
double slopeAlong(const Linearisation& point, const Vector& held, const Vector& heading) {
  const Vector& gradient = point.objective.gradient;
  const Matrix normals = point.normals(held, heading);
  const Vector multipliers =
      held.isZero(0) ? held : Vector(-solveSymmetric(normals * normals.transpose(), normals * gradient));
  const double slope = (gradient + point.gradients.transpose() * multipliers).dot(heading);
  const double terms = (gradient.cwiseAbs() + point.gradients.cwiseAbs().transpose() * multipliers.cwiseAbs())
                           .dot(heading.cwiseAbs());
  return std::abs(slope) > 1e-6 * terms ? slope : 0;  // or it is only what rounding leaves of them
}

}  // namespace

Slide slideFrom(NonlinearModel& model, const Linearisation& from, const Vector& heading,
                const Vector& binding, const Vector& weights) {
  const double allowed = weights.dot(model.violations(from.values)) + 1e-10;
  Linearisation point;
  // It is infinite beyond a wall, and NaN where a formula is undefined or overflows.
  const auto slopeAt = [&](double distance) -> double {
    Vector held = binding;
    point = model.restored(from.objective.x + distance * heading, held, heading);
    if (!point.isFinite()) return NAN;
    const Vector rounding = 1e-14 * point.gradients.cwiseAbs() * point.objective.x.cwiseAbs();
    return weights.dot((model.violations(point.values) - rounding).cwiseMax(0)) > allowed
               ? HUGE_VAL
               : slopeAlong(point, held, heading);
  };
  const double size = 1 + from.objective.x.cwiseProduct(heading).lpNorm<1>();
  const double value = from.objective.value;
  // The start meets its constraints only to within a tolerance, which may flatter its value.
  const double highest = value + 1e-14 * std::abs(value) + 1e-9 * from.objective.gradient.norm();
  double near = 0.01 * size;
  const double first = slopeAt(near);
  if (!(first < 0) || point.objective.value > highest) return {.end = from};

  double lastDownhill = near;
  double last = first;
  double next = slopeAt(2 * near);
  while (next <= 0 && near < 1e6 * size) {  // a slope of 0 may have underflowed
    near *= 2;
    if (next < 0) lastDownhill = near;
    last = std::exchange(next, slopeAt(2 * near));
  }
  if (next <= first / 2 && near >= 1e6 * size) {
    const bool hasFallen = point.objective.value < value - 1e-6 * (1 + std::abs(value));
    return hasFallen ? Slide{Slide::Kind::FallsForEver, point} : Slide{.end = from};
  }
  // One that is soon exactly level, as that of max(0, x)¹⁰ is, has a minimum.
  if (next <= 0 || (std::isnan(next) && last == 0))
    return {lastDownhill > size / 8 ? Slide::Kind::LevelsOff : Slide::Kind::Ends, from};

  double far = 2 * near;
  for (int round = 0; round < 50; ++round) {
    const double middle = (near + far) / 2;
    (slopeAt(middle) <= 0 ? near : far) = middle;
  }
  slopeAt(near);
  return {.end = point.objective.value <= highest ? point : from};
}

}  // namespace optlab
