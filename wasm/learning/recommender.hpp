#pragma once

#include <cstdint>
#include <optional>

#include "core/status.hpp"
#include "learning/factorization.hpp"

namespace optlab {

struct RecommenderSettings {
  bool usesAdam = false;
  int factors = 50;
  bool hasBiases = true;
  double rate = 0.005;
  double penalty = 0.1;
  int batch = 128;
  int epochs = 40;
  double spread = 0.1;  // the standard deviation that the factors start with
  double holdout = 0.2;
  bool stepsByRating = false;  // and not by epoch
  std::uint32_t seed = 0;
};

/// Errors on the held-out ratings.
struct Baselines {
  double mean = NAN;
  double biases = NAN;  // with a ridge penalty of 3
};

/// A factorization of some ratings, trained on a random part of them and tested on the rest.
class Recommender {
 public:
  Recommender(const std::vector<Rating>& ratings, RecommenderSettings settings);

  /// It may return within a step, when an epoch is long.
  void advance(int count);
  int steps() const;
  bool ended() const { return hasDiverged_ || epoch_ >= settings_.epochs; }
  Outcome outcome() const;

  /// Each has rows of factors and then the bias.
  void restartFrom(const Matrix& users, const Matrix& items, double mean);

  Factorization<float>& model() { return model_; }
  const Baselines& baselines() const { return baselines_; }
  /// The one that the next step of SGD takes.
  const Rating& nextRating() const { return training_[done_]; }
  double trainingError() const { return model_.rootMeanSquaredError(training_); }
  double testError() const { return model_.rootMeanSquaredError(test_); }
  /// Rows of an epoch, the error that it met on its way through the training ratings, and the test error
  /// after it.
  Matrix history() const;

  /// The items with the most ratings, most first.
  std::vector<int> popular(int count) const;
  /// These items on the two main axes of their factors.
  Matrix map(const std::vector<int>& items) const;
  /// Rows of an item and its predicted rating, best first, among those with at least `least` ratings that the
  /// user has not rated.
  Matrix bestFor(int user, int count, int least) const;
  /// The same for a newcomer, whose bias and factors are fitted by ridge regression to rows of an item and
  /// its rating.
  Matrix bestForNewcomer(const Matrix& rated, int count, int least) const;
  /// Rows of an item and its rating, best first.
  Matrix favouritesOf(int user, int count) const;

 private:
  Matrix ranked(const Vector& taste, const std::vector<int>& seen, int count, int least) const;

  RecommenderSettings settings_;
  std::vector<Rating> training_;
  std::vector<Rating> test_;
  std::vector<int> counts_;  // of each item's ratings
  Factorization<float> model_;
  Baselines baselines_;
  double scale_ = 0;  // the largest rating
  int epoch_ = 0;
  std::size_t done_ = 0;  // within the epoch
  double errors_ = 0;
  bool hasDiverged_ = false;
  std::vector<Vector> history_;
};

}  // namespace optlab
