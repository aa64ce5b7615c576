#pragma once

#include "core/linear_algebra.hpp"
#include "formula/evaluator.hpp"

namespace optlab {

/// The first output of a program of (x, y) at every pair: entry (i, j) is at (xs[i], ys[j]).
Matrix valuesOnGrid(const Program& program, const Vector& xs, const Vector& ys);

/// The first output of a program of one input.
Vector valuesAt(const Program& program, const Vector& xs);

/// A column for each output of a program whose inputs are b and then a row of x.
Matrix outputsOnRows(BlockEvaluator<double>& evaluator, const Vector& b, const Matrix& x);
Matrix outputsOnRows(const Program& program, const Vector& b, const Matrix& x);

}  // namespace optlab
