#pragma once

#include <cstdint>
#include <span>
#include <vector>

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

  /// For each output, its sum over the rows. Inputs past the columns are the first row, to measure from.
  /// `sums` has `partialSums` words for each.
  virtual void sum(const Program& terms, Table table, Buffer sums) = 0;
  std::vector<double> totals(Buffer sums);

  /// Counts rows, as integers, in side × side cells. The two outputs are a row's position in cells;
  /// one outside [0, side) is not counted.
  virtual void histogram(const Program& position, Table table, Buffer counts, int side) = 0;

 private:
  std::vector<std::vector<float>> buffers_;
};

}  // namespace optlab
