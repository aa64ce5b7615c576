#pragma once

#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "core/linear_algebra.hpp"

namespace optlab {

struct Rating {
  int user = 0;
  int item = 0;
  float value = 0;
};

/// A rating is predicted as mean + the user's bias + the item's bias + p · q.
/// Floats go by SIMD. Doubles are for checking.
template <class Scalar>
class Factorization {
 public:
  /// A row for each user, and for each item.
  Factorization(const Matrix& p, const Matrix& q, double mean, bool hasBiases);

  /// One step for each rating in turn. In q's step, p is the new one if `isSequential`.
  /// Gives the summed squared error that it met on the way.
  double descend(std::span<const Rating> ratings, double rate, double penalty, bool isSequential = false);

  /// Gives the batch's mean squared error, and adds up its gradient. `adamStep` supplies that of
  /// penalty · (mean P² + mean Q²).
  double accumulateGradient(std::span<const Rating> batch);
  /// On every parameter. It clears the gradient.
  void adamStep(double rate, double penalty);

  double predict(int user, int item) const;
  double rootMeanSquaredError(std::span<const Rating> ratings) const;

  /// Rows of the factors and then the bias.
  Matrix users() const { return rowsOf(values_, 0, users_); }
  Matrix items() const { return rowsOf(values_, users_, items_); }
  double mean() const { return values_[meanAt()]; }
  /// Adam forgets too.
  void assign(const Matrix& users, const Matrix& items, double mean);

  /// For checking: the whole gradient, with a row for each user, each item and the mean; and the penalty's
  /// value.
  Matrix gradient(double penalty) const;
  double penaltyTerm(double penalty) const;

 private:
  using Numbers = AlignedVector<Scalar>;

  Matrix rowsOf(const Numbers& numbers, int first, int count) const;
  std::size_t factorsAt(int row) const { return static_cast<std::size_t>(row) * stride_; }
  std::size_t biasAt(int row) const { return factorsAt(users_ + items_) + row; }
  std::size_t meanAt() const { return biasAt(users_ + items_); }
  Scalar errorOf(const Rating& rating) const;
  /// The slope of the penalty in a factor of this row, for a factor of 1.
  double decayOf(int row, double penalty) const {
    return 2 * penalty / (static_cast<double>(row < users_ ? users_ : items_) * factors_);
  }

  int users_;
  int items_;
  int factors_;
  int stride_;  // whole SIMD lanes, padded with zeros
  bool hasBiases_;
  Numbers values_;  // the users' factors, the items', all the biases, the mean
  Numbers gradient_;
  Numbers velocity_;
  Numbers squares_;
  double velocityWeight_ = 0;
  double squaresWeight_ = 0;
};

}  // namespace optlab
