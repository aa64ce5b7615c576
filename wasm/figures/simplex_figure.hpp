#pragma once

#include "core/linear_algebra.hpp"
#include "figures/contours.hpp"
#include "formula/formula.hpp"

namespace optlab {

/// A function of three shares, over the square that holds their triangle: the first corner at the bottom
/// left, the second at the bottom right, the third at the top. Outside the triangle the edge's values go on.
Matrix valuesOnSimplex(const Formula& function, int cells);

Contours shadeSimplex(const Formula& function, int side, const ContourStyle& style);

/// The outline of the points of the simplex within `radius` of `centre`, by entropy's divergence or Euclid's.
Matrix divergenceBall(const Vector& centre, double radius, bool byEntropy);

}  // namespace optlab
