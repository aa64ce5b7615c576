// What a trained recommender says.
#include <algorithm>
#include <numeric>

#include "learning/recommender.hpp"

namespace optlab {
namespace {

/// The first `count` by their second number, largest first.
Matrix best(std::vector<std::pair<int, double>> scored, int count) {
  count = std::min(count, static_cast<int>(scored.size()));
  std::ranges::partial_sort(scored, scored.begin() + count, {},
                            [](const auto& each) { return std::pair(-each.second, each.first); });
  Matrix rows(count, 2);
  for (int k = 0; k < count; ++k) rows.row(k) << scored[k].first, scored[k].second;
  return rows;
}

}  // namespace

std::vector<int> Recommender::popular(int count) const {
  std::vector<std::pair<int, double>> scored;
  scored.reserve(counts_.size());
  for (int item = 0; item < std::ssize(counts_); ++item) scored.emplace_back(item, counts_[item]);
  const Eigen::VectorXi items = best(scored, count).col(0).cast<int>();
  return {items.begin(), items.end()};
}

Matrix Recommender::map(const std::vector<int>& items) const {
  Matrix factors = Matrix::Zero(std::ssize(items), std::max(settings_.factors, 2));
  factors.leftCols(settings_.factors) = model_.items()(items, Eigen::seqN(0, settings_.factors));
  factors.rowwise() -= factors.colwise().mean().eval();
  if (!factors.allFinite()) return {};
  Matrix places =
      factors * spectrumOf(factors.transpose() * factors).vectors.rightCols(2).rowwise().reverse();
  for (auto axis : places.colwise())
    axis *= axis[0] < 0 ? -1 : 1;  // so that the map does not flip as it forms
  return places;
}

/// `taste` is a user's factors and then bias.
Matrix Recommender::ranked(const Vector& taste, const std::vector<int>& seen, int count, int least) const {
  const Matrix items = model_.items();
  const int k = settings_.factors;
  const Vector scores = (items.leftCols(k) * taste.head(k) + items.col(k)).array() + taste[k] + model_.mean();
  std::vector<bool> isSeen(counts_.size());
  for (const int item : seen) isSeen[item] = true;
  std::vector<std::pair<int, double>> scored;
  for (int item = 0; item < scores.size(); ++item) {
    if (counts_[item] >= least && !isSeen[item] && std::isfinite(scores[item]))
      scored.emplace_back(item, scores[item]);
  }
  return best(scored, count);
}

Matrix Recommender::favouritesOf(int user, int count) const {
  std::vector<std::pair<int, double>> rated;
  for (const std::vector<Rating>* part : {&training_, &test_}) {
    for (const Rating& rating : *part) {
      if (rating.user == user) rated.emplace_back(rating.item, rating.value);
    }
  }
  return best(rated, count);
}

Matrix Recommender::bestFor(int user, int count, int least) const {
  const Eigen::VectorXi seen = favouritesOf(user, static_cast<int>(counts_.size())).col(0).cast<int>();
  return ranked(model_.users().row(user), {seen.begin(), seen.end()}, count, least);
}

/// With the items held fixed, the objective is a ridge regression in one user. SGD penalises a vector once
/// for each of its ratings, and so does this. Adam's penalty is on another scale, so SGD's default stands in.
Matrix Recommender::bestForNewcomer(const Matrix& rated, int count, int least) const {
  const Eigen::VectorXi items = rated.col(0).cast<int>();
  const int k = settings_.factors;
  Matrix x = model_.items()(items, Eigen::placeholders::all);
  const Vector y = (rated.col(1) - x.col(k)).array() - model_.mean();
  x.col(k).setConstant(settings_.hasBiases ? 1 : 0);
  Matrix normal = x.transpose() * x;
  normal.diagonal().array() += (settings_.usesAdam ? RecommenderSettings().penalty : settings_.penalty) *
                               static_cast<double>(rated.rows());
  return ranked(solveSymmetric(normal, x.transpose() * y), {items.begin(), items.end()}, count, least);
}

}  // namespace optlab
