#include "constrained/files/read_model.hpp"
#include "constrained/integer/branch_and_bound.hpp"
#include "constrained/linear_program.hpp"
#include "core/text.hpp"
#include "formula/python.hpp"
#include "workbench/job.hpp"
#include "workbench/script.hpp"

namespace optlab {
namespace {

std::string signsOf(const LinearModel& model) {
  std::vector<std::string> negative;
  std::vector<std::string> whole;
  for (const Variable& each : model.variables) {
    if (each.lower < 0) negative.push_back(each.name);
    if (each.isInteger) whole.push_back(each.name);
  }
  return (negative.empty()
              ? "No variable may be negative, since the problem is linear and none is declared free."
              : "Only " + listed(negative) + " may be negative.") +
         (whole.empty() ? "" : " Whole numbers: " + listed(whole) + ".");
}

/// The distance to the nearer bound, which is negative outside them.
template <class Bounded>
Vector slacksOf(const std::vector<Bounded>& items, const Vector& values) {
  return Vector::NullaryExpr(values.size(), [&](Index i) {
    return std::min(values[i] - items[i].lower, items[i].upper - values[i]);
  });
}

/// What these prices prove about the objective: each is paid at the bound that its sign points to.
template <class Bounded>
double worthOf(const std::vector<Bounded>& items, const Vector& prices, double sign) {
  double worth = 0;
  for (Index i = 0; i < prices.size(); ++i) {
    const double bound = sign * prices[i] > 0 ? items[i].lower : items[i].upper;
    if (std::isfinite(bound)) worth += prices[i] * bound;
  }
  return worth;
}

class LinearJob final : public Job {
 public:
  LinearJob(LinearModel read, const JobSettings& settings)
      : model_(std::make_shared<const LinearModel>(std::move(read))) {
    const bool isInteger = std::ranges::any_of(model_->variables, &Variable::isInteger);
    if (isInteger) {
      search_ = std::make_unique<BranchAndBound>(model_, SearchSettings{.seconds = settings.seconds});
    } else {
      simplex_ = std::make_unique<Driver<LinearProgram>>(LinearProgram(model_, {}), 10'000'000);
    }
    reading = {isInteger ? ProblemKind::Milp : ProblemKind::Lp,
               isInteger ? "branch and bound" : "the simplex method", signsOf(*model_)};
    for (const Variable& each : model_->variables) reading.variables.push_back(each.name);
    for (const Row& each : model_->rows) reading.constraints.push_back(each.name);
  }

  void advance(int count) override { search_ ? search_->advance(count) : simplex_->advance(count); }
  int steps() const override { return search_ ? search_->steps() : simplex_->steps(); }
  bool ended() const override { return search_ ? search_->ended() : simplex_->ended(); }
  std::string python() override { return scriptFor(*model_); }

  Finding finding() override {
    const LinearModel& model = *model_;
    const LinearSolution found =
        search_ ? LinearSolution{search_->incumbent()} : simplex_->solver().solution();
    Finding finding{.outcome = search_ ? search_->outcome() : simplex_->outcome(),
                    .solution = found.solution};
    if (found.solution.size() == 0 || finding.outcome.status == Status::Unbounded) return finding;
    finding.objective = model.objectiveAt(found.solution);
    finding.slacks = slacksOf(model.rows, model.activitiesAt(found.solution));
    finding.checks = {
        {"largest violation",
         std::max(finding.slacks.cwiseMin(0).lpNorm<Eigen::Infinity>(),
                  slacksOf(model.variables, found.solution).cwiseMin(0).lpNorm<Eigen::Infinity>())}};
    finding.isGlobal = finding.isSolved();
    if (!search_ && !finding.isGlobal) return finding;
    const double bound =
        search_ ? search_->bound()
                : model.constant + worthOf(model.rows, found.duals, model.sign()) +
                      worthOf(model.variables, model.costs() - model.combination(found.duals), model.sign());
    finding.multipliers = found.duals;
    finding.checks.insert(finding.checks.end(), {{search_ ? "bound" : "dual objective", bound},
                                                 {"gap", std::abs(finding.objective - bound)}});
    if (finding.isGlobal) finding.outcome.message += " The bound proves that this optimum is global.";
    return finding;
  }

  const NonlinearModel* inPlane() override {
    const LinearModel& model = *model_;
    if (model.variableCount() != 2 || model.rowCount() > 40) return nullptr;
    const auto sum = [](const Vector& row) {
      return pythonNumber(row[0]) + "*x+" + pythonNumber(row[1]) + "*y";
    };
    std::string constraints;
    const auto add = [&](const std::string& side, const auto& bounds) {
      if (bounds.lower > -infinity)
        constraints += side + (bounds.lower == bounds.upper ? "=" : ">=") + pythonNumber(bounds.lower) + ";";
      if (bounds.upper < infinity && bounds.lower != bounds.upper)
        constraints += side + "<=" + pythonNumber(bounds.upper) + ";";
    };
    const Matrix dense = model.denseMatrix();
    for (int i = 0; i < model.rowCount(); ++i) add(sum(dense.row(i)), model.rows[i]);
    add("x", model.variables[0]);
    add("y", model.variables[1]);
    return &plane_.emplace(sum(model.costs()) + "+" + pythonNumber(model.constant), constraints, 2,
                           model.maximise);
  }

 private:
  std::shared_ptr<const LinearModel> model_;
  std::unique_ptr<Driver<LinearProgram>> simplex_;
  std::unique_ptr<BranchAndBound> search_;
  std::optional<NonlinearModel> plane_;
};

}  // namespace

std::unique_ptr<Job> linearJob(const std::string& text, const JobSettings& settings) {
  return std::make_unique<LinearJob>(readModel(text), settings);
}

}  // namespace optlab
