#pragma once

#include <vector>

#include "formula/formula.hpp"
#include "smooth/curvature.hpp"

namespace optlab {

/// f, f′ and f″ at each of some points.
struct Derivatives {
  Vector value;
  Vector slope;
  Vector curvature;
};

Derivatives derivativesAt(const Formula& function, const Vector& xs);

struct CriticalPoint {
  double x = 0;
  double value = 0;
  PointKind kind = PointKind::Inconclusive;  // from the sign of f′ on each side; Saddle if it is the same
  bool isSmooth = true;                      // f′ is 0 here, and does not jump
  bool testIsSilent = false;                 // f″ is 0, or does not exist
};

/// The signs of f′ and f″, each 0 if that is within rounding of it.
struct Trend {
  int rise = 0;
  int bend = 0;
};

struct Survey {
  /// With the kinks, as far as a grid of 2,000 cells separates them.
  std::vector<CriticalPoint> criticalPoints;
  /// Whether f′ is exactly zero on some stretch, all of whose points are then critical.
  bool hasLevelStretch = false;
  Trend trend;
};

/// Of a function of one variable over an interval. The trend is at `point`.
Survey surveyOf(const Formula& function, double point, double from, double to);

/// The Taylor polynomial of degree 1 or 2 about `point`.
Vector taylorPolynomial(const Formula& function, double point, int degree, const Vector& xs);

/// How far forward and central differences with each step are from the exact f′(point): one row for each.
Matrix differenceErrors(const Formula& function, double point, const Vector& steps);

}  // namespace optlab
