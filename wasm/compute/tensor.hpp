#pragma once

#include <array>
#include <vector>

namespace optlab {

struct Dimension {
  int size = 1;
  int stride = 0;
};

/// Up to three nested dimensions, slowest first, counted through as one. That is enough for the patches of a
/// batch of images to be a matrix, with nothing copied.
struct Axis {
  Axis() = default;
  Axis(int size, int stride) : dimensions{{{}, {}, {size, stride}}} {}
  Axis(Dimension slow, Dimension middle, Dimension fast) : dimensions{slow, middle, fast} {}

  int size() const { return dimensions[0].size * dimensions[1].size * dimensions[2].size; }
  std::vector<int> offsets() const;
  /// Whether it steps evenly by this stride.
  bool hasStride(int stride) const;

  std::array<Dimension, 3> dimensions;
};

/// A matrix somewhere in a device's memory: entry (i, j) is at offset + rows[i] + columns[j].
struct Tensor {
  int offset = 0;
  Axis rows;
  Axis columns;

  int size() const { return rows.size() * columns.size(); }
  Tensor transposed() const { return {offset, columns, rows}; }
  Tensor shifted(int by) const { return {offset + by, rows, columns}; }
  /// Of a tensor that has no gaps.
  Tensor reshaped(int rowCount, int columnCount) const {
    return {offset, {rowCount, columnCount}, {columnCount, 1}};
  }
  Tensor column(int j) const { return {offset + j, rows, {1, 1}}; }
  /// One column, or one number, repeated to the shape of another tensor.
  Tensor spreadOver(const Tensor& other) const {
    return {offset, rows.size() == 1 ? Axis(other.rows.size(), 0) : rows, {other.columns.size(), 0}};
  }
};

}  // namespace optlab
