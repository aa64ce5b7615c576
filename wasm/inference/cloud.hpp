#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "compute/device.hpp"
#include "inference/target.hpp"

namespace optlab {

struct CloudSettings {
  int particles = 0;
  std::uint32_t seed = 0;
  std::array<double, 2> centre{};
  double spread = 1;
  bool square = false;  // uniform on centre ± spread, instead of normal with that standard deviation
};

struct Census {
  int lost = 0;                    // particles that have run away, or are NaN
  std::optional<Moments> moments;  // of the rest
};

/// Fills a column of x and then one of y with points where the potential is defined.
void drawStart(const Formula& potential, const CloudSettings& settings, std::span<float> columns);

/// Particles in the plane, on a device. Each `request` is answered once the device has caught up.
class Cloud {
 public:
  Cloud(Device& device, Table table, const Target& target, const CloudSettings& settings);

  Table table() const { return table_; }
  /// A particle farther than this along either axis is lost.
  double bound() const { return bound_; }

  void requestCensus();
  Census census() const;

  /// The first `count` particles. The answer is x, y, x, y, … without those that are lost.
  void requestPositions(int count);
  std::vector<float> positions(int count) const;

  /// How many particles are in each of side × side cells of the window, top row first.
  static constexpr int maxSide = 512;
  void requestCounts(Window window, int side);
  std::vector<std::uint32_t> counts(int side) const;

 private:
  Device* device_;
  Table table_;
  double bound_;
  Program censusTerms_;
  Buffer sums_;
  std::optional<Buffer> counts_;
};

}  // namespace optlab
