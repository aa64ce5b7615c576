#pragma once

#include "smooth/method.hpp"

namespace optlab {

/// Mirror descent on the simplex, in the geometry of entropy.
class ExponentiatedGradient final : public Method {
 public:
  explicit ExponentiatedGradient(double rate) : rate_(rate) {}

  /// xᵢ ← xᵢ exp(−η gᵢ), divided by the sum. It is done in logarithms, shifted so that nothing overflows.
  void step(Problem& problem, const Iterate& current, Iterate& next) override {
    const Vector logs = current.x.array().log() - rate_ * current.gradient.array();
    next.x = (logs.array() - logs.maxCoeff()).exp();
    next.x /= next.x.sum();
    problem.evaluate(next);
  }

 private:
  double rate_;
};

}  // namespace optlab
