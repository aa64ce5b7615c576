#pragma once

#include "constrained/nonlinear/nonlinear_model.hpp"

namespace optlab {

/// The KKT conditions at a point. Only constraints that bind get a multiplier, so complementary slackness
/// holds, and the multipliers are those that come nearest to balancing the gradient.
struct KktCheck {
  Vector point;
  double objective = 0;
  Vector values;
  Vector multipliers;
  std::vector<int> binding;
  std::vector<int> broken;
  std::vector<int> wronglySigned;
  /// −∇f, and multiplier · ∇g for each constraint, which should add up to it.
  Vector pull;
  Matrix pushes;
  double imbalance = 0;
  bool isStationary = false;
  bool isDefined = false;
};

/// A point within `reach` of a boundary is first moved onto it, since a hand cannot.
KktCheck checkKkt(NonlinearModel& model, const Vector& near, double reach);

}  // namespace optlab
