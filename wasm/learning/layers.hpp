#pragma once

#include <string_view>

#include "compute/tensor_device.hpp"

namespace optlab {

struct Layer {
  /// A convolution is 3 × 3 with no padding. Pooling is the largest of 2 × 2, and drops an odd last row or
  /// column.
  enum class Kind : std::uint8_t { Linear, Convolution, MaxPool, Flatten, Relu, Silu, Tanh };

  Kind kind = Kind::Linear;
  int outputs = 0;  // features or channels, of the two kinds that have weights
};

constexpr auto namesOf(Layer::Kind /*tag*/) {
  return std::to_array<std::string_view>({"linear", "conv", "maxpool", "flatten", "relu", "silu", "tanh"});
}

struct Shape {
  int height = 1;
  int width = 1;
  int channels = 1;

  int size() const { return height * width * channels; }
};

/// A batch between two layers. Each tensor has a row for each example and pixel, and a column for each
/// channel.
struct Signal {
  int batch = 0;
  Shape shape;
  Tensor value;
  std::optional<Tensor> gradient;  // of the loss; absent where nothing needs it
};

/// A layer's weights, with a row for each input and a column for each output, and the same for its gradient.
struct Weights {
  Tensor matrix;
  Tensor bias;
  Tensor matrixGradient;
  Tensor biasGradient;
};

/// The operations of a pass. Each layer adds its own to the end of `forward` and to the front of `backward`.
struct Tape {
  TensorDevice& device;
  bool isTraining;
  Routine forward;
  Routine backward;

  /// With `border` pixels of zeros round its gradient.
  Signal newSignal(int batch, Shape shape, int border = 0);
  void thenBack(const Routine& operations) {
    backward.insert(backward.begin(), operations.begin(), operations.end());
  }
};

Signal linear(Tape& tape, const Signal& input, const Weights& weights);
/// Before pooling, an odd last row and column are not computed.
Signal convolution(Tape& tape, const Signal& input, const Weights& weights, bool isPooled);
Signal maxPool(Tape& tape, const Signal& input);
Signal flatten(const Signal& input);
Signal activation(Tape& tape, const Signal& input, Layer::Kind kind);

}  // namespace optlab
