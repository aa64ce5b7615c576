#pragma once

#include <span>
#include <vector>

#include "constrained/model.hpp"

namespace optlab {

struct Entry {
  int index;
  double value;
};

/// The columns of a sparse matrix, or its rows, one after another.
class SparseLines {
 public:
  void clear();
  /// Adds to the line being written, which `close` ends.
  void push(int index, double value) { entries_.push_back({index, value}); }
  void close() { starts_.push_back(entryCount()); }

  void assignColumns(std::span<const Coefficient> coefficients, int count);
  void assignRows(std::span<const Coefficient> coefficients, int count);

  int size() const { return static_cast<int>(starts_.size()) - 1; }
  int entryCount() const { return static_cast<int>(entries_.size()); }
  std::span<const Entry> operator[](int line) const {
    return {entries_.data() + starts_[line], entries_.data() + starts_[line + 1]};
  }

  double dot(int line, const Vector& x) const {
    double sum = 0;
    for (const auto& [index, value] : (*this)[line]) sum += value * x[index];
    return sum;
  }
  /// x += factor · line.
  void addTo(Vector& x, int line, double factor) const {
    for (const auto& [index, value] : (*this)[line]) x[index] += factor * value;
  }

 private:
  void assign(std::span<const Coefficient> coefficients, int count, int Coefficient::* line,
              int Coefficient::* place);

  std::vector<int> starts_{0};
  std::vector<Entry> entries_;
};

}  // namespace optlab
