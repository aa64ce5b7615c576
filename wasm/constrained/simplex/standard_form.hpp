#pragma once

#include "constrained/simplex/sparse.hpp"

namespace optlab {

/// The matrix of a model as the simplex method sees it: [A −I] (x, s) = 0, where s is each row's activity.
/// Rows and variables are then alike, each with two bounds. Variable n + i is row i's.
struct StandardForm {
  explicit StandardForm(const LinearModel& model);

  int rowCount;
  int structuralCount;
  /// Small and in everyday units, so that it is solved as by hand: unscaled, and one vertex at a time.
  bool isPlain;
  /// A variable's value in the model is its value here times this power of 2.
  Vector scales;
  SparseLines columns;
  SparseLines rows;
  /// For the parts p and q of a difference p − q that is in one row only, each other; else −1.
  std::vector<int> mirrors;

  int variableCount() const { return structuralCount + rowCount; }
};

}  // namespace optlab
