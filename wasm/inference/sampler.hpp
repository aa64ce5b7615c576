#pragma once

#include "inference/cloud.hpp"
#include "inference/swarm.hpp"

namespace optlab {

/// One particle's next move, with the numbers that go into it. What a method does not use is empty.
struct WorkedMove {
  Vector position;
  Vector gradient;
  Vector noise;
  /// For MALA it is only proposed, and has this chance.
  Vector next;
  double chance = 1;
  /// The two parts of SVGD's velocity.
  Vector pull;
  Vector push;
};

/// A cloud of particles in the plane, sampling a typed potential.
class Sampler {
 public:
  Sampler(Device& device, const Formula& potential, const Target& target, const CloudSettings& cloud,
          const SwarmSettings& settings);

  void step(int count) { swarm_.step(count); }
  bool finished() const { return census_.lost > 0; }
  Outcome outcome(Progress progress) const;

  void requestCensus();
  /// Takes in the census that was requested after so many steps. Only this tells the sampler of lost
  /// particles.
  const Census& review(int steps);
  Cloud& cloud() { return cloud_; }
  const Swarm& swarm() const { return swarm_; }

  /// The move that the first particle makes after `steps` steps. It needs a census.
  std::optional<WorkedMove> firstMove(int steps) const;

 private:
  Formula potential_;
  Target target_;
  Swarm swarm_;
  Cloud cloud_;
  std::uint32_t seed_;
  Census census_;
};

}  // namespace optlab
