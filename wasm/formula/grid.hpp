#pragma once

#include "core/linear_algebra.hpp"
#include "formula/graph.hpp"

namespace optlab {

/// The first output of a program of (x, y) at every pair: entry (i, j) is at (xs[i], ys[j]).
Matrix valuesOnGrid(const Program& program, const Vector& xs, const Vector& ys);

/// The first output of a program of one input.
Vector valuesAt(const Program& program, const Vector& xs);

}  // namespace optlab
