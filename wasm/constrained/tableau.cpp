#include "constrained/tableau.hpp"

#include <algorithm>

namespace optlab {
namespace {

double ratioOf(const Simplex& simplex, int j, double rate) {
  if (rate == 0) return infinity;
  const auto [lower, value, upper] = std::tuple(simplex.lower(j), simplex.value(j), simplex.upper(j));
  const bool isBelow = value < lower && !simplex.isAt(j, lower);
  const bool isAbove = value > upper && !simplex.isAt(j, upper);
  if (rate > 0 ? isAbove : isBelow) return infinity;
  return std::max(((isBelow || (rate < 0 && !isAbove) ? lower : upper) - value) / rate, 0.0);
}

}  // namespace

double slackOf(const Row& row, double activity) {
  const double slack = row.upper < infinity ? row.upper - activity : activity - row.lower;
  return std::abs(slack) <= 1e-13 * std::abs(activity) ? 0 : slack;
}

Tableau tableauOf(const LinearModel& model, const Simplex& simplex, const std::vector<int>& basic,
                  const Pivot& next) {
  const int n = model.variableCount();
  const int m = model.rowCount();
  Tableau tableau{.basic = basic,
                  .entries = Matrix(m, n + m),
                  .values = Vector(n + m),
                  .slopes = Vector(n + m),
                  .isInPhaseOne = simplex.isInPhaseOne(),
                  .objective = model.objectiveAt(simplex.solution()),
                  .infeasibility = simplex.infeasibility(),
                  .entering = next.entering,
                  .leaving = next.leaving,
                  .ratios = Vector::Constant(m, infinity)};
  Vector signs = Vector::Ones(n + m);  // a slack falls as its row's activity rises
  tableau.values.head(n) = simplex.solution();
  for (int i = 0; i < m; ++i) {
    signs[n + i] = model.rows[i].upper < infinity ? -1 : 1;
    tableau.values[n + i] = slackOf(model.rows[i], simplex.value(n + i));
  }
  for (int j = 0; j < n + m; ++j) {
    tableau.slopes[j] = (tableau.isInPhaseOne ? 1 : model.sign()) * signs[j] * simplex.reducedCost(j) + 0.0;
    if (simplex.improves(j)) tableau.improving.push_back(j);
  }
  for (int i = 0; i < m; ++i) {
    const auto row = std::ranges::find(simplex.basic(), basic[i]) - simplex.basic().begin();
    const Vector rates = simplex.ratesIn(static_cast<int>(row));
    tableau.entries.row(i) = -signs[basic[i]] * signs.cwiseProduct(rates);
    tableau.entries(i, basic[i]) = 1;
    if (next.entering >= 0)
      tableau.ratios[i] = ratioOf(simplex, basic[i], next.direction * rates[next.entering]);
  }
  if (next.entering >= 0) tableau.change = signs[next.entering] * next.direction * next.distance;
  return tableau;
}

}  // namespace optlab
