#pragma once

#include "inference/transport/problem.hpp"

namespace optlab {

struct ExactPlan {
  Matrix plan;  // without the empty places
  double cost = 0;
};

/// The cheapest plan of a small problem whose costs are not negative.
ExactPlan solveExactly(const TransportProblem& problem);

}  // namespace optlab
