#pragma once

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

/// Filled contours of a program of (x, y), in a square of `side` pixels.
Contours shadeContours(const Program& function, Window window, int side, const ContourStyle& style);

}  // namespace optlab
