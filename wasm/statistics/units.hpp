#pragma once

#include "statistics/simulate.hpp"

namespace optlab {

/// A change of units: feature j becomes (x − centres[j]) / scales[j], and the response y − level.
struct Units {
  Vector centres;
  Vector scales;
  double level = 0;
  double spread = 1;  // the response's standard deviation
};

/// The units in which every column has mean 0, and every feature has this length, unless it is constant.
Units unitsOf(const Dataset& data, double length);

Dataset inUnits(Dataset data, const Units& units);

/// An intercept and slopes that were fitted in `units`, for the data as they came.
Vector rawCoefficients(const Vector& fitted, const Units& units);

}  // namespace optlab
