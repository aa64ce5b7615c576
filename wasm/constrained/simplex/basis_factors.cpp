#include "constrained/simplex/basis_factors.hpp"

#include <ranges>

namespace optlab {
namespace {

constexpr double negligible = 1e-30;

}  // namespace

void BasisFactors::solve(Vector& x) const {
  for (int k = 0; k < lower_.size(); ++k) {
    if (const double value = x[lowerRows_[k]]; value != 0) lower_.addTo(x, k, -value);
  }
  for (const int row : std::views::reverse(order_)) {
    if (std::abs(x[row]) > negligible) upperColumns_.addTo(x, row, -(x[row] *= inverses_[row]));
  }
  for (int k = 0; k < etas_.size(); ++k) {
    const auto [row, inverse] = etaPivots_[k];
    if (std::abs(x[row]) > negligible) etas_.addTo(x, k, -(x[row] *= inverse));
  }
}

void BasisFactors::solveTransposed(Vector& y) const {
  for (int k = etas_.size() - 1; k >= 0; --k) {
    const auto [row, inverse] = etaPivots_[k];
    y[row] = (y[row] - etas_.dot(k, y)) * inverse;
  }
  for (const int row : order_) {
    if (std::abs(y[row]) > negligible) upperRows_.addTo(y, row, -(y[row] *= inverses_[row]));
  }
  for (int k = lower_.size() - 1; k >= 0; --k) y[lowerRows_[k]] -= lower_.dot(k, y);
}

void BasisFactors::replace(int row, const Vector& solved, std::span<const int> nonzeros) {
  for (const int i : nonzeros) {
    if (i != row) etas_.push(i, solved[i]);
  }
  etas_.close();
  etaPivots_.push_back({row, 1 / solved[row]});
  etaWork_ += etas_.entryCount() + etas_.size();
  ++replacements_;
}

void BasisFactors::negate(int row) {
  etas_.close();
  etaPivots_.push_back({row, -1});
}

/// The time for each pivot is least when the etas have cost as much as factoring does.
bool BasisFactors::isWorn() const {
  const double factoringWork =
      12.0 * static_cast<double>(order_.size() + upperRows_.entryCount()) + 40.0 * lower_.entryCount();
  return replacements_ >= 100 || (replacements_ >= 10 && etaWork_ > factoringWork);
}

}  // namespace optlab
