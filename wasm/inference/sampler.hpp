#pragma once

#include "core/driver.hpp"
#include "core/linear_algebra.hpp"
#include "inference/cloud.hpp"

namespace optlab {

/// One particle's next move, with the numbers that go into it.
struct WorkedMove {
  Vector position;
  Vector gradient;
  Vector noise;
  Vector next;
};

/// A cloud of particles under Langevin's rule.
class Sampler {
 public:
  Sampler(Device& device, const Formula& potential, const Target& target, const CloudSettings& cloud,
          double rate);

  void step(int count);
  bool finished() const { return census_.lost > 0; }
  Outcome outcome(Progress progress) const;

  /// Takes in the census that was requested from the cloud. Only this tells the sampler of lost particles.
  const Census& review() { return census_ = cloud_.census(); }
  Cloud& cloud() { return cloud_; }

  /// The move that the first particle makes after `steps` steps. It needs a census.
  std::optional<WorkedMove> firstMove(int steps) const;

 private:
  std::string comparison() const;

  Device* device_;
  Formula potential_;
  Target target_;
  Cloud cloud_;
  Program rule_;
  std::uint32_t seed_;
  double rate_;
  std::uint32_t nextStep_ = 1;
  Census census_;
};

}  // namespace optlab
