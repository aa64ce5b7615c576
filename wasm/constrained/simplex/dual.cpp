// The dual simplex method: reduced costs stay optimal while one broken bound after another is mended.
#include <algorithm>

#include "constrained/simplex/simplex.hpp"

namespace optlab {

/// The primal method has the last word, and takes over wherever this one meets trouble.
Status Simplex::solveDual(double cutoff, int pivotLimit) {
  if (isInPhaseOne_ || hasStaleCosts_) {
    isInPhaseOne_ = false;
    phaseCosts_ = costs_;
    computeReducedCosts();
  }
  isSettled_ = false;
  for (int j = 0; j < form_->variableCount(); ++j) {
    if (gainOf(j) > 100 * dualTolerance_) return solve();  // the start is not dual feasible
  }
  for (int pivots = 0; pivots < 100 + 3 * form_->rowCount; ++pivots) {
    if (factors_.isWorn()) refactor();
    if (hasStaleValues_) computeValues();
    if (hasStaleCosts_) computeReducedCosts();
    if (cutoff < infinity && objective() >= cutoff) return status_ = Status::Infeasible;
    const int row = chooseLeaving();
    if (row < 0) break;
    if (pivots == pivotLimit) return Status::StepLimit;

    const int leaving = basic_[row];
    const double violation = violationOf(leaving);
    solveRow(row);
    const int entering = dualRatioTest(violation);
    if (entering < 0) {
      if (isProvenInfeasible(violation > 0 ? row_ : Vector(-row_))) return status_ = Status::Infeasible;
      break;
    }
    solveColumn(entering);
    if (!pivotIsAccurate(entering, row)) break;
    flipBounds();
    const double bound = violation > 0 ? upper_[leaving] : lower_[leaving];
    move(entering, (values_[leaving] - bound) / column_[row]);
    values_[leaving] = bound;
    updateRowWeights(entering, row);
    exchange(entering, row, violation > 0);
    ++pivotCount_;
  }
  if (pivotLimit >= 0) return Status::StepLimit;
  resetEdgeWeights();
  return solve();
}

/// Dual steepest edge.
int Simplex::chooseLeaving() const {
  int best = -1;
  double bestScore = 0;
  for (int i = 0; i < form_->rowCount; ++i) {
    const double violation = violationOf(basic_[i]);
    if (violation * violation <= bestScore * rowWeights_[basic_[i]]) continue;
    best = i;
    bestScore = violation * violation / rowWeights_[basic_[i]];
  }
  return best;
}

/// The variable whose reduced cost reaches zero first. Those that cannot mend the violation even at their
/// other bound are passed, and listed in bends_ to be sent there.
int Simplex::dualRatioTest(double violation) {
  walls_.clear();
  bends_.clear();
  for (const int j : rowNonzeros_) {
    const bool rises = violation * row_[j] > 0;
    const double rate = std::abs(row_[j]);
    if (rate < 1e-9 || lower_[j] == upper_[j] || places_[j] == (rises ? Place::AtUpper : Place::AtLower))
      continue;
    walls_.push_back({(rises ? 1 : -1) * reducedCosts_[j] / rate, rate, j, rises});
  }
  for (double left = std::abs(violation); !walls_.empty();) {
    double reach = infinity;
    for (const Breakpoint& wall : walls_)
      reach = std::min(reach, wall.distance + 0.5 * dualTolerance_ / wall.rate);
    const auto group =
        std::ranges::partition(walls_, [&](const Breakpoint& wall) { return wall.distance > reach; });
    for (const Breakpoint& wall : group) left -= wall.rate * (upper_[wall.index] - lower_[wall.index]);
    if (left <= primalTolerance_) return std::ranges::max(group, {}, &Breakpoint::rate).index;
    bends_.append_range(group);
    walls_.erase(group.begin(), group.end());
  }
  return -1;
}

void Simplex::flipBounds() {
  if (bends_.empty()) return;
  work_.setZero();
  for (const Breakpoint& flip : bends_) {
    const double before = values_[flip.index];
    places_[flip.index] = flip.isUpper ? Place::AtUpper : Place::AtLower;
    placeAtBound(flip.index);
    form_->columns.addTo(work_, flip.index, values_[flip.index] - before);
  }
  factors_.solve(work_);
  for (int i = 0; i < form_->rowCount; ++i) values_[basic_[i]] -= work_[i];
}

/// Forrest and Goldfarb: row i of B⁻¹ becomes ρ_i − r ρ_p, where p leaves and r = α_i / α_p in the pivot
/// column.
void Simplex::updateRowWeights(int entering, int row) {
  const double weight = inverseRow_.squaredNorm();
  work_ = inverseRow_;
  factors_.solve(work_);
  for (const int i : columnNonzeros_) {
    const double r = column_[i] / column_[row];
    double& other = rowWeights_[basic_[i]];
    other = std::max(other + r * (r * weight - 2 * work_[i]), 1e-4);
  }
  rowWeights_[entering] = std::max(weight / (column_[row] * column_[row]), 1e-4);
}

}  // namespace optlab
