#include "constrained/allocation.hpp"

#include <algorithm>

namespace optlab {

/// x ∝ exp(−v / T). Taking the least value off first changes no share, and keeps the exponentials in range.
Softmax softmax(const Vector& values, double temperature) {
  const double least = values.minCoeff();
  const Vector weights =
      values.unaryExpr([&](double v) { return v == least ? 1 : std::exp((least - v) / temperature); });
  const Vector shares = weights / weights.sum();
  return {.shares = shares,
          .objective = least - temperature * std::log(weights.sum()),
          .expectedValue = shares.dot(values),
          .entropy = shares.unaryExpr([](double x) { return x > 0 ? -x * std::log(x) : 0; }).sum() + 0.0};
}

double capacityOf(const Vector& noise, const Vector& powers) {
  return powers.cwiseQuotient(noise).array().log1p().sum();
}

/// Flood the channels from the quietest up. Spread over the first k, the budget stands at their mean floor
/// plus budget / k; stop when that does not reach the next floor.
WaterFilling fillWithWater(const Vector& noise, double budget) {
  Vector floors = noise;
  std::ranges::sort(floors);
  const double lowest = floors[0];
  double water = budget;
  double depth = budget;  // above the lowest floor
  for (Index k = 1; k < floors.size() && depth > floors[k] - lowest; ++k) {
    water += floors[k] - lowest;
    depth = water / static_cast<double>(k + 1);
  }
  const Vector powers = (depth - (noise.array() - lowest)).max(0);
  const double level = lowest + depth;
  return {.powers = powers,
          .level = level,
          .capacity = capacityOf(noise, powers),
          .budgetMultiplier = 1 / level,
          .floorMultipliers = (1 / level - noise.array().inverse()).max(0)};
}

}  // namespace optlab
