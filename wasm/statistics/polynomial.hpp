#pragma once

#include "core/linear_algebra.hpp"
#include "formula/formula.hpp"
#include "statistics/regression.hpp"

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

/// Throws where float64 cannot hold the fit as coefficients of plain powers.
std::unique_ptr<Regression> fitPolynomial(const Sample& sample, int degree, RegressionSettings settings);

/// The columns 1, x, …, x^degree.
Matrix powersOf(const Vector& x, int degree);

}  // namespace optlab
