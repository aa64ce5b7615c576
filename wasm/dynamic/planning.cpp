#include "dynamic/planning.hpp"

#include "core/text.hpp"

namespace optlab {

Planner::Planner(Mdp mdp, Planning method, double threshold)
    : mdp_(std::move(mdp)),
      method_(method),
      threshold_(threshold),
      values_(Vector::Zero(mdp_.stateCount())),
      policy_(mdp_.stateCount()),
      trace_(400) {
  mdp_.check();
  trace_.at(0) = {0, NAN, values_};
}

/// Every state's value becomes that of its best action, judged by the values of the sweep before.
void Planner::sweep() {
  const Vector next = mdp_.qValues(values_).colwise().maxCoeff();
  change_ = (next - values_).lpNorm<Eigen::Infinity>();
  values_ = next;
  isFinished_ = change_ < threshold_;
}

/// Find the policy's exact values, and switch to a better action wherever they show one.
void Planner::improvePolicy() {
  const Vector next = mdp_.valuesOf(policy_);
  change_ = (next - values_).lpNorm<Eigen::Infinity>();
  values_ = next;
  const Matrix q = mdp_.qValues(values_);
  const Matrix isBest = bestActions(q);
  const std::vector<int> greedy = greedyPolicy(q);
  isFinished_ = true;
  for (Index s = 0; s < mdp_.stateCount(); ++s) {
    if (isBest(policy_[s], s) != 0) continue;
    policy_[s] = greedy[s];
    isFinished_ = false;
  }
}

bool Planner::step() {
  method_ == Planning::Value ? sweep() : improvePolicy();
  ++steps_;
  trace_.at(steps_) = {steps_, change_, values_};
  return true;
}

Matrix Planner::history(const Vector& exact) const {
  Matrix rows(trace_.records().size(), 3);
  Index k = 0;
  for (const auto& [step, change, values] : trace_.records())
    rows.row(k++) << step, change, (values - exact).lpNorm<Eigen::Infinity>();
  return rows;
}

Outcome Planner::outcome(Progress progress) const {
  const bool sweeps = method_ == Planning::Value;
  const std::string after = "after " + counted(progress.steps, sweeps ? "sweep" : "round");
  if (isFinished_ && !sweeps)
    return {Status::Optimal,
            "Optimal: " + after + " no state has a better action, and the values are exact."};
  const std::string state =
      progress.steps == 0 ? "all the values are 0."
                          : after + " the largest change is " + text(change_, 3) +
                                (sweeps ? ", so no value is off by more than " +
                                              text(change_ * mdp_.discount / (1 - mdp_.discount), 3) + "."
                                        : ".");
  const Evidence evidence{"largest change", change_, threshold_};
  if (isFinished_) return {Status::Converged, "Converged: " + state, evidence};
  return {progress.atLimit ? Status::StepLimit : Status::Running,
          (progress.atLimit ? "Reached the step limit: " : "Running: ") + state, evidence};
}

Vector optimalValues(const Mdp& mdp) {
  Driver driver(Planner(mdp, Planning::Policy, 0), 10'000);
  driver.advance(driver.stepLimit());
  return driver.solver().values();
}

}  // namespace optlab
