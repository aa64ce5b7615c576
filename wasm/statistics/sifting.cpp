#include "statistics/sifting.hpp"

#include <algorithm>

#include "core/draws.hpp"

namespace optlab {
namespace {

/// A side is 1 above the fit, −1 below it, and 0 for a row that stands for itself.
WeightedRows merged(const Matrix& x, const Vector& y, const std::vector<int>& sides,
                    std::vector<int>& groups) {
  int count = 0;
  std::array<int, 2> shared{-1, -1};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    int& group = shared[sides[i] > 0 ? 1 : 0];
    if (sides[i] != 0 && group < 0) group = count++;
    groups[i] = sides[i] == 0 ? count++ : group;
  }
  WeightedRows rows{Matrix::Zero(count, x.cols()), Vector::Zero(count), Vector::Zero(count)};
  for (const int group : groups) ++rows.weights[group];
  for (Index i = 0; i < y.size(); ++i) {
    const int group = groups[i];
    rows.y[group] += y[i] / rows.weights[group];
    for (Index j = 0; j < x.cols(); ++j) rows.x(group, j) += x(i, j) / rows.weights[group];
  }
  return rows;
}

}  // namespace

std::vector<int> sift(const Matrix& x, const Vector& y,
                      const std::function<Vector(const WeightedRows&)>& fit) {
  const auto n = static_cast<int>(y.size());
  // The sample's fit is then good enough that about as many rows again are in doubt.
  const int few = std::max(1000, static_cast<int>(std::sqrt(x.cols()) * std::pow(n, 2.0 / 3)));
  std::vector<int> sides(n);
  if (n > 3 * few) {
    const std::vector<int> order = Draws(2).permutation(n);
    WeightedRows sample{Matrix(few, x.cols()), Vector(few), Vector::Constant(few, 1.0 * n / few)};
    for (int k = 0; k < few; ++k) {
      sample.x.row(k) = x.row(order[k]);
      sample.y[k] = y[order[k]];
    }
    if (const Vector guess = fit(sample); guess.size() > 0) {
      const Vector residuals = y - x * guess;
      Vector sizes = residuals.cwiseAbs();
      std::nth_element(sizes.data(), sizes.data() + few, sizes.data() + n);
      for (int i = 0; i < n; ++i)
        sides[i] = std::abs(residuals[i]) <= sizes[few] ? 0 : residuals[i] > 0 ? 1 : -1;
    }
  }
  std::vector<int> groups(n);
  for (int round = 1;; ++round) {
    const WeightedRows rows = merged(x, y, sides, groups);
    const Vector found = fit(rows);
    if (rows.y.size() == n) return groups;
    // After a failure, or if the sides will not settle, every row stands for itself.
    const bool givesUp = found.size() == 0 || round == 8;
    const Vector residuals = givesUp ? Vector::Zero(n) : Vector(y - x * found);
    const double dust = 1e-8 * residuals.cwiseAbs().mean();
    bool isExact = true;
    for (int i = 0; i < n; ++i) {
      if (sides[i] == 0 || sides[i] * residuals[i] > dust) continue;
      sides[i] = 0;
      isExact = false;
    }
    if (isExact) return groups;
  }
}

}  // namespace optlab
