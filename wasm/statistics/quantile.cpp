#include "statistics/quantile.hpp"

#include "constrained/sensitivity.hpp"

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
  const LinearModel model = residualModel(x, y, tau, 1 - tau);
  Simplex simplex(model);
  simplex.solve();
  const Vector solution = simplex.solution();
  const auto parts = solution.tail(2 * y.size()).reshaped(2, y.size());
  return {.coefficients = solution.head(x.cols()),
          .loss = model.objectiveAt(solution),
          .residuals = parts.row(0) - parts.row(1),
          .isUnique = solutionUniqueness(model, simplex, Search::Decide).isUnique == true,
          .pivots = simplex.pivotCount()};
}

}  // namespace optlab
