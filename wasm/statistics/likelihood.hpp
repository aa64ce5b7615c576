#pragma once

#include <string>

#include "core/linear_algebra.hpp"
#include "core/status.hpp"

namespace optlab {

/// The log-likelihood of one parameter t, given data.
class Likelihood {
 public:
  /// "bernoulli": `data` is the numbers of heads and tails, and t the chance of heads. "poisson": counts, and
  /// t their mean. "normal": t is the mean, and the standard deviation is held at its own estimate.
  Likelihood(const std::string& model, const Vector& data);

  /// t, and then the standard deviation for the normal model.
  Vector estimate() const;
  Outcome outcome() const;
  /// 1 / √(−ℓ″) at the estimate; 0 where that is on the boundary.
  double standardError() const;

  double value(double t) const;
  double slope(double t) const;

  /// Rows: the log-likelihood, its slope, and the likelihood as a share of its peak.
  Matrix curves(const Vector& ts) const;

 private:
  enum class Model : std::uint8_t { Bernoulli, Poisson, Normal };

  Model model_ = Model::Normal;
  double count_ = 0;
  double sum_ = 0;
  double variance_ = 0;
  double logFactorials_ = 0;
};

}  // namespace optlab
