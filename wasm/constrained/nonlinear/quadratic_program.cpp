#include "constrained/nonlinear/quadratic_program.hpp"

#include "constrained/nonlinear/interior_point.hpp"
#include "constrained/simplex/simplex.hpp"

namespace optlab {
namespace {

/// Which row or variable a row of G bounds, and on which side.
struct Origin {
  int index;  // a variable, or n + a row
  double sign;
};

/// Each finite bound becomes a row of G, with the equations first.
ConicForm conicFormOf(const QuadraticModel& model, std::vector<Origin>& origins) {
  const LinearModel& linear = model.linear;
  const int n = linear.variableCount();
  ConicForm form{.p = model.quadratic, .q = linear.costs()};
  std::vector<double> limits;
  SparseLines rows;
  rows.assignRows(linear.coefficients, linear.rowCount());
  const auto add = [&](int k, double sign, double bound) {
    if (std::isinf(bound)) return;
    const auto row = static_cast<int>(origins.size());
    const Entry alone{k, 1};
    for (const auto& [column, value] : k < n ? std::span(&alone, 1) : rows[k - n])
      form.g.push_back({row, column, sign * value});
    origins.push_back({k, sign});
    limits.push_back(sign * bound);
  };
  for (const bool takesEquations : {true, false}) {
    for (int k = 0; k < n + linear.rowCount(); ++k) {
      const double lower = k < n ? linear.variables[k].lower : linear.rows[k - n].lower;
      const double upper = k < n ? linear.variables[k].upper : linear.rows[k - n].upper;
      if ((lower == upper) != takesEquations) continue;
      add(k, 1, upper);
      if (!takesEquations) add(k, -1, lower);
    }
    if (takesEquations) form.equations = std::ssize(origins);
  }
  form.h = Vector::Map(limits.data(), std::ssize(limits));
  return form;
}

/// An interior point cannot prove that there is no optimum, but the simplex method can. A convex quadratic
/// is unbounded only along a feasible ray d with Pd = 0 and q · d < 0.
Status whyNoOptimum(const QuadraticModel& model) {
  Simplex feasibility(model.linear);
  feasibility.setCosts(Vector::Zero(model.linear.variableCount()));
  if (feasibility.solve() == Status::Infeasible) return Status::Infeasible;
  LinearModel rays = model.linear;
  const auto recede = [](auto& bounded) {
    for (double* bound : {&bounded.lower, &bounded.upper}) *bound = std::isinf(*bound) ? *bound : 0;
  };
  for (Variable& variable : rays.variables) recede(variable);
  for (Row& row : rays.rows) recede(row);
  const int first = rays.rowCount();
  rays.rows.resize(first + rays.variableCount(), {.lower = 0, .upper = 0});
  for (const auto& [row, column, value] : model.quadratic) rays.set(first + row, column, value);
  return Simplex(rays).solve() == Status::Unbounded ? Status::Unbounded : Status::Stalled;
}

QuadraticSolution attempt(const QuadraticModel& model, double balance) {
  std::vector<Origin> origins;
  InteriorPoint method(conicFormOf(model, origins), balance);
  QuadraticSolution found;
  while (found.steps < 200 && method.step()) ++found.steps;
  method.polish();

  found.error = method.error();
  found.solution = method.solution();
  found.objective = model.objectiveAt(found.solution);
  const int n = model.linear.variableCount();
  const Vector sided = method.multipliers();
  Vector multipliers = Vector::Zero(n + model.linear.rowCount());
  for (Index k = 0; k < sided.size(); ++k) multipliers[origins[k].index] += origins[k].sign * sided[k];
  found.boundMultipliers = multipliers.head(n);
  found.rowMultipliers = multipliers.tail(model.linear.rowCount());
  return found;
}

}  // namespace

double QuadraticModel::objectiveAt(const Vector& x) const {
  double sum = linear.objectiveAt(x);
  for (const auto& [row, column, value] : quadratic) sum += value * x[row] * x[column] / 2;
  return sum;
}

/// Most problems need one attempt. A badly scaled one may need another balance.
QuadraticSolution solveQuadratic(const QuadraticModel& model) {
  QuadraticSolution best = attempt(model, 1);
  if (best.error > 1e-8) best.status = whyNoOptimum(model);
  if (best.status != Status::Stalled) return best;
  for (const double balance : {1e3, 1e-3, 1e6}) {
    if (best.error <= 1e-8) break;
    if (QuadraticSolution other = attempt(model, balance); other.error < best.error) best = std::move(other);
  }
  if (best.error <= 1e-6) best.status = Status::Optimal;
  return best;
}

}  // namespace optlab
