#pragma once

#include "core/linear_algebra.hpp"
#include "figures/contours.hpp"

namespace optlab {

/// In degrees: round the vertical axis, and up from the horizon.
struct Viewpoint {
  double azimuth = 0;
  double elevation = 0;
};

struct Relief {
  Image image;
  /// Takes (x, y, f, 1) to a place in the image, from (0, 0) at its top left to (1, 1).
  Matrix projection;
  double low = 0;  // the heights on show
  double high = 0;
};

/// The graph of a program of (x, y) as a lit surface, banded like its contours, in a square of `side` pixels.
Relief shadeRelief(const Program& function, Window window, Viewpoint viewpoint, int side,
                   const ContourStyle& style);

}  // namespace optlab
