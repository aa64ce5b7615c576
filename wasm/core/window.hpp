#pragma once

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

}  // namespace optlab
