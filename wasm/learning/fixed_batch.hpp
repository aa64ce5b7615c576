#pragma once

#include "learning/losses.hpp"
#include "learning/optimiser.hpp"

namespace optlab {

/// Everything is row after row, in PyTorch's order.
struct BatchProblem {
  Shape input;
  std::vector<Layer> layers;
  std::vector<Vector> parameters;
  /// "mse", "cross_entropy", or "denoising", for which `targets` is the noise.
  std::string loss;
  Vector x;
  Vector targets;
  double sigma = 0;
  double rate = 0;
  /// For Langevin moves.
  Vector particles;
  double moveRate = 0;
};

/// Any network on one given batch, with no randomness, so that it can be checked against another library.
class FixedBatch {
 public:
  FixedBatch(TensorDevice& device, const BatchProblem& problem);

  // Each downloads all that it changes.
  void evaluate();
  void takeAdamSteps(int count);
  void move(const Vector& noise);

  Vector outputs() const { return device_.read(pass_.output); }
  double loss() const { return device_.read(loss_.value)[0]; }
  std::vector<Vector> parameters() const { return readNamed(0); }
  std::vector<Vector> gradients() const {
    return readNamed(network_.gradients().offset - network_.parameters().offset);
  }
  Vector particles() const { return device_.read(moving_.input); }

 private:
  std::vector<Vector> readNamed(int shift) const;

  TensorDevice& device_;
  Network network_;
  Pass pass_;
  Pass moving_;
  Loss loss_;
  Tensor kicks_;
  int evaluate_ = 0;
  int step_ = 0;
  int move_ = 0;
};

}  // namespace optlab
