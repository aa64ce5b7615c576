#pragma once

#include "core/linear_algebra.hpp"
#include "core/window.hpp"
#include "figures/image.hpp"
#include "formula/graph.hpp"

namespace optlab {

struct Contours {
  Image image;  // transparent where the function is undefined
  std::vector<double> levels;
  Palette bands;  // one more than there are levels
  bool hasGaps = false;
};

struct ContourStyle {
  Palette ramp;  // low to high
  Colour line = 0;
};

/// A value as a place among the levels: exactly k + 1 at level k, and linear in between.
float bandCoordinate(double value, const std::vector<double>& levels);
Palette bandColours(const Palette& ramp, std::size_t levelCount);

/// Filled contours of a square grid, whose entry (i, j) is i across and j down. With no levels, it picks
/// them.
Contours shadeContours(const Matrix& values, std::vector<double> levels, int side, const ContourStyle& style);

/// Filled contours of a program of (x, y), in a square of `side` pixels.
Contours shadeContours(const Program& function, Window window, int side, const ContourStyle& style);

}  // namespace optlab
