#include "constrained/duality.hpp"

#include "constrained/tableau.hpp"

namespace optlab {

LinearModel withBoundsAsRows(const LinearModel& model) {
  LinearModel plain{.maximise = model.maximise, .constant = model.constant, .variables = model.variables};
  const auto addSides = [&](const std::string& name, double lower, double upper, bool marksBoth) {
    std::vector<int> added;
    const bool isMarked = marksBoth || (lower > -infinity && upper < infinity);
    if (lower == upper) return std::vector{plain.add(Row{marksBoth ? name + "_fixed" : name, lower, upper})};
    if (lower > -infinity)
      added.push_back(plain.add(Row{.name = isMarked ? name + "_min" : name, .lower = lower}));
    if (upper < infinity)
      added.push_back(plain.add(Row{.name = isMarked ? name + "_max" : name, .upper = upper}));
    return added;
  };
  std::vector<std::vector<int>> copies;
  copies.reserve(model.rows.size());
  for (const auto& [name, lower, upper] : model.rows) copies.push_back(addSides(name, lower, upper, false));
  for (const Coefficient& entry : model.coefficients) {
    for (const int row : copies[entry.row]) plain.set(row, entry.column, entry.value);
  }
  for (int j = 0; j < model.variableCount(); ++j) {
    const Variable& given = model.variables[j];
    Variable& variable = plain.variables[j];
    variable.lower = given.lower == 0 ? 0 : -infinity;
    variable.upper = given.upper == 0 && given.lower != 0 ? 0 : infinity;
    const double lower = given.lower == variable.lower ? -infinity : given.lower;
    const double upper = given.upper == variable.upper ? infinity : given.upper;
    for (const int row : addSides(given.name, lower, upper, true)) plain.set(row, j, 1);
  }
  return plain;
}

/// A row that leans the natural way (≤ when maximising) has a price of at least 0, and a variable of at least
/// 0 has a dual row that leans the dual's natural way. Reversing one reverses the other; equations pair with
/// free.
LinearModel dualOf(const LinearModel& primal) {
  LinearModel dual{.maximise = !primal.maximise, .constant = primal.constant};
  for (const auto& [name, lower, upper] : primal.rows) {
    const bool isNatural = (upper < infinity) == primal.maximise;
    dual.add(Variable{.name = "y" + std::to_string(dual.variableCount() + 1),
                      .cost = upper < infinity ? upper : lower,
                      .lower = lower != upper && isNatural ? 0 : -infinity,
                      .upper = lower != upper && !isNatural ? 0 : infinity});
  }
  for (const Variable& variable : primal.variables) {
    const bool isFree = variable.lower < 0 && variable.upper > 0;
    const bool isAtLeast = (variable.lower == 0) == primal.maximise;
    dual.add(Row{.name = variable.name,
                 .lower = isFree || isAtLeast ? variable.cost : -infinity,
                 .upper = isFree || !isAtLeast ? variable.cost : infinity});
  }
  for (const Coefficient& entry : primal.coefficients) dual.set(entry.column, entry.row, entry.value);
  return dual;
}

Standing standingOf(const LinearModel& model, const Vector& point, const Vector& prices) {
  Standing standing{
      .objective = model.objectiveAt(point),
      .rounding = 1e-9 * model.costs().cwiseProduct(point).lpNorm<1>() + 1e-15 * std::abs(model.constant),
      .isFeasible = model.isFeasibleAt(point, 1e-9),
      .slacks = model.activitiesAt(point)};
  for (int i = 0; i < model.rowCount(); ++i) standing.slacks[i] = slackOf(model.rows[i], standing.slacks[i]);
  standing.products = standing.slacks.cwiseProduct(prices).cwiseAbs();
  return standing;
}

}  // namespace optlab
