#pragma once

#include "smooth/method.hpp"

namespace optlab {

/// x ← x − η ∇f(x), with η = `rate`.
class GradientDescent final : public Method {
 public:
  explicit GradientDescent(double rate) : rate_(rate) {}

  void step(Problem& problem, const Iterate& current, Iterate& next) override {
    next.x = current.x - rate_ * current.gradient;
    problem.evaluate(next);
  }

  /// Along a direction of curvature λ, a step multiplies the error by 1 − ηλ.
  std::optional<double> stabilityLimit(double curvature) const override { return 2 / curvature; }

 private:
  double rate_;
};

}  // namespace optlab
