#include "constrained/simplex/sparse.hpp"

#include <numeric>

namespace optlab {

void SparseLines::clear() {
  starts_.assign(1, 0);
  entries_.clear();
}

void SparseLines::assignColumns(std::span<const Coefficient> coefficients, int count) {
  assign(coefficients, count, &Coefficient::column, &Coefficient::row);
}

void SparseLines::assignRows(std::span<const Coefficient> coefficients, int count) {
  assign(coefficients, count, &Coefficient::row, &Coefficient::column);
}

/// A counting sort. Each start is first its line's end, and moves back as the line is filled.
void SparseLines::assign(std::span<const Coefficient> coefficients, int count, int Coefficient::* line,
                         int Coefficient::* place) {
  starts_.assign(count + 1, 0);
  entries_.resize(coefficients.size());
  for (const Coefficient& entry : coefficients) ++starts_[entry.*line];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t k = coefficients.size(); k-- > 0;)
    entries_[--starts_[coefficients[k].*line]] = {coefficients[k].*place, coefficients[k].value};
}

}  // namespace optlab
