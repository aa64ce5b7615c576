#include "constrained/integer/propagation.hpp"

#include <utility>

#include "constrained/simplex/sparse.hpp"

namespace optlab {
namespace {

/// From Σ sign · a x ≤ limit: no term can exceed the limit less the least that the others come to.
bool tighten(std::span<const Entry> row, double sign, double limit, std::vector<Variable>& variables) {
  const auto leastOf = [&](const Entry& entry) {
    const Variable& variable = variables[entry.index];
    return sign * entry.value * (sign * entry.value > 0 ? variable.lower : variable.upper);
  };
  double room = limit;
  double size = std::abs(limit);
  int endless = 0;
  for (const Entry& entry : row) {
    const double least = leastOf(entry);
    endless += std::isinf(least) ? 1 : 0;
    room -= std::isinf(least) ? 0 : least;
    size += std::isinf(least) ? 0 : std::abs(least);
  }
  bool hasChanged = false;
  for (const Entry& entry : row) {
    const double least = leastOf(entry);
    if (endless > (std::isinf(least) ? 1 : 0)) continue;
    Variable& variable = variables[entry.index];
    // In the direction in which the term grows, and with a margin for rounding.
    const double way = sign * entry.value > 0 ? 1 : -1;
    double reach = (room + (std::isinf(least) ? 0 : least) + 1e-9 * size) / std::abs(entry.value);
    if (variable.isInteger) reach = std::floor(reach + 1e-6);
    double& bound = way > 0 ? variable.upper : variable.lower;
    const double opposite = way * (way > 0 ? variable.lower : variable.upper);
    if (reach < opposite || std::abs(reach) > 1e9 || reach >= way * bound - 1e-3 * std::abs(reach)) continue;
    bound = way * reach + 0.0;
    hasChanged = true;
  }
  return hasChanged;
}

}  // namespace

std::vector<Variable> withImpliedBounds(const LinearModel& model) {
  std::vector<Variable> variables = model.variables;
  SparseLines rows;
  rows.assignRows(model.coefficients, model.rowCount());
  bool hasChanged = true;
  for (int pass = 0; pass < 20 && std::exchange(hasChanged, false); ++pass) {
    for (int i = 0; i < model.rowCount(); ++i) {
      if (model.rows[i].upper < infinity) hasChanged |= tighten(rows[i], 1, model.rows[i].upper, variables);
      if (model.rows[i].lower > -infinity)
        hasChanged |= tighten(rows[i], -1, -model.rows[i].lower, variables);
    }
  }
  return variables;
}

}  // namespace optlab
