#include "smooth/line_search.hpp"

#include <algorithm>
#include <optional>

namespace optlab {
namespace {

constexpr int mostTrials = 80;                // enough to halve any sensible length down to rounding
constexpr double sufficientFall = 1e-4;       // Nocedal and Wright's c₁
constexpr double sufficientFlattening = 0.9;  // and their c₂

/// The minimum of the cubic that matches value and slope at both ends, kept well inside them.
double between(const Line::Trial& a, const Line::Trial& b) {
  const double d1 = a.slope + b.slope - 3 * (a.value - b.value) / (a.t - b.t);
  const double d2 = std::sqrt(d1 * d1 - a.slope * b.slope);
  const double share = 1 - (b.slope + d2 - d1) / (b.slope - a.slope + 2 * d2);
  return std::lerp(a.t, b.t, std::isfinite(share) ? std::clamp(share, 0.1, 0.9) : 0.5);
}

}  // namespace

Line::Line(Problem& problem, const Iterate& from, const Vector& direction, Iterate& point)
    : problem_(&problem),
      from_(&from),
      direction_(&direction),
      point_(&point),
      origin_{.value = from.value, .slope = from.gradient.dot(direction)} {}

Line::Trial Line::at(double t) {
  point_->x = from_->x + t * *direction_;
  problem_->evaluate(*point_);
  return trials_.emplace_back(
      Trial{.t = t, .value = point_->value, .slope = point_->gradient.dot(*direction_)});
}

bool Line::fallsEnough(const Trial& trial) const {
  if (!std::isfinite(trial.slope)) return false;
  // Near a minimum the fall is lost in the rounding of f. The slopes still show it (Hager and Zhang, 2005).
  const bool isLostInRounding = std::abs(trial.value - origin_.value) <= 1e-13 * std::abs(origin_.value);
  if (isLostInRounding) return trial.slope <= (2 * sufficientFall - 1) * origin_.slope;
  return trial.value <= origin_.value + sufficientFall * trial.t * origin_.slope;
}

bool fullStep(Line& line, double t) {
  line.at(t);
  return true;
}

/// Halve the length until f falls enough.
bool backtrack(Line& line, double t) {
  for (int trial = 0; trial < mostTrials; ++trial, t /= 2) {
    if (line.fallsEnough(line.at(t))) return true;
  }
  return false;
}

/// The strong Wolfe conditions: f falls enough, and the slope has flattened. The length is doubled until
/// a minimum is bracketed, and then the bracket shrinks.
bool wolfeSearch(Line& line, double t) {
  Line::Trial tooShort = line.origin();
  std::optional<Line::Trial> tooLong;
  for (int count = 0; count < mostTrials; ++count) {
    const Line::Trial trial = line.at(t);
    const bool falls = line.fallsEnough(trial);
    if (falls && std::abs(trial.slope) <= -sufficientFlattening * line.origin().slope) return true;
    if (falls && trial.slope < 0) {
      tooShort = trial;
    } else {
      tooLong = trial;
    }
    t = tooLong ? between(tooShort, *tooLong) : 2 * t;
  }
  // At a kink, or on an endless slope, no length flattens. One that falls will do.
  return tooShort.t > 0 && line.fallsEnough(line.at(tooShort.t));
}

}  // namespace optlab
