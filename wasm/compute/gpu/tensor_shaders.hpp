#pragma once

#include "compute/gpu/plan.hpp"
#include "compute/tensor_device.hpp"

namespace optlab {

/// The dispatches to record for an operation, which may take scratch memory from the device. Shapes are
/// written into a shader, so that its index arithmetic is by constants. Offsets and values are arguments.
std::vector<Command> dispatchesOf(const Operation& operation, TensorDevice& device);

}  // namespace optlab
