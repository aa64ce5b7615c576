#pragma once

#include "smooth/method.hpp"

namespace optlab {

class ProjectedGradient final : public Method {
 public:
  ProjectedGradient(Constraint set, double rate) : set_(set), rate_(rate) {}

  /// Take the ordinary step, and then go to the nearest point of the set.
  void step(Problem& problem, const Iterate& current, Iterate& next) override {
    unprojected_ = current.x - rate_ * current.gradient;
    next.x = set_.project(unprojected_);
    problem.evaluate(next);
  }

  Working working() const override { return {.unprojected = unprojected_}; }

 private:
  Constraint set_;
  double rate_;
  Vector unprojected_;
};

}  // namespace optlab
