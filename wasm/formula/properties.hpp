#pragma once

#include "formula/graph.hpp"

namespace optlab {

/// Whether `value` is written as a polynomial of degree at most 2, so that its Hessian is constant.
bool isQuadratic(Expr value);

/// 1 where an abs, sign, min or max in `value` is at its switch, or a square root is 0, to within 1e-9; else
/// 0. It is the constant 0 if there is none of these.
Expr atKink(Expr value);

/// 1 where every logarithm, root and inverse sine in `value` has a valid argument, else 0.
/// It is the constant 1 if that is plain from the formula, as in √(x² + y²).
Expr insideDomain(Expr value);

}  // namespace optlab
