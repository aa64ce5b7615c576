#include "constrained/linear_program.hpp"

#include <algorithm>

#include "core/input_error.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

const std::string& nameAt(const LinearModel& model, int j) {
  return j < model.variableCount() ? model.variables[j].name : model.rows[j - model.variableCount()].name;
}

/// A variable by its name, and a slack by its row's name or as slack1, slack2, …
int columnNamed(const LinearModel& model, const std::string& name) {
  const int n = model.variableCount();
  for (int j = 0; j < n + model.rowCount(); ++j) {
    if (nameAt(model, j) == name || (j >= n && name == "slack" + std::to_string(j - n + 1))) return j;
  }
  throw InputError("pivots", inQuotes(name) + " is not a variable or a row of the model.");
}

Vector withoutDust(const Vector& direction) {
  const double largest = direction.lpNorm<Eigen::Infinity>();
  return direction.unaryExpr(
      [=](double entry) { return std::abs(entry) > 1e-14 * largest ? entry / largest : 0; });
}

}  // namespace

LinearProgram::LinearProgram(std::shared_ptr<const LinearModel> model, const SimplexSettings& settings)
    : model_(std::move(model)), simplex_(*model_, settings.rule), shownBasis_(simplex_.basic()) {
  if (!settings.pivots.empty()) {
    Simplex trial = simplex_;
    for (const std::string& name : settings.pivots) {
      chosen_.push_back(columnNamed(*model_, name));
      if (trial.status() != Status::Running || !trial.improves(chosen_.back()))
        throw InputError("pivots", inQuotes(name) + " cannot enter at pivot " +
                                       std::to_string(chosen_.size()) + ", since it would improve nothing.");
      trial.stepWith(chosen_.back());
    }
  }
  lookAhead();
}

bool LinearProgram::pivot(Simplex& simplex) const {
  const std::size_t taken = simplex.pivotCount();
  return taken < chosen_.size() ? simplex.stepWith(chosen_[taken]) : simplex.step();
}

bool LinearProgram::step() {
  if (!pivot(simplex_)) return false;
  if (hasTableau()) {
    const Pivot& last = simplex_.lastPivot();
    entered_.push_back(last.entering);
    std::ranges::replace(shownBasis_, last.leaving, last.entering);
  }
  lookAhead();
  return true;
}

/// So that the pivot that reaches the optimum is the one that ends the run.
void LinearProgram::lookAhead() {
  if (!hasTableau()) return;
  vertices_.push_back(simplex_.solution());
  for (int j = 0; j < simplex_.form().variableCount(); ++j) {
    if (simplex_.improves(j)) return;
  }
  simplex_.solve();
}

Tableau LinearProgram::tableau() const {
  Simplex ahead = simplex_;
  const bool hasNext = (!finished() && pivot(ahead)) || ahead.status() == Status::Unbounded;
  const bool isInOrder = std::ranges::is_permutation(shownBasis_, simplex_.basic());
  return tableauOf(*model_, simplex_, isInOrder ? shownBasis_ : simplex_.basic(),
                   hasNext ? ahead.lastPivot() : Pivot{});
}

LinearSolution LinearProgram::solution() const {
  const LinearModel& model = *model_;
  const int n = model.variableCount();
  LinearSolution found;
  if (simplex_.status() == Status::Infeasible) {
    found.certificate.setZero(model.rowCount());
    for (int i = 0; i < model.rowCount() && simplex_.isInPhaseOne(); ++i)
      found.certificate[i] = simplex_.certificateWeight(n + i);
    found.certificate = withoutDust(found.certificate);
  }
  if (simplex_.isInPhaseOne() || simplex_.status() == Status::Infeasible) return found;

  found.solution = simplex_.solution();
  found.objective = model.objectiveAt(found.solution);
  found.activities = model.activitiesAt(found.solution);
  found.slacks.resize(model.rowCount());
  for (int i = 0; i < model.rowCount(); ++i) {
    const double side = rightHandSideOf(model.rows[i], found.activities[i]);
    if (simplex_.isAt(n + i, side)) found.activities[i] = side;
    found.slacks[i] = std::abs(side - found.activities[i]);
  }
  if (simplex_.status() == Status::Optimal) {
    found.duals = dualsOf(model, simplex_);
    found.reducedCosts = reducedCostsOf(model, simplex_);
  } else if (simplex_.status() == Status::Unbounded) {
    const Pivot& edge = simplex_.lastPivot();
    Vector ray = Vector::Unit(n + model.rowCount(), edge.entering);
    ray(simplex_.basic()) = simplex_.ratesOf(edge.entering);
    found.ray = withoutDust(edge.direction * ray.head(n));
  }
  return found;
}

std::string LinearProgram::explainInfeasible() const {
  for (int j = 0; j < simplex_.form().variableCount(); ++j) {
    if (simplex_.lower(j) > simplex_.upper(j))
      return nameAt(*model_, j) + " must be at least " + text(simplex_.lower(j), 7) + " and at most " +
             text(simplex_.upper(j), 7) + ".";
  }
  const Vector weights = solution().certificate;
  std::vector<std::string> names;
  for (int i = 0; i < weights.size(); ++i) {
    if (weights[i] != 0) names.push_back(model_->rows[i].name);
  }
  const bool needsBounds = model_->combination(weights).lpNorm<Eigen::Infinity>() > 1e-9;
  return "no point meets " + listed(names) + (names.size() > 1 ? " together" : "") +
         (needsBounds ? " within the bounds of the variables." : ".");
}

Outcome LinearProgram::outcome(Progress progress) const {
  const std::string after = "after " + counted(progress.steps, "pivot");
  const auto objective = [&] { return text(model_->objectiveAt(simplex_.solution()), 9); };
  const std::string cycles =
      simplex_.hasAvoidedCycles() ? " Bland's rule took over when the pivots stopped making progress." : "";
  switch (simplex_.status()) {
    case Status::Optimal:
      return {Status::Optimal, "Optimal: " + after + " the objective is " + objective() +
                                   ", and no edge improves it." + cycles};
    case Status::Infeasible: return {Status::Infeasible, "Infeasible: " + explainInfeasible()};
    case Status::Unbounded:
      return {Status::Unbounded, std::string("Unbounded: the objective ") +
                                     (model_->maximise ? "grows" : "falls") +
                                     " without limit along the ray " + text(solution().ray) + ", from " +
                                     text(simplex_.solution()) + "."};
    default:
      return {progress.atLimit ? Status::StepLimit : Status::Running,
              (progress.atLimit ? "Reached the step limit: " : "Running: ") + after +
                  (simplex_.isInPhaseOne() ? " no feasible point has been found yet."
                                           : " the objective is " + objective() + ".")};
  }
}

std::string describe(const Uniqueness& solution, const Uniqueness& duals) {
  std::string words;
  if (solution.isUnique != true)
    words += solution.isUnique ? " The optimum is not unique: other points are as good."
                               : " The optimum may not be unique.";
  if (duals.isUnique != true)
    words += duals.isUnique ? " The duals are not unique, since the vertex is degenerate."
                            : " The duals may not be unique.";
  return words;
}

Analysis analysisOf(const LinearModel& model, const Simplex& simplex, bool isFull) {
  const Search search = isFull ? Search::Intervals : Search::None;
  Analysis analysis{solutionUniqueness(model, simplex, search), dualUniqueness(model, simplex, search)};
  analysis.remarks = describe(analysis.solution, analysis.duals);
  if (isFull) {
    analysis.rhsRanges = rightHandSideRanges(model, simplex);
    analysis.costRanges = costRanges(model, simplex);
  }
  return analysis;
}

}  // namespace optlab
