#pragma once

#include "constrained/model.hpp"
#include "core/driver.hpp"
#include "statistics/least_squares.hpp"

namespace optlab {

/// The least ‖Xb − y‖² with at most k coefficients that are not zero, by branch and bound on the features.
/// A step opens one node: some features are in, some are out, and the rest are undecided.
class SubsetSearch {
 public:
  SubsetSearch(const Matrix& x, const Vector& y, int k, double seconds = infinity);

  bool step();
  bool finished() const { return open_.empty() || secondsLeft_ <= 0; }
  Outcome outcome(Progress progress) const;

  /// The best so far.
  Vector coefficients() const;
  /// No subset has a smaller loss.
  double bound() const;

 private:
  struct Node {
    std::vector<int> chosen;
    std::vector<int> undecided;
    double bound = 0;
  };

  SumOfSquares problem_;
  Matrix columns_;  // R's, scaled to length 1, and then Qᵀy
  double unreachable_;
  int k_;
  double secondsLeft_;
  std::vector<Node> open_;
  std::vector<int> best_;
  double bestLoss_;
};

}  // namespace optlab
