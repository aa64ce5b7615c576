#include "statistics/svm.hpp"

#include "constrained/nonlinear/quadratic_program.hpp"
#include "constrained/simplex/simplex.hpp"
#include "core/input_error.hpp"
#include "core/text.hpp"
#include "statistics/sifting.hpp"

namespace optlab {
namespace {

/// Minimise ½‖w‖² + cost · Σ ξ, with y (w · x + b) + ξ ≥ 1 for each row, which comes as y (x, 1). A row may
/// stand for several. A hard margin has no ξ.
QuadraticModel svmModel(const WeightedRows& rows, double cost) {
  QuadraticModel model;
  LinearModel& linear = model.linear;
  const auto features = static_cast<int>(rows.x.cols()) - 1;
  linear.variables.assign(features + 1, {.lower = -infinity});
  for (int j = 0; j < features; ++j) model.quadratic.push_back({j, j, 1});
  for (int i = 0; i < rows.x.rows(); ++i) {
    linear.add(Row{.lower = 1});
    for (int j = 0; j <= features; ++j) linear.set(i, j, rows.x(i, j));
    if (cost < infinity) linear.set(i, linear.add(Variable{.cost = cost * rows.weights[i]}), 1);
  }
  return model;
}

/// With a multiplier for each of the data's rows.
QuadraticSolution solveSvm(const Matrix& x, const Vector& y, double cost) {
  Matrix signedRows = y.replicate(1, x.cols() + 1);
  signedRows.leftCols(x.cols()).array() *= x.array();
  QuadraticSolution found;
  const std::vector<int> groups =
      sift(signedRows, Vector::Ones(y.size()), [&](const WeightedRows& rows) -> Vector {
        if (found.status == Status::Infeasible) return {};  // if some rows are, so are all
        const QuadraticModel model = svmModel(rows, cost);
        const bool isInfeasible = cost == infinity && Simplex(model.linear).solve() == Status::Infeasible;
        found = isInfeasible ? QuadraticSolution{.status = Status::Infeasible} : solveQuadratic(model);
        if (found.status != Status::Optimal) return {};
        found.rowMultipliers.array() /= rows.weights.array();
        return found.solution.head(signedRows.cols());
      });
  if (found.status != Status::Optimal) return found;
  Vector multipliers(y.size());
  for (Index i = 0; i < y.size(); ++i) multipliers[i] = found.rowMultipliers[groups[i]];
  found.rowMultipliers = multipliers;
  return found;
}

/// The intercepts that the KKT conditions allow: a row with α < cost is outside the margin or on it, and one
/// with α > 0 is inside or on it.
std::pair<double, double> interceptRange(const Vector& scores, const Vector& y, const Vector& alphas,
                                         double cost) {
  double least = -infinity;
  double most = infinity;
  for (Index i = 0; i < y.size(); ++i) {
    const double onMargin = y[i] - scores[i];
    const bool isOutside = alphas[i] < cost;
    const bool isInside = alphas[i] > 0;
    if (y[i] > 0 ? isOutside : isInside) least = std::max(least, onMargin);
    if (y[i] > 0 ? isInside : isOutside) most = std::min(most, onMargin);
  }
  return {least, most};
}

}  // namespace

SvmFit fitSvm(const Matrix& x, const Vector& y, double cost) {
  if (y.minCoeff() == y.maxCoeff()) throw InputError("points", "Both classes need at least one point.");
  // The solution moves and scales with the data, so it is found in units where they are about 1.
  const Matrix centred = x.rowwise() - x.colwise().mean();
  const double unit = centred.isZero(0) ? 1 : centred.cwiseAbs().maxCoeff();
  const QuadraticSolution found = solveSvm(centred / unit, y, cost * unit * unit);
  if (cost == infinity && found.status == Status::Infeasible)
    return {.outcome = {Status::Infeasible,
                        "Infeasible: no line has the classes on opposite sides, so there is no hard margin. "
                        "A soft margin always exists."}};
  const Outcome stalled{Status::Stalled,
                        "Stalled: the margin is too thin, or the cost too extreme, for double precision. "
                        "Bring x and y to similar units."};
  if (found.status != Status::Optimal) return {.outcome = stalled};

  SvmFit fit{.steps = found.steps,
             .weights = found.solution.head(x.cols()) / unit,
             .alphas = -found.rowMultipliers / (unit * unit)};
  if (found.solution.head(x.cols()).norm() <= 1e-9 * std::min(1.0, found.rowMultipliers.norm()))
    fit.weights.setZero();
  const double dust = 1e-9 * fit.alphas.maxCoeff();
  for (int i = 0; i < y.size(); ++i) {
    fit.alphas[i] = fit.alphas[i] <= dust ? 0 : fit.alphas[i] >= cost - dust ? cost : fit.alphas[i];
    if (fit.alphas[i] > 0) fit.support.push_back(i);
  }
  const Vector scores = x * fit.weights;
  const auto [least, most] = interceptRange(scores, y, fit.alphas, cost);
  const bool isLoose = most - least > 1e-6;
  fit.intercept =
      isLoose ? (least + most) / 2 : found.solution[x.cols()] - x.colwise().mean().dot(fit.weights);
  fit.margins = y.array() * (scores.array() + fit.intercept);
  fit.objective =
      fit.weights.squaredNorm() / 2 + (cost < infinity ? cost * (1 - fit.margins.array()).max(0).sum() : 0);
  fit.margin = 2 / fit.weights.norm();
  const double dualObjective = fit.alphas.sum() - fit.weights.squaredNorm() / 2;
  if (!(std::abs(fit.objective - dualObjective) <= 1e-4 * fit.objective)) return {.outcome = stalled};

  std::string message =
      fit.weights.isZero(0)
          ? "Optimal: w is 0, since no direction tells the classes apart well enough to pay for itself."
          : "Optimal: the margin is " + text(fit.margin) + " wide, and rests on " +
                counted(static_cast<int>(fit.support.size()), "support vector") + ".";
  if (const auto wrong = static_cast<int>((fit.margins.array() < -1e-9).count()); wrong > 0)
    message += " " + counted(wrong, "point") + (wrong == 1 ? " is" : " are") + " on the wrong side.";
  if (isLoose) message += " Any intercept from " + text(least) + " to " + text(most) + " is as good.";
  fit.outcome = {Status::Optimal, message, Evidence{"KKT error", found.error, 1e-6}};
  return fit;
}

}  // namespace optlab
