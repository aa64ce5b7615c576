#pragma once

#include "core/driver.hpp"
#include "inference/scheme.hpp"
#include "inference/target.hpp"

namespace optlab {

struct SwarmSettings {
  enum class Method : std::uint8_t { Langevin, Mala, Svgd };

  Method method = Method::Langevin;
  double rate = 0;
  double bandwidth = 0;  // of SVGD's kernel; 0 for the median rule
};

constexpr auto namesOf(SwarmSettings::Method /*tag*/) {
  return std::to_array<std::string_view>({"langevin", "mala", "svgd"});
}

Scheme schemeOf(const Potential& potential, const SwarmSettings& settings, int particles);

/// One quantity, among the particles and under the target.
struct Compared {
  std::string name;
  Spread got;
  Spread exact;
};

/// How a swarm is doing. What does not apply, or is not known, is NaN.
struct Health {
  /// The largest error in a mean or a standard deviation, in units of the target's standard deviation.
  double distance = NAN;
  /// The distance that chance explains: four standard errors of a mean, and as many of a standard deviation
  /// up to a kurtosis of 5.
  double chance = NAN;
  double acceptance = NAN;
  double bandwidth = NAN;
};

/// Particles under a sampler, on a device.
class Swarm {
 public:
  /// `drawStart` fills the columns of x, one after another.
  Swarm(Device& device, const Potential& potential, const SwarmSettings& settings, int particles,
        std::uint32_t seed, const std::function<void(std::span<float>)>& drawStart);

  void step(int count);
  /// Only the columns of x.
  Table positions() const { return {table_.buffer, table_.rows, dimension_}; }
  const SwarmSettings& settings() const { return settings_; }

  void requestTallies();
  /// Takes in the tallies after so many steps, and the moments, if the target's are known.
  void review(int steps, std::vector<Compared> compared);
  const Health& health() const { return health_; }
  /// Rows of a step and the distance then.
  Matrix history() const { return stacked(history_); }

  /// `lost` particles have run past `bound`.
  Outcome outcome(Progress progress, int lost, double bound) const;

 private:
  std::string comparison() const;

  Device* device_;
  SwarmSettings settings_;
  int dimension_;
  Scheme scheme_;
  Table table_;
  Sweep sweep_;
  int circuit_ = 0;
  Buffer sums_;
  std::vector<double> tallies_;
  std::vector<Compared> compared_;
  Health health_;
  std::vector<Vector> history_;
};

}  // namespace optlab
