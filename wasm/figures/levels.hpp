#pragma once

#include <vector>

#include "core/linear_algebra.hpp"

namespace optlab {

/// About a dozen round values, ascending, whose contours show the shape of `values`. They are evenly spaced,
/// unless most values lie near one end, as in Rosenbrock's valley; then they close in on that end.
std::vector<double> contourLevels(const Matrix& values);

}  // namespace optlab
