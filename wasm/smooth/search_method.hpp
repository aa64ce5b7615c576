#pragma once

#include "smooth/line_search.hpp"
#include "smooth/method.hpp"

namespace optlab {

/// Which way to go from a point.
class Direction {
 public:
  virtual ~Direction() = default;

  virtual Vector from(Problem& problem, const Iterate& current) = 0;

  /// Told of each move s that changed the gradient by y, if sᵀy > 0.
  virtual void learn(const Vector& /*s*/, const Vector& /*y*/) {}
  /// Starts afresh. Returns whether there was anything to forget.
  virtual bool forget() { return false; }

  /// The Hessian that the last direction assumed, if it keeps one.
  virtual Matrix model() const { return {}; }
  /// In gradients.
  virtual int cost() const { return 0; }
};

struct SteepestDescent final : Direction {
  Vector from(Problem& /*problem*/, const Iterate& current) override { return -current.gradient; }
};

/// A direction, and a rule for how far to go along it.
class SearchMethod final : public Method {
 public:
  SearchMethod(std::unique_ptr<Direction> direction, LineSearch search, double firstLength)
      : direction_(std::move(direction)), search_(search), firstLength_(firstLength) {}

  void step(Problem& problem, const Iterate& current, Iterate& next) override;
  Working working() const override;
  int cost() const override { return direction_->cost() + static_cast<int>(trials_.size()); }

 private:
  bool tryDirection(Problem& problem, const Iterate& current, Iterate& next);

  std::unique_ptr<Direction> direction_;
  LineSearch search_;
  double firstLength_;
  Vector origin_;
  Vector heading_;
  std::vector<Line::Trial> trials_;
};

}  // namespace optlab
