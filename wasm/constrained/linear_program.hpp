#pragma once

#include "constrained/sensitivity.hpp"
#include "constrained/tableau.hpp"
#include "core/driver.hpp"

namespace optlab {

struct SimplexSettings {
  PivotRule rule = PivotRule::Auto;
  /// The variables, or the rows of the slacks, that are to enter first.
  std::vector<std::string> pivots;
};

/// What a run has found. Each part is empty where it does not apply.
struct LinearSolution {
  Vector solution;  // if it is feasible
  double objective = 0;
  Vector activities;
  Vector slacks;
  Vector duals;
  Vector reducedCosts;
  /// If unbounded: from `solution`, every multiple of it is feasible, and improves the objective.
  Vector ray;
  /// If infeasible: a weight for each row, positive on its upper bound and negative on its lower. Their sum
  /// is an inequality that nothing within the variables' bounds can meet.
  Vector certificate;
};

/// The simplex method on a model, with integrality left aside, and its account of the run.
class LinearProgram {
 public:
  LinearProgram(std::shared_ptr<const LinearModel> model, const SimplexSettings& settings);

  bool step();
  bool finished() const { return simplex_.status() != Status::Running; }
  Outcome outcome(Progress progress) const;

  const LinearModel& model() const { return *model_; }
  const Simplex& simplex() const { return simplex_; }
  LinearSolution solution() const;

  /// Only a small model has these. The path has a row for each vertex.
  bool hasTableau() const { return model_->isSmall(); }
  Tableau tableau() const;
  Matrix path() const { return stacked(vertices_); }
  const std::vector<int>& entered() const { return entered_; }

 private:
  bool pivot(Simplex& simplex) const;
  void lookAhead();
  std::string explainInfeasible() const;

  std::shared_ptr<const LinearModel> model_;
  Simplex simplex_;
  std::vector<int> chosen_;
  std::vector<int> entered_;
  std::vector<int> shownBasis_;
  std::vector<Vector> vertices_;
};

/// What to add to the message of an optimal run.
std::string describe(const Uniqueness& solution, const Uniqueness& duals);

struct Analysis {
  Uniqueness solution;
  Uniqueness duals;
  std::string remarks;
  Matrix rhsRanges;
  Matrix costRanges;
};

/// Of an optimum. The ranges, and any search for other optima, come only with `isFull`.
Analysis analysisOf(const LinearModel& model, const Simplex& simplex, bool isFull);

}  // namespace optlab
