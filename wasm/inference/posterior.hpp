#pragma once

#include "inference/swarm.hpp"

namespace optlab {

/// A logistic posterior by quadrature. All but the mode are empty if its grid would be too large.
struct PosteriorMoments {
  Vector mode;
  Vector mean;
  Matrix covariance;
  Vector sds;
};

PosteriorMoments posteriorMoments(const Matrix& x, const Vector& y, double priorSd);

/// Particles that sample a logistic regression's coefficients. They start standard normal.
class PosteriorSampler {
 public:
  PosteriorSampler(Device& device, const Potential& potential, PosteriorMoments exact,
                   const SwarmSettings& settings, int particles, std::uint32_t seed);

  void step(int count) { swarm_.step(count); }
  bool finished() const { return lost_ > 0; }
  Outcome outcome(Progress progress) const { return swarm_.outcome(progress, lost_, bound); }

  void requestCensus();
  /// Gives the mean and standard deviation of each coefficient.
  std::vector<Spread> review(int steps);
  /// As of the last review, without those that have run away.
  const Matrix& particles() const { return particles_; }
  const Swarm& swarm() const { return swarm_; }

 private:
  static constexpr double bound = 1e6;

  Device* device_;
  PosteriorMoments exact_;
  Swarm swarm_;
  Matrix particles_;
  int lost_ = 0;
};

}  // namespace optlab
