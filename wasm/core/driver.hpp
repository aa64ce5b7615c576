#pragma once

#include <algorithm>
#include <concepts>
#include <utility>

#include "core/status.hpp"

namespace optlab {

/// How far a run has come, for the solver to explain.
struct Progress {
  int steps = 0;
  bool atLimit = false;
};

/// A solver is state plus a step. `step()` returns false where it could not move, and is then finished.
/// One whose steps are cheaper in bulk has `step(count)` instead.
template <class S>
concept Solver = requires(const S solver, Progress progress) {
  { solver.finished() } -> std::same_as<bool>;
  { solver.outcome(progress) } -> std::same_as<Outcome>;
};

/// The loop of every iterative method. It can be advanced in slices of any size with the same result.
template <Solver S>
class Driver {
 public:
  Driver(S solver, int stepLimit) : solver_(std::move(solver)), stepLimit_(stepLimit) {}

  template <class Observer>
  void advance(int count, Observer afterStep) {
    for (int i = 0; i < count && !ended() && solver_.step(); ++i) {
      ++steps_;
      afterStep();
    }
  }

  void advance(int count) {
    if constexpr (requires { solver_.step(count); }) {
      if (ended()) return;
      const int taken = std::min(count, stepLimit_ - steps_);
      solver_.step(taken);
      steps_ += taken;
    } else {
      advance(count, [] {});
    }
  }

  int steps() const { return steps_; }
  int stepLimit() const { return stepLimit_; }
  bool ended() const { return steps_ >= stepLimit_ || solver_.finished(); }
  Outcome outcome() const { return solver_.outcome({.steps = steps_, .atLimit = steps_ >= stepLimit_}); }

  S& solver() { return solver_; }
  const S& solver() const { return solver_; }

 private:
  S solver_;
  int stepLimit_;
  int steps_ = 0;
};

}  // namespace optlab
