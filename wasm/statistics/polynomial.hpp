#pragma once

#include "core/linear_algebra.hpp"
#include "formula/formula.hpp"

namespace optlab {

struct Sample {
  Vector x;
  Vector y;
};

/// A function of x at `count` evenly spaced points, less those where it is not finite. Throws if none is
/// left.
Sample sampleFunction(const Formula& function, double from, double to, int count);

/// Adds normal noise of this standard deviation to y.
Sample withNoise(Sample sample, double noise, std::uint32_t seed);

/// The columns 1, x, …, x^degree.
Matrix powersOf(const Vector& x, int degree);

}  // namespace optlab
