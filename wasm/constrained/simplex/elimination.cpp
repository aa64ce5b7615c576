// Gaussian elimination on a sparse basis, with Markowitz's choice of pivots.
#include <algorithm>
#include <utility>

#include "constrained/simplex/basis_factors.hpp"

namespace optlab {
namespace {

/// Items in doubly linked lists, one for each count.
class Buckets {
 public:
  void reset(int size) {
    heads_.assign(size + 1, -1);
    next_.resize(size);
    previous_.resize(size);
  }
  int first(int count) const { return heads_[count]; }
  int after(int item) const { return next_[item]; }

  void insert(int item, std::size_t count) {
    previous_[item] = -1 - static_cast<int>(count);
    next_[item] = heads_[count];
    if (next_[item] >= 0) previous_[next_[item]] = item;
    heads_[count] = item;
  }
  void remove(int item) {
    (previous_[item] < 0 ? heads_[-1 - previous_[item]] : next_[previous_[item]]) = next_[item];
    if (next_[item] >= 0) previous_[next_[item]] = previous_[item];
  }

 private:
  std::vector<int> heads_;
  std::vector<int> next_;
  std::vector<int> previous_;  // of a head, −1 − its count
};

template <class T, class Matches>
T extract(std::vector<T>& items, Matches matches) {
  const auto place = std::ranges::find_if(items, matches);
  const T found = *place;
  *place = items.back();
  items.pop_back();
  return found;
}

}  // namespace

class Elimination {
 public:
  void run(const StandardForm& form, std::vector<int>& basic, BasisFactors& factors) {
    size_ = form.rowCount;
    factors_ = &factors;
    load(form, basic);
    for (Pivot pivot; std::cmp_less(factors.order_.size(), size_) && (pivot = choose()).row >= 0;)
      eliminate(pivot);
    finish(form, basic);
  }

 private:
  struct Pivot {
    int row = -1;
    int column = -1;
    double fill = infinity;  // Markowitz's bound on it
  };

  /// A pivot is at least this share of the largest entry in its column, which bounds the multipliers.
  static constexpr double threshold = 0.1;
  static constexpr double singular = 1e-11;

  /// Columns with one entry, which are most of them, are pivoted at once.
  void load(const StandardForm& form, const std::vector<int>& basic) {
    columns_.resize(std::max<std::size_t>(columns_.size(), size_));
    rows_.resize(columns_.size());
    rowOf_.assign(size_, -1);
    isPivoted_.assign(size_, 0);
    multipliers_.assign(size_, 0);
    seenIn_.assign(size_, -1);
    visit_ = 0;
    upper_.clear();
    columnBuckets_.reset(size_);
    rowBuckets_.reset(size_);
    for (int k = 0; k < size_; ++k) {
      rows_[k].clear();
      const auto column = form.columns[basic[k]];
      if (column.size() == 1 && isPivoted_[column[0].index] == 0)
        record({column[0].index, k}, column[0].value);
    }
    for (int k = 0; k < size_; ++k) {
      if (rowOf_[k] >= 0) continue;
      columns_[k].clear();
      for (const Entry& entry : form.columns[basic[k]]) {
        if (isPivoted_[entry.index] != 0) {
          upper_.push_back({entry.index, k, entry.value});
        } else {
          columns_[k].push_back(entry);
          rows_[entry.index].push_back(k);
        }
      }
      columnBuckets_.insert(k, columns_[k].size());
    }
    for (int i = 0; i < size_; ++i) {
      if (isPivoted_[i] == 0) rowBuckets_.insert(i, rows_[i].size());
    }
  }

  /// The best of the first few sparsest columns and rows.
  Pivot choose() const {
    Pivot best;
    int searched = 0;
    for (int count = 1; count <= size_; ++count) {
      const auto isEnough = [&] {
        return best.row >= 0 && (++searched >= 4 || best.fill <= (count - 1.0) * (count - 1.0));
      };
      for (int k = columnBuckets_.first(count); k >= 0; k = columnBuckets_.after(k)) {
        consider(k, -1, best);
        if (isEnough()) return best;
      }
      for (int i = rowBuckets_.first(count); i >= 0; i = rowBuckets_.after(i)) {
        for (const int k : rows_[i]) consider(k, i, best);
        if (isEnough()) return best;
      }
    }
    return best;
  }

  void consider(int column, int onlyRow, Pivot& best) const {
    double largest = 0;
    for (const Entry& entry : columns_[column]) largest = std::max(largest, std::abs(entry.value));
    for (const auto& [row, value] : columns_[column]) {
      if ((onlyRow >= 0 && row != onlyRow) || std::abs(value) < std::max(threshold * largest, singular))
        continue;
      const double fill =
          static_cast<double>(columns_[column].size() - 1) * static_cast<double>(rows_[row].size() - 1);
      if (fill < best.fill) best = {row, column, fill};
    }
  }

  void eliminate(Pivot pivot) {
    const auto isInPivotRow = [&](const Entry& entry) { return entry.index == pivot.row; };
    const auto isPivotColumn = [&](int column) { return column == pivot.column; };
    std::vector<Entry>& below = columns_[pivot.column];
    const double value = extract(below, isInPivotRow).value;
    extract(rows_[pivot.row], isPivotColumn);
    columnBuckets_.remove(pivot.column);
    rowBuckets_.remove(pivot.row);
    record(pivot, value);

    for (const auto& [row, entry] : below) {
      multipliers_[row] = entry / value;
      factors_->lower_.push(row, entry / value);
      extract(rows_[row], isPivotColumn);
      rowBuckets_.remove(row);
    }
    for (const int k : rows_[pivot.row]) {
      const double above = extract(columns_[k], isInPivotRow).value;
      if (std::abs(above) > 1e-15) {
        upper_.push_back({pivot.row, k, above});
        if (!below.empty()) subtract(k, above, below);
      }
      columnBuckets_.remove(k);
      columnBuckets_.insert(k, columns_[k].size());
    }
    for (const Entry& entry : below) {
      multipliers_[entry.index] = 0;
      rowBuckets_.insert(entry.index, rows_[entry.index].size());
    }
    if (below.empty()) return;
    factors_->lower_.close();
    factors_->lowerRows_.push_back(pivot.row);
  }

  /// Column k −= above · multipliers.
  void subtract(int k, double above, const std::vector<Entry>& below) {
    ++visit_;
    for (auto& [row, value] : columns_[k]) {
      value -= above * multipliers_[row];
      seenIn_[row] = visit_;
    }
    for (const Entry& entry : below) {
      if (seenIn_[entry.index] == visit_) continue;
      columns_[k].push_back({entry.index, -above * multipliers_[entry.index]});
      rows_[entry.index].push_back(k);
    }
  }

  void record(Pivot pivot, double value) {
    rowOf_[pivot.column] = pivot.row;
    isPivoted_[pivot.row] = 1;
    factors_->order_.push_back(pivot.row);
    factors_->inverses_[pivot.row] = 1 / value;
  }

  void finish(const StandardForm& form, std::vector<int>& basic) {
    std::erase_if(upper_, [&](const Coefficient& entry) { return rowOf_[entry.column] < 0; });
    for (Coefficient& entry : upper_) entry.column = rowOf_[entry.column];
    factors_->upperColumns_.assignColumns(upper_, size_);
    factors_->upperRows_.assignRows(upper_, size_);
    given_ = basic;
    for (int k = 0; k < size_; ++k) {
      if (rowOf_[k] >= 0) basic[rowOf_[k]] = given_[k];
    }
    for (int i = 0; i < size_; ++i) {
      if (isPivoted_[i] != 0) continue;
      basic[i] = form.structuralCount + i;
      factors_->order_.push_back(i);
      factors_->inverses_[i] = -1;
    }
  }

  int size_ = 0;
  BasisFactors* factors_ = nullptr;
  std::vector<std::vector<Entry>> columns_;  // what is left to eliminate
  std::vector<std::vector<int>> rows_;       // the same by rows, without values
  Buckets columnBuckets_;
  Buckets rowBuckets_;
  std::vector<Coefficient> upper_;
  std::vector<int> rowOf_;
  std::vector<int> given_;
  std::vector<char> isPivoted_;
  std::vector<double> multipliers_;
  std::vector<int> seenIn_;
  int visit_ = 0;
};

void BasisFactors::factor(const StandardForm& form, std::vector<int>& basic) {
  order_.clear();
  inverses_.resize(form.rowCount);
  lower_.clear();
  lowerRows_.clear();
  etas_.clear();
  etaPivots_.clear();
  replacements_ = 0;
  etaWork_ = 0;
  static thread_local Elimination elimination;  // its many small vectors are allocated once
  elimination.run(form, basic, *this);
}

}  // namespace optlab
