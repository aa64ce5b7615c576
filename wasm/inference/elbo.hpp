#pragma once

#include "formula/evaluator.hpp"
#include "inference/density_model.hpp"
#include "smooth/problem.hpp"

namespace optlab {

/// q = N(mean, LLᵀ). Its parameters are the mean, the logarithms of L's diagonal, and then any entries below
/// that.
struct Normal {
  Normal(const Vector& parameters, Index dimension);

  /// A gradient in the mean and in L, plus that of `entropyWeight` log det L, as one in the parameters.
  Vector inParameters(const Vector& inMean, const Matrix& inRoot, double entropyWeight) const;
  double logDeterminant() const { return root.diagonal().array().log().sum(); }

  Vector mean;
  Matrix root;
  Index parameterCount;
};

/// Standard normal points, as rows, with weights that sum to 1.
struct Nodes {
  Matrix z;
  Vector weights;
};

/// The trapezoid rule, whose error on a smooth function of a normal falls faster than any power of the
/// spacing.
Nodes quadratureNodes(int dimension);

class Elbo {
 public:
  explicit Elbo(const DensityModel& model) : slope_(model.slope) {}

  /// The average of log p(x) − log q(x) over x = mean + Lz, and its gradient.
  Iterate estimate(const Vector& parameters, const Nodes& nodes);

 private:
  BlockEvaluator<double> slope_;
};

/// −KL(p ‖ q), and its gradient. It depends on p only through its moments and entropy.
Iterate minusForwardKl(const Exact& p, const Vector& parameters);

}  // namespace optlab
