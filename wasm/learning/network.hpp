#pragma once

#include <string>

#include "learning/layers.hpp"

namespace optlab {

/// A network's layers at work on one batch.
struct Pass {
  /// With a row for each example. An image's channel is its fastest index.
  Tensor input;
  Tensor output;
  Tensor outputGradient;
  std::vector<Signal> signals;  // after each layer
  Routine forward;
  Routine backward;
};

/// A parameter, named, shaped and ordered as PyTorch's Sequential has it.
struct NamedTensor {
  std::string name;
  std::vector<int> shape;
  Tensor tensor;
};

class Network {
 public:
  Network(TensorDevice& device, Shape input, std::vector<Layer> layers);

  /// Uniform on ±1/√(inputs to a unit). With zero biases, every ReLU of the first layer would bend at 0.
  void initialise(std::uint32_t seed, bool hasZeroBiases = false);

  Pass pass(int batch, bool isTraining) const;

  /// Each is one row.
  const Tensor& parameters() const { return parameters_; }
  const Tensor& gradients() const { return gradients_; }
  const std::vector<NamedTensor>& namedParameters() const { return named_; }

 private:
  TensorDevice* device_;
  Shape input_;
  std::vector<Layer> layers_;
  std::vector<Weights> weights_;
  std::vector<NamedTensor> named_;
  Tensor parameters_;
  Tensor gradients_;
};

/// Linear layers of these widths, with an activation after each but the last.
std::vector<Layer> perceptron(int width, int depth, int outputs, Layer::Kind activation);

}  // namespace optlab
