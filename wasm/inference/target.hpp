#pragma once

#include <optional>

#include "core/window.hpp"
#include "formula/formula.hpp"

namespace optlab {

struct Spread {
  double mean = 0;
  double sd = 0;
};

struct Moments {
  Spread x;
  Spread y;
  Spread radius;
};

/// What quadrature can tell about the density ∝ exp(−V(x, y)).
struct Target {
  /// The search for the density's mass goes this far from the origin.
  static constexpr double reach = 1e6;

  bool hasFiniteIntegral = false;
  bool isUndefinedInPlaces = false;  // near its mass
  std::optional<Moments> moments;    // absent where they are infinite, or two grids disagree about them
  Window bulk;                       // holds nearly all of the mass
  double extent = 0;                 // no mass to speak of lies farther than this from the origin
  /// These are as reliable as the moments.
  double logIntegral = 0;
  double covariance = 0;
  double entropy = 0;
};

/// Throws if the potential is defined nowhere. A narrow mode far from the others can be missed.
Target surveyTarget(const Tracer& potential);
inline Target surveyTarget(const Formula& potential) { return surveyTarget(potential.tracer()); }

}  // namespace optlab
