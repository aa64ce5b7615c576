#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "constrained/simplex/basis_factors.hpp"
#include "core/status.hpp"

namespace optlab {

/// Which of the improving variables enters.
enum class PivotRule : std::uint8_t {
  Auto,     // Dantzig's for a small model, as in a textbook, and steepest edge for the rest
  Dantzig,  // the largest gain for a unit of the variable
  Bland,    // the first
  Steepest  // the largest gain for a unit of distance along the edge
};

constexpr auto namesOf(PivotRule /*tag*/) {
  return std::to_array<std::string_view>({"auto", "dantzig", "bland", "steepest"});
}

enum class Place : std::uint8_t { Basic, AtLower, AtUpper, AtZero };
using Basis = std::vector<Place>;

struct Pivot {
  int entering = -1;
  int leaving = -1;  // the entering variable itself if it reached its other bound, and −1 if nothing stops it
  double direction = 1;
  double distance = 0;
};

/// The revised simplex method with bounded variables, primal and dual. It minimises `sign()` times the
/// objective. Variable n + i is the activity of row i. Its public values are in the model's units.
class Simplex {
 public:
  /// It starts from the rows' own variables, with equations met by others where that is easy.
  explicit Simplex(const LinearModel& model, PivotRule rule = PivotRule::Steepest);

  /// One primal pivot. Returns false, and sets the status, when there is none to make.
  bool step();
  /// The same, with a chosen entering variable, which must improve.
  bool stepWith(int entering);
  Status solve();
  /// After bounds have changed at an optimum: dual pivots, until the objective reaches `cutoff`, which counts
  /// as infeasible. If `pivotLimit` stops it first, the objective is still a lower bound.
  Status solveDual(double cutoff = infinity, int pivotLimit = -1);

  void setBounds(int variable, double lower, double upper);
  /// For the structural variables.
  void setCosts(const Vector& costs);
  const Basis& basis() const { return places_; }
  void startFrom(const Basis& basis);

  Status status() const { return status_; }
  const Pivot& lastPivot() const { return lastPivot_; }
  int pivotCount() const { return pivotCount_; }
  /// Whether a run of pivots that went nowhere has made it fall back on Bland's rule.
  bool isAvoidingCycles() const { return stalls_ > stallLimit(); }
  bool hasAvoidedCycles() const { return hasAvoidedCycles_; }
  const StandardForm& form() const { return *form_; }

  /// Phase 1 minimises the total by which variables break their bounds. Reduced costs are then of that total.
  bool isInPhaseOne() const { return isInPhaseOne_; }
  double objective() const { return costs_.dot(values_); }
  double infeasibility() const;
  double value(int variable) const { return values_[variable] * form_->scales[variable]; }
  double lower(int variable) const { return lower_[variable] * form_->scales[variable]; }
  double upper(int variable) const { return upper_[variable] * form_->scales[variable]; }
  /// The structural variables' values, free of rounding dust.
  Vector solution() const;
  /// 0 within the tolerance. A row's is its dual.
  double reducedCost(int variable) const;
  /// When infeasible: its weight in a sum of rows that is zero at every point, and negative within the
  /// bounds.
  double certificateWeight(int variable) const;
  bool improves(int variable) const { return gainOf(variable) > 0; }
  bool isAt(int variable, double bound) const;

  const std::vector<int>& basic() const { return basic_; }
  /// How fast each basic variable changes as this nonbasic one rises.
  Vector ratesOf(int variable) const;
  /// How fast the basic variable of this row changes as each variable rises.
  Vector ratesIn(int row) const;

 private:
  struct Breakpoint {
    double distance;
    double rate;
    int index;
    bool isUpper;
  };

  /// Where a move along an edge ends. With no row, at the entering variable's other bound, or never.
  struct Stop {
    int row = -1;
    double distance = infinity;
    bool isUpper = false;
  };

  // simplex.cpp
  void crash();
  void placeAtBound(int variable);
  void refactor();
  void computeValues();
  double computeReducedCosts();
  void solveColumn(int variable);
  void solveRow(int row);
  void move(int variable, double change);
  void exchange(int entering, int row, bool leavesAtUpper);
  bool pivotIsAccurate(int entering, int row) const;
  double violationOf(int variable) const;

  // primal.cpp
  void prepare();
  void reviewCosts();
  double gainOf(int variable) const;
  int chooseEntering() const;
  Stop ratioTest(int entering, double direction);
  Stop furthestWorthwhile(double gain, double reach);
  bool tryPivot(int entering);
  void updateEdgeWeights(int entering, int row);
  void resetEdgeWeights();
  bool hasMirror(int variable) const;
  void swapMirrors();
  void noteProgress(bool hasMoved);
  int stallLimit() const;
  void perturbBounds();
  bool conclude();
  bool isProvenInfeasible(const Vector& multipliers) const;

  // dual.cpp
  int chooseLeaving() const;
  int dualRatioTest(double violation);
  void flipBounds();
  void updateRowWeights(int entering, int row);

  std::shared_ptr<const StandardForm> form_;
  PivotRule rule_;
  Status status_ = Status::Running;

  // For each variable, scaled.
  Vector costs_;
  Vector lower_;
  Vector upper_;
  Vector values_;
  Vector phaseCosts_;
  Vector reducedCosts_;
  Basis places_;
  Vector edgeWeights_;  // the squared length of its edge, counting the variables in the framework
  std::vector<char> isInFramework_;
  Vector rowWeights_;  // if it is basic, the squared length of its row of B⁻¹

  std::vector<int> basic_;
  BasisFactors factors_;
  double primalTolerance_;
  double dualTolerance_ = 0;
  bool isInPhaseOne_ = false;
  bool hasStaleValues_ = true;
  bool hasStaleCosts_ = true;
  bool isSettled_ = false;  // nothing has moved since values and costs were computed afresh

  Pivot lastPivot_;
  int pivotCount_ = 0;
  int stalls_ = 0;
  int conclusions_ = 0;
  int perturbations_ = 0;
  bool hasAvoidedCycles_ = false;
  Vector trueLower_;  // empty unless the bounds are perturbed
  Vector trueUpper_;
  std::vector<int> rejected_;  // their pivots were too small

  // The pivot's column and row of the tableau, with where they are not zero.
  Vector column_;
  std::vector<int> columnNonzeros_;
  Vector inverseRow_;
  Vector row_;
  std::vector<int> rowNonzeros_;
  Vector work_;
  std::vector<Breakpoint> walls_;
  std::vector<Breakpoint> bends_;
};

}  // namespace optlab
