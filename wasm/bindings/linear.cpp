// The module for linear and integer programs, and the models that are solved as one.
#include "bindings/datasets.hpp"
#include "constrained/allocation.hpp"
#include "constrained/duality.hpp"
#include "constrained/files/read_model.hpp"
#include "constrained/integer/branch_and_bound.hpp"
#include "constrained/linear_program.hpp"
#include "figures/region.hpp"
#include "figures/simplex_figure.hpp"
#include "statistics/absolute_subset.hpp"
#include "statistics/best_subset.hpp"
#include "statistics/lasso.hpp"
#include "statistics/quantile.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;

/// A model, shared with the runs on it.
struct Model {
  explicit Model(LinearModel model) : shared(std::make_shared<const LinearModel>(std::move(model))) {}
  explicit Model(const std::string& text)
      : format(formatOf(text)), shared(std::make_shared<const LinearModel>(readModel(text, format))) {}

  ModelFormat format = ModelFormat::Textbook;
  std::shared_ptr<const LinearModel> shared;
};

/// A model's first variables and rows, for tables, and the part of its matrix between them.
struct Excerpt {
  ModelFormat format;
  bool maximise;
  double constant;
  std::vector<Variable> variables;
  std::vector<Row> rows;
  Matrix matrix;
};

Excerpt excerptOf(const Model& handle, int most) {
  const LinearModel& model = *handle.shared;
  const int n = std::min(model.variableCount(), most);
  const int m = std::min(model.rowCount(), most);
  Excerpt excerpt{handle.format,
                  model.maximise,
                  model.constant,
                  {model.variables.begin(), model.variables.begin() + n},
                  {model.rows.begin(), model.rows.begin() + m},
                  Matrix::Zero(m, n)};
  for (const auto& [row, column, value] : model.coefficients) {
    if (row < m && column < n) excerpt.matrix(row, column) = value;
  }
  return excerpt;
}

/// One to a line, since a string crosses far faster than a list of them.
template <class Item>
std::string namesIn(const std::vector<Item>& items) {
  std::string names;
  for (const Item& item : items) (names += item.name) += '\n';
  return names;
}

void bindModel() {
  registerEnum<ModelFormat>();
  OPTLAB_RECORD(Variable, name, cost, lower, upper, isInteger);
  OPTLAB_RECORD(Row, name, lower, upper);
  register_type<std::vector<Variable>>("Variable[]");
  register_type<std::vector<Row>>("Row[]");
  OPTLAB_RECORD(Excerpt, format, maximise, constant, variables, rows, matrix);
  OPTLAB_RECORD(Standing, objective, rounding, isFeasible, slacks, products);
  openable<Model, std::string>("Model")
      .function("excerpt", &excerptOf)
      .function(
          "variableNames", +[](const Model& model) { return namesIn(model.shared->variables); })
      .function(
          "rowNames", +[](const Model& model) { return namesIn(model.shared->rows); })
      .function(
          "hasIntegers",
          +[](const Model& model) {
            return std::ranges::any_of(model.shared->variables, &Variable::isInteger);
          })
      .function(
          "objectiveAt", +[](const Model& model, const Vector& x) { return model.shared->objectiveAt(x); })
      .function(
          "withBoundsAsRows", +[](const Model& model) { return Model(withBoundsAsRows(*model.shared)); })
      .function(
          "dual", +[](const Model& model) { return Model(dualOf(*model.shared)); })
      .function(
          "standing", +[](const Model& model, const Vector& point,
                          const Vector& prices) { return standingOf(*model.shared, point, prices); })
      .function(
          "window", +[](const Model& model) { return windowAround(*model.shared); })
      .function(
          "corners",
          +[](const Model& model, Window window) { return feasibleCorners(*model.shared, window); })
      .function(
          "cornersAtLevel", +[](const Model& model, Window window,
                                double level) { return cornersAtLevel(*model.shared, window, level); })
      .function(
          "lattice", +[](const Model& model, Window window) { return latticeWithin(*model.shared, window); });
  function("lineWithin", &lineWithin);
}

using LinearRun = Driver<LinearProgram>;

void bindSimplex() {
  registerEnum<PivotRule>();
  register_optional<bool>();
  OPTLAB_RECORD(SimplexSettings, rule, pivots);
  OPTLAB_RECORD(LinearSolution, solution, objective, activities, slacks, duals, reducedCosts, ray,
                certificate);
  OPTLAB_RECORD(Uniqueness, isUnique, intervals);
  OPTLAB_RECORD(Analysis, solution, duals, remarks, rhsRanges, costRanges);
  OPTLAB_RECORD(Tableau, basic, entries, values, slopes, improving, isInPhaseOne, objective, infeasibility,
                entering, leaving, change, ratios);
  withDriver(class_<LinearRun>("LinearRun"))
      .function("outcome", &LinearRun::outcome)
      .function(
          "analysis",
          +[](const LinearRun& run, bool isFull) {
            return analysisOf(run.solver().model(), run.solver().simplex(), isFull);
          })
      .function(
          "solution", +[](const LinearRun& run) { return run.solver().solution(); })
      .function(
          "hasTableau", +[](const LinearRun& run) { return run.solver().hasTableau(); })
      .function(
          "tableau", +[](const LinearRun& run) { return run.solver().tableau(); })
      .function(
          "path", +[](const LinearRun& run) { return run.solver().path(); })
      .function(
          "entered", +[](const LinearRun& run) { return run.solver().entered(); })
      .function(
          "rightHandSide",
          +[](const LinearRun& run, int row) {
            const LinearModel& model = run.solver().model();
            return rightHandSideOf(model.rows[row],
                                   run.solver().simplex().value(model.variableCount() + row));
          })
      .function(
          "objectiveAgainst", +[](const LinearRun& run, int row, const Vector& sides) {
            return objectiveAgainst(run.solver().model(), run.solver().simplex(), row, sides);
          });
  registerAttempt<LinearRun>("LinearRun");
  function(
      "openLinearRun", +[](const Model& model, const SimplexSettings& settings, int steps) {
        return attempt<LinearRun>(
            [&] { return std::make_unique<LinearRun>(LinearProgram(model.shared, settings), steps); });
      });
}

void bindBranchAndBound() {
  registerEnum<SearchOrder>();
  registerEnum<BranchRule>();
  registerEnum<Fate>();
  OPTLAB_RECORD(SearchSettings, order, branching, nodes, seconds);
  OPTLAB_RECORD(TreeNode, parent, variable, isUp, limit, fate, step, bound, point);
  register_type<std::vector<TreeNode>>("TreeNode[]");
  withDriver(class_<BranchAndBound>("BranchAndBound"))
      .constructor(+[](const Model& model, SearchSettings settings) {
        return std::make_unique<BranchAndBound>(model.shared, settings);
      })
      .function("outcome", &BranchAndBound::outcome)
      .function("bound", &BranchAndBound::bound)
      .function("relaxation", &BranchAndBound::relaxation)
      .function("pivots", &BranchAndBound::pivots)
      .function("history", &BranchAndBound::history)
      .function(
          "incumbent", +[](const BranchAndBound& search) { return search.incumbent(); })
      .function("tree", +[](const BranchAndBound& search) { return search.tree(); });
}

using SubsetRun = Driver<SubsetSearch>;

void bindRegressions() {
  OPTLAB_RECORD(QuantileFit, coefficients, loss, residuals, isUnique, pivots);
  function("fitQuantile", &fitQuantile);
  function(
      "checkLosses", +[](const Vector& residuals, double tau) -> Vector {
        return residuals.unaryExpr([=](double r) { return checkLoss(r, tau); });
      });
  function(
      "fitLeastSquares",
      +[](const Matrix& x, const Vector& y) { return solveLeastSquares({x, y}).coefficients; });
  function("times", +[](const Matrix& matrix, const Vector& x) -> Vector { return matrix * x; });
  function(
      "residualSum", +[](const Dataset& data, const Vector& b, bool isAbsolute) {
        const Vector residuals = data.y - data.x * b;
        return isAbsolute ? residuals.lpNorm<1>() : residuals.squaredNorm();
      });
  function(
      "lassoWithAtMost",
      +[](const Dataset& data, int count) { return Lasso(data.x, data.y).withAtMost(count); });

  withDriver(class_<SubsetRun>("SubsetRun"))
      .constructor(+[](const Dataset& data, int k, int nodes, double seconds) {
        return std::make_unique<SubsetRun>(SubsetSearch(data.x, data.y, k, seconds), nodes);
      })
      .function("outcome", &SubsetRun::outcome)
      .function(
          "incumbent", +[](const SubsetRun& run) { return run.solver().coefficients(); })
      .function("bound", +[](const SubsetRun& run) { return run.solver().bound(); });
  function(
      "absoluteSubsetModel", +[](const Dataset& data, int k, double bigM, int exempt) {
        return Model(absoluteSubsetModel(data.x, data.y, k, bigM, exempt));
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(linear) {
  bindDatasets();
  bindModel();
  bindSimplex();
  bindBranchAndBound();
  bindRegressions();
  OPTLAB_RECORD(Softmax, shares, objective, expectedValue, entropy);
  function("softmax", &softmax);
  function("shadeSimplex", &shadeSimplex);
}

}  // namespace optlab::bindings
