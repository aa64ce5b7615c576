#pragma once

#include <limits>
#include <string>
#include <vector>

#include "core/limits.hpp"
#include "core/linear_algebra.hpp"

namespace optlab {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Variable {
  std::string name;
  double cost = 0;
  double lower = 0;
  double upper = infinity;
  bool isInteger = false;
};

struct Row {
  std::string name;
  double lower = -infinity;
  double upper = infinity;
};

/// One entry of a sparse matrix.
struct Coefficient {
  int row = 0;
  int column = 0;
  double value = 0;
};

/// Optimise cost · x + constant, with each row of Ax and each variable between its bounds.
struct LinearModel {
  bool maximise = false;
  double constant = 0;
  std::vector<Variable> variables;
  std::vector<Row> rows;
  std::vector<Coefficient> coefficients;  // of A: none is zero, and no place is given twice

  int variableCount() const { return static_cast<int>(variables.size()); }
  int rowCount() const { return static_cast<int>(rows.size()); }
  /// Whether it could be solved by hand, with a tableau.
  bool isSmall() const { return std::max(rowCount(), variableCount()) <= limits::tableauSide; }
  /// The objective times this is to be minimised.
  double sign() const { return maximise ? -1 : 1; }

  Vector costs() const;
  double objectiveAt(const Vector& x) const { return costs().dot(x) + constant; }
  /// Ax.
  Vector activitiesAt(const Vector& x) const;
  /// Aᵀy.
  Vector combination(const Vector& y) const;
  Matrix denseMatrix() const;
  /// Whether x meets every row and bound, to `tolerance` times the size of the terms involved.
  bool isFeasibleAt(const Vector& x, double tolerance) const;

  /// Each returns the new one's index.
  int add(Variable variable);
  int add(Row row);
  void set(int row, int column, double value);
};

}  // namespace optlab
