#include <map>

#include "core/draws.hpp"
#include "core/text.hpp"
#include "formula/differentiate.hpp"
#include "workbench/curve_statement.hpp"
#include "workbench/script.hpp"
#include "workbench/starts.hpp"

namespace optlab {
namespace {

constexpr Index scoutedRows = 500;

/// At most `most` rows, drawn at random where a regular stride could fall in step with the data.
CurveProblem thinned(const CurveProblem& problem, Index most) {
  if (problem.y.size() <= most) return problem;
  std::vector<int> rows = Draws(1).permutation(static_cast<int>(problem.y.size()));
  rows.resize(most);
  return {problem.formula, problem.x(rows, Eigen::placeholders::all), problem.y(rows)};
}

/// Whether no slope in a parameter depends on a parameter, so that the sum of squares is a convex quadratic.
bool isLinearInParameters(const CurveProblem& problem) {
  Graph graph;
  const auto inputs = graph.inputs(problem.formula.dimension());
  const Program slopes(
      gradientOf(problem.formula.trace(graph, inputs), std::span(inputs).first(problem.parameterCount())),
      problem.formula.dimension());
  return std::ranges::none_of(slopes.nodes, [&](const Node& node) {
    return node.op == Op::Input && node.a < problem.parameterCount();
  });
}

/// A parameter is usually about 1, or of the size of y, x or 1/x. Of many such guesses, the best are kept.
std::vector<Vector> guessedStarts(const CurveProblem& problem) {
  const Index count = problem.parameterCount();
  const double x = std::max(problem.x.col(0).cwiseAbs().mean(), 1e-100);
  const double y = problem.y.cwiseAbs().maxCoeff();
  const std::array sizes{1.0, 1.0, y, y, x, 1 / x, 1 / x, y / x};
  const Program value = problem.formula.valueProgram();
  std::multimap<double, Vector> guesses;
  for (std::uint32_t k = 0; k < 400; ++k) {
    const Matrix even = Draws(k).uniform(3 * count).reshaped(3, count);
    const Vector guess = Vector::NullaryExpr(count, [&](Index j) {
      return sizes[static_cast<std::size_t>(even(0, j) * sizes.size())] * std::exp(3 * even(1, j) - 1.5) *
             (even(2, j) < 0.15 ? -1 : 1);
    });
    const double error = (problem.y - outputsOnRows(value, guess, problem.x)).squaredNorm();
    if (std::isfinite(error)) guesses.emplace(error, guess);
  }
  std::vector<Vector> starts{Vector::Ones(count)};
  for (const auto& [error, guess] : guesses) {
    if (starts.size() < 24) starts.push_back(guess);
  }
  return starts;
}

Finding findingOf(const Driver<LevenbergMarquardt>& run, const std::vector<std::string>& names) {
  const LevenbergMarquardt& fit = run.solver();
  Finding finding{run.outcome(), fit.sumOfSquares(), fit.parameters()};
  if (const auto idle = fit.idleParameter())
    finding.outcome.message += " Here " + names[*idle] + " makes no difference to the fit.";
  if (!finding.isSolved()) return finding;
  const Vector& y = fit.problem().y;
  finding.standardErrors = fit.standardErrors();
  finding.checks = {{"residual standard deviation",
                     std::sqrt(fit.sumOfSquares() / static_cast<double>(y.size() - fit.parameters().size()))},
                    {"R²", 1 - fit.sumOfSquares() / (y.array() - y.mean()).square().sum()},
                    {"relative offset", fit.offset()}};
  return finding;
}

class CurveJob final : public Job {
 public:
  CurveJob(NamedCurve curve, const JobSettings& settings)
      : curve_(std::move(curve)),
        stepLimit_(settings.steps),
        isConvex_(isLinearInParameters(curve_.problem)) {
    const CurveProblem& problem = curve_.problem;
    reading = {ProblemKind::Curve,
               "Levenberg–Marquardt",
               curve_.remark,
               problem.formula.mathML(),
               {curve_.names.begin(), curve_.names.begin() + problem.parameterCount()}};
    reading.axes = {curve_.names[problem.parameterCount()], curve_.response};
    const Vector given = readStart(settings.start, reading.variables);
    isScouting_ = given.size() == 0 && problem.y.size() > scoutedRows && !isConvex_;
    const CurveProblem rows = isScouting_ ? thinned(problem, scoutedRows) : problem;
    search(rows, given.size() > 0 ? std::vector{given}
                 : isConvex_      ? std::vector<Vector>{Vector::Ones(problem.parameterCount())}
                                  : guessedStarts(rows));
  }

  /// The starts are compared on a sample of a long table, and the best is then finished on all of it.
  void advance(int count) override {
    search_->advance(count);
    if (!isScouting_ || !search_->ended()) return;
    isScouting_ = false;
    scoutSteps_ = search_->steps();
    search(curve_.problem, {search_->finding().solution});
  }

  int steps() const override { return scoutSteps_ + search_->steps(); }
  bool ended() const override { return search_->ended(); }
  Finding finding() override { return search_->finding(); }
  std::string python() override { return scriptFor(curve_.problem, curve_.names, search_->startToPassOn()); }

  Matrix fittedRows(int most) override {
    const auto [formula, x, y] = thinned(curve_.problem, most);
    Matrix rows(y.size(), 3);
    rows << x.col(0), y, outputsOnRows(formula.valueProgram(), finding().solution, x);
    return rows;
  }

  Vector curveAt(const Vector& xs) override {
    const CurveProblem& problem = curve_.problem;
    return problem.x.cols() == 1 ? outputsOnRows(problem.formula.valueProgram(), finding().solution, xs)
                                 : Matrix(0, 1);
  }

 private:
  void search(const CurveProblem& rows, std::vector<Vector> starts) {
    search_ = std::make_unique<Multistart>(
        std::move(starts),
        [this, rows](const Vector& start) {
          const auto run =
              std::make_shared<Driver<LevenbergMarquardt>>(LevenbergMarquardt(rows, start), stepLimit_);
          return Trial{stepperOf(run), [run, this] { return findingOf(*run, curve_.names); }};
        },
        1, isConvex_);
  }

  NamedCurve curve_;
  int stepLimit_;
  bool isConvex_;
  bool isScouting_ = false;
  int scoutSteps_ = 0;
  std::unique_ptr<Multistart> search_;
};

}  // namespace

std::unique_ptr<Job> curveJob(const std::string& statement, const NamedColumns& table,
                              const JobSettings& settings) {
  return std::make_unique<CurveJob>(readCurve(statement, table), settings);
}

}  // namespace optlab
