#pragma once

#include "core/linear_algebra.hpp"

namespace optlab {

/// A rectangle of the plane.
struct Window {
  double left = -1;
  double right = 1;
  double bottom = -1;
  double top = 1;

  double width() const { return right - left; }
  double height() const { return top - bottom; }
};

/// A function at the corners of cells × cells squares of a window. Entry (i, j) is i across and j down.
template <class Function>
Matrix tabulate(Window window, int cells, Function function) {
  Matrix values(cells + 1, cells + 1);
  for (int j = 0; j <= cells; ++j) {
    for (int i = 0; i <= cells; ++i)
      values(i, j) =
          function(window.left + window.width() * i / cells, window.top - window.height() * j / cells);
  }
  return values;
}

}  // namespace optlab
