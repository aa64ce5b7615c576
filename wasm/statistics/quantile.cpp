#include "statistics/quantile.hpp"

#include "constrained/sensitivity.hpp"
#include "core/draws.hpp"
#include "statistics/sifting.hpp"

namespace optlab {

LinearModel residualModel(const Matrix& x, const Vector& y, double above, double below) {
  LinearModel model;
  model.variables.assign(x.cols(), {.lower = -infinity});
  for (int i = 0; i < x.rows(); ++i) {
    model.add(Row{.lower = y[i], .upper = y[i]});
    for (int j = 0; j < x.cols(); ++j) model.set(i, j, x(i, j));
    model.set(i, model.add(Variable{.cost = above}), 1);
    model.set(i, model.add(Variable{.cost = below}), -1);
  }
  return model;
}

QuantileFit fitQuantile(const Matrix& x, const Vector& y, double tau) {
  // Far from the origin, a feature is nearly a multiple of the intercept's column. So it is centred.
  const bool hasIntercept = x.col(0).isOnes(0);
  Vector centre = hasIntercept ? Vector(x.row(0)) : Vector::Zero(x.cols());
  centre[0] = 0;
  const double level = hasIntercept ? y[0] : 0;
  const Matrix centred = x.rowwise() - centre.transpose();
  const Vector response = y.array() - level;

  const double size = response.cwiseAbs().mean();
  QuantileFit fit;
  sift(centred, response, [&](const WeightedRows& rows) {
    // Tied responses would make nearly every pivot degenerate. They are parted slightly, and then put back.
    const Vector jitter = 1e-6 * size * (Draws(1).uniform(rows.y.size()).array() - 0.5);
    LinearModel model = residualModel(rows.x, rows.y + jitter, tau, 1 - tau);
    for (Index k = 0; k < 2 * rows.y.size(); ++k) model.variables[x.cols() + k].cost *= rows.weights[k / 2];
    Simplex simplex(model);
    simplex.solve();
    for (int i = 0; i < rows.y.size(); ++i)
      simplex.setBounds(model.variableCount() + i, rows.y[i], rows.y[i]);
    simplex.solveDual();
    fit.pivots += simplex.pivotCount();
    fit.coefficients = simplex.solution().head(x.cols());
    fit.isUnique =
        solutionUniqueness(model, simplex, y.size() <= 2000 ? Search::Decide : Search::None).isUnique;
    return fit.coefficients;
  });
  fit.residuals = (response - centred * fit.coefficients).unaryExpr([&](double r) {
    return std::abs(r) > 1e-11 * size ? r : 0;
  });
  fit.loss = fit.residuals.unaryExpr([=](double r) { return checkLoss(r, tau); }).sum();
  fit.coefficients[0] += level - centre.dot(fit.coefficients);
  return fit;
}

}  // namespace optlab
