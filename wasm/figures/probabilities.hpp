#pragma once

#include "figures/contours.hpp"

namespace optlab {

/// Contours of σ(b₀ + b₁x + b₂y).
Contours shadeProbabilities(const Vector& b, Window window, int side, const ContourStyle& style);

}  // namespace optlab
