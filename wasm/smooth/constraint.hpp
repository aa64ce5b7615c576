#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/linear_algebra.hpp"

namespace optlab {

/// A convex set that is easy to project on.
struct Constraint {
  enum class Kind : std::uint8_t { None, Box, Ball, Simplex };

  Kind kind = Kind::None;
  double lower = -1;  // of a box, for every coordinate
  double upper = 1;
  double radius = 1;  // of a ball about the origin

  /// The nearest point of the set.
  Vector project(const Vector& x) const;
};

constexpr auto namesOf(Constraint::Kind /*tag*/) {
  return std::to_array<std::string_view>({"none", "box", "ball", "simplex"});
}

/// The Bregman divergences of ½‖x‖² and of Σ xᵢ log xᵢ. The second is for points of the simplex.
double euclideanDivergence(const Vector& x, const Vector& from);
double entropyDivergence(const Vector& x, const Vector& from);

}  // namespace optlab
