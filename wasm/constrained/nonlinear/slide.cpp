#include "constrained/nonlinear/slide.hpp"

namespace optlab {

Slide slideFrom(NonlinearModel& model, const Linearisation& from, const Vector& heading,
                const Vector& weights) {
  const double allowed = weights.dot(model.violations(from.values)) + 1e-10;
  const auto pointAt = [&](double distance) { return model.at(from.objective.x + distance * heading); };
  // NaN beyond a constraint. What is left of terms that cancel is only rounding.
  const auto slopeAt = [&](double distance) -> double {
    const Linearisation point = pointAt(distance);
    if (!point.isFinite() || weights.dot(model.violations(point.values)) > allowed) return NAN;
    const Vector terms = point.objective.gradient.cwiseProduct(heading);
    return std::abs(terms.sum()) > 1e-6 * terms.lpNorm<1>() ? terms.sum() : 0;
  };
  const double size = 1 + from.objective.x.lpNorm<Eigen::Infinity>();
  double near = 0.01 * size;
  const double first = slopeAt(near);
  if (!(first < 0)) return {};
  double far = 2 * near;
  for (; slopeAt(far) < 0; far *= 2) {
    if (far > 1e6 * size) return {.levelsOff = slopeAt(far) > first / 2};
    near = far;
  }
  const bool hasVanished = slopeAt(far) == 0;
  for (int round = 0; round < 50; ++round) {
    const double middle = (near + far) / 2;
    (slopeAt(middle) < 0 ? near : far) = middle;
  }
  if (hasVanished && near > size / 4) return {.levelsOff = true};
  Linearisation end = pointAt(near);
  return end.objective.value <= from.objective.value ? Slide{std::move(end)} : Slide{};
}

}  // namespace optlab
