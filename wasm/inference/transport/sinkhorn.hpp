#pragma once

#include "core/status.hpp"
#include "inference/transport/scaling.hpp"

namespace optlab {

struct SinkhornSettings {
  double epsilon = 1;
  int steps = 0;         // half-steps
  double tolerance = 0;  // on the total error in the marginals
  bool isAlwaysLog = false;
};

/// What a plan costs, and how far it is from having the right marginals.
struct PlanSummary {
  double cost = 0;
  double regularised = 0;  // cost + ε Σ T log T
  double marginalError = 0;
  Vector rowSums;
  Vector columnSums;
};

/// Minimises ⟨C, T⟩ + ε Σ T log T, by fitting the plan's rows and its columns in turn.
class Sinkhorn {
 public:
  /// The problem must outlive it. With a device, the sums are streamed on that.
  Sinkhorn(const TransportProblem& problem, const SinkhornSettings& settings, Device* device = nullptr);

  /// It may stop early. `review` must follow, once any device has caught up.
  void advance(int count);
  void review();
  int steps() const { return steps_; }
  bool ended() const { return hasConverged_ || steps_ >= settings_.steps; }
  Outcome outcome() const;
  int logSteps() const { return scaling_->logSteps(steps_); }
  /// Rows of a half-step that fitted the rows, and the error in the columns after it.
  Matrix history() const { return stacked(history_); }

  /// f and g, in units of ε: the logarithms of u and v.
  std::pair<Vector, Vector> potentials() const { return scaling_->potentials(); }
  /// These rows of the plan, without the empty places.
  Matrix planRows(const std::vector<int>& sources) const;
  PlanSummary summary() const;

 private:
  void note(int step);

  const TransportProblem& problem_;
  SinkhornSettings settings_;
  std::unique_ptr<Scaling> scaling_;
  int steps_ = 0;
  double error_ = NAN;
  bool hasConverged_ = false;
  std::vector<Vector> history_;
};

}  // namespace optlab
