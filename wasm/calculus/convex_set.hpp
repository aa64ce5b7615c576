#pragma once

#include <optional>
#include <string>

#include "core/linear_algebra.hpp"
#include "core/window.hpp"

namespace optlab {

/// A set in the plane: one named shape, or two joined or intersected.
struct PlaneSet {
  std::string shape;
  std::string other = "none";
  bool isUnion = false;
  Matrix vertices;  // of the shape "polygon", a row for each

  /// Negative inside, positive outside, and near the edge about the distance to it.
  double depth(const Eigen::Vector2d& point) const;
  bool contains(const Eigen::Vector2d& point) const { return depth(point) <= 1e-9; }

  /// Whether it is convex for a reason: its shapes are, and they are intersected.
  bool isKnownConvex() const;

  /// The stretches of a segment that are outside, each as a row: x and y of one end, then of the other.
  Matrix partsOutside(const Vector& from, const Vector& to) const;

  /// The ends of a segment that starts and ends inside but leaves, from a search among points of a grid.
  std::optional<Vector> counterexample(Window window) const;

  /// Top row first.
  Matrix depths(Window window, int cells) const;
};

}  // namespace optlab
