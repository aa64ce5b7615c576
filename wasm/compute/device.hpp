#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "core/aligned.hpp"
#include "formula/graph.hpp"

namespace optlab {

/// A device's array of 32-bit words.
struct Buffer {
  int id = 0;
};

/// `rows` elements, each of `columns` floats, stored column after column.
struct Table {
  Buffer buffer;
  int rows = 0;
  int columns = 0;
};

/// The steps of a map. Step s of element i draws the normals of NoiseSource{seed, pair, s, i}.
struct Sweep {
  std::uint32_t seed = 0;
  std::uint32_t firstStep = 0;
  std::uint32_t steps = 1;
  /// A column that counts steps, which is added to `firstStep`. With it, a recorded map can be repeated.
  std::optional<int> clock;
};

/// A function of two rows, to be summed over the second. `pairRuleOf` makes its two forms from one template.
struct PairRule {
  /// The inputs are the first row's, and then the second's.
  Program program;
  /// The sums for as many first rows as there are SIMD lanes. Each pointer is to a column.
  std::function<void(const float* const* own, const float* const* others, int count, float* const* sums)>
      kernel;
  /// There is one term, and what is wanted is log Σ exp(term).
  bool isLogSum = false;
};

/// Some columns of the first rows of one of a circuit's tables.
struct Selection {
  int table = 0;
  std::vector<int> columns;
  int mostRows = 1 << 30;
};

/// Each row of `own` gets, in the columns `sums`, the rule's sum over `others`. No matrix of pairs is stored.
struct PairSum {
  PairRule rule;
  Selection own;
  Selection others;
  std::vector<int> sums;
};

/// One step of a `map` on one of a circuit's tables.
struct RowMap {
  Program rule;
  int table = 0;
};

using Stage = std::variant<RowMap, PairSum>;

/// Stages that are run in turn, again and again.
struct Circuit {
  std::vector<Table> tables;
  std::vector<Stage> stages;
  Sweep sweep;
};

/// The primitives that heavy algorithms are written over, in float32. The CPU does each at once; the GPU
/// records a plan, and `host` has what was downloaded only once that plan has run.
class Device {
 public:
  /// A sum comes as this many partial sums for each output, which `totals` adds in float64.
  static constexpr int partialSums = 128;

  virtual ~Device() = default;

  virtual Buffer allocate(int words);
  std::span<float> host(Buffer buffer) { return buffers_[buffer.id]; }
  virtual void upload(Buffer buffer) = 0;
  virtual void download(Buffer buffer, int first, int count) = 0;
  void download(Buffer buffer) { download(buffer, 0, static_cast<int>(host(buffer).size())); }

  /// row ← rule(row, noise…), for every row and step. Inputs past the columns are standard normals, in pairs.
  virtual void map(const Program& rule, Table table, Sweep sweep) = 0;

  /// Gives the circuit's number.
  virtual int compile(const Circuit& circuit) = 0;
  virtual void run(int circuit, int times) = 0;

  /// For each output, its sum over the rows. Inputs past the columns are the first row, to measure from.
  /// `sums` has `partialSums` words for each.
  virtual void sum(const Program& terms, Table table, Buffer sums) = 0;
  std::vector<double> totals(Buffer sums);

  /// Counts rows, as integers, in side × side cells. The two outputs are a row's position in cells;
  /// one outside [0, side) is not counted.
  virtual void histogram(const Program& position, Table table, Buffer counts, int side) = 0;

 private:
  std::vector<AlignedVector<float>> buffers_;
};

}  // namespace optlab
