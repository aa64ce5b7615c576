#pragma once

#include "constrained/simplex/standard_form.hpp"

namespace optlab {

/// The basis matrix B as sparse LU factors, and an eta matrix for each pivot since they were made.
/// Column i of B belongs to the variable whose pivot is in row i, so no vector is ever permuted.
class BasisFactors {
 public:
  /// Puts `basic` in that order. If it is singular, rows' own variables replace the dependent ones.
  void factor(const StandardForm& form, std::vector<int>& basic);

  /// x ← B⁻¹x.
  void solve(Vector& x) const;
  /// y ← B⁻ᵀy.
  void solveTransposed(Vector& y) const;

  /// Replaces column `row` of B by a, given B⁻¹a and where that is not zero.
  void replace(int row, const Vector& solved, std::span<const int> nonzeros);
  void negate(int row);

  bool isFresh() const { return etaPivots_.empty(); }
  /// Whether factoring again would now save time.
  bool isWorn() const;

 private:
  friend class Elimination;

  std::vector<int> order_;  // the rows, as they were pivoted
  Vector inverses_;         // of U's diagonal
  SparseLines upperColumns_;
  SparseLines upperRows_;
  SparseLines lower_;  // the multipliers of each pivot in lowerRows_
  std::vector<int> lowerRows_;
  SparseLines etas_;
  std::vector<Entry> etaPivots_;
  int replacements_ = 0;
  double etaWork_ = 0;  // the entries of the etas, summed over the pivots since factoring
};

}  // namespace optlab
