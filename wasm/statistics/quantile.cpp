#include "statistics/quantile.hpp"

#include "constrained/sensitivity.hpp"
#include "core/draws.hpp"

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

  // Tied responses would make nearly every pivot degenerate. They are parted slightly, and then put back.
  const double size = response.cwiseAbs().mean();
  const Vector jitter = 1e-6 * size * (Draws(1).uniform(y.size()).array() - 0.5);
  const LinearModel model = residualModel(centred, response + jitter, tau, 1 - tau);
  Simplex simplex(model);
  simplex.solve();
  for (int i = 0; i < y.size(); ++i) simplex.setBounds(model.variableCount() + i, response[i], response[i]);
  simplex.solveDual();

  QuantileFit fit{.coefficients = simplex.solution().head(x.cols()), .pivots = simplex.pivotCount()};
  fit.residuals = (response - centred * fit.coefficients).unaryExpr([&](double r) {
    return std::abs(r) > 1e-11 * size ? r : 0;
  });
  fit.loss = fit.residuals.unaryExpr([=](double r) { return checkLoss(r, tau); }).sum();
  fit.isUnique =
      solutionUniqueness(model, simplex, y.size() <= 2000 ? Search::Decide : Search::None).isUnique;
  fit.coefficients[0] += level - centre.dot(fit.coefficients);
  return fit;
}

}  // namespace optlab
