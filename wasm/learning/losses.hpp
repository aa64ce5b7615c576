#pragma once

#include "learning/network.hpp"

namespace optlab {

/// Operations that follow a pass's forward ones. They leave the loss in `value`, and its gradient in the
/// pass's `outputGradient`.
struct Loss {
  Routine operations;
  Tensor value;
};

/// The sum of (output − target)², divided by `count`.
Loss squaredError(TensorDevice& device, const Pass& pass, const Tensor& targets, int count);

/// The mean of −log softmax(output)[label], for up to ten classes.
Loss crossEntropy(TensorDevice& device, const Pass& pass, const Tensor& labels);

}  // namespace optlab
