#include "learning/network.hpp"

#include "core/draws.hpp"

namespace optlab {

Network::Network(TensorDevice& device, Shape input, std::vector<Layer> layers)
    : device_(&device), input_(input), layers_(std::move(layers)) {
  int count = 0;
  Shape shape = input;
  for (std::size_t k = 0; k < layers_.size(); ++k) {
    const auto [kind, outputs] = layers_[k];
    if (kind == Layer::Kind::MaxPool) shape = {shape.height / 2, shape.width / 2, shape.channels};
    if (kind != Layer::Kind::Linear && kind != Layer::Kind::Convolution) continue;
    const bool isLinear = kind == Layer::Kind::Linear;
    const auto [height, width, channels] = isLinear ? shape : Shape{3, 3, shape.channels};
    const int inputs = height * width * channels;
    const Weights weights{Tensor{count}.reshaped(inputs, outputs),
                          Tensor{count + inputs * outputs}.reshaped(1, outputs)};
    weights_.push_back(weights);
    // PyTorch has a row for each output, and an input's channel is its slowest index.
    const Tensor channelFirst{
        count,
        {outputs, 1},
        {{channels, outputs}, {height, width * channels * outputs}, {width, channels * outputs}}};
    named_.push_back({std::to_string(k) + ".weight",
                      isLinear ? std::vector{outputs, inputs} : std::vector{outputs, channels, 3, 3},
                      channelFirst});
    named_.push_back({std::to_string(k) + ".bias", {outputs}, weights.bias});
    count += (inputs + 1) * outputs;
    shape = isLinear ? Shape{.channels = outputs} : Shape{shape.height - 2, shape.width - 2, outputs};
  }
  parameters_ = device.allocate(1, count);
  gradients_ = device.allocate(1, count);
  for (NamedTensor& named : named_) named.tensor.offset += parameters_.offset;
  for (Weights& each : weights_)
    each = {each.matrix.shifted(parameters_.offset), each.bias.shifted(parameters_.offset),
            each.matrix.shifted(gradients_.offset), each.bias.shifted(gradients_.offset)};
}

void Network::initialise(std::uint32_t seed, bool hasZeroBiases) {
  Draws draws(seed, 100);
  for (const Weights& each : weights_) {
    const double bound = 1 / std::sqrt(each.matrix.rows.size());
    device_->write(each.matrix, bound * (2 * draws.uniform(each.matrix.size()).array() - 1));
    device_->write(each.bias,
                   (hasZeroBiases ? 0 : bound) * (2 * draws.uniform(each.bias.size()).array() - 1));
  }
}

Pass Network::pass(int batch, bool isTraining) const {
  Tape tape{*device_, false};
  Signal signal = tape.newSignal(batch, input_);
  tape.isTraining = isTraining;
  Pass pass{.input = flatten(signal).value};
  auto weights = weights_.begin();
  for (std::size_t k = 0; k < layers_.size(); ++k) {
    const bool isPooled = k + 1 < layers_.size() && layers_[k + 1].kind == Layer::Kind::MaxPool;
    switch (layers_[k].kind) {
      case Layer::Kind::Linear: signal = linear(tape, signal, *weights++); break;
      case Layer::Kind::Convolution: signal = convolution(tape, signal, *weights++, isPooled); break;
      case Layer::Kind::MaxPool: signal = maxPool(tape, signal); break;
      case Layer::Kind::Flatten: signal = flatten(signal); break;
      default: signal = activation(tape, signal, layers_[k].kind);
    }
    pass.signals.push_back(signal);
  }
  pass.output = flatten(signal).value;
  pass.outputGradient = flatten(signal).gradient.value_or(Tensor{});
  pass.forward = std::move(tape.forward);
  pass.backward = std::move(tape.backward);
  return pass;
}

std::vector<Layer> perceptron(int width, int depth, int outputs, Layer::Kind activation) {
  std::vector<Layer> layers;
  for (int k = 0; k < depth; ++k) layers.insert(layers.end(), {{Layer::Kind::Linear, width}, {activation}});
  layers.push_back({Layer::Kind::Linear, outputs});
  return layers;
}

}  // namespace optlab
