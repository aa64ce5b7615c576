#pragma once

#include "core/driver.hpp"
#include "inference/elbo.hpp"
#include "smooth/rule.hpp"

namespace optlab {

struct VariationalSettings {
  bool isFullRank = false;
  bool isForward = false;  // KL(p ‖ q), in place of KL(q ‖ p)
  bool usesAdam = false;
  double rate = 0;
  int samples = 0;  // for each gradient; with none, it is exact
  std::uint32_t seed = 0;
  Vector start;
  double spread = 1;  // q's standard deviation at the start
};

/// A normal distribution for show. Its `kl` is in the run's direction, and NaN if the evidence is unknown.
struct NormalFit {
  Vector mean;
  Vector sd;
  double correlation = 0;  // of the first two coordinates
  double elbo = NAN;
  double kl = NAN;
};

NormalFit fitOf(const Vector& mean, const Matrix& covariance);

/// Gradient ascent of a normal q towards a density.
class Variational {
 public:
  Variational(DensityModel model, VariationalSettings settings);

  bool step();
  bool finished() const { return hasFailed_; }
  Outcome outcome(Progress progress) const;

  NormalFit current() const { return describe(path_.back()); }
  /// The best of the family near the current q, by Newton's method on quadrature.
  NormalFit best() const;
  /// Up to `count` rows of a step, the ELBO, the KL, the mean and the standard deviations.
  Matrix history(int count) const;

  /// The next step's draws of x, as rows, and the gradient from them.
  Matrix draws() const;
  Vector gradient() const { return nextEstimate().gradient; }
  /// Above this rate, plain ascent diverges on a normal target. It is NaN for the rest.
  double stabilityLimit() const;
  const DensityModel& model() const { return model_; }

 private:
  Iterate exactly(const Vector& parameters) const;
  Nodes nextNodes() const;
  Iterate nextEstimate() const;
  NormalFit describe(const Vector& parameters) const;

  DensityModel model_;
  VariationalSettings settings_;
  mutable Elbo elbo_;
  Nodes quadrature_;
  std::vector<Vector> path_;
  std::vector<Memory<double>> memories_;
  bool hasFailed_ = false;
  mutable std::optional<NormalFit> best_;  // for the current q
};

}  // namespace optlab
