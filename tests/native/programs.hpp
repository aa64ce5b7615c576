#pragma once

#include "constrained/integer/branch_and_bound.hpp"
#include "core/driver.hpp"
#include "support.hpp"

namespace optlab::testing {

template <Solver S>
Driver<S> ended(S solver, int steps = 1'000'000) {
  Driver<S> driver(std::move(solver), steps);
  driver.advance(steps);
  return driver;
}

inline BranchAndBound searched(const LinearModel& model, SearchSettings settings = {}) {
  BranchAndBound search(std::make_shared<LinearModel>(model), settings);
  while (!search.ended()) search.advance(1000);
  return search;
}

}  // namespace optlab::testing
