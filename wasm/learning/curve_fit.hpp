#pragma once

#include "learning/trainer.hpp"

namespace optlab {

struct Architecture {
  int width = 64;
  int depth = 3;  // hidden layers
  Layer::Kind activation = Layer::Kind::Relu;
};

/// A perceptron with one input and one output, fitted to points by mean squared error.
class CurveFit : public Trainer {
 public:
  /// `grid` is where the curve is wanted.
  CurveFit(TensorDevice& device, const Vector& x, const Vector& y, const Vector& grid,
           Architecture architecture, const TrainingSettings& settings, bool hasZeroBiases);

  void requestCurve();
  Vector curve() const { return device_.read(viewing_.output).tail(viewing_.output.size() - y_.size()); }
  /// Over all the points.
  double meanSquaredError() const;
  /// The last hidden layer on the grid: a row for each of its first units.
  Matrix units(int count) const;

 private:
  const Tensor& hidden() const { return viewing_.signals[viewing_.signals.size() - 2].value; }

  Vector y_;
  Pass viewing_;  // of the points, and then the grid
  int view_;
};

}  // namespace optlab
