#pragma once

// The four primitives that networks are written over. A convolution is a product of patches, and pooling is a
// map over four views of an image.
#include <cstdint>
#include <functional>
#include <optional>
#include <variant>

#include "compute/tensor.hpp"
#include "formula/graph.hpp"

namespace optlab {

/// result = a b + bias. The columns of the result, the bias and the sums have no gaps.
struct Product {
  Tensor a;
  Tensor b;
  Tensor result;
  std::optional<Tensor> bias;        // one row, added to each
  std::optional<Tensor> columnSums;  // of b
};

/// Runs a rule on `count` elements, a multiple of the SIMD width. An input whose mask is 0 does not advance.
template <class Scalar>
using Kernel =
    std::function<void(const Scalar* const* inputs, const int* masks, Scalar* const* outputs, int count)>;

/// One rule on every element of tensors of one shape, whose columns have no gaps or are all one number.
/// `mapOf` makes its three forms from one template.
struct Map {
  std::vector<Tensor> inputs;
  std::vector<Tensor> outputs;
  Program program;
  Kernel<float> inSingle;
  Kernel<double> inDouble;
};

/// Standard normals, for the step that `counter` holds. Element i of each half is one of the stream's i-th
/// pair.
struct Noise {
  Tensor result;  // with no gaps, and of even size
  Tensor counter;
  std::uint32_t seed = 0;
  std::uint32_t stream = 0;
};

/// Copies the rows of one batch out of a table, or into it. Row r of the batch is at place
/// (counter mod period) · (rows in a batch) + r, in the table or, if there is one, in `order`.
struct RowCopy {
  enum class Kind : std::uint8_t { Gather, GatherBytes, Scatter };

  Kind kind = Kind::Gather;
  Tensor table;  // its rows step evenly; for GatherBytes, it is in the device's bytes
  Tensor batch;  // the same
  Tensor counter;
  int period = 1;
  std::optional<Tensor> order;
  double scale = 1;
};

using Operation = std::variant<Product, Map, Noise, RowCopy>;
using Routine = std::vector<Operation>;

}  // namespace optlab
