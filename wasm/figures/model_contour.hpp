#pragma once

#include "smooth/problem.hpp"

namespace optlab {

/// The contour through `point` of the quadratic model with this Hessian, in the plane: an ellipse or a
/// hyperbola. A row of NaN parts its branches.
Matrix modelContour(const Iterate& point, const Matrix& hessian);

}  // namespace optlab
