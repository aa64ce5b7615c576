#include "constrained/integer/branch_and_bound.hpp"

#include <algorithm>
#include <utility>

#include "constrained/integer/divisibility.hpp"
#include "constrained/integer/propagation.hpp"
#include "core/limits.hpp"
#include "core/stopwatch.hpp"

namespace optlab {
namespace {

constexpr double integerTolerance = 1e-6;
/// Past these, nodes share an ancestor's basis, and bounds are no longer tightened.
constexpr double basisBytes = 100e6;
constexpr std::size_t mostChanges = 3'000'000;

}  // namespace

BranchAndBound::BranchAndBound(std::shared_ptr<const LinearModel> model, SearchSettings settings)
    : model_(std::move(model)),
      settings_(settings),
      simplex_(*model_),
      probe_(simplex_),
      pseudocosts_(model_->variableCount()),
      objectiveUnit_(objectiveUnit(*model_)),
      open_(1),
      tree_{{.bound = inModelTerms(-infinity)}},
      history_(500) {
  for (int j = 0; j < model_->variableCount(); ++j) {
    const Variable& variable = model_->variables[j];
    if (variable.isInteger) integers_.push_back(j);
    isEndless_ |= variable.isInteger && variable.upper - variable.lower == infinity;
  }
  const bool isSmall = model_->isSmall();
  if (settings_.order == SearchOrder::Auto && isSmall) settings_.order = SearchOrder::Best;
  if (settings_.branching == BranchRule::Auto)
    settings_.branching = isSmall ? BranchRule::Fractional : BranchRule::Pseudocost;
}

bool BranchAndBound::ended() const {
  return (open_.empty() && !child_) || steps_ >= settings_.nodes || seconds_ >= settings_.seconds;
}

void BranchAndBound::advance(int count) {
  for (bool isReady = true; count > 0 && isReady && !ended(); --count) {
    const Stopwatch watch;
    isReady = steps_ > 0 || solveRoot();
    if (isReady) {
      step();
      history_.at(steps_) = {steps_, bound(), inModelTerms(best_)};
    }
    seconds_ += watch.seconds();
  }
}

/// Some of the root's pivots. Returns whether they were the last.
bool BranchAndBound::solveRoot() {
  for (int pivots = 0; simplex_.step(); ++pivots) {
    if (pivots == 50) return false;
  }
  if (simplex_.status() == Status::Unbounded) {
    hasUnboundedRelaxation_ = true;
    simplex_.setCosts(Vector::Zero(model_->variableCount()));
    return false;
  }
  if (simplex_.status() == Status::Optimal && !hasUnboundedRelaxation_)
    relaxation_ = model_->objectiveAt(simplex_.solution());
  indivisibleRow_ = indivisibleRow(*model_);
  if (settings_.branching == BranchRule::Pseudocost && simplex_.status() == Status::Optimal) tightenRoot();
  return true;
}

void BranchAndBound::tightenRoot() {
  const std::vector<Variable> implied = withImpliedBounds(*model_);
  for (const int j : integers_) {
    if (implied[j].lower == simplex_.lower(j) && implied[j].upper == simplex_.upper(j)) continue;
    changes_.push_back({open_[0].change, j, implied[j].lower, implied[j].upper});
    ++open_[0].change;
    simplex_.setBounds(j, implied[j].lower, implied[j].upper);
  }
  simplex_.solveDual();
}

/// Solve a node's relaxation. Drop the node if that is infeasible, or no better than the best integer point
/// so far. If its solution is whole, that is the new best. Otherwise split it at a fractional variable.
void BranchAndBound::step() {
  Node node = takeNext();
  const bool isRecorded = std::cmp_less(node.number, tree_.size());
  const Status status =
      ++steps_ == 1 ? simplex_.status() : simplex_.solveDual(isRecorded ? infinity : cutoff_);
  if (status != Status::Optimal || indivisibleRow_ >= 0) return close(node, Fate::Infeasible);

  if (steps_ > 1) pseudocosts_.learn(node.origin, node.isUp, simplex_.objective() - node.bound);
  node.bound = std::max(node.bound, simplex_.objective());
  if (node.bound >= cutoff_) return close(node, Fate::Pruned);

  std::vector<Candidate> candidates = fractionalVariables(integerTolerance);
  if (candidates.empty() && !acceptRounded()) candidates = fractionalVariables(0);
  if (candidates.empty()) return close(node, Fate::Integer);
  close(node, Fate::Branched);
  branch(node, std::move(candidates));
}

BranchAndBound::Node BranchAndBound::takeNext() {
  Node node;
  if (child_) {
    node = std::move(*child_);
    child_.reset();
    const Change& change = changes_[node.change];
    simplex_.setBounds(change.variable, change.lower, change.upper);
    return node;
  }
  std::ranges::pop_heap(open_, [this](const Node& a, const Node& b) { return comesLater(a, b); });
  node = std::move(open_.back());
  open_.pop_back();
  diveLength_ = 0;
  if (node.basis) enter(node);
  return node;
}

void BranchAndBound::enter(const Node& node) {
  std::vector<bool> isSet(model_->variableCount());
  for (int at = node.change; at >= 0; at = changes_[at].previous) {
    const Change& change = changes_[at];
    if (!isSet[change.variable]) simplex_.setBounds(change.variable, change.lower, change.upper);
    isSet[change.variable] = true;
  }
  for (const int j : integers_) {
    if (!isSet[j]) simplex_.setBounds(j, model_->variables[j].lower, model_->variables[j].upper);
  }
  simplex_.startFrom(*node.basis);
}

std::vector<Candidate> BranchAndBound::fractionalVariables(double tolerance) const {
  std::vector<Candidate> candidates;
  for (const int j : integers_) {
    const Candidate candidate{j, std::clamp(simplex_.value(j), simplex_.lower(j), simplex_.upper(j))};
    if (candidate.fractionality() > tolerance) candidates.push_back(candidate);
  }
  return candidates;
}

/// Nearly whole is not enough: z = 1e-7 lets x ≤ 1e9 z reach 100. So the integers are fixed at their rounded
/// values and the rest solved again. Returns whether that lost nothing, so that the node is finished.
bool BranchAndBound::acceptRounded() {
  probe_ = simplex_;
  for (const int j : integers_)
    probe_.setBounds(j, std::round(simplex_.value(j)), std::round(simplex_.value(j)));
  if (probe_.solveDual() != Status::Optimal) return false;
  Vector point = probe_.solution();
  for (const int j : integers_) point[j] = std::round(point[j]) + 0.0;
  const double value = hasUnboundedRelaxation_ ? 0 : model_->sign() * model_->costs().dot(point);
  if (value < best_) {
    const double rounding = 1e-10 * model_->costs().cwiseProduct(point).lpNorm<1>();
    incumbent_ = std::move(point);
    best_ = value;
    cutoff_ = hasUnboundedRelaxation_ ? -infinity
                                      : best_ - std::max(rounding, objectiveUnit_ * (1 - 1e-4) - rounding);
    pruneOpenNodes();
  }
  return simplex_.objective() >= cutoff_;
}

void BranchAndBound::branch(const Node& node, std::vector<Candidate> candidates) {
  const bool isLearning = settings_.branching == BranchRule::Pseudocost;
  const Candidate chosen = isLearning ? pseudocosts_.choose(std::move(candidates), simplex_, probe_, cutoff_)
                                      : std::ranges::max(candidates, {}, &Candidate::fractionality);
  const int j = chosen.variable;
  const int inherited = isLearning ? fixByReducedCost(node.change) : node.change;
  const bool hasRoom = static_cast<double>(open_.size()) * simplex_.form().variableCount() < basisBytes;
  const auto basis = hasRoom ? std::make_shared<const Basis>(simplex_.basis()) : node.basis;

  // A dive goes on while it is not far behind the best open node. Unbounded integers could keep it going for
  // ever.
  const double lowest = std::min(lowestOpenBound(), node.bound);
  const bool isPromising =
      node.bound - lowest <= 0.4 * (cutoff_ - lowest) && ++diveLength_ < 50 + 2 * std::ssize(integers_);
  const bool dives =
      settings_.order == SearchOrder::Depth || (settings_.order == SearchOrder::Auto && isPromising);
  const bool divesUp = chosen.distanceTo(true) <= (isLearning ? 0.7 : 0.5);

  for (const bool isUp : {false, true}) {
    const double limit = isUp ? std::ceil(chosen.value) + 0.0 : std::floor(chosen.value);
    const Change change{inherited, j, isUp ? limit : simplex_.lower(j), isUp ? simplex_.upper(j) : limit};
    if (change.lower > change.upper) continue;  // past a bound that is not whole
    if (made_ < limits::treeNodes)
      tree_.push_back({.parent = node.number,
                       .variable = j,
                       .isUp = isUp,
                       .limit = limit,
                       .bound = tree_[node.number].bound});
    Node child{node.bound, made_++, static_cast<int>(changes_.size()), chosen, isUp, basis};
    changes_.push_back(change);
    if (dives && isUp == divesUp) {
      child_ = std::move(child);
    } else {
      push(std::move(child));
    }
  }
}

/// A nonbasic integer variable can only move as far as its reduced cost leaves the node below the cutoff.
int BranchAndBound::fixByReducedCost(int change) {
  const double room = cutoff_ - simplex_.objective();
  if (room == infinity || changes_.size() > mostChanges) return change;
  for (const int j : integers_) {
    const double cost = simplex_.reducedCost(j);
    const Place place = simplex_.basis()[j];
    const double from = cost > 0 ? simplex_.lower(j) : simplex_.upper(j);
    if (cost == 0 || place != (cost > 0 ? Place::AtLower : Place::AtUpper) || from != std::round(from))
      continue;
    const double reach = std::floor(room / std::abs(cost) + 1e-6);
    if (reach >= std::min(simplex_.upper(j) - simplex_.lower(j), 1e3) / 2) continue;
    changes_.push_back({change, j, cost > 0 ? from : from - reach, cost > 0 ? from + reach : from});
    change = static_cast<int>(changes_.size()) - 1;
    simplex_.setBounds(j, changes_.back().lower, changes_.back().upper);
  }
  return change;
}

/// Ties go to the newest node, which is nearest a leaf; but not where a branch can be endless.
bool BranchAndBound::comesLater(const Node& a, const Node& b) const {
  if (settings_.order == SearchOrder::Depth) return a.number < b.number;
  if (a.bound != b.bound) return a.bound > b.bound;
  return isEndless_ || settings_.order == SearchOrder::Best ? a.number > b.number : a.number < b.number;
}

void BranchAndBound::push(Node node) {
  open_.push_back(std::move(node));
  std::ranges::push_heap(open_, [this](const Node& a, const Node& b) { return comesLater(a, b); });
}

void BranchAndBound::pruneOpenNodes() {
  for (Node& node : std::exchange(open_, {})) {
    if (node.bound < cutoff_) {
      push(std::move(node));
    } else if (std::cmp_less(node.number, tree_.size())) {
      tree_[node.number].fate = Fate::Pruned;
    }
  }
}

void BranchAndBound::close(const Node& node, Fate fate) {
  if (std::cmp_greater_equal(node.number, tree_.size())) return;
  TreeNode& record = tree_[node.number];
  record.fate = fate;
  record.step = steps_;
  if (fate == Fate::Infeasible) return;
  if (!hasUnboundedRelaxation_) record.bound = model_->objectiveAt(simplex_.solution());
  if (model_->variableCount() <= limits::tableauSide) record.point = simplex_.solution();
}

double BranchAndBound::lowestOpenBound() const {
  double lowest = child_ ? child_->bound : infinity;
  const std::size_t count =
      settings_.order == SearchOrder::Depth ? open_.size() : std::min<std::size_t>(1, open_.size());
  for (std::size_t k = 0; k < count; ++k) lowest = std::min(lowest, open_[k].bound);
  return lowest;
}

double BranchAndBound::lowestBound() const {
  return hasUnboundedRelaxation_ ? -infinity : std::min(lowestOpenBound(), best_);
}

double BranchAndBound::bound() const { return inModelTerms(lowestBound()); }

Matrix BranchAndBound::history() const {
  Matrix rows(history_.records().size(), 3);
  Index k = 0;
  for (const auto& [step, bound, incumbent] : history_.records()) rows.row(k++) << step, bound, incumbent;
  return rows;
}

}  // namespace optlab
