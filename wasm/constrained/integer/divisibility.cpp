#include "constrained/integer/divisibility.hpp"

#include <cstdint>
#include <numeric>

namespace optlab {
namespace {

/// The greatest common divisor of a sum's coefficients, so long as they and its variables are whole.
struct Divisor {
  std::int64_t value = 0;
  bool exists = true;

  void include(double coefficient, const Variable& variable) {
    if (coefficient == 0) return;
    exists &= variable.isInteger && coefficient == std::round(coefficient);
    if (exists) value = std::gcd(value, static_cast<std::int64_t>(coefficient));
  }
  double unit() const { return exists ? static_cast<double>(value) : 0; }
};

}  // namespace

double objectiveUnit(const LinearModel& model) {
  Divisor divisor;
  for (const Variable& variable : model.variables) divisor.include(variable.cost, variable);
  return divisor.unit();
}

int indivisibleRow(const LinearModel& model) {
  std::vector<Divisor> divisors(model.rowCount());
  std::vector<bool> isEndless(model.rowCount());
  for (const auto& [row, column, value] : model.coefficients) {
    const Variable& variable = model.variables[column];
    divisors[row].include(value, variable);
    if (variable.upper - variable.lower == infinity) isEndless[row] = true;
  }
  for (int i = 0; i < model.rowCount(); ++i) {
    const double unit = divisors[i].unit();
    if (isEndless[i] && unit > 0 &&
        std::ceil(model.rows[i].lower / unit - 1e-9) > std::floor(model.rows[i].upper / unit + 1e-9))
      return i;
  }
  return -1;
}

}  // namespace optlab
