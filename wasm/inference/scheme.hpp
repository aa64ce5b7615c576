#pragma once

// What a sampler is written with. A particle is a row of table 0, and the potential's data are table 1.
#include "inference/potential.hpp"

namespace optlab {

using Columns = std::vector<int>;
using Exprs = std::vector<Expr>;

/// A sampler, as stages for any device.
struct Scheme {
  explicit Scheme(int dimension) : x(take(dimension)) {}

  /// All are taken before the first `RowRecorder` is made.
  Columns take(int count);

  int columns = 0;
  Columns x;
  /// Their means over the particles are reported.
  Columns tallies;
  /// Counts the draws of noise, where a step has more than one stage.
  std::optional<int> clock;
  /// Starts as the squared median distance between particles. All other columns but x start at 0.
  std::optional<int> median;
  std::vector<Stage> prepare;
  std::vector<Stage> step;
};

/// A map being written: what each column of a particle becomes.
class RowRecorder {
 public:
  explicit RowRecorder(const Scheme& scheme)
      : clock_(scheme.clock), values_(graph_.inputs(scheme.columns)), inputs_(scheme.columns) {}

  Expr& operator[](int column) { return values_[column]; }
  Exprs get(const Columns& columns) const;
  void set(const Columns& columns, const Exprs& values);
  /// Fresh standard normals.
  Exprs normals(int count);
  RowMap finish();

  Graph& graph() { return graph_; }

 private:
  Graph graph_;
  std::optional<int> clock_;
  Exprs values_;
  int inputs_;
};

/// The potential at the point in some columns.
class Probe {
 public:
  struct Reading {
    Expr value;
    Exprs gradient;
  };

  /// Without `hasValue`, only the gradient is right.
  Probe(Scheme& scheme, const Potential& potential, Columns at, bool hasValue = false);

  bool hasData() const { return !sums_.empty(); }
  /// Adds the sum over the data, if there are any, which must come before a row is read.
  void sumData(std::vector<Stage>& stages) const;
  Reading read(RowRecorder& row) const;
  /// There is no probability where V is undefined, so a particle stays put rather than move there.
  Exprs allowed(RowRecorder& row, const Exprs& from, const Exprs& to) const;

 private:
  const Potential& potential_;
  Columns at_;
  Columns sums_;
};

/// The positions after each step, in float64 and one particle at a time. `noise` has a matrix for each map
/// that draws any, with a row for each particle.
std::vector<Matrix> preciseIterates(const Scheme& scheme, const Potential& potential, const Matrix& start,
                                    int steps, const std::vector<Matrix>& noise);

}  // namespace optlab
