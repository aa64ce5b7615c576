#include "inference/transport/sinkhorn.hpp"

#include <bit>

#include "core/input_error.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

/// A device is asked for its error at multiples of this. Each time costs a wait, so they thin out.
int reviewPeriod(int steps) {
  return static_cast<int>(std::max(32U, std::bit_floor(static_cast<unsigned>(steps)) / 4));
}

Vector entriesOf(const Vector& logarithms) {
  return logarithms.unaryExpr([](double each) { return each > -60 ? std::exp(each) : 0; });
}

}  // namespace

Sinkhorn::Sinkhorn(const TransportProblem& problem, const SinkhornSettings& settings, Device* device)
    : problem_(problem), settings_(settings) {
  const double least = device != nullptr ? leastStreamedEpsilon(problem) : 1e-9 * problem.costBound();
  if (settings.epsilon < least)
    throw InputError("epsilon",
                     "With costs up to " + text(problem.costBound(), 3) + ", it must be at least " +
                         text(least, 2) +
                         (device != nullptr ? " on a GPU, which rounds more. Choose the back end auto."
                                            : ", or rounding decides the plan."));
  scaling_ = device != nullptr
                 ? streamedScaling(*device, problem, settings.epsilon)
                 : storedScaling(problem, settings.epsilon, settings.tolerance, settings.isAlwaysLog);
}

void Sinkhorn::advance(int count) {
  if (scaling_->isImmediate()) {
    for (int k = 0; k < count && !ended(); ++k) {
      scaling_->fit(steps_++, 1);
      if (steps_ % 2 == 1) note(steps_);
    }
  } else if (count > 0 && !ended()) {
    count = std::min({count, settings_.steps - steps_, reviewPeriod(steps_) - steps_ % reviewPeriod(steps_)});
    scaling_->fit(steps_, count);
    steps_ += count;
  }
}

void Sinkhorn::review() {
  const bool isDue = steps_ % reviewPeriod(steps_) == 0 || steps_ == settings_.steps;
  if (!scaling_->isImmediate() && steps_ > 1 && isDue) note(steps_ - 1 - steps_ % 2);
}

void Sinkhorn::note(int step) {
  error_ = scaling_->error();
  hasConverged_ = error_ < settings_.tolerance;
  if (history_.empty() || step > (hasConverged_ ? 1 : 1.01) * history_.back()[0])
    history_.emplace_back(Eigen::Vector2d(step, error_));
}

Matrix Sinkhorn::planRows(const std::vector<int>& sources) const {
  const auto [f, g] = scaling_->potentials();
  Matrix plan(sources.size(), g.size());
  for (Index k = 0; k < plan.rows(); ++k)
    plan.row(k) = entriesOf((g - problem_.costsFrom(sources[k]) / settings_.epsilon).array() + f[sources[k]]);
  return plan;
}

PlanSummary Sinkhorn::summary() const {
  const auto [f, g] = scaling_->potentials();
  PlanSummary summary{.rowSums = Vector(f.size()), .columnSums = Vector::Zero(g.size())};
  for (Index i = 0; i < f.size(); ++i) {
    const Vector costs = problem_.costsFrom(i);
    const Vector logarithms = (g - costs / settings_.epsilon).array() + f[i];
    const Vector row = entriesOf(logarithms);
    summary.cost += row.dot(costs);
    summary.regularised += row.dot(costs + settings_.epsilon * logarithms);
    summary.rowSums[i] = row.sum();
    summary.columnSums += row;
  }
  summary.marginalError = (summary.rowSums - problem_.sources.mass).cwiseAbs().sum() +
                          (summary.columnSums - problem_.sinks.mass).cwiseAbs().sum();
  return summary;
}

Outcome Sinkhorn::outcome() const {
  const std::string after = "after " + counted(steps_, "half-step");
  if (!ended()) return {.message = "Running, " + after + "."};
  const Evidence evidence{"marginal error", error_, settings_.tolerance};
  if (hasConverged_) return {Status::Converged, "Converged " + after + ".", evidence};
  const std::string advice = error_ > 1e-3 && steps_ > 20
                                 ? " The plan does not yet move the right masses. A small ε needs many steps."
                                 : "";
  return {Status::StepLimit, "Stopped " + after + "." + advice,
          std::isnan(error_) ? std::nullopt : std::optional(evidence)};
}

}  // namespace optlab
