#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/driver.hpp"
#include "smooth/method.hpp"

namespace optlab {

struct DescentSettings {
  MethodSettings method;

  /// The run has converged when ‖∇f‖ ≤ tolerance. A gradient that starts below 1 must also shrink by that
  /// factor, or 1e-12 (x² + y²) would have converged everywhere.
  double tolerance = 0;

  /// For messages and reports: the problem is minus the function that the user asked about, called this.
  bool ascending = false;
  std::string subject = "f";
};

/// A method at work on a problem, which must outlive it. It only ever rests on points where all is finite.
class Descent {
 public:
  /// Beyond this, a point or a value has run away. It leaves room to square either without overflow.
  static constexpr double runaway = 1e100;

  enum class Stop : std::uint8_t { None, Converged, Stuck, BadStart, LeftDomain, RanAway, FellWithoutBound };

  Descent(Problem& problem, const Vector& start, DescentSettings settings);

  bool step();
  bool finished() const { return stop_ != Stop::None; }
  Outcome outcome(Progress progress) const;

  Working working() const { return method_->working(); }
  /// Gradients evaluated so far.
  double cost() const { return cost_; }
  bool lastStepFailed() const { return lastStepFailed_; }
  Stop stop() const { return stop_; }
  const Iterate& current() const { return current_; }
  const Iterate& previous() const { return previous_; }
  double sign() const { return settings_.ascending ? -1 : 1; }

 private:
  Stop faultOf(const Iterate& candidate) const;
  bool isConstrained() const { return settings_.method.constraint.kind != Constraint::Kind::None; }
  /// The length of the gradient or, in a set, of the part of it that the set does not block.
  double slopeAt(const Iterate& point) const;
  /// Whether Newton's step from here is below the rounding of the point.
  bool isAtRoundingFloor() const;
  bool isAtWall() const;

  // In descent_outcome.cpp
  Outcome convergence(const std::string& after) const;
  Outcome atStepLimit(const std::string& after) const;
  std::optional<Evidence> instability(const Iterate& point) const;
  std::string slopeInWords() const;
  Outcome divergence(const std::string& after) const;

  Problem* problem_;
  DescentSettings settings_;
  std::unique_ptr<Method> method_;
  Iterate start_;
  Iterate previous_;
  Iterate current_;
  Iterate next_;
  double threshold_;
  double cost_ = 0;
  bool lastStepFailed_ = false;
  Stop stop_ = Stop::None;
};

}  // namespace optlab
