#pragma once

// Two ways of sharing out a budget that the KKT conditions solve in closed form.
#include "core/linear_algebra.hpp"

namespace optlab {

struct Softmax {
  Vector shares;
  double objective = 0;
  double expectedValue = 0;
  double entropy = 0;
};

/// Minimises Σ vx + temperature · Σ x log x over the simplex, so lower values get more. At temperature 0 the
/// least values share equally.
Softmax softmax(const Vector& values, double temperature);

struct WaterFilling {
  Vector powers;
  double level = 0;
  double capacity = 0;
  double budgetMultiplier = 0;
  Vector floorMultipliers;  // of p ≥ 0
};

/// Maximises Σ log(1 + p / noise), with Σ p ≤ budget and p ≥ 0.
WaterFilling fillWithWater(const Vector& noise, double budget);

/// The budget that fills to this level.
inline double budgetFor(const Vector& noise, double level) { return (level - noise.array()).max(0).sum(); }

double capacityOf(const Vector& noise, const Vector& powers);

}  // namespace optlab
