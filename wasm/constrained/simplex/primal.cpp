// The primal simplex method: from vertex to vertex, first towards feasibility and then downhill.
#include <algorithm>
#include <utility>

#include "constrained/simplex/simplex.hpp"

namespace optlab {
namespace {

/// A smaller entry of a column stops nothing: dividing by it would ruin the basis.
constexpr double smallestPivot = 1e-9;
constexpr double phaseOneTolerance = 1e-10;

}  // namespace

/// Choose a variable whose change improves the objective, and change it until another reaches a bound.
/// If there is no such variable, this vertex is the best.
bool Simplex::step() {
  while (status_ == Status::Running) {
    prepare();
    const int entering = chooseEntering();
    if (entering < 0) {
      conclude();
    } else if (tryPivot(entering)) {
      return true;
    }
  }
  return false;
}

bool Simplex::stepWith(int entering) { return tryPivot(entering) || step(); }

Status Simplex::solve() {
  while (step()) {
  }
  return status_;
}

void Simplex::prepare() {
  if (factors_.isWorn()) refactor();
  if (hasStaleValues_) computeValues();
  reviewCosts();
  if (hasStaleCosts_) computeReducedCosts();
}

/// In phase 1 a variable costs 1 above its bounds and −1 below them.
void Simplex::reviewCosts() {
  const bool isInfeasible = std::ranges::any_of(basic_, [this](int j) { return violationOf(j) != 0; });
  hasStaleCosts_ |= std::exchange(isInPhaseOne_, isInfeasible) != isInfeasible;
  if (hasStaleCosts_) phaseCosts_ = isInPhaseOne_ ? Vector::Zero(costs_.size()) : costs_;
  if (!isInPhaseOne_) return;
  for (const int j : basic_) {
    const double violation = violationOf(j);
    const double cost = violation > 0 ? 1 : violation < 0 ? -1 : 0;
    hasStaleCosts_ |= std::exchange(phaseCosts_[j], cost) != cost;
  }
}

/// How fast the objective falls as the variable moves the better way, if it can.
double Simplex::gainOf(int variable) const {
  const double cost = reducedCosts_[variable];
  if (std::abs(cost) <= (isInPhaseOne_ ? phaseOneTolerance : dualTolerance_)) return 0;
  if (places_[variable] == (cost > 0 ? Place::AtLower : Place::AtUpper)) return 0;
  return lower_[variable] < upper_[variable] ? std::abs(cost) : 0;
}

int Simplex::chooseEntering() const {
  const PivotRule rule = isAvoidingCycles() ? PivotRule::Bland : rule_;
  int best = -1;
  double bestScore = 0;
  for (int j = 0; j < form_->variableCount(); ++j) {
    const double gain = gainOf(j);
    if (gain == 0) continue;
    const double score =
        rule == PivotRule::Steepest ? gain * gain / edgeWeights_[j] : gain / form_->scales[j];
    if (score <= bestScore * (1 + 1e-12) || std::ranges::contains(rejected_, j)) continue;
    if (rule == PivotRule::Bland) return j;
    best = j;
    bestScore = score;
  }
  return best;
}

/// Harris's test: of the bounds that are met within the tolerance of the first, take the largest pivot.
/// A bound is a wall, or a bend if the objective only grows less steep there.
Simplex::Stop Simplex::ratioTest(int entering, double direction) {
  const bool takesLongSteps = !form_->isPlain && !isAvoidingCycles();
  const double range = upper_[entering] - lower_[entering];
  double reach = range;
  walls_.clear();
  bends_.clear();
  for (const int i : columnNonzeros_) {
    const double rate = std::abs(column_[i]);
    if (rate < smallestPivot) continue;
    const int j = basic_[i];
    const bool rises = direction * column_[i] < 0;
    const double violation = isInPhaseOne_ ? phaseCosts_[j] : 0;
    if (violation != 0 && rises == (violation > 0)) continue;
    const auto add = [&](bool isUpper, bool isBend) {
      const double distance = (rises ? 1 : -1) * ((isUpper ? upper_[j] : lower_[j]) - values_[j]) / rate;
      if (distance == infinity) return;
      (isBend ? bends_ : walls_).push_back({std::max(distance, 0.0), rate, i, isUpper});
      if (!isBend) reach = std::min(reach, std::max(distance + 0.5 * primalTolerance_ / rate, 0.0));
    };
    if (violation != 0) add(!rises, takesLongSteps);
    add(rises, takesLongSteps && !isInPhaseOne_ && hasMirror(j));
  }

  Stop stop{.distance = range};
  if (range > reach) {
    std::erase_if(walls_, [&](const Breakpoint& wall) { return wall.distance > reach; });
    Breakpoint best = std::ranges::max(walls_, {}, &Breakpoint::rate);
    // Textbooks, and Bland's proof, break a tie by the first variable.
    const double acceptable = takesLongSteps ? infinity : 1e-4 * best.rate;
    for (const Breakpoint& wall : walls_) {
      if (wall.rate >= acceptable && basic_[wall.index] < basic_[best.index]) best = wall;
    }
    stop = {best.index, best.distance, best.isUpper};
  }
  const Stop bend = furthestWorthwhile(std::abs(reducedCosts_[entering]), stop.distance);
  return bend.row >= 0 ? bend : stop;
}

/// Passes bends for as long as the objective still falls. Gives no row if it does all the way to `reach`.
Simplex::Stop Simplex::furthestWorthwhile(double gain, double reach) {
  std::erase_if(bends_, [&](const Breakpoint& bend) { return bend.distance > reach; });
  const auto isFurther = [](const Breakpoint& a, const Breakpoint& b) { return a.distance > b.distance; };
  std::ranges::make_heap(bends_, isFurther);
  const double spent = 1e-9 * gain;
  Stop stop;
  double largest = 0;
  for (auto end = bends_.end(); end != bends_.begin(); --end) {
    std::pop_heap(bends_.begin(), end, isFurther);
    const auto& [distance, rate, row, isUpper] = *(end - 1);
    largest = std::max(largest, rate);
    if (rate >= 1e-3 * largest) stop = {row, distance, isUpper};
    const int j = basic_[row];
    gain -= rate * (isInPhaseOne_ ? 1 : costs_[j] + costs_[form_->mirrors[j]]);
    if (gain <= spent) return stop;
  }
  return isInPhaseOne_ && reach == infinity ? stop : Stop{};
}

/// Returns false, having changed no variable, if it found the factors or the pivot unfit, or no end.
bool Simplex::tryPivot(int entering) {
  const double direction = reducedCosts_[entering] < 0 ? 1 : -1;
  solveColumn(entering);
  const Stop stop = ratioTest(entering, direction);
  if (stop.row >= 0) solveRow(stop.row);

  const bool isEndless = stop.distance == infinity;
  const bool isDoubtful =
      stop.row >= 0 && (!pivotIsAccurate(entering, stop.row) || std::abs(column_[stop.row]) < 1e-7);
  if ((isEndless || isDoubtful) && !factors_.isFresh()) {
    refactor();
    return false;
  }
  // The column gives the reduced cost again, and the size of the terms that cancelled in it.
  double slope = phaseCosts_[entering];
  double size = std::abs(slope);
  for (const int i : columnNonzeros_) {
    slope -= phaseCosts_[basic_[i]] * column_[i];
    size += std::abs(phaseCosts_[basic_[i]] * column_[i]);
  }
  if (slope * direction >= -1e-13 * size) {
    reducedCosts_[entering] = 0;
    return false;
  }
  if ((isEndless && isInPhaseOne_) || (isDoubtful && rejected_.size() < 20 && conclusions_ < 2)) {
    rejected_.push_back(entering);
    return false;
  }
  reducedCosts_[entering] = slope;
  lastPivot_ = {entering,
                stop.row >= 0 ? basic_[stop.row]
                : isEndless   ? -1
                              : entering,
                direction, stop.distance * form_->scales[entering]};
  if (isEndless) {
    if (conclude()) status_ = Status::Unbounded;
    return false;
  }

  move(entering, direction * stop.distance);
  if (stop.row < 0) {
    places_[entering] = direction > 0 ? Place::AtUpper : Place::AtLower;
  } else {
    if (rule_ == PivotRule::Steepest) updateEdgeWeights(entering, stop.row);
    exchange(entering, stop.row, stop.isUpper);
  }
  if (!isInPhaseOne_ && !bends_.empty()) swapMirrors();
  ++pivotCount_;
  rejected_.clear();
  noteProgress(stop.distance > primalTolerance_);
  prepare();
  return true;
}

/// Goldfarb and Reid: the edge of j becomes η_j − r η_q, where q enters and r = α_j / α_q in the pivot row.
void Simplex::updateEdgeWeights(int entering, int row) {
  double weight = isInFramework_[entering];
  work_.setZero();
  for (const int i : columnNonzeros_) {
    if (isInFramework_[basic_[i]] == 0) continue;
    work_[i] = column_[i];
    weight += column_[i] * column_[i];
  }
  factors_.solveTransposed(work_);
  for (const int j : rowNonzeros_) {
    if (lower_[j] == upper_[j]) continue;
    const double r = row_[j] / column_[row];
    const double least = isInFramework_[j] + isInFramework_[entering] * r * r + 1e-6;
    edgeWeights_[j] = std::max(edgeWeights_[j] + r * (r * weight - 2 * form_->columns.dot(j, work_)), least);
  }
  edgeWeights_[basic_[row]] = std::max(weight / (column_[row] * column_[row]), 1e-6);
}

/// Lengths are measured in the variables that are nonbasic now, in which every edge has length 1.
void Simplex::resetEdgeWeights() {
  edgeWeights_.setOnes(form_->variableCount());
  isInFramework_.assign(form_->variableCount(), 1);
  for (const int j : basic_) isInFramework_[j] = 0;
}

/// Whether the variable can pass through zero by handing over to its mirror image.
bool Simplex::hasMirror(int variable) const {
  const int other = form_->mirrors[variable];
  return other >= 0 && lower_[variable] == 0 && lower_[other] == 0 && upper_[variable] == infinity &&
         upper_[other] == infinity && costs_[variable] + costs_[other] >= 0 && values_[other] == 0;
}

/// Barrodale and Roberts: a residual that has changed sign costs no pivot.
void Simplex::swapMirrors() {
  for (const Breakpoint& bend : bends_) {
    const int j = basic_[bend.index];
    if (violationOf(j) >= 0 || !hasMirror(j)) continue;
    const int other = basic_[bend.index] = form_->mirrors[j];
    values_[other] = -std::exchange(values_[j], 0);
    std::swap(places_[j], places_[other]);
    std::swap(isInFramework_[j], isInFramework_[other]);
    edgeWeights_[j] = edgeWeights_[other];
    factors_.negate(bend.index);
    hasStaleCosts_ = true;
  }
}

int Simplex::stallLimit() const { return form_->isPlain ? form_->variableCount() : 50; }

/// Pivots that go nowhere could cycle. Moving the bounds apart ends that quickly, and Bland's rule surely.
void Simplex::noteProgress(bool hasMoved) {
  stalls_ = hasMoved ? 0 : stalls_ + 1;
  if (isAvoidingCycles() && !form_->isPlain && perturbations_ < 50 && conclusions_ < 4) {
    perturbBounds();
    stalls_ = 0;
  }
  hasAvoidedCycles_ |= isAvoidingCycles();
}

void Simplex::perturbBounds() {
  if (trueLower_.size() == 0) {
    trueLower_ = lower_;
    trueUpper_ = upper_;
  }
  ++perturbations_;
  for (const int j : basic_) {
    if (lower_[j] == upper_[j]) continue;
    const double irregular = 1 + std::fmod((j + 1) * (perturbations_ + 0.618034) * 0.754878, 1.0);
    const double shift = 500 * primalTolerance_ * irregular * (1 + std::abs(values_[j]) * 1e-3);
    if (std::abs(values_[j] - lower_[j]) < shift) lower_[j] -= shift;
    if (std::abs(values_[j] - upper_[j]) < shift) upper_[j] += shift;
  }
}

/// A verdict stands only on the true bounds, and on values and costs computed afresh. Returns whether it
/// does.
bool Simplex::conclude() {
  if (!isSettled_) {
    if (trueLower_.size() > 0) {
      lower_ = std::exchange(trueLower_, {});
      upper_ = std::exchange(trueUpper_, {});
      ++conclusions_;
    }
    for (int j = 0; j < form_->variableCount(); ++j) {
      if (places_[j] != Place::Basic) placeAtBound(j);
    }
    computeValues();
    hasStaleCosts_ = true;
    reviewCosts();
    if (computeReducedCosts() > (isInPhaseOne_ ? phaseOneTolerance : dualTolerance_) && !factors_.isFresh())
      refactor();
    // Rounding alone can undo each verdict. The tolerances then widen until it no longer does.
    if (++conclusions_ > 8) {
      primalTolerance_ *= 2;
      dualTolerance_ *= 2;
    }
    isSettled_ = true;
    return false;
  }
  if (!rejected_.empty() && conclusions_ < 2) {
    conclusions_ = 2;
    rejected_.clear();
    return false;
  }
  if (isInPhaseOne_ && !isProvenInfeasible(phaseCosts_ - reducedCosts_) && ++conclusions_ < 12) {
    primalTolerance_ *= 4;
    return false;
  }
  rejected_.clear();
  status_ = isInPhaseOne_ ? Status::Infeasible : Status::Optimal;
  return true;
}

/// `multipliers` are a sum of rows of [A −I], so multipliers · x must be 0. The bounds may keep it below.
bool Simplex::isProvenInfeasible(const Vector& multipliers) const {
  double most = 0;
  double size = 0;
  for (int j = 0; j < form_->variableCount(); ++j) {
    const double multiplier = multipliers[j];
    const double bound = multiplier > 0 ? upper_[j] : lower_[j];
    if (std::isinf(bound) && std::abs(multiplier) <= smallestPivot) continue;
    most += multiplier * bound;
    size += std::abs(multiplier * bound);
  }
  return most < -(primalTolerance_ / 2 + 1e-12 * size);
}

}  // namespace optlab
