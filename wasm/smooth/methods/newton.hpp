#pragma once

#include "smooth/search_method.hpp"

namespace optlab {

class Newton : public Direction {
 public:
  /// The critical point of the quadratic model, whatever kind it is: d = −H⁻¹ g.
  Vector from(Problem& problem, const Iterate& current) override {
    model_ = problem.hessian(current.x);
    return -solveSymmetric(model_, current.gradient);
  }

  Matrix model() const override { return model_; }
  int cost() const override { return static_cast<int>(model_.rows()); }

 protected:
  Matrix model_;
};

/// Newton's direction, made to point downhill.
class DampedNewton final : public Newton {
 public:
  /// Each eigenvalue of H is replaced by its size, so a direction that curves down is followed down, and
  /// not up to the ridge. Tiny ones are raised to bound the step, tightly where the model has no minimum.
  Vector from(Problem& problem, const Iterate& current) override {
    const auto [values, vectors] = spectrumOf(problem.hessian(current.x));
    const Vector slopes = vectors.transpose() * current.gradient;
    const double longest = (values.minCoeff() > 0 ? 1e6 : 0.5) * (1 + current.x.norm());
    const Vector curvatures = values.cwiseAbs().cwiseMax(slopes.cwiseAbs() / longest).cwiseMax(1e-300);
    model_ = vectors * curvatures.asDiagonal() * vectors.transpose();
    return -vectors * slopes.cwiseQuotient(curvatures);
  }
};

}  // namespace optlab
