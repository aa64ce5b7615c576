#include "learning/layers.hpp"

#include "compute/elementwise.hpp"

namespace optlab {
namespace {

/// Some of an image tensor's pixels: `height` × `width` of them, `step` apart, from (y, x).
Tensor pixelsOf(const Tensor& image, int height, int width, int step = 1, int y = 0, int x = 0) {
  const auto& [examples, down, across] = image.rows.dimensions;
  return {image.offset + y * down.stride + x * across.stride,
          {examples, {height, step * down.stride}, {width, step * across.stride}},
          image.columns};
}

/// A row for each of `height` × `width` places, holding the 3 × 3 pixels from there on, with all their
/// channels.
Tensor patchesOf(const Tensor& image, int height, int width) {
  const auto& [examples, down, across] = image.rows.dimensions;
  Tensor patches = pixelsOf(image, height, width);
  patches.columns = {{3, down.stride}, {3, across.stride}, image.columns.dimensions[2]};
  return patches;
}

template <class Number>
Number sigmoidOf(Number z) {
  return 1.0 / (1.0 + exponential(withinRange(-z)));
}

/// `rule` gives a value and its slope. The slope takes the input's place, for the way back.
template <class Rule>
Signal pointwise(Tape& tape, const Signal& input, Rule rule) {
  Signal output = tape.newSignal(input.batch, input.shape);
  tape.forward.emplace_back(mapOf(std::array{input.value}, {output.value, input.value}, rule));
  if (input.gradient && output.gradient)
    tape.thenBack({mapOf(std::array{*output.gradient, input.value}, {*input.gradient},
                         [](auto gradient, auto slope) { return std::array{gradient * slope}; })});
  return output;
}

}  // namespace

Signal Tape::newSignal(int batch, Shape shape, int border) {
  const auto images = [&](int margin) {
    const auto [height, width, channels] =
        Shape{shape.height + 2 * margin, shape.width + 2 * margin, shape.channels};
    Tensor all = device.allocate(batch * height * width, channels);
    all.rows = {{batch, height * width * channels}, {height, width * channels}, {width, channels}};
    return pixelsOf(all, shape.height, shape.width, 1, margin, margin);
  };
  return {batch, shape, images(0), isTraining ? std::optional(images(border)) : std::nullopt};
}

/// Forward, Z = XW + b. Back, with G the gradient of the loss in Z: its gradient in W is XᵀG, in b the column
/// sums of G, and in X it is GWᵀ.
Signal linear(Tape& tape, const Signal& input, const Weights& weights) {
  Signal output = tape.newSignal(input.batch, {.channels = weights.bias.size()});
  tape.forward.emplace_back(Product{input.value, weights.matrix, output.value, weights.bias});
  if (!output.gradient) return output;
  const Tensor& g = *output.gradient;
  tape.thenBack({Product{input.value.transposed(), g, weights.matrixGradient, {}, weights.biasGradient}});
  if (input.gradient) tape.thenBack({Product{g, weights.matrix.transposed(), *input.gradient}});
  return output;
}

/// A linear layer on patches. The input's gradient is the convolution of G, bordered by zeros, with the
/// filters turned half round.
Signal convolution(Tape& tape, const Signal& input, const Weights& weights, bool isPooled) {
  const auto sideFrom = [=](int side) { return isPooled ? (side - 2) / 2 * 2 : side - 2; };
  const auto [height, width, outputs] =
      Shape{sideFrom(input.shape.height), sideFrom(input.shape.width), weights.bias.size()};
  Signal output = tape.newSignal(input.batch, {height, width, outputs}, input.gradient ? 2 : 0);
  const Tensor patches = patchesOf(input.value, height, width);
  tape.forward.emplace_back(Product{patches, weights.matrix, output.value, weights.bias});
  if (!output.gradient) return output;
  const Tensor& g = *output.gradient;
  tape.thenBack({Product{patches.transposed(), g, weights.matrixGradient, {}, weights.biasGradient}});
  if (!input.gradient) return output;
  const int tap = input.shape.channels * outputs;
  const Tensor turned{weights.matrix.offset + 8 * tap,
                      {{3, -3 * tap}, {3, -tap}, {outputs, 1}},
                      {input.shape.channels, outputs}};
  const Tensor bordered = patchesOf(pixelsOf(g, height, width, 1, -2, -2), height + 2, width + 2);
  tape.thenBack({Product{bordered, turned, pixelsOf(*input.gradient, height + 2, width + 2)}});
  return output;
}

/// The gradient goes back to the first of the largest.
Signal maxPool(Tape& tape, const Signal& input) {
  const Shape shape{input.shape.height / 2, input.shape.width / 2, input.shape.channels};
  const auto corner = [&](const Tensor& image, int k) {
    return pixelsOf(image, shape.height, shape.width, 2, k / 2, k % 2);
  };
  const Tensor& from = input.value;
  Signal output = tape.newSignal(input.batch, shape);
  tape.forward.emplace_back(
      mapOf(std::array{corner(from, 0), corner(from, 1), corner(from, 2), corner(from, 3)}, {output.value},
            [](auto a, auto b, auto c, auto d) { return std::array{larger(larger(a, b), larger(c, d))}; }));
  if (!input.gradient || !output.gradient) return output;
  const Tensor& to = *input.gradient;
  tape.thenBack(
      {mapOf(std::array{corner(from, 0), corner(from, 1), corner(from, 2), corner(from, 3), *output.gradient},
             {corner(to, 0), corner(to, 1), corner(to, 2), corner(to, 3)},
             [](auto a, auto b, auto c, auto d, auto gradient) {
               const auto lower = gradient * isBelow(larger(a, b), larger(c, d));
               const auto upper = gradient - lower;
               const auto second = upper * isBelow(a, b);
               const auto fourth = lower * isBelow(c, d);
               return std::array{upper - second, second, lower - fourth, fourth};
             })});
  return output;
}

Signal flatten(const Signal& input) {
  const auto flat = [&](const Tensor& images) { return images.reshaped(input.batch, input.shape.size()); };
  return {input.batch,
          {.channels = input.shape.size()},
          flat(input.value),
          input.gradient ? std::optional(flat(*input.gradient)) : std::nullopt};
}

Signal activation(Tape& tape, const Signal& input, Layer::Kind kind) {
  if (kind == Layer::Kind::Relu)
    return pointwise(tape, input,
                     [](auto z) { return std::array{larger(z, like(z, 0)), isBelow(like(z, 0), z)}; });
  if (kind == Layer::Kind::Tanh) {
    return pointwise(tape, input, [](auto z) {
      const auto value = 2.0 * sigmoidOf(2.0 * z) - 1.0;
      return std::array{value, 1.0 - value * value};
    });
  }
  return pointwise(tape, input, [](auto z) {  // SiLU: z σ(z)
    const auto gate = sigmoidOf(z);
    const auto value = z * gate;
    return std::array{value, gate + value * (1.0 - gate)};
  });
}

}  // namespace optlab
