#pragma once

#include <utility>

#include "smooth/search_method.hpp"

namespace optlab {

/// Builds up M, an estimate of the inverse Hessian, from how the gradient changes.
class Bfgs final : public Direction {
 public:
  /// With nothing learnt yet, the first step has length 1.
  Vector from(Problem& /*problem*/, const Iterate& current) override {
    if (!hasLearnt_)
      inverse_ = Matrix::Identity(current.x.size(), current.x.size()) / current.gradient.norm();
    used_ = inverse_;
    return -inverse_ * current.gradient;
  }

  /// After a move s that changed the gradient by y, M changes as little as it can so that M y = s.
  void learn(const Vector& s, const Vector& y) override {
    const double rho = 1 / s.dot(y);
    if (!hasLearnt_) inverse_ = Matrix::Identity(s.size(), s.size()) / (rho * y.squaredNorm());
    const Vector my = inverse_ * y;
    inverse_ += rho * (1 + rho * y.dot(my)) * s * s.transpose();
    inverse_ -= rho * (s * my.transpose() + my * s.transpose());
    hasLearnt_ = true;
  }

  bool forget() override { return std::exchange(hasLearnt_, false); }
  Matrix model() const override { return invertSymmetric(used_); }

 private:
  Matrix inverse_;
  Matrix used_;
  bool hasLearnt_ = false;
};

}  // namespace optlab
