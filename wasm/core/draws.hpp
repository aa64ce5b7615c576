#pragma once

#include <cstdint>
#include <vector>

#include "core/linear_algebra.hpp"

namespace optlab {

/// Seeded random data, the same on every platform. Each call takes a fresh stream of the seed.
class Draws {
 public:
  explicit Draws(std::uint32_t seed, std::uint32_t firstStream = 0) : seed_(seed), stream_(firstStream) {}

  Matrix normal(Index rows, Index columns = 1);
  Matrix uniform(Index rows, Index columns = 1);  // on (0, 1]

  /// Whole numbers below `bound`, with replacement.
  std::vector<int> indices(int count, int bound);
  /// 0 … count − 1 in a random order.
  std::vector<int> permutation(int count);

 private:
  std::uint32_t seed_;
  std::uint32_t stream_;
};

}  // namespace optlab
