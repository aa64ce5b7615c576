#include "constrained/model.hpp"

#include <algorithm>

namespace optlab {

Vector LinearModel::costs() const {
  Vector result(variableCount());
  for (int j = 0; j < variableCount(); ++j) result[j] = variables[j].cost;
  return result;
}

Vector LinearModel::activitiesAt(const Vector& x) const {
  Vector result = Vector::Zero(rowCount());
  for (const auto& [row, column, value] : coefficients) result[row] += value * x[column];
  return result;
}

Vector LinearModel::combination(const Vector& y) const {
  Vector result = Vector::Zero(variableCount());
  for (const auto& [row, column, value] : coefficients) result[column] += value * y[row];
  return result;
}

Matrix LinearModel::denseMatrix() const {
  Matrix result = Matrix::Zero(rowCount(), variableCount());
  for (const auto& [row, column, value] : coefficients) result(row, column) = value;
  return result;
}

bool LinearModel::isFeasibleAt(const Vector& x, double tolerance) const {
  const auto isWithin = [&](const auto& bounded, double value, double size) {
    return std::max(bounded.lower - value, value - bounded.upper) <= tolerance * std::max(1.0, size);
  };
  const Vector activities = activitiesAt(x);
  Vector sizes = Vector::Zero(rowCount());
  for (const auto& [row, column, value] : coefficients) sizes[row] += std::abs(value * x[column]);
  for (int i = 0; i < rowCount(); ++i) {
    if (!isWithin(rows[i], activities[i], sizes[i])) return false;
  }
  for (int j = 0; j < variableCount(); ++j) {
    if (!isWithin(variables[j], x[j], std::abs(x[j]))) return false;
  }
  return true;
}

int LinearModel::add(Variable variable) {
  variables.push_back(std::move(variable));
  return variableCount() - 1;
}

int LinearModel::add(Row row) {
  rows.push_back(std::move(row));
  return rowCount() - 1;
}

void LinearModel::set(int row, int column, double value) {
  if (value != 0) coefficients.push_back({row, column, value});
}

}  // namespace optlab
