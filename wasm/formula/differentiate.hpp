#pragma once

#include <span>
#include <vector>

#include "formula/graph.hpp"

namespace optlab {

/// ∂value/∂input for each input, by reverse-mode differentiation. At a kink it gives one subgradient.
std::vector<Expr> gradientOf(Expr value, std::span<const Expr> inputs);

}  // namespace optlab
