#include "compute/gpu/gpu_tensors.hpp"

#include <utility>

#include "compute/gpu/tensor_shaders.hpp"

namespace optlab {
namespace {

/// From a tensor's first word to its last. Its strides are not negative.
Command transferOf(Command::Kind kind, const Tensor& tensor) {
  int count = 1;
  for (const Axis& axis : {tensor.rows, tensor.columns}) {
    for (const auto& [size, stride] : axis.dimensions) count += (size - 1) * stride;
  }
  return {.kind = kind, .buffers = {0}, .first = tensor.offset, .count = count};
}

}  // namespace

int GpuTensors::compile(const Routine& routine) {
  for (const Operation& operation : routine) {
    for (Command& command : dispatchesOf(operation, *this)) {
      command.first = routines_;
      plan_.push_back(std::move(command));
    }
  }
  return routines_++;
}

void GpuTensors::run(int routine, int times) {
  plan_.push_back({.kind = Command::Kind::Replay, .first = routine, .count = times});
}

void GpuTensors::download(const Tensor& tensor) {
  plan_.push_back(transferOf(Command::Kind::Download, tensor));
}

void GpuTensors::upload(const Tensor& tensor) { plan_.push_back(transferOf(Command::Kind::Upload, tensor)); }

void GpuTensors::uploadBytes(int offset, int count) {
  plan_.push_back({.kind = Command::Kind::Upload,
                   .buffers = {1},
                   .first = offset / 4,
                   .count = (offset + count + 3) / 4 - offset / 4});
}

std::span<float> GpuTensors::host(int buffer) {
  return buffer == 0 ? std::span(memory_)
                     : std::span(reinterpret_cast<float*>(bytes_.data()), bytes_.size() / 4);
}

std::vector<Command> GpuTensors::takePlan() {
  for (int buffer = 0; buffer < 2 && !isAllocated_; ++buffer)
    plan_.insert(plan_.begin(), {.kind = Command::Kind::Allocate,
                                 .buffers = {buffer},
                                 .count = std::max(1, static_cast<int>(host(buffer).size()))});
  isAllocated_ = true;
  return std::exchange(plan_, {});
}

}  // namespace optlab
