#pragma once

#include "core/linear_algebra.hpp"
#include "inference/target.hpp"

namespace optlab {

/// What is known of a density, in closed form or by quadrature.
struct Exact {
  double logEvidence = 0;
  double entropy = 0;
  Vector mean;
  Matrix covariance;
};

/// A density to approximate, as V = −log of it, but for a constant: the log evidence.
struct DensityModel {
  int dimension() const { return slope.inputCount; }
  /// In one dimension. It is scaled to a peak of 1 if the evidence is unknown.
  Vector densityAt(const Vector& xs) const;

  Program slope;  // V and then its gradient
  std::optional<Exact> exact;
  Window bulk;  // of its first two coordinates
  bool isNormal = false;
  bool isUndefinedInPlaces = false;
};

/// The joint density of data that are N(t, noiseSd²) and of t, which is N(priorMean, priorSd²).
DensityModel normalMeanModel(const Vector& data, double noiseSd, double priorMean, double priorSd);

/// The logit of a Beta(a, b) variable.
DensityModel betaLogitModel(double a, double b);

DensityModel normalModel(const Vector& mean, const Matrix& covariance);

/// Of one or two variables. Throws if exp(−V) has no finite integral.
DensityModel typedModel(const Formula& potential);

}  // namespace optlab
