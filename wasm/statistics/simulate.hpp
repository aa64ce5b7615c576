#pragma once

#include <cstdint>

#include "core/linear_algebra.hpp"

namespace optlab {

/// Rows of features with a response for each, and the coefficients that made them if they were simulated.
struct Dataset {
  Matrix x;
  Vector y;
  Vector truth;
};

/// y = Xb + noise, with X and b standard normal.
Dataset simulateRegression(int rows, int features, double noise, std::uint32_t seed);

/// y = Xb + noise, with standard normal features, of which neighbours have this correlation.
Dataset simulateLinear(int rows, const Vector& truth, double noise, double correlation, std::uint32_t seed);

/// y is 1 with probability σ(Xb). X has a column of ones and then standard normals.
Dataset simulateLogistic(int rows, const Vector& truth, std::uint32_t seed);

}  // namespace optlab
